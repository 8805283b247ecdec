//! The default rules in gates of three inputs, each of which is one instruction of AVX-512.
//!
//! It takes 15 gates a vector. The circuit in [`crate::engine::logic`] is the shortest for gates of
//! two inputs, and the compiler merges that into no fewer than 19.

use std::arch::x86_64::{__m512i, _mm512_ternarylogic_epi64};

use fearless_simd::{Avx512, prelude::*, u64x8};

use crate::engine::bits::StrainBits;

// A gate is named by its truth table, which is its formula applied to these three.
const A: i32 = 0b1111_0000;
const B: i32 = 0b1100_1100;
const C: i32 = 0b1010_1010;

const ODD: i32 = A ^ B ^ C;
const MAJORITY: i32 = (A & B) | (A & C) | (B & C);
const ANY: i32 = A | B | C;
const EXACTLY_ONE: i32 = ODD & !MAJORITY;

fearless_simd::kernel!(
    #[inline(always)]
    fn gate<const TABLE: i32>(_avx512: Avx512, a: __m512i, b: __m512i, c: __m512i) -> __m512i {
        _mm512_ternarylogic_epi64::<TABLE>(a, b, c)
    }
);

/// A count from 0 to 3 for each cell, in binary.
#[derive(Clone, Copy)]
struct TwoDigits {
    ones: __m512i,
    twos: __m512i,
}

/// Some cells of a row, and the sum of each with its neighbors to the left and right.
#[derive(Clone, Copy)]
struct SummedRow {
    cells: StrainBits<__m512i>,
    sums: StrainBits<TwoDigits>,
}

/// Writes the next generation of the `middle` column over the `left` one, a row higher. The columns
/// are of one even length, and their vectors are those of `avx512`.
#[cfg_attr(optimized, inline(always))]
pub(super) fn step_column<S: Simd>(
    simd: S,
    avx512: Avx512,
    left: &mut [StrainBits<S::u64s>],
    middle: &[StrainBits<S::u64s>],
    right: &[StrainBits<S::u64s>],
) {
    let (left, _) = left.as_chunks_mut::<2>();
    let (middle, _) = middle.as_chunks::<2>();
    let (right, _) = right.as_chunks::<2>();

    let mut over = summed::<S>(avx512, left[0][0], middle[0][0], right[0][0]);
    let mut upper = summed::<S>(avx512, left[0][1], middle[0][1], right[0][1]);
    for pair in 1..left.len() {
        let lower = summed::<S>(avx512, left[pair][0], middle[pair][0], right[pair][0]);
        let under = summed::<S>(avx512, left[pair][1], middle[pair][1], right[pair][1]);
        left[pair - 1] = [
            portable(simd, avx512, next_of(avx512, over, upper, lower)),
            portable(simd, avx512, next_of(avx512, upper, lower, under)),
        ];
        over = lower;
        upper = under;
    }
}

#[cfg_attr(optimized, inline(always))]
fn summed<S: Simd>(
    avx512: Avx512,
    left: StrainBits<S::u64s>,
    middle: StrainBits<S::u64s>,
    right: StrainBits<S::u64s>,
) -> SummedRow {
    let left = native::<S>(avx512, left);
    let cells = native::<S>(avx512, middle);
    let right = native::<S>(avx512, right);
    let sums = StrainBits {
        alive: add(avx512, left.alive, cells.alive, right.alive),
        second: add(avx512, left.second, cells.second, right.second),
    };
    SummedRow { cells, sums }
}

#[cfg_attr(optimized, inline(always))]
fn add(avx512: Avx512, a: __m512i, b: __m512i, c: __m512i) -> TwoDigits {
    TwoDigits {
        ones: gate::<ODD>(avx512, a, b, c),
        twos: gate::<MAJORITY>(avx512, a, b, c),
    }
}

/// The next generation of the row `level`.
#[cfg_attr(optimized, inline(always))]
fn next_of(
    avx512: Avx512,
    up: SummedRow,
    level: SummedRow,
    down: SummedRow,
) -> StrainBits<__m512i> {
    let cells = level.cells;
    let alive = lives(
        avx512,
        cells.alive,
        [up.sums.alive, level.sums.alive, down.sums.alive],
    );

    // A newborn has three parents, so two of the second strain are most of them.
    let [a, b, c] = [up.sums.second, level.sums.second, down.sums.second];
    let two_in_a_row = gate::<ANY>(avx512, a.twos, b.twos, c.twos);
    let two_rows = gate::<MAJORITY>(avx512, a.ones, b.ones, c.ones);
    let born_second = gate::<{ (A | B) & !C }>(avx512, two_in_a_row, two_rows, cells.alive);
    let second = gate::<{ (A | B) & C }>(avx512, cells.second, born_second, alive);
    StrainBits { alive, second }
}

/// A cell lives if its 3 x 3 block holds three live cells, or four including itself.
#[cfg_attr(optimized, inline(always))]
fn lives(avx512: Avx512, cells: __m512i, [a, b, c]: [TwoDigits; 3]) -> __m512i {
    let of_ones = add(avx512, a.ones, b.ones, c.ones);
    let of_twos = add(avx512, a.twos, b.twos, c.twos);
    let is_odd = of_ones.ones;
    let has_four = of_twos.twos;

    // Besides `is_odd`, the count has three terms: two worth 2, and one worth 4. Three is an odd
    // count with one term, not the 4. Four is an even one with the 4 alone, or with both of the
    // others. That lets in a count of 0 too, whose cell is dead and stays so.
    let has_one_term = gate::<EXACTLY_ONE>(avx512, of_ones.twos, of_twos.ones, has_four);
    const THREE_OR_FOUR: i32 = (A & B & !C) | (0xff & !A & !(B ^ C));
    let is_in_range = gate::<THREE_OR_FOUR>(avx512, is_odd, has_one_term, has_four);
    gate::<{ A & (B | C) }>(avx512, is_in_range, is_odd, cells)
}

/// The same vectors as the type that intrinsics take. It compiles to nothing.
#[cfg_attr(optimized, inline(always))]
fn native<S: Simd>(avx512: Avx512, cells: StrainBits<S::u64s>) -> StrainBits<__m512i> {
    StrainBits {
        alive: u64x8::from_slice(avx512, cells.alive.as_slice()).into(),
        second: u64x8::from_slice(avx512, cells.second.as_slice()).into(),
    }
}

/// Undoes [`native`].
#[cfg_attr(optimized, inline(always))]
fn portable<S: Simd>(simd: S, avx512: Avx512, cells: StrainBits<__m512i>) -> StrainBits<S::u64s> {
    let alive: u64x8<Avx512> = cells.alive.simd_into(avx512);
    let second: u64x8<Avx512> = cells.second.simd_into(avx512);
    StrainBits {
        alive: S::u64s::from_slice(simd, alive.as_slice()),
        second: S::u64s::from_slice(simd, second.as_slice()),
    }
}
