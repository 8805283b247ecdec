//! How a torus is cut into patches.
//!
//! A side seldom divides evenly, so some patches *own* one more line of it than others. All are
//! stored at one size, and what a patch holds past its own lines is a copy of the next one's first.

use std::cmp::Ordering;

/// A set of patches, with a bit for each in reading order.
pub(super) type Patches = u64;

const MAX_PATCHES: usize = Patches::BITS as usize;

/// The lines past a patch's last that a generation reads.
pub(super) const MARGIN: usize = 2;

/// The cuts along one side of the board.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cuts {
    /// The patches along the side.
    pub count: usize,
    /// The bits from one of them to the next.
    pub bit_step: usize,
    /// The lines that every patch owns.
    pub least_owned: usize,
    /// The patches that own one line more, which come first along the side.
    pub longer: Patches,
    /// The patches whose next one is the first, across the seam of the torus.
    pub last: Patches,
    /// The lines of each patch that are stepped.
    pub stepped: usize,
    side: usize,
}

impl Cuts {
    fn new(side: usize, count: usize, bit_step: usize, stepped: usize) -> Self {
        let mut longer = 0;
        let mut last = 0;
        for patch in 0..MAX_PATCHES {
            let place = patch / bit_step % count;
            longer |= Patches::from(place < side % count) << patch;
            last |= Patches::from(place == count - 1) << patch;
        }
        Self {
            count,
            bit_step,
            least_owned: side / count,
            longer,
            last,
            stepped,
            side,
        }
    }

    /// The lines of the board that a patch's stepped lines hold.
    pub fn lines_on_board(self, patch: usize) -> impl Iterator<Item = usize> + Clone {
        let place = patch / self.bit_step % self.count;
        let start = place * self.least_owned + place.min(self.side % self.count);
        (start..self.side).chain(0..self.side).take(self.stepped)
    }

    /// The patches in which a line is their own, and no copy.
    pub fn owners_of(self, line: usize) -> Patches {
        match line.cmp(&self.least_owned) {
            Ordering::Less => Patches::MAX,
            Ordering::Equal => self.longer,
            Ordering::Greater => 0,
        }
    }
}

/// A game is a word for each cell of a patch and its margins, column by column.
#[derive(Clone, Copy, Debug)]
pub(super) struct PatchLayout {
    pub columns: Cuts,
    pub rows: Cuts,
}

impl PatchLayout {
    /// The cuts that leave the least work. Each side is at least [`MARGIN`].
    pub fn of(width: usize, height: usize) -> Self {
        let mut best = Self::with_columns(width, height, 1);
        // A whole word of patches across would be a shift by all of its bits.
        for across in 2..=(MAX_PATCHES / 2).min(width / MARGIN) {
            let layout = Self::with_columns(width, height, across);
            if layout.cost() < best.cost() {
                best = layout;
            }
        }
        best
    }

    /// Every patch owns a margin's worth of lines, so that the one before can copy them.
    fn with_columns(width: usize, height: usize, across: usize) -> Self {
        let down = (MAX_PATCHES / across).min(height / MARGIN);
        // Rows are stepped in pairs.
        let stepped_rows = height.div_ceil(down).next_multiple_of(2);
        Self {
            columns: Cuts::new(width, across, 1, width.div_ceil(across)),
            rows: Cuts::new(height, down, across, stepped_rows),
        }
    }

    /// Filling a word of the margin takes about half as long as stepping one.
    fn cost(self) -> usize {
        self.words() + self.columns.stepped * self.rows.stepped
    }

    pub fn patch_count(self) -> usize {
        self.columns.count * self.rows.count
    }

    /// A word's other bits hold nothing of meaning.
    pub fn all_patches(self) -> Patches {
        Patches::MAX >> (MAX_PATCHES - self.patch_count())
    }

    /// The words from one column to the next.
    pub fn stride(self) -> usize {
        self.rows.stepped + MARGIN
    }

    pub fn words(self) -> usize {
        self.stride() * (self.columns.stepped + MARGIN)
    }
}
