mod history;
mod leaps;
mod limits;
mod playback;
mod revisions;
mod sharing;

use super::{Action, Edit, HISTORY_BUDGET, Simulation, Speed};
use crate::engine::{Board, Edges, Grid, Point, Progress, Soup, Strain};
use crate::testing::board_of;

fn simulation_of(board: Board) -> Simulation {
    Simulation::new(Box::new(board), Speed::FASTEST, HISTORY_BUDGET)
}

fn plane_with(picture: &str) -> Simulation {
    simulation_of(board_of(picture, Edges::Unbounded))
}

pub(super) fn soup(side: u64, seed: u64) -> Board {
    let mut board = Board::new(Grid::new(Edges::Wrap, side, side).unwrap());
    let whole = board.grid().extent();
    board.fill(whole, Soup::new(0.37, seed)).unwrap();
    board.track_territory();
    board
}

pub(super) fn edit(edit: Edit, by: Strain) -> Action {
    Action::Edit {
        edit,
        by,
        gesture: None,
    }
}

pub(super) fn click(x: i64, y: i64, by: Strain) -> Action {
    edit(Edit::Click(Point::new(x, y)), by)
}

/// Takes an action, and waits for the goal that it leads to.
fn act(simulation: &mut Simulation, action: Action) {
    simulation.apply(action).unwrap();
    simulation.work_until_idle();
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
