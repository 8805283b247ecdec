//! The body of the Match dialog: its parameters, then its progress or its result.

use egui::{Button, ComboBox, DragValue, Grid, Ui};

use crate::desktop::ui::experiments::parts::{match_rows, progress};
use crate::desktop::ui::forms::fields;
use crate::desktop::ui::text::with_commas;
use crate::desktop::ui::widgets::{name_control, note};
use crate::editor::{Editor, MatchForm, Shape, ShapeId};
use crate::lab::Tally;

const ADVICE: &str = "The two shapes are placed at random and run under this board's rules. Each \
    placement is played twice, with the sides swapped. Open or save a shape to add it to the \
    lists.";

/// Says whether the user wants to watch the chosen trial.
pub fn show(ui: &mut Ui, form: &mut MatchForm, editor: &Editor) -> bool {
    let report = editor.experiments().last_match().cloned();
    fields(ui, |ui| parameter_rows(ui, form, editor));
    // A small window has no room for both.
    if report.is_none() {
        note(ui, ADVICE);
    }

    if let Some(task) = editor.task() {
        let fraction = task.fraction.unwrap_or(0.0);
        ui.horizontal(|ui| progress(ui, fraction));
        return false;
    }

    let Some(report) = &report else {
        return false;
    };
    let tally = &report.tally;
    ui.separator();
    result_table(ui, &report.names(), tally);
    note(ui, &format!("{}.", tally.footnote(report.parameters.seed)));

    let row = ui.horizontal(|ui| watch_button(ui, &mut form.trial, tally));
    row.inner
}

fn parameter_rows(ui: &mut Ui, form: &mut MatchForm, editor: &Editor) {
    let [first, second] = &mut form.shapes;
    shape_row(ui, editor, "First shape", first);
    shape_row(ui, editor, "Second shape", second);
    match_rows(ui, &mut form.parameters);
}

fn shape_row(ui: &mut Ui, editor: &Editor, name: &str, chosen: &mut ShapeId) {
    let label = ui.label(name);

    let chosen_name = editor.library().get(*chosen).map_or("", Shape::name);
    let chooser = ComboBox::from_id_salt(name)
        .selected_text(chosen_name)
        .width(240.0)
        .truncate()
        .height(300.0);
    let shown = chooser.show_ui(ui, |ui| {
        for (id, shape) in editor.library().contestants() {
            ui.selectable_value(chosen, id, shape.name());
        }
    });

    shown.response.labelled_by(label.id);
    ui.end_row();
}

fn result_table(ui: &mut Ui, names: &[String], tally: &Tally) {
    let rates = tally.rates();
    let grid = Grid::new("results")
        .spacing([24.0, 0.0])
        .max_col_width(200.0);

    grid.show(ui, |ui| {
        note(ui, "Shape");
        note(ui, "Wins");
        note(ui, "Win rate (95% interval)");

        for side in 0..2 {
            ui.end_row();
            ui.label(&names[side]);
            ui.label(with_commas(tally.wins[side]));
            ui.label(rates[side].to_string());
        }
    });
}

/// The button, and the number of the trial beside it. Says whether the button was clicked.
fn watch_button(ui: &mut Ui, trial: &mut u64, tally: &Tally) -> bool {
    let button = ui.add(Button::new("Watch Trial"));

    let number = ui.add(DragValue::new(trial).range(1..=tally.trials()));
    name_control(&number, "Trial to watch");

    button.clicked()
}
