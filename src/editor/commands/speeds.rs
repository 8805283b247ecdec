//! The speeds in order: times between generations, then Fastest, then leaps.
//!
//! A speed is remembered for new tabs. A leap is not, since it stops the count of territory.

use crate::editor::document::Document;
use crate::editor::permissions::Permissions;
use crate::editor::preferences::Preferences;
use crate::simulation::{Action, Leap, Speed};

pub fn set_speed(document: &mut Document, preferences: &mut Preferences, speed: Speed) {
    // A shared board's speed suits everyone at it, and says little of what this user likes.
    if !document.session().is_shared() {
        preferences.speed = speed.min(Speed::SLOWEST);
    }
    document.act(Action::SetSpeed(speed));
}

pub fn faster(document: &mut Document, preferences: &mut Preferences) {
    let status = document.status();
    if let Some(leap) = status.leap {
        document.act(Action::SetLeap(leap.longer()));
    } else if let Some(speed) = status.speed.next_preset(true) {
        set_speed(document, preferences, speed);
    } else if Permissions::of(document).leap {
        document.act(Action::SetLeap(Leap::SHORTEST));
    } else {
        document.say("This is the fastest. Only an unbounded board of your own can leap.");
    }
}

pub fn slower(document: &mut Document, preferences: &mut Preferences) {
    let status = document.status();
    let speed = status.speed;
    match status.leap.map(Leap::shorter) {
        Some(Some(leap)) => document.act(Action::SetLeap(leap)),
        Some(None) => set_speed(document, preferences, Speed::FASTEST),
        None => set_speed(
            document,
            preferences,
            speed.next_preset(false).unwrap_or(speed),
        ),
    }
}
