//! Children whose games are played before they are born.
//!
//! One child's games, split among boards of several sizes, would leave every batch mostly empty.
//! But one birth seldom changes who the next few parents are. So the next children are predicted
//! from the population as it stands, and all their games are played together. A prediction is used
//! only if it proves to be the real child, so the result is that of one birth at a time.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::parameters::{CheckedBreeding, RandomStream};
use super::population::Member;
use crate::engine::{BoardError, Progress};
use crate::lab::arena::{self, GamePair, Seed};

/// A predicted child, with the results of its games so far.
#[derive(Clone, Debug)]
pub struct PredictedChild {
    pub birth: u64,
    pub seed: Seed,
    /// What it earned, by the other seed's birth or by the number of the pair of games against a
    /// fixed opponent.
    pub points: FxHashMap<u64, u8>,
}

/// The predictions for consecutive births, from the next one on.
#[derive(Clone, Debug, Default)]
pub struct SpeculativeBirths {
    predictions: VecDeque<PredictedChild>,
}

impl SpeculativeBirths {
    /// The next prediction, if it is this child.
    pub fn take(&mut self, child: &Seed) -> Option<PredictedChild> {
        self.predictions
            .pop_front_if(|prediction| prediction.seed == *child)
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

        let outcome = self.play_missing_pairs(members, plan, progress);
        if outcome.is_err() {
            // No prediction may be taken without its points.
            self.predictions.clear();
        }
        outcome
    }

    /// Keeps the predictions that still hold, and forgets the games of those that do not.
    fn revise(&mut self, next_birth: u64, children: Vec<Seed>, plan: &CheckedBreeding) {
        let mut earlier_predictions = std::mem::take(&mut self.predictions);
        for (birth, seed) in (next_birth..).zip(children) {
            if let Some(prediction) = earlier_predictions.pop_front()
                && prediction.seed == seed
            {
                self.predictions.push_back(prediction);
                continue;
            }

            if plan.opponents.is_empty() {
                for later in &mut earlier_predictions {
                    later.points.remove(&birth);
                }
            }
            self.predictions.push_back(PredictedChild {
                birth,
                seed,
                points: FxHashMap::default(),
            });
        }
    }

    fn play_missing_pairs(
        &mut self,
        members: &[Member],
        plan: &CheckedBreeding,
        progress: &Progress,
    ) -> Result<(), BoardError> {
        let mut rivals: Vec<(u64, &Seed)> = (0..).zip(plan.fixed_opponents()).collect();
        if plan.opponents.is_empty() {
            rivals.extend(members.iter().map(|member| (member.birth, &member.seed)));
        }

        let mut game_pairs = Vec::new();
        let mut owners = Vec::new();
        for (index, prediction) in self.predictions.iter().enumerate() {
            for &(key, rival) in &rivals {
                if !prediction.points.contains_key(&key) {
                    let mut rng = plan.rng(RandomStream::GamePair, prediction.birth, key);
                    game_pairs.push(GamePair::random(
                        [&prediction.seed, rival],
                        &plan.orientations,
                        &mut rng,
                    ));
                    owners.push((index, key));
                }
            }
            if plan.opponents.is_empty() {
                rivals.push((prediction.birth, &prediction.seed));
            }
        }

        let earned = arena::play(&game_pairs, plan.rules_of_pair(), progress)?;
        for ((index, key), points) in owners.into_iter().zip(earned) {
            self.predictions[index].points.insert(key, points);
        }
        Ok(())
    }
}
