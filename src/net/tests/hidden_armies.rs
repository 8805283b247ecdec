//! The roads by which an army that was never revealed might get out.

use serde_json::{Value, json};

use super::challenges::{arrive, duel, present_state, say};
use super::serve;
use super::visitor::TestVisitor;
use crate::net::Server;

/// Ada, who has built a block, and Bo, who has built nothing.
fn builders(server: &Server) -> [TestVisitor; 2] {
    let [mut ada, bo] = duel(server, "build");
    ada.send(json!({"type": "stamp", "cell": [2, 2], "shape": "block"}));
    ada.wait_for(json!({"population": [4, 0]}));
    [ada, bo]
}

/// Looks at the counts, the tiles, the territory, a download and a fetch.
#[track_caller]
fn assert_sees_no_cell(visitor: &mut TestVisitor) {
    visitor.send(json!({
        "type": "view", "x": 0, "y": 0, "width": 48, "height": 32,
        "beyond": true, "territory": true,
    }));
    say(visitor, "download");
    let file = visitor.wait_until(|notice| is_answer(notice, "file"));
    assert!(!file["text"].as_str().unwrap().contains('O'));

    let state = visitor.wait_until(|notice| is_answer(notice, "state"));
    assert_eq!(state["population"], json!([0, 0]));
    assert_eq!(state["territory"], json!([0, 0]));
    assert!(visitor.cells.is_empty());

    say(visitor, "fetch");
    let fetched = visitor.next_board().to_board().unwrap();
    assert_eq!(fetched.population(), [0, 0]);
    assert_eq!(fetched.territory().unwrap_or_default(), [0, 0]);
}

fn is_answer(notice: &Value, kind: &str) -> bool {
    if notice["type"] == "territory" {
        assert_eq!(notice["tiles"], "");
    }
    notice["type"] == kind
}

#[test]
fn the_opponent_and_a_watcher_see_nothing_while_it_is_built() {
    let server = serve(".");
    let [_ada, mut bo] = builders(&server);

    assert_sees_no_cell(&mut bo);
    assert_sees_no_cell(&mut arrive(&server, "Cy"));
}

#[test]
fn a_preview_shows_nothing_of_it() {
    let server = serve(".");
    let [_ada, mut bo] = builders(&server);

    bo.send(json!({"type": "preview", "move": {"kind": "pass"}}));

    let preview = bo.wait_for(json!({"type": "preview"}));
    assert_eq!(preview["population"], json!([0, 0]));
}

#[test]
fn resigning_does_not_show_it() {
    let server = serve(".");
    let [_ada, mut bo] = builders(&server);

    say(&mut bo, "resign");

    bo.wait_for(json!({"duel": {"phase": "over"}}));
    assert_sees_no_cell(&mut bo);
}

#[test]
fn the_replay_does_not_show_it() {
    let server = serve(".");
    let [_ada, mut bo] = builders(&server);
    say(&mut bo, "resign");

    for request in ["take_back", "undo", "reset", "step", "start"] {
        say(&mut bo, request);
    }

    assert_sees_no_cell(&mut bo);
}

#[test]
fn ending_the_duel_does_not_show_it() {
    let server = serve(".");
    let [mut ada, mut bo] = builders(&server);

    say(&mut ada, "end_duel");

    bo.wait_for(json!({"duel": {"phase": "over"}}));
    assert_sees_no_cell(&mut bo);
}

#[test]
fn leaving_and_taking_the_computers_seat_does_not_show_its_army() {
    let server = serve(".");
    let mut ada = arrive(&server, "Ada");
    ada.send(json!({"type": "duel", "kind": "build", "computer": "easy"}));
    ada.wait_for(json!({"duel": {"awaits": [true, false]}}));

    say(&mut ada, "leave");
    ada.send(json!({"type": "sit", "seat": 2}));
    say(&mut ada, "join_duel");

    ada.wait_for(json!({"seat": 2}));
    assert_sees_no_cell(&mut ada);
}

#[test]
fn leaving_and_taking_the_opponents_seat_does_not_show_it() {
    let server = serve(".");
    let [mut ada, mut bo] = builders(&server);
    say(&mut ada, "leave");
    ada.wait_for(json!({"seat": null}));

    say(&mut bo, "leave");
    bo.send(json!({"type": "sit", "seat": 1}));
    say(&mut bo, "join_duel");

    bo.wait_for(json!({"seat": 1}));
    assert_sees_no_cell(&mut bo);
}

#[test]
fn a_stranger_in_the_builders_seat_does_not_see_it() {
    let server = serve(".");
    let [mut ada, _bo] = builders(&server);
    say(&mut ada, "leave");
    ada.wait_for(json!({"seat": null}));

    let mut stranger = arrive(&server, "Cy");
    say(&mut stranger, "join_duel");

    let state = present_state(&mut stranger);
    assert_eq!(state["seat"], 1);
    assert_eq!(state["duel"]["kind"], "build");
    assert_sees_no_cell(&mut stranger);
}
