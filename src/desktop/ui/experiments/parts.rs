//! What the lab's dialogs share: pages, progress, lists, and the rows of common parameters.

use std::ops::Range;

use egui::{Align2, Button, Color32, DragValue, FontId, ProgressBar, Rect, ScrollArea, Ui};

use crate::desktop::ui::command_queue;
use crate::desktop::ui::forms::row;
use crate::desktop::ui::widgets::{check_box, name_control, radio};
use crate::editor::{Command, Editor, Page};
use crate::engine::Edges;
use crate::lab::Match;

pub const LINE_HEIGHT: f32 = 22.0;
const ABOUT_THE_ARENA: &str =
    "The shapes set the board and the time, and the one that grows more wins";
const MAX_SIDE: u64 = 4096;
const USUAL_MATCH_SIZE: (u64, u64) = (64, 64);

/// The top line of a dialog: its pages, and beside them the progress of its job.
pub fn pages(ui: &mut Ui, page: &mut Page, has_report: bool, editor: &Editor) {
    ui.horizontal(|ui| {
        ui.selectable_value(page, Page::Parameters, "Parameters");
        let results = Button::selectable(*page == Page::Results, "Results");
        if ui.add_enabled(has_report, results).clicked() {
            *page = Page::Results;
        }
        if let Some(task) = editor.task() {
            ui.separator();
            progress(ui, task.fraction.unwrap_or(0.0));
        }
    });
    ui.separator();
}

/// A Stop button and a bar.
pub fn progress(ui: &mut Ui, fraction: f64) {
    if ui.button("Stop").clicked() {
        command_queue::send(ui.ctx(), Command::CancelTasks);
    }

    let bar = ui.add(ProgressBar::new(fraction as f32).show_percentage());
    name_control(&bar, "Trials played");
}

/// A list that shows up to `shown` of its lines, and lays out only those in sight.
pub fn long_list(
    ui: &mut Ui,
    name: &str,
    (shown, count): (usize, usize),
    add_lines: impl FnOnce(&mut Ui, Range<usize>),
) {
    let height = LINE_HEIGHT * shown.min(count) as f32;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().interact_size.y = LINE_HEIGHT;
        ui.spacing_mut().button_padding.y = 0.0;
        let scroller = ScrollArea::vertical()
            .id_salt(name)
            .max_height(height)
            .min_scrolled_height(height)
            .auto_shrink([false, true]);
        scroller.show_rows(ui, LINE_HEIGHT, count, add_lines);
    });
}

/// Text that is cut off at the end of its area.
pub fn write(ui: &Ui, area: Rect, text: &str, text_color: Color32) {
    let font = FontId::proportional(13.0);
    let painter = ui.painter_at(area);
    painter.text(
        area.left_center(),
        Align2::LEFT_CENTER,
        text,
        font,
        text_color,
    );
}

pub fn run_rows(ui: &mut Ui, trials: DragValue<'_>, generations: &mut u64, seed: &mut u64) {
    row(ui, "Trials", trials);
    let generations = DragValue::new(generations).range(1..=1_000_000);
    row(ui, "Generations per trial", generations);
    row(ui, "Seed", DragValue::new(seed));
}

pub fn size_fields(ui: &mut Ui, (width, height): &mut (u64, u64)) {
    let width = ui.add(DragValue::new(width).range(3..=MAX_SIDE));
    name_control(&width, "Width");
    ui.label("by");
    let height = ui.add(DragValue::new(height).range(3..=MAX_SIDE));
    name_control(&height, "Height");
}

pub fn edges_row(ui: &mut Ui, edges: &mut Edges) {
    ui.label("Edges");
    ui.horizontal(|ui| {
        radio(ui, edges, Edges::Wrap, "Contiguous");
        radio(ui, edges, Edges::Bounded, "Bounded");
        radio(ui, edges, Edges::Unbounded, "Unbounded");
    });
    ui.end_row();
}

/// The parameters of a match, or of each match in a tournament.
pub fn match_rows(ui: &mut Ui, parameters: &mut Match) {
    let trials = DragValue::new(&mut parameters.trials).range(2..=1_000_000);

    ui.label("Game");
    check_box(ui, &mut parameters.arena, "Turney's arena").on_hover_text(ABOUT_THE_ARENA);
    ui.end_row();
    if parameters.arena {
        row(ui, "Trials", trials);
        row(ui, "Seed", DragValue::new(&mut parameters.seed));
        return;
    }

    run_rows(
        ui,
        trials,
        &mut parameters.generations,
        &mut parameters.seed,
    );

    ui.label("Size");
    ui.horizontal(|ui| optional_size(ui, &mut parameters.size));
    ui.end_row();
    edges_row(ui, &mut parameters.edges);
}

fn optional_size(ui: &mut Ui, size: &mut Option<(u64, u64)>) {
    let mut is_automatic = size.is_none();
    check_box(ui, &mut is_automatic, "Automatic");
    if is_automatic {
        *size = None;
    } else {
        size_fields(ui, size.get_or_insert(USUAL_MATCH_SIZE));
    }
}
