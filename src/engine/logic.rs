//! One generation of B3/S23, as boolean logic on whole vectors.
//!
//! A row of a window is a 64-bit lane, so the cell to the left or right is one shift away. Rows are
//! laid out so that the row above or below is simply the previous or next vector. Garbage enters at
//! the window's rim, one cell a generation, and the caller's halo absorbs it.
//!
//! There are three ways in:
//!
//! - [`step`] takes one window of 64 rows. It hands other rules on to their [`Program`].
//! - [`next_in_place`] takes four windows of any height. Vector `i` holds row `i` of each.
//! - [`RowStepper`] is handed the cells to the left and right, and shifts nothing. So each bit can
//!   belong to a different board.
//!
//! [`row_sum`] and [`judge_row`] make the circuit: 17 operations a vector for the live cells, and
//! 12.5 more for their strains.
//!
//! Everything is inlined, without closures, so that it is compiled with the instruction set that
//! the dispatcher chose. An unoptimized build is the exception: see [`super::tiles::kernel`].

use fearless_simd::{prelude::*, u64x4, u64x8};

use super::bits::{RowNeighborhood, StrainBits, Sum, WindowPlane, add, choose, each_row, sum_of};
use super::kernel::Circuit;
use super::program::Program;

/// Runs a block for each pair of rows between the first row and the last, by the pair's upper row.
/// With two pairs a turn, the sums that one hands to the next need not be copied between registers.
macro_rules! each_inner_pair {
    ($row:ident, $height:expr, $body:block) => {{
        let mut $row = 1;
        while $row + 2 < $height {
            $body
            $row += 2;
            if $row + 2 >= $height {
                break;
            }
            $body
            $row += 2;
        }
    }};
}

// The values of the parameter `IS_LIFE`, which says what a `BlockCount` is judged by.
const BY_LIFE: bool = true;
const BY_MAJORITY: bool = false;

// The values of the parameter `HAS_KILL`.
const WITH_KILL: bool = true;
const WITHOUT_KILL: bool = false;

/// Steps a window by some generations.
#[cfg_attr(optimized, inline(always))]
pub(super) fn step<S: Simd, C: Circuit>(
    simd: S,
    program: &Program,
    window: &mut StrainBits<WindowPlane<S>>,
    generations: usize,
) {
    if !C::IS_CONWAY {
        return program.step_window(simd, window, generations);
    }
    for _ in 0..generations {
        (window.alive, window.second) = next::<S, C>(program, &window.alive, &window.second);
    }
}

/// The next generation's live cells, and those of them that are of the second strain.
#[cfg_attr(optimized, inline(always))]
fn next<S: Simd, C: Circuit>(
    program: &Program,
    alive: &WindowPlane<S>,
    second: &WindowPlane<S>,
) -> (WindowPlane<S>, WindowPlane<S>) {
    if !C::HAS_TWO_STRAINS {
        return (life(alive), *second);
    }

    let (next_alive, mut next_second) = if !C::READS_RULES {
        contested_life::<S, WITHOUT_KILL>(alive, second, u64::MAX)
    } else if !program.rules.kill {
        // Then it is reproduction that is off, and no cell joins the second strain.
        (life(alive), *second)
    } else if program.rules.reproduction {
        contested_life::<S, WITH_KILL>(alive, second, u64::MAX)
    } else {
        contested_life::<S, WITH_KILL>(alive, second, 0)
    };

    each_row!(row, {
        next_second[row] &= next_alive[row];
    });
    (next_alive, next_second)
}

/// Steps an even number of rows by the default rules, except for the first and last, which are
/// only read.
#[cfg_attr(optimized, inline(always))]
pub(super) fn next_in_place<S: Simd, C: Circuit>(alive: &mut [u64x4<S>], second: &mut [u64x4<S>]) {
    const { assert!(!C::READS_RULES, "it knows only the default rules") };

    let height = alive.len();
    let second = &mut second[..height];

    // The planes take turns, because the sums of both would not fit in the registers.
    if C::HAS_TWO_STRAINS {
        let mut rows_above = carry(row_sum(second[0]), row_sum(second[1]));
        each_inner_pair!(row, height, {
            let pair = [second[row], second[row + 1]];
            let under = row_sum(second[row + 2]);
            let [upper, lower] = judge_pair::<S, _, BY_MAJORITY>(pair, under, &mut rows_above);
            second[row] = strain_if_alive(alive[row], pair[0], upper.passes);
            second[row + 1] = strain_if_alive(alive[row + 1], pair[1], lower.passes);
        });
    }

    let mut rows_above = carry(row_sum(alive[0]), row_sum(alive[1]));
    each_inner_pair!(row, height, {
        let pair = [alive[row], alive[row + 1]];
        let under = row_sum(alive[row + 2]);
        let [upper, lower] = judge_pair::<S, _, BY_LIFE>(pair, under, &mut rows_above);
        alive[row] = upper.passes;
        alive[row + 1] = lower.passes;
        if C::HAS_TWO_STRAINS {
            second[row] &= upper.passes;
            second[row + 1] &= lower.passes;
        }
    });
}

/// Steps rows by B3/S23 from the top down, two at a time.
pub(super) struct RowStepper<V> {
    /// The upper row of the next pair.
    upper: StrainBits<V>,
    rows_above: StrainBits<RowsAbove<V>>,
}

impl<V: Copy> RowStepper<V> {
    /// Starts at the row `upper`.
    #[cfg_attr(optimized, inline(always))]
    pub fn new<S: Simd>(
        over: StrainBits<RowNeighborhood<V>>,
        upper: StrainBits<RowNeighborhood<V>>,
    ) -> Self
    where
        V: SimdInt<S>,
    {
        let rows_above = StrainBits {
            alive: carry(trio_sum(over.alive), trio_sum(upper.alive)),
            second: carry(trio_sum(over.second), trio_sum(upper.second)),
        };
        let upper = middle(upper);
        Self { upper, rows_above }
    }

    /// The next generation of the row that it has reached and of the `lower` one. It then goes on
    /// to the row `under` those.
    #[cfg_attr(optimized, inline(always))]
    pub fn next_pair<S: Simd, C: Circuit>(
        &mut self,
        program: &Program,
        lower: StrainBits<RowNeighborhood<V>>,
        under: StrainBits<RowNeighborhood<V>>,
    ) -> [StrainBits<V>; 2]
    where
        V: SimdInt<S>,
    {
        let mut pair = [self.upper, middle(lower)];
        self.upper = middle(under);

        let of_all = judge_summed_pair::<S, V, BY_LIFE>(
            [pair[0].alive, pair[1].alive],
            trio_sum(lower.alive),
            trio_sum(under.alive),
            &mut self.rows_above.alive,
        );
        if !C::HAS_TWO_STRAINS {
            pair[0].alive = of_all[0].passes;
            pair[1].alive = of_all[1].passes;
            return pair;
        }

        let of_second = judge_summed_pair::<S, V, BY_MAJORITY>(
            [pair[0].second, pair[1].second],
            trio_sum(lower.second),
            trio_sum(under.second),
            &mut self.rows_above.second,
        );
        [
            next_of_blocks::<S, V, C>(program, pair[0], of_all[0], of_second[0]),
            next_of_blocks::<S, V, C>(program, pair[1], of_all[1], of_second[1]),
        ]
    }
}

#[cfg_attr(optimized, inline(always))]
fn middle<V: Copy>(row: StrainBits<RowNeighborhood<V>>) -> StrainBits<V> {
    StrainBits {
        alive: row.alive[1],
        second: row.second[1],
    }
}

#[cfg_attr(optimized, inline(always))]
fn trio_sum<S: Simd, V: SimdInt<S>>([left, cells, right]: RowNeighborhood<V>) -> Sum<V> {
    add(cells, left, right)
}

/// What becomes of cells of both strains under B3/S23, given their blocks.
#[cfg_attr(optimized, inline(always))]
fn next_of_blocks<S: Simd, V: SimdInt<S>, C: Circuit>(
    program: &Program,
    cells: StrainBits<V>,
    of_all: BlockCount<V>,
    of_second: BlockCount<V>,
) -> StrainBits<V> {
    let mut alive = of_all.passes;
    if C::READS_RULES && program.rules.kill {
        alive &= !is_killed(cells.alive, cells.second, of_all, of_second);
    }

    let mut second = cells.second;
    if !C::READS_RULES || program.rules.reproduction {
        second = strain_if_alive(cells.alive, second, of_second.passes);
    }
    second &= alive;
    StrainBits { alive, second }
}

/// Which cells are of the second strain if they live next. A survivor keeps its strain, and a
/// newborn takes that of its `parents`.
#[cfg_attr(optimized, inline(always))]
fn strain_if_alive<S: Simd, V: SimdInt<S>>(alive: V, second: V, parents: V) -> V {
    second | (parents & !alive)
}

/// [`strain_if_alive`] of a whole plane. Without `reproduction`, newborns are of the first strain.
#[cfg_attr(optimized, inline(always))]
fn strains<S: Simd>(
    alive: &WindowPlane<S>,
    second: &WindowPlane<S>,
    parents: &WindowPlane<S>,
    reproduction: u64,
) -> WindowPlane<S> {
    let mut plane = *second;
    each_row!(row, {
        plane[row] = strain_if_alive(alive[row], second[row], parents[row] & reproduction);
    });
    plane
}

/// Who lives next under B3/S23.
#[cfg_attr(optimized, inline(always))]
fn life<S: Simd>(alive: &WindowPlane<S>) -> WindowPlane<S> {
    passing(&judge_plane::<S, BY_LIFE>(alive))
}

/// B3/S23 with both strains: who lives next, and their [`strains`].
#[cfg_attr(optimized, inline(always))]
fn contested_life<S: Simd, const HAS_KILL: bool>(
    alive: &WindowPlane<S>,
    second: &WindowPlane<S>,
    reproduction: u64,
) -> (WindowPlane<S>, WindowPlane<S>) {
    // The second plane is finished with first, which frees its registers.
    let of_second = judge_plane::<S, BY_MAJORITY>(second);
    let mostly_second = passing(&of_second);
    let strains = strains(alive, second, &mostly_second, reproduction);

    let of_all = judge_plane::<S, BY_LIFE>(alive);
    let mut next = passing(&of_all);
    if HAS_KILL {
        each_row!(row, {
            next[row] &= !is_killed(alive[row], second[row], of_all[row], of_second[row]);
        });
    }
    (next, strains)
}

/// Of the cells that would live next under B3/S23, those that the kill rule takes.
#[cfg_attr(optimized, inline(always))]
fn is_killed<S: Simd, V: SimdInt<S>>(
    alive: V,
    second: V,
    of_all: BlockCount<V>,
    of_second: BlockCount<V>,
) -> V {
    // A survivor's block holds three or four cells. If two or three of those are of the second
    // strain, an odd number of the first can only be one.
    let first_is_odd = of_all.is_odd ^ of_second.is_odd;
    let first_is_alone = of_second.passes & first_is_odd;
    let second_is_alone = !of_second.passes & of_second.is_odd;
    choose(second, second_is_alone, alive & first_is_alone)
}

/// What is known of the 3 x 3 block around each cell.
#[derive(Clone, Copy)]
struct BlockCount<V> {
    /// Judged [`BY_LIFE`], its middle lives next under B3/S23. Judged [`BY_MAJORITY`], its count
    /// has the binary digit for two, which among a newborn's three parents is a majority.
    passes: V,
    /// It holds an odd number of cells.
    is_odd: V,
}

/// The cells whose blocks pass.
#[cfg_attr(optimized, inline(always))]
fn passing<S: Simd>(blocks: &[BlockCount<u64x8<S>>; 8]) -> WindowPlane<S> {
    let mut plane = [blocks[0].passes; 8];
    each_row!(row, {
        plane[row] = blocks[row].passes;
    });
    plane
}

/// The [`BlockCount`] around every cell of a plane.
#[cfg_attr(optimized, inline(always))]
fn judge_plane<S: Simd, const IS_LIFE: bool>(plane: &WindowPlane<S>) -> [BlockCount<u64x8<S>>; 8] {
    // The rows over the first vector's are in the last one, a lane earlier, and the reverse.
    let last = row_sum(plane[7]);
    let first = row_sum(plane[0]);
    let top = sum_of(
        last.is_odd.rotate_elements_right::<1>(),
        last.is_partial.rotate_elements_right::<1>(),
    );
    let bottom = sum_of(
        first.is_odd.rotate_elements_left::<1>(),
        first.is_partial.rotate_elements_left::<1>(),
    );

    if S::u64s::LEN == 8 {
        judge_rows::<S, _, IS_LIFE>(plane, top, bottom)
    } else {
        judge_halves::<S, IS_LIFE>(plane, top, bottom)
    }
}

/// Narrower registers run out, unless the two halves of each vector take turns.
#[cfg_attr(optimized, inline(always))]
fn judge_halves<S: Simd, const IS_LIFE: bool>(
    plane: &WindowPlane<S>,
    top: Sum<u64x8<S>>,
    bottom: Sum<u64x8<S>>,
) -> [BlockCount<u64x8<S>>; 8] {
    let (low_top, high_top) = split(top);
    let (low_bottom, high_bottom) = split(bottom);
    let mut low_rows = [low_top.is_odd; 8];
    let mut high_rows = [high_top.is_odd; 8];
    each_row!(row, {
        (low_rows[row], high_rows[row]) = plane[row].split();
    });

    let low = judge_rows::<S, _, IS_LIFE>(&low_rows, low_top, low_bottom);
    let high = judge_rows::<S, _, IS_LIFE>(&high_rows, high_top, high_bottom);

    let mut blocks = placeholders(top.is_odd);
    each_row!(row, {
        blocks[row].passes = low[row].passes.combine(high[row].passes);
        blocks[row].is_odd = low[row].is_odd.combine(high[row].is_odd);
    });
    blocks
}

#[cfg_attr(optimized, inline(always))]
fn split<S: Simd>(sum: Sum<u64x8<S>>) -> (Sum<u64x4<S>>, Sum<u64x4<S>>) {
    let (low_odd, high_odd) = sum.is_odd.split();
    let (low_partial, high_partial) = sum.is_partial.split();
    (sum_of(low_odd, low_partial), sum_of(high_odd, high_partial))
}

/// Fills an array of blocks until the real ones are written.
#[cfg_attr(optimized, inline(always))]
fn placeholders<V: Copy>(anything: V) -> [BlockCount<V>; 8] {
    let block = BlockCount {
        passes: anything,
        is_odd: anything,
    };
    [block; 8]
}

/// Goes down the rows in pairs, so that few sums are kept at a time.
/// `top` and `bottom` are the sums over the first row and under the last.
#[cfg_attr(optimized, inline(always))]
fn judge_rows<S: Simd, V: SimdInt<S>, const IS_LIFE: bool>(
    rows: &[V; 8],
    top: Sum<V>,
    bottom: Sum<V>,
) -> [BlockCount<V>; 8] {
    let mut blocks = placeholders(top.is_odd);
    let mut rows_above = carry(top, row_sum(rows[0]));
    each_row!(row, {
        let pair = [rows[row], rows[row + 1]];
        let under = if row == 6 { bottom } else { row_sum(rows[(row + 2) % 8]) };
        [blocks[row], blocks[row + 1]] = judge_pair::<S, V, IS_LIFE>(pair, under, &mut rows_above);
    }, 0 2 4 6);
    blocks
}

/// What a pair of rows takes over from the pair above it.
#[derive(Clone, Copy)]
struct RowsAbove<V> {
    /// The sum of the row over the pair.
    over: Sum<V>,
    /// The sum of the pair's upper row.
    upper: Sum<V>,
    /// Just one of those two is odd.
    differ: V,
}

#[cfg_attr(optimized, inline(always))]
fn carry<S: Simd, V: SimdInt<S>>(over: Sum<V>, upper: Sum<V>) -> RowsAbove<V> {
    RowsAbove {
        over,
        upper,
        differ: over.is_odd ^ upper.is_odd,
    }
}

/// The blocks of two rows, given the sum of the row `under` them. It makes `rows_above` ready for the
/// next pair down.
#[cfg_attr(optimized, inline(always))]
fn judge_pair<S: Simd, V: SimdInt<S>, const IS_LIFE: bool>(
    pair: [V; 2],
    under: Sum<V>,
    rows_above: &mut RowsAbove<V>,
) -> [BlockCount<V>; 2] {
    judge_summed_pair::<S, V, IS_LIFE>(pair, row_sum(pair[1]), under, rows_above)
}

/// [`judge_pair`], given the sum of the `lower` row too.
#[cfg_attr(optimized, inline(always))]
fn judge_summed_pair<S: Simd, V: SimdInt<S>, const IS_LIFE: bool>(
    pair: [V; 2],
    lower: Sum<V>,
    under: Sum<V>,
    rows_above: &mut RowsAbove<V>,
) -> [BlockCount<V>; 2] {
    let above = *rows_above;
    let upper = above.upper;
    let below = carry(lower, under);
    *rows_above = below;

    // This is `add` of whether three rows are odd, with each difference used twice.
    let differ = upper.is_odd ^ lower.is_odd;
    let upper_odd_rows = sum_of(above.differ ^ lower.is_odd, above.differ | differ);
    let lower_odd_rows = sum_of(below.differ ^ upper.is_odd, below.differ | differ);
    [
        judge_row::<S, V, IS_LIFE>(pair[0], [upper, lower, above.over], upper_odd_rows),
        judge_row::<S, V, IS_LIFE>(pair[1], [upper, lower, under], lower_odd_rows),
    ]
}

/// Each cell's sum with the cells to its left and right. Three rows of results share it.
#[cfg_attr(optimized, inline(always))]
fn row_sum<S: Simd, V: SimdInt<S>>(row: V) -> Sum<V> {
    // A cell's difference from its right neighbor is that neighbor's from its left.
    let left = row << 1;
    let differs_from_left = row ^ left;
    let differs_from_right = differs_from_left >> 1;
    sum_of(
        left ^ differs_from_right,
        differs_from_left | differs_from_right,
    )
}

/// The blocks of a row, from its cells, the three sums around it in any order, and how many of
/// those are odd. What is worked out from the first two sums alone serves both rows of a pair.
///
/// A block holds a cell for each odd row, and two more for each row that has two.
#[cfg_attr(optimized, inline(always))]
fn judge_row<S: Simd, V: SimdInt<S>, const IS_LIFE: bool>(
    cells: V,
    sums: [Sum<V>; 3],
    odd_rows: Sum<V>,
) -> BlockCount<V> {
    let [a, b, c] = sums;
    let is_odd = odd_rows.is_odd;
    if !IS_LIFE {
        // This is `has_two` of all four sums, XORed. Their `is_odd` terms cancel out.
        let passes = a.is_partial ^ b.is_partial ^ c.is_partial ^ odd_rows.is_partial;
        return BlockCount { passes, is_odd };
    }

    // Three or four cells are a two and 1 or 2 odd rows, or 2 twos alone, or 3 odd rows alone. The
    // parity of the twos tells those from all other counts but 0, 7 and 8.
    let has_odd_twos = a.has_two ^ b.has_two ^ c.has_two;
    let has_wrong_parity = has_odd_twos ^ odd_rows.is_partial;

    // Of the blocks that are left, this is false for just those of 0, 7 and 8. A search of
    // circuits found it, and the tests try it on every block.
    let is_in_range = (a.has_two & b.has_two) ^ (has_odd_twos | c.is_partial);

    // A cell lives if its block holds three live cells, or four including itself.
    let passes = is_in_range & !has_wrong_parity & (is_odd | cells);
    BlockCount { passes, is_odd }
}
