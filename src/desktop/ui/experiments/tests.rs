use std::fs;

use egui::{Event, Key, Modifiers, PointerButton};
use egui_kittest::kittest::Queryable;

use crate::desktop::ui::tests::{Window, press, run, window, window_on};
use crate::editor::testing::TestEditor;
use crate::editor::{Command, Dialog, ShapeFacts};
use crate::engine::Edges;
use crate::testing::board_of;

fn click(window: &mut Window, label: &str) {
    window.get_by_label(label).click();
    window.run_steps(4);
}

/// Opens a dialog, makes its experiment small, and plays it.
fn after_playing(command: Command) -> Window {
    let mut window = window();
    run(&mut window, command);

    let mut dialog = window.state().dialog().unwrap().clone();
    match &mut dialog {
        Dialog::Sweep(form) => {
            form.parameters.size = (10, 8);
            form.parameters.trials = 3;
            form.parameters.generations = 12;
            form.parameters.seed = 1;
        }
        Dialog::Tournament(form) => {
            form.parameters.trials = 2;
            form.parameters.generations = 12;
        }
        other => panic!("the dialog is {other:?}"),
    }
    window.state_mut().revise_dialog(dialog);
    press(&mut window, &[Key::Enter]);
    window
}

#[test]
fn a_soup_of_a_sweep_opens_and_runs_to_its_listed_end() {
    let mut window = after_playing(Command::Sweep);
    let soup = window.state().experiments().sweep().unwrap().rows[3].soups[1];

    window.get_by_label_contains("share 55%, kill on").click();
    window.run_steps(4);
    click(&mut window, "Watch Soup 2");
    run(&mut window, Command::Seek(soup.generation));

    assert!(window.state().board().rules().kill);
    assert_eq!(window.state().population(), soup.population);
}

#[test]
fn a_sweeps_results_are_still_there_after_watching_a_soup() {
    let mut window = after_playing(Command::Sweep);
    click(&mut window, "Watch Soup 1");

    run(&mut window, Command::Sweep);

    assert!(window.query_by_label("Watch Soup 3").is_some());
}

#[test]
fn a_sweep_with_a_bad_list_says_so_and_is_not_played() {
    let mut window = window();
    run(&mut window, Command::Sweep);
    let Some(Dialog::Sweep(mut form)) = window.state().dialog().cloned() else {
        panic!("the dialog did not open");
    };
    form.shares = "50, 120".into();
    window.state_mut().revise_dialog(Dialog::Sweep(form));

    press(&mut window, &[Key::Enter]);

    assert!(window.query_by_label_contains("shares as perc").is_some());
    assert!(window.state().experiments().sweep().is_none());
}

#[test]
fn a_mixed_object_of_the_boards_census_can_be_picked_up() {
    let block = board_of("..../.OI./.OI./....", Edges::Bounded);
    let mut window = window_on(TestEditor::with(Box::new(block)));
    run(&mut window, Command::Census);
    press(&mut window, &[Key::Enter]);

    let line = "100.000 1 0 0 1 1 block, xs4_33";
    assert!(window.query_by_label(line).is_some());
    click(&mut window, "xs4_33 (1 found)");
    assert!(ShapeFacts::of(window.state().front()).unwrap().is_in_hand);
}

#[test]
fn a_tournaments_grid_adds_up_to_its_ranking() {
    let window = after_playing(Command::Tournament);

    let report = window.state().experiments().tournament().unwrap();

    assert_eq!(report.standings.len(), 4);
    for (standing, wins) in report.standings.iter().zip(&report.wins) {
        assert_eq!(standing.wins, wins.iter().sum::<u64>());
    }
}

#[test]
fn a_trial_of_a_tournament_can_be_watched() {
    let mut window = after_playing(Command::Tournament);

    click(&mut window, "Watch Trial");

    assert_eq!(window.state().front().info().name(), "Trial 1");
}

#[test]
fn results_are_exported_as_csv_and_stay_on_screen() {
    let folder = tempfile::tempdir().unwrap();
    let cases = [
        (Command::Sweep, "\"density\"", 7),
        (Command::Tournament, "\"rank\"", 5),
    ];

    for (command, start, lines) in cases {
        let mut window = after_playing(command);
        let path = folder.path().join("results.csv");

        window.state_mut().paths = vec![path.clone()];
        click(&mut window, "Export CSV…");

        let csv = fs::read_to_string(&path).unwrap();
        assert!(csv.starts_with(start), "{csv}");
        assert_eq!(csv.lines().count(), lines);
        assert!(window.state().dialog().is_some());
    }
}

#[test]
fn a_double_click_within_one_frame_exports() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("sweep.csv");
    let mut window = after_playing(Command::Sweep);
    window.state_mut().paths = vec![file.clone()];
    let pos = window.get_by_label("Export CSV…").rect().center();

    let events = &mut window.input_mut().events;
    events.push(Event::PointerMoved(pos));
    for pressed in [true, false, true, false] {
        events.push(Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        });
    }
    window.run_steps(4);

    assert!(file.exists());
}
