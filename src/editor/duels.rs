//! Starting, playing and ending the duel of a document.

use super::dialogs::{Dialog, DialogStack};
use super::document::tool::Tool;
use super::document::{Contents, Document};
use super::error::EditorError;
use super::permissions::Permissions;
use super::preferences::Preferences;
use super::readout;
use super::tabs::Tabs;
use crate::engine::{Board, Grid, fresh_seed};
use crate::game::{Difficulty, DuelKind, DuelSetup, Move, Phase};
use crate::session::DuelRequest;
use crate::simulation::{Action, DuelAction};

/// What the dialog for a new duel begins with.
pub fn usual_setup(document: &Document, kind: DuelKind) -> DuelSetup {
    let mut setup = DuelSetup::new(kind, fresh_seed());
    // Someone alone most likely wants the computer to play.
    if !document.session().has_rival() {
        setup.computer = Some((document.user().other(), Difficulty::Medium));
    }
    setup
}

/// A duel gets a tab of its own, unless its opponent is at the board in front.
pub fn start(
    tabs: &mut Tabs,
    preferences: &Preferences,
    setup: DuelSetup,
) -> Result<(), EditorError> {
    let document = tabs.front();
    if !document.session().is_shared() {
        let mut board = Board::new(Grid::STARTER);
        if document.board().kind().has_strains {
            board.set_rules(document.board().rules());
        }
        let contents = Contents::of_game(board, readout::duel::title(setup.kind));
        tabs.open_from_front(contents, preferences)?;
    }

    start_in(tabs.front_mut(), setup);
    Ok(())
}

fn start_in(document: &mut Document, setup: DuelSetup) {
    clear_tools(document);
    document.act(DuelAction::Start(setup));
}

/// Answers a challenge, resigns, or goes between a shared board and the duel beside it.
pub fn request(document: &mut Document, request: DuelRequest) {
    clear_tools(document);
    document.request_duel(request);
}

/// Another board is about to be shown, on which they would mean nothing.
fn clear_tools(document: &mut Document) {
    document.tool = Tool::Idle;
    document.select(None);
}

/// Plays again with the same setup, from another start.
pub fn rematch(document: &mut Document) {
    if document.session().is_at_room_duel() {
        request(document, DuelRequest::Rematch);
    } else if let Some(duel) = &document.session().duel_status().duel {
        let setup = DuelSetup {
            seed: fresh_seed(),
            ..duel.setup
        };
        start_in(document, setup);
    }
}

/// Asks first if there is a game to lose.
pub fn end(document: &mut Document, dialogs: &mut DialogStack) {
    let session = document.session();
    let status = session.duel_status();
    let is_in_play = status.duel_in_play().is_some();
    let has_begun = document.board().generation() > 0 || status.can_take_back.contains(&true);

    if Permissions::of(document).resign {
        dialogs.open(Dialog::Resign, document.id());
    } else if session.is_at_room_duel() {
        request(document, DuelRequest::Leave);
    } else if is_in_play && has_begun {
        dialogs.open(Dialog::EndDuel, document.id());
    } else {
        document.act(DuelAction::End);
    }
}

/// Whether the user is building in a duel that offers a choice of species.
pub fn can_pick_species(document: &Document) -> bool {
    let session = document.session();
    let (Some(duel), Some(strain)) = (&session.duel_status().duel, session.own_strain()) else {
        return false;
    };
    duel.setup.offers_species() && duel.awaits(strain)
}

pub fn phase(document: &Document) -> Option<Phase> {
    let duel = document.session().duel_status().duel.as_ref()?;
    Some(duel.phase.clone())
}

pub fn replay(document: &mut Document) {
    document.act(Action::Reset);
    document.act(Action::Start);
}

/// Makes the move that is marked out, or declares an army ready.
pub fn confirm_move(document: &mut Document) {
    let chosen = match std::mem::take(&mut document.tool) {
        Tool::Marking(draft) => draft.to_move(document.board()),
        _ => None,
    };
    match chosen {
        Some(chosen) => play(document, chosen),
        None => document.act(DuelAction::Ready(document.user())),
    }
}

/// Makes a move. An opponent at another screen is shown it before the board steps.
pub fn play(document: &mut Document, chosen: Move) {
    let user = document.user();
    let duel = document.session().duel_status().duel.as_ref();
    let is_against_a_person = duel.is_some_and(|duel| duel.setup.computer.is_none());

    if is_against_a_person && document.session().is_shared() {
        document.act(DuelAction::Show(user, chosen));
    } else {
        document.act(DuelAction::Play(user, chosen));
    }
}
