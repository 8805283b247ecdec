//! What a server does with bad input, and with too much of it.

use serde_json::json;
use tokio_tungstenite::tungstenite::Message;

use super::visitor::TestVisitor;
use super::{assert_mentions, serve};
use crate::net::protocol::{MAX_MESSAGE_BYTES, MAX_VISITORS};

#[test]
fn bad_input_gets_an_error_and_the_board_goes_on() {
    let huge_torus = "x = 1, y = 1, rule = B3/S23:T9000,9000\no!";
    let bad_requests = [
        (json!("nonsense"), "not a message"),
        (json!({"type": "click", "cell": [1]}), "not a message"),
        (json!({"type": "open", "text": "O\n?"}), "line 2, column 1"),
        (json!({"type": "open", "text": huge_torus}), "limit"),
        (
            json!({"type": "stamp", "cell": [i64::MAX, i64::MIN], "shape": "block"}),
            "does not fit",
        ),
        (
            json!({"type": "view", "x": 0, "y": 0, "width": 99999, "height": 1}),
            "limit",
        ),
        (
            json!({"type": "duel", "kind": "turns", "computer": "easy", "size": [4_000_000, 1]}),
            "limit",
        ),
        (json!({"type": "rules", "rule": "B0/S"}), "B0"),
    ];
    let server = serve("...");
    let mut visitor = TestVisitor::join(&server.link);

    for (request, cause) in bad_requests {
        assert_mentions(&visitor.refusal(request), cause);
    }

    visitor.send(json!({"type": "click", "cell": [0, 0]}));
    visitor.wait_for(json!({"population": [1, 0]}));
}

#[test]
fn a_rule_that_duolife_lacks_is_refused_without_advice_about_flags() {
    let server = serve("...");
    let mut visitor = TestVisitor::join(&server.link);

    let text = "x = 1, y = 1, rule = B2o/S2m34H\no!";
    let reason = visitor.refusal(json!({"type": "open", "text": text}));

    assert_eq!(reason, "Duolife has no rule B2o/S2m34H");
}

#[test]
fn many_downloads_are_told_to_slow_down() {
    let server = serve("...");
    let mut visitor = TestVisitor::join(&server.link);

    for _ in 0..8 {
        visitor.send(json!({"type": "download"}));
    }

    assert_mentions(&visitor.next_error(), "slow down");
}

#[test]
fn another_version_is_told_which_one_the_server_speaks() {
    let server = serve("...");
    let mut visitor = TestVisitor::connect(&server.link);

    let reason = visitor.refusal(json!({"type": "hello", "version": 9}));

    assert_mentions(&reason, "protocol 1");
}

#[test]
fn a_message_past_the_limit_closes_its_socket() {
    let server = serve("...");
    let mut sender = TestVisitor::join(&server.link);

    // The server may close the socket before all of this has been written.
    let too_long = Message::text(" ".repeat(MAX_MESSAGE_BYTES + 1));
    sender.socket.send(too_long).ok();

    let mut other = TestVisitor::join(&server.link);
    other.wait_until(|state| state["players"][0]["connected"] == false);
}

#[test]
fn a_visitor_past_the_limit_is_told_so() {
    let server = serve(".");
    let mut visitors = Vec::new();
    for _ in 0..MAX_VISITORS {
        visitors.push(TestVisitor::join(&server.link));
    }

    let mut latecomer = TestVisitor::connect(&server.link);

    assert_mentions(&latecomer.next_error(), &MAX_VISITORS.to_string());
}
