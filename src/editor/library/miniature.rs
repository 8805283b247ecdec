//! A coarse copy of a shape, to draw its thumbnail from.

use std::sync::Arc;

use crate::engine::tree::{LEAF_LEVEL, Level, NodeContent, Subtree, Tree};
use crate::engine::{Board, Grid, Layer, Point, Strain};
use crate::pattern::Pattern;
use crate::world::World;

const SIDE: i64 = 40;

pub fn miniature_of(pattern: &Pattern) -> Option<Arc<dyn World>> {
    let bounds = pattern.layer().bounds()?;
    let longest = bounds.width.max(bounds.height);
    let mut shift = 0;
    while longest > SIDE << shift {
        shift += 1;
    }

    let cells = match pattern.layer().tree() {
        Some(tree) if shift >= LEAF_LEVEL => Layer::from_cells(live_squares(tree, shift)),
        _ => Layer::from_cells(pattern.cells().map(|(point, strain)| {
            let coarse = Point::new(point.x >> shift, point.y >> shift);
            (coarse, strain)
        })),
    };
    let mut miniature = Board::new(Grid::UNBOUNDED);
    miniature.overlay(&cells.ok()?, Point::default()).ok()?;
    Some(Arc::new(miniature))
}

/// A cell for each square of `level` that has life, in the strain that has more of it. They count
/// from the first that is found.
fn live_squares(tree: &Tree, level: Level) -> Vec<(Point, Strain)> {
    let mut squares = Vec::new();
    gather(tree.root(), Point::default(), level, &mut squares);

    let origin = squares.first().map(|&(place, _)| place).unwrap_or_default();
    for (place, _) in &mut squares {
        *place = place.minus(origin);
    }
    squares
}

/// `place` is the square's column and row among those of its own size.
fn gather(square: &Subtree, place: Point, level: Level, squares: &mut Vec<(Point, Strain)>) {
    let Some(node) = square else {
        return;
    };
    match node.content() {
        NodeContent::Branch(quarters) if node.level() > level => {
            for (quarter, index) in quarters.iter().zip(0..) {
                let inner = Point::new(2 * place.x + index % 2, 2 * place.y + index / 2);
                gather(quarter, inner, level, squares);
            }
        }
        _ => {
            let [first, second] = node.population();
            let strain = if second > first {
                Strain::Second
            } else {
                Strain::First
            };
            squares.push((place, strain));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::miniature_of;
    use crate::pattern::Pattern;
    use crate::testing::solid_macrocell;

    #[test]
    fn a_tree_of_more_cells_than_any_memory_holds_has_a_miniature() {
        let pattern: Pattern = solid_macrocell(30).parse().unwrap();

        let miniature = miniature_of(&pattern).unwrap();

        assert_eq!(miniature.counts().population(), [32 * 32, 0]);
    }
}
