//! Lab > Sweep.

use std::io::{self, Write};
use std::sync::Arc;

use super::{ExperimentReport, Page};
use crate::editor::dialogs::Dialog;
use crate::editor::document::Contents;
use crate::editor::error::sentence;
use crate::editor::jobs;
use crate::editor::state::Editor;
use crate::engine::{BoardError, Progress, Rule, RuleError, fresh_seed};
use crate::lab::numerals::parse_percent;
use crate::lab::sweep::{Summary, Sweep, SweepRow, table};

const USUAL_SIZE: (u64, u64) = (32, 32);

#[derive(Clone, Debug)]
pub struct SweepForm {
    /// Its densities, shares and rules give way to the three texts.
    pub parameters: Sweep,
    /// Percentages, with commas between them.
    pub densities: String,
    pub shares: String,
    pub rules: String,
    pub page: Page,
    /// The row of the report whose soups are listed, and the soup of it to watch.
    pub row: usize,
    pub soup: usize,
}

#[derive(Debug, thiserror::Error)]
enum FormError {
    #[error("write the {0} as percentages from 0 to 100, like 20, 35, 50")]
    Percentages(&'static str),
    #[error(transparent)]
    Rule(#[from] RuleError),
    #[error(transparent)]
    Limit(#[from] BoardError),
}

impl SweepForm {
    /// It asks whether the kill rule matters.
    fn new(rule: Rule) -> Self {
        let mut parameters = Sweep::new(USUAL_SIZE, fresh_seed());
        parameters.kill = vec![false, true];
        Self {
            parameters,
            densities: "35".into(),
            shares: "50, 55, 60".into(),
            rules: rule.to_string(),
            page: Page::Parameters,
            row: 0,
            soup: 0,
        }
    }

    pub(in crate::editor) fn objection(&self) -> Option<String> {
        Some(sentence(&self.sweep().err()?.to_string()))
    }

    fn sweep(&self) -> Result<Sweep, FormError> {
        let rules = self.rules.split(',').map(|rule| rule.trim().parse());
        let sweep = Sweep {
            densities: fractions(&self.densities).ok_or(FormError::Percentages("densities"))?,
            shares: fractions(&self.shares).ok_or(FormError::Percentages("shares"))?,
            rules: rules.collect::<Result<_, _>>()?,
            ..self.parameters.clone()
        };
        sweep.checked_soups()?;
        Ok(sweep)
    }

    fn turn_to_results(&mut self) {
        self.page = Page::Results;
        self.row = 0;
        self.soup = 0;
    }
}

fn fractions(percentages: &str) -> Option<Vec<f64>> {
    let mut fractions = Vec::new();
    for text in percentages.split(',') {
        let fraction = parse_percent(text.trim_matches(['%', ' ']))?;
        if !(0.0..=1.0).contains(&fraction) {
            return None;
        }
        fractions.push(fraction);
    }
    Some(fractions)
}

#[derive(Debug)]
pub struct SweepReport {
    pub parameters: Sweep,
    pub rows: Vec<SweepRow>,
    /// One for each row, worked out here and not in every frame.
    pub summaries: Vec<Summary>,
}

impl ExperimentReport for SweepReport {
    fn file_stem(&self) -> &'static str {
        "sweep"
    }

    fn write_csv(&self, output: &mut dyn Write) -> io::Result<()> {
        table::write_rows(&self.rows, output)
    }
}

pub(in crate::editor) fn offer(editor: &mut Editor) {
    let rule = editor.front().board().rules().life;
    let form = editor.experiments().sweep_form.clone();
    let form = form.unwrap_or_else(|| Box::new(SweepForm::new(rule)));
    editor.ask(Dialog::Sweep(form));
}

/// Plays a sweep. Its dialog stays open for the report.
pub(in crate::editor) fn play(editor: &mut Editor, form: Box<SweepForm>) {
    let parameters = form.sweep();
    editor.ask(Dialog::Sweep(form));
    let Ok(parameters) = parameters else {
        return;
    };

    let work = move |progress: &Progress| {
        let rows = parameters.play(progress)?;
        let summaries = rows.iter().map(SweepRow::summary).collect();
        Ok(SweepReport {
            parameters,
            rows,
            summaries,
        })
    };
    jobs::start_on_all_cores(editor, "Sweeping", work, show_report);
}

fn show_report(editor: &mut Editor, report: SweepReport) {
    let experiments = editor.experiments_mut();
    experiments.sweep = Some(Arc::new(report));
    if let Some(form) = &mut experiments.sweep_form {
        form.turn_to_results();
    }

    match editor.dialogs_mut().top_mut() {
        Some(Dialog::Sweep(form)) => form.turn_to_results(),
        _ => editor.say("The sweep is done. Lab > Sweep shows it."),
    }
}

/// Opens the start of the chosen soup in a tab.
pub(in crate::editor) fn watch(editor: &mut Editor, form: &SweepForm) {
    let Some(report) = editor.experiments().sweep.clone() else {
        return;
    };
    let Some(row) = report.rows.get(form.row) else {
        return;
    };
    let Some(soup) = row.soups.get(form.soup) else {
        return;
    };

    let seed = soup.seed;
    let combination = row.combination;
    let work = move |_: &Progress| Ok(report.parameters.start(combination, seed)?);
    jobs::start(editor, "Opening", work, move |editor, board| {
        let contents = Contents {
            has_chosen_grid: true,
            ..Contents::new(Box::new(board)).named(&format!("Soup {seed}"))
        };
        if editor.add_tab(contents, Some(editor.front().id())) {
            editor.say("Lab > Sweep goes back to the results.");
        }
    });
}
