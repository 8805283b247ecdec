//! A workspace of documents, as a state machine with no window in it.
//!
//! Commands, gestures and answers come in through [`Editor`], and what it needs from outside goes
//! out as an [`Effect`]. Its parts each keep their own rules: `tabs` is the only place where a
//! board is dropped, and a [`Document`] alone knows whether anything is unsaved. The functions in
//! `commands`, `tools` and `files` are the steps that involve several parts.

mod commands;
mod demos;
mod dialogs;
mod dispatch;
mod document;
mod document_factory;
mod effect;
mod error;
mod experiments;
mod files;
mod games;
mod jobs;
mod library;
mod permissions;
mod picture;
mod preferences;
pub mod readout;
mod state;
mod tabs;
#[cfg(any(test, feature = "internals"))]
pub mod testing;
#[cfg(test)]
mod tests;
mod tools;

#[cfg(any(windows, target_os = "macos", test))]
pub use commands::CommandInfo;
pub use commands::{COLORS, Command, GESTURES, KeyGroup, MenuNode, MenuPicture, Resizing, Switch};
pub use commands::{color_warning, command_for_key, context_menu, key_groups, menu_bar};
pub use demos::{DEMOS, Demo, deserves_welcome};
pub use dialogs::{Dialog, NotesForm, PathReason, PositionForm, RandomForm};
pub use dispatch::Answer;
pub use document::file_name;
pub use document::{AutosaveState, Contents, Document, DocumentId, FileState, OwnFile, Screen};
pub use effect::Effect;
pub use error::{EditorError, sentence};
pub use experiments::Page;
pub use experiments::analysis::Analysis;
pub use experiments::breeding::{BreedForm, BreedingRun, ChampionUse};
pub use experiments::census::{CensusForm, CensusReport};
pub use experiments::matches::MatchForm;
pub use experiments::sweep::{SweepForm, SweepReport};
pub use experiments::tournament::{TournamentForm, TournamentReport};
pub use files::{Autosave, AutosaveCache, FilePurpose, FileRequest, OversizedPattern, Recovered};
pub use files::{RecoveryChoice, sidecar_path};
pub use jobs::{FinishedJob, Job, JobStatus};
pub use library::{Filter, Library, Query, Shape, ShapeId};
pub use permissions::Permissions;
pub use picture::{DuelMark, paint};
pub use preferences::{Preferences, Theme};
pub use state::{Editor, Launch};
pub use tools::{Button, Cursor, Direction, FURTHEST_FORECAST, Forecast, Gesture};
pub use tools::{Mode, Overhang, ShapeFacts};
