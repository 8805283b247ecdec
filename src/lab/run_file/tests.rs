//! What every experiment can do, by way of its file: stop, go on, and run in shards.

use super::{Migrate, RunFileError, read_runs, write_run};
use crate::engine::{BoardError, Progress};
use crate::lab::breed::{Breeding, BreedingExperiment};
use crate::lab::census::{CensusOf, Soups};
use crate::lab::experiment::{Experiment, InputPattern, Merger, Run};
use crate::lab::tournament::{Competition, Tournament};
use crate::lab::{Match, Shard, Sweep};
use crate::pattern::Pattern;

fn contestant(name: &str) -> InputPattern {
    InputPattern::contestant(&Pattern::built_in(name).unwrap()).unwrap()
}

fn tournament() -> Tournament {
    let mut matches = Match::new(1);
    matches.trials = 1500;
    matches.generations = 12;
    matches.size = Some((12, 12));
    Tournament {
        competition: Competition::Tournament,
        entrants: ["glider", "block", "r-pentomino"].map(contestant).into(),
        matches,
        keeps_games: true,
        has_own_rules: false,
    }
}

fn sweep() -> Sweep {
    let mut sweep = Sweep::new((8, 8), 1);
    sweep.trials = 5000;
    sweep.generations = 12;
    sweep.shares = vec![0.5, 1.0 / 3.0];
    sweep
}

fn census() -> CensusOf {
    CensusOf::Soups(Soups {
        size: (4, 4),
        ..Soups::new(300, 1)
    })
}

fn breeding() -> BreedingExperiment {
    let mut breeding = Breeding::new(1);
    breeding.population = 4;
    breeding.generations = 3;
    breeding.against = vec![Pattern::built_in("glider").unwrap()];
    BreedingExperiment::new(breeding).unwrap()
}

fn finished<E: Experiment>(parameters: E, shard: Shard) -> Run<E> {
    let run = Run::new(parameters, shard).unwrap();
    run.finish(&Progress::default()).unwrap()
}

fn after_one_round<E: Experiment>(parameters: E) -> Run<E> {
    let mut run = Run::new(parameters, Shard::WHOLE).unwrap();
    let outcome = run.play(&Progress::default(), |_| Err(BoardError::Cancelled));
    assert_eq!(outcome, Err(BoardError::Cancelled));
    run
}

fn text_of<E: Experiment>(run: &Run<E>) -> String {
    let mut bytes = Vec::new();
    write_run(run, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn read_back<E: Migrate>(run: &Run<E>) -> Run<E> {
    let command = run.parameters().command();
    read_runs(text_of(run).as_bytes(), command)
        .unwrap()
        .remove(0)
}

#[track_caller]
fn assert_resumes<E: Migrate>(parameters: E) {
    let stopped = after_one_round(parameters.clone());
    assert!(stopped.has_results());
    assert!(!stopped.is_finished());

    let resumed = read_back(&stopped).finish(&Progress::default()).unwrap();

    assert!(resumed == finished(parameters, Shard::WHOLE));
}

#[track_caller]
fn assert_shards_merge<E: Migrate>(parameters: E) {
    let mut merger = Merger::new();
    for shard in Shard::all(7) {
        let run = finished(parameters.clone(), shard);
        merger.add(read_back(&run)).unwrap();
    }

    assert!(merger.finish().unwrap() == finished(parameters, Shard::WHOLE));
}

#[test]
fn a_stopped_run_goes_on_from_its_file_to_the_results_of_an_unbroken_one() {
    assert_resumes(tournament());
    assert_resumes(sweep());
    assert_resumes(census());
    assert_resumes(breeding());
}

#[test]
fn shards_merge_into_the_results_of_a_single_run() {
    assert_shards_merge(tournament());
    assert_shards_merge(sweep());
    assert_shards_merge(census());
}

#[test]
fn a_change_to_any_digit_is_noticed() {
    let mut parameters = sweep();
    parameters.trials = 3;
    let text = text_of(&finished(parameters, Shard::WHOLE));

    for (index, digit) in text.match_indices(|sign: char| sign.is_ascii_digit()) {
        let other = if digit == "2" { "3" } else { "2" };
        let mut changed = text.clone();
        changed.replace_range(index..=index, other);

        assert!(
            read_runs::<Sweep>(changed.as_bytes(), "sweep").is_err(),
            "{changed}"
        );
    }
}

#[test]
fn a_file_may_be_reformatted() {
    let run = after_one_round(census());
    // This sorts the keys.
    let tree: serde_json::Value = serde_json::from_str(&text_of(&run)).unwrap();
    let reformatted = serde_json::to_string_pretty(&tree).unwrap();

    let runs = read_runs::<CensusOf>(reformatted.as_bytes(), "census").unwrap();

    assert_eq!(runs, [run]);
}

#[test]
fn a_run_of_another_command_is_called_that() {
    let text = text_of(&after_one_round(census()));

    let error = read_runs::<Sweep>(text.as_bytes(), "sweep").unwrap_err();

    assert!(matches!(error, RunFileError::OtherCommand("sweep")));
}

#[test]
fn results_that_the_parameters_could_not_give_are_refused() {
    let results = after_one_round(tournament()).into_results();
    let mut other = tournament();
    other.keeps_games = false;

    assert!(Run::with_results(other, Shard::WHOLE, results).is_none());
}

#[test]
fn an_extended_breeding_run_keeps_its_earlier_generations() {
    let mut run = finished(breeding(), Shard::WHOLE);
    let earlier = run.results().reports().to_vec();

    assert!(run.extend_to(&breeding().with_generations(5)).unwrap());
    let longer = read_back(&run).finish(&Progress::default()).unwrap();

    assert_eq!(longer.results().reports().len(), 6);
    assert_eq!(longer.results().reports()[..4], earlier);
}
