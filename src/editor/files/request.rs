//! What a file is being chosen for.

use std::path::PathBuf;
use std::sync::Arc;

use super::closing::Closing;
use crate::editor::document::DocumentId;
use crate::editor::experiments::ExperimentReport;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FilePurpose {
    Open,
    OpenInNewTab,
    Insert,
    CourseWorld,
    CourseRule,
    CourseAgents,
    LibraryFolder,
    SaveShape,
    SaveLetters,
    SaveBoard,
    /// The board as RLE of one strain, which every Life program opens.
    OneStrain,
    /// The two-strain rule, for a Golly that does not read it from the board's file.
    GollyRule,
    Png,
    /// An animation of this many generations.
    Gif(u64),
    Scores,
    /// The results in an experiment's dialog.
    Report,
    /// The leader in the Breed a Champion dialog.
    Champion,
}

impl FilePurpose {
    /// The extensions to offer. The first is the usual one.
    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Open | Self::OpenInNewTab | Self::Insert | Self::LibraryFolder => &[
                "cells", "rle", "lif", "life", "mc", "mcl", "gz", "txt", "csv",
            ],
            Self::CourseWorld
            | Self::CourseRule
            | Self::CourseAgents
            | Self::Scores
            | Self::Report => &["csv"],
            Self::SaveShape => &["cells", "rle", "mc"],
            Self::SaveLetters => &["cells"],
            Self::SaveBoard => &["rle", "mc", "cells"],
            Self::OneStrain | Self::Champion => &["rle"],
            Self::GollyRule => &["rule"],
            Self::Png => &["png"],
            Self::Gif(_) => &["gif"],
        }
    }

    pub fn takes_several_files(self) -> bool {
        matches!(self, Self::Open | Self::OpenInNewTab)
    }

    pub fn writes(self) -> bool {
        matches!(
            self,
            Self::SaveShape
                | Self::SaveLetters
                | Self::SaveBoard
                | Self::OneStrain
                | Self::GollyRule
                | Self::Png
                | Self::Gif(_)
                | Self::Scores
                | Self::Report
                | Self::Champion
        )
    }
}

/// A question for a file dialog. It comes back with the answer, and carries whatever is to follow,
/// so nothing is left waiting when the dialog or the save is cancelled.
#[derive(Clone, Debug)]
pub struct FileRequest {
    pub purpose: FilePurpose,
    pub title: String,
    /// The folder to begin in.
    pub folder: Option<PathBuf>,
    /// The name to propose for a file that is to be written.
    pub file_name: String,
    pub(super) document: DocumentId,
    /// The closing that goes on once the board has been saved.
    pub(super) closing: Option<Closing>,
    /// The results that were on show when the file was asked for.
    pub(super) report: Option<Arc<dyn ExperimentReport>>,
    /// Whether the user has heard what the file would lose, and wants it replaced regardless.
    pub(super) is_loss_agreed: bool,
}
