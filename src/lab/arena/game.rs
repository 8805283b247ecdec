//! The board of one game, and where its two seeds start.

use super::seed::{self, Seed};
use crate::engine::{
    Batch, Board, BoardError, Edges, Grid, Layer, Orientation, Point, Rect, Rules, SeededRng,
    Strain,
};
use crate::lab::placement::ShapePosition;
use crate::pattern::Pattern;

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

    /// The arena of two shapes, whose frames are their seeds.
    pub fn of_shapes(shapes: [&Pattern; 2]) -> Result<Self, BoardError> {
        let mut longest_side = 0;
        for shape in shapes {
            let frame = seed::checked_frame(shape)?;
            longest_side = longest_side.max(frame.width).max(frame.height);
        }
        Ok(Self { longest_side })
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

    /// Whether its games take no longer each when there are only a few of them.
    pub fn is_quick_for_few_games(self) -> bool {
        self.grid()
            .is_ok_and(|grid| Batch::uses_patches(grid, self.generations()))
    }

    /// Where the first strain and the second start, given their frames.
    pub fn random_places(
        self,
        frames: [Rect; 2],
        orientations: &[Orientation],
        rng: &mut SeededRng,
    ) -> [ShapePosition; 2] {
        Strain::BOTH.map(|strain| {
            let orientation = rng.pick(orientations);
            place_in(
                self.home_of(strain),
                frames[strain.index()],
                orientation,
                rng,
            )
        })
    }

    /// Where a strain may start, as in Turney's code: above the last row, and in its half of the
    /// board less two columns. Even the arena of two lone cells leaves each a column.
    fn home_of(self, strain: Strain) -> Rect {
        let half = self.width() / 2;
        let x = match strain {
            Strain::First => 0,
            Strain::Second => half + 1,
        };
        Rect::new(x, 0, half - 2, self.height() - 1)
    }
}

fn place_in(
    home: Rect,
    frame: Rect,
    orientation: Orientation,
    rng: &mut SeededRng,
) -> ShapePosition {
    let (width, height) = if orientation.transposes {
        (frame.height, frame.width)
    } else {
        (frame.width, frame.height)
    };

    let corners = Rect::new(
        home.x,
        home.y,
        home.width - width + 1,
        home.height - height + 1,
    );
    ShapePosition {
        corner: rng.point_in(corners),
        orientation,
    }
}

/// A seed, turned and put somewhere.
#[derive(Clone, Copy, Debug)]
struct PlacedSeed<'a> {
    seed: &'a Seed,
    place: ShapePosition,
}

impl PlacedSeed<'_> {
    fn cells(self) -> impl Iterator<Item = Point> {
        let turned = self.seed.live_cells_when_turned(self.place.orientation);
        turned.map(move |point| point.plus(self.place.corner))
    }
}

/// The start of one game.
#[derive(Clone, Copy, Debug)]
pub struct Game<'a> {
    pub(super) arena: Arena,
    /// The first strain, then the second.
    sides: [PlacedSeed<'a>; 2],
}

impl<'a> Game<'a> {
    /// The first seed plays the first strain, on the left.
    pub fn random(seeds: [&'a Seed; 2], orientations: &[Orientation], rng: &mut SeededRng) -> Self {
        let arena = Arena::of(seeds);
        let places = arena.random_places(seeds.map(Seed::frame), orientations, rng);
        let sides = [0, 1].map(|side| PlacedSeed {
            seed: seeds[side],
            place: places[side],
        });
        Self { arena, sides }
    }

    pub fn board(&self, rules: Rules) -> Result<Board, BoardError> {
        let mut board = Board::new(self.arena.grid()?);
        board.set_rules(rules);
        board.overlay(&Layer::from_cells(self.cells())?, Point::default())?;
        Ok(board)
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = (Point, Strain)> {
        Strain::BOTH.into_iter().flat_map(|strain| {
            let cells = self.sides[strain.index()].cells();
            cells.map(move |point| (point, strain))
        })
    }

    pub(super) fn first_population(&self) -> [u64; 2] {
        self.sides.map(|side| side.seed.population())
    }
}
