//! `duolife analyze`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use crate::cli::failure::Failure;
use crate::cli::input::load;
use crate::cli::options::board::{BoardOptions, DefaultGrid};
use crate::cli::output::checks::NamedOutput;
use crate::cli::output::folder::{FolderOptions, FolderUse, Naming, Replacing, ResultFolder};
use crate::cli::output::printing::{OutputFormat, print_json, print_table};
use crate::cli::output::progress::with_progress;
use crate::engine::{Board, BoardError, Rules};
use crate::lab::numerals::with_commas;
use crate::lab::spreadsheet::write_csv;
use crate::lab::{Analysis, Colorings, PopulationSample};
use crate::pattern::{Format, Pattern};
use crate::world::parse_generations;

const MAX_PRINTED: usize = 3;
const MAX_SAVED: usize = 1000;
/// The table of populations has so many rows after its first.
const TABLE_STEPS: usize = 4;

#[derive(Args)]
#[command(mut_arg("output", |output| output.requires("colorings")))]
pub struct AnalyzeCommand {
    /// The shape
    file: PathBuf,

    /// Compare the strains at exactly this generation (default: once they have settled)
    #[arg(short = 'n', long, value_name = "N", value_parser = parse_generations)]
    generations: Option<u64>,

    /// Search the shape's colorings for mutualists; --output saves the first 1000
    #[arg(long)]
    colorings: bool,

    #[command(flatten)]
    folder: FolderOptions,

    /// Print the findings as JSON
    #[arg(long)]
    json: bool,

    /// Print each strain's population over time, together and alone, as CSV
    #[arg(long, conflicts_with_all = ["json", "colorings"])]
    csv: bool,

    #[command(flatten)]
    board: BoardOptions,
}

struct Findings {
    analysis: Analysis,
    colorings: Option<Colorings>,
    /// The seed of a random board or of sampled colorings.
    seed: Option<u64>,
}

impl AnalyzeCommand {
    pub fn execute(mut self) -> Result<(), Failure> {
        let world = self
            .board
            .build(Some(&load(&self.file)?), DefaultGrid::Plane)?;
        let contest = world.contest().ok_or(Failure::NothingToAnalyze)?;
        let folder = self.prepare_folder()?;
        let findings = self.study(contest.board())?;

        let mut saved = Ok(());
        if let Some(folder) = &folder
            && let Some(colorings) = &findings.colorings
        {
            let finds = mutualists(colorings).take(MAX_SAVED);
            saved = folder.save(finds, Replacing::WithWholeResults);
        }
        let printed = match OutputFormat::from_flags(self.json, self.csv) {
            OutputFormat::Table => findings.print(),
            OutputFormat::Json => print_json(&findings.to_json()),
            OutputFormat::Csv => findings.print_csv(),
        };
        Failure::all([saved, printed.map_err(Failure::from)])
    }

    fn prepare_folder(&mut self) -> Result<Option<ResultFolder>, Failure> {
        self.folder.name_files(Naming::Mutualists);
        let mut inputs = self.board.files();
        inputs.push(&self.file);
        self.folder.prepare(
            FolderUse::NewRun,
            &[NamedOutput::standard_output()],
            &inputs,
        )
    }

    fn study(&self, board: &Board) -> Result<Findings, BoardError> {
        let analysis = with_progress(|progress| Analysis::of(board, self.generations, progress))?;
        let mut colorings = None;
        if self.colorings {
            colorings = Some(self.search_colorings(&analysis.shape, board.rules())?);
        }
        Ok(Findings {
            analysis,
            colorings,
            seed: self.board.seed_and_threads.known_seed(),
        })
    }

    fn search_colorings(&self, shape: &Pattern, rules: Rules) -> Result<Colorings, BoardError> {
        // A search of all colorings uses no random numbers, so it has no seed to report.
        let seed = if Colorings::tries_all(shape) {
            0
        } else {
            self.board.seed_and_threads.choose_seed()
        };
        with_progress(|progress| Colorings::search(shape, rules, self.generations, seed, progress))
    }
}

impl Findings {
    fn to_json(&self) -> serde_json::Value {
        let analysis = &self.analysis;
        let period = analysis.period;
        let comparison = &analysis.comparison;
        let rules = analysis.shape.rules();
        let mut findings = json!({
            "code": analysis.code(),
            "name": analysis.name(),
            "description": analysis.classification.to_string(),
            "period": period.map(|period| period.generations),
            "displacement": period.map(|period| [period.displacement.x, period.displacement.y]),
            "lead_in": period.map(|period| period.lead_in),
            "relationship": comparison.relationship.to_string(),
            "populations": comparison.samples,
            "generations": comparison.generations,
            "limit": comparison.limit,
            "rule": rules.life.to_string(),
            "reproduction": rules.reproduction,
            "kill": rules.kill,
            "seed": self.seed,
        });
        if let Some(colorings) = &self.colorings {
            findings["mutualists"] = json!(colorings.found.len());
            findings["colorings"] = json!(colorings.tried);
            findings["colorings_at_limit"] = json!(colorings.at_limit);
        }
        findings
    }

    fn print_csv(&self) -> io::Result<()> {
        let heading = [
            PopulationSample::CSV_HEADINGS.as_slice(),
            &["rules", "limit", "seed"],
        ]
        .concat();
        let comparison = &self.analysis.comparison;
        let origin = [
            self.analysis.shape.rules().to_string(),
            comparison
                .limit
                .map(|limit| limit.to_string())
                .unwrap_or_default(),
            self.seed.map(|seed| seed.to_string()).unwrap_or_default(),
        ];

        let mut rows = Vec::new();
        for &sample in &comparison.samples {
            let mut row = sample.columns().map(|number| number.to_string()).to_vec();
            row.extend_from_slice(&origin);
            rows.push(row);
        }
        write_csv(&heading, rows, &mut io::stdout())
    }

    fn print(&self) -> io::Result<()> {
        let analysis = &self.analysis;
        let mut output = io::stdout().lock();
        writeln!(output, "{}", analysis.classification)?;
        match analysis.period {
            Some(period) => writeln!(output, "Period: {period}")?,
            None if analysis.classification.is_known() => {}
            None => {
                let limit = with_commas(analysis.period_limit);
                writeln!(output, "Period: none within {limit} generations")?;
            }
        }

        if analysis.shape.has_both_strains() {
            writeln!(output, "Relationship: {}", analysis.comparison)?;
            print_populations(&analysis.comparison.samples)?;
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

/// Prints the first and the last sample, and a few between them.
fn print_populations(samples: &[PopulationSample]) -> io::Result<()> {
    let heading = PopulationSample::HEADINGS;
    let last = samples.len().saturating_sub(1);
    let mut rows = Vec::new();
    for step in 0..=TABLE_STEPS {
        if let Some(&sample) = samples.get(last * step / TABLE_STEPS) {
            rows.push(sample.columns().map(with_commas).to_vec());
        }
    }
    rows.dedup();

    // No column holds names.
    print_table(&heading, &rows, heading.len())
}

fn mutualists(colorings: &Colorings) -> impl Iterator<Item = Pattern> {
    (0..).map_while(|index| colorings.shape(index))
}
