//! Hosted boards that reach further than the protocol's tiles do.

use serde_json::json;

use super::visitor::TestVisitor;
use super::{assert_mentions, start_server};
use crate::engine::tree::test_layers::vast;
use crate::engine::{Board, Grid, Layer, MAX_TILED_COORDINATE, Point, Rect};
use crate::net::Server;
use crate::testing::layer_of;

/// A tile's column here would be 0 if it were cut down to 32 bits.
const VERY_FAR: i64 = 48 << 32;

fn serve_plane(cells: &Layer) -> Server {
    let mut board = Board::new(Grid::UNBOUNDED);
    board.overlay(cells, Point::default()).unwrap();
    start_server(board, None)
}

/// The cells that a visitor has once it has asked for a view.
fn cells_seen(visitor: &mut TestVisitor, view: Rect) -> Layer {
    let Rect {
        x,
        y,
        width,
        height,
    } = view;
    visitor.send(json!({
        "type": "view", "x": x, "y": y, "width": width, "height": height, "beyond": true,
    }));

    // The second state cannot come before the cells of the update that brought the first.
    for milliseconds in [123, 456] {
        visitor.send(json!({"type": "speed", "milliseconds": milliseconds}));
        visitor.wait_for(json!({"milliseconds": milliseconds}));
    }
    visitor.cells.clone()
}

#[test]
fn cells_past_the_tiles_are_counted_and_not_sent() {
    let mut cells = layer_of("OO/OO");
    let far = Point::new(VERY_FAR + 9, 0);
    cells.overlay(&layer_of("II/II"), far).unwrap();
    let server = serve_plane(&cells);
    let mut visitor = TestVisitor::join(&server.link);

    visitor.send(json!({"type": "click", "cell": [5, 0]}));
    let state = visitor.wait_for(json!({"population": [5, 4]}));

    assert_eq!(state["bounds"], json!([0, 0, MAX_TILED_COORDINATE + 1, 2]));
    let seen = cells_seen(&mut visitor, Rect::new(0, 0, 1, 1));
    assert_eq!(seen, layer_of("OO...O/OO"));
}

#[test]
fn a_visitor_sees_a_part_of_a_vast_board() {
    let server = serve_plane(&vast());
    let mut visitor = TestVisitor::join(&server.link);
    let view = Rect::new(-5000, 70, 200, 100);

    assert_eq!(cells_seen(&mut visitor, view), vast().within(view));
    assert_mentions(&visitor.refusal(json!({"type": "download"})), "limit");
}

#[test]
fn a_visitor_puts_no_cell_where_nobody_could_see_it() {
    let far_file = format!("x = 1, y = 1, rule = B3/S23\no{VERY_FAR}bo!");
    let requests = [
        json!({"type": "click", "cell": [VERY_FAR, 0]}),
        json!({"type": "draw", "cells": [[0, 0], [0, -VERY_FAR]]}),
        json!({"type": "stamp", "cell": [MAX_TILED_COORDINATE, 0], "shape": "block"}),
        json!({"type": "open", "text": far_file}),
    ];
    let server = serve_plane(&Layer::default());
    let mut visitor = TestVisitor::join(&server.link);

    for request in requests {
        assert_mentions(&visitor.refusal(request), "limit");
    }
}
