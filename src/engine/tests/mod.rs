mod against_naive;
mod batches;
mod cycles;
mod layers;
mod leaps;
mod naive;
mod rules;
mod soups;
mod stepping;
mod torus;
mod trees;
mod vectors;

use crate::engine::{Board, Layer, Point};

const GLIDER: &str = ".O./..O/OOO";

/// Sets those of `cells` that are on the board once they are moved by `offset`.
fn place_what_fits(board: &mut Board, cells: &Layer, offset: Point) {
    for (point, strain) in cells.cells() {
        if let Some(point) = board.grid().resolve(point.plus(offset)) {
            board.set(point, Some(strain)).unwrap();
        }
    }
}
