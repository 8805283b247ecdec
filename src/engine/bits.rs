//! Arithmetic on many cells at once, with one cell in each bit of a word or a vector.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use fearless_simd::u64x8;

/// Runs a block for each of eight vectors. The compiler does not always unroll a loop, and then
/// they go through memory instead of staying in registers.
macro_rules! each_row {
    ($row:ident, $body:block) => {
        each_row!($row, $body, 0 1 2 3 4 5 6 7)
    };
    ($row:ident, $body:block, $($index:literal)*) => {{
        $(let $row: usize = $index; $body)*
    }};
}
pub(super) use each_row;

/// One bit plane of a window of 64 x 64 cells. Vector `i` holds rows `i`, `i + 8`, ... `i + 56`,
/// so the row above or below is in the previous or next vector.
pub(super) type WindowPlane<S> = [u64x8<S>; 8];

pub(super) trait Bits:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
}

impl<V> Bits for V where
    V: Copy + BitAnd<Output = V> + BitOr<Output = V> + BitXor<Output = V> + Not<Output = V>
{
}

/// A value for the plane of live cells, and one for the plane of the second strain.
#[derive(Clone, Copy)]
pub(super) struct StrainBits<T> {
    pub alive: T,
    pub second: T,
}

/// The neighbors to the left of some cells, the cells, and their neighbors to the right.
pub(super) type RowNeighborhood<V> = [V; 3];

/// The rows above some cells, level with them and below them.
pub(super) type BlockBits<V> = [RowNeighborhood<V>; 3];

/// `yes` where `condition` is set, `no` elsewhere.
#[cfg_attr(optimized, inline(always))]
pub(super) fn choose<V: Bits>(condition: V, yes: V, no: V) -> V {
    no ^ (condition & (yes ^ no))
}

/// A count from 0 to 3 for each cell. Any two of its fields tell the count, and the compiler
/// drops a field that nothing reads.
#[derive(Clone, Copy)]
pub(super) struct Sum<V> {
    /// It is 1 or 3.
    pub is_odd: V,
    /// It is 1 or 2. This takes a gate less to know than `has_two`.
    pub is_partial: V,
    /// It is 2 or 3.
    pub has_two: V,
}

#[cfg_attr(optimized, inline(always))]
pub(super) fn sum_of<V: Bits>(is_odd: V, is_partial: V) -> Sum<V> {
    Sum {
        is_odd,
        is_partial,
        has_two: is_odd ^ is_partial,
    }
}

/// How many of the three are set.
#[cfg_attr(optimized, inline(always))]
pub(super) fn add<V: Bits>(a: V, b: V, c: V) -> Sum<V> {
    let differ = a ^ b;
    sum_of(differ ^ c, differ | (a ^ c))
}

/// The binary digits of a count from 0 to 9 for each cell, lowest first.
pub(super) type Digits<V> = [V; 4];

/// How many cells of three rows are set.
#[cfg_attr(optimized, inline(always))]
pub(super) fn count_block<V: Bits>([up, level, down]: BlockBits<V>) -> Digits<V> {
    let up = add(up[1], up[0], up[2]);
    let level = add(level[1], level[0], level[2]);
    let down = add(down[1], down[0], down[2]);

    let ones = add(level.is_odd, up.is_odd, down.is_odd);
    let twos = add(level.has_two, up.has_two, down.has_two);
    let carry = twos.is_odd & ones.has_two;
    [
        ones.is_odd,
        twos.is_odd ^ ones.has_two,
        twos.has_two ^ carry,
        twos.has_two & carry,
    ]
}
