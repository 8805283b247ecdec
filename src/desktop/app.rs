//! The event loop. It sleeps unless there is input, an update from a session, or something to animate.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use winit::application::ApplicationHandler;
use winit::event::{StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::WindowId;

use super::error::DesktopError;
use super::events::{EventSender, UserEvent};
use super::file_watcher::FileWatcher;
use super::folders::Folders;
#[cfg(any(windows, target_os = "macos"))]
use super::native_menu::Keyboard;
#[cfg(any(windows, target_os = "macos"))]
use super::os;
use super::platform::Desktop;
use super::settings::{self, SettingsWriter};
use super::surface::{Readiness, Surface};
use crate::editor::{self, Command, Editor, Gesture, Launch, PathReason, readout};
use crate::render::Painter;
use crate::simulation::HISTORY_BUDGET;

const RETRY_LOST_FRAME: Duration = Duration::from_millis(100);

pub struct App {
    editor: Editor,
    desktop: Desktop,
    painter: Painter,
    file_watcher: FileWatcher,
    settings: SettingsWriter,
    /// Files dropped together arrive one by one.
    dropped_files: Vec<PathBuf>,
    exit_reason: Option<ExitReason>,
}

enum ExitReason {
    /// The user has quit, and has answered for every unsaved tab.
    Quit,
    /// There is nobody to ask, so the autosaves stay.
    Signal,
    Failed(DesktopError),
}

impl App {
    pub fn new(mut launch: Launch, events: EventSender) -> Result<Self, DesktopError> {
        let folders = Folders::of_this_user()?;
        let loaded = settings::load(&folders.settings);
        let preferences = loaded.as_ref().cloned().unwrap_or_default();

        let settings =
            SettingsWriter::start(folders.settings, preferences.clone(), events.reporter())?;
        let desktop = Desktop::new(events.clone(), folders.autosaves);
        launch.lab_folder = Some(folders.lab_runs);
        launch.autosaves = desktop.autosaver.abandoned();

        let mut editor = Editor::new(launch, preferences, &desktop, HISTORY_BUDGET)?;
        if let Err(error) = loaded {
            editor.alert(error.to_string());
        }

        Ok(Self {
            editor,
            desktop,
            painter: Painter::for_window(),
            file_watcher: FileWatcher::start(events)?,
            settings,
            dropped_files: Vec::new(),
            exit_reason: None,
        })
    }

    /// Waits for the last writes, and says how the editor ended.
    pub fn finish(self) -> Result<(), DesktopError> {
        self.settings.finish();
        match self.exit_reason {
            Some(ExitReason::Failed(error)) => Err(error),
            Some(ExitReason::Quit | ExitReason::Signal) | None => Ok(()),
        }
    }

    fn request_redraw(&self) {
        if let Some(surface) = &self.desktop.surface {
            surface.window().request_redraw();
        }
    }

    /// Draws a frame, and gives the time until the next one is due.
    fn redraw(&mut self) -> Duration {
        let Some(surface) = &mut self.desktop.surface else {
            return Duration::MAX;
        };
        self.editor.poll();
        surface.set_title(readout::window_title(&self.editor));
        match surface.prepare() {
            Readiness::Ready => {}
            Readiness::Renewed => self.desktop.interface.forget_pictures(),
            Readiness::Hidden => return Duration::MAX,
            Readiness::TryLater => {
                self.desktop.interface.forget_pictures();
                return RETRY_LOST_FRAME;
            }
        }

        let output =
            surface.lay_out(|context| self.desktop.interface.show(context, &mut self.editor));
        let wait = repaint_delay(&output);
        let shows_board = !self.editor.is_lab_in_front();
        if shows_board && let Some(mut canvas) = surface.canvas(self.desktop.interface.board()) {
            editor::paint(&self.editor, &mut self.painter, &mut canvas);
        }

        #[cfg(any(windows, target_os = "macos"))]
        self.desktop
            .menu
            .refresh(&self.editor, keyboard(surface, self.desktop.is_picking));

        if !surface.present(output) {
            return wait.min(RETRY_LOST_FRAME);
        }
        if shows_board && self.painter.is_behind() {
            return Duration::ZERO;
        }
        wait
    }

    /// Input reaches the editor only with a frame, and a stroke may be held back until its end.
    fn take_last_input(&mut self) {
        if let Some(surface) = &mut self.desktop.surface {
            // The frame is not shown.
            let _ =
                surface.lay_out(|context| self.desktop.interface.show(context, &mut self.editor));
        }
        self.editor.gesture(Gesture::Abandon);
        self.editor.poll();
    }
}

#[cfg(any(windows, target_os = "macos"))]
fn keyboard(surface: &Surface, is_picking: bool) -> Keyboard {
    if is_picking {
        Keyboard::FileDialog
    } else if surface.is_typing() {
        Keyboard::TextField
    } else {
        Keyboard::Board
    }
}

fn repaint_delay(output: &egui::FullOutput) -> Duration {
    let viewports = output.viewport_output.values();
    let soonest = viewports.map(|viewport| viewport.repaint_delay).min();
    soonest.unwrap_or(Duration::MAX)
}

impl ApplicationHandler<UserEvent> for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.desktop.surface.is_some() {
            return;
        }
        let surface = match Surface::open(event_loop, &self.desktop.events) {
            Ok(surface) => surface,
            Err(error) => {
                self.exit_reason = Some(ExitReason::Failed(error));
                return;
            }
        };

        #[cfg(any(windows, target_os = "macos"))]
        {
            self.desktop.menu.refresh(&self.editor, Keyboard::Board);
            os::attach_menu(
                self.desktop.menu.bar(),
                surface.window(),
                self.desktop.events.clone(),
            );
        }
        surface.window().set_visible(true);
        self.desktop.surface = Some(surface);
        self.request_redraw();
    }

    fn new_events(&mut self, event_loop: &ActiveEventLoop, cause: StartCause) {
        if matches!(cause, StartCause::ResumeTimeReached { .. }) {
            event_loop.set_control_flow(ControlFlow::Wait);
            self.request_redraw();
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, event: UserEvent) {
        match event {
            UserEvent::Wake => self.editor.poll(),
            UserEvent::JobFinished(finished) => self.editor.finish(finished),
            UserEvent::Picked(request, paths) => {
                self.desktop.is_picking = false;
                self.editor.picked(request, paths);
            }
            UserEvent::CannotPick(request) => {
                self.desktop.is_picking = false;
                self.editor.ask_for_path(request, PathReason::NoFileDialog);
            }
            UserEvent::FileState(file, state) => self.editor.note_file_state(&file, state),
            UserEvent::Stop => {
                self.exit_reason.get_or_insert(ExitReason::Signal);
            }
            UserEvent::Status(message) => self.editor.say(message),
            UserEvent::Accessibility(event) => {
                if let Some(surface) = &mut self.desktop.surface {
                    surface.handle_accessibility(event);
                }
            }
            #[cfg(any(windows, target_os = "macos"))]
            UserEvent::MenuItem(id) => {
                if let Some(command) = self.desktop.menu.command(&id) {
                    self.editor.execute(command);
                }
            }
        }
        self.request_redraw();
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::RedrawRequested => match Instant::now().checked_add(self.redraw()) {
                Some(next) => event_loop.set_control_flow(ControlFlow::WaitUntil(next)),
                None => event_loop.set_control_flow(ControlFlow::Wait),
            },
            WindowEvent::CloseRequested => {
                self.editor.poll();
                self.editor.execute(Command::Quit);
                // The question about unsaved work must be seen, even if the window was minimized.
                if let Some(surface) = &self.desktop.surface
                    && self.editor.dialog().is_some()
                {
                    surface.window().set_minimized(false);
                }
                self.request_redraw();
            }
            WindowEvent::DroppedFile(path) => self.dropped_files.push(path),
            event => {
                if let Some(surface) = &mut self.desktop.surface
                    && surface.take_input(&event)
                {
                    self.request_redraw();
                }
            }
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if !self.dropped_files.is_empty() {
            self.editor.open(std::mem::take(&mut self.dropped_files));
        }
        while self.editor.carry_out_effects(&mut self.desktop) {
            self.request_redraw();
        }
        if self.desktop.has_quit {
            self.exit_reason = Some(ExitReason::Quit);
        }
        self.settings.update(self.editor.preferences());
        self.file_watcher.update(self.editor.documents());
        self.desktop
            .autosaver
            .update(self.editor.autosave_states(), |id| self.editor.autosave(id));
        if self.exit_reason.is_some() {
            event_loop.exit();
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        if !matches!(self.exit_reason, Some(ExitReason::Quit)) {
            self.take_last_input();
        }
        // Wayland crashes if the window outlives the event loop.
        self.desktop.surface = None;
        match self.exit_reason {
            Some(ExitReason::Quit) => self.desktop.autosaver.finish_and_delete(),
            _ => self
                .desktop
                .autosaver
                .finish_and_keep(self.editor.autosave_states(), |id| self.editor.autosave(id)),
        }
    }
}
