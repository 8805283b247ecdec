use super::helpers::{Folder, assert_board, editor_with};
use crate::editor::testing::TestEditor;
use crate::editor::{Analysis, Answer, Command, Dialog, readout};
use crate::engine::Point;
use crate::lab::Relationship;

fn analysis(editor: &TestEditor) -> Analysis {
    match editor.dialog() {
        Some(Dialog::Analysis(analysis)) => Analysis::clone(analysis),
        other => panic!("the dialog is {other:?}"),
    }
}

#[test]
fn a_mutualist_that_is_found_can_be_placed_and_analyzed() {
    let mut editor = editor_with(".O..../..O.../OOO...");
    editor.run(Command::FindMutualists);
    let (summary, finds) = analysis(&editor).search.unwrap();
    assert_eq!(summary, "4 of all 32 colorings");

    editor.reply(Answer::TakeFind(Box::new(finds[0].clone())));
    editor.click((3, 0));
    assert_board(&editor, ".O..O./..O..O/OOOIIO");

    editor.select((3, 0), (5, 2));
    editor.keys("A");
    let found = analysis(&editor);
    assert_eq!(found.relationship, Relationship::Mutualism);
    assert_eq!(found.period.unwrap().generations, 4);
}

#[test]
fn an_analysis_says_what_the_board_is() {
    let mut editor = editor_with("..../.OO./.OO./....");
    editor.run(Command::Analyze);

    let found = analysis(&editor);
    assert_eq!(
        found.classification.to_string(),
        "Block, still life, xs4_33"
    );
    assert!(!found.has_both_strains);
}

#[test]
fn the_object_under_the_pointer_is_named_only_on_a_stopped_board() {
    let mut editor = editor_with("..../.OO./.OO./....");
    let about =
        |editor: &TestEditor| readout::about_cell(editor.front(), Point::new(1, 1)).unwrap();
    assert!(about(&editor).starts_with("Block, still life, xs4_33. "));

    editor.run(Command::StartStop);
    assert!(!about(&editor).contains("Block"));
}

#[test]
fn a_trial_of_a_match_can_be_watched() {
    let mut editor = editor_with(".");
    editor.run(Command::Match);
    editor.confirm();
    assert!(matches!(editor.dialog(), Some(Dialog::Match(_))));
    let report = editor.experiments().last_match().unwrap();
    assert_eq!(report.tally.trials(), 100);

    editor.reply(Answer::WatchTrial);
    assert_eq!(editor.population(), [7, 5]);
}

#[test]
fn a_match_is_exported_as_csv_and_its_dialog_stays() {
    let folder = Folder::new();
    let mut editor = editor_with(".");
    editor.run(Command::Match);
    editor.confirm();
    editor.paths = vec![folder.path("match.csv")];

    editor.reply(Answer::Alternative);

    let text = folder.read("match.csv");
    let lines: Vec<&str> = text.lines().collect();
    assert_eq!(lines.len(), 3);
    assert!(lines[1].starts_with("\"Acorn\",100,"), "{text}");
    assert!(lines[2].starts_with("\"R-pentomino\",100,"), "{text}");
    assert!(matches!(editor.dialog(), Some(Dialog::Match(_))));
}

#[test]
fn a_match_outlives_its_dialog() {
    let mut editor = editor_with(".");
    editor.run(Command::Match);
    editor.answer(Answer::Confirm);
    editor.answer(Answer::Dismiss);
    editor.settle();

    editor.run(Command::Match);

    let Some(Dialog::Match(form)) = editor.dialog() else {
        panic!("the dialog has not opened");
    };
    let report = editor.experiments().last_match().unwrap();
    assert_eq!(report.tally.trials(), 100);
    assert_eq!(report.parameters.seed, form.parameters.seed);
}
