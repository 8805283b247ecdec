//! `duolife analyze`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;

use crate::cli::failure::Failure;
use crate::cli::input::load;
use crate::cli::options::board::{BoardOptions, DefaultGrid};
use crate::cli::output::checks::{self, NamedOutput};
use crate::cli::output::printing::print_json;
use crate::cli::output::progress::with_progress;
use crate::cli::output::writing::write_to;
use crate::engine::{Board, BoardError, Rules};
use crate::lab::objects::Classification;
use crate::lab::{Colorings, Period, Relationship, joined_across_seam, period, relationship};
use crate::pattern::{FileError, Format, Pattern};
use crate::world::parse_generations;

const MAX_PRINTED: usize = 3;
const MAX_SAVED: usize = 1000;

#[derive(Args)]
pub struct AnalyzeCommand {
    /// The shape
    file: PathBuf,

    /// How many generations to look ahead
    #[arg(
        short = 'n',
        long,
        value_name = "N",
        default_value_t = 200,
        value_parser = parse_generations
    )]
    generations: u64,

    /// Search the shape's colorings for mutualists
    #[arg(long)]
    colorings: bool,

    /// Save the first 1000 mutualists in this folder, as .cells files
    #[arg(short, long, value_name = "FOLDER", requires = "colorings")]
    output: Option<PathBuf>,

    /// Print the findings as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    board: BoardOptions,
}

struct Findings {
    identity: Classification,
    has_both_strains: bool,
    period: Option<Period>,
    relationship: Relationship,
    colorings: Option<Colorings>,
}

impl AnalyzeCommand {
    pub fn execute(self) -> Result<(), Failure> {
        let world = self
            .board
            .build(Some(&load(&self.file)?), DefaultGrid::Plane)?;
        let contest = world.contest().ok_or(Failure::NothingToAnalyze)?;
        if let Some(folder) = &self.output {
            self.prepare_folder(folder)?;
        }
        let findings = self.study(contest.board())?;

        let mut saved = Ok(());
        if let Some(folder) = &self.output
            && let Some(colorings) = &findings.colorings
        {
            saved = save_mutualists(colorings, folder);
        }
        let printed = if self.json {
            print_json(&findings.to_json())
        } else {
            findings.print(self.generations)
        };
        Failure::all([saved, printed.map_err(Failure::from)])
    }

    /// Makes the folder, and checks before the search that the mutualists can be saved in it.
    fn prepare_folder(&self, folder: &Path) -> Result<(), Failure> {
        std::fs::create_dir_all(folder).map_err(|error| FileError::new(error).in_file(folder))?;

        // The user has not named these files, so none of them may be an input.
        let mut inputs = self.board.files();
        inputs.push(&self.file);
        for number in 1..=MAX_SAVED {
            let output = NamedOutput {
                flag: "--output",
                path: &mutualist_path(folder, number),
            };
            checks::check_not_an_input(output, &inputs)?;
        }

        let first_output = NamedOutput {
            flag: "--output",
            path: &mutualist_path(folder, 1),
        };
        checks::check(&[NamedOutput::standard_output(), first_output], &[])
    }

    fn study(&self, board: &Board) -> Result<Findings, BoardError> {
        let (cells, _) = joined_across_seam(board)?;
        let shape = Pattern::from_layer(cells);
        let rules = board.rules();
        let generations = self.generations;

        let identity = with_progress(|progress| Classification::of(board, generations, progress))?;
        let period = with_progress(|progress| period(board, generations, progress))?;
        let relationship =
            with_progress(|progress| relationship(&shape, rules, generations, progress))?;
        let mut colorings = None;
        if self.colorings {
            colorings = Some(self.search_colorings(&shape, rules)?);
        }
        Ok(Findings {
            identity,
            has_both_strains: shape.has_both_strains(),
            period,
            relationship,
            colorings,
        })
    }

    fn search_colorings(&self, shape: &Pattern, rules: Rules) -> Result<Colorings, BoardError> {
        // A search of all colorings uses no random numbers, so it has no seed to report.
        let seed = if Colorings::tries_all(shape) {
            0
        } else {
            self.board.seed_and_threads.choose_seed()
        };
        with_progress(|progress| {
            Colorings::search(shape, rules, Some(self.generations), seed, progress)
        })
    }
}

impl Findings {
    fn to_json(&self) -> serde_json::Value {
        let period = self.period;
        let label = self.identity.label();
        let mut findings = json!({
            "code": label.map(|label| &label.code),
            "name": label.and_then(|label| label.name()),
            "description": self.identity.to_string(),
            "period": period.map(|period| period.generations),
            "displacement": period.map(|period| [period.displacement.x, period.displacement.y]),
            "lead_in": period.map(|period| period.lead_in),
            "relationship": self.relationship.to_string(),
        });
        if let Some(colorings) = &self.colorings {
            findings["mutualists"] = json!(colorings.found.len());
            findings["colorings"] = json!(colorings.tried);
        }
        findings
    }

    fn print(&self, generations: u64) -> io::Result<()> {
        let mut output = io::stdout().lock();
        writeln!(output, "{}", self.identity)?;
        match self.period {
            Some(period) => writeln!(output, "Period: {period}")?,
            None if self.identity.is_known() => {}
            None => writeln!(output, "Period: none within {generations} generations")?,
        }

        if self.has_both_strains {
            let meaning = self.relationship.meaning();
            writeln!(output, "Relationship: {} ({meaning})", self.relationship)?;
        } else {
            writeln!(output, "Relationship: none (that takes both strains)")?;
        }

        if let Some(colorings) = &self.colorings {
            writeln!(output, "Mutualists: {colorings}")?;
            for mutualist in mutualists(colorings).take(MAX_PRINTED) {
                writeln!(output)?;
                mutualist.write(Format::Letters, &mut output)?;
            }
        }
        Ok(())
    }
}

fn mutualists(colorings: &Colorings) -> impl Iterator<Item = Pattern> {
    (0..).map_while(|index| colorings.shape(index))
}

fn mutualist_path(folder: &Path, number: usize) -> PathBuf {
    folder.join(format!("mutualist-{number}.cells"))
}

fn save_mutualists(colorings: &Colorings, folder: &Path) -> Result<(), Failure> {
    for (mutualist, number) in mutualists(colorings).take(MAX_SAVED).zip(1..) {
        let path = mutualist_path(folder, number);
        write_to(&path, |file| mutualist.write(Format::Cells, file))?;
    }
    Ok(())
}
