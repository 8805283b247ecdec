//! Filling the board or the selection with random cells.

use super::resizing::usual_area;
use crate::editor::dialogs::{Dialog, RandomForm};
use crate::editor::state::Editor;
use crate::editor::tools::pen_of;
use crate::engine::{Soup, fresh_seed};
use crate::simulation::Edit;

pub fn ask_for_random_start(editor: &mut Editor) {
    editor.ask(Dialog::Random(usual_form(editor)));
}

/// Starts over as the last time, with a fresh seed.
pub fn random_again(editor: &mut Editor) {
    random_start(editor, usual_form(editor));
}

fn usual_form(editor: &Editor) -> RandomForm {
    RandomForm::new(editor.front(), usual_area(editor), editor.soup())
}

pub fn random_start(editor: &mut Editor, form: RandomForm) {
    let soup = form.seeded_soup();
    editor.set_soup(soup);
    editor.say(format!("Random start from seed {}.", soup.seed));

    if let Some(symmetry) = form.symmetry {
        let toolbox = editor.front_mut().toolbox_mut();
        toolbox.set_swaps_strains(symmetry.swaps_strains);
        // On the plane, drawing is to be mirrored about the same middle as the fill.
        toolbox.set_mirror(None, form.area.center());
        toolbox.set_mirror(symmetry.mirror, form.area.center());
    }
    let edit = Edit::Random {
        area: form.area,
        soup,
        settings: form.settings,
    };
    editor.edit(edit.with(pen_of(editor.front())));
}

pub fn fill_selection(editor: &mut Editor) {
    let soup = Soup {
        seed: fresh_seed(),
        ..editor.soup()
    };
    if let Some(area) = editor.front().selection() {
        editor.edit(Edit::Fill(area, soup).with(pen_of(editor.front())));
    }
}
