//! Patterns that visitors send, and those that they download.

use std::io::Write;

use data_encoding::BASE64;
use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::{Value, json};

use super::visitor::TestVisitor;
use super::{assert_mentions, far_blocks, serve, start_server};
use crate::engine::{Board, Edges, Grid, Point, Rect, Soup, Strain};
use crate::net::protocol::{MAX_BOARD_BYTES, MAX_UPLOAD_BYTES};

const PIECE_BYTES: usize = 256 << 10;

fn gzipped(text: &str) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

fn upload(visitor: &mut TestVisitor, bytes: &[u8]) {
    for (index, piece) in bytes.chunks(PIECE_BYTES).enumerate() {
        let data = BASE64.encode(piece);
        visitor.send(json!({"type": "upload", "data": data, "first": index == 0}));
    }
}

fn open_upload() -> Value {
    json!({"type": "open", "uploaded": true})
}

/// Downloads a board, and opens the file in a server that has a small one.
fn assert_download_opens(board: Board) {
    let population = board.population();
    let source = start_server(board, None);
    let mut downloader = TestVisitor::join(&source.link);
    downloader.send(json!({"type": "download"}));
    let file = downloader.wait_for(json!({"type": "file"}));

    let server = serve("...");
    let mut visitor = TestVisitor::join(&server.link);
    upload(&mut visitor, &gzipped(file["text"].as_str().unwrap()));
    visitor.send(open_upload());

    visitor.wait_until(|notice| {
        assert_ne!(notice["type"], "error", "{notice}");
        notice["population"] == json!(population)
    });
}

#[test]
fn a_short_pattern_of_very_many_tiles_is_refused_while_it_is_read() {
    let server = serve("...");
    let mut visitor = TestVisitor::join(&server.link);
    let text = "x=0,y=0\n25000000o!";

    for kind in ["stamp", "open"] {
        let reason = visitor.refusal(json!({"type": kind, "cell": [0, 0], "text": text}));
        assert_mentions(&reason, "line 2, column 9");
        assert_mentions(&reason, "limit of 4096 tiles");
    }
}

#[test]
fn an_upload_may_be_gzipped() {
    let server = serve(".../.../...");
    let mut visitor = TestVisitor::join(&server.link);

    upload(&mut visitor, &gzipped("bo$2bo$3o!"));
    visitor.send(open_upload());

    visitor.wait_for(json!({"population": [5, 0]}));
}

#[test]
fn an_upload_in_utf_16_can_be_stamped_twice() {
    let server = serve(".....");
    let mut visitor = TestVisitor::join(&server.link);
    let units = "\u{feff}OO".encode_utf16();
    let bytes: Vec<u8> = units.flat_map(u16::to_le_bytes).collect();

    upload(&mut visitor, &bytes);
    visitor.send(json!({"type": "stamp", "cell": [0, 0], "uploaded": true}));
    visitor.send(json!({"type": "stamp", "cell": [3, 0], "uploaded": true}));

    visitor.wait_for(json!({"population": [4, 0]}));
}

#[test]
fn gzip_that_unpacks_past_the_limit_is_refused() {
    let server = serve("...");
    let mut visitor = TestVisitor::join(&server.link);

    let mebibyte = gzipped(&".".repeat(1 << 20));
    upload(&mut visitor, &mebibyte.repeat((MAX_BOARD_BYTES >> 20) + 1));

    assert_mentions(&visitor.refusal(open_upload()), "limit of 16 MiB");
}

#[test]
fn an_upload_that_lacks_a_piece_is_not_opened() {
    let server = serve("...");
    let mut visitor = TestVisitor::join(&server.link);
    upload(&mut visitor, b"O");

    let reason = visitor.refusal(json!({"type": "upload", "data": "?"}));
    assert_mentions(&reason, "base64");

    let reason = visitor.refusal(json!({"type": "upload", "data": BASE64.encode(b"O")}));
    assert_mentions(&reason, "send the file again");
    assert_mentions(&visitor.refusal(open_upload()), "send the file again");
}

#[test]
fn an_upload_has_a_limit() {
    let server = serve("...");
    let mut visitor = TestVisitor::join(&server.link);
    let piece = json!({"type": "upload", "data": BASE64.encode(&[b'.'; PIECE_BYTES])});

    for taken in 1..=MAX_UPLOAD_BYTES / PIECE_BYTES {
        visitor.send(piece.clone());
        visitor.wait_for(json!({"taken": taken}));
    }

    assert_mentions(&visitor.refusal(piece), "limit of 4 MiB");
}

#[test]
fn a_watcher_cannot_upload() {
    let server = serve("...");
    let _players = [
        TestVisitor::join(&server.link),
        TestVisitor::join(&server.link),
    ];
    let mut watcher = TestVisitor::join(&server.link);

    upload(&mut watcher, b"O");

    assert_mentions(&watcher.next_error(), "watching");
}

#[test]
fn a_download_of_the_largest_board_opens_again() {
    let mut board = Board::new(Grid::new(Edges::Wrap, 2048, 2048).unwrap());
    let area = Rect::new(0, 0, 2048, 2048);
    board.fill(area, Soup::new(0.02, 1)).unwrap();

    assert_download_opens(board);
}

#[test]
fn a_download_that_is_wider_than_any_board_opens_again() {
    assert_download_opens(far_blocks());
}

#[test]
fn a_download_that_would_not_open_again_is_refused() {
    let mut board = Board::new(Grid::UNBOUNDED);
    for tile in 0..5000 {
        let cell = Point::new(48 * tile, 0);
        board.set(cell, Some(Strain::First)).unwrap();
    }
    let server = start_server(board, None);
    let mut visitor = TestVisitor::join(&server.link);

    assert_mentions(&visitor.refusal(json!({"type": "download"})), "limit");
}
