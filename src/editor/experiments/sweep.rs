//! Lab > Sweep.

use std::io::{self, Write};

use super::report::{ExperimentReport, Page, WatchedGame};
use crate::editor::document::Contents;
use crate::editor::error::sentence;
use crate::editor::jobs::Job;
use crate::engine::{BoardError, Rule, RuleError, fresh_seed};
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
    pub(super) fn new(rule: Rule) -> Self {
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

    pub(super) fn job(&self) -> Option<Job<SweepReport>> {
        let parameters = self.sweep().ok()?;
        let job = Job::new("Sweeping", move |progress, _| {
            let rows = parameters.play(progress)?;
            let summaries = rows.iter().map(SweepRow::summary).collect();
            Ok(SweepReport {
                parameters,
                rows,
                summaries,
            })
        });
        Some(job.on_all_cores())
    }

    pub(super) fn show_results(&mut self) {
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

impl SweepReport {
    /// The job that makes the start of the soup that the form has chosen.
    pub(in crate::editor) fn soup_job(&self, form: &SweepForm) -> Option<Job<WatchedGame>> {
        let row = self.rows.get(form.row)?;
        let seed = row.soups.get(form.soup)?.seed;
        let combination = row.combination;
        let parameters = self.parameters.clone();

        Some(Job::new("Opening", move |_, _| {
            let board = parameters.start(combination, seed)?;
            Ok(WatchedGame {
                contents: Contents::of_game(board, &format!("Soup {seed}")),
                caption: "Lab > Sweep goes back to the results.".into(),
            })
        }))
    }
}
