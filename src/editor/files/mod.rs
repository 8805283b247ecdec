//! Boards and shapes on their way in and out: opening, saving, closing, recovery, the clipboard.

mod clipboard;
mod closing;
mod course;
mod exporting;
mod opening;
mod picking;
mod recovery;
mod request;
mod saving;

pub use clipboard::{Clipboard, copy, cut, paste};
pub use closing::{Closing, close, forfeit, give_up};
pub use opening::{Misfit, Opening, open, open_in_tab, open_in_tabs};
pub use opening::{open_on_grown_board, open_with_room};
pub use picking::{ask_for_path, pick, picked, replace, typed};
pub use recovery::{Autosave, Recovered, discard_recovered, offer_recovery, recover};
pub use request::{FileRequest, Purpose};
