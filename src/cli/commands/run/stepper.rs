//! Steps a run once, and takes its scores and pictures along the way.

use std::io::{self, Write};
use std::num::NonZeroU64;

use crate::cli::failure::UsageError;
use crate::engine::{BoardError, Progress};
use crate::lab::{Ending, Referee, Verdict};
use crate::render::export::{KeyFrames, ScoreTable};
use crate::world::World;

/// How many generations a run with `--verdict` steps between updates of the progress bar.
const REFEREED_GENERATIONS: u64 = 256;

/// Where a run stands with its verdict.
enum VerdictState {
    NotRequested,
    Pending(Box<Referee>),
    Decided(Verdict),
}

pub struct RunStepper {
    world: Box<dyn World>,
    /// The generation to end at.
    goal: u64,
    /// The pictures for a GIF, if one is wanted.
    key_frames: Option<KeyFrames>,
    /// Why the world cannot reach its goal, once that is known.
    stop_reason: Option<BoardError>,
    verdict_state: VerdictState,
}

impl RunStepper {
    pub fn new(world: Box<dyn World>, generations: u64, makes_gif: bool) -> Self {
        let mut stepper = Self {
            goal: world.generation(),
            key_frames: makes_gif.then(|| KeyFrames::new(&*world)),
            stop_reason: None,
            verdict_state: VerdictState::NotRequested,
            world,
        };
        match stepper.goal.checked_add(generations) {
            Some(goal) => stepper.goal = goal,
            None => stepper.stop_reason = Some(BoardError::GenerationLimit),
        }
        stepper
    }

    /// Makes the run end at its verdict. A board that lacks a strain has its verdict at once.
    pub fn stop_at_verdict(&mut self) -> Result<(), UsageError> {
        let Some(contest) = self.world.contest() else {
            return Err(UsageError::VerdictWithoutStrains);
        };
        self.verdict_state = match Referee::of(contest.board()) {
            Some(referee) => VerdictState::Pending(Box::new(referee)),
            None => VerdictState::Decided(Verdict::of(contest.board(), Ending::Extinction)),
        };
        Ok(())
    }

    /// The verdict, if one was wanted and the run got that far.
    pub fn verdict(&self) -> Option<Verdict> {
        match self.verdict_state {
            VerdictState::Decided(verdict) => Some(verdict),
            VerdictState::Pending(_) if self.stop_reason.is_none() => {
                Some(Verdict::of(self.world.contest()?.board(), Ending::Limit))
            }
            _ => None,
        }
    }

    pub fn world(&self) -> &dyn World {
        &*self.world
    }

    pub fn key_frames(&self) -> Option<&KeyFrames> {
        self.key_frames.as_ref()
    }

    /// The limit or signal that ended the run early.
    pub fn stop_reason(&self) -> Option<&BoardError> {
        self.stop_reason.as_ref()
    }

    /// Whether a limit ended the run. A signal is no failure: the user wants what was reached.
    pub fn has_failed(&self) -> bool {
        self.stop_reason()
            .is_some_and(|reason| *reason != BoardError::Cancelled)
    }

    /// Steps to the end with a row after `every` so many generations and one for the last, or until
    /// a row cannot be written.
    pub fn run_with_scores(
        &mut self,
        every: NonZeroU64,
        progress: &Progress,
        output: &mut dyn Write,
    ) -> io::Result<()> {
        progress.begin(self.generations_left());
        let mut table = ScoreTable::new(self.world(), output)?;
        table.add(self.world())?;

        while !self.is_over() {
            let before = self.world.generation();
            let next_row = before + every.get().min(self.generations_left());
            while !self.is_over() && self.world.generation() < next_row {
                self.approach(next_row, progress);
            }
            if self.world.generation() > before {
                table.add(self.world())?;
            }
        }
        table.finish()
    }

    /// Steps to the end, in stretches that are short enough for the progress bar to move.
    pub fn run(&mut self, progress: &Progress) {
        progress.begin(self.generations_left());
        while !self.is_over() {
            self.approach(self.goal, progress);
        }
    }

    fn generations_left(&self) -> u64 {
        self.goal - self.world.generation()
    }

    fn is_over(&self) -> bool {
        self.stop_reason.is_some()
            || self.generations_left() == 0
            || matches!(self.verdict_state, VerdictState::Decided(_))
    }

    fn approach(&mut self, goal: u64, progress: &Progress) {
        if let Err(error) = self.try_approach(goal, progress) {
            self.stop_reason = Some(error);
        }
    }

    /// Steps one stretch toward `goal`, and no further than the next key frame.
    fn try_approach(&mut self, mut goal: u64, progress: &Progress) -> Result<(), BoardError> {
        let before = self.world.generation();
        if let Some(key_frames) = &self.key_frames {
            let to_next_frame = key_frames.generations_to_next_frame(&*self.world);
            goal = goal.min(before.saturating_add(to_next_frame));
        }

        progress.check()?;
        if let VerdictState::Pending(referee) = &mut self.verdict_state
            && let Some(contest) = self.world.contest_mut()
        {
            let length = REFEREED_GENERATIONS.min(goal - before);
            if let Some(verdict) = referee.advance(contest.board_mut(), length, progress)? {
                self.verdict_state = VerdictState::Decided(verdict);
            }
        } else {
            self.world.approach(goal, progress)?;
        }
        let length = self.world.generation() - before;
        progress.advance(length);

        if let Some(key_frames) = &mut self.key_frames
            && length > 0
        {
            key_frames.record(&*self.world);
        }
        Ok(())
    }
}
