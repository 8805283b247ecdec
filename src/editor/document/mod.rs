//! One tab: its session, file, notes, saved revision, camera and tool.

mod camera;
mod contents;
mod info;
mod own_file;
mod save_state;
pub mod tool;

use std::sync::Weak;

use camera::Camera;
pub use camera::{FollowEvent, Screen};
pub use contents::{Contents, ShapeLayout};
pub use info::{DocumentInfo, renamed};
pub use own_file::{FileState, OwnFile, file_name};
use save_state::SaveState;
pub use save_state::Version;

use self::tool::{FloatingSelection, Mode, Tool, Toolbox};
use crate::engine::{Point, Progress, Rect, Strain};
use crate::game::Phase;
use crate::pattern::{Notes, Rgb, Surroundings, Unsupported};
use crate::render::Viewport;
use crate::session::{BoardStatus, Session, SessionError};
use crate::session::{
    BoardView, Connector, DuelRequest, Fetch, HostOptions, Revision, SessionMessage,
};
use crate::simulation::{Action, Edit};

/// Names a document for as long as the editor runs. It is never used for another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DocumentId(pub(super) u64);

/// The user's agreement to lose a document as it was then. A later change voids it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Consent {
    document: DocumentId,
    notes_edits: u64,
    /// These two between them count the user's own edits and those of any guests.
    edits_sent: u64,
    guests_revision: Option<Revision>,
}

/// Changes whenever the document's autosave needs writing again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AutosaveState {
    version: Version,
    /// The revision does not show an edit that is still on its way.
    edits_sent: u64,
    duel_phase: Option<Phase>,
    file: Option<OwnFile>,
}

pub struct Document {
    id: DocumentId,
    session: Session,
    info: DocumentInfo,
    save_state: SaveState,
    colors: Option<[Rgb; 2]>,
    unsupported: Option<Unsupported>,
    layout: ShapeLayout,
    has_chosen_grid: bool,
    /// Whether the user has seen that the file has changed on disk, and wants to hear no more.
    ignores_file_change: bool,
    /// The job of the latest save, for as long as it goes on.
    latest_save: Weak<Progress>,
    camera: Camera,
    tool: Tool,
    toolbox: Toolbox,
    floating: Option<FloatingSelection>,
    selection: Option<Rect>,
    /// Edits of one gesture are undone together.
    gesture: u64,
    actions_sent: u64,
}

impl Document {
    /// A document for a session that has just been started with `contents`.
    pub fn new(
        id: DocumentId,
        session: Session,
        contents: Contents,
        working_title: String,
        screen: Screen,
    ) -> Self {
        let start = Version {
            revision: session.revision(),
            notes_edits: 0,
            generation: session.board().generation(),
        };
        let saved = (!contents.is_only_copy).then_some(start);
        let mut save_state = SaveState::new(saved);
        let is_blank = contents.file.is_none() && contents.notes == Notes::default();
        if !is_blank || !session.board().is_empty() || session.is_shared() {
            save_state.mark_used();
        }

        Self {
            id,
            info: DocumentInfo::new(contents.notes, contents.file, working_title),
            save_state,
            colors: contents.colors,
            unsupported: contents.unsupported,
            layout: contents.layout,
            has_chosen_grid: contents.has_chosen_grid,
            ignores_file_change: false,
            latest_save: Weak::new(),
            camera: Camera::fitting(session.board(), screen),
            session,
            tool: Tool::Idle,
            toolbox: Toolbox::default(),
            floating: None,
            selection: None,
            gesture: 0,
            actions_sent: 0,
        }
    }

    pub fn id(&self) -> DocumentId {
        self.id
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    pub fn board(&self) -> &BoardView {
        self.session.board()
    }

    pub fn status(&self) -> &BoardStatus {
        self.session.status()
    }

    pub fn user(&self) -> Strain {
        self.session.user()
    }

    pub fn info(&self) -> &DocumentInfo {
        &self.info
    }

    pub fn view(&self) -> Viewport {
        self.camera.view()
    }

    pub fn is_following(&self) -> bool {
        self.camera.is_following()
    }

    pub fn selection(&self) -> Option<Rect> {
        self.selection
    }

    pub fn is_unsaved(&self) -> bool {
        let has_left_its_file = self.file_state() != FileState::Unchanged;
        has_left_its_file || self.save_state.is_unsaved(&self.session, self.info.edits())
    }

    fn file_state(&self) -> FileState {
        let file = self.info.file();
        file.map_or(FileState::Unchanged, |file| file.state)
    }

    /// What has become of its file, if the user has yet to answer for that.
    pub fn file_change(&self) -> Option<FileState> {
        let state = self.file_state();
        let is_unanswered = state != FileState::Unchanged && !self.ignores_file_change;
        is_unanswered.then_some(state)
    }

    /// The rule or grid that the board is meant for, if Duolife lacks it. It does not run then.
    pub fn unsupported(&self) -> Option<&Unsupported> {
        self.unsupported.as_ref()
    }

    /// Whether nothing has been put in it, so that another board may take its tab.
    pub fn is_untouched(&self) -> bool {
        !self.save_state.is_used() && !self.is_unsaved()
    }

    /// Whether it is a shared board that has not been reached yet, so that nobody is seen at it.
    pub fn is_joining(&self) -> bool {
        let Some(participants) = self.session.participants() else {
            return false;
        };
        participants.watchers == 0 && participants.players.iter().all(Option::is_none)
    }

    /// None if a crash would cost nothing.
    pub fn autosave_state(&self) -> Option<AutosaveState> {
        // Of a distant board that runs, only one's own edits are worth fetching again and again.
        let generation = self.session.own_generation().unwrap_or(0);
        if !self.is_unsaved() && !self.save_state.has_run_on(generation) {
            return None;
        }
        let version = Version {
            revision: self.session.revision(),
            notes_edits: self.info.edits(),
            generation,
        };
        Some(AutosaveState {
            version,
            edits_sent: self.session.edits_sent(),
            duel_phase: self.status().duel.as_ref().map(|duel| duel.phase.clone()),
            file: self.info.file().cloned(),
        })
    }
}

/// What only the editor itself may do. Shells change a document through commands.
impl Document {
    pub(super) fn consent(&self) -> Consent {
        let has_guests = self.session.is_shared();
        Consent {
            document: self.id,
            notes_edits: self.info.edits(),
            edits_sent: self.session.edits_sent(),
            guests_revision: has_guests.then(|| self.session.revision()),
        }
    }

    pub(super) fn note_save(&mut self, job: Weak<Progress>) {
        self.latest_save = job;
    }

    pub(super) fn is_being_saved(&self) -> bool {
        self.latest_save.strong_count() > 0
    }

    /// Notes that a file now holds this version of the document.
    pub(super) fn mark_saved(&mut self, version: Version, file: OwnFile) {
        self.save_state.mark_saved(version);
        self.info.set_file(file);
        self.ignores_file_change = false;
    }

    /// Notes that a file has been written. If it was this document's, its board is gone from it.
    pub(super) fn note_written(&mut self, written: &OwnFile) {
        if let Some(own) = self.info.file_mut()
            && own.is_same_file(written)
        {
            own.mark_overwritten();
        }
    }

    /// Notes what has become of a file, unless this document has saved or left it since.
    pub(super) fn note_file_state(&mut self, file: &OwnFile, state: FileState) {
        if let Some(own) = self.info.file_mut()
            && own == file
        {
            own.state = state;
            self.ignores_file_change = false;
        }
    }

    pub(super) fn ignore_file_change(&mut self) {
        self.ignores_file_change = true;
    }

    pub(super) fn layout(&self) -> ShapeLayout {
        self.layout
    }

    pub(super) fn set_unsupported(&mut self, unsupported: Option<Unsupported>) {
        self.unsupported = unsupported;
    }

    /// Notes that the user has picked a rule, in place of any that Duolife lacks.
    pub(super) fn mark_rule_chosen(&mut self) {
        if let Some(old) = self.unsupported.clone()
            && let Some(rule) = old.rule()
        {
            self.note_replaced(format!("the rule {rule}"));
            self.unsupported = old.without_rule();
        }
    }

    /// Undo does not bring an unsupported rule or grid back, so the file's has to be asked about.
    fn note_replaced(&mut self, phrase: String) {
        self.info.note_edit();
        if let Some(file) = self.info.file_mut() {
            file.unkept.push(phrase);
        }
    }

    pub(super) fn set_notes(&mut self, notes: Notes) {
        self.info.set_notes(notes);
    }

    pub(super) fn colors(&self) -> Option<[Rgb; 2]> {
        self.colors
    }

    /// Gives a user another color, if the board has colors of its own.
    pub(super) fn set_color(&mut self, user: Strain, color: Rgb) {
        if let Some(colors) = &mut self.colors {
            colors[user.index()] = color;
        }
    }

    pub(super) fn has_chosen_grid(&self) -> bool {
        self.has_chosen_grid
    }

    pub(super) fn mark_grid_chosen(&mut self) {
        self.has_chosen_grid = true;
        // The cells may have moved onto the new grid.
        self.layout = ShapeLayout::default();
        if let Some(old) = self.unsupported.clone()
            && let Some(grid) = old.grid()
        {
            self.note_replaced(format!("the grid {grid}"));
            self.unsupported = old.without_grid();
        }
    }

    /// What a pattern that is opened here finds around it.
    pub(super) fn surroundings(&self) -> Surroundings {
        let board = self.board();
        let settings = board.kind().settings.iter();
        Surroundings {
            kind: board.kind(),
            grid: self.has_chosen_grid.then(|| board.grid()),
            rules: board.rules(),
            settings: settings
                .map(|setting| (setting.key.into(), board.setting(setting)))
                .collect(),
            user: self.user(),
        }
    }

    /// Whether an action edits a generation that has other edits after it.
    pub(super) fn drops_later_edits(&self, action: &Action) -> bool {
        let Action::Edit { edit, .. } = action else {
            return false;
        };
        !edit.starts_over() && self.status().has_later_edits
    }

    pub(super) fn send(&mut self, action: Action) -> Result<(), SessionError> {
        self.save_state.note_action(&action);
        self.actions_sent += 1;
        // It holds an earlier board, which is of no more use.
        self.floating = None;
        self.session.send(action)
    }

    pub(super) fn order(&mut self, order: DuelRequest) -> Result<(), SessionError> {
        self.session.order(order)
    }

    /// Tells a job whether anything has been done to the board since it began.
    pub(super) fn actions_sent(&self) -> u64 {
        self.actions_sent
    }

    /// Begins a new undo step for whatever is dragged next.
    pub(super) fn begin_gesture(&mut self) {
        self.gesture += 1;
    }

    /// An edit by the current user that is an undo step of its own.
    pub(super) fn action_for(&self, edit: Edit) -> Action {
        Action::Edit {
            edit,
            by: self.user(),
            gesture: None,
        }
    }

    /// An edit by the current user that is undone with the rest of the present gesture.
    pub(super) fn gesture_action_for(&self, edit: Edit) -> Action {
        Action::Edit {
            edit,
            by: self.user(),
            gesture: Some(self.gesture),
        }
    }

    pub(super) fn fetch(&mut self) -> Fetch {
        self.session.fetch()
    }

    pub(super) fn fetch_in_view(&mut self) -> Fetch {
        self.session.fetch_in_view()
    }

    pub(super) fn limit_history(&mut self, bytes: usize) {
        self.session.limit_history(bytes);
    }

    pub(super) fn set_hidden(&mut self, is_hidden: bool) {
        self.session.set_hidden(is_hidden);
    }

    pub(super) fn choose_user(&mut self, user: Strain) -> Result<(), SessionError> {
        self.session.choose_user(user)
    }

    pub(super) fn host(
        &mut self,
        connector: &dyn Connector,
        options: HostOptions,
    ) -> Result<(), SessionError> {
        self.session.host(connector, options)?;
        // From now on guests can draw, without this document sending anything.
        self.save_state.mark_used();
        Ok(())
    }

    pub(super) fn stop_hosting(&mut self) -> bool {
        self.session.stop_hosting()
    }

    /// Goes on with a copy of the shared board, which no file holds.
    pub(super) fn continue_alone(&mut self, session: Session) {
        self.session = session;
        self.save_state.forget_saved();
    }

    /// Takes in whatever the session has to show.
    pub(super) fn poll(&mut self) -> Vec<SessionMessage> {
        let old_board = self.board().clone();
        let old_duel = self.status().duel.clone();
        let was_joining = self.is_joining();
        let message = self.session.poll();

        let board = self.session.board();
        let is_reshaped =
            board.grid().rect() != old_board.grid().rect() || board.kind() != old_board.kind();
        let has_just_joined = was_joining && !self.is_joining();
        if is_reshaped || has_just_joined {
            self.selection = None;
            self.camera.stop_following();
            self.camera.fit(board);
        }
        if !self.save_state.is_used() && (!board.is_empty() || self.status().duel.is_some()) {
            self.save_state.mark_used();
        }
        if self.status().duel != old_duel {
            self.tool.drop_draft();
        }
        message
    }

    /// Tells the session which cells are in view.
    pub(super) fn report_view(&mut self) {
        self.session.look_at(self.camera.view().visible());
    }

    pub(super) fn set_screen(&mut self, screen: Screen) {
        self.camera.set_screen(screen, self.session.board());
    }

    pub(super) fn fit(&mut self) {
        self.camera.fit(self.session.board());
    }

    pub(super) fn fit_to(&mut self, cells: Rect) {
        self.camera.fit_to(cells, self.session.board());
    }

    pub(super) fn go_to(&mut self, cell: Point) {
        self.camera.go_to(cell);
    }

    pub(super) fn follow(&mut self) {
        self.camera.follow(&self.session);
    }

    pub(super) fn stop_following(&mut self) {
        self.camera.stop_following();
    }

    /// Moves the view after what it follows, and the selection with a ship.
    pub(super) fn update_follow(&mut self) -> Option<FollowEvent> {
        self.camera
            .update_follow(&self.session, &mut self.selection)
    }

    pub(super) fn pan(&mut self, pixels: Point) {
        self.camera.pan(pixels, self.session.board());
    }

    pub(super) fn zoom(&mut self, inward: bool, pivot: Point) {
        self.camera.zoom(inward, pivot, self.session.board());
    }

    /// Selects the part of an area that is on the board.
    pub(super) fn select(&mut self, area: Option<Rect>) {
        let board = self.board().grid().extent();
        self.selection = area.and_then(|area| area.intersection(board));
    }

    pub(super) fn tool(&self) -> &Tool {
        &self.tool
    }

    pub(super) fn tool_mut(&mut self) -> &mut Tool {
        &mut self.tool
    }

    pub(super) fn toolbox(&self) -> &Toolbox {
        &self.toolbox
    }

    pub(super) fn toolbox_mut(&mut self) -> &mut Toolbox {
        &mut self.toolbox
    }

    pub(super) fn mode(&self) -> Mode {
        self.toolbox.mode(self.board().kind())
    }

    pub(super) fn floating(&self) -> Option<&FloatingSelection> {
        self.floating.as_ref()
    }

    /// Keeps a carry until the next action is sent.
    pub(super) fn set_floating(&mut self, floating: FloatingSelection) {
        self.floating = Some(floating);
    }

    /// Takes up another tool, and gives back the one before.
    pub(super) fn set_tool(&mut self, tool: Tool) -> Tool {
        std::mem::replace(&mut self.tool, tool)
    }
}
