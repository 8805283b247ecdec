//! Plays the trials of a match, and tallies them.

use std::ops::Range;
use std::sync::OnceLock;

use rayon::prelude::*;

use super::{MAX_TRIALS, Match, shape_playing};
use crate::engine::{
    Batch, Board, BoardError, Grid, Orientation, Point, Progress, Rect, Rules, Strain,
};
use crate::lab::games::{GROUP_SIZE, GameEnd, Starts, Threads, UntilVerdict, play_games};
use crate::lab::limit::check_limit;
use crate::lab::tally::Tally;
use crate::pattern::Pattern;

impl Match {
    /// Plays every trial, on all cores.
    ///
    /// # Errors
    /// A shape is empty, the two do not fit on the board, or the match was cancelled.
    pub fn play(&self, shapes: [&Pattern; 2], progress: &Progress) -> Result<Tally, BoardError> {
        progress.begin(self.games());
        check_limit("a match", self.trials, MAX_TRIALS, "trials")?;
        let games = self.games() as usize;
        if games == 0 {
            return Ok(Tally::default());
        }

        let prepared = PreparedMatch::new(self, shapes)?;
        let play_group = |group: usize| {
            let first = group * GROUP_SIZE;
            prepared.tally(first..games.min(first + GROUP_SIZE), progress)
        };
        (0..games.div_ceil(GROUP_SIZE))
            .into_par_iter()
            .map(play_group)
            .try_reduce(Tally::default, |total, part| Ok(total.plus(part)))
    }

    /// Plays every trial on a board of its own, to compare with batches.
    #[cfg(any(test, feature = "internals"))]
    pub(crate) fn tally_on_tiles(
        &self,
        shapes: [&Pattern; 2],
        progress: &Progress,
    ) -> Result<Tally, BoardError> {
        use crate::lab::games::play_on_tiles;

        let prepared = PreparedMatch::new(self, shapes)?;
        let play_trial = |trial: usize| {
            let only_that = prepared.trials(trial..trial + 1);
            let end = play_on_tiles(&only_that, 0, &prepared.condition(), progress)?;
            Ok(tally_of(end, trial as u64))
        };
        (0..self.games() as usize)
            .into_par_iter()
            .map(play_trial)
            .try_reduce(Tally::default, |total, game| Ok(total.plus(game)))
    }
}

/// A match, with what all of its trials share.
pub struct PreparedMatch<'a> {
    /// With what the arena decides filled in.
    parameters: Match,
    shapes: [&'a Pattern; 2],
    grid: Grid,
    orientations: Vec<Orientation>,
    /// Made for the first batch. A shape that is played on tiles may have too many cells to list.
    oriented: OnceLock<Result<[OrientedCells; 2], BoardError>>,
}

impl<'a> PreparedMatch<'a> {
    pub fn new(parameters: &Match, shapes: [&'a Pattern; 2]) -> Result<Self, BoardError> {
        Ok(Self {
            parameters: parameters.with_arena_defaults(shapes)?,
            shapes,
            grid: parameters.trial(shapes, 0)?.grid(),
            orientations: parameters.rules.shape_orientations(),
            oriented: OnceLock::new(),
        })
    }

    pub fn every_other_trial(&self, numbers: Range<usize>) -> Trials<'_> {
        Trials {
            step: 2,
            ..self.trials(numbers)
        }
    }

    /// Trials in a row, which must all have the same rules.
    pub fn trials(&self, numbers: Range<usize>) -> Trials<'_> {
        Trials {
            prepared: self,
            numbers,
            step: 1,
        }
    }

    pub fn condition(&self) -> UntilVerdict {
        UntilVerdict {
            limit: self.parameters.generations,
            scoring: self.parameters.scoring,
            checks_meeting: true,
        }
    }

    /// Plays whole pairs of trials.
    pub fn play(
        &self,
        numbers: Range<usize>,
        progress: &Progress,
    ) -> Result<Vec<GameEnd>, BoardError> {
        let play = |trials| play_games(&trials, &self.condition(), Threads::Pool, progress);
        if !self.parameters.rules.has_two_rules() {
            return Ok(play(self.trials(numbers))?);
        }

        // The rules change sides within a pair, and a batch has only one set of them.
        let even = play(self.every_other_trial(numbers.clone()))?;
        let odd = play(self.every_other_trial(numbers.start + 1..numbers.end))?;
        Ok(even.into_iter().zip(odd).flat_map(<[_; 2]>::from).collect())
    }

    fn tally(&self, numbers: Range<usize>, progress: &Progress) -> Result<Tally, BoardError> {
        let ends = self.play(numbers.clone(), progress)?;

        let mut tally = Tally::default();
        for (trial, end) in numbers.zip(ends) {
            tally = tally.plus(tally_of(end, trial as u64));
        }
        Ok(tally)
    }

    fn oriented(&self) -> Result<&[OrientedCells; 2], BoardError> {
        let orient = |shape| OrientedCells::of(shape, self.parameters.outline(shape));
        let orient_both = || Ok([orient(self.shapes[0])?, orient(self.shapes[1])?]);
        let oriented = self.oriented.get_or_init(orient_both);
        oriented.as_ref().map_err(BoardError::clone)
    }
}

/// The tally of one trial, counted from 0.
pub fn tally_of(end: GameEnd, trial: u64) -> Tally {
    let mut tally = Tally::default();
    match end.winner {
        Some(strain) => tally.wins[shape_playing(strain, trial)] = 1,
        None => tally.draws = 1,
    }
    tally.met = u64::from(end.strains_met == Some(true));
    tally.unfinished = u64::from(end.is_unfinished);
    tally
}

/// Trials of one match that have the same rules.
pub struct Trials<'a> {
    prepared: &'a PreparedMatch<'a>,
    numbers: Range<usize>,
    /// From one trial's number to the next's.
    step: usize,
}

impl Trials<'_> {
    fn number_of(&self, game: usize) -> u64 {
        (self.numbers.start + game * self.step) as u64
    }
}

impl Starts for Trials<'_> {
    fn count(&self) -> usize {
        self.numbers.len().div_ceil(self.step)
    }

    fn grid(&self) -> Grid {
        self.prepared.grid
    }

    fn rules(&self) -> Rules {
        self.prepared.parameters.rules_in(self.number_of(0))
    }

    fn board(&self, game: usize) -> Result<Board, BoardError> {
        let shapes = self.prepared.shapes;
        self.prepared.parameters.trial(shapes, self.number_of(game))
    }

    fn fill(&self, batch: &mut Batch, games: Range<usize>) -> Result<(), BoardError> {
        let PreparedMatch {
            parameters,
            shapes,
            orientations,
            ..
        } = self.prepared;
        let oriented = self.prepared.oriented()?;

        let mut earlier = None;
        for (lane, game) in games.enumerate() {
            let trial = self.number_of(game);
            // A pair shares its places, but in the arena a place depends on the frame that takes it.
            let places = match earlier {
                Some((pair, places)) if pair == trial / 2 && !parameters.arena => places,
                _ => parameters.places(self.grid(), *shapes, orientations, trial)?,
            };
            earlier = Some((trial / 2, places));

            for (strain, place) in Strain::BOTH.into_iter().zip(places) {
                let shape = &oriented[shape_playing(strain, trial)];
                for point in shape.cells(place.orientation) {
                    batch.set(lane, point.plus(place.corner), strain);
                }
            }
        }
        Ok(())
    }

    /// Trials end at very different times, so only about half of the lanes do useful work.
    fn busy_lanes(&self, games: usize) -> usize {
        games / 2
    }
}

/// A shape's live cells in each orientation.
struct OrientedCells(Vec<(Orientation, Vec<Point>)>);

impl OrientedCells {
    fn of(shape: &Pattern, outline: Rect) -> Result<Self, BoardError> {
        let mut all = Vec::new();
        for orientation in Orientation::ALL {
            let layer = orientation.apply(shape.layer(), outline)?;
            let points = layer.cells().map(|(point, _)| point).collect();
            all.push((orientation, points));
        }
        Ok(Self(all))
    }

    fn cells(&self, wanted: Orientation) -> &[Point] {
        let mut all = self.0.iter();
        let found = all.find(|(orientation, _)| *orientation == wanted);
        found.map_or(&[], |(_, points)| points)
    }
}
