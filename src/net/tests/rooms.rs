//! Many rooms in one server.

use serde_json::json;

use super::visitor::TestVisitor;
use super::{assert_mentions, serve, start_server};
use crate::engine::{Board, Grid, MAX_COORDINATE, Rules, Strain};
use crate::net::{Link, Server};
use crate::testing::layer_of;

/// Asks for a room, and gives its link.
pub fn make_room(first_room: &Link, visitor: &mut TestVisitor) -> Link {
    visitor.send(json!({"type": "new_room"}));
    let room = visitor.wait_for(json!({"type": "room"}));

    let base: url::Url = first_room.to_string().parse().unwrap();
    let mut link = base.join(room["path"].as_str().unwrap()).unwrap();
    link.set_query(base.query());
    link.as_str().parse().unwrap()
}

#[test]
fn a_new_room_has_a_board_and_seats_of_its_own() {
    let server = serve("OO/OO");
    let mut ann = TestVisitor::join(&server.link);
    let link = make_room(&server.link, &mut ann);

    let state = TestVisitor::join(&link).wait_for(json!({"type": "state"}));

    assert_eq!(state["seat"], 1);
    assert_eq!(state["population"], json!([0, 0]));
}

#[test]
fn the_list_shows_where_a_seat_is_free() {
    let server = serve(".");
    let mut ann = TestVisitor::join(&server.link);
    make_room(&server.link, &mut ann);

    ann.send(json!({"type": "rooms"}));

    let list = ann.wait_for(json!({"type": "rooms"}));
    assert_eq!(list["rooms"][0]["free_seats"], 1);
    assert_eq!(list["rooms"][1]["free_seats"], 2);
    assert_eq!(list["rooms"][1]["path"], "rooms/2/");
}

#[test]
fn a_halt_is_told_in_the_state_and_not_as_an_error() {
    let mut board = Board::new(Grid::UNBOUNDED);
    let near_the_end = (MAX_COORDINATE - 4, 0).into();
    let glider = layer_of(".O./..O/OOO");
    board.overlay(&glider, near_the_end).unwrap();
    let server = start_server(board, None);
    let [mut player, _other, mut watcher] = [(); 3].map(|()| TestVisitor::join(&server.link));

    player.send(json!({"type": "speed", "milliseconds": 0}));
    player.send(json!({"type": "start"}));

    for visitor in [&mut player, &mut watcher] {
        let notice =
            visitor.wait_until(|notice| notice["type"] == "error" || notice["halted"].is_string());
        assert_eq!(notice["type"], "state");
        assert_mentions(notice["halted"].as_str().unwrap(), "limit");
    }
}

/// A plane with a cell in each of so many tiles, under a rule in which every cell spreads.
fn serve_seeds(count: i64) -> Server {
    let mut board = Board::new(Grid::UNBOUNDED);
    board.set_rules(Rules {
        life: "B1/S".parse().unwrap(),
        ..Rules::default()
    });
    for index in 0..count {
        board.set((96 * index, 0), Some(Strain::First)).unwrap();
    }
    start_server(board, None)
}

#[test]
fn an_exploding_rule_stops_at_the_rooms_cap() {
    let server = serve_seeds(2000);
    let mut ann = TestVisitor::join(&server.link);

    ann.send(json!({"type": "start"}));

    let state = ann.wait_until(|notice| notice["halted"].is_string());
    assert_mentions(state["halted"].as_str().unwrap(), "8 MiB");
    assert_eq!(state["running"], false);
}

#[test]
fn an_edit_past_the_rooms_cap_is_refused() {
    let server = serve_seeds(0);
    let cells: Vec<[i64; 2]> = (0..6000).map(|index| [48 * index, 0]).collect();

    let reason = TestVisitor::join(&server.link).refusal(json!({"type": "draw", "cells": cells}));

    assert_mentions(&reason, "8 MiB");
}
