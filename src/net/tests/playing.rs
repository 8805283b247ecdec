//! What visitors can do and see.

use serde_json::json;

use super::visitor::TestVisitor;
use super::{FAR, assert_mentions, far_blocks, serve, start_server};
use crate::engine::{Layer, Point, Strain};
use crate::net::{Server, tiles};

/// Two players and a watcher, in that order.
fn three_visitors(server: &Server) -> [TestVisitor; 3] {
    [(); 3].map(|()| TestVisitor::join(&server.link))
}

fn encoded_in_hex(cells: &Layer) -> String {
    let bytes = tiles::encode(&Layer::default(), cells);
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

#[test]
fn the_conversation_of_protocol_1_still_goes_the_same() {
    let server = serve("...../.OO../.....");
    let mut visitor = TestVisitor::connect(&server.link);

    for line in include_str!("../../../tests/fixtures/protocol-1.txt").lines() {
        let (direction, content) = line.split_at(2);
        match direction {
            "> " => visitor.send(content.parse().unwrap()),
            "< " => {
                visitor.wait_for(content.parse().unwrap());
            }
            "= " => assert_eq!(visitor.picture(5, 3), content),
            _ => assert_eq!(encoded_in_hex(&visitor.cells), content),
        }
    }
}

#[test]
fn a_watcher_sees_what_both_players_draw() {
    let server = serve("...");
    let [mut first, mut second, mut watcher] = three_visitors(&server);

    first.send(json!({"type": "click", "cell": [0, 0]}));
    second.send(json!({"type": "click", "cell": [2, 0]}));

    watcher.wait_for(json!({"population": [1, 1]}));
    assert_eq!(watcher.picture(3, 1), "O.I");
}

#[test]
fn a_watcher_can_neither_act_nor_take_a_held_seat() {
    let server = serve("...");
    let [_first, _second, mut watcher] = three_visitors(&server);

    assert_mentions(&watcher.refusal(json!({"type": "clear"})), "watching");
    assert_mentions(&watcher.refusal(json!({"type": "sit", "seat": 1})), "taken");
}

#[test]
fn the_computer_plays_only_someone_who_is_alone() {
    let server = serve("...");
    let [mut first, _second, _watcher] = three_visitors(&server);

    let reason = first.refusal(json!({"type": "duel", "kind": "turns", "computer": "easy"}));
    assert_mentions(&reason, "alone");
}

#[test]
fn a_key_takes_its_seat_back() {
    let server = serve("...");
    let [_first, second, _watcher] = three_visitors(&server);
    let key = second.key.clone();
    drop(second);

    let mut back = TestVisitor::join_with_key(&server.link, key);

    let state = back.wait_for(json!({"type": "state"}));
    assert_eq!(state["seat"], 2);
}

/// Starts a Build duel with a budget of five, in which the first player places a block.
fn build_a_block(first: &mut TestVisitor, second: &mut TestVisitor) {
    first.send(json!({"type": "duel", "kind": "build", "budget": 5}));
    second.wait_for(json!({"challenge": {"by": 1}}));
    second.send(json!({"type": "accept"}));
    first.wait_for(json!({"duel": {"phase": "building"}}));
    first.send(json!({"type": "stamp", "cell": [2, 2], "shape": "block"}));
    first.wait_for(json!({"population": [4, 0]}));
}

#[test]
fn builders_are_held_to_the_duels_rules() {
    let server = serve(".");
    let [mut first, mut second, _watcher] = three_visitors(&server);
    build_a_block(&mut first, &mut second);

    let another_block = json!({"type": "stamp", "cell": [8, 8], "shape": "block"});
    assert_mentions(&first.refusal(another_block), "budget");

    let far_click = json!({"type": "click", "cell": [40, 2]});
    assert_mentions(&first.refusal(far_click), "left half");

    assert_mentions(&second.refusal(json!({"type": "step"})), "duel");
}

#[test]
fn a_hidden_half_is_never_sent_in_any_form() {
    let server = serve(".");
    let [mut first, mut second, watcher] = three_visitors(&server);
    build_a_block(&mut first, &mut second);
    first.send(json!({"type": "ready"}));

    for mut other in [second, watcher] {
        let state = other.wait_for(json!({"duel": {"awaits": [false, true]}}));
        assert_eq!(state["population"], json!([0, 0]));
        assert_eq!(state["territory"], json!([0, 0]));
        assert_eq!(state.get("bounds"), Some(&json!(null)));
        assert!(other.cells.is_empty());

        other.send(view_with_cells_beyond());
        other.wait_for(json!({"taken": state["taken"].as_u64().unwrap() + 1}));
        assert!(other.cells.is_empty());

        other.send(json!({"type": "download"}));
        let file = other.wait_for(json!({"type": "file"}));
        assert!(!file["text"].as_str().unwrap().contains('O'));

        other.send(json!({"type": "fetch"}));
        let fetched = other.next_board().to_board().unwrap();
        assert_eq!(fetched.population(), [0, 0]);
        assert_eq!(fetched.territory().unwrap_or_default(), [0, 0]);
    }
}

#[test]
fn a_hidden_army_cannot_be_erased_and_shows_once_both_are_ready() {
    let server = serve(".");
    let [mut first, mut second, mut watcher] = three_visitors(&server);
    build_a_block(&mut first, &mut second);
    first.send(json!({"type": "ready"}));

    second.send(json!({"type": "erase", "cells": [[2, 2]]}));
    second.send(json!({"type": "click", "cell": [40, 2]}));
    second.send(json!({"type": "ready"}));

    let state = watcher.wait_for(json!({"duel": {"phase": "over"}}));
    assert_eq!(state["duel"]["winner"], 1);
    assert_eq!(watcher.cells.population(), [4, 0]);
}

#[test]
fn only_the_cells_in_view_are_sent() {
    let server = serve("OOOO");
    let mut visitor = TestVisitor::join(&server.link);

    visitor.send(json!({"type": "view", "x": 1, "y": 0, "width": 2, "height": 1}));

    visitor.wait_for(json!({"taken": 1}));
    assert_eq!(visitor.picture(4, 1), ".OO.");
}

fn view_with_cells_beyond() -> serde_json::Value {
    json!({"type": "view", "x": 0, "y": 0, "width": 2, "height": 2, "beyond": true})
}

#[test]
fn the_cells_beyond_a_view_are_sent_on_request() {
    let server = start_server(far_blocks(), None);
    let mut visitor = TestVisitor::join(&server.link);

    visitor.send(view_with_cells_beyond());

    visitor.wait_for(json!({"taken": 1}));
    assert_eq!(visitor.cells.get(FAR), Some(Strain::Second));
}

#[test]
fn the_cells_beyond_a_view_are_left_out_when_they_are_many() {
    let mut board = far_blocks();
    for step in 1..=3000 {
        let lone_cell = Point::new(0, 100 * step);
        board.set(lone_cell, Some(Strain::First)).unwrap();
    }
    let server = start_server(board, None);
    let mut visitor = TestVisitor::join(&server.link);

    visitor.send(view_with_cells_beyond());

    visitor.wait_for(json!({"taken": 1}));
    assert_eq!(visitor.cells.population(), [4, 0]);
}

#[test]
fn an_opened_shape_keeps_the_board_and_its_rules_and_goes_to_the_player() {
    let server = serve("...../...../.....");
    let [_first, mut second, _watcher] = three_visitors(&server);
    second.send(json!({"type": "rules", "rule": "B36/S23", "kill": true}));

    second.send(json!({"type": "open", "text": "OOO"}));

    let state = second.wait_for(json!({"taken": 2}));
    assert_eq!(second.picture(5, 3), "...../.III./.....");
    assert_eq!(state["edges"], "bounded");
    assert_eq!(state["rule"], "B36/S23");
    assert_eq!(state["kill"], true);
}

#[test]
fn an_opened_shape_that_does_not_fit_gets_a_roomy_board() {
    let server = serve("...");
    let mut visitor = TestVisitor::join(&server.link);

    visitor.send(json!({"type": "open", "text": "x = 70, y = 1\n70o!"}));

    let state = visitor.wait_for(json!({"population": [70, 0]}));
    assert_eq!(state["size"], json!([150, 100]));
}
