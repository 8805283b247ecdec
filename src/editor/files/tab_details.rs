//! What a file holds of a tab besides its cells and history, and which formats hold all of a tab.

use std::path::Path;

use crate::editor::colors::colors_of;
use crate::editor::document::{Document, ShapeLayout, Version, renamed};
use crate::editor::preferences::Preferences;
use crate::pattern::{Format, Loss, Notes, Pattern, Rgb, Unsupported, disk};
use crate::session::WholeBoard;
use crate::simulation::Recording;
use crate::world::World;

/// A `.cells` file spells out every dead cell, so past this many it is not proposed.
const LARGEST_PROPOSED_CELLS_AREA: u64 = 1 << 20;

/// Taken from a document as a save begins.
pub struct TabDetails {
    pub notes: Notes,
    notes_edits: u64,
    colors: [Rgb; 2],
    /// Whether a file without colors would open in other ones.
    has_own_colors: bool,
    unsupported: Option<Unsupported>,
    pub layout: ShapeLayout,
    pub has_chosen_grid: bool,
}

impl TabDetails {
    pub fn of(document: &Document, preferences: &Preferences) -> Self {
        let colors = colors_of(document, preferences);
        Self {
            notes: document.info().notes().clone(),
            notes_edits: document.info().edits(),
            colors,
            has_own_colors: colors != preferences.colors,
            unsupported: document.unsupported().cloned(),
            layout: document.layout(),
            has_chosen_grid: document.has_chosen_grid() || document.session().is_shared(),
        }
    }

    /// A document with no name of its own is named after its file.
    pub fn named_for(mut self, path: &Path) -> Self {
        if self.notes.name().is_empty() {
            self.notes = renamed(&self.notes, &disk::stem(path));
        }
        self
    }

    pub fn version(&self, board: &WholeBoard) -> Version {
        Version {
            revision: board.revision,
            notes_edits: self.notes_edits,
            generation: board.world.generation(),
        }
    }

    /// Adds what any part of the board keeps.
    pub fn added_to_part(&self, part: Pattern) -> Pattern {
        let part = part.with_notes(self.notes.clone());
        match self.unsupported.clone() {
            Some(unsupported) => part.with_unsupported(unsupported),
            None => part,
        }
    }

    /// Adds everything, to a pattern that was made from all of `world`.
    pub fn added_to_board(&self, board: Pattern, world: &dyn World) -> Pattern {
        self.added_but_for_colors(board, world)
            .with_colors(self.colors)
    }

    fn added_but_for_colors(&self, board: Pattern, world: &dyn World) -> Pattern {
        let board = self.added_to_part(board);
        match self.layout.frame {
            Some(frame) if world.generation() == 0 => board.with_frame(frame),
            _ => board,
        }
    }

    /// All live cells as a shape, which says nothing of its board.
    pub fn whole_shape(&self, world: &dyn World) -> Pattern {
        let board = self.added_but_for_colors(Pattern::from_world(world), world);
        board.to_shape()
    }

    /// Whether the tab is a shape that was opened on the plane, and has not been run or set up.
    pub fn is_only_a_shape(&self, recording: &Recording) -> bool {
        let world = recording.present();
        let is_as_drawn = world.generation() == 0 && !recording.has_history();
        let is_on_the_plane = world.grid().rect().is_none() && !self.has_chosen_grid;
        is_as_drawn && is_on_the_plane && !self.has_own_colors && !world.is_empty()
    }

    /// What a file of this format would lack of the tab.
    pub fn losses(&self, recording: &Recording, format: Format) -> Vec<Loss> {
        let world = &**recording.present();
        let mut board = self.added_but_for_colors(Pattern::from_world(world), world);
        if self.has_own_colors {
            board = board.with_colors(self.colors);
        }

        let mut losses = board.losses(format);
        // The size that a new tab happens to have is no part of the work.
        losses.retain(|loss| self.has_chosen_grid || !matches!(loss, Loss::Grid(_)));
        if recording.has_history() && !format.holds_boards() {
            losses.insert(0, Loss::Recording);
        }
        losses
    }

    /// Whether a file of this format can hold all of the tab, and is quick to write.
    pub fn suits(&self, recording: &Recording, format: Format) -> bool {
        let board = Pattern::from_world(&**recording.present());
        let has_room = match format {
            Format::Cells | Format::Letters => !board.layer().is_empty() && board.fits(format),
            Format::Rle => board.native_format() == Format::Rle,
            Format::Macrocell | Format::GzippedMacrocell => true,
        };
        has_room && self.losses(recording, format).is_empty()
    }

    /// The plainest format that holds all of the tab.
    pub fn best_format(&self, recording: &Recording) -> Format {
        let board = Pattern::from_world(&**recording.present());
        let is_small = board.bounds().area() <= LARGEST_PROPOSED_CELLS_AREA;
        if is_small && self.suits(recording, Format::Cells) {
            return Format::Cells;
        }
        board.native_format()
    }
}
