use super::*;
use crate::engine::Strain::{First, Second};
use crate::engine::{Rect, Rules, Soup};
use crate::simulation::SimulationError;
use crate::testing::world_picture;

const BLINKER: &str = "......./OOO..../.......";

fn shared(picture: &str) -> Simulation {
    let mut simulation = simulation_of(board_of(picture, Edges::Bounded));
    act(&mut simulation, Action::Share(true));
    simulation
}

fn picture(simulation: &Simulation) -> String {
    world_picture(&*simulation.snapshot().world)
}

#[test]
fn reset_gives_the_starting_cells_under_the_present_rules() {
    let mut simulation = shared(BLINKER);
    let rules = Rules {
        kill: true,
        ..Rules::default()
    };
    act(&mut simulation, Action::Step);
    act(&mut simulation, edit(Edit::Rules(rules), First));
    act(&mut simulation, Action::Reset);

    assert_eq!(picture(&simulation), BLINKER);
    assert_eq!(shown(&simulation).rules(), rules);
    assert_eq!(simulation.generation(), 0);
}

#[test]
fn after_reset_no_stroke_is_replayed() {
    let mut simulation = shared(BLINKER);
    act(&mut simulation, Action::Step);
    act(&mut simulation, click(6, 0, Second));
    act(&mut simulation, Action::Reset);
    act(&mut simulation, Action::Step);

    assert_eq!(picture(&simulation), ".O...../.O...../.O.....");
}

#[test]
fn a_side_takes_back_only_its_own_cells() {
    let mut simulation = shared("....");
    let stroke = (0..3).map(|x| Point::new(x, 0)).collect();
    act(&mut simulation, edit(Edit::Draw(stroke), First));
    act(&mut simulation, click(1, 0, Second));

    act(&mut simulation, Action::Retract(First));
    assert_eq!(picture(&simulation), ".I..");
    assert_eq!(simulation.snapshot().status.can_retract, [false, true]);
}

#[test]
fn taking_back_a_clear_brings_the_run_back_with_its_start() {
    let mut simulation = shared(BLINKER);
    act(&mut simulation, Action::Step);
    act(&mut simulation, edit(Edit::Clear, Second));

    act(&mut simulation, Action::Retract(Second));
    assert_eq!(simulation.generation(), 1);

    act(&mut simulation, Action::Reset);
    assert_eq!(picture(&simulation), BLINKER);
}

#[test]
fn an_edit_that_others_have_built_on_and_run_cannot_be_taken_back() {
    let mut simulation = shared(BLINKER);
    act(&mut simulation, click(5, 0, First));
    act(&mut simulation, click(6, 0, Second));
    act(&mut simulation, Action::Step);

    let outcome = simulation.apply(Action::Retract(First));
    assert_eq!(outcome, Err(SimulationError::NothingToUndo));
}

fn random(seed: u64, by: Strain) -> Action {
    let random = Edit::Random {
        area: Rect::new(0, 0, 7, 3),
        soup: Soup::new(0.5, seed),
        settings: Vec::new(),
    };
    edit(random, by)
}

#[test]
fn replacements_in_a_row_undo_to_the_drawing_before_them() {
    // It has room for the random cells that may follow it.
    let blank = board_of("......../......../........", Edges::Bounded);
    let new_board = Edit::Open(std::sync::Arc::new(blank));
    let replacements = [
        edit(Edit::Clear, Second),
        random(1, Second),
        edit(new_board, Second),
        Action::Reset,
    ];
    for first in &replacements {
        for second in &replacements {
            let mut simulation = shared(BLINKER);
            act(&mut simulation, Action::Step);
            act(&mut simulation, click(6, 0, Second));
            let drawing = picture(&simulation);

            act(&mut simulation, first.clone());
            // A running board steps between two taps.
            act(&mut simulation, Action::Step);
            act(&mut simulation, second.clone());

            act(&mut simulation, Action::Retract(Second));
            assert_eq!(picture(&simulation), drawing, "{first:?}, {second:?}");
            act(&mut simulation, Action::Reset);
            assert_eq!(picture(&simulation), BLINKER, "{first:?}, {second:?}");
        }
    }
}

#[test]
fn an_edit_between_two_replacements_is_what_undo_gives() {
    let mut simulation = shared(BLINKER);
    act(&mut simulation, edit(Edit::Clear, First));
    act(&mut simulation, click(0, 0, Second));
    act(&mut simulation, random(1, First));

    act(&mut simulation, Action::Retract(First));
    assert_eq!(picture(&simulation), "I....../......./.......");
}

#[test]
fn undo_gives_a_soup_that_was_the_other_sides_or_had_replaced_nothing() {
    for (start, by) in [(BLINKER, Second), ("......./......./.......", First)] {
        let mut simulation = shared(start);
        act(&mut simulation, random(1, by));
        let soup = picture(&simulation);
        act(&mut simulation, edit(Edit::Clear, First));

        act(&mut simulation, Action::Retract(First));
        assert_eq!(picture(&simulation), soup);
    }
}

#[test]
fn a_clear_that_both_sides_press_can_still_be_undone() {
    let mut simulation = shared(BLINKER);
    act(&mut simulation, edit(Edit::Clear, First));
    act(&mut simulation, edit(Edit::Clear, Second));

    act(&mut simulation, Action::Retract(Second));
    assert_eq!(picture(&simulation), BLINKER);
}

#[test]
fn either_side_can_undo_a_reset_that_took_their_drawing() {
    for side in Strain::BOTH {
        let mut simulation = shared("..");
        act(&mut simulation, Action::Step);
        act(&mut simulation, click(0, 0, Second));
        act(&mut simulation, Action::Reset);

        act(&mut simulation, Action::Retract(side));
        assert_eq!(picture(&simulation), "I.");
    }
}
