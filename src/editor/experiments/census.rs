//! Lab > Census.

use std::io::{self, Write};
use std::sync::Arc;

use super::report::{ExperimentReport, Page};
use crate::editor::document::Document;
use crate::editor::error::EditorError;
use crate::editor::jobs::Job;
use crate::editor::library::Shape;
use crate::engine::{Progress, Rect, Rules, fresh_seed};
use crate::lab::Shard;
use crate::lab::census::{Census, CensusEntry, Soups, USUAL_GENERATIONS, table};
use crate::lab::numerals::with_commas;
use crate::pattern::Pattern;

const USUAL_SOUPS: u64 = 10_000;
/// Rarer objects than these are listed without a picture.
const PICTURED_OBJECTS: usize = 1000;
const OFFERED_MIXED: usize = 24;

#[derive(Clone, Debug)]
pub struct CensusForm {
    /// Whether to count soups, and not the board.
    pub is_of_soups: bool,
    /// Their limit of generations is the board's too.
    pub soups: Soups,
    pub page: Page,
}

#[derive(Debug)]
pub struct CensusReport {
    pub summary: String,
    pub entries: Vec<CensusEntry>,
    pub objects: u64,
    /// Of the first entries.
    pub pictures: Vec<Option<Shape>>,
    /// The commonest mixed objects, each named with its count.
    pub mixed: Vec<Shape>,
}

impl CensusReport {
    fn new(census: &Census, rules: Rules, subject: &str) -> Self {
        let entries = census.entries();
        let objects = table::count_objects(&entries);
        let shape_of = |pattern: Pattern| Shape::loaded(Arc::new(pattern.with_rules(rules)), None);

        let mut pictures = Vec::new();
        for entry in entries.iter().take(PICTURED_OBJECTS) {
            let pattern = entry.code.as_ref().and_then(|code| code.parse().ok());
            pictures.push(pattern.and_then(shape_of));
        }

        let mut mixed = Vec::new();
        for (pattern, count) in census.mixed_objects().into_iter().take(OFFERED_MIXED) {
            let name = format!("{} ({} found)", pattern.name(), with_commas(count));
            mixed.extend(shape_of(pattern.with_name(&name)));
        }
        Self {
            summary: format!("Objects {subject}: {}.", with_commas(objects)),
            entries,
            objects,
            pictures,
            mixed,
        }
    }
}

impl ExperimentReport for CensusReport {
    fn file_stem(&self) -> &'static str {
        "census"
    }

    fn write_csv(&self, output: &mut dyn Write) -> io::Result<()> {
        table::write_csv(&self.entries, output)
    }
}

impl Default for CensusForm {
    fn default() -> Self {
        Self {
            is_of_soups: false,
            soups: Soups {
                count: USUAL_SOUPS,
                seed: fresh_seed(),
                rules: Rules::default(),
                generations: USUAL_GENERATIONS,
            },
            page: Page::Parameters,
        }
    }
}

impl CensusForm {
    pub(super) fn job(&self, document: &mut Document) -> Job<CensusReport> {
        let soups = self.soups;
        if self.is_of_soups {
            let job = Job::new("Counting", move |progress, _| count_soups(soups, progress));
            return job.on_all_cores();
        }

        let fetch = document.fetch_in_view();
        Job::new("Counting", move |progress, _| {
            let fetched = fetch.wait_for_area(Rect::PLANE, progress)?;
            let contest = fetched.world.contest();
            let board = contest.ok_or(EditorError::NoCensusInThisWorld)?.board();
            let census = Census::of_board(board, soups.generations, progress)?;
            let subject = "that the board settles into";
            Ok(CensusReport::new(&census, board.rules(), subject))
        })
    }
}

fn count_soups(soups: Soups, progress: &Progress) -> Result<CensusReport, EditorError> {
    let census = Census(soups.count_until_cancelled(Shard::WHOLE, progress)?);
    let subject = format!(
        "in {} soups with seed {}",
        with_commas(soups.count),
        soups.seed
    );
    Ok(CensusReport::new(&census, soups.rules, &subject))
}
