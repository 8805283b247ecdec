//! What a format cannot hold of a pattern.

use std::fmt;

use super::{Format, Pattern, Unsupported, capacity, cells, listed, own_lines, rle};
use crate::engine::Grid;
use crate::world::{Kind, STRAINS};

/// Something in a pattern that a format has no place for. It prints as a noun phrase.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Loss {
    /// A rule or grid that Duolife passes on but cannot run.
    Unsupported(Unsupported),
    Strains,
    Ages,
    Animals,
    /// Which world it is, with that world's settings.
    World(&'static Kind),
    Territory,
    Grid(Grid),
    Generation,
    Recording,
    Colors,
    /// The dead margins around a shape.
    Frame,
    /// The author, the comments, or the end of a long name.
    Notes,
}

impl Loss {
    /// Several losses as one phrase, like "the ages or the territory".
    pub fn list(losses: &[Self]) -> String {
        listed(losses, "or")
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unsupported(unsupported) => unsupported.fmt(f),
            Self::Strains => write!(f, "the second strain"),
            Self::Ages => write!(f, "the ages"),
            Self::Animals => write!(f, "the animals"),
            Self::World(kind) => write!(f, "the {} world's rules", kind.name),
            Self::Territory => write!(f, "the territory"),
            Self::Grid(grid) => write!(f, "the {grid} board"),
            Self::Generation => write!(f, "the generation"),
            Self::Recording => write!(f, "the history"),
            Self::Colors => write!(f, "the colors"),
            Self::Frame => write!(f, "the dead margins"),
            Self::Notes => write!(f, "the notes"),
        }
    }
}

pub(super) fn losses(pattern: &Pattern, format: Format) -> Vec<Loss> {
    let mut losses = Vec::new();
    if let Some(unsupported) = pattern.unsupported()
        && !holds_unsupported(pattern, format)
    {
        losses.push(Loss::Unsupported(unsupported.clone()));
    }
    if format.holds_boards() && own_lines::loses_strains(pattern) {
        losses.push(Loss::Strains);
    }
    if format != Format::Rle && has_ages(pattern) {
        losses.push(Loss::Ages);
    }
    if !format.holds_boards() {
        losses.extend(board_losses(pattern));
    }
    if let Some(frame) = pattern.stated_frame()
        && capacity::written_frame(pattern, format) != frame
    {
        losses.push(Loss::Frame);
    }
    if format == Format::Letters && has_more_than_a_short_name(pattern) {
        losses.push(Loss::Notes);
    }
    losses
}

fn holds_unsupported(pattern: &Pattern, format: Format) -> bool {
    if format.holds_boards() {
        rle::passed_on_rule(pattern) == pattern.unsupported_rule()
    } else {
        cells::holds_unsupported(pattern)
    }
}

/// Without a letter for each age, every cell comes back in the first state.
fn has_ages(pattern: &Pattern) -> bool {
    let mut later_states = pattern.record().states.iter().skip(1);
    later_states.any(|cells| !cells.is_empty())
}

fn has_more_than_a_short_name(pattern: &Pattern) -> bool {
    let notes = pattern.notes();
    !notes.author().is_empty()
        || !notes.comments().is_empty()
        || !cells::is_short_name(notes.name())
}

/// What a board has that its shape does not. Where the cells lie on the plane is not counted, since
/// nothing there depends on it.
fn board_losses(pattern: &Pattern) -> Vec<Loss> {
    let mut losses = Vec::new();
    let record = pattern.record();
    if !record.markers.is_empty() {
        losses.push(Loss::Animals);
    }
    if record.kind != STRAINS {
        losses.push(Loss::World(record.kind));
    }
    // Tracking starts from the live cells, so territory that is no more than those comes back.
    if let Some(territory) = &record.territory
        && !territory.is_empty()
        && *territory != record.cells
    {
        losses.push(Loss::Territory);
    }
    if record.grid.rect().is_some() {
        losses.push(Loss::Grid(record.grid));
    }
    if record.generation > 0 {
        losses.push(Loss::Generation);
    }
    if !pattern.recording_lines().is_empty() {
        losses.push(Loss::Recording);
    }
    if pattern.colors().is_some() {
        losses.push(Loss::Colors);
    }
    losses
}

/// What [`Pattern::as_one_strain`] leaves out, besides the strains and their switches.
pub(super) fn one_strain_losses(pattern: &Pattern) -> Vec<Loss> {
    let mut losses = board_losses(pattern);
    losses.retain(|loss| !matches!(loss, Loss::Grid(_) | Loss::Generation));
    if has_ages(pattern) {
        losses.push(Loss::Ages);
    }
    losses
}
