//! Paced updates, and the territory that comes beside the cells.

use data_encoding::BASE64;
use serde_json::{Value, json};

use super::serve;
use super::visitor::TestVisitor;
use crate::engine::{Layer, Rect};
use crate::net::{Link, tiles};
use crate::testing::draw;

/// Joins, and reads the first update.
fn join_paced(link: &Link) -> TestVisitor {
    let mut visitor = TestVisitor::connect(link);
    visitor.send(json!({"type": "hello", "version": 1, "features": ["paced"]}));
    visitor.wait_for(json!({"type": "state"}));
    visitor
}

fn click(x: i64) -> Value {
    json!({"type": "click", "cell": [x, 0]})
}

fn view(territory: bool) -> Value {
    json!({"type": "view", "x": 0, "y": 0, "width": 3, "height": 3, "territory": territory})
}

/// Takes in territory until it looks like a picture.
fn wait_for_territory(visitor: &mut TestVisitor, owners: &mut Layer, picture: &str) {
    while draw(Rect::new(0, 0, 3, 3), |point| owners.get(point)) != picture {
        let notice = visitor.wait_for(json!({"type": "territory"}));
        let text = notice["tiles"].as_str().unwrap();
        tiles::decode(&BASE64.decode(text.as_bytes()).unwrap(), owners).unwrap();
    }
}

#[test]
fn a_third_update_waits_until_the_first_is_drawn() {
    let server = serve("O..");
    let mut visitor = join_paced(&server.link);
    visitor.send(click(1));
    visitor.wait_for(json!({"taken": 1}));

    visitor.send(click(2));
    visitor.send(json!({"type": "ping"}));
    visitor.wait_for(json!({"taken": 3}));
    assert_eq!(visitor.picture(3, 1), "OO.");

    visitor.send(json!({"type": "next"}));
    visitor.wait_for(json!({"taken": 3}));
    assert_eq!(visitor.picture(3, 1), "OOO");
}

#[test]
fn a_next_is_not_counted() {
    let server = serve("O..");
    let mut visitor = join_paced(&server.link);

    visitor.send(json!({"type": "next"}));
    visitor.send(json!({"type": "next"}));
    visitor.send(click(1));
    visitor.wait_for(json!({"population": [2, 0]}));
    visitor.send(json!({"type": "name", "name": "Ada"}));

    let state = visitor.wait_until(|state| state["players"][0]["name"] == "Ada");
    assert_eq!(state["taken"], 2);
}

#[test]
fn territory_follows_the_board() {
    let server = serve(".../III/...");
    let mut visitor = TestVisitor::join(&server.link);
    let mut owners = Layer::default();

    visitor.send(view(true));
    wait_for_territory(&mut visitor, &mut owners, ".../III/...");

    visitor.send(json!({"type": "step"}));
    wait_for_territory(&mut visitor, &mut owners, ".I./III/.I.");
}

#[test]
fn territory_is_sent_afresh_after_a_view_without_it() {
    let server = serve(".../III/...");
    let mut visitor = TestVisitor::join(&server.link);
    visitor.send(view(true));
    wait_for_territory(&mut visitor, &mut Layer::default(), ".../III/...");

    visitor.send(view(false));
    visitor.send(view(true));

    wait_for_territory(&mut visitor, &mut Layer::default(), ".../III/...");
}

#[test]
fn territory_does_not_give_a_hidden_army_away() {
    let server = serve("...");
    let mut builder = TestVisitor::join(&server.link);
    builder.send(json!({"type": "duel", "kind": "build", "computer": "easy"}));
    builder.send(json!({"type": "draw", "cells": [[1, 1], [2, 1]]}));
    builder.wait_for(json!({"population": [2, 0]}));

    let mut watcher = TestVisitor::join(&server.link);
    watcher.send(view(true));

    let first = watcher.wait_until(|notice| notice["type"] == "territory" || notice["taken"] == 1);
    assert_eq!(first["duel"]["phase"], "building");
}
