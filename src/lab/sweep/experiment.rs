//! A sweep as an experiment. A unit is a soup.

use super::tables::{CombinationsTable, SoupsTable};
use super::{SoupEnd, Sweep, SweepRow};
use crate::engine::{Batch, BoardError, Edges, Progress};
use crate::lab::experiment::{
    Argument, Detail, Experiment, Extent, Fields, Run, Table, Units, on_or_off, size_text,
};
use crate::lab::games::GROUP_SIZE;

impl Sweep {
    /// Plays every soup, on all cores, and gives a row for each combination.
    ///
    /// # Errors
    /// The parameters or a soup's growth are past a limit, or the sweep was cancelled.
    pub fn play(&self, progress: &Progress) -> Result<Vec<SweepRow>, BoardError> {
        let run = Run::whole(self.clone())?.finish(progress)?;
        Ok(self.rows(run.results()).collect())
    }

    fn could_end(&self, end: &SoupEnd) -> bool {
        let (width, height) = self.size;
        let [first, second] = end.population;
        let fits = self.edges == Edges::Unbounded || first.saturating_add(second) <= width * height;
        fits && end.generation <= self.generations
    }
}

impl Experiment for Sweep {
    type Results = Vec<SoupEnd>;
    type Cache = ();

    fn units(&self) -> Result<u64, BoardError> {
        Ok(self.checked_soups()? as u64)
    }

    fn units_for_a_thread(&self) -> u64 {
        let group = GROUP_SIZE as u64;
        let suits_batches = self.grid().is_ok_and(|grid| Batch::is_quicker(grid, group));
        if suits_batches { group } else { 1 }
    }

    fn run(
        &self,
        units: Units,
        ends: &mut Vec<SoupEnd>,
        (): &mut (),
        progress: &Progress,
    ) -> Result<(), BoardError> {
        let numbers: Vec<u64> = units.numbers().collect();
        self.play_soups(&numbers, ends, progress)
    }

    fn finished_units(&self, ends: &Vec<SoupEnd>) -> u64 {
        ends.len() as u64
    }

    fn extent(&self, ends: &Vec<SoupEnd>) -> Extent {
        Extent {
            done: ends.len() as u64,
            total: self.units().unwrap_or_default(),
            noun: "soups",
        }
    }

    fn merge(&self, shards: Vec<Vec<SoupEnd>>) -> Vec<SoupEnd> {
        // Each shard played every `count`th soup.
        let soups = shards.iter().map(Vec::len).sum();
        let count = shards.len();
        (0..soups)
            .map(|soup| shards[soup % count][soup / count])
            .collect()
    }

    fn could_produce(&self, _: Units, ends: &Vec<SoupEnd>) -> bool {
        ends.iter().all(|end| self.could_end(end))
    }

    fn table<'a>(&'a self, ends: &'a Vec<SoupEnd>, detail: Detail) -> Box<dyn Table + 'a> {
        match detail {
            Detail::Totals => Box::new(CombinationsTable::new(self, ends)),
            Detail::Games => Box::new(SoupsTable::new(self, ends)),
        }
    }

    fn method(&self, _: &Vec<SoupEnd>) -> Fields {
        // A soup's line has a `seed` of its own.
        Fields::default()
            .with("seed", self.seed)
            .with("sweep_seed", self.seed)
            .with("sweep_trials", self.trials)
            .with("generations", self.generations)
            .with("size", size_text(self.size))
            .with("edges", self.edges)
    }

    fn command(&self) -> &'static str {
        "sweep"
    }

    fn arguments(&self) -> Vec<Argument> {
        let mut arguments = vec![
            Argument::value("--size", size_text(self.size)),
            Argument::value("--edges", self.edges),
            Argument::value("--trials", self.trials),
            Argument::value("--generations", self.generations),
            Argument::list("--random", &self.densities),
            Argument::list("--share", &self.shares),
            Argument::list("--rule", &self.rules),
        ];
        if !self.second_rules.is_empty() {
            arguments.push(Argument::list("--second-rule", &self.second_rules));
        }
        for (flag, settings) in [
            ("--reproduction", &self.reproduction),
            ("--kill", &self.kill),
            ("--conversion", &self.conversion),
        ] {
            arguments.push(Argument::list(
                flag,
                settings.iter().copied().map(on_or_off),
            ));
        }
        arguments.push(Argument::value("--seed", self.seed));
        arguments
    }
}
