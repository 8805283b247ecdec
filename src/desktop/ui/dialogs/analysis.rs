//! The body of the dialog that shows an analysis, and the mutualists that a search found.

use egui::{Button, Ui, vec2};

use super::analysis_player::AnalysisPlayer;
use crate::desktop::ui::text::with_commas;
use crate::desktop::ui::thumbnails::Thumbnails;
use crate::desktop::ui::widgets::{name_control, note};
use crate::editor::{Analysis, Shape, sentence};
use crate::render::Palette;

/// In points.
const FIND_SIDE: f32 = 44.0;

/// Gives the mutualist that was clicked, if one was.
pub fn show(
    ui: &mut Ui,
    analysis: &Analysis,
    player: &mut AnalysisPlayer,
    thumbnails: &mut Thumbnails,
    palette: Palette,
) -> Option<Shape> {
    let mut clicked = None;
    if let Some((summary, finds)) = &analysis.search {
        search_summary(ui, summary, finds);
        let row = ui.horizontal_wrapped(|ui| find_buttons(ui, finds, thumbnails, palette));
        clicked = row.inner;

        ui.separator();
        note(ui, &format!("The {} as it is now:", analysis.subject));
    }

    ui.label(analysis.classification.to_string());
    if analysis.period.is_some() || !analysis.classification.is_known() {
        ui.label(format!("Period: {}.", period_text(analysis)));
    }

    if analysis.has_both_strains {
        let relationship = &analysis.relationship;
        let meaning = relationship.meaning();
        ui.label(sentence(&format!("{relationship}: {meaning}")));
    } else {
        ui.label("It has one strain, and a relationship takes both.");
    }

    player.show(ui, &analysis.frames, palette);
    clicked
}

fn search_summary(ui: &mut Ui, summary: &str, finds: &[Shape]) {
    let mut text = format!("Mutualists: {summary}.");
    if !finds.is_empty() {
        text.push_str(" Click one to pick it up and place it.");
    }
    ui.label(text);
}

/// Gives the one that was clicked.
pub fn find_buttons(
    ui: &mut Ui,
    finds: &[Shape],
    thumbnails: &mut Thumbnails,
    palette: Palette,
) -> Option<Shape> {
    ui.spacing_mut().button_padding = vec2(3.0, 3.0);

    let mut clicked = None;
    for find in finds {
        let picture = thumbnails.get(ui.ctx(), find.miniature(), palette, FIND_SIDE);
        let button = ui.add(Button::image(picture)).on_hover_text(find.name());
        name_control(&button, find.name());
        if button.clicked() {
            clicked = Some(find.clone());
        }
    }
    clicked
}

fn period_text(analysis: &Analysis) -> String {
    match analysis.period {
        Some(period) => period.to_string(),
        None => {
            let limit = with_commas(analysis.period_limit);
            format!("none within {limit} generations")
        }
    }
}
