//! Draws a world. The cost follows the picture's size, not the world's.

use std::sync::Arc;

use super::cached_picture::CachedPicture;
use super::canvas::color_of;
use super::hexagons::HexagonPainter;
use super::near::{NearPainter, widen_by};
use super::rows::StateRows;
use super::smooth::SmoothPainter;
use super::sprites::Sprites;
use super::state_colors::{StateColors, TERRITORY};
use super::{Canvas, Lattice, Style, Viewport};
use crate::engine::{Point, Rect};
use crate::world::{CellState, Cells, Marker, OverviewCache, Region, World};

/// Cells of this many pixels or more have lines between them.
const LINES_FROM: i64 = 6;
/// Among smaller cells, one that is a pixel wider than the next would stand out.
const SHARP_FROM: i64 = 6;
/// All of an 8192 x 8192 board.
const TILES_A_FRAME: usize = 30_000;

/// Keeps what makes the next picture cheaper.
#[derive(Default)]
pub struct Painter {
    cells_cache: OverviewCache,
    territory_cache: OverviewCache,
    /// None where markers are squares. Figures have more colors than a GIF can hold.
    sprites: Option<Sprites>,
    cached_picture: Option<CachedPicture>,
    is_behind: bool,
}

impl Painter {
    /// A painter that keeps each frame short by catching up with a huge board over several,
    /// and that draws markers as figures.
    pub fn for_window() -> Self {
        Self {
            sprites: Some(Sprites::default()),
            ..Self::with_reading_limit(TILES_A_FRAME)
        }
    }

    pub(super) fn with_reading_limit(tiles: usize) -> Self {
        Self {
            cells_cache: OverviewCache::with_reading_limit(tiles),
            territory_cache: OverviewCache::with_reading_limit(tiles),
            ..Self::default()
        }
    }

    /// Whether another frame of the same world would show more.
    pub fn is_behind(&self) -> bool {
        self.is_behind
    }

    #[cfg(test)]
    pub(super) fn tiles_read(&self) -> usize {
        self.cells_cache.tiles_read()
    }

    /// As [`paint`](Self::paint), but a huge world that was painted last time is only copied.
    pub fn paint_again(
        &mut self,
        world: &Arc<dyn World>,
        view: Viewport,
        style: Style,
        canvas: &mut Canvas<'_>,
    ) {
        if let Some(cached_picture) = &self.cached_picture
            && cached_picture.shows(world, view, style, canvas.frame())
        {
            cached_picture.paint(canvas);
            return;
        }

        self.paint(&**world, view, style, canvas);
        self.cached_picture = None;
        if world.is_huge() && !self.is_behind {
            self.cached_picture = Some(CachedPicture::of(world, view, style, canvas));
        }
    }

    /// Paints all of the canvas, whose size stands in for the view's own.
    pub fn paint(
        &mut self,
        world: &dyn World,
        mut view: Viewport,
        style: Style,
        canvas: &mut Canvas<'_>,
    ) {
        self.is_behind = false;
        let frame = canvas.frame();
        view.width = frame.width;
        view.height = frame.height;

        let board = view.pixels_of(world.grid().extent());
        let is_hexagonal = view.lattice == Lattice::Hexagonal;
        // The tips of hexagons stand out from the board's pixels.
        let board = board.grown(if view.shows_hexagons() {
            view.scale / 4
        } else {
            0
        });
        let Some(shown) = board.intersection(frame) else {
            canvas.fill(frame, style.palette.outside());
            return;
        };

        let colors = StateColors::new(world.kind(), style.palette);
        let has_lines = style.grid_lines && view.scale >= LINES_FROM;
        let territory: Option<&dyn Cells> = match world.owners() {
            Some(owners) if style.territory => Some(owners),
            _ => None,
        };

        if is_hexagonal {
            canvas.fill(shown, style.palette.outside());
            if let Some(blocks) = blocks_to_paint(view, shown, world.grid().extent()) {
                let painter = HexagonPainter {
                    view,
                    blocks,
                    states: &self.states_of(world.cells(), territory, blocks, view.shift),
                    colors: &colors,
                    has_lines,
                };
                painter.paint(canvas);
            }
        } else if view.shift == 0 {
            let rows = StateRows::new(world.cells(), territory, view.blocks_in(shown));
            if view.fraction == 0 || view.scale >= SHARP_FROM {
                NearPainter::new(view, shown, &colors, has_lines).paint(rows, canvas);
            } else {
                paint_small_cells(rows, view, shown, &colors, canvas);
            }
        } else {
            self.paint_far(world.cells(), territory, view, shown, &colors, canvas);
        }

        if let Some(sprites) = &mut self.sprites {
            let room = view.scale - i64::from(has_lines);
            sprites.prepare(world.kind(), style.palette, room);
        }
        self.paint_markers(world.markers(), view, &colors, has_lines, canvas);
        canvas.fill_around(shown, style.palette.outside());
    }

    /// A marker without a figure is a square that lets its cell show around it.
    fn paint_markers(
        &self,
        markers: &[Marker],
        view: Viewport,
        colors: &StateColors,
        has_lines: bool,
        canvas: &mut Canvas<'_>,
    ) {
        let line = i64::from(has_lines);
        let margin = view.scale / 8;
        let sprites = self.sprites.as_ref();

        for marker in markers {
            let mut cell = view.pixels_of(marker.cell());
            if let Some(sprite) = sprites.and_then(|sprites| sprites.get(marker.state)) {
                sprite.paint(cell.corner(), canvas);
                continue;
            }

            cell.width -= line;
            cell.height -= line;
            let color = color_of(colors.plain[usize::from(marker.state)]);
            canvas.fill(cell.grown(-margin), color);
        }
    }

    /// The state of each of some blocks, in reading order. A block is `1 << shift` cells each way.
    fn states_of(
        &mut self,
        cells: &dyn Cells,
        territory: Option<&dyn Cells>,
        blocks: Rect,
        shift: u32,
    ) -> Vec<CellState> {
        if shift == 0 {
            let mut rows = StateRows::new(cells, territory, blocks);
            let mut states = Vec::with_capacity(blocks.area() as usize);
            for y in blocks.y..blocks.bottom() {
                states.extend_from_slice(rows.read(y));
            }
            return states;
        }

        let region = Region { blocks, shift };
        let mut overview = cells.overview(region, &mut self.cells_cache);
        self.is_behind = overview.is_behind;

        if let Some(territory) = territory {
            let owners = territory.overview(region, &mut self.territory_cache);
            self.is_behind |= owners.is_behind;
            for (state, owner) in overview.states.iter_mut().zip(owners.states) {
                // Always storing lets the loop be vectorized.
                *state = if *state == 0 {
                    TERRITORY + owner
                } else {
                    *state
                };
            }
        }
        overview.states
    }

    /// Paints a view in which a pixel covers many cells.
    fn paint_far(
        &mut self,
        cells: &dyn Cells,
        territory: Option<&dyn Cells>,
        view: Viewport,
        shown: Rect,
        colors: &StateColors,
        canvas: &mut Canvas<'_>,
    ) {
        let blocks = view.blocks_in(shown);
        let states = self.states_of(cells, territory, blocks, view.shift);
        let rows = states.chunks_exact(blocks.width as usize);
        if view.fraction == 0 {
            for (states, y) in rows.zip(shown.y..) {
                widen_by::<1>(states, &colors.plain, canvas.row_in(shown, y));
            }
        } else {
            let mut smooth = SmoothPainter::new(view, shown, &colors.plain);
            for (states, y) in rows.zip(blocks.y..) {
                smooth.paint_row(y, states, canvas);
            }
        }
    }
}

/// The blocks of a board that may reach into some pixels of a hexagonal view.
fn blocks_to_paint(view: Viewport, shown: Rect, board: Rect) -> Option<Rect> {
    let block_of = |x: i64, y: i64| Point::new(x >> view.shift, y >> view.shift);
    let first = block_of(board.x, board.y);
    let last = block_of(board.right() - 1, board.bottom() - 1);
    let in_view = view.blocks_in(shown).grown(1);
    in_view.intersection(Rect::spanning(first, last))
}

/// Paints cells that are not a whole number of pixels wide.
fn paint_small_cells(
    mut rows: StateRows<'_>,
    view: Viewport,
    shown: Rect,
    colors: &StateColors,
    canvas: &mut Canvas<'_>,
) {
    let area = view.blocks_in(shown);
    let mut smooth = SmoothPainter::new(view, shown, &colors.plain);
    for y in area.y..area.bottom() {
        smooth.paint_row(y, rows.read(y), canvas);
    }
}
