mod duels;
mod history;
mod leaps;
mod limits;
mod playback;
mod recorded_duels;
mod recordings;
mod revisions;
mod sharing;

use super::{Action, Edit, HISTORY_BUDGET, Recording, RecordingWriter, Simulation, Speed};
use crate::engine::{Board, Edges, Grid, Point, Progress, Soup, Strain};
use crate::pattern::Pattern;
use crate::testing::board_of;

fn simulation_of(board: Board) -> Simulation {
    Simulation::new(Box::new(board), Speed::FASTEST, HISTORY_BUDGET)
}

fn plane_with(picture: &str) -> Simulation {
    simulation_of(board_of(picture, Edges::Unbounded))
}

fn soup(side: u64, seed: u64) -> Board {
    let mut board = Board::new(Grid::new(Edges::Wrap, side, side).unwrap());
    let whole = board.grid().extent();
    board.fill(whole, Soup::new(0.37, seed)).unwrap();
    board.track_territory();
    board
}

fn edit(edit: Edit, by: Strain) -> Action {
    Action::Edit {
        edit,
        by,
        gesture: None,
    }
}

fn click(x: i64, y: i64, by: Strain) -> Action {
    edit(Edit::Click(Point::new(x, y)), by)
}

/// Takes an action, and waits for the goal or the computer's move that it leads to.
fn act(simulation: &mut Simulation, action: Action) {
    simulation.apply(action).unwrap();
    simulation.settle();
}

fn run_until_it_stops(simulation: &mut Simulation) {
    while simulation.due().is_some() {
        simulation.work(&Progress::default());
    }
}

/// The board that a snapshot shows.
fn shown(simulation: &Simulation) -> Board {
    let snapshot = simulation.snapshot();
    snapshot.world.contest().unwrap().board().clone()
}

/// A recording as the text of a file, saved by User 1.
fn text_of(recording: &Recording) -> String {
    let mut writer = RecordingWriter::default();
    let pattern = writer.pattern_of(recording, Some(Strain::First), &Progress::default());
    let pattern = pattern.unwrap();
    pattern.to_text(pattern.native_format()).unwrap()
}

fn resumed(recording: Recording) -> Simulation {
    Simulation::resume(recording, Speed::FASTEST, HISTORY_BUDGET)
}

fn opened(text: &str) -> Simulation {
    let pattern: Pattern = text.parse().unwrap();
    let recording = Recording::read(&pattern, &Progress::default()).unwrap();
    resumed(recording.expect("the file has a history"))
}

/// The simulation after it has been saved to a file and opened again.
fn reopened(simulation: &Simulation) -> Simulation {
    opened(&text_of(&simulation.snapshot().recording()))
}
