use super::*;
use crate::engine::Strain::First;
use crate::testing::world_picture;

#[test]
fn running_leaves_the_revision_alone() {
    let mut simulation = plane_with("OOO");
    act(&mut simulation, Action::Seek(1000));
    assert_eq!(simulation.snapshot().revision, 0);
}

#[test]
fn clearing_gets_a_revision_like_any_other_edit() {
    let mut simulation = plane_with("OOO");
    act(&mut simulation, edit(Edit::Clear, First));
    assert_ne!(simulation.snapshot().revision, 0);
}

#[test]
fn an_undone_revision_is_never_given_to_another_edit() {
    let mut simulation = plane_with("OOO");
    act(&mut simulation, click(5, 0, First));
    let undone = simulation.snapshot().revision;

    act(&mut simulation, Action::Undo);
    act(&mut simulation, click(6, 0, First));

    assert_ne!(simulation.snapshot().revision, undone);
}

#[test]
fn the_snapshot_right_after_undo_shows_the_world_of_its_revision() {
    let mut simulation = plane_with("OOO");
    act(&mut simulation, click(5, 0, First));

    simulation.apply(Action::Undo).unwrap();

    let snapshot = simulation.snapshot();
    assert_eq!(snapshot.revision, 0);
    assert_eq!(world_picture(&*snapshot.world), "OOO");
}

#[test]
fn the_snapshot_right_after_redo_shows_the_world_of_its_revision() {
    let mut simulation = plane_with("OOO");
    act(&mut simulation, click(5, 0, First));
    let edited = simulation.snapshot().revision;
    act(&mut simulation, Action::Undo);

    simulation.apply(Action::Redo).unwrap();

    let snapshot = simulation.snapshot();
    assert_eq!(snapshot.revision, edited);
    assert_eq!(world_picture(&*snapshot.world), "OOO..O");
}

#[test]
fn the_last_edit_is_still_known_after_rewinding_past_it() {
    let mut simulation = plane_with("OOO");
    act(&mut simulation, Action::Seek(10));
    act(&mut simulation, click(5, 0, First));
    act(&mut simulation, Action::Seek(1000));

    act(&mut simulation, Action::Reset);

    let snapshot = simulation.snapshot();
    assert_ne!(snapshot.revision, 0);
    assert_eq!(world_picture(&**snapshot.last_edit()), "OOO..O");
}
