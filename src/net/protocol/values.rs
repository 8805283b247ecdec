//! Cells, rectangles, seats and moves, as they are written in messages.

use serde::{Deserialize, Serialize};

use crate::engine::{Point, Rect, Strain};
use crate::game::Move;
use crate::world::{cell_of, state_of};

pub type Cell = [i64; 2];

pub fn point([x, y]: Cell) -> Point {
    Point::new(x, y)
}

pub fn cell(point: Point) -> Cell {
    [point.x, point.y]
}

pub fn rect([x, y, width, height]: [i64; 4]) -> Rect {
    Rect::new(x, y, width, height)
}

pub fn area(rect: Rect) -> [i64; 4] {
    [rect.x, rect.y, rect.width, rect.height]
}

/// A strain as the protocol numbers it: 1 or 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(as = "u8"))]
#[serde(try_from = "u8", into = "u8")]
pub struct Seat(pub Strain);

#[derive(Debug, thiserror::Error)]
#[error("a seat is 1 or 2")]
pub struct NoSuchSeat;

impl TryFrom<u8> for Seat {
    type Error = NoSuchSeat;

    fn try_from(number: u8) -> Result<Self, NoSuchSeat> {
        let strain = cell_of(number).ok_or(NoSuchSeat)?;
        Ok(Self(strain))
    }
}

impl From<Seat> for u8 {
    fn from(Seat(strain): Seat) -> Self {
        state_of(Some(strain))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum MoveMessage {
    Pass,
    Kill { cell: Cell },
    Birth { cell: Cell, price: [Cell; 2] },
}

impl From<MoveMessage> for Move {
    fn from(play: MoveMessage) -> Self {
        match play {
            MoveMessage::Pass => Self::Pass,
            MoveMessage::Kill { cell } => Self::Kill(point(cell)),
            MoveMessage::Birth { cell, price } => Self::Birth(point(cell), price.map(point)),
        }
    }
}

impl From<Move> for MoveMessage {
    fn from(chosen: Move) -> Self {
        match chosen {
            Move::Pass => Self::Pass,
            Move::Kill(at) => Self::Kill { cell: cell(at) },
            Move::Birth(at, price) => Self::Birth {
                cell: cell(at),
                price: price.map(cell),
            },
        }
    }
}
