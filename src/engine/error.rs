//! The engine's limits, and what it says when it cannot do something.

use super::{Rect, SIDE};

/// The most tiles that one layer of cells may hold: 448 MiB.
pub const MAX_TILES: usize = 1 << 19;
/// The most live cells that those tiles can hold.
pub const MAX_CELLS: u64 = MAX_TILES as u64 * (SIDE * SIDE) as u64;
/// The longest side of a board with edges.
pub const MAX_SIDE: u32 = 1_000_000;
/// How far from the origin a cell may be, along either axis.
pub const MAX_COORDINATE: i64 = 1 << 60;
/// How far from the origin a cell may be while it is kept in a tile.
pub const MAX_TILED_COORDINATE: i64 = 10_000_000_000;

/// Why a board could not be made, changed or stepped. The board is left intact.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// The cells would take too much memory.
    #[error(
        "the cells would pass the memory limit of {MAX_TILES} tiles of 48 x 48 (448 MiB), \
         or of 256 MiB of different squares in a tree"
    )]
    MemoryLimit,
    /// A cell would be too far from the origin.
    #[error(
        "a cell would pass the limit of 2^60 cells from the origin, or of \
         {MAX_TILED_COORDINATE} for territory, exact repeats and the tile engine"
    )]
    CoordinateLimit,
    /// The generation count would overflow.
    #[error("the generation would pass the limit of {}", u64::MAX)]
    GenerationLimit,
    /// A board's width or height is out of range.
    #[error("a board of {width} x {height} is past the size limit: each side is {least} to {most}")]
    #[non_exhaustive]
    Size {
        /// The width asked for.
        width: u64,
        /// The height asked for.
        height: u64,
        /// The shortest side allowed.
        least: u32,
        /// The longest side allowed.
        most: u32,
    },
    /// Cells would fall off the board.
    #[error(
        "a shape of {} x {} at {},{} does not fit on a board of {} x {}",
        shape.width, shape.height, shape.x, shape.y, board.width, board.height
    )]
    #[non_exhaustive]
    DoesNotFit {
        /// Where the cells would be.
        shape: Rect,
        /// The whole board.
        board: Rect,
    },
    /// The request makes no sense for this board; the text says why.
    #[error("{0}")]
    Unsuitable(String),
    /// The work was stopped through its [`Progress`](crate::Progress).
    #[error("cancelled")]
    Cancelled,
    /// The number of live cells would overflow.
    #[error("the population would pass the limit of {}", u64::MAX)]
    PopulationLimit,
}
