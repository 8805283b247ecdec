//! Two shapes set against each other in many random placements.

mod playing;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

pub(super) use self::playing::{PreparedMatch, tally_of};
use super::arena::Arena;
use super::placement::{ShapePosition, random_places};
use super::verdict::Scoring;
use crate::engine::{Board, BoardError, Edges, Grid, Orientation, Rect, Rules, SeededRng, Strain};
use crate::pattern::Pattern;

pub const MAX_TRIALS: u64 = 100_000_000;
/// The shortest side of a board whose size is not given.
const MIN_DEFAULT_SIDE: i64 = 64;

/// The parameters of a match. Trials come in pairs: in the second of a pair, each shape takes the
/// other's place, orientation and strain, and keeps its rule. A shape is turned only in ways that
/// the rules keep. Results do not depend on the number of threads.
///
/// ```
/// use duolife::{Match, Pattern, Progress};
///
/// let acorn = Pattern::built_in("acorn").unwrap();
/// let mut parameters = Match::new(7);
/// parameters.trials = 10;
/// let tally = parameters.play([&acorn, &acorn], &Progress::default())?;
/// assert_eq!(tally.wins[0], tally.wins[1]);
/// # Ok::<(), duolife::BoardError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Match {
    /// The same seed always gives the same placements.
    pub seed: u64,
    /// The number of games, 100 by default. An odd number is rounded up.
    pub trials: u64,
    /// The limit of each game, 2,000 by default.
    pub generations: u64,
    /// The board's size. By default each side is three times the larger shape's, and at least 64.
    pub size: Option<(u64, u64)>,
    /// The board's edges, wrapping by default. With none, the size is where shapes are placed.
    pub edges: Edges,
    /// The rules of each game. The first strain's rule is the first shape's, and the second's the
    /// second shape's, whichever strain each plays.
    pub rules: Rules,
    /// What decides a game that both shapes survive.
    pub scoring: Scoring,
    /// Whether to play Turney's Immigration Game, in which the shapes' frames set the size, edges
    /// and generations, each shape starts in its own half, and the score is growth.
    pub arena: bool,
}

impl Match {
    /// The default parameters.
    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            trials: 100,
            generations: 2000,
            size: None,
            edges: Edges::Wrap,
            rules: Rules::default(),
            scoring: Scoring::default(),
            arena: false,
        }
    }

    /// The starting board of a trial, counted from 0. In an even trial the first shape is the
    /// first strain, and in an odd one it is the second.
    ///
    /// # Errors
    /// A shape is empty or too large for the arena, or the two do not fit on the board.
    pub fn trial(&self, shapes: [&Pattern; 2], trial: u64) -> Result<Board, BoardError> {
        if let Some(empty) = shapes.iter().find(|shape| shape.layer().is_empty()) {
            let name = empty.name().to_owned();
            return Err(BoardError::EmptyShape { name });
        }

        let parameters = self.with_arena_defaults(shapes)?;
        let (width, height) = self.size_for(shapes)?;
        let field = match parameters.edges {
            Edges::Wrap => Grid::new(Edges::Wrap, width, height)?,
            _ => Grid::new(Edges::Bounded, width, height)?,
        };

        let rules = self.rules_in(trial).checked().map_err(BoardError::Rules)?;
        let places = self.places(field, shapes, &rules.shape_orientations(), trial)?;

        let mut board = Board::new(Grid::new(parameters.edges, width, height)?);
        board.set_rules(rules);
        for (strain, place) in Strain::BOTH.into_iter().zip(places) {
            let shape = shapes[shape_playing(strain, trial)];
            let turned = place
                .orientation
                .apply(shape.layer(), self.outline(shape))?;
            board.overlay(&turned.given_to(strain), place.corner)?;
        }
        Ok(board)
    }

    /// The rules of a trial, by strain.
    pub(super) fn rules_in(&self, trial: u64) -> Rules {
        let pair = self.rules.pair();
        self.rules
            .with_pair(Strain::BOTH.map(|strain| pair[shape_playing(strain, trial)]))
    }

    /// The size of the board that two shapes play on.
    pub(super) fn size_for(&self, shapes: [&Pattern; 2]) -> Result<(u64, u64), BoardError> {
        let given = self.with_arena_defaults(shapes)?.size;
        Ok(given.unwrap_or_else(|| default_size(shapes.map(Pattern::bounds))))
    }

    /// These parameters, with what the arena decides filled in.
    pub(super) fn with_arena_defaults(&self, shapes: [&Pattern; 2]) -> Result<Self, BoardError> {
        if !self.arena {
            return Ok(*self);
        }
        let arena = Arena::of_shapes(shapes)?;
        Ok(Self {
            generations: arena.generations(),
            size: Some((arena.width() as u64, arena.height() as u64)),
            edges: Edges::Wrap,
            scoring: Scoring::Growth,
            ..*self
        })
    }

    /// The rectangle that is turned and placed. Only the arena counts dead margins.
    fn outline(&self, shape: &Pattern) -> Rect {
        if self.arena {
            shape.frame()
        } else {
            shape.bounds()
        }
    }

    /// Where each strain starts in a trial. Both games of a pair use the same random numbers.
    fn places(
        &self,
        field: Grid,
        shapes: [&Pattern; 2],
        orientations: &[Orientation],
        trial: u64,
    ) -> Result<[ShapePosition; 2], BoardError> {
        let mut rng = SeededRng::new(self.seed, trial / 2);
        if self.arena {
            let arena = Arena::of_shapes(shapes)?;
            let frames = Strain::BOTH.map(|strain| shapes[shape_playing(strain, trial)].frame());
            return Ok(arena.random_places(frames, orientations, &mut rng));
        }

        let sizes = shapes.map(Pattern::bounds);
        random_places(field, sizes, orientations, &mut rng).ok_or_else(|| {
            let width = field.extent().width as u64;
            let height = field.extent().height as u64;
            BoardError::NoRoom { width, height }
        })
    }

    /// The number of trials, rounded up to whole pairs.
    pub(crate) fn games(&self) -> u64 {
        self.trials.saturating_add(1) / 2 * 2
    }
}

/// Which of the two shapes plays a strain. They swap in every odd trial.
pub(super) fn shape_playing(strain: Strain, trial: u64) -> usize {
    if trial.is_multiple_of(2) {
        strain.index()
    } else {
        strain.other().index()
    }
}

fn default_size([one, other]: [Rect; 2]) -> (u64, u64) {
    let width = one.width.max(other.width);
    let height = one.height.max(other.height);
    let side = (3 * width.max(height)).max(MIN_DEFAULT_SIDE) as u64;
    (side, side)
}
