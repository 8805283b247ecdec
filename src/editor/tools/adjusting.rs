//! Changing the shape in hand, or else the selection: turning, nudging and stepping it.

use super::placing::held_corner;
use crate::editor::document::Document;
use crate::editor::document::tool::{Direction, FloatingSelection, PhaseError, Tool};
use crate::engine::{Point, Rules};
use crate::simulation::Edit;
use crate::world::Change;

/// The selection that is floating, if nothing else has been done to the document since.
pub fn floating_selection(document: &Document) -> Option<&FloatingSelection> {
    let floating = document.floating.as_ref()?;
    (floating.selection == document.selection()).then_some(floating)
}

/// The floating selection, or else a new one. None while the board in view may be out of date.
fn lift_selection(document: &Document) -> Option<FloatingSelection> {
    if let Some(floating) = floating_selection(document) {
        return Some(floating.clone());
    }
    if !document.session().is_at_rest() {
        return None;
    }
    let source = document.selection()?;
    Some(FloatingSelection::new(document.board(), source))
}

/// Puts a changed selection on the board, unless it has run into an edge.
fn apply_floating(document: &mut Document, mut floating: FloatingSelection) {
    let clip = floating.phases.present().clone();
    let offset = floating.offset;
    let cells = clip.bounds().unwrap_or(clip.frame()).moved(offset);
    if !floating.before.grid().extent().encloses(cells) {
        document.say("The selection has reached the edge of the board.");
        return;
    }

    if floating.selection.is_none() {
        document.begin_gesture();
    }
    let frame = clip.frame().moved(offset);
    if !clip.is_empty() {
        document.edit_in_gesture(
            floating
                .before
                .edit_replacing(floating.source, clip, offset),
        );
    }

    document.select(Some(frame));
    floating.selection = document.selection();
    document.floating = Some(floating);
}

/// Turns, recolors or moves the shape in hand, or else the selection.
pub fn transform(document: &mut Document, change: Change) {
    if let Some(caution) = caution_about(change, document.board().rules()) {
        document.say(caution);
    }
    if let Tool::Holding(shape) = &document.tool {
        match shape.changed(change, document.user()) {
            Ok(changed) => document.tool = Tool::Holding(changed),
            Err(error) => document.say_error(error),
        }
        return;
    }

    if let Some(floating) = floating_selection(document) {
        match floating.clone().changed(change) {
            Ok(changed) => apply_floating(document, changed),
            Err(error) => document.say_error(error),
        }
        return;
    }

    let Some(area) = document.selection() else {
        return;
    };
    let after = change.area_after(area);
    if !document.board().grid().extent().encloses(after) {
        document.say("The selection is too close to the edge of the board for that.");
        return;
    }
    document.select(Some(after));
    document.edit(Edit::Transform(area, change));
}

/// Says that cells will not do after a change what they did before it, where the rules make it so.
fn caution_about(change: Change, rules: Rules) -> Option<&'static str> {
    match change {
        Change::Turn(turn) if !rules.shape_orientations().contains(&turn) => {
            Some("Under this rule, a shape behaves differently once it is turned that way.")
        }
        Change::Turn(_) if rules.has_ties() => {
            Some("Under this rule, turning can change who gets a birth where the strains touch.")
        }
        Change::SwapStrains | Change::GiveTo(_) if rules.has_two_rules() => {
            Some("The users have different rules, and these cells now follow their new owner's.")
        }
        _ => None,
    }
}

pub fn nudge(document: &mut Document, by: Point) {
    if let Tool::Holding(_) = document.tool {
        nudge_held_shape(document, by);
        return;
    }

    match lift_selection(document) {
        Some(mut floating) => {
            floating.offset = floating.offset.plus(by);
            apply_floating(document, floating);
        }
        None => transform(document, Change::Move(by)),
    }
}

/// The shape stays there from then on, so that a slip of the mouse does not undo the aim.
fn nudge_held_shape(document: &mut Document, by: Point) {
    let Some(corner) = held_corner(document) else {
        return;
    };
    let grid = document.board().grid();
    let Tool::Holding(shape) = &mut document.tool else {
        return;
    };

    let wanted = corner.plus(by);
    let wanted = grid.resolve(wanted).unwrap_or(wanted);
    let is_in_reach = shape.frame_at(wanted).intersection(grid.extent()).is_some();
    shape.pin(if is_in_reach { wanted } else { corner });
}

pub fn step_phase(document: &mut Document, direction: Direction) {
    if let Err(error) = try_step_phase(document, direction) {
        document.say_error(error);
    }
}

fn try_step_phase(document: &mut Document, direction: Direction) -> Result<(), PhaseError> {
    let rules = document.board().rules();
    if let Tool::Holding(shape) = &mut document.tool {
        return shape.step(direction, rules);
    }

    let Some(mut floating) = lift_selection(document) else {
        if document.status().playback.is_moving() {
            document.say("Stop the board to step the selection by itself.");
        } else {
            document.say("The last edit is still being made. Try again in a moment.");
        }
        return Ok(());
    };
    if floating.phases.present().is_empty() {
        document.say("There are no live cells in the selection.");
        return Ok(());
    }
    floating.phases = floating.phases.stepped(direction, rules)?;
    apply_floating(document, floating);
    Ok(())
}
