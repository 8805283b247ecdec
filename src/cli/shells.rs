//! The commands that start the editor and the terminal viewer.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use clap::Args;

use super::board_options::{BoardOptions, Space};
use super::failure::{Failure, UsageError};
use super::files::load_optional;
use super::signals;
use crate::simulation::Speed;

#[cfg(feature = "desktop")]
pub fn edit(files: &[PathBuf], options: &BoardOptions) -> Result<(), Failure> {
    let mut launch = crate::editor::Launch::default();
    let mut files = files.iter();
    if options.describe_a_board() {
        launch.board = Some(first_board(files.next(), options)?);
    }
    launch.files = files.cloned().collect();

    options.seed_and_threads.start_threads();
    open_window(launch)
}

#[cfg(feature = "desktop")]
fn open_window(launch: crate::editor::Launch) -> Result<(), Failure> {
    #[cfg(windows)]
    if let Err(error) = super::console::close_unless_shared() {
        tracing::warn!("the console window stays open: {error}");
    }
    signals::catch();
    Ok(crate::desktop::run(launch, signals::wait)?)
}

/// The board that the flags make, from a file if there is one.
#[cfg(feature = "desktop")]
fn first_board(
    path: Option<&PathBuf>,
    options: &BoardOptions,
) -> Result<crate::editor::Contents, Failure> {
    use crate::editor::{Contents, OwnFile};
    use crate::engine::Progress;

    let file = path.and_then(|path| OwnFile::at(path));
    let pattern = load_optional(path)?;
    let has_chosen_grid = options.choose_a_grid();
    // A pattern keeps the plane that it was made for, unless the flags give it edges or a soup.
    let space = if pattern.is_some() && !has_chosen_grid && !options.ask_for_a_soup() {
        Space::Plane
    } else {
        Space::RoomyBoard
    };
    let world = options.build(pattern.as_ref(), space)?;

    let mut contents = match &pattern {
        Some(pattern) => Contents::from_pattern(world, pattern, file, &Progress::default()),
        None => Contents::new(world),
    };
    contents.has_chosen_grid |= has_chosen_grid;
    // The flags have replaced it, or the board would have been refused.
    if let Some(unsupported) = pattern.as_ref().and_then(|pattern| pattern.unsupported())
        && let Some(file) = &mut contents.file
    {
        file.unkept.push(unsupported.to_string());
    }
    Ok(contents)
}

#[cfg(not(feature = "desktop"))]
pub fn edit(_: &[PathBuf], _: &BoardOptions) -> Result<(), Failure> {
    Err(Failure::MissingFeatures("desktop"))
}

#[cfg(all(feature = "desktop", feature = "net"))]
pub fn join(url: String) -> Result<(), Failure> {
    // A bad link is refused before a window opens.
    parse_link(&url)?;

    let launch = crate::editor::Launch {
        join: Some(url),
        ..Default::default()
    };
    open_window(launch)
}

#[cfg(not(all(feature = "desktop", feature = "net")))]
pub fn join(_: String) -> Result<(), Failure> {
    Err(Failure::MissingFeatures("desktop,net"))
}

#[cfg(feature = "net")]
pub fn parse_link(url: &str) -> Result<crate::net::Link, UsageError> {
    url.parse().map_err(UsageError::BadLink)
}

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
            self.board.build(Some(&pattern), Space::Plane)?
        } else {
            self.board.default_to_random();
            self.board.build(None, Space::RoomyBoard)?
        };

        // The terminal has to be restored. But if it has hung up, reading a key never returns.
        if io::stdout().is_terminal() {
            signals::catch_briefly();
        }
        crate::terminal::watch(world, Speed(self.speed), self.generations, &signals::WORK)?;
        Ok(())
    }
}
