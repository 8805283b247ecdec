//! The command that the Lab shows for a run repeats that run.

use std::fs;

use clap::Parser;

use crate::cli::{Arguments, execute};
use crate::editor::laboratory::{Contestant, LabCommand, Question};
use crate::editor::testing::TestEditor;
use crate::editor::{Command, Contents, Launch};
use crate::engine::Edges;
use crate::lab::AnyRun;
use crate::lab::experiment::Detail;
use crate::testing::board_of;

fn csv_of(run: &AnyRun) -> String {
    let report = run.common().report(Detail::Totals);
    let mut bytes = Vec::new();
    report.write_csv(report.all_rows(), &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn each_command_gives_the_results_of_its_run() {
    let folder = tempfile::tempdir().unwrap();
    let board = board_of(".O..../..O.../OOO.../......", Edges::Wrap);
    let mut editor = TestEditor::launched(Launch {
        board: Some(Contents::new(Box::new(board))),
        lab_folder: Some(folder.path().join("Ann's lab")),
        ..Launch::default()
    });

    for question in [
        Question::Match,
        Question::Tournament,
        Question::Sweep,
        Question::Census,
        Question::Breeding,
    ] {
        editor.run(Command::Ask(question));
        let mut form = editor.laboratory().form().clone();
        form.kill = true;
        form.matches.trials = 3;
        form.matches.generations = 40;
        form.sweep.shares = "33.3, 60".into();
        form.sweep.parameters.trials = 2;
        form.soups.count = 2;
        form.soups.density = 0.3;
        form.breeding.population = 2;
        form.breeding.generations = 1;
        form.opponents = vec![Contestant::Board];
        editor.revise_lab_form(form);
        editor.run(Command::Lab(LabCommand::Start));
        let run = editor.laboratory().selected().unwrap();

        let checkpoint = folder.path().join(format!("{question:?}.json"));
        let mut words = shlex::split(&run.command()).unwrap();
        words.extend(["--checkpoint".into(), checkpoint.to_string_lossy().into()]);
        execute(Arguments::try_parse_from(words).unwrap()).unwrap();

        let repeated = AnyRun::read(&fs::read(checkpoint).unwrap()).unwrap();
        assert_eq!(csv_of(&repeated), csv_of(&run.view().run), "{question:?}");
    }
}
