use std::collections::BTreeMap;

use super::parsed;
use crate::engine::{BoardError, Edges, Grid, Rule, Rules, Strain};
use crate::pattern::{Setup, SetupError, Surroundings};
use crate::testing::world_picture;
use crate::world::{Kind, STRAINS, World};

const LONG_ROW: &str = "x = 70, y = 1\n70o!";

fn grid(edges: Edges, width: u64, height: u64) -> Grid {
    Grid::new(edges, width, height).unwrap()
}

fn high_life() -> Rule {
    "B36/S23".parse().unwrap()
}

/// A bounded board of 5 x 3 under HighLife with the kill rule, where the second user is drawing.
fn small_board() -> Surroundings {
    Surroundings {
        kind: STRAINS,
        grid: Some(grid(Edges::Bounded, 5, 3)),
        rules: Rules {
            kill: true,
            ..high_life().into()
        },
        settings: BTreeMap::new(),
        user: Strain::Second,
    }
}

fn no_chosen_grid(world: &str) -> Surroundings {
    Surroundings {
        kind: Kind::named(world).unwrap(),
        grid: None,
        ..small_board()
    }
}

fn setup_in(surroundings: Surroundings) -> Setup {
    Setup {
        surroundings: Some(surroundings),
        ..Setup::default()
    }
}

fn opened(text: &str, setup: &Setup) -> Result<Box<dyn World>, SetupError> {
    setup.world_for(Some(&parsed(text)))
}

fn opened_in(text: &str, surroundings: Surroundings) -> Box<dyn World> {
    opened(text, &setup_in(surroundings)).unwrap()
}

#[test]
fn a_shape_of_one_strain_is_the_users_in_the_middle_of_the_chosen_grid() {
    let world = opened_in("OOO", small_board());
    assert_eq!(world_picture(&*world), "...../.III./.....");
    assert_eq!(world.grid().edges(), Edges::Bounded);
}

#[test]
fn a_shape_of_two_strains_keeps_its_owners() {
    let world = opened_in("OIO", small_board());
    assert_eq!(world_picture(&*world), "...../.OIO./.....");
}

#[test]
fn a_shape_is_centered_wherever_its_file_had_it() {
    let world = opened_in("#CXRLE Pos=900,900\nx = 3, y = 1\n3o!", small_board());
    assert_eq!(world_picture(&*world), "...../.III./.....");
}

#[test]
fn dead_margins_do_not_keep_a_shape_from_fitting() {
    let world = opened_in("OOO.........", small_board());
    assert_eq!(world_picture(&*world), "...../.III./.....");
}

#[test]
fn with_no_chosen_grid_a_shape_gets_the_plane() {
    let world = opened_in(LONG_ROW, no_chosen_grid("strains"));
    assert_eq!(world.grid(), Grid::UNBOUNDED);
}

#[test]
fn in_a_world_that_needs_edges_a_shape_gets_room() {
    let world = opened_in(LONG_ROW, no_chosen_grid("decay"));
    assert_eq!(world.kind().name, "decay");
    assert_eq!(world.grid(), grid(Edges::Wrap, 150, 100));
}

#[test]
fn a_shape_that_is_too_large_for_the_chosen_grid_does_not_fit() {
    let error = opened(LONG_ROW, &setup_in(small_board())).unwrap_err();
    assert!(matches!(
        error,
        SetupError::Board(BoardError::DoesNotFit { .. })
    ));
}

#[test]
fn where_edges_are_preferred_a_shape_gets_room_only_if_it_needs_it() {
    let setup = Setup {
        prefers_edges: true,
        ..setup_in(small_board())
    };
    assert_eq!(
        opened("OOO", &setup).unwrap().grid(),
        grid(Edges::Bounded, 5, 3)
    );
    assert_eq!(
        opened(LONG_ROW, &setup).unwrap().grid(),
        grid(Edges::Wrap, 150, 100)
    );
}

#[test]
fn a_file_with_its_own_grid_ignores_the_surroundings() {
    let world = opened_in("x = 1, y = 1, rule = B3/S23:T3,3\no!", small_board());
    assert_eq!(world_picture(&*world), ".../.O./...");
    assert_eq!(world.rules(), Rules::default());
}

#[test]
fn a_shape_that_states_no_rule_gets_the_present_one() {
    assert_eq!(opened_in("OOO", small_board()).rules(), small_board().rules);
}

#[test]
fn a_plain_rule_leaves_the_switches_as_they_are() {
    let rules = opened_in("x = 1, y = 1, rule = B3/S23\no!", small_board()).rules();
    assert_eq!(rules.life, Rule::LIFE);
    assert!(rules.kill);
}

#[test]
fn a_rule_for_two_strains_sets_the_switches_too() {
    let world = opened_in("x = 2, y = 1, rule = Immigration\nAB!", small_board());
    assert_eq!(world.rules(), Rules::default());
}

#[test]
fn a_shape_of_another_world_brings_its_world() {
    let world = opened_in("x = 1, y = 1, rule = Decay\nC!", small_board());
    assert_eq!(world.kind().name, "decay");
    assert_eq!(world.get((2, 1).into()), 3);
}

#[test]
fn the_present_worlds_settings_stay() {
    let mut pasture = no_chosen_grid("pasture");
    pasture.settings.insert("sight".to_owned(), 7.0);

    let world = opened_in("OOO", pasture);

    let after = Surroundings::of(&*world, Strain::First);
    assert_eq!(after.settings["sight"], 7.0);
}

#[test]
fn a_rule_or_grid_that_the_engine_lacks_is_refused_without_advice() {
    let error_for = |text| opened(text, &Setup::default()).unwrap_err().to_string();
    assert_eq!(
        error_for("x = 1, y = 1, rule = B2o/S2m34H\no!"),
        "Duolife has no rule B2o/S2m34H"
    );
    assert_eq!(
        error_for("x = 1, y = 1, rule = Life:K4,4*\no!"),
        "Duolife has no grid K4,4*"
    );
}

#[test]
fn to_board_names_the_rule_and_mentions_no_flag() {
    let error = parsed("x = 1, y = 1, rule = B2o/S2m34H\no!")
        .to_board()
        .unwrap_err();
    assert_eq!(error.to_string(), "Duolife has no rule B2o/S2m34H");
}

#[test]
fn a_lenient_setup_leaves_out_what_the_engine_lacks() {
    let setup = Setup {
        is_lenient: true,
        ..setup_in(no_chosen_grid("strains"))
    };
    let world = opened("x = 1, y = 1, rule = B2o/S2m34H:K4,4*\no!", &setup).unwrap();
    assert_eq!(world.rules().life, high_life());
    assert_eq!(world.grid(), Grid::UNBOUNDED);
}

#[test]
fn a_course_world_is_its_files_frame_in_the_present_world() {
    let pattern = parsed("0;1;0;0\n0;0;0;0\n0;0;0;0");
    let mut pasture = no_chosen_grid("pasture");
    pasture.grid = Some(grid(Edges::Wrap, 50, 50));

    let setup = Setup::for_course_world(&pattern, pasture);
    let world = setup.world_for(Some(&pattern)).unwrap();

    assert_eq!(world_picture(&*world), ".O../..../....");
    assert_eq!(world.grid().edges(), Edges::Wrap);
    assert_eq!(world.kind().name, "pasture");
    assert_eq!(world.rules().life, high_life());
}
