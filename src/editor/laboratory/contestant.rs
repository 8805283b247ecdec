//! A shape that the user has entered in an experiment.

use crate::editor::document::Document;
use crate::editor::library::Shape;
use crate::engine::Strain;
use crate::lab::user_name;

/// All but a shape from the library are taken from the board when the run begins.
#[derive(Clone, Debug)]
pub enum Contestant {
    Selection,
    Strain(Strain),
    Board,
    Library(Box<Shape>),
}

impl Contestant {
    pub const FROM_THE_BOARD: [Self; 4] = [
        Self::Selection,
        Self::Strain(Strain::First),
        Self::Strain(Strain::Second),
        Self::Board,
    ];

    pub fn of_shape(shape: &Shape) -> Self {
        Self::Library(Box::new(shape.clone()))
    }

    pub fn name(&self) -> String {
        match self {
            Self::Selection => "The selection".to_owned(),
            Self::Strain(strain) => format!("{}'s cells", user_name(*strain)),
            Self::Board => "All live cells".to_owned(),
            Self::Library(shape) => shape.name().to_owned(),
        }
    }

    pub fn shape(&self) -> Option<&Shape> {
        match self {
            Self::Library(shape) => Some(shape),
            _ => None,
        }
    }

    /// Why it has no cells to enter, and what to do about that.
    pub fn objection(&self, document: &Document) -> Option<String> {
        // The counts lack any edit that is still on its way.
        let is_counted = !document.session().has_pending_edits();
        let population = document.status().counts.population();
        match self {
            Self::Selection if document.selection().is_none() => Some(
                "Nothing is selected. Go to the board and Shift + drag over a shape, or choose another shape here.".into(),
            ),
            Self::Strain(strain) if is_counted && population[strain.index()] == 0 => {
                let user = user_name(*strain);
                Some(format!("{user} has no cells on the board. Draw some, or choose another shape here."))
            }
            Self::Board if is_counted && population == [0, 0] => Some(
                "The board is empty. Draw a shape on it first, or take one from the library.".into(),
            ),
            _ => None,
        }
    }
}
