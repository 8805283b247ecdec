//! Plays many games at once, each on whichever engine is quicker.

use std::cmp::{Ordering, Reverse};

use rayon::prelude::*;

use super::{Game, Seed};
use crate::engine::{Batch, BoardError, Engine, Progress, Rules, SeededRng, Strain};
use crate::lab::verdict::growth;

/// A game is worth two points, so that a tie earns a whole one.
pub const POINTS_A_PAIR: u8 = 4;
const PAIRS_A_BATCH: usize = Batch::LANES / 2;

/// Two games of two seeds, in which each plays each strain once.
#[derive(Clone, Copy, Debug)]
pub struct GamePair<'a> {
    games: [Game<'a>; 2],
}

impl<'a> GamePair<'a> {
    pub fn random([one, other]: [&'a Seed; 2], rng: &mut SeededRng) -> Self {
        let first = Game::random([one, other], rng);
        let second = Game::random([other, one], rng);
        Self {
            games: [first, second],
        }
    }
}

/// The points that the first seed of each pair of games earns.
pub fn play(
    game_pairs: &[GamePair<'_>],
    rules: Rules,
    progress: &Progress,
) -> Result<Vec<u8>, BoardError> {
    // The largest boards go first, so that no thread is left alone with one at the end.
    let arena_of = |&index: &usize| game_pairs[index].games[0].arena;
    let mut order: Vec<usize> = (0..game_pairs.len()).collect();
    order.sort_by_key(|index| Reverse(arena_of(index)));

    let mut groups = Vec::new();
    for same_size in order.chunk_by(|one, other| arena_of(one) == arena_of(other)) {
        groups.extend(same_size.chunks(PAIRS_A_BATCH));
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
    rules: Rules,
    progress: &Progress,
) -> Result<Vec<(usize, u8)>, BoardError> {
    let games: Vec<Game<'_>> = group
        .iter()
        .flat_map(|&index| game_pairs[index].games)
        .collect();
    let scores = scores_of(&games, rules, progress)?;

    let mut results = Vec::new();
    for (&index, scores) in group.iter().zip(scores.chunks(2)) {
        let earned = points_of(Strain::First, scores[0]) + points_of(Strain::Second, scores[1]);
        results.push((index, earned));
    }
    Ok(results)
}

/// Each strain's score in up to a batch of games, all in one arena.
fn scores_of(
    games: &[Game<'_>],
    rules: Rules,
    progress: &Progress,
) -> Result<Vec<[u64; 2]>, BoardError> {
    let grid = games[0].arena.grid()?;
    let last_populations = if Batch::is_quicker(grid, games.len() as u64) {
        play_in_batch(games, rules, progress)?
    } else {
        let ends = games
            .par_iter()
            .map(|game| play_on_tiles(game, rules, progress));
        ends.collect::<Result<_, _>>()?
    };

    let mut scores = Vec::new();
    for (game, last) in games.iter().zip(last_populations) {
        scores.push(growth(game.first_population(), last));
    }
    Ok(scores)
}

/// The last population of each strain, game by game.
pub(super) fn play_in_batch(
    games: &[Game<'_>],
    rules: Rules,
    progress: &Progress,
) -> Result<Vec<[u64; 2]>, BoardError> {
    let arena = games[0].arena;
    let mut batch = Batch::new(arena.grid()?, rules)?;
    for (lane, game) in games.iter().enumerate() {
        for (point, strain) in game.cells() {
            batch.set(lane, point, strain);
        }
    }

    batch.step(arena.generations(), progress)?;
    let populations = batch.populations();
    let played = populations[..games.len()].iter();
    Ok(played.map(|counts| counts.map(u64::from)).collect())
}

/// The last population of each strain.
pub(super) fn play_on_tiles(
    game: &Game<'_>,
    rules: Rules,
    progress: &Progress,
) -> Result<[u64; 2], BoardError> {
    progress.check()?;
    let mut board = game.board(rules)?;
    board.set_engine(Engine::Tiles);
    board.advance(game.arena.generations(), progress, None)?;
    Ok(board.population())
}

fn points_of(strain: Strain, scores: [u64; 2]) -> u8 {
    match scores[strain.index()].cmp(&scores[strain.other().index()]) {
        Ordering::Greater => 2,
        Ordering::Equal => 1,
        Ordering::Less => 0,
    }
}
