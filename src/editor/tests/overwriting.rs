use std::fs;

use super::helpers::{Folder, assert_asks_to_replace, editor_on, editor_with};
use crate::editor::testing::TestEditor;
use crate::editor::{Answer, Command, FilePurpose};
use crate::engine::Strain;
use crate::world::Kind;

const ROW: &str = "OOOO\n";
const MARKED: &str = "x = 4, y = 1, rule = LifeHistory\n3AD!\n";

#[test]
fn a_selection_is_not_proposed_under_the_whole_files_name() {
    let folder = Folder::new();
    let mut editor = editor_on(folder.file("row.cells", ROW));
    editor.select((0, 0), (1, 0));

    let proposal = editor.proposal(Command::Pick(FilePurpose::SaveShape));

    assert_eq!(proposal.unwrap(), "row-part.cells");
}

#[test]
fn no_shape_or_export_is_proposed_under_the_own_files_name() {
    let proposals = [
        ("row.cells", FilePurpose::SaveShape, "row-shape.cells"),
        ("row.cells", FilePurpose::SaveLetters, "row-shape.cells"),
        ("row.rle", FilePurpose::OneStrain, "row-one-strain.rle"),
        ("row.csv", FilePurpose::Scores, "row-scores.csv"),
    ];
    for (own, purpose, proposed) in proposals {
        let folder = Folder::new();
        let mut editor = editor_on(folder.file(own, ROW));
        assert_eq!(editor.proposal(Command::Pick(purpose)).unwrap(), proposed);
    }
}

#[test]
fn a_selection_does_not_replace_the_own_file_unasked() {
    let folder = Folder::new();
    let mut editor = editor_on(folder.file("row.cells", ROW));
    editor.select((0, 0), (1, 0));

    editor.choose(FilePurpose::SaveShape, folder.path("row.cells"));

    assert_asks_to_replace(&editor, "only a part");
    assert_eq!(folder.read("row.cells"), ROW);
}

#[test]
fn an_export_does_not_replace_the_own_file_unasked() {
    let folder = Folder::new();
    let mut editor = editor_on(folder.file("pair.rle", "AB!"));

    editor.choose(FilePurpose::OneStrain, folder.path("pair.rle"));

    assert_asks_to_replace(&editor, "only a part");
    assert_eq!(folder.read("pair.rle"), "AB!");
}

#[test]
fn a_format_that_loses_the_history_replaces_no_file_unasked() {
    let folder = Folder::new();
    let mut editor = editor_with("OO/OO");
    editor.keys("N");

    editor.choose(FilePurpose::SaveBoard, folder.file("old.cells", ROW));

    assert_asks_to_replace(&editor, "cannot hold");
    assert_eq!(folder.read("old.cells"), ROW);
}

#[test]
fn save_asks_before_it_drops_what_was_not_read() {
    let folder = Folder::new();
    let latin_1 = b"#O Ren\xe9\n3o!\n".as_slice();
    for (bytes, reason) in [(MARKED.as_bytes(), "marks"), (latin_1, "UTF-8")] {
        fs::write(folder.path("a.rle"), bytes).unwrap();
        let mut editor = editor_on(folder.path("a.rle"));

        editor.keys("Ctrl+S");

        assert_asks_to_replace(&editor, reason);
        assert_eq!(fs::read(folder.path("a.rle")).unwrap(), bytes);
    }
}

#[test]
fn save_asks_if_the_tab_made_something_else_of_the_file() {
    let changes = [
        (
            Command::SetWorld(Kind::named("decay").unwrap()),
            "the strains world",
        ),
        (Command::SetUser(Strain::Second), "as User 1's"),
    ];
    for (command, reason) in changes {
        let folder = Folder::new();
        let mut editor = TestEditor::blank();
        editor.run(command);
        editor.choose(FilePurpose::Open, folder.file("row.rle", "3o!"));

        editor.keys("Ctrl+S");

        assert_asks_to_replace(&editor, reason);
    }
}

#[test]
fn the_main_answer_keeps_the_file_and_proposes_another_name() {
    let folder = Folder::new();
    let mut editor = editor_on(folder.file("a.rle", MARKED));
    editor.keys("Ctrl+S");

    editor.confirm();

    assert_eq!(editor.request.take().unwrap().file_name, "a-copy.rle");
    assert_eq!(folder.read("a.rle"), MARKED);
}

#[test]
fn a_loss_that_was_agreed_to_is_not_asked_about_again() {
    let folder = Folder::new();
    let mut editor = editor_on(folder.file("a.rle", MARKED));
    editor.keys("Ctrl+S");
    editor.reply(Answer::Alternative);
    assert_ne!(folder.read("a.rle"), MARKED);

    editor.keys("Ctrl+S");

    assert!(editor.dialog().is_none());
}

#[test]
fn save_asks_before_it_replaces_another_programs_change() {
    let folder = Folder::new();
    let mut editor = editor_on(folder.file("row.cells", ROW));
    folder.file("row.cells", "OO\n");

    editor.keys("Ctrl+S");

    assert_asks_to_replace(&editor, "changed on disk");
    assert_eq!(folder.read("row.cells"), "OO\n");
}

#[test]
fn save_asks_before_it_replaces_edits_that_memory_has_had_to_forget() {
    let folder = Folder::new();
    let mut editor = editor_with("OO../OO..");
    for _ in 0..5 {
        editor.keys("N");
        editor.click((3, 0));
    }
    editor.choose(FilePurpose::SaveBoard, folder.path("b.rle"));
    let mut editor = editor_on(folder.path("b.rle"));
    editor.tabs.front_mut().limit_history(0);

    editor.keys("Ctrl+S");

    assert_asks_to_replace(&editor, "too large to keep whole");
}
