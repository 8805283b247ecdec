//! What the line above the board has while there is a shape in hand or a selection.

use egui::{DragValue, Label, Ui};
use egui_phosphor::regular;

use super::icon_button::{icon_button, labeled_button, pack_closely};
use crate::desktop::ui::text::with_commas;
use crate::desktop::ui::widgets::{name_control, swatch};
use crate::editor::{Command, Direction, Editor, FURTHEST_FORECAST, Forecast, Switch};
use crate::engine::{Point, Strain};
use crate::lab::Outlook;
use crate::render::Palette;

/// Everything is added from right to left.
pub fn buttons(ui: &mut Ui, editor: &mut Editor) {
    if !editor.describe(&Command::FlipLeftRight).is_enabled {
        return;
    }

    ui.scope(|ui| {
        pack_closely(ui);
        if editor.front().board().kind().has_strains {
            outcome_controls(ui, editor);
            ui.separator();
            let next = Command::StepPhase(Direction::Forward);
            let previous = Command::StepPhase(Direction::Back);
            icon_button(ui, editor, next, regular::CARET_LINE_RIGHT);
            icon_button(ui, editor, previous, regular::CARET_LINE_LEFT);
            icon_button(ui, editor, Command::SwapStrains, regular::SWAP);
        }
        icon_button(ui, editor, Command::RotateRight, regular::ARROW_CLOCKWISE);
        icon_button(ui, editor, Command::FlipTopBottom, regular::FLIP_VERTICAL);
        icon_button(ui, editor, Command::FlipLeftRight, regular::FLIP_HORIZONTAL);
    });
}

fn outcome_controls(ui: &mut Ui, editor: &mut Editor) {
    let toggle = Command::Toggle(Switch::Outcome);
    if !editor.preferences().switches.outcome {
        labeled_button(ui, editor, toggle, regular::GHOST);
        return;
    }

    let mut generations = editor.preferences().outcome_generations;
    let field = ui
        .add(DragValue::new(&mut generations).range(1..=FURTHEST_FORECAST))
        .on_hover_text("How many generations ahead (Page Up and Page Down)");
    name_control(&field, "Generations ahead");
    if field.changed() {
        editor.execute(Command::SetOutcomeDistance(generations));
    }
    icon_button(ui, editor, toggle, regular::GHOST);
}

/// Says in words what the ghost shows.
pub fn outcome(ui: &mut Ui, forecast: &Forecast, palette: Palette) {
    let Some(outlook) = &forecast.outlook else {
        ui.add(Label::new("This board is too large to show the outcome.").truncate());
        return;
    };

    match forecast.generations() {
        1 => ui.weak("In 1 generation:"),
        generations => ui.weak(format!("In {} generations:", with_commas(generations))),
    };
    if let Some(words) = what_is_left(outlook) {
        ui.add(Label::new(words).truncate());
    }
    for strain in Strain::BOTH {
        let count = outlook.cells.population()[strain.index()];
        if count > 0 {
            swatch(ui, palette.users[strain.index()]);
            ui.label(with_commas(count));
        }
    }
}

fn what_is_left(outlook: &Outlook) -> Option<String> {
    if outlook.cells.is_empty() {
        return Some("nothing is left".into());
    }

    let period = outlook.period?;
    let words = if period.displacement != Point::default() {
        "spaceship".into()
    } else if period.generations == 1 {
        "still life".into()
    } else {
        format!("period {}", period.generations)
    };
    Some(words)
}
