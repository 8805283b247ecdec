use super::helpers::{Folder, assert_asks_to_replace, editor_on};
use crate::editor::laboratory::Question;
use crate::editor::testing::TestEditor;
use crate::editor::{Command, readout};
use crate::engine::Rule;

const UNKNOWN_RULE: &str = "x = 2, y = 1, rule = B2o/S2m34H\n2o!\n";
const KLEIN_BOTTLE: &str = "x = 2, y = 1, rule = B3/S23:K10*,10\n2o!\n";

fn can(editor: &TestEditor, command: Command) -> bool {
    editor.describe(&command).is_enabled
}

#[test]
fn a_rule_or_grid_that_duolife_lacks_is_written_back() {
    for (text, field) in [
        (UNKNOWN_RULE, "B2o/S2m34H"),
        (KLEIN_BOTTLE, "B3/S23:K10*,10"),
    ] {
        let folder = Folder::new();
        let mut editor = editor_on(folder.file("a.rle", text));
        editor.click((0, 1));

        editor.keys("Ctrl+S");

        let saved = folder.read("a.rle");
        assert!(
            saved.contains(&format!("y = 2, rule = {field}\n")),
            "{saved}"
        );
    }
}

#[test]
fn nothing_works_out_a_later_generation_of_such_a_board() {
    let folder = Folder::new();
    let editor = editor_on(folder.file("a.rle", UNKNOWN_RULE));
    let commands = [
        Command::StartStop,
        Command::Step,
        Command::GoToGeneration,
        Command::Ask(Question::Analysis),
        Command::ExportGif,
        Command::Host,
    ];
    for command in commands {
        assert!(!can(&editor, command.clone()), "{command:?}");
    }
    assert!(readout::banner(&editor).unwrap().contains("B2o/S2m34H"));
}

#[test]
fn it_runs_once_the_user_has_picked_a_rule_even_the_usual_one() {
    let folder = Folder::new();
    let mut editor = editor_on(folder.file("a.rle", UNKNOWN_RULE));

    editor.run(Command::SetRule(Rule::LIFE));

    assert!(can(&editor, Command::Step));
    assert!(editor.front().is_unsaved());
}

#[test]
fn it_runs_once_the_user_has_picked_edges() {
    let folder = Folder::new();
    let mut editor = editor_on(folder.file("a.rle", KLEIN_BOTTLE));

    editor.run(Command::Unbounded);

    assert!(can(&editor, Command::Step));
    assert_eq!(editor.board().grid().rect(), None);
}

#[test]
fn the_files_own_rule_is_not_replaced_unasked_by_the_one_picked() {
    let folder = Folder::new();
    let mut editor = editor_on(folder.file("a.rle", UNKNOWN_RULE));
    editor.run(Command::SetRule(Rule::LIFE));

    editor.keys("Ctrl+S");

    assert_asks_to_replace(&editor, "the rule B2o/S2m34H");
}
