use super::helpers::{Folder, assert_tabs, editor_with_a_drawing};
use crate::editor::testing::TestEditor;
use crate::editor::{Command, Dialog, FilePurpose, NotesForm};

const CREDITED: &str = "#N Two blinkers\n#O Ada\n#C Found on a Tuesday.\nx = 7, y = 1\n3ob3o!";

fn editor_with_credited_pattern(folder: &Folder) -> TestEditor {
    let mut editor = TestEditor::blank();
    editor.choose(FilePurpose::Open, folder.file("credited.rle", CREDITED));
    editor
}

fn notes_of(editor: &mut TestEditor) -> NotesForm {
    editor.run(Command::EditNotes);
    match editor.dialog() {
        Some(Dialog::Notes(form)) => form.clone(),
        other => panic!("the dialog is {other:?}"),
    }
}

#[test]
fn the_notes_survive_both_saves_in_both_formats() {
    let folder = Folder::new();
    let saves = [
        (FilePurpose::SaveBoard, "board.rle"),
        (FilePurpose::SaveShape, "shape.rle"),
        (FilePurpose::SaveShape, "shape.cells"),
    ];
    for (purpose, name) in saves {
        editor_with_credited_pattern(&folder).choose(purpose, folder.path(name));
        let mut reopened = TestEditor::blank();
        reopened.choose(FilePurpose::Open, folder.path(name));

        let notes = notes_of(&mut reopened);
        assert_eq!(notes.name, "Two blinkers");
        assert_eq!(notes.author, "Ada");
        assert_eq!(notes.comments, "Found on a Tuesday.");
    }
    assert!(folder.read("board.rle").contains("#O Ada\n"));
}

#[test]
fn a_part_keeps_the_author_and_is_named_after_its_file() {
    let folder = Folder::new();
    let mut editor = editor_with_credited_pattern(&folder);
    editor.select((-3, 0), (-1, 0));
    editor.choose(FilePurpose::SaveShape, folder.path("one.cells"));

    let text = "!Name: one\n!\n!Author: Ada\n!Found on a Tuesday.\nOOO\n";
    assert_eq!(folder.read("one.cells"), text);
}

#[test]
fn the_java_form_has_only_its_two_header_lines() {
    let folder = Folder::new();
    let mut editor = editor_with_credited_pattern(&folder);
    editor.choose(FilePurpose::SaveLetters, folder.path("java.cells"));
    assert_eq!(
        folder.read("java.cells"),
        "!Name: Two blinkers\n!\nOOO.OOO\n"
    );
}

#[test]
fn edited_notes_are_unsaved_and_leave_the_tab_its_files_name() {
    let folder = Folder::new();
    let mut editor = editor_with_a_drawing();
    editor.choose(FilePurpose::SaveBoard, folder.path("dot.rle"));

    editor.run(Command::EditNotes);
    editor.confirm_with(|dialog| {
        if let Dialog::Notes(form) = dialog {
            form.name = "A dot".into();
        }
    });
    assert_tabs(&editor, &["dot *"]);
}

#[test]
fn reading_the_notes_changes_nothing() {
    let folder = Folder::new();
    let mut editor = editor_with_credited_pattern(&folder);
    editor.run(Command::EditNotes);
    editor.confirm();
    assert_tabs(&editor, &["credited"]);
}

#[test]
fn quitting_asks_about_notes_that_are_still_being_typed() {
    let mut editor = TestEditor::blank();
    let mut form = notes_of(&mut editor);
    form.comments = "Not to be lost".into();
    editor.revise_dialog(Dialog::Notes(form));

    editor.run(Command::Quit);
    assert!(matches!(editor.dialog(), Some(Dialog::Unsaved(..))));
}

#[test]
fn a_name_survives_even_if_it_is_its_files_too() {
    let folder = Folder::new();
    let mut editor = TestEditor::blank();
    editor.choose(
        FilePurpose::Open,
        folder.file("pair.cells", "!Name: pair\nOO"),
    );
    editor.choose(FilePurpose::SaveShape, folder.path("mine.cells"));
    assert_eq!(folder.read("mine.cells"), "!Name: pair\n!\nOO\n");
}
