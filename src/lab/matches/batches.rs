//! Plays the trials of a match in batches, to the same tally as on tiles.

use std::ops::Range;

use rayon::prelude::*;

use super::{Match, shape_playing};
use crate::engine::{Batch, BoardError, Grid, Lanes, Point, Progress, Rect, Strain};
use crate::lab::referee::batch::{BatchVerdicts, judge_batch};
use crate::lab::tally::Tally;
use crate::pattern::Pattern;
use crate::world::Orientation;

const LANES: u64 = Batch::LANES as u64;

/// A match whose board suits batches.
pub(super) struct BatchedMatch<'a> {
    parameters: &'a Match,
    shapes: [&'a Pattern; 2],
    grid: Grid,
    turned: [OrientedCells; 2],
}

/// A shape's live cells in each orientation.
struct OrientedCells(Vec<(Orientation, Vec<Point>)>);

impl OrientedCells {
    fn of(shape: &Pattern, outline: Rect) -> Result<Self, BoardError> {
        let mut all = Vec::new();
        for orientation in (0..8).map(Orientation::numbered) {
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

impl<'a> BatchedMatch<'a> {
    /// None if tiles are the quicker way, or if the parameters are invalid. Playing on tiles then
    /// gives the error.
    pub fn of(parameters: &'a Match, shapes: [&'a Pattern; 2]) -> Option<Self> {
        let grid = parameters.trial(shapes, 0).ok()?.grid();

        // A batch waits for its slowest game, so only about half of its lanes do useful work.
        let busy_lanes = parameters.games().min(LANES) / 2;
        if !Batch::is_quicker(grid, busy_lanes) {
            return None;
        }

        let turn = |shape| OrientedCells::of(shape, parameters.outline(shape)).ok();
        let turned = [turn(shapes[0])?, turn(shapes[1])?];
        Some(Self {
            parameters,
            shapes,
            grid,
            turned,
        })
    }

    pub fn tally(&self, progress: &Progress) -> Result<Tally, BoardError> {
        let games = self.parameters.games();
        let trials_of = |batch: u64| batch * LANES..games.min((batch + 1) * LANES);
        (0..games.div_ceil(LANES))
            .into_par_iter()
            .map(|batch| self.play(trials_of(batch), progress))
            .try_reduce(Tally::default, |total, part| Ok(total.plus(part)))
    }

    /// Plays a trial in each lane, and then on tiles those that the batch has left undecided.
    fn play(&self, trials: Range<u64>, progress: &Progress) -> Result<Tally, BoardError> {
        progress.check()?;
        let start = self.start(trials.clone())?;
        let verdicts = judge_batch(
            &start,
            self.parameters.generations,
            self.parameters.scoring,
            progress,
        )?;

        let mut tally = Tally::default();
        let scores = verdicts.scores();
        for lane in Batch::each(verdicts.decided) {
            let [first, second] = scores[lane];
            let trial = trials.start + lane as u64;
            if first > second {
                tally.wins[shape_playing(Strain::First, trial)] += 1;
            } else if second > first {
                tally.wins[shape_playing(Strain::Second, trial)] += 1;
            } else {
                tally.draws += 1;
            }
        }
        tally.met = strains_met(&start, &verdicts, progress)?
            .count_ones()
            .into();
        progress.advance(tally.trials());

        let filled = Batch::first_lanes((trials.end - trials.start) as usize);
        let undecided: Vec<u64> = Batch::each(filled & !verdicts.decided)
            .map(|lane| trials.start + lane as u64)
            .collect();
        let rest = self
            .parameters
            .tally_on_tiles(self.shapes, undecided, progress)?;
        Ok(tally.plus(rest))
    }

    /// The boards of [`Match::trial`], for whole pairs of trials.
    fn start(&self, trials: Range<u64>) -> Result<Batch, BoardError> {
        let mut batch = Batch::new(self.grid, self.parameters.rules)?;
        for even_trial in trials.clone().step_by(2) {
            let mut places = self.parameters.places(self.grid, self.shapes, even_trial)?;
            for trial in [even_trial, even_trial + 1] {
                // In the arena, a place depends on the frame that takes it.
                if self.parameters.arena && trial != even_trial {
                    places = self.parameters.places(self.grid, self.shapes, trial)?;
                }
                let lane = (trial - trials.start) as usize;
                for (strain, place) in Strain::BOTH.into_iter().zip(places) {
                    let shape = &self.turned[shape_playing(strain, trial)];
                    for point in shape.cells(place.orientation) {
                        batch.set(lane, point.plus(place.corner), strain);
                    }
                }
            }
        }
        Ok(batch)
    }
}

/// The games that ended otherwise than if each strain had had the board to itself.
fn strains_met(
    start: &Batch,
    verdicts: &BatchVerdicts,
    progress: &Progress,
) -> Result<Lanes, BoardError> {
    let mut apart = start.emptied();
    for strain in Strain::BOTH {
        let mut alone = start.only(strain);
        let mut reached = 0;
        for &(generation, lanes) in &verdicts.endings {
            alone.step(generation - reached, progress)?;
            reached = generation;
            apart.overlay(&alone, lanes);
        }
    }
    Ok(verdicts.decided & !apart.same_as(&verdicts.boards, verdicts.decided))
}
