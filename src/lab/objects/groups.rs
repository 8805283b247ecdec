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
        let mut cells = cells.to_vec();
        cells.sort_unstable_by_key(|(at, _)| (at.y, at.x));
        if grid.edges() == Edges::Wrap {
            return Self::all_on_torus(&cells, grid);
        }

        let firsts = first_cells_of_groups(&cells);
        let mut sizes = vec![0; cells.len()];
        for &first in &firsts {
            sizes[first] += 1;
        }

        let mut groups: Vec<Vec<StrainCell>> = Vec::new();
        let mut group_of_first = vec![0; cells.len()];
        for (index, &first) in firsts.iter().enumerate() {
            if first == index {
                group_of_first[first] = groups.len();
                groups.push(Vec::with_capacity(sizes[first]));
            }
            groups[group_of_first[first]].push(cells[index]);
        }
        groups.into_iter().map(Self::of_sorted).collect()
    }

    fn of_sorted(mut cells: Vec<StrainCell>) -> Self {
        let area = bounds(&cells);
        for (at, _) in &mut cells {
            *at = at.minus(area.corner());
        }
        Self { cells, area }
    }

    /// A flood fill, which follows a group across the seam and so gets it in one piece.
    fn all_on_torus(cells: &[StrainCell], grid: Grid) -> Vec<Self> {
        let mut unclaimed: FxHashMap<Point, Strain> = cells.iter().copied().collect();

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
                        let place = grid.resolve(near).unwrap_or(near);
                        if let Some(strain) = unclaimed.remove(&place) {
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

/// For each of some cells in reading order, the index of the first cell of its group.
///
/// It is a union-find. Each cell is joined with the earlier ones near it, which lie in its own row
/// and the two above. A cursor for each of those rows only ever moves forward.
fn first_cells_of_groups(cells: &[StrainCell]) -> Vec<usize> {
    let order = |index: usize| (cells[index].0.y, cells[index].0.x);

    let mut parents: Vec<usize> = (0..cells.len()).collect();
    let mut cursors = [0; INFLUENCE as usize + 1];
    for (index, &(at, _)) in cells.iter().enumerate() {
        let mut own_root = index;
        for (rows_up, cursor) in (0..).zip(&mut cursors) {
            let y = at.y - rows_up;
            while order(*cursor) < (y, at.x - INFLUENCE) {
                *cursor += 1;
            }
            for near in (*cursor..index).take_while(|&near| order(near) <= (y, at.x + INFLUENCE)) {
                let other_root = root_of(&mut parents, near);
                parents[own_root.max(other_root)] = own_root.min(other_root);
                own_root = own_root.min(other_root);
            }
        }
    }

    // A parent comes before its children, so it has its root by then.
    for index in 0..parents.len() {
        parents[index] = parents[parents[index]];
    }
    parents
}

/// The find of a union-find, with path halving. A root is its own parent.
pub fn root_of(parents: &mut [usize], mut index: usize) -> usize {
    while parents[index] != index {
        parents[index] = parents[parents[index]];
        index = parents[index];
    }
    index
}
