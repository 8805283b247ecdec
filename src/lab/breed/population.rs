//! The living seeds, and how each has done.

use std::borrow::Borrow;
use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use crate::engine::SeededRng;
use crate::lab::arena::{POINTS_A_PAIR, Seed};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Member {
    /// How many seeds came before it.
    pub birth: u64,
    pub seed: Seed,
    /// What it earned from each member in order, itself included; or from each pair of games
    /// against a fixed opponent. It is empty for a partnership.
    pub points: Vec<u8>,
    /// For a partnership, what each strain gains from company, in cells.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub gains: Option<[i32; 2]>,
}

impl Member {
    /// Greater for a fitter member. Every member has played as many games, so their points rank
    /// them. Partnerships with the same smaller gain are ranked by the larger.
    fn standing(&self) -> [i32; 2] {
        match self.gains {
            Some([first, second]) => [first.min(second), first.max(second)],
            None => [self.points.iter().map(|&points| i32::from(points)).sum(), 0],
        }
    }

    /// Its mean result, from 0 to 1, or a partnership's smaller gain in cells.
    pub fn fitness(&self) -> f64 {
        match self.gains {
            Some([first, second]) => f64::from(first.min(second)),
            None => mean_result(&self.points),
        }
    }
}

/// The share of all points that were earned in these pairs of games.
pub fn mean_result(points: &[u8]) -> f64 {
    let earned: f64 = points.iter().map(|&points| f64::from(points)).sum();
    earned / (f64::from(POINTS_A_PAIR) * points.len().max(1) as f64)
}

/// There must be a member to pick. Of two that are as fit, it is the first.
pub fn fitter_of_two<'a>(members: &'a [impl Borrow<Member>], rng: &mut SeededRng) -> &'a Member {
    let count = members.len() as u64;
    let one: &Member = members[rng.below(count) as usize].borrow();
    let other: &Member = members[rng.below(count) as usize].borrow();
    if other.standing() > one.standing() {
        other
    } else {
        one
    }
}

/// The place of the member that a child replaces, given its gains if it is a partnership.
///
/// A partnership's score has no luck in it, so copies of the best would soon fill the population,
/// and the search would stall. A child therefore replaces a member with the same gains, if any.
pub fn place_to_replace(members: &[Member], gains: Option<[i32; 2]>) -> usize {
    let is_equal = |member: &Member| gains.is_some() && member.gains == gains;
    let equal = members.iter().position(is_equal);
    equal.unwrap_or_else(|| least_fit(members))
}

/// The place of the least fit member, and of the oldest among equals.
fn least_fit(members: &[Member]) -> usize {
    let places = 0..members.len();
    let worst = places.min_by_key(|&place| (members[place].standing(), members[place].birth));
    worst.unwrap_or_default()
}

/// The fittest quarter, best first.
pub fn elite(members: &[Member]) -> Vec<&Member> {
    let mut ranked: Vec<&Member> = members.iter().collect();
    ranked.sort_by_cached_key(|member| (Reverse(member.standing()), member.birth));
    ranked.truncate(elite_size(members.len()));
    ranked
}

pub fn elite_size(population: usize) -> usize {
    population.div_ceil(4)
}

/// Puts a newcomer in a member's place, or in the one after the last.
pub fn put_member(members: &mut Vec<Member>, place: usize, newcomer: Member) {
    if place < members.len() {
        members[place] = newcomer;
    } else {
        members.push(newcomer);
    }
}

/// Gives every member the rest of the points of its pair of games with the one at `place`.
pub fn share_points(members: &mut [Member], place: usize) {
    let newcomers_points = members[place].points.clone();
    for (member, taken) in members.iter_mut().zip(newcomers_points) {
        if member.points.len() == place {
            member.points.push(0);
        }
        member.points[place] = POINTS_A_PAIR - taken;
    }
}
