//! A folder of numbered shapes, which holds the results of one run and never a mix of two.

use std::path::{Path, PathBuf};

use clap::Args;

use super::checks::{self, NamedOutput};
use super::printing::print_message;
use super::writing::write_to;
use crate::cli::failure::Failure;
use crate::pattern::{Format, Pattern, disk};

#[derive(Args)]
pub struct FolderOptions {
    /// Save the shapes that are found in this folder, best first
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
        paths.sort();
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
        usage: FolderUse,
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
        let is_resuming = usage == FolderUse::ResumedRun;
        if !earlier.is_empty() && !self.replace && !is_resuming {
            return Err(Failure::FolderHoldsResults(folder.clone()));
        }

        Ok(Some(ResultFolder {
            path: folder.clone(),
            naming: self.naming,
            earlier,
            holds_own_results: is_resuming,
        }))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FolderUse {
    NewRun,
    ResumedRun,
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
    pub fn save(
        &self,
        shapes: impl IntoIterator<Item = Pattern>,
        replacing: Replacing,
    ) -> Result<(), Failure> {
        let Some(reason) = self.reason_to_keep(replacing)? else {
            let count = self.write(&self.path, shapes)?;
            return self.remove_earlier_past(count);
        };

        let other = self.unused_folder();
        disk::make_folder(&other)?;
        self.write(&other, shapes)?;
        print_message(format_args!(
            "warning: {reason}, so its results are in {}",
            other.display()
        ));
        Ok(())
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

    /// Gives the number of shapes.
    fn write(
        &self,
        folder: &Path,
        shapes: impl IntoIterator<Item = Pattern>,
    ) -> Result<usize, Failure> {
        let mut count = 0;
        for shape in shapes {
            count += 1;
            let path = folder.join(self.naming.name(count));
            write_to(&path, |file| shape.write(self.naming.format(), file))?;
        }
        Ok(count)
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
