//! A chart of some values over the generations, with named axes and a legend.

use egui::{Color32, FontId, Sense, Shape, Stroke, TextStyle, Ui, vec2};
use egui_plot::{Line, LineStyle, Plot};

use crate::desktop::ui::text::with_commas;
use crate::desktop::ui::widgets::describe_picture;

/// These are in points.
const HEIGHT: f32 = 210.0;
const LINE_WIDTH: f32 = 1.8;
const DASH: f32 = 5.0;
/// More would not be seen.
const MOST_POINTS: usize = 1000;

pub struct ChartLine {
    pub name: &'static str,
    pub color: Color32,
    pub is_dashed: bool,
    /// Each is a generation and a value.
    pub points: Vec<[f64; 2]>,
}

pub fn show(ui: &mut Ui, value_name: &str, lines: Vec<ChartLine>) {
    if lines.len() > 1 {
        ui.horizontal_wrapped(|ui| lines.iter().for_each(|line| legend_entry(ui, line)));
    }

    let scope = ui.scope(|ui| {
        // The axes take the body's font and color.
        ui.style_mut()
            .text_styles
            .insert(TextStyle::Body, FontId::proportional(11.5));
        ui.visuals_mut().override_text_color = Some(ui.visuals().weak_text_color());
        // They would otherwise be stops for the Tab key.
        ui.visuals_mut().disabled_alpha = 1.0;
        ui.disable();

        let plot = Plot::new(ui.id().with(value_name))
            .height(HEIGHT)
            .x_axis_label("Generation")
            .y_axis_label(value_name)
            .x_axis_formatter(|mark, _| whole_number(mark.value))
            .y_axis_formatter(|mark, _| whole_number(mark.value))
            .y_axis_min_width(34.0)
            .include_y(0.0)
            .include_x(10.0)
            .set_margin_fraction(vec2(0.0, 0.06))
            .show_x(false)
            .show_y(false)
            .sense(Sense::hover())
            .allow_scroll(false)
            .allow_zoom(false);
        plot.show(ui, |plot| {
            lines.into_iter().for_each(|line| plot.line(plotted(line)))
        })
    });
    describe_picture(
        &scope.inner.response,
        &format!("Chart of {value_name} over the generations"),
    );
}

/// A mark between two whole numbers gets no label.
fn whole_number(value: f64) -> String {
    if value.fract() != 0.0 {
        return String::new();
    }
    let sign = if value < 0.0 { "-" } else { "" };
    format!("{sign}{}", with_commas(value.abs() as u64))
}

fn plotted(line: ChartLine) -> Line<'static> {
    let stride = line.points.len().div_ceil(MOST_POINTS).max(1);
    let points: Vec<[f64; 2]> = line.points.into_iter().step_by(stride).collect();
    let style = if line.is_dashed {
        LineStyle::Dashed { length: DASH }
    } else {
        LineStyle::Solid
    };
    Line::new(line.name, points)
        .color(line.color)
        .width(LINE_WIDTH)
        .style(style)
}

fn legend_entry(ui: &mut Ui, line: &ChartLine) {
    let (area, _) = ui.allocate_exact_size(vec2(20.0, 12.0), Sense::hover());
    let ends = [area.left_center(), area.right_center()];
    let stroke = Stroke::new(LINE_WIDTH, line.color);
    if line.is_dashed {
        ui.painter()
            .extend(Shape::dashed_line(&ends, stroke, DASH, 0.6 * DASH));
    } else {
        ui.painter().line_segment(ends, stroke);
    }
    ui.small(line.name);
}
