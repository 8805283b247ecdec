//! Plays many games at once, each on whichever engine is quicker.

use std::cmp::Ordering;

use rayon::prelude::*;

use super::{Game, Seed, growth};
use crate::engine::{BoardError, Dice, Engine, Progress, Rules};

/// A game is worth two points, so that a tie earns a whole one.
pub const POINTS_A_BOUT: u8 = 4;

/// Two games of two seeds, in which each plays each strain once.
#[derive(Clone, Copy, Debug)]
pub struct Bout<'a> {
    games: [Game<'a>; 2],
}

impl<'a> Bout<'a> {
    pub fn random([one, other]: [&'a Seed; 2], dice: &mut Dice) -> Self {
        let first = Game::random([one, other], dice);
        let second = Game::random([other, one], dice);
        Self {
            games: [first, second],
        }
    }
}

/// The points that the first seed of each bout earns.
pub fn play(bouts: &[Bout<'_>], rules: Rules, progress: &Progress) -> Result<Vec<u8>, BoardError> {
    bouts
        .par_iter()
        .map(|bout| {
            let mut points = 0;
            for (side, game) in bout.games.iter().enumerate() {
                let last = play_on_tiles(game, rules, progress)?;
                points += points_of(side, growth(game.first_population(), last));
            }
            Ok(points)
        })
        .collect()
}

/// The last population of each strain.
fn play_on_tiles(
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

fn points_of(side: usize, scores: [u64; 2]) -> u8 {
    match scores[side].cmp(&scores[1 - side]) {
        Ordering::Greater => 2,
        Ordering::Equal => 1,
        Ordering::Less => 0,
    }
}
