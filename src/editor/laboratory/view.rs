//! A run's results as the tab shows them. A job works all this out, so that a frame need not.

use std::sync::Arc;

use super::headline::{Headline, headline_of};
use super::question::Question;
use super::summary::{parameters_of, subject_of};
use crate::editor::library::Shape;
use crate::engine::{Board, BoardError, Progress};
use crate::lab::census::CensusEntry;
use crate::lab::experiment::{Detail, Extent, InputPattern, Table};
use crate::lab::sweep::Summary;
use crate::lab::tournament::{RankingRow, standings};
use crate::lab::{AnyRun, Sweep, runs_of};
use crate::pattern::Pattern;

const OFFERED_FINDS: usize = 36;
/// Rarer objects than these are listed without a picture.
const PICTURED_OBJECTS: usize = 1000;
const ANIMATED_GENERATIONS: u64 = 200;
/// Of a larger shape only the first and the last of those generations are shown.
const MAX_ANIMATED_TILES: usize = 64;

#[derive(Debug)]
pub struct RunView {
    pub run: AnyRun,
    pub question: Question,
    /// What tells it from other runs of its question, in a line.
    pub subject: String,
    /// The name and the value of each.
    pub parameters: Vec<(String, String)>,
    /// Of the cells of its input patterns, whose names may not tell them apart.
    pub inputs_checksum: u32,
    pub extent: Extent,
    pub is_finished: bool,
    /// None until there are results.
    pub headline: Option<Headline>,
    pub table: TextTable,
    /// The first of the shapes that it has found.
    pub finds: Vec<Shape>,
    pub details: RunDetails,
}

/// What only some experiments show.
#[derive(Debug)]
pub enum RunDetails {
    /// The three runs at each generation shown: together, and each strain alone.
    Analysis(Vec<[Board; 3]>),
    Tournament {
        /// The best first.
        ranking: Vec<RankingRow>,
        /// Of each entrant.
        pictures: Vec<Option<Shape>>,
    },
    Sweep(Vec<Summary>),
    Census {
        entries: Vec<CensusEntry>,
        /// Of the first entries.
        pictures: Vec<Option<Shape>>,
    },
    None,
}

/// A [`Table`] for people, with all of its rows made.
#[derive(Debug, Default)]
pub struct TextTable {
    pub headings: Vec<&'static str>,
    /// For each column, whether it holds words.
    pub is_text: Vec<bool>,
    pub rows: Vec<Vec<String>>,
    pub notes: Vec<String>,
}

impl TextTable {
    fn of(table: &dyn Table) -> Self {
        let headings = table.headings();
        Self {
            is_text: (0..headings.len())
                .map(|column| table.is_text(column))
                .collect(),
            headings,
            rows: (0..table.row_count())
                .map(|index| table.row(index))
                .collect(),
            notes: table.notes(),
        }
    }

    fn without(mut self, headings: &[&str]) -> Self {
        for heading in headings {
            if let Some(column) = self.headings.iter().position(|own| own == heading) {
                self.headings.remove(column);
                self.is_text.remove(column);
                for row in &mut self.rows {
                    row.remove(column);
                }
            }
        }
        self
    }
}

impl RunView {
    pub(super) fn of(run: AnyRun, progress: &Progress) -> Result<Self, BoardError> {
        let common = run.common();
        let finds = common.finds()?.into_iter().take(OFFERED_FINDS);
        let table = match &run {
            // Its pictures stand for its rows, of which there may be a million.
            AnyRun::Mutualists(_) => TextTable::default(),
            AnyRun::Sweep(sweep) => TextTable::of(&*sweep.report(Detail::Totals).table)
                .without(&fixed_settings(sweep.parameters())),
            _ => TextTable::of(&*common.report(Detail::Totals).table),
        };
        Ok(Self {
            question: Question::of(&run),
            subject: subject_of(&run),
            parameters: parameters_of(&run),
            inputs_checksum: InputPattern::checksum(common.inputs()),
            extent: common.extent(),
            is_finished: common.is_finished(),
            headline: headline_of(&run),
            table,
            finds: finds.filter_map(shape_of).collect(),
            details: RunDetails::of(&run, progress)?,
            run,
        })
    }

    /// The share that is done.
    pub fn fraction(&self) -> f64 {
        if self.is_finished {
            return 1.0;
        }
        self.extent.done as f64 / self.extent.total.max(1) as f64
    }
}

/// The headings of the settings that have one value, which the parameters give.
fn fixed_settings(sweep: &Sweep) -> Vec<&'static str> {
    let counts = [
        ("Density", sweep.densities.len()),
        ("Share", sweep.shares.len()),
        ("Kill", sweep.kill.len()),
        ("Reproduction", sweep.reproduction.len()),
        ("Conversion", sweep.conversion.len()),
        ("Rule", sweep.rules.len()),
    ];
    let fixed = counts.into_iter().filter(|&(_, count)| count == 1);
    fixed.map(|(heading, _)| heading).collect()
}

fn shape_of(pattern: Pattern) -> Option<Shape> {
    Shape::loaded(Arc::new(pattern), None)
}

impl RunDetails {
    fn of(run: &AnyRun, progress: &Progress) -> Result<Self, BoardError> {
        Ok(match run {
            AnyRun::Analysis(run) if run.has_results() => {
                Self::Analysis(frames(&run.parameters().board, progress)?)
            }
            AnyRun::Tournament(run) => {
                let entrants = run.parameters().entrants.iter();
                Self::Tournament {
                    ranking: standings(run.parameters().names(), run.results().tallies()),
                    pictures: entrants
                        .map(|entrant| shape_of(entrant.pattern().clone()))
                        .collect(),
                }
            }
            AnyRun::Sweep(run) => Self::Sweep(run.parameters().summaries(run.results())),
            AnyRun::Census(run) => {
                let entries = run.results().entries();
                let pictures = entries
                    .iter()
                    .take(PICTURED_OBJECTS)
                    .map(picture_of)
                    .collect();
                Self::Census { entries, pictures }
            }
            AnyRun::Analysis(_) | AnyRun::Mutualists(_) | AnyRun::Breeding(_) => Self::None,
        })
    }
}

fn picture_of(entry: &CensusEntry) -> Option<Shape> {
    shape_of(entry.code.as_ref()?.parse().ok()?)
}

fn frames(board: &InputPattern, progress: &Progress) -> Result<Vec<[Board; 3]>, BoardError> {
    let shape = board.in_one_piece()?;
    let stride = if shape.layer().fits_in_tiles(MAX_ANIMATED_TILES) {
        1
    } else {
        ANIMATED_GENERATIONS
    };

    let mut runs = runs_of(shape.layer(), shape.rules())?;
    let mut frames = vec![runs.clone()];
    for _ in 0..ANIMATED_GENERATIONS / stride {
        for run in &mut runs {
            run.advance(stride, progress, None)?;
        }
        frames.push(runs.clone());
    }
    Ok(frames)
}
