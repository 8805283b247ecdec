//! Getting the whole board from its host.

use serde_json::json;

use super::editor::EditorSession;
use super::visitor::TestVisitor;
use super::{FAR, assert_mentions, far_blocks, serve, start_server};
use crate::engine::{Board, Edges, Grid, Point, Progress, Rect, Soup, Strain};
use crate::net::protocol::{MAX_SIDE, MAX_TILES_BEYOND};
use crate::session::SessionError;
use crate::simulation::{Action, Edit};
use crate::testing::{layer_of, world_picture};
use crate::world::World;

fn soup_on(grid: Grid, side: i64) -> Board {
    let mut board = Board::new(grid);
    let area = Rect::new(0, 0, side, side);
    board.fill(area, Soup::new(0.6, 1)).unwrap();
    board.track_territory();
    board
}

#[test]
fn a_fetch_brings_far_cells_with_territory_rules_and_generation() {
    let mut board = far_blocks();
    let blinker = layer_of("OOO");
    board.overlay(&blinker, Point::new(-7000, -90)).unwrap();
    let rules = "HighLife vs tlife, reproduction off, kill on, conversion on";
    board.set_rules(rules.parse().unwrap());
    board.track_territory();
    board.step(3).unwrap();
    let server = start_server(board.clone(), None);

    let fetched = EditorSession::seated_at(&server.link).fetch().unwrap();

    assert_eq!(fetched.world.record(), board.record());
}

#[test]
fn the_largest_board_with_edges_can_be_fetched() {
    let side = MAX_SIDE as u64;
    let board = soup_on(Grid::new(Edges::Wrap, side, side).unwrap(), MAX_SIDE);
    let server = start_server(board.clone(), None);

    let fetched = EditorSession::seated_at(&server.link).fetch().unwrap();

    // A failing `assert_eq!` would print millions of cells.
    assert!(fetched.world.record() == board.record());
}

#[test]
fn a_board_past_the_limit_is_refused_in_words() {
    let server = start_server(soup_on(Grid::UNBOUNDED, 3300), None);

    let Err(error) = EditorSession::seated_at(&server.link).fetch() else {
        panic!("the board was sent");
    };

    assert_mentions(&error.to_string(), "limit of 16 MiB");
}

#[test]
fn each_fetch_shows_the_edits_before_it_and_none_after() {
    let server = serve("..........");
    let mut editor = EditorSession::seated_at(&server.link);

    // These are more than the server answers without a pause, or lets wait at once.
    let mut fetches = Vec::new();
    for x in 0..10 {
        editor.click(x, 0);
        fetches.push(editor.session.fetch());
    }

    for (fetch, clicks) in fetches.into_iter().zip(1..) {
        let fetched = fetch.wait(&Progress::default()).unwrap();
        assert_eq!(fetched.world.live().population(), [clicks, 0]);
    }
}

#[test]
fn a_fetch_after_a_step_shows_the_step() {
    let server = serve(".../OOO/...");
    let mut editor = EditorSession::seated_at(&server.link);

    editor.session.send(Action::Step).unwrap();

    let fetched = editor.fetch().unwrap();
    assert_eq!(world_picture(&*fetched.world), ".O./.O./.O.");
}

#[test]
fn a_fetch_is_answered_even_past_the_limit_on_messages() {
    let server = serve("O");
    let mut visitor = TestVisitor::join(&server.link);
    for _ in 0..3 {
        visitor.send(json!({"type": "download"}));
    }

    // Its padding makes it cost more than the downloads have left.
    visitor.send(json!({"type": "fetch", "padding": " ".repeat(1_000_000)}));

    assert_eq!(visitor.next_board().population(), [1, 0]);
}

#[test]
fn a_fetch_is_still_answered_after_its_editor_has_left() {
    let server = start_server(far_blocks(), None);
    let mut editor = EditorSession::seated_at(&server.link);

    let fetch = editor.session.fetch();
    drop(editor);

    let fetched = fetch.wait(&Progress::default()).unwrap();
    assert!(!fetched.lacks_territory);
}

#[test]
fn a_guest_whose_host_has_gone_keeps_the_cells_that_it_has() {
    let server = start_server(far_blocks(), None);
    let mut editor = EditorSession::seated_at(&server.link);
    editor.wait_until(|session| session.board().get(FAR) != 0);

    drop(server);

    let kept = editor.fetch().unwrap();
    assert_eq!(kept.world.live(), *far_blocks().layer());
    assert!(kept.lacks_territory);
}

#[test]
fn edits_that_a_lost_connection_swallows_stop_being_pending() {
    let server = serve(".");
    let mut editor = EditorSession::seated_at(&server.link);

    drop(server);
    editor.wait_until(|session| session.outage().is_some());
    editor.edit(Edit::Clear);

    editor.wait_for_edits();
}

/// An editor whose host has gone. It has seen the block at the origin, but none of the far ones,
/// which are too many to be sent unasked.
fn editor_left_with_a_part() -> EditorSession {
    let mut board = far_blocks();
    for index in 1..=MAX_TILES_BEYOND as i64 {
        let corner = FAR.plus(Point::new(96 * index, 0));
        board.overlay(&layer_of("II/II"), corner).unwrap();
    }
    let server = start_server(board, None);
    let mut editor = EditorSession::seated_at(&server.link);

    drop(server);
    editor.wait_until(|session| session.outage().is_some());
    editor
}

#[test]
fn a_part_of_a_lost_hosts_board_is_never_given_as_the_whole() {
    let mut editor = editor_left_with_a_part();

    assert!(matches!(editor.fetch(), Err(SessionError::OnlyPart(_))));
}

#[test]
fn the_part_of_a_lost_hosts_board_that_was_in_view_can_be_had() {
    let mut editor = editor_left_with_a_part();

    let fetch = editor.session.fetch();
    let part = fetch.wait_for_area(Rect::new(0, 0, 9, 9), &Progress::default());

    let cells = part.unwrap().world.live();
    assert_eq!(cells.get(Point::default()), Some(Strain::First));
}
