//! What the benchmarks and fuzz targets reach for. Nothing here is promised.

#[cfg(feature = "desktop")]
pub use crate::editor::testing::monkey::run as run_monkey;
pub use crate::engine::{Dice, Layer};
pub use crate::game::{Duel, DuelKind, DuelSetup, Level, Move, Phase, choose_move};
#[cfg(feature = "net")]
pub use crate::net::tiles::decode as decode_tiles;
pub use crate::pattern::course::{read_agents, read_rule};
pub use crate::pattern::{Setup, golly_rule};
pub use crate::render::{Canvas, Origin, Painter, Style, Viewport};
pub use crate::session::Worker;
pub use crate::simulation::{Action, Edit, HISTORY_BUDGET, Simulation, Snapshot, Speed};
pub use crate::world::{Kind, World};

use crate::engine::{Board, simd_levels};

/// The name of each instruction set that this CPU has, with a copy of `board` that uses it.
pub fn with_each_simd_level(board: &Board) -> Vec<(String, Board)> {
    let mut boards = Vec::new();
    for level in simd_levels() {
        // A level prints as `Avx2(..)`.
        let printed = format!("{level:?}");
        let name = printed.split('(').next().unwrap_or_default();

        let mut copy = board.clone();
        copy.use_simd(level);
        boards.push((name.to_owned(), copy));
    }
    boards
}
