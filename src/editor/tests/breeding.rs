use super::helpers::{Folder, editor_with};
use crate::editor::testing::TestEditor;
use crate::editor::{Answer, BreedForm, ChampionUse, Command, Dialog};

fn form(editor: &TestEditor) -> BreedForm {
    match editor.dialog() {
        Some(Dialog::Breed(form)) => BreedForm::clone(form),
        other => panic!("the dialog is {other:?}"),
    }
}

fn ask_for_a_tiny_run(editor: &mut TestEditor) {
    editor.run(Command::Breed);
    let mut form = form(editor);
    form.parameters.population = 2;
    form.parameters.generations = 0;
    form.parameters.seed = 1;
    editor.revise_dialog(Dialog::Breed(Box::new(form)));
}

fn editor_with_a_champion() -> TestEditor {
    let mut editor = editor_with(".");
    ask_for_a_tiny_run(&mut editor);
    editor.confirm();
    editor
}

#[test]
fn closing_the_dialog_keeps_the_champion_in_the_library() {
    let mut editor = editor_with_a_champion();

    editor.reply(Answer::Dismiss);

    let mut shapes = editor.library().contestants();
    assert!(shapes.any(|(_, shape)| shape.name() == "Champion 1"));
}

#[test]
fn a_champion_is_saved_with_its_frame() {
    let folder = Folder::new();
    let mut editor = editor_with_a_champion();
    editor.paths = vec![folder.path("best.rle")];

    editor.reply(Answer::UseChampion(ChampionUse::Save));

    let text = std::fs::read_to_string(folder.path("best.rle")).unwrap();
    assert!(text.contains("x = 5, y = 5"), "{text}");
}

#[test]
fn the_generations_are_exported_as_csv() {
    let folder = Folder::new();
    let mut editor = editor_with_a_champion();
    editor.paths = vec![folder.path("run.csv")];

    editor.reply(Answer::Alternative);

    let text = std::fs::read_to_string(folder.path("run.csv")).unwrap();
    let lines: Vec<&str> = text.lines().collect();
    assert_eq!(lines.len(), 2);
    assert!(lines[0].starts_with("\"generation\",\"games\","), "{text}");
    assert!(lines[1].starts_with("0,2,25,"), "{text}");
    assert!(form(&editor).leader().is_some());
}

#[test]
fn an_answer_to_the_selection_fights_it() {
    let mut editor = editor_with("OO..O/OO...");
    editor.select((0, 0), (2, 1));
    ask_for_a_tiny_run(&mut editor);
    editor.confirm();

    editor.reply(Answer::UseChampion(ChampionUse::Watch));

    assert_eq!(editor.population()[1], 4);
}

#[test]
fn a_run_that_is_stopped_reports_no_error() {
    let mut editor = editor_with(".");
    ask_for_a_tiny_run(&mut editor);
    editor.answer(Answer::Confirm);
    assert!(form(&editor).is_running());

    editor.reply(Answer::Dismiss);

    assert!(editor.dialog().is_none());
}
