//! The binary message: the tiles of a view that have changed.
//!
//! A tile is its column and row as little-endian `i32`s, and then 48 rows. A row is a byte whose
//! low six bits say which groups of eight cells hold life, and for each such group a byte of live
//! cells and a byte of those of the second strain. The lowest bit is the leftmost.

use std::sync::Arc;

use crate::engine::{Layer, MAX_TILES, Progress, Rect, SIDE, Tile, TileKey};

const GROUPS: usize = SIDE / 8;
const MAX_TILE_BYTES: usize = 8 + SIDE * (1 + 2 * GROUPS);
/// Keeps a host from filling a guest's memory.
const MAX_POPULATION: u64 = 16 * MAX_TILES as u64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TileError {
    #[error("the message ends in the middle of a tile")]
    Truncated,
    #[error("a tile is off the plane")]
    OffPlane,
    #[error("there are more cells than a view can hold")]
    TooManyCells,
}

/// One tile of a message. An empty one takes the client's away.
pub fn encode_tile(key: TileKey, tile: &Tile) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(MAX_TILE_BYTES);
    write_tile(key, tile, &mut bytes);
    bytes.shrink_to_fit();
    bytes
}

/// What turns `sent` into `now`. It is empty if they are the same.
#[cfg(test)]
pub fn encode(sent: &Layer, now: &Layer) -> Vec<u8> {
    let sent = sent.tiled_in(Rect::PLANE).unwrap();
    let now = now.tiled_in(Rect::PLANE).unwrap();
    let mut bytes = Vec::new();
    for (key, tile) in now.tiles() {
        if sent.tile(key) != Some(tile) {
            write_tile(key, tile, &mut bytes);
        }
    }
    for (key, _) in sent.tiles() {
        if now.tile(key).is_none() {
            write_tile(key, &Tile::EMPTY, &mut bytes);
        }
    }
    bytes
}

fn write_tile(key: TileKey, tile: &Tile, bytes: &mut Vec<u8>) {
    bytes.extend(key.x.to_le_bytes());
    bytes.extend(key.y.to_le_bytes());
    for y in 0..SIDE {
        write_row(tile.alive[y], tile.second[y], bytes);
    }
}

fn write_row(alive: u64, second: u64, bytes: &mut Vec<u8>) {
    let alive = alive.to_le_bytes();
    let second = second.to_le_bytes();
    let mut row = [0; 1 + 2 * GROUPS];
    let mut length = 1;

    // Each pair is written, and kept only if it holds life: there is no branch to mispredict.
    for group in 0..GROUPS {
        row[length] = alive[group];
        row[length + 1] = second[group];

        let holds_life = alive[group] != 0;
        row[0] |= u8::from(holds_life) << group;
        length += 2 * usize::from(holds_life);
    }
    bytes.extend_from_slice(&row[..length]);
}

/// Applies a message to a layer.
pub fn decode(mut bytes: &[u8], layer: &mut Layer) -> Result<(), TileError> {
    while !bytes.is_empty() {
        let x = i32::from_le_bytes(take(&mut bytes)?);
        let y = i32::from_le_bytes(take(&mut bytes)?);
        let key = TileKey { x, y };
        let tile = read_rows(&mut bytes)?;

        if key.rect().intersection(Rect::TILED_PLANE).is_none() {
            return Err(TileError::OffPlane);
        }
        if layer.population().iter().sum::<u64>() >= MAX_POPULATION {
            return Err(TileError::TooManyCells);
        }
        let tiles = layer.tiles_mut(&Progress::default());
        let tiles = tiles.map_err(|_| TileError::TooManyCells)?;
        tiles.put(key, Arc::new(tile));
    }
    Ok(())
}

fn read_rows(bytes: &mut &[u8]) -> Result<Tile, TileError> {
    let mut tile = Tile::EMPTY;
    for y in 0..SIDE {
        let [groups] = take(bytes)?;
        for group in 0..GROUPS {
            if (groups >> group) & 1 == 0 {
                continue;
            }
            let [alive, second] = take(bytes)?;
            tile.alive[y] |= u64::from(alive) << (8 * group);
            tile.second[y] |= u64::from(alive & second) << (8 * group);
        }
    }
    Ok(tile)
}

fn take<const COUNT: usize>(bytes: &mut &[u8]) -> Result<[u8; COUNT], TileError> {
    let (taken, rest) = bytes.split_first_chunk().ok_or(TileError::Truncated)?;
    *bytes = rest;
    Ok(*taken)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Soup;

    fn soup(density: f64) -> Layer {
        let area = Rect::new(-60, -60, 130, 130);
        Soup::new(density, 1).cells(area).unwrap()
    }

    #[test]
    fn changes_turn_one_view_into_the_next() {
        let mut seen = Layer::default();
        for density in [0.4, 0.001, 0.0, 0.9] {
            let view = soup(density);
            let changes = encode(&seen, &view);
            decode(&changes, &mut seen).unwrap();

            assert_eq!(seen, view);
            assert!(encode(&seen, &view).is_empty());
        }
    }

    #[test]
    fn a_message_that_ends_early_is_refused() {
        let outcome = decode(&[0; 20], &mut Layer::default());
        assert_eq!(outcome, Err(TileError::Truncated));
    }
}
