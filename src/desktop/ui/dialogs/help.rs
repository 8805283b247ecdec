//! The bodies of the dialogs that only tell: the pages of the Help menu, and an error.

use egui::{Label, Ui};

use crate::desktop::ui::widgets::{note, strong};
use crate::editor::{Command, Editor};

pub fn rules(ui: &mut Ui, editor: &Editor) {
    let kind = editor.front().board().kind();
    ui.label(kind.about);

    if kind.rule.is_some() {
        let rule = editor.front().board().rules().life;
        ui.label(strong(format!("This board's rule: {rule}")));
        ui.label(
            "The digits after B are the numbers of live neighbors at which a cell is born. Those \
             after S are the numbers at which it survives.",
        );
    }

    if kind.has_strains {
        explain_switch(ui, editor, Command::ReproductionRule);
        explain_switch(ui, editor, Command::KillRule);
        ui.label(strong("Who wins"));
        ui.label(
            "If one strain dies out, the other wins. If the board starts to repeat itself, the \
             strain with the higher score wins. Editing the board starts a new contest.",
        );
    }
}

fn explain_switch(ui: &mut Ui, editor: &Editor, command: Command) {
    let entry = editor.describe(&command);
    let is_on = entry.is_checked == Some(true);
    let state = if is_on { "on" } else { "off" };
    ui.label(strong(format!("{}: {state}", entry.label)));
    ui.label(format!("{}.", entry.help));
}

pub fn about(ui: &mut Ui) {
    let version = env!("CARGO_PKG_VERSION");
    let credit = "Life is John Conway's game. Duolife succeeds Micah Halter's Multiplayer Game of \
                  Life.";

    ui.label(concat!(env!("CARGO_PKG_DESCRIPTION"), "."));
    note(ui, &format!("Version {version}, under the MIT license."));
    note(ui, credit);
}

pub fn error(ui: &mut Ui, why: &str) {
    ui.add(Label::new(why).selectable(true));
}
