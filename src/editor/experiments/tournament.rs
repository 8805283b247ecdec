//! Lab > Tournament.

use std::io::{self, Write};
use std::sync::Arc;

use super::trial::open_trial;
use super::{ExperimentReport, Page};
use crate::editor::dialogs::Dialog;
use crate::editor::error::EditorError;
use crate::editor::jobs;
use crate::editor::library::{Library, LibrarySection, Shape, ShapeId};
use crate::editor::state::Editor;
use crate::engine::{Progress, fresh_seed};
use crate::lab::tournament::{self, Pairing, RankingRow};
use crate::lab::{Match, distinct_names, ranking};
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
        let shapes = library.on(LibrarySection::Folder);
        shapes.filter(|(_, shape)| !shape.is_scene())
    }

    pub(in crate::editor) fn objection(&self) -> Option<String> {
        if (2..=MAX_ENTRANTS).contains(&self.entrants.len()) {
            return None;
        }
        Some(format!("Choose 2 to {MAX_ENTRANTS} shapes."))
    }

    fn turn_to_results(&mut self) {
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
    ) -> Result<Self, EditorError> {
        let mut shapes = Vec::new();
        for entrant in entrants {
            progress.check()?;
            shapes.push(Arc::unwrap_or_clone(entrant.read()?));
        }
        let names: Vec<String> = entrants.iter().map(|shape| shape.name().into()).collect();
        let names = distinct_names(&names);

        let played = tournament::play(&parameters, &shapes, (0, 1), progress)?;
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

pub(in crate::editor) fn offer(editor: &mut Editor) {
    let library = editor.library();
    let last = editor.experiments().tournament_form.clone();
    let mut form = last.unwrap_or_else(|| {
        Box::new(TournamentForm {
            entrants: usual_entrants(library),
            parameters: Match::new(fresh_seed()),
            page: Page::Parameters,
            places: [1, 2],
            trial: 1,
            revision: library.revision(),
        })
    });

    if form.revision != library.revision() {
        form.entrants = usual_entrants(library);
        form.revision = library.revision();
    }
    form.parameters.rules = editor.front().board().rules();
    form.parameters.scoring = editor.preferences().scoring();
    editor.ask(Dialog::Tournament(form));
}

fn usual_entrants(library: &Library) -> Vec<ShapeId> {
    let built_in = library.on(LibrarySection::BuiltIn);
    let usual = built_in.filter(|(_, shape)| USUAL_ENTRANTS.contains(&shape.name()));
    usual.map(|(id, _)| id).collect()
}

/// Plays a tournament. Its dialog stays open for the report.
pub(in crate::editor) fn play(editor: &mut Editor, form: Box<TournamentForm>) {
    let parameters = form.parameters;
    let chosen = form.entrants.iter();
    let entrants: Vec<Shape> = chosen
        .filter_map(|&id| editor.library().get(id).cloned())
        .collect();
    editor.ask(Dialog::Tournament(form));
    if entrants.len() < 2 {
        return;
    }

    let work = move |progress: &Progress| TournamentReport::play(parameters, &entrants, progress);
    jobs::start_on_all_cores(editor, "Playing", work, show_report);
}

fn show_report(editor: &mut Editor, report: TournamentReport) {
    let experiments = editor.experiments_mut();
    experiments.tournament = Some(Arc::new(report));
    if let Some(form) = &mut experiments.tournament_form {
        form.turn_to_results();
    }

    match editor.dialogs_mut().top_mut() {
        Some(Dialog::Tournament(form)) => form.turn_to_results(),
        _ => editor.say("The tournament is done. Lab > Tournament shows it."),
    }
}

/// Opens the start of the chosen trial of the chosen pairing in a tab.
pub(in crate::editor) fn watch(editor: &mut Editor, form: &TournamentForm) {
    if let Some(report) = editor.experiments().tournament.clone()
        && let Some(shapes) = report.pairing(form.places)
    {
        open_trial(editor, &report.parameters, shapes, form.trial);
    }
}
