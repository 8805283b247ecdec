//! Cells that are near enough to affect each other in the next generation.

use rustc_hash::FxHashMap;

use super::cycle::{StrainCell, bounds, cropped, moved};
use crate::engine::{Edges, Grid, Point, Rect, Strain};

/// Cells further apart than this have no neighbor in common.
pub const INFLUENCE: i64 = 2;

#[derive(Clone, Debug)]
pub struct CellGroup {
    /// Cropped, and in one piece even if they lie across the seam of a torus.
    pub cells: Vec<StrainCell>,
    /// Where they are on the board.
    pub area: Rect,
}

impl CellGroup {
    fn of(cells: &[StrainCell]) -> Self {
        Self {
            cells: cropped(cells),
            area: bounds(cells),
        }
    }

    /// The groups of some cells of a board, in the order of their first cells.
    pub fn all_of(cells: &[StrainCell], grid: Grid) -> Vec<Self> {
        let mut unclaimed: FxHashMap<Point, Strain> = cells.iter().copied().collect();
        let is_torus = grid.edges() == Edges::Wrap;

        let mut groups = Vec::new();
        let mut members = Vec::new();
        for &cell in cells {
            if unclaimed.remove(&cell.0).is_none() {
                continue;
            }
            members.clear();
            members.push(cell);

            let mut visited = 0;
            while let Some(&(at, _)) = members.get(visited) {
                visited += 1;
                for y in at.y - INFLUENCE..=at.y + INFLUENCE {
                    for x in at.x - INFLUENCE..=at.x + INFLUENCE {
                        let near = Point::new(x, y);
                        let place = if is_torus { grid.resolve(near) } else { None };
                        if let Some(strain) = unclaimed.remove(&place.unwrap_or(near)) {
                            members.push((near, strain));
                        }
                    }
                }
            }
            groups.push(Self::of(&members));
        }
        groups
    }

    /// Where `other` is. On a torus, that is the copy of it nearest to this group.
    pub fn area_of(&self, other: &Self, grid: Grid) -> Rect {
        if grid.edges() != Edges::Wrap {
            return other.area;
        }
        let whole = grid.extent();
        let apart = self.area.center().minus(other.area.center());
        let whole_laps = |distance: i64, side: i64| (distance + side / 2).div_euclid(side) * side;
        let x = whole_laps(apart.x, whole.width);
        let y = whole_laps(apart.y, whole.height);
        other.area.moved(Point::new(x, y))
    }

    pub fn joined<'a>(&self, others: impl IntoIterator<Item = &'a Self>, grid: Grid) -> Self {
        let mut cells: Vec<StrainCell> = moved(&self.cells, self.area.corner()).collect();
        for other in others {
            cells.extend(moved(&other.cells, self.area_of(other, grid).corner()));
        }
        Self::of(&cells)
    }
}
