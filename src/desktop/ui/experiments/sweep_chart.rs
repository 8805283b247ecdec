//! A sweep's chart: a line for each combination, with its win rate and coexistence as bars.

use egui::{Color32, Rect, Sense, Stroke, Ui, WidgetInfo, WidgetType, pos2, vec2};

use super::parts::{LINE_HEIGHT, long_list, write};
use crate::desktop::ui::theme::{ACCENT, color};
use crate::editor::SweepReport;
use crate::lab::sweep::table::on_or_off;
use crate::lab::sweep::{Combination, Rate, Sweep};
use crate::render::Palette;

const SHOWN_LINES: usize = 8;
/// The part of a line that its name takes. The two bars share the rest.
const NAME_PART: f32 = 0.38;
/// Room after a bar for its number.
const NUMBER_WIDTH: f32 = 62.0;
const COEXISTENCE: Color32 = Color32::from_rgb(0, 168, 120);

/// A click on a line makes it the `chosen` one.
pub fn show(ui: &mut Ui, report: &SweepReport, chosen: &mut usize, palette: Palette) {
    heading(ui);
    let fills = [color(palette.users[0]), COEXISTENCE];
    let counts = (SHOWN_LINES, report.rows.len());

    long_list(ui, "combinations", counts, |ui, lines| {
        for index in lines {
            let name = name_of(report.rows[index].combination, &report.parameters);
            let summary = report.summaries[index];
            let rates = [summary.win_rates[0], summary.coexist_rate];
            let text = format!(
                "{name}: User 1 wins {}, both live in {}",
                rates[0], rates[1]
            );

            let size = vec2(ui.available_width(), LINE_HEIGHT);
            let (line, response) = ui.allocate_exact_size(size, Sense::click());
            if response.clicked() {
                *chosen = index;
            }
            let is_chosen = *chosen == index;
            if is_chosen || response.hovered() || response.has_focus() {
                let strength = if is_chosen { 0.3 } else { 0.12 };
                let fill = ACCENT.gamma_multiply(strength);
                ui.painter().rect_filled(line, 3.0, fill);
            }

            let [name_area, wins, coexistence] = columns(line);
            write(ui, name_area, &name, ui.visuals().text_color());
            bar(ui, wins, rates[0], fills[0]);
            bar(ui, coexistence, rates[1], fills[1]);

            let kind = WidgetType::SelectableLabel;
            response.widget_info(|| WidgetInfo::selected(kind, true, is_chosen, &text));
            response.on_hover_text(text);
        }
    });
}

fn heading(ui: &mut Ui) {
    let (line, _) = ui.allocate_exact_size(vec2(ui.available_width(), 16.0), Sense::hover());
    let titles = ["Combination", "User 1 wins", "Both alive at the end"];
    for (area, title) in columns(line).into_iter().zip(titles) {
        write(ui, area, title, ui.visuals().weak_text_color());
    }
}

fn columns(line: Rect) -> [Rect; 3] {
    let (name, bars) = line.split_left_right_at_fraction(NAME_PART);
    let (wins, coexistence) = bars.split_left_right_at_fraction(0.5);
    [name.shrink2(vec2(4.0, 0.0)), wins, coexistence]
}

/// A bar from 0 to 100%, with a tick at half, a whisker over its interval, and its number.
fn bar(ui: &Ui, area: Rect, rate: Rate, fill: Color32) {
    let (track, number) = area.split_left_right_at_x(area.right() - NUMBER_WIDTH);
    let track = track.shrink2(vec2(0.0, 5.0));
    let x_of = |share: f64| track.left() + track.width() * share as f32;
    let middle = track.center().y;
    let text_color = ui.visuals().text_color();

    let painter = ui.painter();
    painter.rect_filled(track, 0.0, text_color.gamma_multiply(0.12));
    painter.rect_filled(track.with_max_x(x_of(rate.rate)), 0.0, fill);
    let faint = Stroke::new(1.0, text_color.gamma_multiply(0.4));
    painter.vline(x_of(0.5), area.y_range(), faint);
    let whisker = [pos2(x_of(rate.low), middle), pos2(x_of(rate.high), middle)];
    painter.line_segment(whisker, Stroke::new(2.0, text_color));

    let percent = format!("{:.1}%", 100.0 * rate.rate);
    write(ui, number.translate(vec2(6.0, 0.0)), &percent, text_color);
}

/// The settings that tell a combination from the others.
fn name_of(combination: Combination, parameters: &Sweep) -> String {
    let percent = |fraction: f64| (fraction * 1e6).round() / 1e4;
    let rules = combination.rules;

    let mut parts = Vec::new();
    if parameters.densities.len() > 1 {
        parts.push(format!("density {}%", percent(combination.density)));
    }
    if parameters.shares.len() > 1 {
        parts.push(format!("share {}%", percent(combination.share)));
    }
    if parameters.kill.len() > 1 {
        parts.push(format!("kill {}", on_or_off(rules.kill)));
    }
    if parameters.reproduction.len() > 1 {
        parts.push(format!("reproduction {}", on_or_off(rules.reproduction)));
    }
    if parameters.rules.len() > 1 || parts.is_empty() {
        parts.push(rules.life.to_string());
    }
    parts.join(", ")
}
