//! A pattern that has been read, on its way to becoming a board.

use std::path::Path;
use std::sync::Arc;

use crate::editor::document::{Contents, OwnFile};
use crate::editor::platform::FileSystem;
use crate::editor::tools::grown_size;
use crate::engine::{BoardError, Grid, Progress, Rect, Strain};
use crate::pattern::{FileError, Pattern, Setup, SetupError, Surroundings};

#[derive(Clone, Debug)]
pub struct OpenedPattern {
    pub pattern: Arc<Pattern>,
    pub file: Option<OwnFile>,
    /// Whether it came from nowhere that it could be had from again.
    pub is_only_copy: bool,
}

impl OpenedPattern {
    /// For a pattern that came from no file.
    pub fn new(pattern: Arc<Pattern>) -> Self {
        Self {
            pattern,
            file: None,
            is_only_copy: false,
        }
    }

    pub(super) fn read(path: &Path, files: &dyn FileSystem) -> Result<Self, FileError> {
        let file = OwnFile::at(path, files);
        let pattern = Arc::new(files.read_pattern(path)?);
        Ok(Self {
            file,
            ..Self::new(pattern)
        })
    }

    /// Without surroundings, a shape comes as its file has it, whatever the tab in front is like.
    pub(super) fn contents(
        &self,
        mut surroundings: Option<Surroundings>,
        progress: &Progress,
    ) -> Result<Contents, SetupError> {
        // An ordinary shape is anyone's, but one that was saved as User 2's says so.
        let [first, second] = self.pattern.population();
        if let Some(surroundings) = &mut surroundings
            && first == 0
            && second > 0
        {
            surroundings.user = Strain::Second;
        }
        let keeps_grid = surroundings
            .as_ref()
            .is_some_and(|around| around.grid.is_some());
        let setup = Setup {
            surroundings,
            is_lenient: true,
            ..Setup::default()
        };
        let file = self.file.clone();
        let mut contents = Contents::from_file(&setup, &self.pattern, file, progress)?;
        contents.has_chosen_grid |= keeps_grid;
        contents.is_only_copy = self.is_only_copy;
        Ok(contents)
    }
}

/// A pattern that is too large for the board that the user chose for its tab.
#[derive(Clone, Debug)]
pub struct OversizedPattern {
    pub question: String,
    /// Whether a tab of its own would be the unbounded plane.
    pub can_be_unbounded: bool,
    /// A board like the chosen one on which it fits, if there can be one.
    pub grown: Option<Grid>,
    pub(super) opened: OpenedPattern,
    pub(super) surroundings: Surroundings,
}

impl OversizedPattern {
    pub(super) fn of(
        error: &SetupError,
        opened: OpenedPattern,
        surroundings: Surroundings,
    ) -> Option<Self> {
        let SetupError::Board(BoardError::DoesNotFit { shape, board }) = error else {
            return None;
        };
        // A grid of the file's own is not the user's to change.
        if opened.pattern.grid().rect().is_some() {
            return None;
        }
        let edges = surroundings.grid?.edges();

        let shape = Rect::new(0, 0, shape.width, shape.height);
        let (width, height) = grown_size(*board, shape);
        let question = format!(
            "A shape of {} × {} does not fit on this tab's board of {} × {}.",
            shape.width, shape.height, board.width, board.height
        );
        Some(Self {
            question,
            can_be_unbounded: surroundings.kind.has_strains,
            grown: Grid::new(edges, width, height).ok(),
            opened,
            surroundings,
        })
    }
}
