//! Plays many pairs of games at once, grouped by the size of their arena.

use std::cmp::{Ordering, Reverse};
use std::ops::Range;

use rayon::prelude::*;

use super::{Game, Seed};
use crate::engine::{
    Batch, Board, BoardError, Grid, Orientation, Progress, Rules, SeededRng, Strain,
};
use crate::lab::games::{GROUP_SIZE, LastPopulations, Starts, Threads, play_games};
use crate::lab::verdict::growth;

/// A game is worth two points, so that a tie earns a whole one.
pub const POINTS_A_PAIR: u8 = 4;
const PAIRS_A_GROUP: usize = GROUP_SIZE / 2;

/// Two games of two seeds, in which each plays each strain once.
#[derive(Clone, Copy, Debug)]
pub struct GamePair<'a> {
    games: [Game<'a>; 2],
}

impl<'a> GamePair<'a> {
    pub fn random(
        [one, other]: [&'a Seed; 2],
        orientations: &[Orientation],
        rng: &mut SeededRng,
    ) -> Self {
        let first = Game::random([one, other], orientations, rng);
        let second = Game::random([other, one], orientations, rng);
        Self {
            games: [first, second],
        }
    }
}

/// The points that the first seed of each pair of games earns. `rules` are those of a pair's first
/// game, and of its second.
pub fn play(
    game_pairs: &[GamePair<'_>],
    rules: [Rules; 2],
    progress: &Progress,
) -> Result<Vec<u8>, BoardError> {
    // The largest boards go first, so that no thread is left alone with one at the end.
    let arena_of = |&index: &usize| game_pairs[index].games[0].arena;
    let mut order: Vec<usize> = (0..game_pairs.len()).collect();
    order.sort_by_key(|index| Reverse(arena_of(index)));

    let mut groups = Vec::new();
    for same_size in order.chunk_by(|one, other| arena_of(one) == arena_of(other)) {
        groups.extend(same_size.chunks(PAIRS_A_GROUP));
    }

    let played: Vec<Vec<(usize, u8)>> = groups
        .into_iter()
        .par_bridge()
        .map(|group| play_group(game_pairs, group, rules, progress))
        .collect::<Result<_, _>>()?;

    let mut points = vec![0; game_pairs.len()];
    for (index, earned) in played.into_iter().flatten() {
        points[index] = earned;
    }
    Ok(points)
}

/// Plays the pairs whose indices are in `group`, and gives each index with its points.
fn play_group(
    game_pairs: &[GamePair<'_>],
    group: &[usize],
    rules: [Rules; 2],
    progress: &Progress,
) -> Result<Vec<(usize, u8)>, BoardError> {
    let games: Vec<Game<'_>> = group
        .iter()
        .flat_map(|&index| game_pairs[index].games)
        .collect();
    let scores = if rules[0] == rules[1] {
        scores_of(&games, rules[0], progress)?
    } else {
        alternating_scores_of(&games, rules, progress)?
    };

    let mut results = Vec::new();
    for (&index, scores) in group.iter().zip(scores.chunks(2)) {
        let earned = points_of(Strain::First, scores[0]) + points_of(Strain::Second, scores[1]);
        results.push((index, earned));
    }
    Ok(results)
}

/// Each strain's score in pairs of games, where the two of a pair have different rules.
fn alternating_scores_of(
    games: &[Game<'_>],
    rules: [Rules; 2],
    progress: &Progress,
) -> Result<Vec<[u64; 2]>, BoardError> {
    let mut scores = vec![[0; 2]; games.len()];
    for (first, rules) in rules.into_iter().enumerate() {
        let alike: Vec<Game<'_>> = games[first..].iter().copied().step_by(2).collect();
        for (pair, score) in scores_of(&alike, rules, progress)?.into_iter().enumerate() {
            scores[2 * pair + first] = score;
        }
    }
    Ok(scores)
}

/// Each strain's score in some games, all in one arena.
fn scores_of(
    games: &[Game<'_>],
    rules: Rules,
    progress: &Progress,
) -> Result<Vec<[u64; 2]>, BoardError> {
    let arena = games[0].arena;
    let starts = ArenaGames {
        games,
        grid: arena.grid()?,
        rules,
    };
    let condition = LastPopulations {
        generations: arena.generations(),
    };
    let last_populations = play_games(&starts, &condition, Threads::Pool, progress)?;

    let mut scores = Vec::new();
    for (game, last) in games.iter().zip(last_populations) {
        scores.push(growth(game.first_population(), last));
    }
    Ok(scores)
}

/// Games in one arena.
pub(super) struct ArenaGames<'a> {
    pub games: &'a [Game<'a>],
    pub grid: Grid,
    pub rules: Rules,
}

impl Starts for ArenaGames<'_> {
    fn count(&self) -> usize {
        self.games.len()
    }

    fn grid(&self) -> Grid {
        self.grid
    }

    fn rules(&self) -> Rules {
        self.rules
    }

    fn board(&self, game: usize) -> Result<Board, BoardError> {
        self.games[game].board(self.rules)
    }

    fn fill(&self, batch: &mut Batch, games: Range<usize>) -> Result<(), BoardError> {
        for (lane, game) in self.games[games].iter().enumerate() {
            for (point, strain) in game.cells() {
                batch.set(lane, point, strain);
            }
        }
        Ok(())
    }

    fn busy_lanes(&self, games: usize) -> usize {
        // The batch's empty lanes then cost nothing, so it is as good as a full one.
        if self.games[0].arena.is_quick_for_few_games() {
            return GROUP_SIZE;
        }
        games
    }
}

fn points_of(strain: Strain, scores: [u64; 2]) -> u8 {
    match scores[strain.index()].cmp(&scores[strain.other().index()]) {
        Ordering::Greater => 2,
        Ordering::Equal => 1,
        Ordering::Less => 0,
    }
}
