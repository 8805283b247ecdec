//! What the monkey does in the Lab tab.

use crate::editor::laboratory::{
    ExportKind, GameChoice, GameGroup, LabCommand, LabForm, SeedChoice,
};
use crate::editor::{Command, Editor};
use crate::engine::SeededRng;
use crate::lab::tournament::Pairing;

pub fn next_command(editor: &mut Editor, rng: &mut SeededRng) -> Command {
    let mut form = editor.laboratory().form().clone();
    make_quick(&mut form, rng);
    let may_start = !form.studies_the_board();
    editor.revise_lab_form(form);

    let mut commands = vec![LabCommand::Close; 4];
    if may_start {
        commands.extend([LabCommand::Start; 4]);
    }
    let runs = editor.laboratory().runs();
    if let Some(run) = runs.get(rng.below(runs.len() as u64 + 1) as usize) {
        let id = run.id();
        let index = rng.below(3) as usize;
        commands.extend([
            LabCommand::Select(id),
            LabCommand::Stop(id),
            LabCommand::Continue(id),
            LabCommand::Repeat(id, SeedChoice::Same),
            LabCommand::Delete(id),
            LabCommand::Export(id, ExportKind::EachGame),
            LabCommand::TakeFind(id, index),
            LabCommand::SaveFind(id, index),
            LabCommand::Watch(id, GameChoice::Champion),
            LabCommand::Watch(id, GameChoice::Listed(GameGroup::Combination(index), index)),
            LabCommand::Watch(
                id,
                GameChoice::Listed(GameGroup::Pairing(Pairing::FIRST), index),
            ),
        ]);
    }
    Command::Lab(commands[rng.below(commands.len() as u64) as usize])
}

fn make_quick(form: &mut LabForm, rng: &mut SeededRng) {
    form.seed = rng.below(1000).to_string();
    // What is on the board may be large.
    form.contestants = LabForm::default().contestants;
    form.entrants.truncate(2);
    form.matches.trials = 2;
    form.matches.generations = 20;
    let sweep = &mut form.sweep_form_mut().parameters;
    sweep.size = (8, 8);
    sweep.trials = 1;
    sweep.generations = 10;
    form.soups.count = 1;
    form.soups.generations = 0;
    form.breeding.population = 2;
    form.breeding.generations = 0;
}
