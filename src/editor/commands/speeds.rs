//! The ladder of speeds: times between generations, then Fastest, then leaps.

use crate::editor::permissions::Permissions;
use crate::editor::state::Editor;
use crate::simulation::{Action, Leap, Speed};

pub fn set_speed(editor: &mut Editor, speed: Speed) {
    // The speed of a shared board is the company's, and says little of what this user likes.
    if !editor.front().session().is_shared() {
        editor.preferences_mut().speed = speed.min(Speed::SLOWEST);
    }
    editor.act(Action::SetSpeed(speed));
}

/// A leap is not remembered, since no new tab should lose its count unasked.
pub fn set_leap(editor: &mut Editor, leap: Leap) {
    editor.act(Action::SetLeap(leap));
}

pub fn faster(editor: &mut Editor) {
    let status = editor.front().status();
    if let Some(leap) = status.leap {
        set_leap(editor, leap.longer());
    } else if let Some(speed) = status.speed.notch(true) {
        set_speed(editor, speed);
    } else if Permissions::of(editor.front()).leap {
        set_leap(editor, Leap::SHORTEST);
    } else {
        editor.say("This is the fastest. Only an unbounded board of your own can leap.");
    }
}

pub fn slower(editor: &mut Editor) {
    let status = editor.front().status();
    let speed = status.speed;
    match status.leap.map(Leap::shorter) {
        Some(Some(leap)) => set_leap(editor, leap),
        Some(None) => set_speed(editor, Speed::FASTEST),
        None => set_speed(editor, speed.notch(false).unwrap_or(speed)),
    }
}
