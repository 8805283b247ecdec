//! The scenes of two strains.

use std::collections::BTreeSet;

use duolife::{
    Board, Ending, Grid, Point, Progress, Relationship, Rules, Strain, period, relationship,
};

use super::{assert_description_says, board, pattern, verdict_on};

pub const NAMES: &[&str] = &[
    "circle-1",
    "circle-2",
    "circle-3",
    "comeback",
    "converts",
    "coral-reef",
    "harlequins",
    "maze-race",
    "mutualist-flock",
    "parasite",
    "pinwheel",
    "siege",
    "silent-partner",
    "turncoat",
    "two-cells",
];

fn board_at(name: &str, generation: u64) -> Board {
    let mut board = board(name);
    board.step(generation).unwrap();
    board
}

/// A board like `board`, with only some of its cells.
fn part_of(board: &Board, is_kept: impl Fn(Point, Strain) -> bool) -> Board {
    let mut part = Board::new(board.grid());
    for (point, strain) in board.cells() {
        if is_kept(point, strain) {
            part.set(point, Some(strain)).unwrap();
        }
    }
    part
}

#[track_caller]
fn assert_wipes_out_the_other(winner: Strain, board: Board) {
    let verdict = verdict_on(board);

    assert_eq!(verdict.winner, Some(winner));
    assert_eq!(verdict.ending, Ending::Extinction);
}

#[test]
fn three_rules_beat_each_other_in_a_circle() {
    for (name, rules) in [
        ("circle-1", "Life vs Diamoeba"),
        ("circle-2", "Diamoeba vs 34 Life"),
        ("circle-3", "34 Life vs Life"),
    ] {
        assert_eq!(Ok(board(name).rules()), rules.parse());
        assert!(board(name).cells().eq(board("circle-1").cells()), "{name}");
        assert_wipes_out_the_other(Strain::First, board(name));
    }
}

#[test]
fn the_parasite_dies_out_alone() {
    let mut alone = part_of(&board("parasite"), |_, strain| strain == Strain::Second);
    alone.set_rules(board("parasite").rules());

    alone.step(100).unwrap();

    assert_eq!(alone.population(), [0, 0]);
}

#[test]
fn among_its_host_the_parasite_fills_the_board() {
    assert_eq!(board_at("parasite", 200).population(), [0, 72 * 54]);
}

#[test]
fn conversion_decides_who_takes_the_crowd() {
    let mut without = board("converts");
    without.set_rules(without.rules().life.into());

    assert_wipes_out_the_other(Strain::Second, board("converts"));
    assert_wipes_out_the_other(Strain::First, without);
}

#[test]
fn the_comeback_is_won_from_far_behind() {
    assert_eq!(board_at("comeback", 259).population(), [306, 24]);
    assert_eq!(verdict_on(board("comeback")).winner, Some(Strain::Second));
    assert_description_says("comeback", "24 cells against 306");
}

#[test]
fn the_lone_reef_falls_behind_and_then_outgrows_the_four() {
    let [four, one] = board_at("coral-reef", 200).population();
    assert!(2 * one < four);

    let [four, one] = board_at("coral-reef", 1000).population();
    assert!(one > four);
}

#[test]
fn the_harlequins_line_up_every_120_generations() {
    let verdict = verdict_on(board("harlequins"));

    assert_eq!(verdict.ending, Ending::Repeat(120));
}

#[test]
fn each_harlequin_keeps_both_strains() {
    let later = board_at("harlequins", 120);

    for columns in [0..19, 19..45, 45..68] {
        for rows in [0..22, 22..44] {
            let one = part_of(&later, |at, _| {
                columns.contains(&at.x) && rows.contains(&at.y)
            });

            assert!(!one.population().contains(&0), "{columns:?}, {rows:?}");
        }
    }
}

#[test]
fn the_maze_race_is_won_by_two_cells() {
    let verdict = verdict_on(board("maze-race"));

    assert_eq!(verdict.ending, Ending::Repeat(1));
    assert_eq!(verdict.score(), [1820, 1818]);
}

#[test]
fn the_flock_flies_forever() {
    let verdict = verdict_on(board("mutualist-flock"));

    assert_eq!(verdict.ending, Ending::Repeat(240));
}

#[test]
fn the_strains_of_the_flock_need_each_other() {
    let flock = pattern("mutualist-flock");

    let found = relationship(&flock, Rules::default(), 200, &Progress::default());

    assert_eq!(found, Ok(Relationship::Mutualism));
}

#[test]
fn each_side_of_the_pinwheel_is_the_others_quarter_turn() {
    const LAST_ROW: i64 = 79;
    let board = board("pinwheel");

    for (point, strain) in board.cells() {
        let turned = (LAST_ROW - point.y, point.x);

        assert_eq!(board.get(turned), Some(strain.other()));
    }
}

#[test]
fn the_pinwheel_ends_in_a_draw() {
    let verdict = verdict_on(board("pinwheel"));

    assert_eq!(verdict.winner, None);
    assert_eq!(verdict.score(), [128, 128]);
}

#[test]
fn the_besieged_fort_falls_at_generation_520() {
    let verdict = verdict_on(board("siege"));

    assert_eq!(verdict.winner, Some(Strain::First));
    assert_eq!(verdict.ending, Ending::Extinction);
    assert_eq!(verdict.generation, 520);
}

#[test]
fn without_the_kill_rule_the_fort_wins() {
    let mut gentle = board("siege");
    gentle.set_rules(Rules::default());

    assert_eq!(verdict_on(gentle).winner, Some(Strain::Second));
}

#[test]
fn every_glider_of_the_silent_partners_gun_is_user_1s() {
    let mut board = board_at("silent-partner", 120);

    for _ in 0..30 {
        let between_gun_and_eater = part_of(&board, |at, _| (14..30).contains(&at.y));
        let [first, second] = between_gun_and_eater.population();
        assert!(first >= 5);
        assert_eq!(second, 0);

        board.step(1).unwrap();
    }
    assert_eq!(verdict_on(board).ending, Ending::Repeat(30));
}

#[test]
fn neither_half_of_the_silent_partners_gun_fires_alone() {
    for owner in [Strain::First, Strain::Second] {
        let mut half = part_of(&board("silent-partner"), |_, strain| strain == owner);
        half.step(1000).unwrap();

        let found = period(&half, 100, &Progress::default()).unwrap().unwrap();

        assert!(found.generations <= 2, "{owner:?} is still at work");
    }
}

/// The strain of the cells that the board did not start with, if they are a glider in flight.
fn strain_in_flight(board: &Board, start: &BTreeSet<(i64, i64)>) -> Option<Strain> {
    let mut newcomers = part_of(board, |at, _| !start.contains(&(at.x, at.y)));
    let strain = match newcomers.population() {
        [5, 0] => Strain::First,
        [0, 5] => Strain::Second,
        _ => return None,
    };

    newcomers.set_grid(Grid::UNBOUNDED);
    let found = period(&newcomers, 4, &Progress::default()).unwrap()?;
    (found.displacement != Point::default()).then_some(strain)
}

#[test]
fn the_turncoat_changes_strain_eight_times() {
    let mut board = board("turncoat");
    let start = board.cells().map(|(at, _)| (at.x, at.y)).collect();

    let mut strains = Vec::new();
    for _ in 0..620 {
        board.step(1).unwrap();
        strains.extend(strain_in_flight(&board, &start));
    }
    strains.dedup();

    assert_eq!(strains.len() - 1, 8);
    assert_eq!(board.population(), [5, 0]);
}

#[test]
fn two_cells_take_the_whole_board() {
    let verdict = verdict_on(board("two-cells"));

    assert_eq!(board("two-cells").population(), [103, 2]);
    assert_eq!(verdict.winner, Some(Strain::Second));
    assert_eq!(verdict.ending, Ending::Extinction);
}
