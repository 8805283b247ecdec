//! The open documents, and which one is in front.
//!
//! This is the only place where a document is dropped, and it refuses to drop unsaved work
//! without the user's consent.

use super::document::{Consent, Document, DocumentId, OwnFile};
use super::error::EditorError;

/// Each tab has a thread, and a share of the history budget.
pub const MAX_TABS: usize = 64;

#[derive(Debug, PartialEq, Eq)]
pub enum CloseError {
    /// This document has changes that the user has not given up.
    Unsaved(DocumentId),
    /// There is always a document in front, so another must be added first.
    LastTab,
}

pub struct Tabs {
    /// Never empty.
    documents: Vec<Document>,
    front: usize,
    history_budget: usize,
}

impl Tabs {
    pub fn new(first: Document, history_budget: usize) -> Self {
        let mut tabs = Self {
            documents: vec![first],
            front: 0,
            history_budget,
        };
        tabs.share_history_budget();
        tabs
    }

    pub fn all(&self) -> &[Document] {
        &self.documents
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Document> {
        self.documents.iter_mut()
    }

    pub fn front(&self) -> &Document {
        &self.documents[self.front]
    }

    pub fn front_mut(&mut self) -> &mut Document {
        &mut self.documents[self.front]
    }

    pub fn get(&self, id: DocumentId) -> Option<&Document> {
        self.documents.get(self.place_of(id)?)
    }

    pub fn get_mut(&mut self, id: DocumentId) -> Option<&mut Document> {
        let place = self.place_of(id)?;
        self.documents.get_mut(place)
    }

    fn place_of(&self, id: DocumentId) -> Option<usize> {
        self.documents
            .iter()
            .position(|document| document.id() == id)
    }

    /// Brings a document to the front. It is false if that document has been closed.
    pub fn show(&mut self, id: DocumentId) -> bool {
        let Some(place) = self.place_of(id) else {
            return false;
        };
        self.front = place;
        self.hide_all_but_front();
        true
    }

    fn hide_all_but_front(&mut self) {
        for (place, document) in self.documents.iter_mut().enumerate() {
            document.set_hidden(place != self.front);
        }
    }

    /// The document after the front one, going round.
    pub fn next(&self) -> DocumentId {
        self.documents[(self.front + 1) % self.documents.len()].id()
    }

    pub fn previous(&self) -> DocumentId {
        let count = self.documents.len();
        self.documents[(self.front + count - 1) % count].id()
    }

    /// Puts a document in front: in place of `spare` if that is untouched, and else in a new tab.
    pub fn add(
        &mut self,
        document: Document,
        spare: Option<DocumentId>,
    ) -> Result<(), EditorError> {
        if let Some(place) = spare.and_then(|spare| self.place_of(spare))
            && self.documents[place].is_untouched()
        {
            self.documents[place] = document;
            self.front = place;
        } else if self.documents.len() < MAX_TABS {
            self.front = self.documents.len();
            self.documents.push(document);
        } else {
            return Err(EditorError::TooManyTabs(MAX_TABS));
        }
        self.share_history_budget();
        Ok(())
    }

    /// Puts a document in another's place, and in front. It fails as closing that one would.
    pub fn replace(
        &mut self,
        id: DocumentId,
        document: Document,
        consents: &[Consent],
    ) -> Result<(), CloseError> {
        let Some(place) = self.place_of(id) else {
            return Ok(());
        };
        check_close(&self.documents[place], consents)?;
        self.documents[place] = document;
        self.front = place;
        self.share_history_budget();
        Ok(())
    }

    /// The tab of a file. Of several, it is the one whose board the file holds.
    pub fn of_file(&self, file: &OwnFile) -> Option<&Document> {
        let has_file = |document: &&Document| {
            let own = document.info().file();
            own.is_some_and(|own| own.is_same_file(file))
        };
        let tabs = self.documents.iter().filter(has_file);
        tabs.min_by_key(|document| document.is_unsaved())
    }

    /// Checks that every document could be dropped, as quitting does.
    pub fn check_close_all(&self, consents: &[Consent]) -> Result<(), CloseError> {
        // The one in front is asked about first.
        let (before, rest) = self.documents.split_at(self.front);
        for document in rest.iter().chain(before) {
            check_close(document, consents)?;
        }
        Ok(())
    }

    pub fn close(&mut self, id: DocumentId, consents: &[Consent]) -> Result<(), CloseError> {
        let Some(place) = self.place_of(id) else {
            return Ok(());
        };
        check_close(&self.documents[place], consents)?;
        if self.documents.len() == 1 {
            return Err(CloseError::LastTab);
        }

        self.documents.remove(place);
        if self.front > place || self.front == self.documents.len() {
            self.front -= 1;
        }
        self.share_history_budget();
        Ok(())
    }

    pub fn share_history_budget(&mut self) {
        let share = self.history_budget / self.documents.len();
        for document in &mut self.documents {
            document.limit_history(share);
        }
        self.hide_all_but_front();
    }
}

fn check_close(document: &Document, consents: &[Consent]) -> Result<(), CloseError> {
    if document.is_unsaved() && !consents.contains(&document.consent()) {
        return Err(CloseError::Unsaved(document.id()));
    }
    Ok(())
}
