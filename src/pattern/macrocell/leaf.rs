//! The 8 x 8 cells that are a leaf in a file. A leaf in memory is sixteen of them.

use crate::engine::tree::{Leaf, Level};
use crate::engine::{Point, Strain};
use crate::pattern::error::{Expected, ParseError};

pub const BLOCK_LEVEL: Level = 3;
const SIDE: usize = 1 << BLOCK_LEVEL;

/// Where a quarter, counted in reading order, starts within a square of `level`.
pub fn quarter_corner(quarter: usize, level: Level) -> Point {
    let half = 1 << (level - 1);
    let quarter = quarter as i64;
    Point::new(quarter % 2 * half, quarter / 2 * half)
}

/// Up to 8 x 8 cells, a byte a row.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct MacrocellLeaf {
    alive: u64,
    second_strain: u64,
}

impl MacrocellLeaf {
    pub fn of_cell(cell: Option<Strain>) -> Self {
        Self {
            alive: cell.is_some().into(),
            second_strain: (cell == Some(Strain::Second)).into(),
        }
    }

    /// The block that starts at `corner` of a leaf.
    pub fn of_leaf(leaf: &Leaf, corner: Point) -> Self {
        let mut block = Self::default();
        for y in 0..SIDE {
            let row = corner.y as usize + y;
            let alive = (leaf.alive[row] >> corner.x) as u8;
            let second_strain = (leaf.second[row] >> corner.x) as u8;
            block.alive |= u64::from(alive) << (SIDE * y);
            block.second_strain |= u64::from(second_strain) << (SIDE * y);
        }
        block
    }

    /// Reads a line like `.*$..*$***$`.
    pub fn read(line: &[u8]) -> Result<Self, ParseError<'_>> {
        let mut block = Self::default();
        let mut x = 0;
        let mut y = 0;
        for (index, &byte) in line.iter().enumerate() {
            match byte {
                b'$' if y < SIDE => {
                    x = 0;
                    y += 1;
                }
                b'.' | b'*' if x < SIDE && y < SIDE => {
                    block.alive |= u64::from(byte == b'*') << (SIDE * y + x);
                    x += 1;
                }
                _ => return Err(ParseError::unexpected(&line[index..], Expected::Leaf)),
            }
        }
        Ok(block)
    }

    /// The line that [`read`](Self::read) takes. It does not tell the strains apart.
    pub fn to_line(self) -> String {
        let mut line = String::new();
        let mut rows = self.alive;
        while rows != 0 {
            let mut row = rows as u8;
            while row != 0 {
                line.push(if row & 1 == 1 { '*' } else { '.' });
                row >>= 1;
            }
            line.push('$');
            rows >>= SIDE;
        }
        line
    }

    pub fn is_empty(self) -> bool {
        self.alive == 0
    }

    /// 0 for a dead cell, and else the number of its strain.
    pub fn state_at(self, cell: Point) -> u32 {
        let bit = SIDE as i64 * cell.y + cell.x;
        let state = (self.alive >> bit & 1) + (self.second_strain >> bit & 1);
        state as u32
    }

    /// Adds the cells of a smaller square, which fits at `corner`.
    pub fn insert(&mut self, part: Self, corner: Point) {
        let shift = SIDE as i64 * corner.y + corner.x;
        self.alive |= part.alive << shift;
        self.second_strain |= part.second_strain << shift;
    }

    /// Adds its cells to a leaf, from `corner` on.
    pub fn draw_on(self, leaf: &mut Leaf, corner: Point) {
        let alive = self.alive.to_le_bytes();
        let second_strain = self.second_strain.to_le_bytes();
        for y in 0..SIDE {
            let row = corner.y as usize + y;
            leaf.alive[row] |= u32::from(alive[y]) << corner.x;
            leaf.second[row] |= u32::from(second_strain[y]) << corner.x;
        }
    }
}
