//! The laboratory from the editor: analysis, and the search for mutualists.

use std::sync::Arc;

use crate::editor::document::Document;
use crate::editor::error::EditorError;
use crate::editor::jobs::Job;
use crate::editor::library::Shape;
use crate::engine::{Board, BoardError, Progress, Rect, fresh_seed};
use crate::lab::objects::Classification;
use crate::lab::{Colorings, Period, Relationship};
use crate::lab::{joined_across_seam, period, relationship, runs_of};
use crate::pattern::Pattern;
use crate::world::World;

const GENERATIONS: u64 = 200;
const PERIOD_GENERATIONS: u64 = 2000;
/// Of a larger shape only the first and last generation are shown, and a shorter period sought.
const MAX_ANIMATED_TILES: usize = 64;
const OFFERED_FINDS: usize = 24;

#[derive(Clone, Debug)]
pub struct Analysis {
    /// "board" or "selection".
    pub subject: &'static str,
    pub classification: Classification,
    pub has_both_strains: bool,
    pub period: Option<Period>,
    pub period_limit: u64,
    pub relationship: Relationship,
    /// The three runs at each generation shown: together, and each strain alone.
    pub frames: Arc<Vec<[Board; 3]>>,
    /// What the search for mutualists came to, and the first of its finds.
    pub search: Option<(String, Vec<Shape>)>,
}

/// What is being studied.
struct AnalysisSubject {
    shape: Pattern,
    /// The board itself, unless only a selection of it is meant.
    board: Option<Board>,
}

impl AnalysisSubject {
    fn of(world: &dyn World, selection: Option<Rect>) -> Result<Self, EditorError> {
        let board = match (selection, world.contest()) {
            (None, Some(contest)) => Some(contest.board().clone()),
            _ => None,
        };
        let cells = match &board {
            // A shape that lies across the seam of a torus is studied in one piece.
            Some(board) if !world.is_empty() => joined_across_seam(board)?.0,
            _ => world.live_in(selection.unwrap_or(Rect::PLANE)),
        };
        let cells = cells.normalized();
        if cells.tree().is_some() {
            return Err(EditorError::TooLargeToStudy);
        }
        Ok(Self {
            shape: Pattern::from_layer(cells).with_rules(world.rules()),
            board,
        })
    }

    fn analyze(&self, progress: &Progress) -> Result<Analysis, BoardError> {
        let rules = self.shape.rules();
        let is_small = self.shape.layer().fits_in_tiles(MAX_ANIMATED_TILES);
        let period_limit = if is_small {
            PERIOD_GENERATIONS
        } else {
            GENERATIONS
        };
        let runs = runs_of(self.shape.layer(), rules)?;
        let together = self.board.as_ref().unwrap_or(&runs[0]);

        Ok(Analysis {
            subject: if self.board.is_some() {
                "board"
            } else {
                "selection"
            },
            classification: Classification::of(together, period_limit, progress)?,
            has_both_strains: self.shape.has_both_strains(),
            period: period(together, period_limit, progress)?,
            period_limit,
            relationship: relationship(&self.shape, rules, GENERATIONS, progress)?,
            frames: Arc::new(frames(runs, is_small, progress)?),
            search: None,
        })
    }

    fn search(&self, progress: &Progress) -> Result<(String, Vec<Shape>), BoardError> {
        let rules = self.shape.rules();
        let colorings = Colorings::search(&self.shape, rules, GENERATIONS, fresh_seed(), progress)?;
        let finds = (0..OFFERED_FINDS)
            .map_while(|index| colorings.shape(index))
            .filter_map(|find| Shape::loaded(Arc::new(find), None))
            .collect();
        Ok((colorings.to_string(), finds))
    }
}

fn frames(
    mut runs: [Board; 3],
    has_every_frame: bool,
    progress: &Progress,
) -> Result<Vec<[Board; 3]>, BoardError> {
    let stride = if has_every_frame { 1 } else { GENERATIONS };
    let mut frames = vec![runs.clone()];
    for _ in 0..GENERATIONS / stride {
        for run in &mut runs {
            run.advance(stride, progress, None)?;
        }
        frames.push(runs.clone());
    }
    Ok(frames)
}

pub fn analyze(document: &mut Document) -> Job<Option<Analysis>> {
    job(document, "Analyzing", AnalysisSubject::analyze)
}

pub fn find_mutualists(document: &mut Document) -> Job<Option<Analysis>> {
    job(document, "Searching", |subject, progress| {
        let mut analysis = subject.analyze(progress)?;
        analysis.search = Some(subject.search(progress)?);
        Ok(analysis)
    })
}

/// Studies the selection or the board. Its result is none if there are no live cells.
fn job(
    document: &mut Document,
    label: &'static str,
    study: fn(&AnalysisSubject, &Progress) -> Result<Analysis, BoardError>,
) -> Job<Option<Analysis>> {
    let selection = document.selection();
    let fetch = document.fetch_in_view();
    Job::new(label, move |progress, _| {
        let board = fetch.wait_for_area(selection.unwrap_or(Rect::PLANE), progress)?;
        let subject = AnalysisSubject::of(&*board.world, selection)?;
        if subject.shape.layer().is_empty() {
            return Ok(None);
        }
        Ok(Some(study(&subject, progress)?))
    })
}
