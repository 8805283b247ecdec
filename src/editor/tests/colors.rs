use crate::editor::testing::TestEditor;
use crate::editor::{Answer, COLORS, Command, Dialog, color_warning};
use crate::engine::Strain;
use crate::pattern::Rgb;
use crate::render::DEFAULT_COLORS;

const BLUE: Rgb = DEFAULT_COLORS[0];
const ORANGE: Rgb = DEFAULT_COLORS[1];
const NEARLY_ORANGE: Rgb = [225, 140, 30];

fn colors(editor: &TestEditor) -> [Rgb; 2] {
    editor.style().palette.users
}

fn choose_in_dialog(editor: &mut TestEditor, color: Rgb) {
    editor.run(Command::PickColor);
    editor.revise_dialog(Dialog::Color(color));
    editor.reply(Answer::Confirm);
}

fn warning_for(editor: &TestEditor, color: [u8; 3]) -> Option<String> {
    color_warning(editor.front(), editor.style().palette, color)
}

#[test]
fn choosing_the_other_users_color_swaps_the_two() {
    let mut editor = TestEditor::blank();

    editor.run(Command::SetColor(ORANGE));

    assert_eq!(colors(&editor), [ORANGE, BLUE]);
    assert!(editor.message().unwrap().contains("swapped"));
}

#[test]
fn the_menu_says_which_color_leads_to_a_swap() {
    let editor = TestEditor::blank();
    let label = |color| editor.describe(&Command::SetColor(color)).label;

    assert_eq!(label(BLUE), "Blue");
    assert_eq!(label(ORANGE), "Orange (Swap with User 2)");
}

#[test]
fn choosing_nearly_the_other_users_color_swaps_too() {
    let mut editor = TestEditor::blank();
    editor.run(Command::SetUser(Strain::Second));
    choose_in_dialog(&mut editor, NEARLY_ORANGE);
    editor.run(Command::SetUser(Strain::First));

    editor.run(Command::SetColor(ORANGE));

    assert_eq!(colors(&editor), [ORANGE, BLUE]);
}

#[test]
fn the_dialog_warns_of_a_color_like_the_other_users() {
    let warning = warning_for(&TestEditor::blank(), NEARLY_ORANGE).unwrap();
    assert_eq!(warning, "This color is hard to tell from User 2's.");
}

#[test]
fn the_dialog_warns_of_a_color_like_the_boards() {
    let editor = TestEditor::blank();
    let warning = warning_for(&editor, editor.style().palette.background()).unwrap();
    assert_eq!(warning, "This color is hard to see on the board.");
}

#[test]
fn the_dialog_lets_a_warned_user_have_the_same_color() {
    let mut editor = TestEditor::blank();
    choose_in_dialog(&mut editor, ORANGE);
    assert_eq!(colors(&editor), [ORANGE, ORANGE]);
}

#[test]
fn no_two_colors_of_the_menu_are_alike() {
    for (name, color) in COLORS {
        let mut editor = TestEditor::blank();
        editor.run(Command::SetColor(color));
        editor.run(Command::SwitchUser);

        for (other_name, other) in COLORS {
            let is_warned = warning_for(&editor, other).is_some();
            assert_eq!(is_warned, other == color, "{name} and {other_name}");
        }
    }
}
