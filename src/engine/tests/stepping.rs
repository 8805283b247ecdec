//! Known results, sleeping tiles, limits and threads.

use super::GLIDER;
use crate::engine::{
    Board, BoardError, Edges, Engine, Grid, MAX_COORDINATE, MAX_TILED_COORDINATE, Point, Progress,
    Rect, Rule, Soup,
};
use crate::testing::{board_of, layer_of, picture};

const BLINKER_AND_BLOCK: &str = "OOO....II/.......II";

#[test]
fn ash_falls_asleep() {
    let mut board = board_of(BLINKER_AND_BLOCK, Edges::Unbounded);

    board.step(16).unwrap();

    assert_eq!(board.driver_mut().stepper.tiles_stepped(), 0);
}

#[test]
fn ash_skips_to_any_generation_in_the_right_phase() {
    let mut board = board_of(BLINKER_AND_BLOCK, Edges::Unbounded);

    board.step(1_000_000_000_001).unwrap();

    assert_eq!(board.generation(), 1_000_000_000_001);
    assert_eq!(picture(&board), "O......./O.....II/O.....II");
}

#[test]
fn a_glider_leaves_no_tiles_behind() {
    let mut board = board_of(GLIDER, Edges::Unbounded);
    board.set_engine(Engine::Tiles);

    board.step(40_000).unwrap();

    assert_eq!(board.bounds(), Some(Rect::new(10_000, 10_000, 3, 3)));
    let mut layer = board.into_layer();
    let tiles = layer.tiles_mut(&Progress::default()).unwrap();
    assert!(tiles.store_mut().slots().len() <= 9);
}

#[test]
fn growth_stops_at_the_memory_limit_with_the_board_whole() {
    let seeds: Rule = "B2/S".parse().unwrap();
    let mut board = board_of("OO/OI", Edges::Unbounded);
    board.set_rules(seeds.into());
    let mut unlimited = board.clone();
    board.set_engine(Engine::Tiles);
    board.driver_mut().stepper.set_tile_limit(30);

    assert_eq!(board.step(10_000), Err(BoardError::MemoryLimit));

    assert!(board.generation() > 0);
    unlimited.step(board.generation()).unwrap();
    assert!(board == unlimited);
}

#[test]
fn a_glider_stops_at_the_coordinate_limit() {
    let mut board = Board::new(Grid::UNBOUNDED);
    let near_the_limit = Point::new(MAX_COORDINATE - 300, 0);
    board.overlay(&layer_of(GLIDER), near_the_limit).unwrap();

    assert_eq!(board.step(10_000), Err(BoardError::CoordinateLimit));

    assert_eq!(board.population(), [5, 0]);
}

#[test]
fn a_glider_that_leaves_territory_stops_where_tiles_end() {
    let mut board = Board::new(Grid::UNBOUNDED);
    let near_the_limit = Point::new(MAX_TILED_COORDINATE - 300, 0);
    board.overlay(&layer_of(GLIDER), near_the_limit).unwrap();
    board.track_territory();

    assert_eq!(board.step(10_000), Err(BoardError::CoordinateLimit));

    assert_eq!(board.population(), [5, 0]);
}

#[test]
fn a_cell_past_the_coordinate_limit_is_refused() {
    let mut board = Board::new(Grid::UNBOUNDED);

    let outcome = board.set((i64::MAX, i64::MIN), None);

    assert_eq!(outcome, Err(BoardError::CoordinateLimit));
}

#[test]
fn the_thread_count_does_not_change_the_result() {
    assert!(large_soup_stepped_on(1) == large_soup_stepped_on(3));
}

fn large_soup_stepped_on(threads: usize) -> Board {
    let grid = Grid::new(Edges::Wrap, 1700, 1650).unwrap();
    let mut board = Board::new(grid);
    board.track_territory();
    board.fill(grid.extent(), Soup::new(0.37, 1)).unwrap();

    let builder = rayon::ThreadPoolBuilder::new().num_threads(threads);
    let pool = builder.build().unwrap();
    pool.install(|| board.step(20)).unwrap();
    board
}

#[test]
fn a_board_that_is_erased_between_passes_goes_on_as_a_fresh_copy_does() {
    for edges in [Edges::Wrap, Edges::Bounded, Edges::Unbounded] {
        let mut board = Board::new(Grid::new(edges, 200, 150).unwrap());
        board
            .fill(Rect::new(0, 0, 200, 150), Soup::new(0.1, 1))
            .unwrap();

        for turn in 0..100 {
            let side = 1 + turn % 60;
            board.erase(Rect::new(
                turn * 47 % 200 - 9,
                turn * 31 % 150 - 9,
                side,
                side / 4 + 1,
            ));
            let mut copy = board.clone();

            board.step(16).unwrap();
            copy.step(16).unwrap();

            assert_eq!(board, copy, "{edges}, turn {turn}");
        }
    }
}
