//! The three reflections that every flip and quarter turn is made of.

use super::edit::rewritten;
use super::{LEAF_SIDE, Leaf, Subtree};

type LeafRows = [u32; LEAF_SIDE];

#[derive(Clone, Copy)]
pub enum Reflection {
    /// Exchanges rows and columns.
    Diagonal,
    LeftRight,
    TopBottom,
}

impl Reflection {
    /// A square, reflected about its own center.
    pub fn apply(self, square: &Subtree) -> Subtree {
        let order = match self {
            Self::Diagonal => [0, 2, 1, 3],
            Self::LeftRight => [1, 0, 3, 2],
            Self::TopBottom => [2, 3, 0, 1],
        };
        rewritten(square, order, &|leaf| Leaf {
            alive: self.apply_to_rows(leaf.alive),
            second: self.apply_to_rows(leaf.second),
        })
    }

    fn apply_to_rows(self, mut rows: LeafRows) -> LeafRows {
        match self {
            Self::Diagonal => transposed(rows),
            Self::LeftRight => rows.map(u32::reverse_bits),
            Self::TopBottom => {
                rows.reverse();
                rows
            }
        }
    }
}

fn transposed(rows: LeafRows) -> LeafRows {
    let mut columns = [0; LEAF_SIDE];
    for (y, mut row) in rows.into_iter().enumerate() {
        while row != 0 {
            columns[row.trailing_zeros() as usize] |= 1 << y;
            row &= row - 1;
        }
    }
    columns
}
