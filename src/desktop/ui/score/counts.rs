//! A world's counts under their headings, each heading with its chart.

use egui::{RichText, Sides, Ui};

use super::chart::Chart;
use crate::desktop::ui::text::with_commas;
use crate::desktop::ui::widgets::{section_heading, swatch};
use crate::editor::Editor;
use crate::engine::Strain;
use crate::lab::Scoring;
use crate::session::Status;
use crate::world::{Count, Kind, Look};

/// Counts that share a heading and a chart.
struct Group {
    heading: &'static str,
    counts: Vec<&'static Count>,
}

pub fn show(ui: &mut Ui, editor: &Editor) {
    let document = editor.front();
    let status = document.status();
    let now = document.board().generation();
    let names = document.session().names();
    let groups = groups_worth_showing(editor);
    let height = chart_height(ui, document.board().kind(), groups.len());

    let mut has_chart = false;
    for group in &groups {
        section_heading(ui, group.heading);
        for count in &group.counts {
            count_row(ui, editor, count, names.relabel(count.label));
        }

        let chart = Chart {
            heading: group.heading,
            counts: &group.counts,
            samples: &status.chart,
            rewound_to: (now < status.span.1).then_some(now),
            palette: editor.style().palette,
            names: &names,
        };
        if !chart.is_blank() {
            chart.show(ui, height);
            has_chart = true;
        }
    }

    if !has_chart {
        let text = RichText::new("Run a pattern to see its chart here.");
        ui.label(text.small().weak());
    }
}

/// The charts share what the rest of the panel leaves of the window's height.
fn chart_height(ui: &Ui, kind: &Kind, charts: usize) -> f32 {
    const BARS_AND_ROWS: f32 = 440.0;
    const SETTING: f32 = 24.0;

    let rest = BARS_AND_ROWS + SETTING * kind.settings.len() as f32;
    let room = ui.ctx().content_rect().height() - rest;
    (room / charts as f32).clamp(80.0, 180.0)
}

fn count_row(ui: &mut Ui, editor: &Editor, count: &Count, label: &str) {
    let value = editor.front().status().census.get(count);
    ui.horizontal(|ui| {
        swatch(ui, editor.style().palette.color(count.look));
        // The number takes its room first, since a player's name may be long.
        Sides::new().shrink_left().truncate().show(
            ui,
            |ui| ui.label(label),
            |ui| ui.label(with_commas(value)),
        );
    });
}

/// Until both strains have been on the board there is no contest, and its counts are left out.
fn groups_worth_showing(editor: &Editor) -> Vec<Group> {
    let kind = editor.front().board().kind();
    let mut groups = groups(kind);
    if !kind.has_strains {
        return groups;
    }

    let status = editor.front().status();
    let mut absent = Strain::BOTH.to_vec();
    absent.retain(|&strain| !has_been_seen(status, kind, strain));

    if let [strain] = absent[..] {
        for group in &mut groups {
            group
                .counts
                .retain(|count| count.look != Look::Strain(strain));
        }
    }

    let preferences = editor.preferences();
    let wants_territory =
        preferences.switches.territory || preferences.scoring() == Scoring::Territory;
    if !absent.is_empty() && !wants_territory {
        groups.truncate(1);
    }
    groups
}

/// Whether a strain has counted for anything in this run.
fn has_been_seen(status: &Status, kind: &Kind, strain: Strain) -> bool {
    let mut counts = kind
        .counts
        .iter()
        .filter(|count| count.look == Look::Strain(strain));
    counts.any(|count| {
        let mut past = status.chart.iter();
        status.census.get(count) > 0 || past.any(|(_, census)| census.get(count) > 0)
    })
}

fn groups(kind: &'static Kind) -> Vec<Group> {
    let mut groups = Vec::new();
    for counts in kind
        .counts
        .chunk_by(|one, next| one.heading == next.heading)
    {
        groups.push(Group {
            heading: counts[0].heading,
            counts: counts.iter().collect(),
        });
    }
    groups
}
