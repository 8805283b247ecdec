//! The ghost of the board some generations on, were the shape in hand placed where it is.
//!
//! It is worked out off the event loop, and again whenever the shape or the board changes.

use std::sync::{Arc, Weak};

use super::placing::held_corner;
use crate::editor::document::tool::{Direction, Tool};
use crate::editor::document::{Document, DocumentId};
use crate::editor::jobs::Job;
use crate::editor::preferences::Preferences;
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
    /// The forecast being computed, kept to avoid starting a duplicate job.
    in_flight: Option<ForecastJob>,
}

struct ForecastJob {
    input: ForecastInput,
    progress: Weak<Progress>,
    is_cancelled: bool,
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

    /// Gives a job to start if the forecast is out of date. There is never more than one at a time.
    pub fn update(
        &mut self,
        document: &Document,
        preferences: &Preferences,
    ) -> Option<Job<Forecast>> {
        let wanted = ForecastInput::of(document, preferences);
        self.latest
            .take_if(|latest| wanted.is_none() || latest.input.document != document.id());

        if let Some(job) = &mut self.in_flight
            && let Some(progress) = job.progress.upgrade()
        {
            if !wanted.is_some_and(|wanted| wanted.is_close_to(&job.input)) {
                progress.cancel();
                job.is_cancelled = true;
            }
            return None;
        }

        let input = wanted?;
        // A job that ended with no forecast and no cancel has failed, and would only fail again.
        if self
            .in_flight
            .as_ref()
            .is_some_and(|job| !job.is_cancelled && job.input == input)
        {
            return None;
        }
        if self
            .latest
            .as_ref()
            .is_some_and(|latest| latest.input == input)
        {
            return None;
        }
        let job = input.clone().job(document.board().clone());
        let progress = job.progress();
        self.in_flight = Some(ForecastJob {
            input,
            progress,
            is_cancelled: false,
        });
        Some(job)
    }

    pub fn finish(&mut self, forecast: Forecast) {
        self.in_flight = None;
        self.latest = Some(forecast);
    }
}

impl Forecast {
    pub fn generations(&self) -> u64 {
        self.input.generations
    }
}

impl ForecastInput {
    /// What the ghost should show now, if anything.
    fn of(document: &Document, preferences: &Preferences) -> Option<Self> {
        let board = document.board();
        let has_future = board.kind().has_strains && document.unsupported().is_none();
        if !preferences.switches.outcome || !has_future {
            return None;
        }

        let shape = match &document.tool {
            Tool::Holding(shape) => Some(Placement {
                clip: shape.clip().clone(),
                owner: shape.owner(document.user()),
                corner: held_corner(document)?,
            }),
            _ if document.selection().is_some()
                && document.session().duel_status().duel.is_none() =>
            {
                None
            }
            _ => return None,
        };
        // A running board shows its outcome by itself.
        if shape.is_none() && document.status().playback.is_moving() {
            return None;
        }

        let revision = document.session().revision();
        let generations = preferences.outcome_generations;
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

    fn job(self, board: BoardView) -> Job<Forecast> {
        Job::hidden(move |progress, _| {
            // A cancelled job's result is not used, so any error means that growth has hit a limit.
            let outlook = self.compute(&board, progress).unwrap_or(None);
            Ok(Forecast {
                input: self,
                outlook,
            })
        })
    }

    fn compute(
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

/// Turns the forecast on, and takes it to the next of the usual distances.
pub fn move_forecast(preferences: &mut Preferences, direction: Direction) {
    let generations = preferences.outcome_generations;
    let mut distances = DISTANCES.into_iter();
    let next = match direction {
        Direction::Forward => distances.find(|&distance| distance > generations),
        Direction::Back => distances.rfind(|&distance| distance < generations),
    };
    preferences.outcome_generations = next.unwrap_or(generations);
    preferences.switches.outcome = true;
}
