//! A layer from so far away that one state stands for a block of many cells.
//!
//! A block shows the strain with more cells in it, so a lone glider never vanishes. Each tile is
//! summed up in square patches, which are remembered for as long as the tile stays the same. A
//! block is one patch or the sum of several.

use fearless_simd::{Level, dispatch};
use rustc_hash::{FxHashMap, FxHashSet};

use super::tree_overview::TreeLeads;
use super::{Overview, Region};
use crate::engine::tree::Tree;
use crate::engine::{Rect, SIDE, Stamp, Tile, TileKey, TileLayer};
use crate::world::CellState;

/// Tiles line up with patches of up to 16 cells, so no patch is coarser than that.
const MAX_PATCH_SHIFT: u32 = 4;

/// Tiles side by side are remembered together, which saves most lookups and cache misses.
const TILES_A_STRIP: usize = 16;

/// How many more strips than there are tiles in view may be kept.
const EXTRA_STRIPS: usize = 256;

/// A patch with as many cells of one strain as of the other.
const TIE: i32 = 128;

type StampedTile<'a> = (TileKey, &'a Tile, Stamp);

/// Keeps what makes the next overview of the same cells cheaper.
#[derive(Default)]
pub struct OverviewCache {
    /// A patch is `1 << patch_shift` cells each way.
    patch_shift: u32,
    /// The number of the latest overview.
    number: u64,
    strips: FxHashMap<TileKey, OverviewStrip>,
    reading: TileReadBudget,
    /// For each block, 0 if it is empty, and else one more than twice the second strain's lead.
    leads: Vec<i32>,
    tree_leads: TreeLeads,
}

#[derive(Default)]
struct OverviewStrip {
    /// The version of each tile that was read.
    stamps: [Stamp; TILES_A_STRIP],
    /// The number of the last overview that each tile was in.
    shown_in: [u64; TILES_A_STRIP],
    /// For each tile's patches in reading order, 0 if it is empty, and else [`TIE`] plus the
    /// second strain's lead, as far as a byte can tell.
    patches: Vec<u8>,
}

/// Limits how many tiles one overview reads.
#[derive(Default)]
struct TileReadBudget {
    /// The most changed tiles that may be read. As many new ones may be read besides, since a
    /// hole shows more than an old picture does.
    limit: Option<usize>,
    changed_tiles: usize,
    new_tiles: usize,
    /// Whether a tile had to go unread.
    is_behind: bool,
    /// Where among the tiles in view the next overview starts, so that each gets its turn.
    next_start: usize,
}

impl TileReadBudget {
    /// Begins an overview of some tiles, and says which of them comes first.
    fn begin(&mut self, tile_count: usize) -> usize {
        self.changed_tiles = 0;
        self.new_tiles = 0;
        self.is_behind = false;
        self.next_start % tile_count.max(1)
    }

    /// Counts the tile at `position` as read, unless the limit has been reached.
    fn admit(&mut self, position: usize, is_new: bool) -> bool {
        let count = if is_new {
            &mut self.new_tiles
        } else {
            &mut self.changed_tiles
        };
        if self.limit == Some(*count) {
            self.is_behind = true;
            return false;
        }

        *count += 1;
        if !is_new {
            self.next_start = position + 1;
        }
        true
    }
}

impl OverviewCache {
    /// A cache for overviews that need not be up to date at once. Each reads at most `tiles`
    /// tiles that have changed, and as many that are new.
    pub fn with_reading_limit(tiles: usize) -> Self {
        let mut cache = Self::default();
        cache.reading.limit = Some(tiles);
        cache
    }

    /// How many tiles the last overview had to read.
    #[cfg(test)]
    pub fn tiles_read(&self) -> usize {
        self.reading.changed_tiles + self.reading.new_tiles
    }

    pub(super) fn overview_of_tree(&mut self, tree: &Tree, region: Region) -> Overview {
        Overview {
            states: winners(self.tree_leads.of(tree, region), region.blocks),
            is_behind: false,
        }
    }

    pub(super) fn overview_of_tiles(&mut self, layer: &TileLayer, region: Region) -> Overview {
        let patch_shift = region.shift.clamp(1, MAX_PATCH_SHIFT);
        if self.patch_shift != patch_shift {
            self.patch_shift = patch_shift;
            self.strips.clear();
        }
        self.number += 1;
        self.leads.clear();
        self.leads.resize(region.blocks.area() as usize, 0);

        let mut tiles = layer.stamped_tiles_in(region.cells());
        let mut position = self.reading.begin(tiles.len());
        tiles.rotate_left(position);

        let level = Level::new();
        for neighbors in tiles.chunk_by(|a, b| strip_of(a.0) == strip_of(b.0)) {
            self.add_strip(neighbors, position, region, level);
            position += neighbors.len();
        }
        self.forget_strips_beyond(&tiles);

        Overview {
            states: winners(&self.leads, region.blocks),
            is_behind: self.reading.is_behind,
        }
    }

    /// Adds tiles of one strip to the leads, after reading those that have changed.
    fn add_strip(
        &mut self,
        tiles: &[StampedTile<'_>],
        first_position: usize,
        region: Region,
        level: Level,
    ) {
        let patches_a_tile = (SIDE >> self.patch_shift).pow(2);
        let strip = self.strips.entry(strip_of(tiles[0].0)).or_default();
        strip.patches.resize(TILES_A_STRIP * patches_a_tile, 0);

        for (position, &(key, tile, stamp)) in (first_position..).zip(tiles) {
            let place = key.x.rem_euclid(TILES_A_STRIP as i32) as usize;
            let patches = &mut strip.patches[place * patches_a_tile..][..patches_a_tile];

            if strip.stamps[place] != stamp {
                let was_never_read = strip.stamps[place] == Stamp::default();
                let is_new = was_never_read || strip.shown_in[place] + 1 != self.number;
                if self.reading.admit(position, is_new) {
                    read_tile(tile, patches, self.patch_shift, level);
                    strip.stamps[place] = stamp;
                } else if is_new {
                    // Its patches are of a tile that has since died or left the view.
                    continue;
                }
            }

            strip.shown_in[place] = self.number;
            add_patches(patches, key, self.patch_shift, region, &mut self.leads);
        }
    }

    fn forget_strips_beyond(&mut self, tiles: &[StampedTile<'_>]) {
        if self.strips.len() > tiles.len() + EXTRA_STRIPS {
            let in_view: FxHashSet<TileKey> =
                tiles.iter().map(|(key, ..)| strip_of(*key)).collect();
            self.strips.retain(|key, _| in_view.contains(key));
        }
    }
}

/// The leftmost tile of the strip that a tile is in.
fn strip_of(key: TileKey) -> TileKey {
    TileKey {
        x: key.x & -(TILES_A_STRIP as i32),
        y: key.y,
    }
}

fn read_tile(tile: &Tile, patches: &mut [u8], patch_shift: u32, level: Level) {
    dispatch!(level, _ => match patch_shift {
        1 => summarize::<2>(tile, patches),
        2 => summarize::<4>(tile, patches),
        3 => summarize::<8>(tile, patches),
        _ => summarize::<16>(tile, patches),
    });
}

#[inline(always)]
fn summarize<const PATCH: usize>(tile: &Tile, patches: &mut [u8]) {
    patches.fill(0);

    let alive_bands = tile.alive.chunks_exact(PATCH);
    let second_bands = tile.second.chunks_exact(PATCH);
    let patch_rows = patches.chunks_exact_mut(SIDE / PATCH);
    for ((alive, second), patch_row) in alive_bands.zip(second_bands).zip(patch_rows) {
        if alive.iter().all(|&row| row == 0) {
            continue;
        }

        for (x, patch) in patch_row.iter_mut().enumerate() {
            let columns = ((1u64 << PATCH) - 1) << (x * PATCH);
            let mut cells = 0;
            let mut second_cells = 0;
            for y in 0..PATCH {
                cells += (alive[y] & columns).count_ones() as i32;
                second_cells += (second[y] & columns).count_ones() as i32;
            }

            let lead = 2 * second_cells - cells;
            *patch = if cells == 0 {
                0
            } else {
                (TIE + lead).clamp(1, 255) as u8
            };
        }
    }
}

/// Adds the patches of the tile at `key` to the blocks that they fall in.
fn add_patches(patches: &[u8], key: TileKey, patch_shift: u32, region: Region, leads: &mut [i32]) {
    let blocks = region.blocks;
    let corner = key.rect().corner();
    let patch_to_block = region.shift - patch_shift;

    let patch_rows = patches.chunks_exact(SIDE >> patch_shift);
    for (patch_row, patch_y) in patch_rows.zip(corner.y >> patch_shift..) {
        let y = (patch_y >> patch_to_block) - blocks.y;
        if !(0..blocks.height).contains(&y) {
            continue;
        }

        let row = &mut leads[(y * blocks.width) as usize..][..blocks.width as usize];
        for (&patch, patch_x) in patch_row.iter().zip(corner.x >> patch_shift..) {
            let x = (patch_x >> patch_to_block) - blocks.x;
            if let Some(lead) = row.get_mut(x as usize) {
                // No branch, because in a soup it could not be predicted.
                let has_life = i32::from(patch != 0);
                *lead = (*lead | has_life) + 2 * has_life * (i32::from(patch) - TIE);
            }
        }
    }
}

/// The state of the strain that leads in each block.
fn winners(leads: &[i32], blocks: Rect) -> Vec<CellState> {
    let width = blocks.width as usize;
    let corner_parity = (blocks.x.wrapping_add(blocks.y) & 1) as i32;

    let mut states = vec![0; leads.len()];
    let state_rows = states.chunks_exact_mut(width);
    let lead_rows = leads.chunks_exact(width);
    for ((states, leads), first_diagonal) in state_rows.zip(lead_rows).zip(corner_parity..) {
        for ((state, &lead), diagonal) in states.iter_mut().zip(leads).zip(first_diagonal..) {
            let has_life = lead != 0;
            // Ties alternate, so that neither strain looks stronger than it is.
            let is_second = has_life && lead + (diagonal & 1) > 1;
            *state = CellState::from(has_life) + CellState::from(is_second);
        }
    }
    states
}
