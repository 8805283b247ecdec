//! Children whose games are played before they are born.
//!
//! One child's games, split among boards of several sizes, would leave every batch mostly empty.
//! But one birth seldom changes who the next few parents are. So the next children are guessed
//! from the population as it stands, and all their games are played together. A guess is used only
//! if it proves to be the real child, so the result is that of one birth at a time.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::parameters::{CheckedBreeding, RandomStream};
use super::population::Member;
use crate::engine::{BoardError, Progress};
use crate::lab::arena::{self, GamePair, Seed};

/// A child that is expected.
#[derive(Clone, Debug)]
pub struct PredictedChild {
    pub birth: u64,
    pub seed: Seed,
    /// What it earned, by the other seed's birth or by the number of the fixed bout.
    pub points: FxHashMap<u64, u8>,
}

/// The guesses for consecutive births, from the next one on.
#[derive(Clone, Debug, Default)]
pub struct SpeculativeBirths {
    guesses: VecDeque<PredictedChild>,
}

impl SpeculativeBirths {
    /// The next guess, if it is this child.
    pub fn take(&mut self, child: &Seed) -> Option<PredictedChild> {
        self.guesses.pop_front_if(|guess| guess.seed == *child)
    }

    /// Expects these children from `next_birth` on, and plays whatever games they still lack.
    pub fn expect(
        &mut self,
        next_birth: u64,
        children: Vec<Seed>,
        members: &[Member],
        plan: &CheckedBreeding,
        progress: &Progress,
    ) -> Result<(), BoardError> {
        self.revise(next_birth, children, plan);

        let outcome = self.play_missing_bouts(members, plan, progress);
        if outcome.is_err() {
            // No guess may be taken without its points.
            self.guesses.clear();
        }
        outcome
    }

    /// Keeps the guesses that still hold, and forgets every bout of those that do not.
    fn revise(&mut self, next_birth: u64, children: Vec<Seed>, plan: &CheckedBreeding) {
        let mut earlier_guesses = std::mem::take(&mut self.guesses);
        for (birth, seed) in (next_birth..).zip(children) {
            if let Some(guess) = earlier_guesses.pop_front()
                && guess.seed == seed
            {
                self.guesses.push_back(guess);
                continue;
            }

            if plan.opponents.is_empty() {
                for later in &mut earlier_guesses {
                    later.points.remove(&birth);
                }
            }
            self.guesses.push_back(PredictedChild {
                birth,
                seed,
                points: FxHashMap::default(),
            });
        }
    }

    fn play_missing_bouts(
        &mut self,
        members: &[Member],
        plan: &CheckedBreeding,
        progress: &Progress,
    ) -> Result<(), BoardError> {
        let mut rivals: Vec<(u64, &Seed)> = (0..).zip(plan.fixed_bouts()).collect();
        if plan.opponents.is_empty() {
            rivals.extend(members.iter().map(|member| (member.birth, &member.seed)));
        }

        let mut bouts = Vec::new();
        let mut owners = Vec::new();
        for (index, guess) in self.guesses.iter().enumerate() {
            for &(key, rival) in &rivals {
                if !guess.points.contains_key(&key) {
                    let mut rng = plan.rng(RandomStream::Bout, guess.birth, key);
                    bouts.push(GamePair::random([&guess.seed, rival], &mut rng));
                    owners.push((index, key));
                }
            }
            if plan.opponents.is_empty() {
                rivals.push((guess.birth, &guess.seed));
            }
        }

        let earned = arena::play(&bouts, plan.terms.rules, progress)?;
        for ((index, key), points) in owners.into_iter().zip(earned) {
            self.guesses[index].points.insert(key, points);
        }
        Ok(())
    }
}
