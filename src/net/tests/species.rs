//! A rule for each player, on a room's board and in a Build duel.

use serde_json::json;

use super::challenges::{arrive, present_state, say};
use super::editor::EditorSession;
use super::visitor::TestVisitor;
use super::{assert_mentions, serve};
use crate::game::fair_species;
use crate::net::Server;

#[test]
fn a_second_rule_and_conversion_reach_the_state_and_a_guest() {
    let server = serve("...");
    let mut ada = arrive(&server, "Ada");
    let mut bo = EditorSession::seated_at(&server.link);

    ada.send(json!({"type": "rules", "second_rule": "tlife", "conversion": true}));

    ada.wait_for(json!({"rule": "B3/S23", "second_rule": "B3/S2-i34q", "conversion": true}));
    let expected = "Life vs tlife, conversion on".parse().unwrap();
    bo.wait_until(|session| session.board().rules() == expected);
}

#[test]
fn a_second_rule_with_other_neighbors_is_refused() {
    let server = serve("...");
    let mut ada = arrive(&server, "Ada");

    let reason = ada.refusal(json!({"type": "rules", "second_rule": "B2/S34H"}));

    assert_mentions(&reason, "the same neighbors");
}

/// Ada, who has picked the second of the species, and Bo, who has not picked.
fn builders(server: &Server) -> [TestVisitor; 2] {
    let mut ada = arrive(server, "Ada");
    let mut bo = arrive(server, "Bo");
    ada.send(json!({"type": "duel", "kind": "build", "picks_species": true}));
    bo.wait_for(json!({"challenge": {"picks_species": true}}));
    say(&mut bo, "accept");
    ada.wait_for(json!({"duel": {"phase": "building"}}));

    ada.send(json!({"type": "species", "rule": adas_rule()}));
    ada.wait_for(json!({"rule": adas_rule()}));
    [ada, bo]
}

fn adas_rule() -> String {
    fair_species()[1].rule.to_string()
}

#[test]
fn a_pick_is_secret_while_the_armies_are_built() {
    let server = serve(".");
    let [_ada, mut bo] = builders(&server);

    say(&mut bo, "download");
    let file = bo.wait_for(json!({"type": "file"}));
    let state = present_state(&mut bo);

    let digits = adas_rule().replace('/', "");
    for message in [file, state] {
        let text = message.to_string().replace('/', "");
        assert!(!text.contains(&digits), "{message}");
    }
}

#[test]
fn both_picks_are_shown_once_the_armies_run() {
    let server = serve(".");
    let [mut ada, mut bo] = builders(&server);

    ada.send(json!({"type": "stamp", "cell": [2, 2], "shape": "block"}));
    bo.send(json!({"type": "stamp", "cell": [40, 2], "shape": "block"}));
    say(&mut ada, "ready");
    say(&mut bo, "ready");

    bo.wait_for(json!({"rule": adas_rule(), "second_rule": "B3/S23"}));
}

#[test]
fn a_species_that_is_not_on_the_list_is_refused() {
    let server = serve(".");
    let [mut ada, _bo] = builders(&server);

    let reason = ada.refusal(json!({"type": "species", "rule": "Seeds"}));

    assert_mentions(&reason, "species");
}
