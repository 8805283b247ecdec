//! The editor's parts, and the ways in for a shell.

use std::collections::VecDeque;
use std::path::PathBuf;

use super::commands::{self, Command, CommandInfo};
use super::dialogs::{Dialog, DialogStack, PathReason};
use super::dispatch::{self, Answer};
use super::document::{Consent, Contents, Document, DocumentId, FileState, OwnFile, Screen};
use super::document_factory::DocumentFactory;
use super::effect::Effect;
use super::error::{EditorError, sentence};
use super::experiments::Experiments;
use super::files::{self, Autosave, Clipboard, FileRequest, OpenFiles};
use super::games;
use super::jobs::{self, FinishedJob, JobStatus, Jobs};
use super::library::Library;
use super::preferences::Preferences;
use super::tabs::{CloseError, Tabs};
use super::tools::{self, Cursor, Forecast, Forecaster, Gesture, Pointer};
use crate::engine::Soup;
use crate::pattern::Rgb;
use crate::render::{Palette, Style};
use crate::session::{Connector, SessionMessage};
use crate::simulation::{Action, Edit};

/// What the editor starts with.
#[derive(Default)]
pub struct Launch {
    /// The first tab's board, if it is not to be an empty one.
    pub board: Option<Contents>,
    /// Files that each get a tab.
    pub files: Vec<PathBuf>,
    /// The link of a game to join.
    pub join: Option<String>,
    /// The autosaves of editors that did not get to close.
    pub autosaves: Vec<PathBuf>,
}

pub struct Editor {
    tabs: Tabs,
    factory: DocumentFactory,
    preferences: Preferences,
    library: Library,
    dialogs: DialogStack,
    jobs: Jobs,
    experiments: Experiments,
    clipboard: Clipboard,
    open_files: OpenFiles,
    pointer: Pointer,
    forecaster: Forecaster,
    screen: Screen,
    /// The last random start, which Random Fill follows.
    soup: Soup,
    /// The latest news for the status line.
    message: Option<String>,
    effects: VecDeque<Effect>,
}

/// The ways in.
impl Editor {
    pub fn new(
        launch: Launch,
        preferences: Preferences,
        connector: Box<dyn Connector>,
        history_budget: usize,
    ) -> Result<Self, EditorError> {
        let mut factory = DocumentFactory::new(connector);
        let contents = launch.board.unwrap_or_else(|| preferences.blank_board());
        let first = factory.first(contents, &preferences)?;
        let mut editor = Self {
            tabs: Tabs::new(first, history_budget),
            factory,
            open_files: OpenFiles::after(&preferences),
            preferences,
            library: Library::default(),
            dialogs: DialogStack::default(),
            jobs: Jobs::default(),
            experiments: Experiments::default(),
            clipboard: Clipboard::default(),
            pointer: Pointer::default(),
            forecaster: Forecaster::default(),
            screen: Screen::default(),
            soup: Soup::new(0.35, 0),
            message: None,
            effects: VecDeque::new(),
        };

        files::offer_recovery(&mut editor, launch.autosaves);
        files::open_in_tabs(&mut editor, launch.files);
        files::reload_shapes(&mut editor);
        if let Some(link) = launch.join {
            games::join(&mut editor, &link);
        }
        Ok(editor)
    }

    /// Carries a command out, unless it is disabled.
    pub fn execute(&mut self, command: Command) {
        if self.describe(&command).is_enabled {
            self.message = None;
            dispatch::perform(self, command);
        }
    }

    pub fn gesture(&mut self, gesture: Gesture) {
        tools::handle(self, gesture);
    }

    /// Keeps what the user has typed into the open dialog so far.
    pub fn revise_dialog(&mut self, dialog: Dialog) {
        self.dialogs.revise(dialog);
    }

    pub fn answer(&mut self, answer: Answer) {
        dispatch::answer(self, answer);
    }

    /// Takes the answer of a file dialog, which has no paths if it was cancelled.
    pub fn picked(&mut self, request: FileRequest, paths: Vec<PathBuf>) {
        files::picked(self, request, paths);
    }

    /// Asks for a path in a dialog of the editor's own, where the system's cannot be shown.
    pub fn ask_for_path(&mut self, request: FileRequest, reason: PathReason) {
        files::ask_for_path(self, request, reason);
    }

    /// Opens files that were dropped on the window.
    pub fn open(&mut self, paths: Vec<PathBuf>) {
        files::open(self, self.front().id(), paths);
    }

    /// Takes the clipboard's text, if it has any.
    pub fn paste(&mut self, text: Option<String>) {
        files::paste(self, text);
    }

    pub fn finish(&mut self, finished: FinishedJob) {
        // A job must see whatever the simulations have done while it ran.
        self.poll();
        jobs::finish(self, finished);
    }

    /// Takes in whatever the sessions have to show.
    pub fn poll(&mut self) {
        let old_phase = games::duel_phase(self);
        let mut messages = Vec::new();
        for document in self.tabs.iter_mut() {
            for message in document.poll() {
                messages.push((document.id(), message));
            }
        }
        // What was said of one stage of a duel is not true of the next.
        if games::duel_phase(self) != old_phase {
            self.clear_message();
        }
        for (id, message) in messages {
            match message {
                SessionMessage::Error(error) => self.say_of(id, &error.to_string()),
                SessionMessage::Announcement(message) => self.say_of(id, &message),
                SessionMessage::Failed(error) => games::give_up_joining(self, id, error),
            }
        }
        // A job may have brought another tab to the front, behind a dialog that is still open.
        self.show_subject_of_dialog();
        self.open_files.record(&self.tabs, &mut self.preferences);
        commands::update_follow(self);
        self.tabs.front_mut().report_view();
        tools::update_forecast(self);
    }

    pub fn set_screen(&mut self, screen: Screen) {
        self.screen = screen;
        self.tabs.front_mut().set_screen(screen);
    }

    pub fn autosave(&mut self, id: DocumentId) -> Option<Autosave> {
        Some(Autosave::of(self.tabs.get_mut(id)?, &self.preferences))
    }

    /// Takes what a look at the disk has shown of a tab's file.
    pub fn note_file_state(&mut self, file: &OwnFile, state: FileState) {
        for document in self.tabs.iter_mut() {
            document.note_file_state(file, state);
        }
    }

    pub fn next_effect(&mut self) -> Option<Effect> {
        self.effects.pop_front()
    }

    pub fn say(&mut self, message: impl Into<String>) {
        self.message = Some(message.into());
    }

    /// Shows something that the user must not miss.
    pub fn alert(&mut self, message: String) {
        self.dialogs.report(message, self.tabs.front().id());
    }
}

/// What a shell may read.
impl Editor {
    pub fn documents(&self) -> &[Document] {
        self.tabs.all()
    }

    pub fn front(&self) -> &Document {
        self.tabs.front()
    }

    pub fn describe(&self, command: &Command) -> CommandInfo {
        commands::describe(self, command)
    }

    pub fn preferences(&self) -> &Preferences {
        &self.preferences
    }

    /// The files that were open when the editor last ran, and are not now.
    pub fn files_to_reopen(&self) -> Vec<PathBuf> {
        self.open_files.to_reopen()
    }

    pub fn library(&self) -> &Library {
        &self.library
    }

    pub fn experiments(&self) -> &Experiments {
        &self.experiments
    }

    pub fn dialog(&self) -> Option<&Dialog> {
        self.dialogs.top()
    }

    pub fn task(&self) -> Option<JobStatus> {
        self.jobs.latest()
    }

    pub fn message(&self) -> Option<&str> {
        self.message.as_deref()
    }

    pub fn pointer(&self) -> &Pointer {
        &self.pointer
    }

    /// None while the pointer is not on the board.
    pub fn cursor(&self) -> Option<Cursor> {
        tools::cursor(self)
    }

    pub fn forecast(&self) -> Option<&Forecast> {
        self.forecaster.latest()
    }

    pub fn style(&self) -> Style {
        let switches = self.preferences.switches;
        Style {
            palette: Palette {
                users: self.colors_of(self.front()),
                is_dark: self.screen.is_dark,
            },
            grid_lines: switches.grid_lines,
            territory: switches.territory && !self.front().status().is_in_turns(),
        }
    }
}

/// What the steps of commands, tools and files work with.
impl Editor {
    pub(super) fn tabs(&self) -> &Tabs {
        &self.tabs
    }

    pub(super) fn tabs_mut(&mut self) -> &mut Tabs {
        &mut self.tabs
    }

    pub(super) fn front_mut(&mut self) -> &mut Document {
        self.tabs.front_mut()
    }

    pub(super) fn factory(&self) -> &DocumentFactory {
        &self.factory
    }

    pub(super) fn preferences_mut(&mut self) -> &mut Preferences {
        &mut self.preferences
    }

    pub(super) fn library_mut(&mut self) -> &mut Library {
        &mut self.library
    }

    pub(super) fn dialogs_mut(&mut self) -> &mut DialogStack {
        &mut self.dialogs
    }

    pub(super) fn experiments_mut(&mut self) -> &mut Experiments {
        &mut self.experiments
    }

    pub(super) fn jobs_mut(&mut self) -> &mut Jobs {
        &mut self.jobs
    }

    pub(super) fn clipboard_mut(&mut self) -> &mut Clipboard {
        &mut self.clipboard
    }

    pub(super) fn pointer_mut(&mut self) -> &mut Pointer {
        &mut self.pointer
    }

    pub(super) fn forecaster_mut(&mut self) -> &mut Forecaster {
        &mut self.forecaster
    }

    pub(super) fn screen(&self) -> Screen {
        self.screen
    }

    pub(super) fn soup(&self) -> Soup {
        self.soup
    }

    pub(super) fn set_soup(&mut self, soup: Soup) {
        self.soup = soup;
    }

    pub(super) fn colors_of(&self, document: &Document) -> [Rgb; 2] {
        document.colors().unwrap_or(self.preferences.colors)
    }

    /// Brings a document to the front. It is false if that document has been closed.
    pub(super) fn show_tab(&mut self, id: DocumentId) -> bool {
        if id != self.front().id() {
            self.gesture(Gesture::Abandon);
        }
        let is_open = self.tabs.show(id);
        self.set_screen(self.screen);
        is_open
    }

    /// Shows the tab that the open dialog is about. It is false if that tab has been closed.
    pub(super) fn show_subject_of_dialog(&mut self) -> bool {
        match self.dialogs.subject() {
            Some(id) => self.show_tab(id),
            None => true,
        }
    }

    pub(super) fn close_tab(
        &mut self,
        id: DocumentId,
        consents: &[Consent],
    ) -> Result<(), CloseError> {
        self.gesture(Gesture::Abandon);
        self.tabs.close(id, consents)?;
        self.set_screen(self.screen);
        Ok(())
    }

    /// Gives a board a tab in front: that of `spare` if it is untouched, and else a new one.
    /// It is false if that failed, and the user has been told.
    pub(super) fn add_tab(&mut self, contents: Contents, spare: Option<DocumentId>) -> bool {
        let user = self.front().user();
        let document = self
            .factory
            .open(contents, user, &self.preferences, self.screen);
        self.add_document(document, spare)
    }

    /// Gives a board another's tab. It is false if that one has changes that were not given up, or
    /// if it failed and the user has been told.
    pub(super) fn replace_tab(
        &mut self,
        id: DocumentId,
        contents: Contents,
        consents: &[Consent],
    ) -> bool {
        self.gesture(Gesture::Abandon);
        let user = self.front().user();
        let opened = self
            .factory
            .open(contents, user, &self.preferences, self.screen);
        match opened {
            Ok(document) => self.tabs.replace(id, document, consents).is_ok(),
            Err(error) => {
                self.fail(error);
                false
            }
        }
    }

    pub(super) fn add_joined_tab(&mut self, link: &str) -> bool {
        let document = self.factory.join(link, &self.preferences, self.screen);
        self.add_document(document, Some(self.front().id()))
    }

    fn add_document(
        &mut self,
        document: Result<Document, EditorError>,
        spare: Option<DocumentId>,
    ) -> bool {
        self.gesture(Gesture::Abandon);
        match document.and_then(|document| self.tabs.add(document, spare)) {
            Ok(()) => true,
            Err(error) => {
                self.fail(error);
                false
            }
        }
    }

    /// Sends an action to the board in front.
    pub(super) fn act(&mut self, action: Action) {
        if self.front().drops_later_edits(&action) {
            self.say("This drops the edits that you made later in the run. Undo brings them back.");
        }
        if let Err(error) = self.front_mut().send(action) {
            self.say(sentence(&error.to_string()));
        }
    }

    /// Edits the board in front, as an undo step of its own.
    pub(super) fn edit(&mut self, edit: Edit) {
        self.act(self.front().action_for(edit));
    }

    /// Edits the board in front, as a part of the present gesture.
    pub(super) fn edit_in_gesture(&mut self, edit: Edit) {
        self.act(self.front().gesture_action_for(edit));
    }

    /// Opens a dialog about the document in front.
    pub(super) fn ask(&mut self, dialog: Dialog) {
        self.dialogs.open(dialog, self.tabs.front().id());
    }

    pub(super) fn request(&mut self, effect: Effect) {
        self.effects.push_back(effect);
    }

    pub(super) fn fail(&mut self, error: impl Into<EditorError>) {
        self.alert(error.into().message());
    }

    pub(super) fn clear_message(&mut self) {
        self.message = None;
    }

    /// Says something of a document, naming it unless it is in front.
    fn say_of(&mut self, id: DocumentId, clause: &str) {
        let message = match self.tabs.get(id) {
            Some(document) if id != self.front().id() => {
                format!("{}: {}", document.info().name(), sentence(clause))
            }
            _ => sentence(clause),
        };
        self.say(message);
    }
}
