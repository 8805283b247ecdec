//! Duels and shared boards: starting, hosting, joining and leaving.

use super::dialogs::Dialog;
use super::document::{Contents, DocumentId};
use super::error::sentence;
use super::files::{self, Closing};
use super::permissions::Permissions;
use super::state::Editor;
use super::tools::Tool;
use super::{jobs, readout};
use crate::engine::{Board, Grid, Progress, fresh_seed};
use crate::game::{Difficulty, DuelKind, DuelSetup, Move, Phase};
use crate::session::{DuelRequest, HostOptions, SessionError, WholeBoard};
use crate::simulation::Action;

pub fn offer_duel(editor: &mut Editor, kind: DuelKind) {
    let document = editor.front();
    let mut setup = DuelSetup::new(kind, fresh_seed());
    // Someone alone most likely wants the computer to play.
    if !document.session().has_rival() {
        setup.computer = Some((document.user().other(), Difficulty::Medium));
    }
    editor.ask(Dialog::Duel(setup));
}

/// A duel gets a tab of its own, unless its opponent is at the board in front.
pub fn start_duel(editor: &mut Editor, setup: DuelSetup) {
    let document = editor.front();
    if !document.session().is_shared() {
        let mut board = Board::new(Grid::STARTER);
        if document.board().kind().has_strains {
            board.set_rules(document.board().rules());
        }
        let name = readout::duel::title(setup.kind);
        let contents = Contents {
            has_chosen_grid: true,
            ..Contents::new(Box::new(board)).named(name)
        };
        if !editor.add_tab(contents, Some(document.id())) {
            return;
        }
    }

    start_duel_in_front(editor, setup);
}

fn start_duel_in_front(editor: &mut Editor, setup: DuelSetup) {
    editor.front_mut().set_tool(Tool::Idle);
    editor.front_mut().select(None);
    editor.act(Action::StartDuel(setup));
}

pub fn order(editor: &mut Editor, order: DuelRequest) {
    editor.front_mut().set_tool(Tool::Idle);
    editor.front_mut().select(None);
    if let Err(error) = editor.front_mut().order(order) {
        editor.say(sentence(&error.to_string()));
    }
}

/// Plays again on the same terms, from another start.
pub fn rematch(editor: &mut Editor) {
    if editor.front().session().is_at_duel_beside() {
        order(editor, DuelRequest::Rematch);
    } else if let Some(duel) = &editor.front().status().duel {
        let setup = DuelSetup {
            seed: fresh_seed(),
            ..duel.setup
        };
        start_duel_in_front(editor, setup);
    }
}

/// Asks first if there is a game to lose.
pub fn end_duel(editor: &mut Editor) {
    let document = editor.front();
    let status = document.status();
    let session = document.session();
    let is_in_play = status.duel_in_play().is_some();
    let has_begun = document.board().generation() > 0 || status.can_take_back.contains(&true);

    if session.is_at_duel_beside() {
        if Permissions::of(document).resign {
            editor.ask(Dialog::Resign);
        } else {
            order(editor, DuelRequest::Leave);
        }
    } else if is_in_play && (has_begun || session.is_shared()) {
        editor.ask(Dialog::EndDuel);
    } else {
        editor.act(Action::EndDuel);
    }
}

pub fn duel_phase(editor: &Editor) -> Option<Phase> {
    let duel = editor.front().status().duel.as_ref()?;
    Some(duel.phase.clone())
}

pub fn replay(editor: &mut Editor) {
    editor.act(Action::Reset);
    editor.act(Action::Start);
}

/// Makes the move that is marked out, or declares an army ready.
pub fn confirm_move(editor: &mut Editor) {
    let document = editor.front_mut();
    let user = document.user();
    let chosen = match document.set_tool(Tool::Idle) {
        Tool::Marking(draft) => draft.to_move(document.board()),
        _ => None,
    };
    match chosen {
        Some(chosen) => play(editor, chosen),
        None => editor.act(Action::Ready(user)),
    }
}

/// Makes a move. An opponent at another screen is shown it before the board steps.
pub fn play(editor: &mut Editor, chosen: Move) {
    let document = editor.front();
    let user = document.user();
    let duel = document.status().duel.as_ref();
    let is_against_a_person = duel.is_some_and(|duel| duel.setup.computer.is_none());

    if is_against_a_person && document.session().is_shared() {
        editor.act(Action::Show(user, chosen));
    } else {
        editor.act(Action::Play(user, chosen));
    }
}

pub fn host(editor: &mut Editor, options: HostOptions) {
    editor.preferences_mut().name = options.name.clone();
    let connector = editor.factory().connector();
    if let Err(error) = editor.front_mut().host(&*connector, options) {
        editor.fail(error);
        return;
    }
    apply_pause_at_verdict(editor);
    show_invitation(editor);
}

/// Tells each board whether to pause at its verdict. One that is shared never does.
pub fn apply_pause_at_verdict(editor: &mut Editor) {
    let is_wanted = editor.preferences().switches.pause_at_verdict;
    for document in editor.tabs_mut().iter_mut() {
        let pauses = is_wanted && !document.session().is_shared();
        // A guest's session refuses this, and has no need of it.
        document.send(Action::PauseAtVerdict(pauses)).ok();
    }
}

pub fn show_invitation(editor: &mut Editor) {
    if let Some(participants) = editor.front().session().participants() {
        editor.ask(Dialog::Invitation(participants.link));
    }
}

pub fn join(editor: &mut Editor, link: &str) {
    editor.add_joined_tab(link.trim());
}

/// Closes the tab of a game that was never reached.
pub fn give_up_joining(editor: &mut Editor, id: DocumentId, error: SessionError) {
    files::close(editor, Closing::tab(id));
    editor.fail(error);
}

/// Leaves a shared board, but asks first if that would give up a duel.
pub fn ask_to_leave(editor: &mut Editor) {
    if Permissions::of(editor.front()).resign {
        editor.ask(Dialog::Forfeit(None));
    } else {
        leave(editor);
    }
}

/// Stops sharing. A host has the board already, and a guest fetches all of it first.
pub fn leave(editor: &mut Editor) {
    if editor.front_mut().stop_hosting() {
        apply_pause_at_verdict(editor);
        editor.say("The game has ended. The board is yours alone again.");
        return;
    }
    let document = editor.front_mut();
    let id = document.id();
    let fetch = document.fetch();
    jobs::start(
        editor,
        "Fetching the board",
        move |progress: &Progress| Ok(fetch.wait(progress)?),
        move |editor, board| keep_copy(editor, id, board),
    );
}

fn keep_copy(editor: &mut Editor, id: DocumentId, board: WholeBoard) {
    if !editor.show_tab(id) || !editor.front().session().is_shared() {
        return;
    }
    // What was drawn while the board was on its way is not in this copy.
    if editor.front().session().revision() != board.revision {
        leave(editor);
        return;
    }

    let user = editor.front().user();
    let preferences = editor.preferences();
    match editor
        .factory()
        .start_session(board.recording, user, preferences)
    {
        Ok(session) => editor.front_mut().continue_alone(session),
        Err(error) => {
            editor.fail(error);
            return;
        }
    }
    editor.tabs_mut().share_history_budget();
    if board.lacks_territory {
        editor.say("You have left, with a copy of the cells. The host did not send the territory.");
    } else {
        editor.say("You have left the game, with a copy of the board.");
    }
}
