//! Lab > Tournament.

use std::io::{self, Write};
use std::sync::Arc;

use super::report::{ExperimentReport, Page, WatchedGame};
use crate::editor::error::EditorError;
use crate::editor::jobs::Job;
use crate::editor::library::{Library, LibrarySection, Shape, ShapeId};
use crate::editor::platform::FileSystem;
use crate::engine::{BoardError, Progress, fresh_seed};
use crate::lab::tournament::{self, Pairing, RankingRow};
use crate::lab::{Match, Shard, distinct_names, ranking};
use crate::pattern::Pattern;

/// More would not fit in the grid of pairings.
const MAX_ENTRANTS: usize = 64;
const USUAL_ENTRANTS: [&str; 4] = ["Acorn", "Diehard", "Glider", "R-pentomino"];

#[derive(Clone, Debug)]
pub struct TournamentForm {
    pub entrants: Vec<ShapeId>,
    pub parameters: Match,
    pub page: Page,
    /// The pairing to watch, as two places in the ranking, and its trial. All count from 1.
    pub places: [usize; 2],
    pub trial: u64,
    /// The state of the library in which `entrants` mean what the user chose.
    revision: u64,
}

impl TournamentForm {
    /// The shapes that can enter: those of a match, and those in the library's folder.
    pub fn candidates(library: &Library) -> impl Iterator<Item = (ShapeId, &Shape)> {
        library.contestants().chain(Self::in_folder(library))
    }

    pub fn in_folder(library: &Library) -> impl Iterator<Item = (ShapeId, &Shape)> {
        let shapes = library.in_section(LibrarySection::Folder);
        shapes.filter(|(_, shape)| !shape.is_scene())
    }

    pub(in crate::editor) fn objection(&self) -> Option<String> {
        if (2..=MAX_ENTRANTS).contains(&self.entrants.len()) {
            return None;
        }
        Some(format!("Choose 2 to {MAX_ENTRANTS} shapes."))
    }

    /// The form as the user left it, with other entrants if the library has changed since.
    pub(super) fn after(last: Option<&Self>, library: &Library) -> Self {
        let mut form = last.cloned().unwrap_or_else(|| Self {
            entrants: usual_entrants(library),
            parameters: Match::new(fresh_seed()),
            page: Page::Parameters,
            places: [1, 2],
            trial: 1,
            revision: library.revision(),
        });
        if form.revision != library.revision() {
            form.entrants = usual_entrants(library);
            form.revision = library.revision();
        }
        form
    }

    pub(super) fn job(&self, library: &Library) -> Option<Job<TournamentReport>> {
        let parameters = self.parameters;
        let chosen = self.entrants.iter().filter_map(|&id| library.get(id));
        let entrants: Vec<Shape> = chosen.cloned().collect();
        if entrants.len() < 2 {
            return None;
        }

        let job = Job::new("Playing", move |progress, files| {
            TournamentReport::play(parameters, &entrants, progress, files)
        });
        Some(job.on_all_cores())
    }

    pub(super) fn show_results(&mut self) {
        self.page = Page::Results;
        self.places = [1, 2];
    }
}

#[derive(Debug)]
pub struct TournamentReport {
    pub parameters: Match,
    /// The best first.
    pub standings: Vec<RankingRow>,
    /// The wins of each place in the ranking, counted from 0, against each other.
    pub wins: Vec<Vec<u64>>,
    shapes: Vec<Pattern>,
    /// Which of the shapes has each place.
    entrant_at: Vec<usize>,
}

impl TournamentReport {
    fn play(
        parameters: Match,
        entrants: &[Shape],
        progress: &Progress,
        files: &dyn FileSystem,
    ) -> Result<Self, EditorError> {
        let mut shapes = Vec::new();
        for entrant in entrants {
            progress.check()?;
            shapes.push(Arc::unwrap_or_clone(entrant.read(files)?));
        }
        let names: Vec<String> = entrants.iter().map(|shape| shape.name().into()).collect();
        let names = distinct_names(&names);

        let played = tournament::play(&parameters, &shapes, Shard::WHOLE, progress)?;
        let standings = tournament::standings(&names, &played);
        let entrant_at: Vec<usize> = standings
            .iter()
            .filter_map(|standing| names.iter().position(|name| *name == standing.name))
            .collect();
        Ok(Self {
            parameters,
            standings,
            wins: wins_by_place(&played, &entrant_at),
            shapes,
            entrant_at,
        })
    }

    /// The trial that the form has chosen, unless it names a place that the ranking lacks.
    pub(in crate::editor) fn trial(
        &self,
        form: &TournamentForm,
    ) -> Option<Result<WatchedGame, BoardError>> {
        let shapes = self.pairing(form.places)?;
        Some(WatchedGame::of_trial(&self.parameters, shapes, form.trial))
    }

    /// The shapes at two places, counted from 1, in the order in which they played.
    fn pairing(&self, places: [usize; 2]) -> Option<[&Pattern; 2]> {
        let one = *self.entrant_at.get(places[0].checked_sub(1)?)?;
        let other = *self.entrant_at.get(places[1].checked_sub(1)?)?;
        Some([&self.shapes[one.min(other)], &self.shapes[one.max(other)]])
    }
}

fn wins_by_place(played: &[Pairing], entrant_at: &[usize]) -> Vec<Vec<u64>> {
    let count = entrant_at.len();
    let mut place_of = vec![0; count];
    for (place, &entrant) in entrant_at.iter().enumerate() {
        place_of[entrant] = place;
    }

    let mut wins = vec![vec![0; count]; count];
    for game in played {
        let [first, second] = game.pairing.map(|entrant| place_of[entrant]);
        wins[first][second] = game.wins[0];
        wins[second][first] = game.wins[1];
    }
    wins
}

impl ExperimentReport for TournamentReport {
    fn file_stem(&self) -> &'static str {
        "tournament"
    }

    fn write_csv(&self, output: &mut dyn Write) -> io::Result<()> {
        ranking::write_csv(&self.standings, output)
    }
}

fn usual_entrants(library: &Library) -> Vec<ShapeId> {
    let built_in = library.in_section(LibrarySection::BuiltIn);
    let usual = built_in.filter(|(_, shape)| USUAL_ENTRANTS.contains(&shape.name()));
    usual.map(|(id, _)| id).collect()
}
