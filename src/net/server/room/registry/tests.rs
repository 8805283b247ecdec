use std::time::Duration;

use tokio::time::timeout;

use super::*;
use crate::engine::{Point, Strain};
use crate::net::server::present_snapshot;
use crate::net::server::room::seats::GRACE;
use crate::simulation::{Action, Edit, Playback};

/// A lobby at its limit, and the runtime that it needs.
fn full_lobby() -> (Arc<Lobby>, Runtime) {
    let runtime = Runtime::new().unwrap();
    let blank: Box<dyn World> = Box::new(Board::new(Grid::STARTER));
    let lobby = Arc::new(Lobby::open(blank.into(), None).unwrap());

    let context = runtime.enter();
    for _ in 1..MAX_ROOMS {
        lobby.add_room(Instant::now()).unwrap();
    }
    drop(context);
    (lobby, runtime)
}

/// Sends a board actions, and waits until its room shows them.
fn act(room: &Room, actions: impl IntoIterator<Item = Action>) {
    for action in actions {
        room.send_to_board(action);
    }
    let worker = room.close().unwrap();
    present_snapshot(&worker).unwrap();
}

fn click() -> Action {
    Action::Edit {
        edit: Edit::Click(Point::new(1, 1)),
        by: Strain::First,
        gesture: None,
    }
}

fn much_later() -> Instant {
    Instant::now() + GRACE
}

#[test]
fn rooms_that_were_just_made_are_not_cleared_away() {
    let (lobby, _runtime) = full_lobby();

    let refusal = lobby.add_room(Instant::now()).unwrap_err();

    assert!(matches!(refusal, Refusal::TooManyRooms { limit: 128 }));
}

#[test]
fn an_abandoned_blank_room_makes_way_and_its_number_is_not_used_again() {
    let (lobby, runtime) = full_lobby();
    let _context = runtime.enter();

    let id = lobby.add_room(much_later()).unwrap();

    assert_eq!(id, 129);
    assert!(!lobby.has_room(2));
    assert_eq!(lobby.rooms().len(), MAX_ROOMS);
}

#[test]
fn the_refusal_at_the_limit_tells_of_a_way_that_frees_a_room() {
    let (lobby, runtime) = full_lobby();
    let _context = runtime.enter();
    for id in 3..=MAX_ROOMS as u32 {
        act(&lobby.enter(id).unwrap().room, [click()]);
    }
    let place = lobby.enter(2).unwrap();
    place.room.send_to_board(click());

    let advice = lobby.add_room(much_later()).unwrap_err().to_string();
    assert!(advice.contains("clear the board"));

    let clear = Action::Edit {
        edit: Edit::Clear,
        by: Strain::First,
        gesture: None,
    };
    act(&place.room, [clear]);
    drop(place);

    lobby.add_room(much_later()).unwrap();
    assert!(!lobby.has_room(2));
}

#[test]
fn a_room_that_someone_is_in_is_not_abandoned() {
    let (lobby, _runtime) = full_lobby();

    let _place = lobby.enter(2).unwrap();

    assert!(!lobby.rooms()[&2].is_abandoned_blank(much_later()));
}

#[test]
fn a_room_with_a_drawing_is_not_blank() {
    let (lobby, _runtime) = full_lobby();

    act(&lobby.enter(2).unwrap().room, [click()]);

    assert!(!lobby.rooms()[&2].is_abandoned_blank(much_later()));
}

#[test]
fn a_room_whose_drawing_has_died_out_is_not_blank() {
    let (lobby, _runtime) = full_lobby();
    let room = lobby.enter(2).unwrap().room.clone();

    act(&room, [click(), Action::Step, Action::Stop]);

    assert!(room.snapshot().world.is_empty());
    assert!(!lobby.rooms()[&2].is_abandoned_blank(much_later()));
}

#[test]
fn a_room_that_is_cleared_away_leaves_no_files() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::in_folder(folder.path()).unwrap();
    let blank: Box<dyn World> = Box::new(Board::new(Grid::STARTER));
    let listed = Listed::open(blank.into(), Companion::default(), store.files_of(2)).unwrap();
    listed.save().unwrap();
    assert!(folder.path().join("room-2.rle").exists());

    listed.discard();

    assert!(!folder.path().join("room-2.rle").exists());
    assert!(!folder.path().join("room-2.rle.room").exists());
}

fn wait_for_playback(room: &Room, wanted: Playback, runtime: &Runtime) {
    let mut changes = room.changes();
    runtime.block_on(async {
        let patience = Duration::from_secs(30);
        while room.snapshot().playback != wanted {
            timeout(patience, changes.changed()).await.unwrap().unwrap();
        }
    });
}

#[test]
fn a_running_board_waits_while_its_room_is_empty() {
    let (lobby, runtime) = full_lobby();
    let place = lobby.enter(2).unwrap();
    let room = place.room.clone();
    room.send_to_board(Action::Start);
    wait_for_playback(&room, Playback::Running, &runtime);

    drop(place);
    wait_for_playback(&room, Playback::Paused, &runtime);

    let _place = lobby.enter(2).unwrap();
    wait_for_playback(&room, Playback::Running, &runtime);
}
