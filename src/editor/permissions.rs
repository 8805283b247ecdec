//! The conditions that commands and gestures depend on.

use crate::editor::document::Document;
use crate::editor::tools::Tool;
use crate::game::Phase;

/// What a document allows just now.
pub struct Permissions {
    /// Has a seat, which anyone at a board of their own has.
    pub act: bool,
    /// Seated, and no duel holds the board.
    pub change: bool,
    pub rewind: bool,
    /// Has a rule and a grid that Duolife runs, so that later generations can be worked out.
    pub step: bool,
    pub leap: bool,
    pub reshape: bool,
    pub draw: bool,
    /// May draw and fill with mirror images.
    pub mirror: bool,
    /// Has a selection that it may change.
    pub rework: bool,
    /// Has a shape in hand or a selection to rework.
    pub turn: bool,
    /// Is building an army in a duel.
    pub build: bool,
    /// Has the move in a duel.
    pub play: bool,
    /// May start, stop and step the board, as when a duel's armies are on the move.
    pub run: bool,
    /// Has a move or a stroke in a duel that it may undo.
    pub take_back: bool,
    /// Is seated at a duel that is over.
    pub play_again: bool,
    /// Plays in an undecided duel beside a shared board.
    pub resign: bool,
    /// Has been challenged.
    pub accept: bool,
    /// Has made a challenge.
    pub withdraw: bool,
    /// Is at a shared board that has a duel beside it.
    pub go_to_duel: bool,
    /// Has the territory, which a guest is not sent.
    pub show_territory: bool,
    /// May share the board.
    pub host: bool,
}

impl Permissions {
    pub fn of(document: &Document) -> Self {
        let session = document.session();
        let act = session.side().is_some() && session.outage().is_none();
        // On a shared board, undo would take back other people's edits.
        let is_alone = !session.is_shared();
        let is_plane = document.board().grid().rect().is_none();
        let duel = document.status().duel_in_play();
        // Such a duel keeps its board even when it is over.
        let is_beside = session.is_at_duel_beside();
        let change = act && duel.is_none() && !is_beside;
        let play_again = act && duel.is_none() && document.status().duel.is_some();

        let duels = session.duels().unwrap_or_default();
        let challenge = duels.challenge.filter(|_| act);

        let is_awaited = act && duel.is_some_and(|duel| duel.awaits(document.user()));
        let is_building = duel.is_some_and(|duel| matches!(duel.phase, Phase::Building(_)));
        let build = is_awaited && is_building;
        let are_armies_running = duel.is_some_and(|duel| matches!(duel.phase, Phase::Running(_)));

        let step = document.unsupported().is_none();
        let reshape = change && is_alone;
        let rework = reshape && document.selection().is_some();
        Self {
            act,
            change,
            rewind: change && is_alone,
            step,
            leap: change && is_alone && is_plane && document.status().duel.is_none(),
            reshape,
            draw: change || build,
            mirror: reshape && document.board().kind().has_selection,
            rework,
            turn: rework || matches!(document.tool(), Tool::Holding(_)),
            build,
            play: is_awaited && !is_building,
            run: (change && step) || play_again || (act && are_armies_running),
            take_back: act && document.status().can_take_back[document.user().index()],
            play_again,
            resign: act && is_beside && duel.is_some(),
            accept: challenge.is_some_and(|challenge| challenge.by != document.user()),
            withdraw: challenge.is_some_and(|challenge| challenge.by == document.user()),
            go_to_duel: duels.is_one_elsewhere && session.outage().is_none(),
            show_territory: !session.is_guest(),
            host: reshape && step && document.board().kind().has_strains,
        }
    }
}
