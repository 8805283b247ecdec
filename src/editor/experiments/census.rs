//! Lab > Census.

use std::io::{self, Write};
use std::sync::Arc;

use super::{ExperimentReport, Page};
use crate::editor::dialogs::Dialog;
use crate::editor::error::EditorError;
use crate::editor::jobs;
use crate::editor::library::Shape;
use crate::editor::state::Editor;
use crate::engine::{Progress, Rect, Rules, fresh_seed};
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

pub(in crate::editor) fn offer(editor: &mut Editor) {
    let rules = editor.front().board().rules();
    let last = editor.experiments().census_form.clone();
    let mut form = last.unwrap_or_else(|| {
        Box::new(CensusForm {
            is_of_soups: false,
            soups: Soups {
                count: USUAL_SOUPS,
                seed: fresh_seed(),
                rules,
                generations: USUAL_GENERATIONS,
            },
            page: Page::Parameters,
        })
    });
    form.soups.rules = rules;
    editor.ask(Dialog::Census(form));
}

/// Takes a census. Its dialog stays open for the report.
pub(in crate::editor) fn take(editor: &mut Editor, form: Box<CensusForm>) {
    let soups = form.soups;
    let is_of_soups = form.is_of_soups;
    editor.ask(Dialog::Census(form));
    if is_of_soups {
        let work = move |progress: &Progress| count_soups(soups, progress);
        jobs::start_on_all_cores(editor, "Counting", work, show_report);
        return;
    }

    let fetch = editor.front_mut().fetch_in_view();
    let work = move |progress: &Progress| {
        let fetched = fetch.wait_for_area(Rect::PLANE, progress)?;
        let Some(contest) = fetched.world.contest() else {
            return Err(EditorError::NoCensusInThisWorld);
        };
        let board = contest.board();
        let census = Census::of_board(board, soups.generations, progress)?;
        Ok(CensusReport::new(
            &census,
            board.rules(),
            "that the board settles into",
        ))
    };
    jobs::start(editor, "Counting", work, show_report);
}

fn count_soups(soups: Soups, progress: &Progress) -> Result<CensusReport, EditorError> {
    let census = Census(soups.count_until_cancelled((0, 1), progress)?);
    let subject = format!(
        "in {} soups with seed {}",
        with_commas(soups.count),
        soups.seed
    );
    Ok(CensusReport::new(&census, soups.rules, &subject))
}

fn show_report(editor: &mut Editor, report: CensusReport) {
    let experiments = editor.experiments_mut();
    experiments.census = Some(Arc::new(report));
    if let Some(form) = &mut experiments.census_form {
        form.page = Page::Results;
    }

    match editor.dialogs_mut().top_mut() {
        Some(Dialog::Census(form)) => form.page = Page::Results,
        _ => editor.say("The census is done. Lab > Census shows it."),
    }
}
