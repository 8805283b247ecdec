//! The open dialog, and those that wait behind it. None is ever lost to another.

use std::mem::discriminant;

use super::dialog::Dialog;
use crate::editor::document::DocumentId;

/// Errors that come together share a dialog, up to this length.
const LONGEST_REPORT: usize = 4000;

#[derive(Default)]
pub struct DialogStack {
    /// Each with the document that it is about, if any. The last one is shown.
    stack: Vec<(Dialog, Option<DocumentId>)>,
}

impl DialogStack {
    pub fn top(&self) -> Option<&Dialog> {
        self.stack.last().map(|(dialog, _)| dialog)
    }

    pub fn top_mut(&mut self) -> Option<&mut Dialog> {
        self.stack.last_mut().map(|(dialog, _)| dialog)
    }

    /// The document that the dialog shown is about, unless it is about none.
    pub fn subject(&self) -> Option<DocumentId> {
        let (dialog, document) = self.stack.last()?;
        document.filter(|_| dialog.is_about_a_document())
    }

    /// Shows a dialog over any others. It replaces the one shown if it asks the same again.
    pub fn open(&mut self, dialog: Dialog, document: DocumentId) {
        if self.is_shown(&dialog) {
            self.stack.pop();
        }
        self.stack.push((dialog, Some(document)));
    }

    /// Shows a dialog that the user did not just ask for, once the others have been answered.
    pub fn queue(&mut self, dialog: Dialog, document: DocumentId) {
        self.stack.insert(0, (dialog, Some(document)));
    }

    /// Shows an error, along with any that is shown already.
    pub fn report(&mut self, message: String) {
        if let Some(Dialog::Error(earlier)) = self.top_mut() {
            if earlier.len() < LONGEST_REPORT {
                earlier.push_str("\n\n");
                earlier.push_str(&message);
            }
            return;
        }
        self.stack.push((Dialog::Error(message), None));
    }

    /// Keeps what has been typed into the dialog that is shown.
    pub fn revise(&mut self, revised: Dialog) {
        if self.is_shown(&revised)
            && let Some(dialog) = self.top_mut()
        {
            *dialog = revised;
        }
    }

    pub fn close(&mut self) -> Option<Dialog> {
        self.stack.pop().map(|(dialog, _)| dialog)
    }

    fn is_shown(&self, dialog: &Dialog) -> bool {
        self.top().map(discriminant) == Some(discriminant(dialog))
    }
}
