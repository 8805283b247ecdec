use super::*;
use crate::engine::Strain::{First, Second};
use crate::engine::{BoardError, Rect, SeededRng};
use crate::lab::Ending;
use crate::pattern::Pattern;
use crate::simulation::{FURTHEST_COUNTED_GOAL, Leap, Playback, SimulationError, counted_around};
use crate::testing::{layer_of, solid_macrocell};

const GLIDER: &str = ".O./..O/OOO";
const BLINKER: &str = "OOO";
const FAR: u64 = 1 << 40;

fn gun() -> Simulation {
    let pattern = Pattern::built_in("gosper-glider-gun").unwrap();
    simulation_of(pattern.to_board().unwrap())
}

fn vast_board() -> Board {
    let pattern: Pattern = solid_macrocell(24).parse().unwrap();
    pattern.to_board().unwrap()
}

fn is_counted(simulation: &Simulation) -> bool {
    shown(simulation).territory().is_some()
}

/// A glider and a block that destroy each other, and a block that outlives them.
fn distant_collision(apart: i64) -> Board {
    let mut board = board_of(".I./..I/III", Edges::Unbounded);
    let block = layer_of("OO/OO");
    board.overlay(&block, Point::new(apart, apart)).unwrap();
    board.overlay(&block, Point::new(-9, 9)).unwrap();
    board
}

#[test]
fn a_far_goal_is_reached_with_few_checkpoints_and_without_the_count() {
    let mut simulation = plane_with(GLIDER);
    act(&mut simulation, Action::Seek(FAR));

    let way = (FAR / 4) as i64;
    assert_eq!(shown(&simulation).bounds(), Some(Rect::new(way, way, 3, 3)));
    assert!(!is_counted(&simulation));
    assert!(simulation.timeline().checkpoints() <= 3 * 40);
}

#[test]
fn a_near_goal_keeps_the_count() {
    let mut simulation = plane_with(BLINKER);
    act(&mut simulation, Action::Seek(FURTHEST_COUNTED_GOAL));
    act(&mut simulation, Action::Seek(2 * FURTHEST_COUNTED_GOAL));
    assert_eq!(shown(&simulation).territory(), Some([5, 0]));
}

#[test]
fn stepping_back_from_afar_gives_the_generation_before() {
    let mut simulation = gun();
    act(&mut simulation, Action::Seek(FAR));
    let reached = shown(&simulation);

    act(&mut simulation, Action::StepBack);

    let mut before = shown(&simulation);
    assert_eq!(before.generation(), FAR - 1);
    before.step(1).unwrap();
    assert_eq!(before, reached);
}

#[test]
fn a_step_back_leaves_a_checkpoint_near_enough_for_the_next() {
    let mut simulation = plane_with(GLIDER);
    act(&mut simulation, Action::Seek(FAR));
    act(&mut simulation, Action::StepBack);

    let checkpoint = simulation.timeline().stored_before(FAR - 2);
    assert!(FAR - checkpoint.unwrap().generation() < 1000);
}

#[test]
fn a_leap_can_be_stopped_on_its_way() {
    let mut simulation = gun();
    let interruption = Progress::default();
    interruption.cancel();
    simulation.apply(Action::Seek(FAR)).unwrap();
    simulation.work(&interruption);

    act(&mut simulation, Action::Stop);

    assert_eq!(simulation.due(), None);
    assert!(simulation.generation() < FAR);
}

#[test]
fn undoing_a_leap_brings_the_count_back() {
    let mut simulation = plane_with(GLIDER);
    act(&mut simulation, Action::Step);
    act(&mut simulation, Action::Step);
    let counted = shown(&simulation);
    act(&mut simulation, Action::Seek(FAR));

    act(&mut simulation, Action::Undo);

    assert_eq!(shown(&simulation), counted);
}

#[test]
fn the_count_goes_on_exactly_over_generations_that_were_leapt() {
    let mut expected = board_of(GLIDER, Edges::Unbounded);
    expected.track_territory();
    let mut simulation = simulation_of(expected.clone());
    act(&mut simulation, Action::Seek(FAR));
    act(&mut simulation, Action::Reset);

    act(&mut simulation, Action::Seek(3000));

    expected.step(3000).unwrap();
    assert_eq!(shown(&simulation), expected);
    let chart = simulation.snapshot().status.chart.clone();
    let (last_counted, _) = counted_around(&chart, 3000).last().unwrap();
    assert_eq!(*last_counted, 3000);
}

#[test]
fn any_generation_comes_back_across_leaps_and_far_edits() {
    const EDITED: u64 = 1 << 30;
    let start = board_of(GLIDER, Edges::Unbounded);
    let mut edited = start.clone();
    edited.step(EDITED).unwrap();
    let blinker = [(0, 0), (1, 0), (2, 0)].map(Point::from);
    for cell in blinker {
        edited.set(cell, Some(First)).unwrap();
    }
    let mut simulation = simulation_of(start.clone());
    act(&mut simulation, Action::Seek(EDITED));
    act(&mut simulation, edit(Edit::Draw(blinker.into()), First));

    let mut rng = SeededRng::new(2, 0);
    for _ in 0..20 {
        let digits = [8, 30, 31, 50][rng.below(4) as usize];
        let goal = rng.below(1 << digits);
        act(&mut simulation, Action::Seek(goal));

        let mut expected = if goal < EDITED { &start } else { &edited }.clone();
        expected.step(goal - expected.generation()).unwrap();
        assert_eq!(shown(&simulation).layer(), expected.layer(), "{goal}");
    }
}

#[test]
fn a_leap_finds_the_very_generation_of_an_extinction() {
    let mut one_by_one = distant_collision(1003);
    let expected = crate::lab::contest(&mut one_by_one, 5000, Default::default());
    let expected = expected.unwrap().unwrap();
    assert_eq!(expected.ending, Ending::Extinction);
    let mut simulation = simulation_of(distant_collision(1003));

    act(&mut simulation, Action::Seek(FAR));

    let verdict = simulation.snapshot().status.verdict.unwrap();
    assert_eq!(verdict.to_string(), expected.to_string());
    assert_eq!(simulation.generation(), FAR);
}

#[test]
fn a_leaping_run_pauses_at_an_extinction() {
    let mut simulation = simulation_of(distant_collision(1003 + (1 << 30)));
    act(&mut simulation, Action::PauseAtVerdict(true));
    act(&mut simulation, Action::SetLeap(Leap::TENS[5]));
    act(&mut simulation, Action::Start);

    run_until_it_stops(&mut simulation);

    assert!(shown(&simulation).population().contains(&0));
    act(&mut simulation, Action::StepBack);
    assert!(!shown(&simulation).population().contains(&0));
}

#[test]
fn a_leap_speed_goes_from_one_multiple_to_the_next() {
    let mut simulation = plane_with(GLIDER);
    act(&mut simulation, Action::Step);
    act(&mut simulation, Action::SetLeap(Leap::TENS[3]));
    act(&mut simulation, Action::Start);

    let mut generations = Vec::new();
    while simulation.generation() < 3_000_000 {
        simulation.work(&Progress::default());
        generations.push(simulation.generation());
    }

    assert!(
        generations.ends_with(&[1_000_000, 2_000_000, 3_000_000]),
        "{generations:?}"
    );
}

#[test]
fn a_run_stops_at_the_last_generation_and_says_why() {
    let mut simulation = plane_with(BLINKER);
    act(&mut simulation, Action::Seek(u64::MAX - 5));
    act(&mut simulation, Action::Start);

    run_until_it_stops(&mut simulation);

    let limit = SimulationError::Board(BoardError::GenerationLimit);
    assert_eq!(simulation.generation(), u64::MAX);
    assert_eq!(simulation.snapshot().status.halt, Some(limit.clone()));
    assert_eq!(simulation.apply(Action::Step), Err(limit));
}

#[test]
fn a_glider_stops_at_the_end_of_the_plane() {
    let mut simulation = plane_with(GLIDER);
    act(&mut simulation, Action::Seek(u64::MAX));

    let snapshot = simulation.snapshot();
    assert_eq!(
        snapshot.status.halt,
        Some(BoardError::CoordinateLimit.into())
    );
    assert_eq!(snapshot.status.playback, Playback::Paused);
    assert_eq!(snapshot.status.counts.population(), [5, 0]);
}

#[test]
fn a_torus_that_repeats_goes_far_with_its_count() {
    let mut simulation = simulation_of(board_of(
        ".O..../..O.../OOO.../....../....../......",
        Edges::Wrap,
    ));
    act(&mut simulation, Action::Seek(24 * 10));
    let after_some_laps = shown(&simulation);

    act(&mut simulation, Action::Seek(24 * FAR));

    assert_eq!(shown(&simulation).layer(), after_some_laps.layer());
    assert_eq!(shown(&simulation).territory(), after_some_laps.territory());
}

#[test]
fn an_edit_after_a_leap_leaves_the_count_suspended_until_it_is_restarted() {
    let mut simulation = plane_with(BLINKER);
    act(&mut simulation, Action::Seek(FAR));
    act(&mut simulation, click(9, 9, Second));
    assert!(!is_counted(&simulation));

    act(&mut simulation, edit(Edit::Recount, First));
    act(&mut simulation, Action::Step);

    assert_eq!(shown(&simulation).territory(), Some([5, 1]));
}

#[test]
fn a_count_cannot_be_restarted_on_cells_that_tiles_cannot_hold() {
    let mut simulation = plane_with(GLIDER);
    act(&mut simulation, Action::Seek(FAR));
    assert!(simulation.apply(edit(Edit::Recount, First)).is_err());
}

#[test]
fn a_vast_board_starts_without_the_count_and_steps() {
    let mut simulation = simulation_of(vast_board());
    assert!(!is_counted(&simulation));

    act(&mut simulation, Action::Step);

    // The corners survive, and a cell is born beside each other cell of the rim.
    assert_eq!(shown(&simulation).population(), [4 * ((1 << 24) - 1), 0]);
}

#[test]
fn a_cell_drawn_too_far_out_suspends_the_count() {
    let mut simulation = plane_with(BLINKER);
    act(&mut simulation, click(1 << 50, 0, First));
    act(&mut simulation, Action::Step);

    assert_eq!(simulation.generation(), 1);
    assert!(!is_counted(&simulation));
}

#[test]
fn a_shared_board_neither_leaps_nor_loses_its_count() {
    let mut simulation = plane_with(BLINKER);
    act(&mut simulation, Action::SetLeap(Leap::SHORTEST));

    act(&mut simulation, Action::Share(true));

    assert_eq!(simulation.snapshot().status.leap, None);
    let leap = simulation.apply(Action::SetLeap(Leap::SHORTEST));
    assert_eq!(leap, Err(SimulationError::CannotLeap));
    let far_click = simulation.apply(click(1 << 50, 0, First));
    assert_eq!(far_click, Err(SimulationError::TooLargeToShare));
}

#[test]
fn a_leaping_run_keeps_to_the_history_budget() {
    const BUDGET: usize = 200_000;
    let mut simulation = gun();
    act(&mut simulation, Action::SetHistoryBudget(BUDGET));
    act(&mut simulation, Action::SetLeap(Leap::TWOS[5]));
    act(&mut simulation, Action::Start);

    for _ in 0..50 {
        simulation.work(&Progress::default());
        assert!(simulation.history_bytes() <= BUDGET);
    }
    assert!(simulation.generation() > 1 << 34);
}
