//! The random armies that the computer tests its own against.

use std::cmp::Ordering;

use crate::engine::{Batch, Board, BoardError, Layer, Point, Progress, Strain};
use crate::game::duel::GENERATIONS;

pub struct Rivals {
    /// The side that they are against.
    side: Strain,
    /// A board for each, with nothing else on it.
    boards: Vec<Board>,
    /// The same boards, where that is the quicker way to step them.
    batch: Option<Batch>,
}

impl Rivals {
    pub fn new(armies: &[Layer], side: Strain, empty: &Board) -> Result<Self, BoardError> {
        let mut boards = Vec::new();
        for army in armies {
            let mut board = empty.clone();
            board.set_territory(None)?;
            board.overlay(army, Point::default())?;
            boards.push(board);
        }

        let mut batch = None;
        if armies.len() == Batch::LANES && Batch::is_quicker(empty.grid(), armies.len() as u64) {
            let mut all = Batch::new(empty.grid(), empty.rules())?;
            for (lane, army) in armies.iter().enumerate() {
                for (point, strain) in army.cells() {
                    all.set(lane, point, strain);
                }
            }
            batch = Some(all);
        }
        Ok(Self {
            side,
            boards,
            batch,
        })
    }

    /// An army's wins less its losses, in one battle with each.
    pub fn score(&self, army: &Layer, progress: &Progress) -> Result<i64, BoardError> {
        progress.check()?;
        let populations = match &self.batch {
            Some(batch) => battles_in_batch(batch, army, progress)?,
            None => battles_on_tiles(&self.boards, army, progress)?,
        };

        let mut score = 0;
        for population in populations {
            let own = population[self.side.index()];
            let other = population[self.side.other().index()];
            match own.cmp(&other) {
                Ordering::Greater => score += 1,
                Ordering::Less => score -= 1,
                Ordering::Equal => {}
            }
        }
        Ok(score)
    }
}

/// The populations that each battle ends with.
fn battles_in_batch(
    rivals: &Batch,
    army: &Layer,
    progress: &Progress,
) -> Result<Vec<[u64; 2]>, BoardError> {
    let mut batch = rivals.clone();
    for (point, strain) in army.cells() {
        batch.set_in(Batch::first_lanes(Batch::LANES), point, Some(strain));
    }
    batch.step(GENERATIONS, progress)?;

    let mut populations = Vec::new();
    for population in batch.populations() {
        populations.push(population.map(u64::from));
    }
    Ok(populations)
}

fn battles_on_tiles(
    rivals: &[Board],
    army: &Layer,
    progress: &Progress,
) -> Result<Vec<[u64; 2]>, BoardError> {
    let mut populations = Vec::new();
    for rival in rivals {
        progress.check()?;
        let mut board = rival.clone();
        board.overlay(army, Point::default())?;
        board.step(GENERATIONS)?;
        populations.push(board.population());
    }
    Ok(populations)
}
