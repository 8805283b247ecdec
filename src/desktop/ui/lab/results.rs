//! What each experiment shows: its answer and chart, then its games, shapes and table.

use egui::load::SizedTexture;
use egui::{Button, CollapsingHeader, Color32, Frame, Grid, Label, RichText, Ui};

use super::analysis_player::AnalysisPlayer;
use super::controls::{ListLength, lab_button, send};
use super::finds::Finds;
use super::line_chart::{self, ChartLine};
use super::pairing_grid;
use super::rate_chart::{RateChart, RateLine};
use super::table::{PICTURE_SIDE, ResultTable};
use crate::desktop::ui::theme::{ACCENT, color};
use crate::desktop::ui::thumbnails::Thumbnails;
use crate::desktop::ui::widgets::{note, section_heading, strong};
use crate::editor::laboratory::{
    GameChoice, GameList, LabCommand, LabRun, Question, RunDetails, RunId, RunState, RunView,
    combination_name,
};
use crate::editor::{Shape, sentence};
use crate::lab::census::CensusEntry;
use crate::lab::experiment::Run;
use crate::lab::study::StudyFindings;
use crate::lab::sweep::Summary;
use crate::lab::tournament::{Pairing, RankingRow};
use crate::lab::{AnyRun, EliteReport, Goal, PopulationSample, Sweep};
use crate::render::Palette;

const COEXISTENCE: Color32 = Color32::from_rgb(0, 168, 120);
const SHOWN_GAMES: usize = 8;
const SHOWN_ROWS: usize = 12;

pub struct ResultsContext<'a> {
    pub thumbnails: &'a mut Thumbnails,
    pub palette: Palette,
}

impl ResultsContext<'_> {
    fn finds<'a>(&'a mut self, run: RunId, view: &'a RunView) -> Finds<'a> {
        Finds {
            run,
            shapes: &view.finds,
            thumbnails: self.thumbnails,
            palette: self.palette,
        }
    }

    fn small_picture(&mut self, ui: &Ui, shape: Option<&Option<Shape>>) -> Option<SizedTexture> {
        let miniature = shape?.as_ref()?.miniature();
        Some(
            self.thumbnails
                .get(ui.ctx(), miniature, self.palette, PICTURE_SIDE),
        )
    }
}

/// What the user has chosen among one run's results.
#[derive(Default)]
pub struct ResultsView {
    run: Option<RunId>,
    pairing: Option<Pairing>,
    combination: usize,
    player: AnalysisPlayer,
}

impl ResultsView {
    pub fn show_all(&mut self, ui: &mut Ui, run: &LabRun, context: &mut ResultsContext) {
        let view = run.view();
        self.show_summary(ui, run, context);
        if view.headline.is_some() {
            self.details(ui, run.id(), &view, context);
        }
        parameters_and_command(ui, run, &view);
    }

    /// The answer and its chart.
    pub fn show_summary(&mut self, ui: &mut Ui, run: &LabRun, context: &mut ResultsContext) {
        if self.run != Some(run.id()) {
            *self = Self {
                run: Some(run.id()),
                ..Self::default()
            };
        }
        let view = run.view();
        let Some(headline) = &view.headline else {
            let is_running = matches!(run.state(), RunState::Running(_));
            note(
                ui,
                if is_running {
                    "The first results are on their way."
                } else {
                    "It has no results yet."
                },
            );
            return;
        };

        ui.add_space(4.0);
        let prefix = if view.is_finished { "" } else { "So far: " };
        ui.label(strong(format!("{prefix}{}", headline.answer)).size(15.0));
        for remark in &headline.remarks {
            ui.label(remark);
        }
        ui.add_space(6.0);
        ui.push_id(run.id(), |ui| self.chart(ui, run.id(), &view, context));
    }

    fn chart(&mut self, ui: &mut Ui, run: RunId, view: &RunView, context: &mut ResultsContext) {
        match (&view.run, &view.details) {
            (AnyRun::Study(_), _) if view.question == Question::Mutualists => {
                context.finds(run, view).show_all(ui, "The first of them");
            }
            (AnyRun::Study(study), _) => {
                if let Some(findings) = &study.results().findings {
                    population_chart(ui, findings, context.palette);
                }
            }
            (_, RunDetails::Tournament { ranking, pictures }) => {
                ranking_chart(ui, ranking, pictures, context)
            }
            (AnyRun::Sweep(sweep), RunDetails::Sweep(summaries)) => {
                self.sweep_chart(ui, sweep.parameters(), summaries, context.palette);
            }
            (_, RunDetails::Census { entries, pictures }) => {
                object_table(ui, run, view, entries, pictures, context);
            }
            (AnyRun::Breeding(breeding), _) => {
                context.finds(run, view).show_best(ui);
                let goal = breeding.parameters().breeding().goal;
                fitness_chart(ui, breeding.results().reports(), goal);
            }
            _ => {}
        }
    }

    fn details(&mut self, ui: &mut Ui, run: RunId, view: &RunView, context: &mut ResultsContext) {
        match (&view.run, &view.details) {
            (AnyRun::Study(_), _) if view.question == Question::Mutualists => return,
            (AnyRun::Study(study), RunDetails::Study(frames)) => {
                section_heading(ui, "The first generations");
                if let Some(index) = self.player.show(ui, frames, context.palette) {
                    send(ui, LabCommand::Watch(run, GameChoice::StudyRun(index)));
                }
                let findings = study.results().findings.as_ref();
                if let Some(code) = findings.and_then(|findings| findings.code.as_ref()) {
                    CollapsingHeader::new("Its code").show(ui, |ui| copyable_text(ui, code));
                }
            }
            (AnyRun::Tournament(tournament), RunDetails::Tournament { ranking, .. }) => {
                let pairing = self.pairing.get_or_insert(Pairing::FIRST);
                if view.question == Question::Tournament {
                    section_heading(ui, "Each pairing");
                    note(
                        ui,
                        "A square is the percentage that its row won. Click it to list those games.",
                    );
                    pairing_grid::show(ui, ranking, tournament.results(), pairing);
                }
                let names = tournament.parameters().names();
                let [one, other] = pairing.entrants().map(|entrant| &names[entrant]);
                let heading = format!("The games of {one} against {other}");
                game_table(ui, run, &heading, &GameList::Trials(tournament, *pairing));
            }
            (AnyRun::Sweep(sweep), RunDetails::Sweep(summaries)) => {
                self.soup_table(ui, run, sweep, summaries)
            }
            (AnyRun::Census(_), _) => {
                context
                    .finds(run, view)
                    .show_all(ui, "The commonest objects with both strains");
                return;
            }
            (AnyRun::Breeding(_), _) => context.finds(run, view).show_all(ui, "The fittest seeds"),
            _ => {}
        }
        section_heading(ui, "The numbers");
        whole_table(view, &|index| view.table.rows[index].clone()).show(ui);
        table_notes(ui, view);
    }

    fn sweep_chart(&mut self, ui: &mut Ui, sweep: &Sweep, summaries: &[Summary], palette: Palette) {
        let chart = RateChart {
            columns: &[
                ("User 1 wins", color(palette.users[0])),
                ("Both strains last", COEXISTENCE),
            ],
            count: summaries.len(),
            chosen: Some(&mut self.combination),
        };
        chart.show(ui, |_, index| {
            let summary = summaries[index];
            RateLine {
                name: combination_name(summary.combination, sweep),
                picture: None,
                rates: vec![summary.win_rates[0], summary.coexist_rate],
            }
        });
        note(
            ui,
            "A line over a bar is its 95% interval. Click a row to list its soups.",
        );
    }

    fn soup_table(&self, ui: &mut Ui, run: RunId, sweep: &Run<Sweep>, summaries: &[Summary]) {
        if let Some(summary) = summaries.get(self.combination) {
            let heading = format!(
                "The soups with {}",
                combination_name(summary.combination, sweep.parameters())
            );
            game_table(ui, run, &heading, &GameList::Soups(sweep, self.combination));
        }
    }
}

fn population_chart(ui: &mut Ui, findings: &StudyFindings, palette: Palette) {
    let mut lines = Vec::new();
    // The columns after the generation are each strain together, and then alone.
    for (column, name) in PopulationSample::HEADINGS.into_iter().enumerate().skip(1) {
        let point_of =
            |sample: &PopulationSample| [sample.generation as f64, sample.columns()[column] as f64];
        let points: Vec<[f64; 2]> = findings.samples.iter().map(point_of).collect();
        let is_alone = column % 2 == 0;
        let is_shown = findings.relationship.is_some() || !is_alone;
        if is_shown && points.iter().any(|point| point[1] > 0.0) {
            lines.push(ChartLine {
                name,
                color: color(palette.users[(column - 1) / 2]),
                is_dashed: is_alone,
                points,
            });
        }
    }
    line_chart::show(ui, "Live cells", lines);
}

fn ranking_chart(
    ui: &mut Ui,
    ranking: &[RankingRow],
    pictures: &[Option<Shape>],
    context: &mut ResultsContext,
) {
    let chart = RateChart {
        columns: &[("Games won, with a line over the 95% interval", ACCENT)],
        count: ranking.len(),
        chosen: None,
    };
    chart.show(ui, |ui, index| {
        let row = &ranking[index];
        RateLine {
            name: row.name.clone(),
            picture: context.small_picture(ui, pictures.get(row.entrant)),
            rates: vec![row.win_rate()],
        }
    });
}

fn fitness_chart(ui: &mut Ui, reports: &[EliteReport], goal: Goal) {
    let (value_name, scale) = match goal {
        Goal::Victory => ("Score of the fittest quarter (%)", 100.0),
        Goal::Partnership => ("The smaller gain (cells)", 1.0),
    };
    let point_of = |report: &EliteReport| [report.generation as f64, scale * report.fitness];
    let line = ChartLine {
        name: "Fitness",
        color: ui.visuals().hyperlink_color,
        is_dashed: false,
        points: reports.iter().map(point_of).collect(),
    };
    line_chart::show(ui, value_name, vec![line]);
}

/// The table that the command prints.
fn whole_table<'a>(view: &'a RunView, row: &'a dyn Fn(usize) -> Vec<String>) -> ResultTable<'a> {
    ResultTable {
        name: "numbers",
        headings: &view.table.headings,
        is_text: &view.table.is_text,
        length: ListLength {
            count: view.table.rows.len(),
            shown: SHOWN_ROWS,
        },
        row,
        pictures: None,
        action: None,
    }
}

fn table_notes(ui: &mut Ui, view: &RunView) {
    let notes: Vec<String> = view.table.notes.iter().map(|line| sentence(line)).collect();
    note(ui, &notes.join(" "));
}

fn object_table(
    ui: &mut Ui,
    run: RunId,
    view: &RunView,
    entries: &[CensusEntry],
    pictures: &[Option<Shape>],
    context: &mut ResultsContext,
) {
    const COUNTS: usize = 6;

    let row = |index: usize| {
        let entry = &entries[index];
        let name = entry.name.or(entry.code.as_deref()).unwrap_or_default();
        [&[name.to_owned()], &view.table.rows[index][..COUNTS]].concat()
    };
    let headings = [&["Object"], &view.table.headings[..COUNTS]].concat();
    let has_samples = entries.iter().any(|entry| entry.sample_seed.is_some());
    let table = ResultTable {
        headings: &headings,
        is_text: &[true, false, false, false, false, false, false],
        pictures: Some(&mut |ui, index| context.small_picture(ui, pictures.get(index))),
        action: has_samples.then_some("Soup"),
        ..whole_table(view, &row)
    };
    if let Some(seed) = table.show(ui).and_then(|index| entries[index].sample_seed) {
        send(ui, LabCommand::Watch(run, GameChoice::SampleSoup(seed)));
    }
    if has_samples {
        note(
            ui,
            "Click a row to open the first soup in which it was found.",
        );
    }
}

fn game_table(ui: &mut Ui, run: RunId, heading: &str, games: &GameList) {
    section_heading(ui, heading);
    let headings = games.headings();
    let mut is_text = vec![true; headings.len()];
    is_text[0] = false;
    let table = ResultTable {
        name: "games",
        headings: &headings,
        is_text: &is_text,
        length: ListLength {
            count: games.count(),
            shown: SHOWN_GAMES,
        },
        row: &|index| games.row(index),
        pictures: None,
        action: Some("Watch"),
    };
    if let Some(index) = table.show(ui) {
        send(
            ui,
            LabCommand::Watch(run, GameChoice::Listed(games.group(), index)),
        );
    }
}

fn parameters_and_command(ui: &mut Ui, run: &LabRun, view: &RunView) {
    section_heading(ui, "Parameters");
    let grid = Grid::new("parameters")
        .spacing([16.0, 2.0])
        .min_row_height(18.0);
    grid.max_col_width(0.7 * ui.available_width())
        .show(ui, |ui| {
            for (name, value) in &view.parameters {
                note(ui, name);
                ui.add(Label::new(value).wrap());
                ui.end_row();
            }
        });

    section_heading(ui, "The command that repeats it");
    copyable_text(ui, &run.command());
    lab_button(
        ui,
        Button::new("Copy Command"),
        LabCommand::CopyCommand(run.id()),
    );
    ui.add_space(8.0);
}

fn copyable_text(ui: &mut Ui, text: &str) {
    let frame = Frame::NONE
        .fill(ui.visuals().extreme_bg_color)
        .corner_radius(4)
        .inner_margin(8);
    frame.show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.add(
            Label::new(RichText::new(text).monospace())
                .wrap()
                .selectable(true),
        );
    });
}
