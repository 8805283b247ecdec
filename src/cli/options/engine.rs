//! The flags that override how a board is stepped. They never change which cells result.

use clap::Args;

use super::values;
use crate::cli::failure::{Failure, UsageError};
use crate::cli::output::printing::print_message;
use crate::engine::{Board, DEFAULT_MEMORY, Engine};
use crate::world::World;

const BYTES_PER_MEGABYTE: u64 = 1_000_000;
const DEFAULT_MEGABYTES: u64 = DEFAULT_MEMORY as u64 / BYTES_PER_MEGABYTE;
/// A run with territory that is longer than this may seem to hang.
const LONG_RUN: u64 = 100_000;

#[derive(Args)]
pub struct EngineOptions {
    /// tiles, tree (HashLife), or auto for whichever is faster (default: auto)
    #[arg(
        long,
        value_name = "NAME",
        value_parser = values::engine(),
        hide_possible_values = true
    )]
    engine: Option<Engine>,

    /// Megabytes for the results that the tree remembers, from 10 to 1000000
    #[arg(
        long,
        value_name = "MB",
        default_value_t = DEFAULT_MEGABYTES,
        value_parser = clap::value_parser!(u64).range(10..=1_000_000)
    )]
    memory: u64,
}

impl EngineOptions {
    /// Refuses `--engine tree` together with a flag that needs every generation.
    pub fn check_allows_every_generation(&self, flag: &'static str) -> Result<(), UsageError> {
        if self.engine == Some(Engine::Tree) {
            return Err(UsageError::TreeSkipsGenerations(flag));
        }
        Ok(())
    }

    pub fn apply_to(&self, world: &mut dyn World) -> Result<(), Failure> {
        let name = world.kind().name;
        let Some(contest) = world.contest_mut() else {
            return Ok(self.check_none_given(name)?);
        };
        let board = contest.board_mut();

        if self.engine == Some(Engine::Tree) {
            prepare_for_tree(board)?;
        }
        if let Some(engine) = self.engine {
            board.set_engine(engine);
        }
        let bytes = self.memory * BYTES_PER_MEGABYTE;
        board.set_memory(usize::try_from(bytes).unwrap_or(usize::MAX));
        Ok(())
    }

    /// Says why a long run will not leap, if only the territory that came with its file stops it.
    pub fn explain_slow_run(&self, world: &dyn World, generations: u64) {
        let only_territory_prevents_leaps =
            world.owners().is_some() && world.grid().rect().is_none();
        if only_territory_prevents_leaps && self.engine.is_none() && generations > LONG_RUN {
            print_message(
                "warning: the file's territory needs every generation; --engine tree leaps \
                 without it",
            );
        }
    }

    fn check_none_given(&self, world: &'static str) -> Result<(), UsageError> {
        let flag = if self.engine.is_some() {
            "--engine".to_owned()
        } else if self.memory != DEFAULT_MEGABYTES {
            "--memory".to_owned()
        } else {
            return Ok(());
        };
        Err(UsageError::MeaninglessFlag { flag, world })
    }
}

fn prepare_for_tree(board: &mut Board) -> Result<(), Failure> {
    if board.grid().rect().is_some() {
        return Err(UsageError::TreeWithEdges.into());
    }
    // The editor saves territory by default, so refusing it would keep most saved boards from
    // leaping.
    if board.territory().is_some() {
        board.set_territory(None)?;
        print_message(
            "warning: --engine tree skips generations, so the file's territory is left out",
        );
    }
    Ok(())
}
