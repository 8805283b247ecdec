//! Copying, pasting, deleting and reworking an area, in any world.
//!
//! Dead cells are transparent: whatever lies under the dead cells of a clip stays.

use super::record::territory_placed;
use super::{Change, Clip, Marker, World};
use crate::engine::{BoardError, Layer, Point, Rect};

impl dyn World {
    /// Lays a clip over the world, moved by `offset` and wrapped if the board wraps. A clip of
    /// another kind of world gives only its live cells.
    pub fn paste(&mut self, clip: &Clip, offset: Point) -> Result<(), BoardError> {
        if clip.kind() == self.kind() && !clip.markers().is_empty() {
            let grid = self.grid();
            // With the whole clip known to fit, the cells are not refused after the markers are in.
            grid.check_fit(clip.bounds().unwrap_or_default().moved(offset))?;

            let mut newcomers = Vec::with_capacity(clip.markers().len());
            for marker in clip.markers() {
                newcomers.push(marker.placed(grid, offset)?);
            }
            if let Some(markers) = self.markers_mut() {
                markers.add(&newcomers)?;
            }
        }
        clip.overlay_cells_on(self, offset)
    }
}

/// The world without the cells, markers and territory of an area, or `None` if there are none.
pub fn deleted(before: &dyn World, area: Rect) -> Option<Box<dyn World>> {
    let area = area.intersection(before.grid().extent())?;
    let has_markers = before
        .markers()
        .iter()
        .any(|marker| area.contains(marker.at));
    let has_cells = !before.live_in(before.footprint(area)).is_empty();
    if !has_markers && !has_cells && territory_in(before, area).is_empty() {
        return None;
    }

    let mut world = before.snapshot();
    world.erase(area);
    if let Some(markers) = world.markers_mut() {
        markers.remove_in(area);
    }
    Some(world)
}

/// The world after a change to the cells, markers and territory of an area, or `None` if the
/// change leaves them as they are.
pub fn reworked(
    before: &dyn World,
    area: Rect,
    change: Change,
) -> Result<Option<Box<dyn World>>, BoardError> {
    let Some(on_board) = area.intersection(before.grid().extent()) else {
        return Ok(None);
    };
    if change.recolors() && before.contest().is_none() {
        return Ok(None);
    }

    let old_clip = before.clip(area);
    let new_clip = old_clip.changed(change)?;
    let old_territory = territory_in(before, area);
    let new_territory = change.cells_after(&old_territory, area)?;
    if new_clip.has_same_content(&old_clip) && new_territory == old_territory {
        return Ok(None);
    }

    let mut world = before.snapshot();
    world.erase(on_board);
    new_clip.overlay_cells_on(&mut *world, Point::default())?;
    if let Some(markers) = world.markers_mut() {
        markers.replace(markers_after(before, area, change)?)?;
    }
    // The territory under live cells moves with them.
    if new_territory != *new_clip.cells() {
        overlay_territory(&mut *world, &new_territory)?;
    }
    Ok(Some(world))
}

/// All of a world's markers after a change to an area. Each keeps its place in their order,
/// which decides how the world goes on.
fn markers_after(world: &dyn World, area: Rect, change: Change) -> Result<Vec<Marker>, BoardError> {
    let grid = world.grid();
    let mut markers = world.markers().to_vec();
    for marker in &mut markers {
        if area.contains(marker.at) {
            let offset = change.point_after(marker.at, area).minus(marker.at);
            *marker = marker.placed(grid, offset)?;
        }
    }
    Ok(markers)
}

fn territory_in(world: &dyn World, area: Rect) -> Layer {
    match world.owners() {
        Some(owners) => owners.within(area),
        None => Layer::default(),
    }
}

/// Lays territory over a world's own. A live cell that is there keeps the territory under it.
fn overlay_territory(world: &mut dyn World, territory: &Layer) -> Result<(), BoardError> {
    let placed = territory_placed(territory, world.grid(), Point::default())?;
    let Some(contest) = world.contest_mut() else {
        return Ok(());
    };

    let mut owners = contest.owners().cloned().unwrap_or_default();
    owners.overlay(&placed, Point::default())?;
    contest.board_mut().set_territory(Some(&owners))
}
