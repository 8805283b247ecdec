//! What follows from the answer to each dialog.

use crate::editor::commands::{self, Command};
use crate::editor::dialogs::{Dialog, NotesForm, generation_of};
use crate::editor::experiments::analysis;
use crate::editor::experiments::breeding::{self, ChampionUse};
use crate::editor::experiments::{census, matches, sweep, tournament};
use crate::editor::files::{self, FilePurpose, RecoveryChoice};
use crate::editor::library::Shape;
use crate::editor::state::Editor;
use crate::editor::{games, tools};
use crate::pattern::Notes;
use crate::session::DuelRequest;
use crate::simulation::{Action, Speed};

#[derive(Clone, Debug)]
pub enum Answer {
    /// The main button.
    Confirm,
    /// The other choice of a dialog that has two, such as Don't Save.
    Alternative,
    /// Closes the dialog, and changes nothing.
    Dismiss,
    /// Deals with the recovered board at this place in the list, and leaves the others on offer.
    ForOneBoard(usize, RecoveryChoice),
    /// Puts one of the mutualists or mixed objects on offer in hand.
    TakeFind(Box<Shape>),
    /// Opens the chosen trial of the match, tournament or sweep last played.
    WatchTrial,
    /// Stops breeding, and does this with the best seed so far.
    UseChampion(ChampionUse),
}

pub fn answer(editor: &mut Editor, answer: Answer) {
    let has_objection = editor.dialog().and_then(Dialog::objection).is_some();
    if has_objection && matches!(answer, Answer::Confirm) {
        return;
    }
    let is_subject_open = editor.show_subject_of_dialog();
    let Some(dialog) = editor.dialogs_mut().close() else {
        return;
    };
    editor.experiments_mut().remember(&dialog);
    if !is_subject_open {
        return;
    }

    match (answer, dialog) {
        (Answer::Confirm, dialog) => confirm(editor, dialog),
        (Answer::Alternative, Dialog::Unsaved(_, closing)) => files::give_up(editor, closing),
        (Answer::Alternative, Dialog::Recover(boards)) => files::discard_all(editor, boards),
        (Answer::ForOneBoard(place, choice), Dialog::Recover(boards)) => {
            files::answer_for_one(editor, boards, place, choice)
        }
        (Answer::Alternative, Dialog::Overwrite(request, path, _)) => {
            files::overwrite(editor, request, path)
        }
        (Answer::Alternative, Dialog::Oversized(oversized)) => {
            files::open_on_grown_board(editor, *oversized)
        }
        (Answer::UseChampion(usage), Dialog::Breed(form)) => {
            breeding::use_leader(editor, form, usage)
        }
        (Answer::TakeFind(find), _) => analysis::take_find(editor, *find),
        (Answer::WatchTrial, Dialog::Match(form)) => matches::watch(editor, &form),
        (Answer::WatchTrial, Dialog::Tournament(form)) => tournament::watch(editor, &form),
        (Answer::WatchTrial, Dialog::Sweep(form)) => sweep::watch(editor, &form),
        (
            Answer::Alternative,
            dialog @ (Dialog::Breed(_)
            | Dialog::Match(_)
            | Dialog::Tournament(_)
            | Dialog::Sweep(_)
            | Dialog::Census(_)),
        ) => {
            editor.ask(dialog);
            files::pick(editor, FilePurpose::Report, None);
        }
        (_, Dialog::Breed(form)) => breeding::keep_leader(editor, &form),
        _ => {}
    }
}

fn confirm(editor: &mut Editor, dialog: Dialog) {
    match dialog {
        Dialog::Color(color) => commands::insist_on_color(editor, color),
        Dialog::Size(width, height) => commands::set_size(editor, width, height),
        Dialog::Speed(milliseconds) => editor.execute(Command::SetSpeed(Speed(milliseconds))),
        Dialog::Rule(text) => {
            if let Ok(rule) = text.parse() {
                editor.execute(Command::SetRule(rule));
            }
        }
        Dialog::GoTo(text) => {
            if let Ok(generation) = generation_of(&text) {
                editor.execute(Command::Seek(generation));
            }
        }
        Dialog::Position(form) => {
            if let Ok(cell) = form.cell() {
                commands::go_to_position(editor, cell);
            }
        }
        Dialog::Gif(generations) => files::pick(editor, FilePurpose::Gif(generations), None),
        Dialog::Random(form) => commands::random_start(editor, form),
        Dialog::Notes(form) => set_notes(editor, &form),
        Dialog::Overhang(overhang) => tools::resolve(editor, *overhang),
        Dialog::Oversized(oversized) => files::open_with_room(editor, *oversized),
        Dialog::Shrink(resizing) => commands::resize(editor, resizing),
        Dialog::Unsaved(_, closing) => files::save(editor, Some(closing)),
        Dialog::Overwrite(request, ..) => files::pick_another(editor, request),
        Dialog::Revert(_) => files::revert(editor),
        Dialog::Replace(request, path) => files::replace(editor, request, path),
        Dialog::Path(request, text, _) => files::typed(editor, request, &text),
        Dialog::Recover(boards) => files::recover_all(editor, boards),
        Dialog::Match(form) => matches::play(editor, form),
        Dialog::Tournament(form) => tournament::play(editor, form),
        Dialog::Census(form) => census::take(editor, form),
        Dialog::Sweep(form) => sweep::play(editor, form),
        Dialog::Breed(form) => breeding::start(editor, form),
        Dialog::Duel(setup) => games::start_duel(editor, setup),
        Dialog::EndDuel => editor.act(Action::EndDuel),
        Dialog::Resign => games::order(editor, DuelRequest::Resign),
        Dialog::Forfeit(Some(closing)) => files::forfeit(editor, closing),
        Dialog::Forfeit(None) => games::leave(editor),
        Dialog::Host(options) => games::host(editor, options),
        Dialog::Join { link, name } => {
            editor.preferences_mut().name = name;
            games::join(editor, &link);
        }
        Dialog::Analysis(_)
        | Dialog::Invitation(_)
        | Dialog::Caveat(_)
        | Dialog::Error(_)
        | Dialog::Shortcuts
        | Dialog::Rules
        | Dialog::About => {}
    }
}

fn set_notes(editor: &mut Editor, form: &NotesForm) {
    let document = editor.front_mut();
    // The form holds a file's several authors in one line, which is no change by the user.
    if *form != NotesForm::of(document.info()) {
        document.set_notes(Notes::new(&form.name, &form.author, &form.comments));
    }
}
