use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use super::*;
use crate::engine::Strain::{First, Second};
use crate::simulation::{Clock, Playback};
use crate::testing::world_picture;

const BLINKER: &str = "OOO";
const GLIDER: &str = ".O./..O/OOO";
/// The second strain dies out in one generation.
const SHORT_CONTEST: &str = "OO....I./OO....I.";

#[test]
fn a_run_pauses_at_the_verdict_each_time_it_gets_there() {
    let mut simulation = plane_with(SHORT_CONTEST);
    act(&mut simulation, Action::PauseAtVerdict(true));

    for _ in 0..2 {
        act(&mut simulation, Action::Reset);
        assert_eq!(simulation.snapshot().status.verdict, None);

        act(&mut simulation, Action::Start);
        run_until_it_stops(&mut simulation);
        assert_eq!(
            simulation.snapshot().status.verdict.unwrap().to_string(),
            "User 1 wins: User 2 died out at generation 1"
        );
        assert_eq!(simulation.generation(), 1);
    }
}

#[test]
fn an_edit_starts_a_new_contest() {
    let mut simulation = plane_with(SHORT_CONTEST);
    act(&mut simulation, Action::Step);
    assert!(simulation.snapshot().status.verdict.is_some());

    act(&mut simulation, click(9, 9, Second));
    assert_eq!(simulation.snapshot().status.verdict, None);
}

#[test]
fn a_distant_goal_can_be_stopped() {
    let mut simulation = simulation_of(soup(100, 1));
    simulation.apply(Action::Seek(1 << 60)).unwrap();
    simulation.work(&Progress::default());

    act(&mut simulation, Action::Toggle);
    assert_eq!(simulation.due(), None);
}

#[test]
fn a_resting_board_reaches_a_distant_goal_at_once() {
    let mut simulation = plane_with(BLINKER);
    act(&mut simulation, Action::Seek(1_000_000_000_001));
    assert_eq!(world_picture(&*simulation.snapshot().world), "O/O/O");
}

#[test]
fn starting_during_a_seek_runs_on_from_the_goal() {
    let mut simulation = plane_with(GLIDER);
    simulation.apply(Action::Seek(40)).unwrap();
    simulation.apply(Action::Start).unwrap();
    let playback = simulation.snapshot().status.playback;
    assert_eq!(playback, Playback::Seeking { goal: 40 });

    simulation.work_until_idle();
    assert_eq!(simulation.generation(), 40);
    assert_eq!(simulation.snapshot().status.playback, Playback::Running);
}

#[test]
fn an_edit_that_interrupts_a_short_seek_lands_on_its_goal() {
    let mut simulation = plane_with(GLIDER);
    let interruption = Progress::default();
    interruption.cancel();

    simulation.apply(Action::Seek(200)).unwrap();
    simulation.work(&interruption);
    act(&mut simulation, click(0, 0, First));

    assert_eq!(simulation.generation(), 200);
}

#[test]
fn the_next_generation_is_due_by_the_clock_that_was_given() {
    let milliseconds = Arc::new(AtomicU64::new(0));
    let clock_time = milliseconds.clone();
    let clock = Clock::new(move || Duration::from_millis(clock_time.load(Ordering::Relaxed)));
    let mut simulation = plane_with(GLIDER).with_clock(clock);

    act(&mut simulation, Action::SetSpeed(Speed(100)));
    act(&mut simulation, Action::Start);
    simulation.work(&Progress::default());
    milliseconds.store(30, Ordering::Relaxed);

    assert_eq!(simulation.due(), Some(Duration::from_millis(70)));
}

#[test]
fn opening_another_world_stops_a_run() {
    let mut simulation = plane_with(GLIDER);
    let other = Arc::new(soup(10, 1));

    act(&mut simulation, Action::Start);
    act(&mut simulation, edit(Edit::Open(other), First));

    assert_eq!(simulation.snapshot().status.playback, Playback::Paused);
}

#[test]
fn the_chart_of_a_short_run_has_every_generation() {
    let mut simulation = plane_with(GLIDER);
    act(&mut simulation, Action::Seek(40));

    let chart = simulation.snapshot().status.chart.clone();
    let generations: Vec<u64> = chart.iter().map(|(generation, _)| *generation).collect();
    assert_eq!(generations, Vec::from_iter(0..=40));
}
