//! A rule for each user: the rule editor, and picking a species in a duel.

use super::helpers::{Folder, assert_board, editor_on, editor_with};
use crate::editor::testing::TestEditor;
use crate::editor::{Command, Condition, Dialog, FilePurpose, RuleForm};
use crate::engine::{Case, Neighborhood, Rule, RuleError, Rules, Strain};
use crate::game::{DuelKind, DuelSetup, fair_species};

const BIRTH_WITH_TWO: Condition = Condition {
    is_alive: false,
    count: 2,
    case: None,
};

fn design(editor: &mut TestEditor, user: Option<Strain>, change: impl FnOnce(&mut RuleForm)) {
    editor.run(Command::EditRule(user));
    editor.confirm_with(|dialog| match dialog {
        Dialog::Rule(form) => change(form),
        _ => panic!("the rule editor did not open"),
    });
}

fn form_for_second_user() -> RuleForm {
    RuleForm::new(Rules::default(), Some(Strain::Second))
}

fn rules_of(editor: &TestEditor) -> String {
    editor.board().rules().to_string()
}

#[test]
fn one_user_gets_a_rule_and_the_other_keeps_theirs() {
    let mut editor = editor_with("OOO..III");

    design(&mut editor, Some(Strain::Second), |form| {
        form.type_text("Life without Death".into());
    });
    editor.run(Command::Step);

    assert_board(&editor, ".O...III");
}

#[test]
fn a_change_of_rule_is_undone() {
    let mut editor = editor_with("O");
    design(&mut editor, Some(Strain::First), |form| {
        form.toggle(BIRTH_WITH_TWO);
    });
    assert_eq!(rules_of(&editor), "B23/S23 vs B3/S23");

    editor.run(Command::Undo);

    assert_eq!(rules_of(&editor), "B3/S23");
}

#[test]
fn a_rule_from_the_menu_is_both_users() {
    let mut editor = editor_with("O");
    design(&mut editor, Some(Strain::Second), |form| {
        form.toggle(BIRTH_WITH_TWO);
    });

    editor.run(Command::SetRule("Maze".parse().unwrap()));

    assert_eq!(rules_of(&editor), "B3/S12345");
}

#[test]
fn a_picture_toggles_one_case_of_its_count() {
    let mut form = form_for_second_user();
    form.toggle(BIRTH_WITH_TWO);

    form.toggle(Condition {
        case: Case::with_count(2).next(),
        ..BIRTH_WITH_TWO
    });

    assert_eq!(form.text(), "B2-a3/S23");
    assert_eq!(form.is_on(BIRTH_WITH_TWO), None);
}

#[test]
fn text_that_is_no_rule_cannot_be_applied_and_loses_nothing() {
    let mut form = form_for_second_user();
    form.type_text("B36/S23".into());

    form.type_text("B36/S23x".into());

    assert!(matches!(form.rules(), Err(RuleError::Unknown(_))));
    assert_eq!(form.rule().name(), Some("HighLife"));
}

#[test]
fn other_neighbors_are_both_users() {
    let mut form = form_for_second_user();

    form.type_text("B2/S34H".into());

    assert_eq!(form.rules().unwrap().to_string(), "B3/S23H vs B2/S34H");
}

fn two_species() -> Rules {
    "tlife vs Diamoeba".parse().unwrap()
}

#[test]
fn trying_other_neighbors_loses_neither_rule() {
    let mut form = RuleForm::new(two_species(), Some(Strain::First));

    form.choose_neighborhood(Neighborhood::VonNeumann);
    form.choose_neighborhood(Neighborhood::Moore);

    assert_eq!(form.rules(), Ok(two_species()));
}

#[test]
fn a_look_at_one_rule_for_both_loses_neither_rule() {
    let mut form = RuleForm::new(two_species(), Some(Strain::Second));
    form.edit_for(None);
    assert_eq!(form.rules(), "Diamoeba".parse());

    form.edit_for(Some(Strain::First));

    assert_eq!(form.rules(), Ok(two_species()));
}

#[test]
fn opening_the_editor_for_both_keeps_two_species() {
    assert_eq!(
        RuleForm::new(two_species(), None).rules(),
        Ok(two_species())
    );
}

#[test]
fn the_preview_has_both_users_under_the_rules_so_far() {
    let mut form = form_for_second_user();
    form.type_text("Maze".into());

    let preview = form.preview(Strain::BOTH, 1).unwrap();

    assert_eq!(Ok(preview.rules()), form.rules());
    assert!(!preview.population().contains(&0));
}

#[test]
fn conversion_turns_an_outnumbered_survivor() {
    let mut editor = editor_with("OO/OI");
    editor.run(Command::Conversion);
    editor.run(Command::Step);
    assert_board(&editor, "OO/OO");
}

#[test]
fn both_rules_and_conversion_are_saved_in_every_format() {
    let folder = Folder::new();
    for name in ["a.cells", "a.rle", "a.mc"] {
        let mut editor = editor_with("OO/OI");
        editor.run(Command::Conversion);
        design(&mut editor, Some(Strain::Second), |form| {
            form.type_text("tlife".into());
        });

        editor.choose(FilePurpose::SaveBoard, folder.path(name));

        let reopened = editor_on(folder.path(name));
        assert_eq!(rules_of(&reopened), "B3/S23 vs B3/S2-i34q, conversion on");
    }
}

fn in_build_duel(picks_species: bool) -> TestEditor {
    let setup = DuelSetup {
        picks_species,
        ..DuelSetup::new(DuelKind::Build, 1)
    };
    let mut editor = editor_with(".");
    editor.run(Command::NewDuel(setup.kind));
    editor.confirm_with(|dialog| *dialog = Dialog::Duel(setup));
    editor
}

fn another_species() -> Rule {
    fair_species()[1].rule
}

#[test]
fn a_species_is_picked_only_where_the_challenger_allowed_it() {
    let pick = Command::PickSpecies(another_species());
    assert!(in_build_duel(true).describe(&pick).is_enabled);
    assert!(!in_build_duel(false).describe(&pick).is_enabled);
}

#[test]
fn a_picked_species_outlasts_a_stroke_and_its_undoing() {
    let mut editor = in_build_duel(true);
    editor.click((3, 3));
    editor.run(Command::PickSpecies(another_species()));

    editor.run(Command::Undo);

    assert_eq!(editor.population(), [0, 0]);
    assert_eq!(editor.board().rules().life, another_species());
}

#[test]
fn a_saved_duel_keeps_the_picked_species() {
    let folder = Folder::new();
    let mut editor = in_build_duel(true);
    editor.run(Command::PickSpecies(another_species()));
    editor.click((3, 3));

    editor.choose(FilePurpose::SaveBoard, folder.path("duel.rle"));

    let reopened = editor_on(folder.path("duel.rle"));
    assert_eq!(reopened.board().rules().life, another_species());
    assert!(
        reopened
            .describe(&Command::PickSpecies(Rule::LIFE))
            .is_enabled
    );
}
