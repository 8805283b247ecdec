//! A workspace of documents, as a state machine with no window in it.
//!
//! Commands, gestures and answers come in through [`Editor`], and what it needs from outside goes
//! out as an [`Effect`]. Its parts each keep their own rules: `tabs` is the only place where a
//! board is dropped, and a [`Document`] alone knows whether anything is unsaved. The functions in
//! `commands`, `tools` and `files` are the steps that involve several parts.

mod breeding;
mod commands;
mod dialogs;
mod document;
mod effect;
mod error;
mod experiments;
mod files;
mod games;
mod jobs;
mod library;
mod opener;
mod picture;
mod preferences;
pub mod readout;
mod study;
mod tabs;
#[cfg(any(test, feature = "internals"))]
pub mod testing;
#[cfg(test)]
mod tests;
mod tools;
mod welcome;
mod workspace;

pub use breeding::{BreedForm, BreedingRun, ChampionUse};
#[cfg(any(windows, target_os = "macos", test))]
pub use commands::CommandInfo;
pub use commands::{COLORS, Command, GESTURES, KeyGroup, MenuNode, MenuPicture, Resizing, Switch};
pub use commands::{
    Permissions, color_warning, command_for_key, context_menu, key_groups, menu_bar,
};
pub use dialogs::{Answer, Dialog, NotesForm, PathReason, PositionForm, RandomForm};
pub use document::file_name;
pub use document::{AutosaveMark, Contents, Document, DocumentId, FileState, OwnFile, Screen};
pub use effect::Effect;
pub use error::{EditorError, sentence};
pub use experiments::Page;
pub use experiments::census::{CensusForm, CensusReport};
pub use experiments::matches::MatchForm;
pub use experiments::sweep::{SweepForm, SweepReport};
pub use experiments::tournament::{TournamentForm, TournamentReport};
pub use files::{Autosave, AutosaveCache, FilePurpose, FileRequest, OversizedPattern, Recovered};
pub use files::{RecoveryChoice, origin_path};
pub use jobs::{FinishedJob, Job, JobStatus};
pub use library::{Filter, Library, Query, Shape, ShapeId};
pub use picture::{DuelMark, paint};
pub use preferences::{Preferences, Theme};
pub use study::Analysis;
pub use tools::{Button, Cursor, Direction, FURTHEST_FORECAST, Forecast, Gesture};
pub use tools::{Mode, Overhang, ShapeFacts};
pub use welcome::{Demo, SAMPLES, deserves_welcome};
pub use workspace::{Editor, Launch};
