//! Runs of live cells, the form in which files are read and written.

use super::tile::low_bits;
use super::{Point, Strain};

/// Live cells of one strain, side by side in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellRun {
    pub start: Point,
    pub length: i64,
    pub strain: Strain,
}

impl CellRun {
    /// The runs in a row of bits whose lowest is at `origin`.
    pub fn all_in(origin: Point, alive: u64, second: u64) -> impl Iterator<Item = Self> {
        RowRuns {
            origin,
            alive,
            second,
        }
    }

    /// Its cells, from left to right.
    pub fn cells(self) -> impl Iterator<Item = (Point, Strain)> {
        let columns = self.start.x..self.start.x + self.length;
        columns.map(move |x| (Point::new(x, self.start.y), self.strain))
    }
}

struct RowRuns {
    origin: Point,
    /// The live cells that no run has taken yet.
    alive: u64,
    second: u64,
}

impl Iterator for RowRuns {
    type Item = CellRun;

    #[inline]
    fn next(&mut self) -> Option<CellRun> {
        if self.alive == 0 {
            return None;
        }

        let x = self.alive.trailing_zeros();
        let strain = Strain::BOTH[(self.second >> x & 1) as usize];
        let same_strain = match strain {
            Strain::First => self.alive & !self.second,
            Strain::Second => self.second,
        };
        let length = (same_strain >> x).trailing_ones().into();
        self.alive &= !(low_bits(length) << x);

        Some(CellRun {
            start: Point::new(self.origin.x + i64::from(x), self.origin.y),
            length,
            strain,
        })
    }
}
