//! Periods on a torus, held to a search that tries every move against every earlier generation.

use crate::engine::{Board, Edges, Grid, Point, Progress, Rect, Rules, SeededRng, Strain};
use crate::lab::period::displacement;
use crate::lab::torus_shape::TorusShape;
use crate::lab::{Period, period};

const LIMIT: u64 = 24;
/// The last three make many patterns that stand still, or move, or are symmetric.
const RULES: [&str; 5] = ["B3/S23", "B36/S23", "B2/S", "B1357/S1357", "B/S012345678"];

fn random_torus(rng: &mut SeededRng) -> Board {
    let width = 3 + rng.below(10);
    let height = 3 + rng.below(10);
    let mut board = Board::new(Grid::new(Edges::Wrap, width, height).unwrap());
    let rule = RULES[rng.below(RULES.len() as u64) as usize];
    board.set_rules(Rules {
        life: rule.parse().unwrap(),
        ..Rules::default()
    });

    // Cells are repeated along strides, since symmetry is what makes an anchor hard to choose.
    let whole = board.grid().extent();
    let strains = 1 + rng.below(2);
    let mut stride = rng.point_in(whole);
    for _ in 0..1 + rng.below(6) {
        if rng.chance(0.3) {
            stride = rng.point_in(whole);
        }
        if rng.chance(0.3) {
            stride.y = 0;
        }

        let strain = Strain::BOTH[rng.below(strains) as usize];
        let mut point = rng.point_in(whole);
        while board.get(point).is_none() {
            board.set(point, Some(strain)).unwrap();
            point = point.plus(stride);
        }
    }
    board
}

fn is_moved_by(earlier: &Board, later: &Board, offset: Point) -> bool {
    let mut cells = earlier.cells();
    cells.all(|(point, strain)| later.get(point.plus(offset)) == Some(strain))
}

fn naive_displacement(earlier: &Board, later: &Board) -> Option<Point> {
    if earlier.population() != later.population() {
        return None;
    }

    let Rect { width, height, .. } = earlier.grid().extent();
    let around_origin = Rect::new(-width / 2, -height / 2, width, height);
    let mut moves: Vec<Point> = around_origin.points().collect();
    moves.sort_by_key(|offset| (offset.x.pow(2) + offset.y.pow(2), offset.y, offset.x));
    moves
        .into_iter()
        .find(|&offset| is_moved_by(earlier, later, offset))
}

fn naive_period(start: &Board) -> Option<Period> {
    let mut history: Vec<Board> = Vec::new();
    let mut board = start.clone();
    while board.generation() <= LIMIT && board.population() != [0, 0] {
        for earlier in &history {
            if let Some(displacement) = naive_displacement(earlier, &board) {
                return Some(Period {
                    generations: board.generation() - earlier.generation(),
                    displacement,
                    lead_in: earlier.generation(),
                });
            }
        }
        history.push(board.clone());
        board.step(1).unwrap();
    }
    None
}

fn moved_at_random(board: &Board, rng: &mut SeededRng) -> Board {
    let offset = rng.point_in(board.grid().extent());
    let mut moved = Board::new(board.grid());
    moved.overlay(board.layer(), offset).unwrap();
    moved
}

#[test]
fn the_period_on_a_torus_is_that_of_a_naive_search() {
    for seed in 0..2000 {
        let board = random_torus(&mut SeededRng::new(seed, 0));

        let found = period(&board, LIMIT, &Progress::default()).unwrap();

        assert_eq!(found, naive_period(&board), "seed {seed}");
    }
}

#[test]
fn a_move_keeps_the_fingerprint() {
    for seed in 0..10_000 {
        let mut rng = SeededRng::new(seed, 0);
        let board = random_torus(&mut rng);

        let moved = moved_at_random(&board, &mut rng);

        let expected = TorusShape::of(&board).fingerprint();
        assert_eq!(
            TorusShape::of(&moved).fingerprint(),
            expected,
            "seed {seed}"
        );
    }
}

#[test]
fn the_shortest_of_the_moves_that_fit_is_found() {
    for seed in 0..10_000 {
        let mut rng = SeededRng::new(seed, 0);
        let board = random_torus(&mut rng);
        let moved = moved_at_random(&board, &mut rng);

        let found = displacement(&board, &moved).unwrap();

        assert_eq!(found, naive_displacement(&board, &moved), "seed {seed}");
    }
}
