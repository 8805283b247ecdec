//! Who gets in when a room or a server is full, and who is seen to have gone.

use serde_json::json;
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;

use super::closing::close_frame;
use super::visitor::TestVisitor;
use super::{assert_mentions, serve};
use crate::net::Link;
use crate::net::protocol::MAX_VISITORS;

fn join_many(count: usize, link: &Link) -> Vec<TestVisitor> {
    (0..count).map(|_| TestVisitor::join(link)).collect()
}

#[test]
fn a_full_room_turns_a_stranger_away_but_not_a_player() {
    let server = serve(".");
    let mut visitors = join_many(MAX_VISITORS, &server.link);

    let mut stranger = TestVisitor::connect(&server.link);
    let reason = stranger.refusal(json!({"type": "hello", "version": 1}));
    assert_mentions(&reason, &MAX_VISITORS.to_string());
    assert_eq!(close_frame(&mut stranger).code, CloseCode::Again);

    let mut returned = TestVisitor::join_with_key(&server.link, visitors[0].key.take());
    returned.wait_for(json!({"seat": 1}));

    // Only the seat let this visitor in, so leaving it is no way around the limit.
    returned.send(json!({"type": "leave"}));
    assert_eq!(close_frame(&mut returned).code, CloseCode::Again);
}

#[test]
fn a_silent_player_is_shown_as_not_connected_until_heard_again() {
    let server = serve(".");
    let mut silent = TestVisitor::join(&server.link);
    let mut other = TestVisitor::join(&server.link);

    other.wait_until(|state| state["players"][0]["connected"] == false);
    silent.send(json!({"type": "ping"}));

    silent.wait_for(json!({"taken": 1, "seat": 1}));
    other.wait_until(|state| state["players"][0]["connected"] == true);
}
