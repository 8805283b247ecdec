//! What a duel tells its players.

use serde_json::json;

use super::editor::EditorSession;
use super::visitor::TestVisitor;
use super::{assert_mentions, serve};
use crate::engine::Strain::{First, Second};
use crate::engine::{Board, Grid};
use crate::game::{DuelKind, DuelSetup, Move, Phase};
use crate::session::Session;
use crate::simulation::DuelAction;

fn pass(visitor: &mut TestVisitor) {
    visitor.send(json!({"type": "move", "move": {"kind": "pass"}}));
}

fn start_turns_against_the_computer(visitor: &mut TestVisitor) {
    visitor.send(json!({"type": "duel", "kind": "turns", "computer": "easy", "seed": 1}));
}

fn is_in(session: &Session, phase: &Phase) -> bool {
    let duel = session.duel_status().duel.as_ref();
    duel.is_some_and(|duel| duel.phase == *phase)
}

#[test]
fn the_computers_move_is_shown_within_its_turn_and_reported_after_it() {
    let server = serve(".");
    let mut visitor = TestVisitor::join(&server.link);
    start_turns_against_the_computer(&mut visitor);
    pass(&mut visitor);

    let during = visitor.wait_for(json!({"duel": {"showing": {"seat": 2}}}));
    assert_eq!(during["generation"], 1);
    assert_eq!(during["duel"]["phase"], "turn");
    assert_eq!(during["duel"]["awaits"], json!([false, true]));
    assert_mentions(during["duel"]["status"].as_str().unwrap(), "Computer");

    let after = visitor.wait_for(json!({"generation": 2}));
    assert_eq!(after["duel"]["last_move"], during["duel"]["showing"]);
}

#[test]
fn a_preview_has_the_score_that_the_move_leads_to() {
    let server = serve(".");
    let mut visitor = TestVisitor::join(&server.link);
    start_turns_against_the_computer(&mut visitor);

    visitor.send(json!({"type": "preview", "move": {"kind": "pass"}}));
    let preview = visitor.wait_for(json!({"type": "preview"}));
    pass(&mut visitor);

    let state = visitor.wait_for(json!({"generation": 1}));
    assert_eq!(preview["population"], state["population"]);
}

#[test]
fn a_visitor_takes_a_move_back() {
    let server = serve(".");
    let mut visitor = TestVisitor::join(&server.link);
    start_turns_against_the_computer(&mut visitor);
    pass(&mut visitor);
    visitor.wait_for(json!({"duel": {"can_take_back": true}}));

    visitor.send(json!({"type": "take_back"}));

    let state = visitor.wait_for(json!({"taken": 3}));
    assert_eq!(state["generation"], 0);
    assert_eq!(state["duel"]["can_take_back"], false);
}

#[test]
fn the_headline_has_the_players_names_and_the_status_their_numbers() {
    let server = serve(".");
    let mut first = TestVisitor::join(&server.link);
    let mut second = TestVisitor::join(&server.link);
    first.send(json!({"type": "name", "name": "Ada"}));
    first.send(json!({"type": "duel", "kind": "turns"}));
    second.wait_for(json!({"challenge": {"by": 1}}));
    second.send(json!({"type": "accept"}));

    let state = second.wait_for(json!({"duel": {"phase": "turn"}}));

    assert_eq!(state["duel"]["headline"], "Round 1 of 100: Ada is thinking");
    assert_eq!(
        state["duel"]["status"],
        "Round 1 of 100: User 1 is thinking"
    );
}

#[test]
fn a_guests_editor_sees_the_hosts_move_before_and_after_the_step() {
    let mut host = EditorSession::hosting(Board::new(Grid::STARTER));
    let mut guest = EditorSession::seated_at(&host.link());
    let setup = DuelSetup::new(DuelKind::Turns, 1);
    host.session.send(DuelAction::Start(setup)).unwrap();
    guest.accept_duel();

    host.session
        .send(DuelAction::Show(First, Move::Pass))
        .unwrap();

    guest.wait_until(|session| is_in(session, &Phase::Showing(First)));
    assert_eq!(guest.session.board().generation(), 0);
    guest.wait_until(|session| is_in(session, &Phase::Turn(Second)));
    let duel = guest.session.duel_status().duel.as_ref().unwrap();
    assert_eq!(duel.move_before(1).unwrap().chosen, Move::Pass);
    assert_eq!(guest.session.names().of(First), "Host");
}
