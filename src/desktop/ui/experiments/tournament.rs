//! The body of the Tournament dialog: its entrants and parameters, or its ranking and pairings.

use egui::{Align2, Button, DragValue, FontId, Label, Rect, Sense, Stroke, StrokeKind, Ui, vec2};

use super::parts::{LINE_HEIGHT, long_list, match_rows, pages, write};
use crate::desktop::ui::forms::fields;
use crate::desktop::ui::theme::ACCENT;
use crate::desktop::ui::widgets::{check_box, describe_picture, name_control, note};
use crate::editor::{
    Answer, Editor, Library, Page, Shape, ShapeId, TournamentForm, TournamentReport,
};

const SHOWN_CANDIDATES: usize = 5;
/// More names than fit on a line.
const NAMED_ENTRANTS: usize = 64;
const SHOWN_PLACES: usize = 11;
const NAME_WIDTH: f32 = 170.0;
const RATE_WIDTH: f32 = 150.0;
const WIDEST_SQUARE: f32 = 48.0;
/// A narrower square of the grid has no room for a number.
const NUMBERED_SQUARE: f32 = 24.0;

pub fn show(ui: &mut Ui, form: &mut TournamentForm, editor: &Editor) -> Option<Answer> {
    let report = editor.experiments().tournament().cloned();
    pages(ui, &mut form.page, report.is_some(), editor);

    let (Page::Results, Some(report)) = (form.page, report) else {
        entrant_list(ui, &mut form.entrants, editor.library());
        ui.separator();
        fields(ui, |ui| match_rows(ui, &mut form.parameters));
        return None;
    };

    let count = report.standings.len();
    heading(ui, count);
    long_list(ui, "ranking", (SHOWN_PLACES, count), |ui, places| {
        for place in places {
            ranking_line(ui, &report, place, &mut form.places);
        }
    });
    let seed = report.parameters.seed;
    let advice = format!("Seed {seed}. A square is the percentage that its row won of a pairing.");
    note(ui, &advice);
    ui.horizontal(|ui| watch_row(ui, form, &report)).inner
}

fn entrant_list(ui: &mut Ui, entrants: &mut Vec<ShapeId>, library: &Library) {
    ui.horizontal(|ui| {
        ui.label("Shapes");
        if ui.button("None").clicked() {
            entrants.clear();
        }
        let mut in_folder = TournamentForm::in_folder(library).peekable();
        let button = Button::new("The Library's Folder");
        if ui.add_enabled(in_folder.peek().is_some(), button).clicked() {
            *entrants = in_folder.map(|(id, _)| id).collect();
        }

        let chosen = entrants.iter().filter_map(|&id| library.get(id));
        let names: Vec<&str> = chosen.take(NAMED_ENTRANTS).map(Shape::name).collect();
        let summary = format!("{} chosen: {}", entrants.len(), names.join(", "));
        ui.add(Label::new(summary).truncate());
    });

    let candidates: Vec<_> = TournamentForm::candidates(library).collect();
    let counts = (SHOWN_CANDIDATES, candidates.len());
    long_list(ui, "entrants", counts, |ui, lines| {
        for &(id, shape) in &candidates[lines] {
            let mut is_chosen = entrants.contains(&id);
            if check_box(ui, &mut is_chosen, shape.name()).changed() {
                entrants.retain(|&entrant| entrant != id);
                entrants.extend(is_chosen.then_some(id));
            }
        }
    });
}

/// The areas of a line's name, its win rate, and each of its squares.
fn columns(line: Rect, count: usize) -> (Rect, Rect, Vec<Rect>) {
    let (name, rest) = line.split_left_right_at_x(line.left() + NAME_WIDTH);
    let (rate, grid) = rest.split_left_right_at_x(rest.left() + RATE_WIDTH);
    let width = (grid.width() / count as f32).clamp(1.0, WIDEST_SQUARE);

    let first = grid.with_max_x(grid.left() + width);
    let squares = (0..count).map(|column| first.translate(vec2(width * column as f32, 0.0)));
    (name.shrink2(vec2(4.0, 0.0)), rate, squares.collect())
}

fn heading(ui: &mut Ui, count: usize) {
    let (line, _) = ui.allocate_exact_size(vec2(ui.available_width(), 16.0), Sense::hover());
    let (name, rate, squares) = columns(line, count);
    let text_color = ui.visuals().weak_text_color();
    write(ui, name, "Shape", text_color);
    write(ui, rate, "Win rate (95% interval)", text_color);
    for (place, square) in (1..).zip(squares) {
        number_in(ui, square, place);
    }
}

/// A click on a square makes its two places the `chosen` ones, which count from 1.
fn ranking_line(ui: &mut Ui, report: &TournamentReport, place: usize, chosen: &mut [usize; 2]) {
    let standing = &report.standings[place];
    let size = vec2(ui.available_width(), LINE_HEIGHT);
    let (line, response) = ui.allocate_exact_size(size, Sense::CLICK);
    let (name_area, rate_area, squares) = columns(line, report.standings.len());

    let name = format!("{}. {}", standing.rank, standing.name);
    let rate = standing.win_rate.to_string();
    write(ui, name_area, &name, ui.visuals().text_color());
    write(ui, rate_area, &rate, ui.visuals().text_color());
    describe_picture(&response, &format!("{name}: {rate}"));

    for (rival, square) in squares.into_iter().enumerate() {
        if rival == place {
            continue;
        }
        let places = [place + 1, rival + 1];
        if ui.rect_contains_pointer(square) {
            if response.clicked() {
                *chosen = places;
            }
            response
                .clone()
                .on_hover_text_at_pointer(score(report, places));
        }
        let share = report.wins[place][rival] as f32 / report.parameters.games() as f32;
        paint_square(ui, square.shrink(0.5), share, *chosen == places);
    }
}

fn paint_square(ui: &Ui, square: Rect, share: f32, is_chosen: bool) {
    let fill = ACCENT.gamma_multiply(0.05 + 0.75 * share);
    ui.painter().rect_filled(square, 0.0, fill);
    number_in(ui, square, (100.0 * share).round() as u32);
    if is_chosen {
        let outline = Stroke::new(1.5, ui.visuals().text_color());
        ui.painter()
            .rect_stroke(square, 0.0, outline, StrokeKind::Inside);
    }
}

fn number_in(ui: &Ui, square: Rect, number: u32) {
    if square.width() >= NUMBERED_SQUARE {
        let font = FontId::proportional(12.0);
        let text_color = ui.visuals().text_color();
        ui.painter().text(
            square.center(),
            Align2::CENTER_CENTER,
            number,
            font,
            text_color,
        );
    }
}

/// Like "Acorn 41, R-pentomino 57", for places that count from 1.
fn score(report: &TournamentReport, places: [usize; 2]) -> String {
    let [one, other] = places.map(|place| place - 1);
    let side = |own: usize, rival: usize| {
        format!("{} {}", report.standings[own].name, report.wins[own][rival])
    };
    format!("{}, {}", side(one, other), side(other, one))
}

fn watch_row(ui: &mut Ui, form: &mut TournamentForm, report: &TournamentReport) -> Option<Answer> {
    let is_pairing = form.places[0] != form.places[1];
    let button = ui.add_enabled(is_pairing, Button::new("Watch Trial"));
    let trial = ui.add(DragValue::new(&mut form.trial).range(1..=report.parameters.games()));
    name_control(&trial, "Trial to watch");

    for (place, name) in form.places.iter_mut().zip(["of row", "against row"]) {
        let label = ui.label(name);
        let number = DragValue::new(place).range(1..=report.standings.len());
        ui.add(number).labelled_by(label.id);
    }
    button.clicked().then_some(Answer::WatchTrial)
}
