//! The body of the Sweep dialog: its parameters, or its chart and the soups of one combination.

use egui::{DragValue, Ui};

use super::parts::{edges_row, long_list, pages, run_rows, size_fields};
use super::sweep_chart;
use crate::desktop::ui::forms::{fields, row, text_field};
use crate::desktop::ui::text::with_commas;
use crate::desktop::ui::widgets::{name_control, note, radio};
use crate::editor::{Answer, Editor, Page, SweepForm};
use crate::lab::{PlayedSoup, user_name};

const ADVICE: &str = "The same random soups are played to a verdict under every combination of \
    these values. Put commas between values.";
const SHOWN_SOUPS: usize = 5;

pub fn show(ui: &mut Ui, form: &mut SweepForm, editor: &Editor) -> Option<Answer> {
    let report = editor.experiments().sweep().cloned();
    pages(ui, &mut form.page, report.is_some(), editor);

    let (Page::Results, Some(report)) = (form.page, report) else {
        fields(ui, |ui| parameter_rows(ui, form));
        note(ui, ADVICE);
        return None;
    };

    sweep_chart::show(ui, &report, &mut form.row, editor.style().palette);
    let seed = report.parameters.seed;
    let advice = format!("Seed {seed}, with 95% intervals. Choose a line to list its soups.");
    note(ui, &advice);
    ui.separator();

    form.soup = soup_list(ui, &report.rows.get(form.row)?.soups)?;
    Some(Answer::WatchTrial)
}

fn parameter_rows(ui: &mut Ui, form: &mut SweepForm) {
    row(ui, "Densities (%)", text_field(&mut form.densities, ""));
    row(ui, "User 1's shares (%)", text_field(&mut form.shares, ""));
    row(ui, "Rules", text_field(&mut form.rules, "Life, B36/S23"));

    let parameters = &mut form.parameters;
    switch_row(ui, "Kill rule", &mut parameters.kill);
    switch_row(ui, "Reproduction rule", &mut parameters.reproduction);

    ui.label("Size");
    ui.horizontal(|ui| size_fields(ui, &mut parameters.size));
    ui.end_row();
    edges_row(ui, &mut parameters.edges);

    let trials = DragValue::new(&mut parameters.trials).range(1..=100_000);
    run_rows(
        ui,
        trials,
        &mut parameters.generations,
        &mut parameters.seed,
    );
}

fn switch_row(ui: &mut Ui, name: &str, values: &mut Vec<bool>) {
    ui.label(name);
    ui.horizontal(|ui| {
        radio(ui, values, vec![false], "Off");
        radio(ui, values, vec![true], "On");
        radio(ui, values, vec![false, true], "Both");
    });
    ui.end_row();
}

/// Gives the soup that the user wants to watch.
fn soup_list(ui: &mut Ui, soups: &[PlayedSoup]) -> Option<usize> {
    let mut chosen = None;
    long_list(ui, "soups", (SHOWN_SOUPS, soups.len()), |ui, lines| {
        for index in lines {
            let name = format!("Soup {}", with_commas(index as u64 + 1));
            ui.horizontal(|ui| {
                let button = ui.small_button("Watch");
                name_control(&button, &format!("Watch {name}"));
                if button.clicked() {
                    chosen = Some(index);
                }
                ui.label(format!("{name}: {}", outcome(&soups[index])));
            });
        }
    });
    chosen
}

fn outcome(soup: &PlayedSoup) -> String {
    let result = match soup.winner() {
        Some(winner) => format!("{} wins", user_name(winner)),
        None => "a draw".to_owned(),
    };
    let [first, second] = soup.population.map(with_commas);
    let generation = with_commas(soup.generation);
    format!("{result}, with {first} and {second} cells at generation {generation}")
}
