//! The body of the Breed a Champion dialog: its parameters, then the leader and the fitness curve.

use std::time::Duration;

use egui::{DragValue, Image, ProgressBar, Ui};
use egui_plot::{Line, Plot, PlotBounds};

use crate::desktop::ui::forms::{fields, row};
use crate::desktop::ui::text::with_commas;
use crate::desktop::ui::theme::color;
use crate::desktop::ui::thumbnails::Thumbnails;
use crate::desktop::ui::widgets::{check_box, describe_picture, name_control, note, radio};
use crate::editor::{BreedForm, BreedingRun, ChampionUse};
use crate::lab::breed::{MAX_GENERATIONS, MAX_POPULATION, MIN_POPULATION};
use crate::lab::{Breeding, EliteReport, Variation};
use crate::render::Palette;

const ADVICE: &str = "Random seeds fight under this board's rules, and the winners have children. \
    Stop at any time: the best so far is kept in the library.";
const VARIATIONS: [(Variation, &str, &str); 4] = [
    (Variation::Flip, "Flip", "A child has a few cells changed"),
    (Variation::Resize, "Resize", "It may also grow or shrink"),
    (Variation::Cross, "Cross", "It may also have two parents"),
    (Variation::Fuse, "Fuse", "Seeds may also join or split"),
];
const USES: [(ChampionUse, &str); 3] = [
    (ChampionUse::PickUp, "Pick Up"),
    (ChampionUse::Watch, "Watch It Fight"),
    (ChampionUse::Save, "Save…"),
];
/// Of the leader's picture and of the curve, in points.
const HEIGHT: f32 = 120.0;
const REFRESH: Duration = Duration::from_millis(200);

/// Gives what the user wants done with the leader, if anything.
pub fn show(
    ui: &mut Ui,
    form: &mut BreedForm,
    thumbnails: &mut Thumbnails,
    palette: Palette,
) -> Option<ChampionUse> {
    ui.add_enabled_ui(!form.is_running(), |ui| {
        fields(ui, |ui| parameter_rows(ui, &mut form.parameters));
        if let Some(answers) = &mut form.answers_selection {
            check_box(ui, answers, "Breed an answer to the selected shape");
        }
    });
    note(ui, ADVICE);

    let run = form.run.as_ref()?;
    ui.separator();
    if let Some(fraction) = run.fraction() {
        ui.horizontal(|ui| progress(ui, run, fraction));
        ui.ctx().request_repaint_after(REFRESH);
    }

    let status = run.status();
    let leader = status.leader.as_ref()?;
    ui.horizontal(|ui| {
        let texture = thumbnails.get(ui.ctx(), leader.miniature(), palette, HEIGHT);
        describe_picture(&ui.add(Image::new(texture)), "The leader");
        curve(ui, &status.reports, palette);
    });
    ui.label(summary(status.reports.last()?));
    ui.horizontal(use_buttons).inner
}

fn parameter_rows(ui: &mut Ui, parameters: &mut Breeding) {
    ui.label("Variation");
    ui.horizontal(|ui| {
        for (variation, label, help) in VARIATIONS {
            radio(ui, &mut parameters.variation, variation, label).on_hover_text(help);
        }
    });
    ui.end_row();

    let population =
        DragValue::new(&mut parameters.population).range(MIN_POPULATION..=MAX_POPULATION);
    row(ui, "Population", population);
    let generations = DragValue::new(&mut parameters.generations).range(0..=MAX_GENERATIONS);
    row(ui, "Generations", generations);
    row(ui, "Seed", DragValue::new(&mut parameters.seed));
}

fn progress(ui: &mut Ui, run: &BreedingRun, fraction: f64) {
    if ui.button("Stop").clicked() {
        run.stop();
    }
    let bar = ui.add(ProgressBar::new(fraction as f32).show_percentage());
    name_control(&bar, "Seeds bred");
}

fn curve(ui: &mut Ui, reports: &[EliteReport], palette: Palette) {
    let point_of = |report: &EliteReport| [report.generation as f64, 100.0 * report.fitness];
    let points: Vec<[f64; 2]> = reports.iter().map(point_of).collect();
    let line = Line::new("Fitness", points).color(color(palette.users[0]));
    let last_generation = reports.len().max(10) as f64;

    // The axes would otherwise be stops for the Tab key.
    ui.visuals_mut().disabled_alpha = 1.0;
    ui.disable();
    let plot = Plot::new("fitness")
        .height(HEIGHT)
        .show_x(false)
        .show_y(false);
    let shown = plot.show(ui, |plot| {
        let bounds = PlotBounds::from_min_max([0.0, 0.0], [last_generation, 104.0]);
        plot.set_plot_bounds(bounds);
        plot.line(line.width(1.8_f32));
    });
    describe_picture(&shown.response, "Chart of fitness over the generations");
}

fn summary(report: &EliteReport) -> String {
    format!(
        "Generation {}, after {} games: the fittest quarter scores {:.0}% in new games.",
        with_commas(report.generation),
        with_commas(report.games),
        100.0 * report.fitness
    )
}

fn use_buttons(ui: &mut Ui) -> Option<ChampionUse> {
    let mut clicked = None;
    for (usage, label) in USES {
        if ui.button(label).clicked() {
            clicked = Some(usage);
        }
    }
    clicked
}
