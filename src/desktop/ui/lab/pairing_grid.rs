//! A tournament's pairings as a grid: the share of its games that each row won against each column.

use egui::{Align2, Rect, Sense, Stroke, StrokeKind, Ui, WidgetInfo, WidgetType, vec2};

use super::controls::{LINE_HEIGHT, write};
use crate::desktop::ui::theme::ACCENT;
use crate::lab::tournament::{Pairing, RankingRow, TournamentResults};

/// These are in points.
const NAME_WIDTH: f32 = 150.0;
const WIDEST_SQUARE: f32 = 52.0;
/// A narrower square has no room for a number.
const NUMBERED_SQUARE: f32 = 26.0;

/// A click on a square makes its pairing the `chosen` one.
pub fn show(
    ui: &mut Ui,
    ranking: &[RankingRow],
    results: &TournamentResults,
    chosen: &mut Pairing,
) {
    let square_width =
        ((ui.available_width() - NAME_WIDTH) / ranking.len() as f32).clamp(1.0, WIDEST_SQUARE);
    let size = vec2(
        ui.available_width(),
        LINE_HEIGHT * (ranking.len() + 1) as f32,
    );
    let (area, _) = ui.allocate_exact_size(size, Sense::hover());
    // The headings are row 0.
    let square_at = |row: usize, column: usize| {
        let corner = area.min
            + vec2(
                NAME_WIDTH + square_width * column as f32,
                LINE_HEIGHT * row as f32,
            );
        Rect::from_min_size(corner, vec2(square_width, LINE_HEIGHT))
    };

    for (place, own) in ranking.iter().enumerate() {
        number_in(ui, square_at(0, place), &format!("#{}", place + 1));
        let first_square = square_at(place + 1, 0);
        if !ui.is_rect_visible(first_square) {
            continue;
        }
        let name_area = Rect::from_x_y_ranges(
            area.left() + 4.0..=first_square.left() - 4.0,
            first_square.y_range(),
        );
        let name = format!("#{} {}", place + 1, own.name);
        write(
            ui,
            name_area,
            Align2::LEFT_CENTER,
            &name,
            ui.visuals().text_color(),
        );

        for (column, rival) in ranking.iter().enumerate() {
            if column != place {
                square(
                    ui,
                    square_at(place + 1, column),
                    [own, rival],
                    results,
                    chosen,
                );
            }
        }
    }
}

fn square(
    ui: &Ui,
    area: Rect,
    [own, rival]: [&RankingRow; 2],
    results: &TournamentResults,
    chosen: &mut Pairing,
) {
    let pairing = Pairing::of(own.entrant, rival.entrant);
    let Some(played) = results.pairings.get(&pairing) else {
        return;
    };
    let own_place = usize::from(own.entrant > rival.entrant);
    let wins = played.tally.wins[own_place];
    let share = wins as f32 / played.tally.trials() as f32;
    let score = || {
        format!(
            "{} {wins}, {} {}",
            own.name,
            rival.name,
            played.tally.wins[1 - own_place]
        )
    };

    let response = ui.interact(
        area,
        ui.id().with((own.entrant, rival.entrant)),
        Sense::click(),
    );
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, score()));
    if response.clicked() {
        *chosen = pairing;
    }

    let area = area.shrink(0.5);
    ui.painter()
        .rect_filled(area, 0.0, ACCENT.gamma_multiply(0.05 + 0.7 * share));
    number_in(ui, area, &format!("{:.0}", 100.0 * share));
    if *chosen == pairing || response.has_focus() {
        let outline = Stroke::new(1.5, ui.visuals().text_color());
        ui.painter()
            .rect_stroke(area, 0.0, outline, StrokeKind::Inside);
    }
    if response.hovered() {
        response.on_hover_text(score());
    }
}

fn number_in(ui: &Ui, square: Rect, number: &str) {
    if square.width() >= NUMBERED_SQUARE {
        write(
            ui,
            square,
            Align2::CENTER_CENTER,
            number,
            ui.visuals().text_color(),
        );
    }
}
