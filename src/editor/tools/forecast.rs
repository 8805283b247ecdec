//! The ghost of the board some generations on, were the shape in hand placed where it is.
//!
//! It is worked out off the event loop, and again whenever the shape or the board changes.

use std::sync::{Arc, Weak};

use super::placing::held_corner;
use crate::editor::document::DocumentId;
use crate::editor::document::tool::Tool;
use crate::editor::document::tool::phases::Direction;
use crate::editor::jobs;
use crate::editor::state::Editor;
use crate::engine::{BoardError, Point, Progress, Strain};
use crate::lab::Outlook;
use crate::session::{BoardView, Revision};
use crate::world::{Clip, Counts};

/// The distances, in generations, that the keys go through.
const DISTANCES: [u64; 10] = [5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000];
pub const FURTHEST_FORECAST: u64 = 10_000;

#[derive(Default)]
pub struct Forecaster {
    latest: Option<Forecast>,
    /// The question that a job is at, for as long as that job lives.
    in_flight: Option<(ForecastInput, Weak<Progress>)>,
}

pub struct Forecast {
    input: ForecastInput,
    /// None if the board is too large to look ahead.
    pub outlook: Option<Outlook>,
}

#[derive(Clone, PartialEq)]
struct ForecastInput {
    document: DocumentId,
    /// These tell one state of the board from another.
    board: (Revision, u64, Counts),
    shape: Option<Placement>,
    generations: u64,
}

#[derive(Clone, PartialEq)]
struct Placement {
    clip: Arc<Clip>,
    owner: Option<Strain>,
    corner: Point,
}

impl Forecaster {
    /// It may be a moment behind the pointer.
    pub fn latest(&self) -> Option<&Forecast> {
        self.latest.as_ref()
    }
}

impl Forecast {
    pub fn generations(&self) -> u64 {
        self.input.generations
    }
}

impl ForecastInput {
    /// What the ghost should show now, if anything.
    fn of(editor: &Editor) -> Option<Self> {
        let document = editor.front();
        let board = document.board();
        let has_future = board.kind().has_strains && document.unsupported().is_none();
        if !editor.preferences().switches.outcome || !has_future {
            return None;
        }

        let shape = match document.tool() {
            Tool::Holding(shape) => Some(Placement {
                clip: shape.clip().clone(),
                owner: shape.owner(document.user()),
                corner: held_corner(editor)?,
            }),
            _ if document.selection().is_some() && document.status().duel.is_none() => None,
            _ => return None,
        };
        // A running board shows its outcome by itself.
        if shape.is_none() && document.status().playback.is_moving() {
            return None;
        }

        let revision = document.session().revision();
        let generations = editor.preferences().outcome_generations;
        Some(Self {
            document: document.id(),
            board: (revision, board.generation(), document.status().counts),
            shape,
            generations: generations.clamp(1, FURTHEST_FORECAST),
        })
    }

    /// On a running board, an answer for a moment ago is better than never finishing one.
    fn is_close_to(&self, other: &Self) -> bool {
        self.document == other.document
            && self.shape == other.shape
            && self.generations == other.generations
    }

    fn answer(
        &self,
        board: &BoardView,
        progress: &Progress,
    ) -> Result<Option<Outlook>, BoardError> {
        let Some(shape) = &self.shape else {
            return board.outlook(None, self.generations, progress);
        };
        let mut cells = shape.clip.cells().clone();
        if let Some(owner) = shape.owner {
            cells = cells.given_to(owner);
        }
        let cells = cells.moved(shape.corner.minus(shape.clip.frame().corner()))?;
        board.outlook(Some(&cells), self.generations, progress)
    }
}

/// The usual distance that is next further or nearer than this one, if there is one.
pub fn next_distance(generations: u64, direction: Direction) -> Option<u64> {
    let mut distances = DISTANCES.into_iter();
    match direction {
        Direction::Forward => distances.find(|&distance| distance > generations),
        Direction::Back => distances.rfind(|&distance| distance < generations),
    }
}

/// Starts a job if the ghost is out of date. There is never more than one.
pub fn update_forecast(editor: &mut Editor) {
    let wanted = ForecastInput::of(editor);
    let front = editor.front().id();
    let forecaster = editor.forecaster_mut();
    forecaster
        .latest
        .take_if(|latest| wanted.is_none() || latest.input.document != front);

    if let Some((asked, job)) = &forecaster.in_flight
        && let Some(job) = job.upgrade()
    {
        if !wanted.is_some_and(|wanted| wanted.is_close_to(asked)) {
            job.cancel();
        }
        return;
    }

    let answered = forecaster.latest.as_ref().map(|latest| &latest.input);
    if let Some(input) = wanted
        && answered != Some(&input)
    {
        ask(editor, input);
    }
}

fn ask(editor: &mut Editor, input: ForecastInput) {
    let board = editor.front().board().clone();
    let asked = input.clone();

    let work = move |progress: &Progress| {
        let outlook = match input.answer(&board, progress) {
            Ok(outlook) => outlook,
            Err(BoardError::Cancelled) => return None,
            // Growth has reached a limit.
            Err(_) => None,
        };
        Some(Forecast { input, outlook })
    };
    let job = jobs::start_unseen(editor, work, |editor, forecast| {
        let forecaster = editor.forecaster_mut();
        forecaster.in_flight = None;
        if forecast.is_some() {
            forecaster.latest = forecast;
        }
        update_forecast(editor);
    });
    editor.forecaster_mut().in_flight = Some((asked, job));
}
