//! Plays the soups of one combination: in a batch where that is quicker, and else on tiles.

use rayon::prelude::*;

use super::{Combination, SoupEnd, Sweep};
use crate::engine::{Batch, BoardError, Engine, Progress};
use crate::lab::referee::batch::judge_batch;
use crate::lab::referee::judge;
use crate::lab::verdict::Scoring;

/// The end of each seed's soup, in order. There are at most [`Batch::LANES`] seeds.
pub fn play_soups(
    sweep: &Sweep,
    combination: Combination,
    seeds: &[u64],
    progress: &Progress,
) -> Vec<Result<SoupEnd, BoardError>> {
    let decided = match play_in_batch(sweep, combination, seeds, progress) {
        Ok(decided) => decided,
        Err(error) => return vec![Err(error)],
    };

    let finish = |(&seed, decided)| {
        let end = match decided {
            Some(end) => end,
            None => play_on_tiles(sweep, combination, seed, progress)?,
        };
        progress.advance(1);
        Ok(end)
    };
    seeds.par_iter().zip(decided).map(finish).collect()
}

/// The ends of those soups that a batch decides, which are none if it would be slower.
fn play_in_batch(
    sweep: &Sweep,
    combination: Combination,
    seeds: &[u64],
    progress: &Progress,
) -> Result<Vec<Option<SoupEnd>>, BoardError> {
    let mut ends = vec![None; seeds.len()];
    let grid = sweep.grid()?;
    if !Batch::is_quicker(grid, seeds.len() as u64) {
        return Ok(ends);
    }

    progress.check()?;
    let mut start = Batch::new(grid, combination.rules)?;
    for (lane, &seed) in seeds.iter().enumerate() {
        for (point, strain) in sweep.start(combination, seed)?.cells() {
            start.set(lane, point, strain);
        }
    }

    let verdicts = judge_batch(&start, sweep.generations, Scoring::Population, progress)?;
    let populations = verdicts.boards.populations();
    for &(generation, lanes) in &verdicts.endings {
        for lane in Batch::each(lanes) {
            ends[lane] = Some((generation, populations[lane].map(u64::from)));
        }
    }
    Ok(ends)
}

/// A soup that lacks a strain has ended where it starts.
fn play_on_tiles(
    sweep: &Sweep,
    combination: Combination,
    seed: u64,
    progress: &Progress,
) -> Result<SoupEnd, BoardError> {
    progress.check()?;
    let mut board = sweep.start(combination, seed)?;
    // Every core plays a soup, and the tree would take a memory budget for each.
    board.set_engine(Engine::Tiles);
    judge(&mut board, sweep.generations, Scoring::Population, progress)?;
    Ok((board.generation(), board.population()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Edges;

    #[test]
    fn a_batch_ends_each_soup_where_tiles_do() {
        let progress = Progress::default();
        let seeds: Vec<u64> = (0..32).collect();

        for edges in [Edges::Wrap, Edges::Bounded] {
            let mut sweep = Sweep::new((11, 9), 0);
            sweep.edges = edges;
            sweep.generations = 40;
            sweep.densities = vec![0.4];
            sweep.kill = vec![false, true];

            for combination in sweep.combinations() {
                let ends = play_in_batch(&sweep, combination, &seeds, &progress).unwrap();

                assert!(ends.iter().flatten().count() > 16);
                for (&seed, end) in seeds.iter().zip(ends) {
                    let on_tiles = play_on_tiles(&sweep, combination, seed, &progress).unwrap();
                    assert!(end.is_none_or(|end| end == on_tiles), "seed {seed}");
                }
            }
        }
    }
}
