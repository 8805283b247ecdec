//! Coming back to a seat, and coming only to watch.

use serde_json::{Value, json};

use super::serve;
use super::visitor::TestVisitor;

fn first_state(visitor: &mut TestVisitor) -> Value {
    visitor.wait_for(json!({"type": "state"}))
}

#[test]
fn a_key_brings_back_its_seat_and_its_name() {
    let server = serve(".");
    let mut ann = TestVisitor::join(&server.link);
    ann.send(json!({"type": "name", "name": "Ann"}));
    ann.wait_for(json!({"taken": 1}));

    let state = first_state(&mut TestVisitor::join_with_key(
        &server.link,
        ann.key.clone(),
    ));

    assert_eq!(state["seat"], 1);
    assert_eq!(state["players"][0]["name"], "Ann");
}

#[test]
fn the_older_of_two_tabs_is_told_and_can_take_the_seat_back() {
    let server = serve(".");
    let mut older = TestVisitor::join(&server.link);
    let mut newer = TestVisitor::join_with_key(&server.link, older.key.clone());
    older.wait_for(json!({"replaced": true, "seat": null}));

    older.send(json!({"type": "sit", "seat": 1}));

    older.wait_for(json!({"replaced": false, "seat": 1}));
    newer.wait_for(json!({"replaced": true, "seat": null}));
}

#[test]
fn someone_who_comes_to_watch_leaves_the_seats_free() {
    let server = serve(".");
    let mut watcher = TestVisitor::connect(&server.link);

    watcher.send(json!({"type": "hello", "version": 1, "watch": true}));

    assert_eq!(first_state(&mut watcher)["players"], json!([null, null]));
}
