//! The Immigration Game of Peter Turney, "Symbiosis Promotes Fitness Improvements in the Game of
//! Life", *Artificial Life* 26(3), 2020: two seeds on a torus, scored by how much each grows.

mod bouts;
mod seed;
#[cfg(test)]
mod tests;

pub use self::bouts::{Bout, POINTS_A_BOUT, play};
pub use self::seed::Seed;
use crate::engine::{Board, BoardError, Dice, Edges, Grid, Layer, Point, Rect, Rules, Strain};
use crate::world::Orientation;

/// The board and the length of a game, which follow from the longest side of either seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Arena {
    longest_side: i64,
}

impl Arena {
    pub fn of(seeds: [&Seed; 2]) -> Self {
        let longest_side = seeds[0].longest_side().max(seeds[1].longest_side());
        Self {
            longest_side: longest_side as i64,
        }
    }

    pub fn width(self) -> i64 {
        6 * self.longest_side
    }

    pub fn height(self) -> i64 {
        3 * self.longest_side
    }

    pub fn generations(self) -> u64 {
        54 * self.longest_side as u64
    }

    pub fn grid(self) -> Result<Grid, BoardError> {
        Grid::new(Edges::Wrap, self.width() as u64, self.height() as u64)
    }

    /// Where a strain may start: its half of the board, less the column beside the center line.
    fn home_of(self, strain: Strain) -> Rect {
        let half = self.width() / 2;
        let x = match strain {
            Strain::First => 0,
            Strain::Second => half + 1,
        };
        Rect::new(x, 0, half - 1, self.height())
    }
}

/// A seed, turned and put somewhere.
#[derive(Clone, Copy, Debug)]
struct Placed<'a> {
    seed: &'a Seed,
    orientation: Orientation,
    corner: Point,
}

impl<'a> Placed<'a> {
    fn at_random(seed: &'a Seed, home: Rect, dice: &mut Dice) -> Self {
        let orientation = Orientation::numbered(dice.below(8));
        let (width, height) = seed.size_when_turned(orientation);

        let spare_columns = home.width - width as i64;
        let spare_rows = home.height - height as i64;
        let corners = Rect::new(home.x, home.y, spare_columns + 1, spare_rows + 1);
        Self {
            seed,
            orientation,
            corner: dice.point_in(corners),
        }
    }

    fn cells(self) -> impl Iterator<Item = Point> {
        let turned = self.seed.live_cells_when_turned(self.orientation);
        turned.map(move |point| point.plus(self.corner))
    }
}

/// The start of one game.
#[derive(Clone, Copy, Debug)]
pub struct Game<'a> {
    arena: Arena,
    /// The first strain, then the second.
    sides: [Placed<'a>; 2],
}

impl<'a> Game<'a> {
    /// The first seed plays the first strain, on the left.
    pub fn random(seeds: [&'a Seed; 2], dice: &mut Dice) -> Self {
        let arena = Arena::of(seeds);
        let first = Placed::at_random(seeds[0], arena.home_of(Strain::First), dice);
        let second = Placed::at_random(seeds[1], arena.home_of(Strain::Second), dice);
        Self {
            arena,
            sides: [first, second],
        }
    }

    pub fn board(&self, rules: Rules) -> Result<Board, BoardError> {
        let mut board = Board::new(self.arena.grid()?);
        board.set_rules(rules);
        board.overlay(&Layer::from_cells(self.cells())?, Point::default())?;
        Ok(board)
    }

    fn cells(&self) -> impl Iterator<Item = (Point, Strain)> {
        Strain::BOTH.into_iter().flat_map(|strain| {
            let cells = self.sides[strain.index()].cells();
            cells.map(move |point| (point, strain))
        })
    }

    fn first_population(&self) -> [u64; 2] {
        self.sides.map(|side| side.seed.population())
    }
}

/// How many cells each strain has gained, or 0 if it shrank.
pub fn growth(first: [u64; 2], last: [u64; 2]) -> [u64; 2] {
    [
        last[0].saturating_sub(first[0]),
        last[1].saturating_sub(first[1]),
    ]
}
