//! The computer's moves in a Turns duel.
//!
//! Its effort is a fixed count of trials, not a time, so a seeded game always repeats.

mod outlook;

use std::cmp::Reverse;

use self::outlook::{CellChanges, outlooks};
use super::error::DuelError;
use super::moves::Move;
use super::setup::Difficulty;
use crate::engine::{Board, BoardError, Point, Progress, SeededRng, Strain};

/// How many single cells a move search may try. Only a board far above the usual size has more.
const MAX_CELLS_TRIED: usize = 400;
/// How many of the best moves Easy picks among, and Hard looks for a reply to.
const SHORTLIST: usize = 12;

/// How the moves of one position are sought.
#[derive(Clone, Copy)]
struct MoveSearch {
    /// How many generations ahead a move is judged, as if both strains passed.
    horizon: u64,
    /// How many of the best births, and of the cheapest cells to give up, are tried together.
    width: usize,
}

impl MoveSearch {
    /// How Hard expects the other strain to look for its reply.
    const REPLY: Self = Self {
        horizon: 3,
        width: 3,
    };

    fn at(level: Difficulty) -> Self {
        let (horizon, width) = match level {
            Difficulty::Easy => (1, 1),
            Difficulty::Medium => (2, 3),
            Difficulty::Hard => (4, 6),
        };
        Self { horizon, width }
    }
}

/// Something to choose, with how well the board looks for the chooser after it.
#[derive(Clone, Copy)]
struct Rated<T> {
    value: i64,
    choice: T,
}

/// Sorts the best to the front, equals in their present order, and keeps `count` of them.
fn keep_best<T>(options: &mut Vec<Rated<T>>, count: usize) {
    options.sort_by_key(|option| Reverse(option.value));
    options.truncate(count);
}

/// The computer's move in a Turns duel.
pub fn choose_move(
    board: &Board,
    strain: Strain,
    level: Difficulty,
    seed: u64,
    progress: &Progress,
) -> Result<Move, DuelError> {
    let mut rng = SeededRng::new(seed, board.generation() + 1);
    let mut board = board.clone();
    board.set_territory(None)?;

    // There is always at least one, since a strain can pass.
    let mut moves = best_moves(&board, strain, MoveSearch::at(level), &mut rng)?;
    match level {
        Difficulty::Easy => {
            let pick = rng.below(moves.len() as u64) as usize;
            Ok(moves[pick].choice)
        }
        Difficulty::Medium => Ok(moves[0].choice),
        Difficulty::Hard => {
            for candidate in &mut moves {
                progress.check()?;
                candidate.value = value_after_reply(&board, strain, *candidate, &mut rng)?;
            }
            keep_best(&mut moves, 1);
            Ok(moves[0].choice)
        }
    }
}

/// What a move is worth once the other strain has made its best reply.
fn value_after_reply(
    board: &Board,
    strain: Strain,
    candidate: Rated<Move>,
    rng: &mut SeededRng,
) -> Result<i64, DuelError> {
    let mut after = board.clone();
    candidate.choice.make(&mut after, strain)?;
    after.step(1)?;

    let ends_the_duel = after.population().contains(&0);
    if ends_the_duel {
        return Ok(candidate.value);
    }
    let replies = best_moves(&after, strain.other(), MoveSearch::REPLY, rng)?;
    Ok(-replies[0].value)
}

/// The shortlist, best first, out of a pass, every kill, and the most promising births.
fn best_moves(
    board: &Board,
    strain: Strain,
    search: MoveSearch,
    rng: &mut SeededRng,
) -> Result<Vec<Rated<Move>>, DuelError> {
    let (living, dead): (Vec<Point>, Vec<Point>) = cells_to_try(board, rng)
        .into_iter()
        .partition(|&cell| board.get(cell).is_some());
    let change_of_move = |choice: Move| choice.changes(strain);

    let mut simple_moves = vec![Move::Pass];
    simple_moves.extend(living.into_iter().map(Move::Kill));
    let mut moves = rate(board, strain, search, simple_moves, change_of_move)?;

    // A birth changes three cells. Each is first rated alone, and only the best are combined.
    let free_birth = |cell: Point| vec![(cell, Some(strain))];
    let mut dead_cells = rate(board, strain, search, dead, free_birth)?;
    let mut own_cells = Vec::new();
    for rated in &moves {
        if let Move::Kill(cell) = rated.choice
            && board.get(cell) == Some(strain)
        {
            own_cells.push(Rated {
                value: rated.value,
                choice: cell,
            });
        }
    }
    keep_best(&mut dead_cells, search.width);
    keep_best(&mut own_cells, search.width + 1);

    let mut births = Vec::new();
    for cell in dead_cells {
        for [one, other] in pairs(own_cells.len()) {
            let price = [own_cells[one].choice, own_cells[other].choice];
            births.push(Move::Birth(cell.choice, price));
        }
    }
    moves.extend(rate(board, strain, search, births, change_of_move)?);

    keep_best(&mut moves, SHORTLIST);
    Ok(moves)
}

/// The cells that are alive or next to life, in a random order.
fn cells_to_try(board: &Board, rng: &mut SeededRng) -> Vec<Point> {
    let mut lots = Vec::new();
    for cell in board.grid().extent().points() {
        if is_near_life(board, cell) {
            lots.push((rng.below(u64::MAX), cell));
        }
    }

    lots.sort_by_key(|&(lot, _)| lot);
    lots.truncate(MAX_CELLS_TRIED);
    lots.into_iter().map(|(_, cell)| cell).collect()
}

fn is_near_life(board: &Board, cell: Point) -> bool {
    let is_alive = |point: Point| board.get(point).is_some();
    is_alive(cell) || cell.neighbors().into_iter().any(is_alive)
}

/// Rates each choice by the change that it makes to the board.
fn rate<T: Copy>(
    board: &Board,
    strain: Strain,
    search: MoveSearch,
    choices: Vec<T>,
    change_of: impl Fn(T) -> CellChanges,
) -> Result<Vec<Rated<T>>, BoardError> {
    let changes: Vec<CellChanges> = choices.iter().copied().map(change_of).collect();
    let values = outlooks(board, &changes, strain, search.horizon)?;

    let mut rated = Vec::new();
    for (value, choice) in values.into_iter().zip(choices) {
        rated.push(Rated { value, choice });
    }
    Ok(rated)
}

/// Every two of so many things once: `[0, 1]`, `[0, 2]` and so on.
fn pairs(count: usize) -> impl Iterator<Item = [usize; 2]> {
    (0..count).flat_map(move |first| (first + 1..count).map(move |second| [first, second]))
}
