//! The slider under the board that moves through the run, with the generation and the zoom.

use egui::{Align, Context, Label, Layout, Slider, TopBottomPanel, Ui, vec2};

use super::layout::{bar_frame, split_row};
use super::zoom;
use crate::desktop::ui::text::with_commas;
use crate::desktop::ui::widgets::name_control;
use crate::editor::{Command, Editor};

pub fn show(context: &Context, editor: &mut Editor) {
    let panel = TopBottomPanel::bottom("timeline").frame(bar_frame(context, 3));
    panel.show(context, |ui| split_row(ui, editor, slider, numbers));
}

/// Everything is added from right to left.
fn numbers(ui: &mut Ui, editor: &mut Editor) {
    zoom::show(ui, editor);
    ui.separator();
    generation(ui, editor);
}

fn slider(ui: &mut Ui, editor: &mut Editor) {
    let (start, end) = editor.front().status().span;
    let now = editor.front().board().generation();
    let goal = editor.front().status().playback.goal().unwrap_or(now);
    let mut wanted = goal.clamp(start, end.max(start));

    // The range is kept from being a single value, so that the handle rests at its start.
    let range = start..=end.max(start.saturating_add(1));
    let slider = Slider::new(&mut wanted, range)
        .show_value(false)
        .smart_aim(false);
    let is_enabled = end > start && editor.describe(&Command::Seek(now)).is_enabled;

    ui.spacing_mut().slider_width = ui.available_width().max(10.0);
    let response = ui.add_enabled(is_enabled, slider);
    name_control(&response, "Timeline");
    if response.changed() {
        editor.execute(Command::Seek(wanted));
    }
}

fn generation(ui: &mut Ui, editor: &mut Editor) {
    let now = editor.front().board().generation();
    let (_, end) = editor.front().status().span;
    let text = format!("Generation {}", with_commas(now));

    // The width changes only with the number of digits, so that the slider holds still.
    let longest_number = with_commas(end.max(now).max(100));
    let width = 84.0 + 8.0 * longest_number.len() as f32;

    let layout = Layout::right_to_left(Align::Center);
    ui.allocate_ui_with_layout(vec2(width, 24.0), layout, |ui| {
        ui.set_min_width(width);
        ui.add(Label::new(text).extend());
    });
}
