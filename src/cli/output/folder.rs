//! A folder of numbered shapes, which holds the results of one run and never a mix of two.

use std::path::{Path, PathBuf};

use clap::Args;
use flate2::Crc;

use super::checks::{self, NamedOutput};
use super::printing::print_message;
use super::writing::write_to;
use crate::cli::failure::Failure;
use crate::pattern::{Format, Pattern, disk};

#[derive(Args)]
pub struct FolderOptions {
    /// Save the fittest quarter in this folder, best first, as 001.rle and so on
    #[arg(short, long, value_name = "FOLDER")]
    pub output: Option<PathBuf>,

    /// Replace the results that the folder holds already
    #[arg(long, requires = "output")]
    replace: bool,

    #[arg(skip)]
    naming: Naming,
}

/// What the file of each shape is called.
#[derive(Clone, Copy, Default)]
pub enum Naming {
    /// `001.rle`
    #[default]
    Ranks,
    /// `mutualist-1.cells`
    Mutualists,
}

impl Naming {
    fn name(self, number: usize) -> String {
        match self {
            Self::Ranks => format!("{number:03}.rle"),
            Self::Mutualists => format!("mutualist-{number}.cells"),
        }
    }

    fn format(self) -> Format {
        match self {
            Self::Ranks => Format::Rle,
            Self::Mutualists => Format::Cells,
        }
    }

    /// None for a file that is not named this way.
    fn number_of(self, path: &Path) -> Option<usize> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let digits = name.trim_matches(|sign: char| !sign.is_ascii_digit());
        let number = digits.parse().ok()?;
        (number > 0 && self.name(number) == name).then_some(number)
    }

    fn results_in(self, folder: &Path) -> Result<Vec<PathBuf>, Failure> {
        let mut paths = disk::list_folder(folder)?;
        paths.retain(|path| self.number_of(path).is_some());
        paths.sort_by_key(|path| self.number_of(path));
        Ok(paths)
    }
}

impl FolderOptions {
    pub fn name_files(&mut self, naming: Naming) {
        self.naming = naming;
    }

    /// Makes the folder, and checks before the work that shapes can be saved in it.
    pub fn prepare(
        &self,
        resumed: &ResumedFinds,
        other_outputs: &[NamedOutput<'_>],
        inputs: &[&Path],
    ) -> Result<Option<ResultFolder>, Failure> {
        let Some(folder) = &self.output else {
            return Ok(None);
        };
        disk::make_folder(folder)?;
        let earlier = self.naming.results_in(folder)?;

        let first = folder.join(self.naming.name(1));
        for path in earlier.iter().chain([&first]) {
            let flag = "--output";
            checks::check(
                &[other_outputs, &[NamedOutput { flag, path }]].concat(),
                inputs,
            )?;
        }
        let holds_own_results = !earlier.is_empty() && resumed.are_in(&earlier, self.naming)?;
        if !earlier.is_empty() && !self.replace && !holds_own_results {
            return Err(Failure::FolderHoldsResults(folder.clone()));
        }

        Ok(Some(ResultFolder {
            path: folder.clone(),
            naming: self.naming,
            earlier,
            holds_own_results,
        }))
    }
}

/// What a run that resumes may have saved before. A new run has saved nothing.
#[derive(Default)]
pub struct ResumedFinds {
    /// As [`ResultFolder::save`] gave it.
    pub checksum: Option<u32>,
    /// What it had found by its checkpoint.
    pub shapes: Vec<Pattern>,
}

impl ResumedFinds {
    /// Whether the files are this run's own, and not those of another.
    fn are_in(&self, files: &[PathBuf], naming: Naming) -> Result<bool, Failure> {
        let in_folder = checksum_of(files)?;
        let mut found = Crc::new();
        for shape in &self.shapes {
            found.update(shape.to_text(naming.format())?.as_bytes());
        }
        Ok(self.checksum == Some(in_folder)
            || (!self.shapes.is_empty() && found.sum() == in_folder))
    }
}

fn checksum_of(files: &[PathBuf]) -> Result<u32, Failure> {
    let mut crc = Crc::new();
    for path in files {
        crc.update(&disk::open(path, |bytes| Ok(bytes.to_vec()))?);
    }
    Ok(crc.sum())
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Replacing {
    WithWholeResults,
    WithPartialResults,
}

pub struct ResultFolder {
    path: PathBuf,
    naming: Naming,
    /// The results that it held at the start, which may be replaced.
    earlier: Vec<PathBuf>,
    /// Whether those are from an earlier part of this same run.
    holds_own_results: bool,
}

impl ResultFolder {
    /// Gives a checksum of the folder's results, if they are now these shapes.
    pub fn save(&self, shapes: Vec<Pattern>, replacing: Replacing) -> Result<Option<u32>, Failure> {
        if shapes.is_empty() {
            print_message(format_args!(
                "no shapes were found to save in {}",
                self.path.display()
            ));
        }
        let Some(reason) = self.reason_to_keep(replacing)? else {
            self.write(&self.path, &shapes)?;
            self.remove_earlier_past(shapes.len())?;
            return checksum_of(&self.naming.results_in(&self.path)?).map(Some);
        };
        if shapes.is_empty() {
            return Ok(None);
        }

        let other = self.unused_folder();
        disk::make_folder(&other)?;
        self.write(&other, &shapes)?;
        print_message(format_args!(
            "warning: {reason}, so its results are in {}",
            other.display()
        ));
        Ok(None)
    }

    /// Why what the folder now holds must stay, if it must.
    fn reason_to_keep(&self, replacing: Replacing) -> Result<Option<&'static str>, Failure> {
        if self.naming.results_in(&self.path)? != self.earlier {
            return Ok(Some("the folder was changed during this run"));
        }
        let holds_others_results = !self.earlier.is_empty() && !self.holds_own_results;
        if holds_others_results && replacing == Replacing::WithPartialResults {
            return Ok(Some("this run did not finish"));
        }
        Ok(None)
    }

    /// A new folder inside its own.
    fn unused_folder(&self) -> PathBuf {
        let mut candidates = (2..).map(|number| self.path.join(format!("run-{number}")));
        candidates.find(|path| !path.exists()).unwrap_or_default()
    }

    fn write(&self, folder: &Path, shapes: &[Pattern]) -> Result<(), Failure> {
        for (shape, number) in shapes.iter().zip(1..) {
            let path = folder.join(self.naming.name(number));
            write_to(&path, |file| shape.write(self.naming.format(), file))?;
        }
        Ok(())
    }

    fn remove_earlier_past(&self, count: usize) -> Result<(), Failure> {
        for path in &self.earlier {
            if self
                .naming
                .number_of(path)
                .is_some_and(|number| number > count)
            {
                disk::remove(path)?;
            }
        }
        Ok(())
    }
}
