//! The event loop. It sleeps unless there is input, news from a session, or something to animate.

use std::path::PathBuf;
use std::thread;
use std::time::{Duration, Instant};

use winit::application::ApplicationHandler;
use winit::event::{StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::WindowId;

use super::autosave::Autosaver;
use super::connector::DesktopConnector;
use super::error::DesktopError;
use super::events::{EventSender, UserEvent};
use super::file_watcher::FileWatcher;
use super::folders::Folders;
#[cfg(any(windows, target_os = "macos"))]
use super::native_menu::{Keyboard, NativeMenu, System};
#[cfg(any(windows, target_os = "macos"))]
use super::os;
use super::priority::in_own_pool;
use super::settings::SettingsWriter;
use super::surface::{Readiness, Surface};
use super::ui::Interface;
use super::{file_dialog, settings};
use crate::editor::{self, Command, Editor, Effect, FileRequest, Gesture, Job, Launch};
use crate::editor::{PathReason, readout};
use crate::render::Painter;
use crate::simulation::HISTORY_BUDGET;

const RETRY_LOST_FRAME: Duration = Duration::from_millis(100);
const HAS_NATIVE_MENUS: bool = cfg!(any(windows, target_os = "macos"));

pub struct App {
    editor: Editor,
    surface: Option<Surface>,
    interface: Interface,
    #[cfg(any(windows, target_os = "macos"))]
    menu: NativeMenu,
    painter: Painter,
    autosaver: Autosaver,
    file_watcher: FileWatcher,
    settings: SettingsWriter,
    events: EventSender,
    is_picking: bool,
    /// Files dropped together arrive one by one.
    dropped: Vec<PathBuf>,
    ending: Option<ExitReason>,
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

        let reporter = events.reporter();
        let settings =
            SettingsWriter::start(folders.settings, preferences.clone(), reporter.clone())?;
        let autosaver = Autosaver::new(folders.autosaves, events.waker(), reporter);
        launch.autosaves = autosaver.abandoned();

        let connector = Box::new(DesktopConnector::new(events.waker()));
        let mut editor = Editor::new(launch, preferences, connector, HISTORY_BUDGET)?;
        if let Err(error) = loaded {
            editor.alert(error.to_string());
        }

        Ok(Self {
            editor,
            surface: None,
            interface: Interface::new(!HAS_NATIVE_MENUS),
            #[cfg(any(windows, target_os = "macos"))]
            menu: NativeMenu::new(if cfg!(windows) {
                System::Windows
            } else {
                System::MacOs
            }),
            painter: Painter::for_window(),
            autosaver,
            file_watcher: FileWatcher::start(events.clone())?,
            settings,
            events,
            is_picking: false,
            dropped: Vec::new(),
            ending: None,
        })
    }

    /// Waits for the last writes, and says how the editor ended.
    pub fn finish(self) -> Result<(), DesktopError> {
        self.settings.finish();
        match self.ending {
            Some(ExitReason::Failed(error)) => Err(error),
            Some(ExitReason::Quit | ExitReason::Signal) | None => Ok(()),
        }
    }

    fn request_redraw(&self) {
        if let Some(surface) = &self.surface {
            surface.window().request_redraw();
        }
    }

    /// Draws a frame, and gives the time until the next one is due.
    fn redraw(&mut self) -> Duration {
        let Some(surface) = &mut self.surface else {
            return Duration::MAX;
        };
        self.editor.poll();
        surface.set_title(readout::window_title(&self.editor));
        match surface.prepare() {
            Readiness::Ready => {}
            Readiness::Renewed => self.interface.forget_pictures(),
            Readiness::Hidden => return Duration::MAX,
            Readiness::TryLater => {
                self.interface.forget_pictures();
                return RETRY_LOST_FRAME;
            }
        }

        let output = surface.lay_out(|context| self.interface.show(context, &mut self.editor));
        let wait = repaint_delay(&output);
        if let Some(mut canvas) = surface.canvas(self.interface.board()) {
            editor::paint(&self.editor, &mut self.painter, &mut canvas);
        }

        #[cfg(any(windows, target_os = "macos"))]
        self.menu
            .refresh(&self.editor, keyboard(surface, self.is_picking));

        if !surface.present(output) {
            return wait.min(RETRY_LOST_FRAME);
        }
        if self.painter.is_behind() {
            return Duration::ZERO;
        }
        wait
    }

    /// Input reaches the editor only with a frame, and a stroke may be held back until its end.
    fn take_last_input(&mut self) {
        if let Some(surface) = &mut self.surface {
            // The frame is not shown.
            let _ = surface.lay_out(|context| self.interface.show(context, &mut self.editor));
        }
        self.editor.gesture(Gesture::Abandon);
        self.editor.poll();
    }

    fn carry_out(&mut self, effect: Effect) {
        match effect {
            Effect::Pick(request) => self.pick(request),
            Effect::Job(job) => self.start_job(job),
            Effect::Copy(text) => {
                if let Some(surface) = &mut self.surface {
                    surface.set_clipboard_text(text);
                }
            }
            Effect::Paste => {
                let text = self.surface.as_mut().and_then(Surface::clipboard_text);
                self.editor.paste(text);
            }
            Effect::ContextMenu => self.show_context_menu(),
            Effect::AdoptAutosave(document, path) => self.autosaver.adopt(document, &path),
            Effect::DeleteAutosave(path) => self.autosaver.delete(&path),
            Effect::SetAutosaveAside(path) => self.autosaver.set_aside(&path),
            Effect::Quit => self.ending = Some(ExitReason::Quit),
        }
    }

    fn start_job(&mut self, job: Job) {
        let events = self.events.clone();
        let run = move || {
            let finished = if job.takes_all_cores() {
                in_own_pool(|| job.run())
            } else {
                job.run()
            };
            events.send(UserEvent::JobFinished(finished));
        };
        if let Err(error) = thread::Builder::new().spawn(run) {
            self.editor
                .alert(format!("The system could not start this task: {error}"));
        }
    }

    fn pick(&mut self, request: FileRequest) {
        if self.is_picking {
            self.editor.ask_for_path(request, PathReason::DialogIsOpen);
            return;
        }
        let Some(surface) = &self.surface else {
            return;
        };
        match file_dialog::show(request.clone(), surface.window(), self.events.clone()) {
            Ok(()) => self.is_picking = true,
            Err(_) => self.editor.ask_for_path(request, PathReason::NoFileDialog),
        }
    }

    #[cfg(any(windows, target_os = "macos"))]
    fn show_context_menu(&mut self) {
        if let Some(surface) = &self.surface
            && let Some(menu) = self.menu.context_menu(&self.editor)
        {
            os::show_context_menu(&menu, surface.window());
        }
    }

    #[cfg(not(any(windows, target_os = "macos")))]
    fn show_context_menu(&mut self) {
        self.interface.open_context_menu();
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
        if self.surface.is_some() {
            return;
        }
        let surface = match Surface::open(event_loop, &self.events) {
            Ok(surface) => surface,
            Err(error) => {
                self.ending = Some(ExitReason::Failed(error));
                return;
            }
        };

        #[cfg(any(windows, target_os = "macos"))]
        {
            self.menu.refresh(&self.editor, Keyboard::Board);
            os::attach_menu(self.menu.bar(), surface.window(), self.events.clone());
        }
        // Until now, a failure to start could still be printed there.
        #[cfg(windows)]
        os::leave_console();
        surface.window().set_visible(true);
        self.surface = Some(surface);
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
                self.is_picking = false;
                self.editor.picked(request, paths);
            }
            UserEvent::CannotPick(request) => {
                self.is_picking = false;
                self.editor.ask_for_path(request, PathReason::NoFileDialog);
            }
            UserEvent::FileState(file, state) => self.editor.note_file_state(&file, state),
            UserEvent::Stop => {
                self.ending.get_or_insert(ExitReason::Signal);
            }
            UserEvent::Status(message) => self.editor.say(message),
            UserEvent::Accessibility(event) => {
                if let Some(surface) = &mut self.surface {
                    surface.handle_accessibility(event);
                }
            }
            #[cfg(any(windows, target_os = "macos"))]
            UserEvent::MenuItem(id) => {
                if let Some(command) = self.menu.command(&id) {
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
                if let Some(surface) = &self.surface
                    && self.editor.dialog().is_some()
                {
                    surface.window().set_minimized(false);
                }
                self.request_redraw();
            }
            WindowEvent::DroppedFile(path) => self.dropped.push(path),
            event => {
                if let Some(surface) = &mut self.surface
                    && surface.take_input(&event)
                {
                    self.request_redraw();
                }
            }
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if !self.dropped.is_empty() {
            self.editor.open(std::mem::take(&mut self.dropped));
        }
        while let Some(effect) = self.editor.next_effect() {
            self.carry_out(effect);
            self.request_redraw();
        }
        self.settings.update(self.editor.preferences());
        self.file_watcher.update(self.editor.documents());
        self.autosaver.update(&mut self.editor);
        if self.ending.is_some() {
            event_loop.exit();
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        if !matches!(self.ending, Some(ExitReason::Quit)) {
            self.take_last_input();
        }
        // Wayland crashes if the window outlives the event loop.
        self.surface = None;
        match self.ending {
            Some(ExitReason::Quit) => self.autosaver.finish_and_delete(),
            _ => self.autosaver.finish_and_keep(&mut self.editor),
        }
    }
}
