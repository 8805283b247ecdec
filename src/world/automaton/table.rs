//! Steps a field by looking each cell up in a table, 64 cells at a time.

use fearless_simd::{Level, dispatch, prelude::*, u8x16, u8x64};

use crate::engine::Edges;
use crate::world::{CellState, Field};

/// The next stored state, by live neighbors and then by stored state.
pub type TransitionTable = [[CellState; 16]; 9];

const LANES: usize = 64;

/// Writes the next state of every cell into `next`, in reading order.
pub fn step(field: &Field, table: &TransitionTable, next: &mut [CellState]) {
    dispatch!(Level::new(), simd => look_up_all(simd, field, table, next));
}

#[inline(always)]
fn look_up_all<S: Simd>(simd: S, field: &Field, table: &TransitionTable, next: &mut [CellState]) {
    let width = field.width();
    let last_y = field.height() - 1;
    let wraps = field.grid().edges() == Edges::Wrap;

    let dead_row = vec![0; width];
    let above_top = if wraps { field.row(last_y) } else { &dead_row };
    let below_bottom = if wraps { field.row(0) } else { &dead_row };

    let mut columns = vec![0; width + 2];
    let mut counts = vec![0; width];
    for (y, next_row) in next.chunks_exact_mut(width).enumerate() {
        let row = field.row(y);
        let above = if y > 0 { field.row(y - 1) } else { above_top };
        let below = if y < last_y {
            field.row(y + 1)
        } else {
            below_bottom
        };

        count_columns([above, row, below], wraps, &mut columns);
        count_neighbors(&columns, row, &mut counts);
        look_up_row(simd, table, row, &counts, next_row);
    }
}

/// Counts the live cells in each column of three rows. `columns` has one more at each end.
#[inline(always)]
fn count_columns([above, row, below]: [&[CellState]; 3], wraps: bool, columns: &mut [u8]) {
    let stacks = above.iter().zip(row).zip(below);
    for (column, ((&above, &here), &below)) in columns[1..].iter_mut().zip(stacks) {
        *column = above.min(1) + here.min(1) + below.min(1);
    }

    if wraps {
        let width = row.len();
        columns[0] = columns[width];
        columns[width + 1] = columns[1];
    }
}

#[inline(always)]
fn count_neighbors(columns: &[u8], row: &[CellState], counts: &mut [u8]) {
    let threes = columns.iter().zip(&columns[1..]).zip(&columns[2..]);
    for ((count, &here), ((left, middle), right)) in counts.iter_mut().zip(row).zip(threes) {
        *count = left + middle + right - here.min(1);
    }
}

#[inline(always)]
fn look_up_row<S: Simd>(
    simd: S,
    table: &TransitionTable,
    row: &[CellState],
    counts: &[u8],
    next: &mut [CellState],
) {
    if row.len() < LANES {
        for ((next, &state), &count) in next.iter_mut().zip(row).zip(counts) {
            *next = table[usize::from(count)][usize::from(state)];
        }
        return;
    }

    // The last vector overlaps the one before it, so that there is no remainder.
    let last = row.len() - LANES;
    for x in (0..last).step_by(LANES).chain([last]) {
        let states = u8x64::from_slice(simd, &row[x..x + LANES]);
        let counts = u8x64::from_slice(simd, &counts[x..x + LANES]);

        let mut result = states;
        for (count, answers) in (0u8..).zip(table) {
            let answers = u8x64::block_splat(u8x16::from_slice(simd, answers));
            let looked_up = answers.swizzle_dyn_within_blocks(states);
            result = counts.simd_eq(count).select(looked_up, result);
        }
        result.store_slice(&mut next[x..x + LANES]);
    }
}
