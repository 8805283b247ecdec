//! A move of a duel, as it is marked out before it is made.

use crate::engine::{Point, Strain};
use crate::game::Move;
use crate::session::BoardView;

const CELLS_FOR_A_BIRTH: usize = 2;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveDraft {
    target: Point,
    /// The mover's cells that pay for a birth.
    price: Vec<Point>,
}

impl MoveDraft {
    pub fn new(target: Point) -> Self {
        Self {
            target,
            price: Vec::new(),
        }
    }

    /// The draft after a click on a cell. A click on its target takes it back.
    pub fn clicked(mut self, cell: Point, board: &BoardView, user: Strain) -> Option<Self> {
        if cell == self.target {
            return None;
        }
        let is_own_cell = board.get(cell) == board.drawn_state(user);
        if self.price.contains(&cell) {
            self.price.retain(|&paid| paid != cell);
        } else if self.is_birth(board) && is_own_cell {
            if self.price.len() == CELLS_FOR_A_BIRTH {
                self.price.remove(0);
            }
            self.price.push(cell);
        } else {
            self = Self::new(cell);
        }
        Some(self)
    }

    fn is_birth(&self, board: &BoardView) -> bool {
        board.get(self.target) == 0
    }

    /// The move, once it is complete.
    pub fn to_move(&self, board: &BoardView) -> Option<Move> {
        if !self.is_birth(board) {
            return Some(Move::Kill(self.target));
        }
        let price = self.price.as_slice().try_into().ok()?;
        Some(Move::Birth(self.target, price))
    }

    /// Whether one of the two cells that a birth costs has been chosen.
    pub fn is_half_paid(&self) -> bool {
        self.price.len() == 1
    }

    /// What the marked cells would become.
    pub fn changes(&self, board: &BoardView, user: Strain) -> Vec<(Point, Option<Strain>)> {
        let mut changes = vec![(self.target, self.is_birth(board).then_some(user))];
        for &paid in &self.price {
            changes.push((paid, None));
        }
        changes
    }
}
