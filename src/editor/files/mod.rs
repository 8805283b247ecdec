//! Boards and shapes on their way in and out: opening, saving, closing, recovery, the clipboard.

mod autosave;
mod clipboard;
mod closing;
mod course;
mod exporting;
mod library;
mod naming;
mod open_files;
mod opening;
mod picking;
mod recovery;
mod request;
mod reverting;
mod saving;
mod tab_details;

pub use autosave::{Autosave, AutosaveCache, Recovered, sidecar_path};
pub use clipboard::{Clipboard, copy, cut, paste};
pub use closing::{Closing, close, forfeit, give_up};
pub use library::{add_shape, reload_shapes, use_shape};
pub use open_files::OpenFiles;
pub use opening::{
    OpenedPattern, OversizedPattern, open, open_as_saved, open_in_tab, open_in_tabs,
};
pub use opening::{open_on_grown_board, open_with_room};
pub use picking::{ask_for_path, overwrite, pick, pick_another, picked, replace, typed};
pub use recovery::{RecoveryChoice, answer_for_one, discard_all, offer_recovery, recover_all};
pub use request::{FilePurpose, FileRequest};
pub use reverting::{ask_to_revert, revert};
pub use saving::save;
