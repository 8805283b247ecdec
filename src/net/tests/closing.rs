//! How a socket begins and ends, by RFC 6455.

use serde_json::json;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{CloseCode, Data, OpCode};
use tokio_tungstenite::tungstenite::protocol::frame::{CloseFrame, Frame};

use super::visitor::TestVisitor;
use super::{assert_mentions, serve};
use crate::net::protocol::MAX_MESSAGE_BYTES;

/// Reads up to the server's Close.
pub fn close_frame(visitor: &mut TestVisitor) -> CloseFrame {
    loop {
        if let Message::Close(frame) = visitor.socket.read().unwrap() {
            return frame.unwrap();
        }
    }
}

#[test]
fn a_close_is_answered() {
    let server = serve("...");
    let mut visitor = TestVisitor::join(&server.link);

    let frame = CloseFrame {
        code: CloseCode::Normal,
        reason: "".into(),
    };
    visitor.socket.close(Some(frame)).unwrap();

    assert_eq!(close_frame(&mut visitor).code, CloseCode::Normal);
}

#[test]
fn a_ping_may_come_before_the_hello() {
    let server = serve("...");
    let mut visitor = TestVisitor::connect(&server.link);

    visitor.socket.send(Message::Ping("hi".into())).unwrap();
    assert_eq!(visitor.socket.read().unwrap(), Message::Pong("hi".into()));

    visitor.send(json!({"type": "hello", "version": 1}));
    assert_eq!(visitor.next_notice()["type"], "welcome");
}

#[test]
fn a_refused_hello_gets_an_error_and_then_a_close_that_repeats_it() {
    let server = serve("...");
    let mut visitor = TestVisitor::connect(&server.link);

    let reason = visitor.refusal(json!({"type": "hello", "version": 9}));
    let frame = close_frame(&mut visitor);

    assert_eq!(frame.code, CloseCode::Policy);
    assert_eq!(frame.reason, reason);
}

#[test]
fn a_long_reason_is_cut_to_fit_its_frame() {
    let server = serve("...");
    let mut visitor = TestVisitor::connect(&server.link);

    visitor.send(json!({"type": "é".repeat(200)}));

    assert_mentions(&close_frame(&mut visitor).reason, "not a message");
}

#[test]
fn a_message_past_the_limit_is_closed_as_too_large() {
    let server = serve("...");
    let mut visitor = TestVisitor::join(&server.link);

    let too_long = Message::text(" ".repeat(MAX_MESSAGE_BYTES + 1));
    visitor.socket.send(too_long).unwrap();

    assert_eq!(close_frame(&mut visitor).code, CloseCode::Size);
}

#[test]
fn text_that_is_not_utf_8_is_closed_as_invalid() {
    let server = serve("...");
    let mut visitor = TestVisitor::join(&server.link);

    let frame = Frame::message(vec![0xff], OpCode::Data(Data::Text), true);
    visitor.socket.send(Message::Frame(frame)).unwrap();

    assert_eq!(close_frame(&mut visitor).code, CloseCode::Invalid);
}

#[test]
fn a_message_whose_frames_add_up_past_the_limit_is_closed_as_too_large() {
    let server = serve("...");
    let mut visitor = TestVisitor::join(&server.link);

    let first = Frame::message(
        vec![b' '; MAX_MESSAGE_BYTES],
        OpCode::Data(Data::Text),
        false,
    );
    let last = Frame::message(vec![b' '], OpCode::Data(Data::Continue), true);
    visitor.socket.send(Message::Frame(first)).unwrap();
    visitor.socket.send(Message::Frame(last)).unwrap();

    assert_eq!(close_frame(&mut visitor).code, CloseCode::Size);
}

#[test]
fn text_that_ends_within_a_character_is_closed_as_invalid() {
    let server = serve("...");
    let mut visitor = TestVisitor::join(&server.link);

    let frame = Frame::message(vec![0xc3], OpCode::Data(Data::Text), true);
    visitor.socket.send(Message::Frame(frame)).unwrap();

    assert_eq!(close_frame(&mut visitor).code, CloseCode::Invalid);
}

#[test]
fn a_frame_that_continues_nothing_is_closed_as_broken() {
    let server = serve("...");
    let mut visitor = TestVisitor::join(&server.link);

    let frame = Frame::message(vec![b' '], OpCode::Data(Data::Continue), true);
    visitor.socket.send(Message::Frame(frame)).unwrap();

    assert_eq!(close_frame(&mut visitor).code, CloseCode::Protocol);
}

#[test]
fn a_server_that_stops_says_that_it_is_going_away() {
    let server = serve("...");
    let mut visitor = TestVisitor::join(&server.link);

    server.stop().unwrap();

    assert_eq!(close_frame(&mut visitor).code, CloseCode::Away);
}
