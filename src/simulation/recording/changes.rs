//! An edit as the tiles in which it differs from the edit before.
//!
//! Most of a large construction is the same from one edit to the next. Leaving that out keeps a
//! file small, and lets the edits share their memory again once they are read.

use crate::engine::{BoardError, Layer, Point, Rect};
use crate::world::{Record, STRAINS};

/// The areas outside which two boards of strains have the same cells and territory, unless that
/// would leave too little out to be worth listing.
pub fn changed_areas(before: &Record, after: &Record) -> Option<Vec<Rect>> {
    if before.kind != STRAINS || after.kind != STRAINS || before.grid != after.grid {
        return None;
    }
    // Without territory, the cells may be a tree, which shares its squares within a file anyway.
    let old_territory = before.territory.as_ref()?;
    let new_territory = after.territory.as_ref()?;

    let mut areas = before.cells.differences(&after.cells).ok()?;
    areas.extend(old_territory.differences(new_territory).ok()?);
    areas.sort_unstable_by_key(|area| (area.y, area.x));
    areas.dedup();

    let is_worth_listing = areas.len() < new_territory.slot_count();
    is_worth_listing.then_some(areas)
}

/// The record with only the cells and territory of some areas.
pub fn only_within(mut record: Record, areas: &[Rect]) -> Result<Record, BoardError> {
    record.cells = parts_of(&record.cells, areas)?;
    if let Some(territory) = &mut record.territory {
        *territory = parts_of(territory, areas)?;
    }
    Ok(record)
}

/// What [`only_within`] gave, with all that is outside the areas taken from the record before.
pub fn restored(mut parts: Record, areas: &[Rect], before: Record) -> Result<Record, BoardError> {
    parts.cells = replaced(before.cells, areas, &parts.cells)?;

    let old_territory = before.territory.unwrap_or_default();
    let new_territory = parts.territory.unwrap_or_default();
    parts.territory = Some(replaced(old_territory, areas, &new_territory)?);
    Ok(parts)
}

fn parts_of(layer: &Layer, areas: &[Rect]) -> Result<Layer, BoardError> {
    let mut parts = Layer::default();
    for &area in areas {
        parts.overlay(&layer.within(area), Point::default())?;
    }
    Ok(parts)
}

fn replaced(mut layer: Layer, areas: &[Rect], parts: &Layer) -> Result<Layer, BoardError> {
    for &area in areas {
        layer.erase(area);
    }
    layer.overlay(parts, Point::default())?;
    Ok(layer)
}
