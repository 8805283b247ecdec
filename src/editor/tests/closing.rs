use super::helpers::{Folder, assert_asks_to_save, assert_tabs, editor_with_a_drawing};
use super::tabs::ways_to_open_a_board;
use crate::editor::testing::{TestEditor, monkey};
use crate::editor::{Answer, Button, Command, Dialog, FilePurpose};

#[test]
fn a_tab_with_nothing_to_lose_closes_at_once() {
    let mut editor = TestEditor::blank();
    editor.keys("Ctrl+N");
    editor.run(Command::SetSize(20));
    editor.run(Command::KillRule);
    editor.keys("Ctrl+W");
    assert_tabs(&editor, &["Untitled"]);
}

#[test]
fn closing_the_last_tab_leaves_an_empty_one() {
    let mut editor = editor_with_a_drawing();
    editor.keys("Ctrl+W");
    assert_asks_to_save(&editor, "Untitled");

    editor.reply(Answer::Alternative);
    assert_tabs(&editor, &["Untitled 2"]);
}

#[test]
fn a_tab_closes_once_it_has_been_saved() {
    let folder = Folder::new();
    let mut editor = editor_with_a_drawing();
    editor.keys("Ctrl+W");
    editor.paths = vec![folder.path("b.rle")];
    editor.confirm();

    assert_tabs(&editor, &["Untitled 2"]);
    assert!(folder.path("b.rle").exists());
}

#[test]
fn quitting_asks_about_a_drawing_whatever_board_was_brought_after_it() {
    for (bring, label) in ways_to_open_a_board() {
        let mut editor = editor_with_a_drawing();
        bring(&mut editor);
        editor.keys("Ctrl+Q");
        if label.ends_with('*') {
            editor.reply(Answer::Alternative);
        }
        assert_asks_to_save(&editor, "Untitled");
        assert!(!editor.platform.has_quit);
    }
}

#[test]
fn quitting_asks_about_a_drawing_that_has_died_out_or_been_started_over() {
    for command in [Command::Step, Command::Clear, Command::RandomStart] {
        let mut editor = editor_with_a_drawing();
        editor.run(command);
        editor.reply(Answer::Confirm);
        editor.keys("Ctrl+Q");
        assert_asks_to_save(&editor, "Untitled");
    }
}

#[test]
fn quitting_asks_about_a_cell_that_is_still_on_its_way() {
    let mut editor = TestEditor::blank();
    editor.begin_drag(Button::Left, false, &[(5, 5)]);
    editor.execute(Command::Quit);
    assert_asks_to_save(&editor, "Untitled");
}

fn editor_with_two_drawings() -> TestEditor {
    let mut editor = editor_with_a_drawing();
    editor.keys("Ctrl+N");
    editor.click((6, 6));
    editor
}

#[test]
fn quitting_asks_about_each_unsaved_tab() {
    let mut editor = editor_with_two_drawings();
    editor.keys("Ctrl+Q");
    assert_asks_to_save(&editor, "Untitled 2");
    editor.reply(Answer::Alternative);
    assert_asks_to_save(&editor, "Untitled");
    editor.reply(Answer::Alternative);
    assert!(editor.platform.has_quit);
}

#[test]
fn a_quit_that_is_cancelled_halfway_drops_nothing_and_asks_afresh() {
    let mut editor = editor_with_two_drawings();
    editor.keys("Ctrl+Q");
    editor.reply(Answer::Alternative);
    editor.reply(Answer::Dismiss);
    assert_tabs(&editor, &["Untitled *", "Untitled 2 *"]);

    editor.keys("Ctrl+Q");
    editor.reply(Answer::Alternative);
    assert_asks_to_save(&editor, "Untitled 2");
}

/// Quits, and answers the question with a save to this file.
fn quit_and_save(editor: &mut TestEditor, folder: &Folder, name: &str) {
    editor.keys("Ctrl+Q");
    editor.paths = vec![folder.path(name)];
    editor.confirm();
}

#[test]
fn a_save_that_fails_does_not_quit() {
    let mut editor = editor_with_a_drawing();
    quit_and_save(&mut editor, &Folder::new(), "missing/b.rle");
    assert!(!editor.platform.has_quit);
    assert!(matches!(editor.dialog(), Some(Dialog::Error(_))));
}

#[test]
fn a_save_that_works_quits() {
    let mut editor = editor_with_a_drawing();
    quit_and_save(&mut editor, &Folder::new(), "b.rle");
    assert!(editor.platform.has_quit);
}

#[test]
fn a_cancelled_save_leaves_no_quit_armed_for_the_next() {
    let folder = Folder::new();
    let mut editor = editor_with_a_drawing();
    editor.holds_jobs = true;
    quit_and_save(&mut editor, &folder, "b.rle");
    editor.run(Command::CancelTasks);
    editor.release_jobs();

    editor.choose(FilePurpose::SaveBoard, folder.path("b.rle"));
    assert!(!editor.front().is_unsaved());
    assert!(!editor.platform.has_quit);
}

#[test]
fn a_cancel_that_comes_too_late_for_the_file_still_stops_the_quit() {
    let folder = Folder::new();
    let mut editor = editor_with_a_drawing();
    editor.holds_jobs = true;
    quit_and_save(&mut editor, &folder, "b.rle");
    let written = editor.run_job().unwrap();
    editor.run(Command::CancelTasks);
    editor.finish(written);
    editor.settle();
    assert!(!editor.platform.has_quit);
}

#[test]
fn drawing_during_a_slow_save_is_asked_about_before_the_quit() {
    let folder = Folder::new();
    let mut editor = editor_with_a_drawing();
    editor.holds_jobs = true;
    quit_and_save(&mut editor, &folder, "b.rle");
    editor.click((7, 7));
    editor.release_jobs();

    assert!(!editor.platform.has_quit);
    assert_asks_to_save(&editor, "b");
}

#[test]
fn drawing_in_a_tab_that_was_given_up_is_asked_about_again() {
    let folder = Folder::new();
    let mut editor = editor_with_two_drawings();
    editor.holds_jobs = true;
    editor.keys("Ctrl+Q");
    editor.reply(Answer::Alternative);
    editor.paths = vec![folder.path("b.rle")];
    editor.confirm();

    editor.keys("Ctrl+Tab");
    editor.click((7, 7));
    editor.release_jobs();
    assert_asks_to_save(&editor, "Untitled 2");
}

#[test]
fn quit_waits_for_a_file_that_is_being_written() {
    let folder = Folder::new();
    let mut editor = TestEditor::blank();
    editor.holds_jobs = true;
    editor.choose(FilePurpose::Png, folder.path("b.png"));
    editor.keys("Ctrl+Q");
    assert!(!editor.platform.has_quit);

    editor.release_jobs();
    editor.keys("Ctrl+Q");
    assert!(editor.platform.has_quit);
}

#[test]
fn a_save_that_cannot_hold_the_history_does_not_let_the_editor_quit() {
    let mut editor = editor_with_a_drawing();
    editor.keys("N");
    editor.click((7, 7));
    quit_and_save(&mut editor, &Folder::new(), "b.cells");

    assert!(!editor.platform.has_quit);
    assert!(matches!(editor.dialog(), Some(Dialog::Caveat(why)) if why.contains("cannot hold")));
    assert!(editor.front().is_unsaved());
}

#[test]
fn a_tab_that_is_closed_during_its_save_closes_when_that_is_done() {
    let folder = Folder::new();
    let mut editor = editor_with_a_drawing();
    editor.holds_jobs = true;
    editor.choose(FilePurpose::SaveBoard, folder.path("b.rle"));
    editor.keys("Ctrl+W");
    editor.release_jobs();

    assert!(editor.dialog().is_none());
    assert_tabs(&editor, &["Untitled 2"]);
}

#[test]
fn a_monkey_breaks_nothing_and_loses_no_edit() {
    let folder = Folder::new();
    let report = monkey::run(20_000, 1, &folder.path(""));

    // Each shows that the checks had something to look at.
    assert!(report.history_bytes > 100_000, "{report:?}");
    assert!(report.saved > 0, "{report:?}");
    assert!(report.given_up > 0, "{report:?}");
    assert!(report.handed_over > 0, "{report:?}");
}
