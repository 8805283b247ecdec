//! A simulation with limits on its memory and time.

use std::sync::Arc;
use std::time::Duration;

use super::{act, click, edit, plane_with, run_until_it_stops, shown};
use crate::engine::{Progress, Rules, Strain};
use crate::simulation::limits::FrameCosts;
use crate::simulation::{Action, Edit, Simulation, SimulationError, SimulationLimits};

const FULL: SimulationError = SimulationError::Full { mebibytes: 1 };

fn limits(rest: Duration) -> SimulationLimits {
    SimulationLimits {
        world_bytes: 16 << 10,
        rest_after: Arc::new(move |_| rest),
    }
}

/// A plane on which an exploding rule has run into the limit.
fn exploded() -> Simulation {
    let mut simulation = plane_with("OO").with_limits(limits(Duration::ZERO));
    let rules = Rules {
        life: "B12345678/S012345678".parse().unwrap(),
        ..Rules::default()
    };
    act(&mut simulation, edit(Edit::Rules(rules), Strain::First));
    act(&mut simulation, Action::Start);
    run_until_it_stops(&mut simulation);
    simulation
}

#[test]
fn a_run_stops_at_the_memory_limit_and_says_why() {
    assert_eq!(exploded().snapshot().status.halt, Some(FULL));
}

#[test]
fn a_full_board_does_not_start_again() {
    assert_eq!(exploded().apply(Action::Start), Err(FULL));
}

#[test]
fn a_full_board_takes_no_edit_that_needs_more_memory() {
    let far_click = click(5000, 0, Strain::First);
    assert_eq!(exploded().apply(far_click), Err(FULL));
}

#[test]
fn a_full_board_takes_an_edit_that_needs_no_more() {
    assert_eq!(exploded().apply(click(0, 0, Strain::First)), Ok(()));
}

#[test]
fn reset_ends_a_halt() {
    let mut simulation = exploded();

    act(&mut simulation, Action::Reset);

    assert_eq!(simulation.snapshot().status.halt, None);
    assert_eq!(shown(&simulation).population(), [2, 0]);
}

#[test]
fn a_running_board_rests_as_long_as_it_is_told() {
    let limits = limits(Duration::from_secs(10));
    let mut simulation = plane_with("OOO").with_limits(limits);
    act(&mut simulation, Action::Start);

    simulation.work(&Progress::default());

    assert!(simulation.due() > Some(Duration::from_secs(9)));
}

#[test]
fn a_board_is_only_charged_for_slow_frames_that_keep_coming() {
    let slow = Duration::from_millis(20);
    let mut costs = FrameCosts::default();

    let estimates = [slow; 3].map(|took| costs.estimate(took));

    assert_eq!(estimates, [Duration::ZERO, Duration::ZERO, slow]);
}
