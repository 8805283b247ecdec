//! `duolife watch`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use clap::Args;

use crate::cli::failure::Failure;
use crate::cli::input::load_optional;
use crate::cli::options::board::{BoardOptions, DefaultGrid};
use crate::cli::signals;
use crate::simulation::Speed;

#[derive(Args)]
pub struct WatchCommand {
    /// The pattern or saved board to start from (default: a random start)
    file: Option<PathBuf>,

    /// Stop after this many generations (default: never, or 100 when not on a terminal)
    #[arg(short = 'n', long, value_name = "N")]
    generations: Option<u64>,

    /// Milliseconds a generation; 0 is the fastest
    #[arg(
        long,
        value_name = "MS",
        default_value_t = 100,
        value_parser = clap::value_parser!(u32).range(..=60_000)
    )]
    speed: u32,

    #[command(flatten)]
    board: BoardOptions,
}

impl WatchCommand {
    pub fn execute(mut self) -> Result<(), Failure> {
        let world = if let Some(pattern) = load_optional(self.file.as_ref())? {
            self.board.build(Some(&pattern), DefaultGrid::Plane)?
        } else {
            self.board.default_to_random();
            self.board.build(None, DefaultGrid::WithEdges)?
        };

        // The terminal has to be restored. But if it has hung up, reading a key never returns.
        if io::stdout().is_terminal() {
            signals::catch_with_deadline();
        }
        crate::terminal::watch(world, Speed(self.speed), self.generations, &signals::WORK)?;
        Ok(())
    }
}
