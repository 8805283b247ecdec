//! A census as an experiment. A unit is a soup, or the one board.

use serde::{Deserialize, Serialize};

use super::counts::{Census, MAX_BOARD_CELLS, StoredCensus};
use super::soups::Soups;
use super::table::CensusTable;
use crate::engine::{BoardError, Progress, Rules};
use crate::lab::experiment::{
    Argument, Detail, Experiment, Extent, Fields, InputPattern, Run, Table, Units, rule_arguments,
    size_text,
};
use crate::lab::objects::Catalog;
use crate::pattern::Pattern;

/// What a census counts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum CensusOf {
    Soups(Soups),
    Board {
        board: InputPattern,
        generations: u64,
    },
}

impl Census {
    /// Runs random soups of 16 x 16 on the plane, on all threads. A seed always gives the same.
    ///
    /// # Errors
    /// There are more than 10^12 soups, or the work was cancelled.
    pub fn of_soups(
        count: u64,
        seed: u64,
        rules: Rules,
        progress: &Progress,
    ) -> Result<Self, BoardError> {
        let soups = Soups {
            rules,
            ..Soups::new(count, seed)
        };
        let run = Run::whole(CensusOf::Soups(soups))?.finish(progress)?;
        Ok(Self(run.into_results()))
    }
}

impl CensusOf {
    pub fn rules(&self) -> Rules {
        match self {
            Self::Soups(soups) => soups.rules,
            Self::Board { board, .. } => board.pattern().rules(),
        }
    }

    pub fn soups(&self) -> Option<&Soups> {
        match self {
            Self::Soups(soups) => Some(soups),
            Self::Board { .. } => None,
        }
    }
}

impl Experiment for CensusOf {
    type Results = StoredCensus;
    /// One for each thread.
    type Cache = Vec<Catalog>;

    fn units(&self) -> Result<u64, BoardError> {
        let Self::Soups(soups) = self else {
            return Ok(1);
        };
        soups.check()?;
        Ok(soups.count)
    }

    fn run(
        &self,
        units: Units,
        counts: &mut StoredCensus,
        catalogs: &mut Vec<Catalog>,
        progress: &Progress,
    ) -> Result<(), BoardError> {
        match self {
            Self::Soups(soups) => {
                catalogs.resize_with(rayon::current_num_threads(), || Catalog::new(soups.rules));
                counts.add(soups.count(&units, catalogs, progress)?);
            }
            Self::Board { board, generations } => {
                let board = board.pattern().to_board()?;
                counts.add(Census::of_board(&board, *generations, progress)?.0);
            }
        }
        Ok(())
    }

    fn finished_units(&self, counts: &StoredCensus) -> u64 {
        counts.boards
    }

    fn extent(&self, counts: &StoredCensus) -> Extent {
        let (total, noun) = match self {
            Self::Soups(soups) => (soups.count, "soups"),
            Self::Board { .. } => (1, "boards"),
        };
        let done = counts.boards;
        Extent { done, total, noun }
    }

    fn merge(&self, shards: Vec<StoredCensus>) -> StoredCensus {
        let mut counts = StoredCensus::default();
        for shard in shards {
            counts.add(shard);
        }
        counts
    }

    fn could_produce(&self, _: Units, counts: &StoredCensus) -> bool {
        counts.is_possible(self.soups().map_or(MAX_BOARD_CELLS, Soups::most_cells))
    }

    fn table<'a>(&'a self, counts: &'a StoredCensus, _: Detail) -> Box<dyn Table + 'a> {
        Box::new(CensusTable::new(counts, self.soups(), self.rules()))
    }

    fn method(&self, counts: &StoredCensus) -> Fields {
        match self {
            Self::Soups(soups) => Fields::default()
                .with("seed", soups.seed)
                .with_rules(soups.rules)
                .with("soups", counts.boards)
                .with("generations", soups.generations)
                .with("size", size_text(soups.size))
                .with("density", soups.density)
                .with("share", soups.share),
            Self::Board { generations, .. } => Fields::default()
                .with_rules(self.rules())
                .with("generations", generations),
        }
    }

    fn finds(&self, counts: &StoredCensus) -> Result<Vec<Pattern>, BoardError> {
        let mut finds = Vec::new();
        for (shape, count) in counts.mixed_objects() {
            let name = format!("{} ({count} found)", shape.name());
            finds.push(shape.with_name(&name).with_rules(self.rules()));
        }
        Ok(finds)
    }

    fn command(&self) -> &'static str {
        "census"
    }

    fn arguments(&self) -> Vec<Argument> {
        let soups = match self {
            Self::Soups(soups) => soups,
            Self::Board { generations, .. } => {
                return vec![
                    Argument::Inputs,
                    Argument::value("--generations", generations),
                ];
            }
        };
        let mut arguments = vec![
            Argument::value("--soups", soups.count),
            Argument::value("--size", size_text(soups.size)),
            Argument::value("--random", soups.density),
            Argument::value("--share", soups.share),
            Argument::value("--generations", soups.generations),
        ];
        arguments.extend(rule_arguments(soups.rules));
        arguments.push(Argument::value("--seed", soups.seed));
        arguments
    }

    fn inputs(&self) -> &[InputPattern] {
        match self {
            Self::Soups(_) => &[],
            Self::Board { board, .. } => std::slice::from_ref(board),
        }
    }
}
