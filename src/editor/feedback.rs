//! What the editor tells and asks the user: the status line and the dialogs.

use super::dialogs::DialogStack;
use super::error::EditorError;

#[derive(Default)]
pub struct Feedback {
    /// The text of the status line.
    pub message: Option<String>,
    pub dialogs: DialogStack,
}

impl Feedback {
    pub fn say(&mut self, message: impl Into<String>) {
        self.message = Some(message.into());
    }

    /// Shows an error in a dialog, and logs it.
    pub fn fail(&mut self, error: impl Into<EditorError>) {
        let message = error.into().message();
        tracing::warn!("{message}");
        self.dialogs.report(message);
    }
}
