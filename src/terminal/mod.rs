//! `duolife watch`: any world, animated in a terminal with two cells to a character.
//!
//! The *viewer* draws on a terminal and takes keys. A pipe or a file gets *text frames* instead.
//! Both start from a *picture*, which is the world painted into pixels.

mod picture;
mod text_frames;
mod viewer;

use std::io::{self, IsTerminal};

use crate::engine::Progress;
use crate::simulation::Speed;
use crate::world::World;
use viewer::TerminalViewer;

/// How many generations are printed when there is no terminal, and so no key to quit with.
const DEFAULT_TEXT_GENERATIONS: u64 = 100;

/// On a terminal, it runs until the user quits or `stop` is canceled.
pub fn watch(
    world: Box<dyn World>,
    speed: Speed,
    generations: Option<u64>,
    stop: &Progress,
) -> io::Result<()> {
    if !io::stdout().is_terminal() {
        return text_frames::print_frames(world, generations.unwrap_or(DEFAULT_TEXT_GENERATIONS));
    }

    // This also wraps the panic hook, to restore the terminal before a panic's message is printed.
    let mut terminal = ratatui::try_init()?;
    let outcome = TerminalViewer::new(world, speed, generations).run(&mut terminal, stop);
    ratatui::try_restore()?;
    outcome
}
