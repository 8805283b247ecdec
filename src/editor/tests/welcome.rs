use super::helpers::{assert_tabs, editor_with_a_drawing};
use crate::editor::testing::TestEditor;
use crate::editor::{Command, DEMOS, deserves_welcome};
use crate::simulation::Speed;

fn try_sample(editor: &mut TestEditor, title: &str) {
    let demo = DEMOS.iter().find(|demo| demo.title == title);
    editor.run(Command::Try(demo.unwrap()));
}

#[test]
fn a_new_tab_is_welcomed_until_it_is_drawn_on() {
    assert!(deserves_welcome(TestEditor::blank().front()));
    assert!(!deserves_welcome(editor_with_a_drawing().front()));
}

#[test]
fn the_welcome_gives_way_to_the_panel_that_shows_a_chosen_size_rule_or_world() {
    let pasture = crate::world::Kind::named("pasture").unwrap();

    for choice in [
        Command::SetSize(20),
        Command::KillRule,
        Command::SetWorld(pasture),
    ] {
        let mut editor = TestEditor::blank();
        editor.run(choice.clone());

        assert!(!deserves_welcome(editor.front()), "{choice:?}");
    }
}

#[test]
fn each_scene_opens_running_in_the_untouched_tab() {
    let scenes = [
        ("Watch a Contest", "Comeback"),
        ("Meet the Mutualists", "Mutualist flock"),
        ("Visit the Pasture", "Sheep and wolves"),
    ];
    for (title, name) in scenes {
        let mut editor = TestEditor::blank();
        try_sample(&mut editor, title);

        assert_tabs(&editor, &[name]);
        assert!(editor.front().status().playback.is_moving(), "{title}");
    }
}

#[test]
fn a_scenes_speed_does_not_become_the_users() {
    let mut editor = TestEditor::blank();
    try_sample(&mut editor, "Watch a Contest");

    assert_eq!(editor.front().status().speed, Speed(25));
    assert_eq!(editor.preferences().speed, Speed::default());
}

#[test]
fn the_duel_begins_without_a_question() {
    let mut editor = TestEditor::blank();
    try_sample(&mut editor, "Play a Duel");

    assert!(editor.dialog().is_none());
    assert!(
        editor
            .front()
            .session()
            .duel_status()
            .duel_in_play()
            .is_some()
    );
}

#[test]
fn a_sample_leaves_a_drawing_in_its_tab() {
    let mut editor = editor_with_a_drawing();
    try_sample(&mut editor, "Watch a Contest");

    assert_tabs(&editor, &["Untitled *", "Comeback"]);
}

#[test]
fn every_sample_has_a_picture() {
    for demo in &DEMOS {
        let world = demo.illustration().unwrap();

        assert!(!world.is_empty(), "{}", demo.title);
    }
}
