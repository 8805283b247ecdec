use crate::editor::testing::TestEditor;
use crate::editor::{Answer, Command, Dialog, FilePurpose, FileRequest, PathReason};

/// An editor that was asked to open a file while the system's dialog was up for that already.
fn asked_twice() -> (TestEditor, FileRequest) {
    let mut editor = TestEditor::blank();
    editor.run(Command::Pick(FilePurpose::Open));
    let request = editor.request.clone().unwrap();
    editor.ask_for_path(request.clone(), PathReason::DialogIsOpen);
    (editor, request)
}

#[test]
fn a_path_can_be_typed_while_the_systems_dialog_is_open() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("row.cells");
    std::fs::write(&path, "OOO\n").unwrap();
    let (mut editor, request) = asked_twice();

    let text = path.to_string_lossy().into_owned();
    editor.revise_dialog(Dialog::Path(request, text, PathReason::DialogIsOpen));
    editor.reply(Answer::Confirm);

    assert_eq!(editor.front().info().name(), "row");
}

#[test]
fn the_question_goes_away_once_the_systems_dialog_is_answered() {
    let (mut editor, request) = asked_twice();
    assert!(editor.dialog().is_some());

    editor.picked(request, Vec::new());

    assert!(editor.dialog().is_none());
}
