//! A cell's position, as the user writes it.

use crate::engine::{Grid, Point};

#[derive(Clone, Debug)]
pub struct PositionForm {
    pub text: String,
    grid: Grid,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PositionError {
    #[error("write two numbers, the column and then the row, like 12, 40")]
    NotTwoNumbers,
    #[error("the {0} must be a whole number")]
    NotWhole(&'static str),
    #[error("the {name} must be from {least} to {most}")]
    OffTheBoard {
        name: &'static str,
        least: i64,
        most: i64,
    },
}

impl PositionForm {
    pub(in crate::editor) fn new(grid: Grid) -> Self {
        Self {
            text: String::new(),
            grid,
        }
    }

    /// How positions are counted on this board.
    pub fn advice(&self) -> String {
        match self.grid.rect() {
            Some(board) => format!(
                "The top-left cell is 0, 0 and the bottom-right one is {}, {}.",
                board.width - 1,
                board.height - 1
            ),
            None => "Columns count to the right and rows downward. Both can be negative.".into(),
        }
    }

    pub fn cell(&self) -> Result<Point, PositionError> {
        let is_separator = |letter: char| letter.is_whitespace() || ",;()".contains(letter);
        let words = self.text.split(is_separator);
        let numbers: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        let [column, row] = numbers[..] else {
            return Err(PositionError::NotTwoNumbers);
        };

        let board = self.grid.extent();
        let x = coordinate("column", column, board.x, board.right() - 1)?;
        let y = coordinate("row", row, board.y, board.bottom() - 1)?;
        Ok(Point::new(x, y))
    }
}

fn coordinate(name: &'static str, text: &str, least: i64, most: i64) -> Result<i64, PositionError> {
    use std::num::IntErrorKind::{NegOverflow, PosOverflow};

    let off_the_board = PositionError::OffTheBoard { name, least, most };
    match text.parse::<i64>() {
        Ok(number) if (least..=most).contains(&number) => Ok(number),
        Ok(_) => Err(off_the_board),
        Err(error) if matches!(error.kind(), NegOverflow | PosOverflow) => Err(off_the_board),
        Err(_) => Err(PositionError::NotWhole(name)),
    }
}
