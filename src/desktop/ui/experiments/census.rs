//! The body of the Census dialog: its parameters, or its objects and the mixed ones to pick up.

use egui::{Color32, DragValue, Image, Rect, Sense, Ui, Vec2, vec2};

use super::parts::{LINE_HEIGHT, long_list, pages, write};
use crate::desktop::ui::dialogs::analysis::find_buttons;
use crate::desktop::ui::forms::{fields, row};
use crate::desktop::ui::thumbnails::Thumbnails;
use crate::desktop::ui::widgets::{describe_picture, note, radio};
use crate::editor::{Answer, CensusForm, CensusReport, Editor, Page};
use crate::lab::census::{MAX_GENERATIONS, MAX_SOUPS, table};
use crate::render::Palette;

const SHOWN_OBJECTS: usize = 7;
/// In points.
const PICTURE_COLUMN: f32 = 30.0;
const NUMBER_COLUMN: f32 = 70.0;

pub fn show(
    ui: &mut Ui,
    form: &mut CensusForm,
    editor: &Editor,
    thumbnails: &mut Thumbnails,
) -> Option<Answer> {
    let report = editor.experiments().census().cloned();
    pages(ui, &mut form.page, report.is_some(), editor);

    let (Page::Results, Some(report)) = (form.page, report) else {
        fields(ui, |ui| parameter_rows(ui, form));
        note(
            ui,
            "A soup is 16 x 16 random cells of both strains, under this board's rules.",
        );
        return None;
    };

    let palette = editor.style().palette;
    ui.label(&report.summary);
    let weak = ui.visuals().weak_text_color();
    line(ui, &table::HEADINGS.map(String::from), weak);
    long_list(
        ui,
        "objects",
        (SHOWN_OBJECTS, report.entries.len()),
        |ui, indexes| {
            for index in indexes {
                object_line(ui, &report, index, thumbnails, palette);
            }
        },
    );

    if report.mixed.is_empty() {
        return None;
    }
    note(ui, "The commonest mixed objects. Click one to pick it up.");
    let buttons = ui.horizontal_wrapped(|ui| find_buttons(ui, &report.mixed, thumbnails, palette));
    Some(Answer::TakeFind(Box::new(buttons.inner?)))
}

fn parameter_rows(ui: &mut Ui, form: &mut CensusForm) {
    ui.label("Count the objects of");
    ui.horizontal(|ui| {
        radio(ui, &mut form.is_of_soups, false, "This board");
        radio(ui, &mut form.is_of_soups, true, "Random soups");
    });
    ui.end_row();

    let soups = &mut form.soups;
    let generations = DragValue::new(&mut soups.generations).range(0..=MAX_GENERATIONS);
    row(ui, "Generations to settle in", generations);
    if form.is_of_soups {
        row(
            ui,
            "Soups",
            DragValue::new(&mut soups.count).range(1..=MAX_SOUPS),
        );
        row(ui, "Seed", DragValue::new(&mut soups.seed));
    }
}

fn object_line(
    ui: &mut Ui,
    report: &CensusReport,
    index: usize,
    thumbnails: &mut Thumbnails,
    palette: Palette,
) {
    let texts = table::row(&report.entries[index], report.objects);
    let text_color = ui.visuals().text_color();
    let area = line(ui, &texts, text_color);

    if let Some(Some(shape)) = report.pictures.get(index) {
        let side = LINE_HEIGHT - 2.0;
        let picture = thumbnails.get(ui.ctx(), shape.miniature(), palette, side);
        Image::new(picture).paint_at(ui, Rect::from_min_size(area.min, Vec2::splat(side)));
    }
}

/// Writes a line of the table after the room for its picture, and gives its area.
fn line(ui: &mut Ui, texts: &[String], text_color: Color32) -> Rect {
    let size = vec2(ui.available_width(), LINE_HEIGHT);
    let (area, response) = ui.allocate_exact_size(size, Sense::hover());
    describe_picture(&response, &texts.join(" "));

    let mut column = area.with_min_x(area.left() + PICTURE_COLUMN);
    for text in texts {
        write(ui, column, text, text_color);
        column.min.x += NUMBER_COLUMN;
    }
    area
}
