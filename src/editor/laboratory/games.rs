//! The games of a run: listing them, and opening one in a tab.

use std::sync::Arc;

use super::view::RunView;
use crate::editor::document::Contents;
use crate::editor::jobs::Job;
use crate::engine::{Board, BoardError, Strain};
use crate::lab::experiment::Run;
use crate::lab::numerals::with_commas;
use crate::lab::tournament::{Pairing, Tournament};
use crate::lab::{AnyRun, Goal, PlayedSoup, Sweep, runs_of, user_name};

/// Of the three runs of an analysis.
pub const ANALYSIS_TITLES: [&str; 3] = ["Together", "User 1 alone", "User 2 alone"];

/// The games that are listed together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameGroup {
    Pairing(Pairing),
    /// The soups of the combination at this place in a sweep.
    Combination(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameChoice {
    /// The game at this place in its group.
    Listed(GameGroup, usize),
    /// The soup of a census that has this seed.
    SampleSoup(u64),
    /// A game of the best seed that has been bred.
    Champion,
    /// One of the three runs of an analysis.
    AnalysisRun(usize),
}

/// The start of one game, to be opened in a tab.
pub struct WatchedGame {
    pub contents: Contents,
    /// What the status line says of it.
    pub caption: String,
}

impl WatchedGame {
    fn new(board: Board, name: &str, caption: String) -> Self {
        Self {
            contents: Contents::of_game(board, name),
            caption,
        }
    }
}

/// The games of a group that have been played. Rows are made on request, since they may be many.
pub enum GameList<'a> {
    Trials(&'a Run<Tournament>, Pairing),
    Soups(&'a Run<Sweep>, usize),
}

impl GameList<'_> {
    pub fn group(&self) -> GameGroup {
        match *self {
            Self::Trials(_, pairing) => GameGroup::Pairing(pairing),
            Self::Soups(_, combination) => GameGroup::Combination(combination),
        }
    }

    pub fn count(&self) -> usize {
        match *self {
            Self::Trials(run, pairing) => {
                let played = run.results().pairings.get(&pairing);
                played.map_or(0, |played| played.tally.trials() as usize)
            }
            Self::Soups(run, combination) => {
                let trials = run.parameters().trials as usize;
                trials.min(run.results().len().saturating_sub(combination * trials))
            }
        }
    }

    /// The first soup that ended as most did, or else the first game.
    pub fn typical(&self) -> usize {
        let Self::Soups(run, combination) = *self else {
            return 0;
        };
        let winner_of = |index| soup_at(run, combination, index).and_then(|soup| soup.winner());
        let ending_in = |winner| (0..self.count()).filter(move |&index| winner_of(index) == winner);
        let outcomes = [None, Some(Strain::First), Some(Strain::Second)];
        let commonest = outcomes
            .into_iter()
            .max_by_key(|&winner| ending_in(winner).count());
        commonest
            .and_then(|winner| ending_in(winner).next())
            .unwrap_or(0)
    }

    pub fn headings(&self) -> Vec<&'static str> {
        match self {
            Self::Trials(..) => vec![
                "Trial",
                "User 1 is",
                "Winner",
                "Last cells",
                "Ended at generation",
            ],
            Self::Soups(..) => vec!["Soup", "Winner", "Last cells", "Ended at generation"],
        }
    }

    /// It may be short, for a run that has kept only its tallies.
    pub fn row(&self, index: usize) -> Vec<String> {
        let mut row = vec![with_commas(index as u64 + 1)];
        match *self {
            Self::Trials(run, pairing) => {
                let names = names_in_trial(run.parameters(), pairing, index as u64);
                row.push(names[0].clone());
                let played = run.results().pairings.get(&pairing);
                if let Some((_, end)) = played.and_then(|played| played.games.get(index)) {
                    let winner = end.winner.map(|strain| names[strain.index()].as_str());
                    row.extend(ending(
                        winner,
                        end.population,
                        end.generation,
                        end.is_unfinished,
                    ));
                }
            }
            Self::Soups(run, combination) => {
                if let Some(soup) = soup_at(run, combination, index) {
                    let winner = soup.winner().map(user_name);
                    row.extend(ending(
                        winner,
                        soup.population,
                        soup.generation,
                        soup.is_unfinished,
                    ));
                }
            }
        }
        row
    }
}

fn ending(
    winner: Option<&str>,
    population: [u64; 2],
    generation: u64,
    is_unfinished: bool,
) -> [String; 3] {
    let [first, second] = population.map(with_commas);
    let mut time = with_commas(generation);
    if is_unfinished {
        time.push_str(", unfinished");
    }
    [
        winner.unwrap_or("A draw").to_owned(),
        format!("{first} to {second}"),
        time,
    ]
}

fn names_in_trial(tournament: &Tournament, pairing: Pairing, trial: u64) -> [String; 2] {
    let names = tournament.names();
    Tournament::entrants_by_strain(pairing, trial).map(|entrant| names[entrant].clone())
}

fn soup_at(run: &Run<Sweep>, combination: usize, index: usize) -> Option<PlayedSoup> {
    let sweep = run.parameters();
    let end = run
        .results()
        .get(combination * sweep.trials as usize + index)?;
    Some(PlayedSoup::new(sweep.seed_of(index as u64), *end))
}

/// Its result is none if the run has no such game.
pub fn watch_job(view: Arc<RunView>, choice: GameChoice) -> Job<Option<WatchedGame>> {
    Job::new("Opening", move |_, _| Ok(start_of(&view.run, choice)?))
}

fn start_of(run: &AnyRun, choice: GameChoice) -> Result<Option<WatchedGame>, BoardError> {
    match (run, choice) {
        (AnyRun::Tournament(run), GameChoice::Listed(GameGroup::Pairing(pairing), index)) => {
            if !run.results().pairings.contains_key(&pairing) {
                return Ok(None);
            }
            start_of_trial(run.parameters(), pairing, index as u64).map(Some)
        }
        (AnyRun::Sweep(run), GameChoice::Listed(GameGroup::Combination(combination), index)) => {
            start_of_soup(run, combination, index)
        }
        (AnyRun::Census(run), GameChoice::SampleSoup(seed)) => {
            let board = run
                .parameters()
                .soups()
                .map(|soups| soups.board(seed))
                .transpose()?;
            let caption = "This is the first soup of the census in which that was found.";
            Ok(board.map(|board| WatchedGame::new(board, "Sample Soup", caption.into())))
        }
        (AnyRun::Breeding(run), GameChoice::Champion) => {
            let breeding = run.parameters().breeding();
            let (name, caption) = match breeding.goal {
                Goal::Victory => (
                    "Champion's Fight",
                    "User 1 is the champion. In the arena, the strain that grows more wins.",
                ),
                Goal::Partnership => (
                    "Partnership",
                    "Press A to see each strain with and without the other.",
                ),
            };
            let board = run.results().exhibition(breeding)?;
            Ok(board.map(|board| WatchedGame::new(board, name, caption.into())))
        }
        (AnyRun::Analysis(run), GameChoice::AnalysisRun(index)) => {
            let shape = run.parameters().board.in_one_piece()?;
            let mut starts = runs_of(shape.layer(), shape.rules())?
                .into_iter()
                .zip(ANALYSIS_TITLES);
            let caption = format!("{}, on the unbounded plane.", run.parameters().board.name());
            Ok(starts
                .nth(index)
                .map(|(board, title)| WatchedGame::new(board, title, caption)))
        }
        _ => Ok(None),
    }
}

fn start_of_trial(
    tournament: &Tournament,
    pairing: Pairing,
    trial: u64,
) -> Result<WatchedGame, BoardError> {
    let [first, second] = names_in_trial(tournament, pairing, trial);
    let name = format!("Trial {}", trial + 1);
    let caption = format!("{name}: User 1 is {first}, and User 2 is {second}.");
    Ok(WatchedGame::new(
        tournament.trial(pairing, trial)?,
        &name,
        caption,
    ))
}

fn start_of_soup(
    run: &Run<Sweep>,
    combination: usize,
    index: usize,
) -> Result<Option<WatchedGame>, BoardError> {
    let sweep = run.parameters();
    let Some(soup) = soup_at(run, combination, index) else {
        return Ok(None);
    };
    let board = sweep.start(sweep.combinations()[combination], soup.seed)?;
    let caption = format!(
        "This soup has the seed {}, and ends at generation {}.",
        soup.seed,
        with_commas(soup.generation)
    );
    Ok(Some(WatchedGame::new(
        board,
        &format!("Soup {}", index + 1),
        caption,
    )))
}
