//! A run of whichever experiment.

use std::io::{self, Write};

use super::analysis_experiment::AnalysisExperiment;
use super::breed::BreedingExperiment;
use super::census::CensusOf;
use super::experiment::{Argument, Detail, Experiment, Extent, InputPattern, Report, Run};
use super::mutualist_search::MutualistSearch;
use super::run_file::{Migrate, RunFileError, command_in, read_runs, write_run};
use super::shard::Shard;
use super::sweep::Sweep;
use super::tournament::Tournament;
use crate::engine::{BoardError, Progress};
use crate::pattern::Pattern;

#[derive(Clone, Debug)]
pub enum AnyRun {
    Analysis(Run<AnalysisExperiment>),
    Mutualists(Run<MutualistSearch>),
    Tournament(Run<Tournament>),
    Sweep(Run<Sweep>),
    Census(Run<CensusOf>),
    Breeding(Run<BreedingExperiment>),
}

/// What can be asked of a run without knowing its experiment.
pub trait RunOfAnyKind {
    fn is_finished(&self) -> bool;
    fn has_results(&self) -> bool;
    fn extent(&self) -> Extent;
    fn report(&self, detail: Detail) -> Report<'_>;
    fn finds(&self) -> Result<Vec<Pattern>, BoardError>;
    fn command(&self) -> &'static str;
    fn arguments(&self) -> Vec<Argument>;
    fn inputs(&self) -> &[InputPattern];
    fn write(&self, output: &mut dyn Write) -> io::Result<()>;
}

impl<E: Experiment> RunOfAnyKind for Run<E> {
    fn is_finished(&self) -> bool {
        Run::is_finished(self)
    }

    fn has_results(&self) -> bool {
        Run::has_results(self)
    }

    fn extent(&self) -> Extent {
        Run::extent(self)
    }

    fn report(&self, detail: Detail) -> Report<'_> {
        Run::report(self, detail)
    }

    fn finds(&self) -> Result<Vec<Pattern>, BoardError> {
        self.parameters().finds(self.results())
    }

    fn command(&self) -> &'static str {
        self.parameters().command()
    }

    fn arguments(&self) -> Vec<Argument> {
        self.parameters().arguments()
    }

    fn inputs(&self) -> &[InputPattern] {
        self.parameters().inputs()
    }

    fn write(&self, output: &mut dyn Write) -> io::Result<()> {
        write_run(self, output)
    }
}

/// Is called after each round, with a way to copy the run as it then stands.
pub type RoundObserver<'a> = &'a mut dyn FnMut(&dyn Fn() -> AnyRun);

impl AnyRun {
    /// The one whole run that a file holds.
    pub fn read(text: &[u8]) -> Result<Self, RunFileError> {
        match command_in(text)?.as_str() {
            "analyze" => read_whole(text, "analyze").map(Self::Analysis),
            MutualistSearch::COMMAND => {
                read_whole(text, MutualistSearch::COMMAND).map(Self::Mutualists)
            }
            "match" => read_whole(text, "match").map(Self::Tournament),
            "tournament" => read_whole(text, "tournament").map(Self::Tournament),
            "sweep" => read_whole(text, "sweep").map(Self::Sweep),
            "census" => read_whole(text, "census").map(Self::Census),
            "breed" => read_whole(text, "breed").map(Self::Breeding),
            _ => Err(RunFileError::OtherFormat),
        }
    }

    pub fn common(&self) -> &dyn RunOfAnyKind {
        match self {
            Self::Analysis(run) => run,
            Self::Mutualists(run) => run,
            Self::Tournament(run) => run,
            Self::Sweep(run) => run,
            Self::Census(run) => run,
            Self::Breeding(run) => run,
        }
    }

    pub fn play(&mut self, progress: &Progress, observer: RoundObserver) -> Result<(), BoardError> {
        match self {
            Self::Analysis(run) => play(run, Self::Analysis, progress, observer),
            Self::Mutualists(run) => play(run, Self::Mutualists, progress, observer),
            Self::Tournament(run) => play(run, Self::Tournament, progress, observer),
            Self::Sweep(run) => play(run, Self::Sweep, progress, observer),
            Self::Census(run) => play(run, Self::Census, progress, observer),
            Self::Breeding(run) => play(run, Self::Breeding, progress, observer),
        }
    }

    /// The same experiment from its start, with another seed if one is given and it has any.
    pub fn restarted(&self, seed: Option<u64>) -> Result<Self, BoardError> {
        let reseed = |own: &mut u64| *own = seed.unwrap_or(*own);
        match self {
            Self::Analysis(run) => Run::whole(run.parameters().clone()).map(Self::Analysis),
            Self::Mutualists(run) => {
                let mut search = run.parameters().clone();
                if let Some(own) = &mut search.seed {
                    reseed(own);
                }
                Run::whole(search).map(Self::Mutualists)
            }
            Self::Tournament(run) => {
                let mut tournament = run.parameters().clone();
                reseed(&mut tournament.matches.seed);
                Run::whole(tournament).map(Self::Tournament)
            }
            Self::Sweep(run) => {
                let mut sweep = run.parameters().clone();
                reseed(&mut sweep.seed);
                Run::whole(sweep).map(Self::Sweep)
            }
            Self::Census(run) => {
                let mut census = run.parameters().clone();
                if let CensusOf::Soups(soups) = &mut census {
                    reseed(&mut soups.seed);
                }
                Run::whole(census).map(Self::Census)
            }
            Self::Breeding(run) => {
                let mut breeding = run.parameters().breeding().clone();
                reseed(&mut breeding.seed);
                Run::whole(BreedingExperiment::new(breeding)?).map(Self::Breeding)
            }
        }
    }
}

fn read_whole<E: Migrate>(text: &[u8], command: &'static str) -> Result<Run<E>, RunFileError> {
    let run = read_runs(text, command)?.pop();
    run.filter(|run| run.shard() == Shard::WHOLE)
        .ok_or(RunFileError::OtherFormat)
}

fn play<E: Experiment>(
    run: &mut Run<E>,
    wrap: fn(Run<E>) -> AnyRun,
    progress: &Progress,
    observer: RoundObserver,
) -> Result<(), BoardError> {
    run.play(progress, |run| {
        observer(&|| wrap(run.clone()));
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::Path;

    use serde_json::Value;

    use super::*;

    #[test]
    fn stored_runs_of_format_1_are_read_whole() {
        let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
        let experiments = [
            "analysis",
            "breed",
            "census",
            "colorings",
            "match",
            "sweep",
            "tournament",
        ];

        for experiment in experiments {
            let path = fixtures.join(format!("run-1-{experiment}.json"));
            let stored = fs::read_to_string(path).unwrap();

            let run = AnyRun::read(stored.as_bytes()).unwrap();

            let mut written = Vec::new();
            run.common().write(&mut written).unwrap();
            assert!(run.common().is_finished(), "{experiment}");
            let stored: Value = serde_json::from_str(&stored).unwrap();
            let written: Value = serde_json::from_slice(&written).unwrap();
            assert_has_all_of(&written["run"], &stored["run"]);
        }
    }

    #[test]
    fn stored_runs_with_species_are_written_back_as_they_were() {
        for stored in [
            include_str!("../../tests/fixtures/run-1-species-sweep.json"),
            include_str!("../../tests/fixtures/run-1-species-tournament.json"),
        ] {
            let run = AnyRun::read(stored.as_bytes()).unwrap();

            let mut written = Vec::new();
            run.common().write(&mut written).unwrap();

            assert_eq!(String::from_utf8(written).unwrap(), stored);
        }
    }

    /// Objects may have gained fields.
    #[track_caller]
    fn assert_has_all_of(written: &Value, stored: &Value) {
        match (written, stored) {
            (Value::Object(written), Value::Object(stored)) => {
                for (key, value) in stored {
                    assert_has_all_of(&written[key], value);
                }
            }
            (Value::Array(written), Value::Array(stored)) => {
                assert_eq!(written.len(), stored.len());
                for (written, stored) in written.iter().zip(stored) {
                    assert_has_all_of(written, stored);
                }
            }
            _ => assert_eq!(written, stored),
        }
    }
}
