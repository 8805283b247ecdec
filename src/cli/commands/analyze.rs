//! `duolife analyze`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use crate::cli::experiment::{ExperimentOptions, Resumption, Runner, RunnerOutputs};
use crate::cli::failure::Failure;
use crate::cli::input::load;
use crate::cli::options::board::{BoardOptions, DefaultGrid};
use crate::cli::output::folder::{FolderOptions, Naming};
use crate::cli::output::printing::{OutputFormat, print_json, print_table};
use crate::cli::output::progress::with_progress;
use crate::engine::{Board, Strain};
use crate::lab::analysis_experiment::AnalysisFindings;
use crate::lab::experiment::{Detail, InputPattern};
use crate::lab::mutualist_search::MutualistSearch;
use crate::lab::numerals::with_commas;
use crate::lab::{Analysis, Colorings, PopulationSample};
use crate::pattern::{Format, Pattern};
use crate::world::parse_generations;

const MAX_PRINTED: usize = 3;
const OUTPUT_HELP: &str = "Save the first 1000 mutualists in this folder, as .cells files";
const CSV_HELP: &str = "Print each strain's population over time, together and alone, as CSV";
/// The table of populations has so many rows after its first.
const TABLE_STEPS: usize = 4;

#[derive(Args)]
#[command(
    mut_arg("output", |output| output.requires("colorings").help(OUTPUT_HELP)),
    mut_arg("checkpoint", |checkpoint| checkpoint.requires("colorings")),
    mut_arg("csv", |csv| csv.conflicts_with("colorings").help(CSV_HELP))
)]
pub struct AnalyzeCommand {
    /// The shape
    file: PathBuf,

    /// Compare the strains at exactly this generation (default: once they have settled)
    #[arg(short = 'n', long, value_name = "N", value_parser = parse_generations)]
    generations: Option<u64>,

    /// Search the shape's colorings for mutualists
    #[arg(long)]
    colorings: bool,

    #[command(flatten)]
    folder: FolderOptions,

    #[command(flatten)]
    experiment: ExperimentOptions,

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
        let board = contest.board();
        self.folder.name_files(Naming::Mutualists);
        let mut search = None;
        if self.colorings {
            search = Some(self.prepare_search(board)?);
        }

        let mut findings = Findings {
            analysis: with_progress(|progress| Analysis::of(board, self.generations, progress))?,
            colorings: None,
            seed: self.board.seed_and_threads.known_seed(),
        };
        let mut searched = Ok(());
        if let Some(runner) = &mut search {
            searched = runner.play_and_save();
            let run = runner.run();
            findings.colorings = Some(run.parameters().colorings(run.results())?);
            findings.seed = findings.seed.or(run.parameters().seed);
        }

        let printed = match self.experiment.format() {
            OutputFormat::Table => findings.print(),
            OutputFormat::Json => print_json(&findings.to_json()),
            OutputFormat::Csv => findings.print_csv(),
        };
        Failure::all([searched, printed.map_err(Failure::from)])
    }

    fn prepare_search(&self, board: &Board) -> Result<Runner<MutualistSearch>, Failure> {
        let stored = Resumption::<MutualistSearch>::from_checkpoint(
            MutualistSearch::COMMAND,
            &self.experiment,
        )?;
        let stored_seed = stored.parameters().and_then(|search| search.seed);
        let choose_seed = || self.board.seed_and_threads.choose_seed_after(stored_seed);
        let search = MutualistSearch::new(
            InputPattern::board(board, "")?,
            self.generations,
            choose_seed,
        )?;

        let mut inputs = self.board.files();
        inputs.push(&self.file);
        let outputs = RunnerOutputs {
            format: self.experiment.format(),
            detail: Detail::Totals,
            shard: None,
            folder: Some(&self.folder),
            inputs,
        };
        Runner::new(stored, search, &outputs)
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
            "second_rule": rules.rule_of(Strain::Second),
            "conversion": rules.conversion,
            "reproduction": rules.reproduction,
            "kill": rules.kill,
            "seed": self.seed,
        });
        if let Some(colorings) = &self.colorings {
            findings["mutualists"] = json!(colorings.found.len());
            findings["colorings"] = json!(colorings.tried);
            findings["colorings_at_limit"] = json!(colorings.at_limit);
            let is_whole = colorings.tried == colorings.total();
            findings["status"] = json!(if is_whole { "finished" } else { "stopped" });
        }
        findings
    }

    fn print_csv(&self) -> io::Result<()> {
        let findings = AnalysisFindings::of(&self.analysis);
        let mut report = findings.report(self.analysis.shape.rules());
        report.method = report.method.with("seed", self.seed);
        report.write_csv(report.all_rows(), &mut io::stdout())
    }

    fn print(&self) -> io::Result<()> {
        let findings = AnalysisFindings::of(&self.analysis);
        let mut output = io::stdout().lock();
        writeln!(output, "{}", findings.description)?;
        if let Some(period) = &findings.period {
            writeln!(output, "Period: {period}")?;
        }

        if let Some(relationship) = &findings.relationship {
            writeln!(output, "Relationship: {relationship}")?;
            print_populations(&findings.samples)?;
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
