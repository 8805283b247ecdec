//! Boards as pictures, for tests: rows joined by `/`, with `.` dead, `O` first and `I` second.

mod any_rules;

use std::path::Path;

use proptest::test_runner::{Config, RngSeed};

use crate::engine::{Board, Edges, Grid, Layer, Point, Rect, Strain};
use crate::world::World;

pub use any_rules::any_rules;

pub fn cells_of(picture: &str) -> Vec<(Point, Strain)> {
    let mut cells = Vec::new();
    for (y, row) in picture.split('/').enumerate() {
        for (x, letter) in row.chars().enumerate() {
            let strain = match letter {
                '.' => continue,
                'I' => Strain::Second,
                _ => Strain::First,
            };
            cells.push((Point::new(x as i64, y as i64), strain));
        }
    }
    cells
}

pub fn layer_of(picture: &str) -> Layer {
    Layer::from_cells(cells_of(picture)).unwrap()
}

/// A board of the picture's size.
pub fn board_of(picture: &str, edges: Edges) -> Board {
    let rows: Vec<&str> = picture.split('/').collect();
    let width = rows[0].len() as u64;
    let height = rows.len() as u64;

    let mut board = Board::new(Grid::new(edges, width, height).unwrap());
    for (point, strain) in cells_of(picture) {
        board.set(point, Some(strain)).unwrap();
    }
    board
}

pub fn draw(area: Rect, cell: impl Fn(Point) -> Option<Strain>) -> String {
    let mut rows = Vec::new();
    for y in area.y..area.bottom() {
        let mut row = String::new();
        for x in area.x..area.right() {
            row.push(letter_of(cell(Point::new(x, y))));
        }
        rows.push(row);
    }
    rows.join("/")
}

fn letter_of(cell: Option<Strain>) -> char {
    match cell {
        None => '.',
        Some(Strain::First) => 'O',
        Some(Strain::Second) => 'I',
    }
}

/// The whole of a board with edges, or the live part of one without.
pub fn picture(board: &Board) -> String {
    let area = board.grid().rect().or(board.bounds());
    draw(area.unwrap_or_default(), |point| board.get(point))
}

/// The live cells of any world.
pub fn world_picture(world: &dyn World) -> String {
    let live = world.live();
    draw(world.extent().unwrap_or_default(), |point| live.get(point))
}

/// Settings for property tests: seeded, so that a failure repeats.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1970),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..Config::default()
    }
}

/// Checks the part of a page after its marker against what the code gives.
/// With `UPDATE_DOCS=1` it rewrites that part instead.
pub fn assert_generated(page: &str, text: &str) {
    const MARKER: &str =
        "<!-- The rest is generated: UPDATE_DOCS=1 cargo test --lib generated -->\n\n";

    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(page);
    let old = std::fs::read_to_string(&path).unwrap().replace('\r', "");
    let introduction = old.split(MARKER).next().unwrap();
    let new = format!("{introduction}{MARKER}{text}");

    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(path, new).unwrap();
        return;
    }
    assert!(
        old == new,
        "{page} is out of date; run UPDATE_DOCS=1 cargo test --lib generated"
    );
}

/// A macrocell file in which every cell of a square of 2^`levels` a side is alive.
pub fn solid_macrocell(levels: u32) -> String {
    let mut text = format!("[M2]\n{}\n", "********$".repeat(8));
    for level in 4..=levels {
        let child = level - 3;
        text.push_str(&format!("{level} {child} {child} {child} {child}\n"));
    }
    text
}
