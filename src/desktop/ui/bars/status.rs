//! The bottom line of the window: news on the left, and counts on the right.

use std::time::Duration;

use egui::{Button, Context, Label, ProgressBar, TopBottomPanel, Ui};

use super::layout::{bar_frame, split_row};
use crate::desktop::ui::text::with_commas;
use crate::desktop::ui::widgets::{command_button, name_control, swatch};
use crate::editor::{Command, Editor, Task, readout};
use crate::simulation::Playback;

const PROGRESS_REFRESH: Duration = Duration::from_millis(100);

pub fn show(context: &Context, editor: &mut Editor) {
    let panel = TopBottomPanel::bottom("status").frame(bar_frame(context, 2));
    panel.show(context, |ui| split_row(ui, editor, news, counts_and_rate));
}

fn news(ui: &mut Ui, editor: &mut Editor) {
    if let Some(task) = editor.task() {
        task_progress(ui, &task);
        command_button(ui, editor, Command::CancelTasks, Button::new);
        ui.ctx().request_repaint_after(PROGRESS_REFRESH);
        return;
    }

    let mut about_the_cell = None;
    if let Some(cell) = readout::hovered_cell(editor) {
        ui.weak(format!("{}, {}", cell.x, cell.y));
        about_the_cell = editor.front().session().describe(cell);
    }

    let text = pressing_news(editor).or(about_the_cell);
    ui.add(Label::new(text.unwrap_or_default()).truncate());
}

fn task_progress(ui: &mut Ui, task: &Task) {
    ui.label(format!("{}…", task.label));

    if let Some(fraction) = task.fraction {
        let bar = ProgressBar::new(fraction as f32)
            .desired_width(110.0)
            .desired_height(8.0);
        let response = ui.add(bar);
        name_control(&response, task.label);
    }
}

/// What matters more than the cell under the pointer.
fn pressing_news(editor: &Editor) -> Option<String> {
    if let Some(goal) = editor.front().status().playback.goal() {
        let goal = with_commas(goal);
        return Some(format!("On the way to generation {goal}; Stop ends that."));
    }

    // The banner shows the message, unless it has something else to say.
    readout::banner(editor)?;
    editor.message().map(String::from)
}

/// Shows the counts under the world's first heading. Everything is added from right to left.
fn counts_and_rate(ui: &mut Ui, editor: &mut Editor) {
    let counts = editor.front().board().kind().counts;
    let status = editor.front().status();
    let palette = editor.style().palette;

    for count in counts.iter().rev() {
        if count.heading != counts[0].heading {
            continue;
        }
        let value = with_commas(status.census.get(count));
        ui.label(format!("{}: {value}", count.label));
        swatch(ui, palette.color(count.look));
        ui.add_space(4.0);
    }

    if status.playback == Playback::Running && status.rate > 0.0 {
        let rate = with_commas(status.rate.round() as u64);
        ui.weak(format!("{rate} gen/s"));
    }
}
