use crate::engine::{BoardError, Progress};
use crate::lab::tally::Rate;
use crate::lab::{Match, Tally};
use crate::pattern::Pattern;

fn shapes(names: [&str; 2]) -> [Pattern; 2] {
    names.map(|name| Pattern::built_in(name).unwrap())
}

fn play(parameters: Match, names: [&str; 2]) -> Result<Tally, BoardError> {
    parameters.play(shapes(names).each_ref(), &Progress::default())
}

#[test]
fn a_shape_against_itself_is_exactly_even() {
    let mut parameters = Match::new(1);
    parameters.trials = 40;

    let tally = play(parameters, ["r-pentomino"; 2]).unwrap();

    assert_eq!(tally.wins[0], tally.wins[1]);
    assert!(tally.wins[0] > 0);
    assert!(tally.met > 0);
}

#[test]
fn an_odd_number_of_trials_is_rounded_up() {
    let mut parameters = Match::new(1);
    parameters.trials = 39;

    let tally = play(parameters, ["block"; 2]).unwrap();

    assert_eq!(tally.trials(), 40);
}

#[test]
fn wins_go_to_the_shape_and_not_to_the_strain() {
    let mut parameters = Match::new(1);
    parameters.size = Some((2000, 2000));
    parameters.trials = 6;

    let tally = play(parameters, ["block", "beehive"]).unwrap();

    assert_eq!(tally.wins, [0, 6]);
    assert_eq!(tally.draws, 0);
    assert_eq!(tally.met, 0);
}

#[test]
fn no_cell_is_lost_to_overlap_in_either_game_of_a_pair() {
    let shapes = shapes(["acorn", "glider"]);
    let mut parameters = Match::new(3);
    parameters.size = Some((12, 12));

    for pair in 0..100 {
        let first = parameters.trial(shapes.each_ref(), 2 * pair).unwrap();
        let second = parameters.trial(shapes.each_ref(), 2 * pair + 1).unwrap();
        assert_eq!(first.population(), [7, 5]);
        assert_eq!(second.population(), [5, 7]);
    }
}

#[test]
fn shapes_that_cannot_be_placed_are_an_error() {
    let mut parameters = Match::new(1);
    parameters.size = Some((3, 3));

    let outcome = play(parameters, ["glider"; 2]);

    let why = "the two shapes do not fit apart on a board of 3 x 3";
    let error = outcome.unwrap_err();
    assert!(matches!(error, BoardError::NoRoom { .. }));
    assert_eq!(error.to_string(), why);
}

#[test]
fn an_interval_counts_a_pair_as_one_sample() {
    assert_eq!(Rate::of(100.0, 200).to_string(), "50.0% (40.4 to 59.6)");
}
