//! The animation in a terminal, and its keys.

use std::io;
use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};
use ratatui::layout::{self, Constraint, Layout};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::{DefaultTerminal, Frame};

use super::picture::{ColorDepth, extent, pixels, summary};
use crate::engine::{Point, Progress};
use crate::render::{Painter, Viewport};
use crate::simulation::{Action, Clock, Playback, Simulation, Snapshot, Speed};
use crate::world::World;

const HISTORY_BUDGET: usize = 64 << 20;
const KEYS: &str = "q quit  space pause  n step  b back  +/- speed  arrows pan  [ ] zoom  f fit";
/// How long a paused world waits for a key before it is drawn again.
const IDLE_WAIT: Duration = Duration::from_secs(3600);
/// How often a wait for a key checks for a signal.
const STOP_CHECK_INTERVAL: Duration = Duration::from_millis(100);
/// The most pixels that a cell gets when a board with edges is fitted to the terminal.
const MAX_FITTED_SCALE: i64 = 4;
/// An arrow key pans by this part of the view.
const PANS_PER_VIEW: i64 = 8;

pub struct TerminalViewer {
    simulation: Simulation,
    /// The generation to pause at, until it has been reached.
    pause_at: Option<u64>,
    view: Viewport,
    /// Whether the view follows the world, as it does until the user moves it.
    is_fitted: bool,
    painter: Painter,
    color_depth: ColorDepth,
}

impl TerminalViewer {
    pub fn new(world: Box<dyn World>, speed: Speed, generations: Option<u64>) -> Self {
        let started = Instant::now();
        let clock = Clock::new(move || started.elapsed());
        Self {
            pause_at: generations.map(|count| world.generation().saturating_add(count)),
            view: Viewport::fitting(extent(&*world), (1, 1), 1),
            simulation: Simulation::new(world, speed, HISTORY_BUDGET).with_clock(clock),
            is_fitted: true,
            painter: Painter::default(),
            color_depth: ColorDepth::from_environment(),
        }
    }

    /// Animates the world until the user quits or `stop` is canceled.
    pub fn run(mut self, terminal: &mut DefaultTerminal, stop: &Progress) -> io::Result<()> {
        self.act(Action::Start);
        while !stop.is_cancelled() {
            self.pause_if_done();

            let snapshot = self.simulation.snapshot();
            if !self.simulation.is_seeking() {
                terminal.draw(|frame| self.draw(frame, &snapshot))?;
            }

            let wait = self.simulation.due().unwrap_or(IDLE_WAIT);
            if !wait_for_event(wait, stop)? {
                self.simulation.work(stop);
                continue;
            }

            if let Event::Key(key) = event::read()?
                && !key.is_release()
            {
                if is_quit(key) {
                    return Ok(());
                }
                self.press(key.code, &snapshot);
            }
        }
        Ok(())
    }

    fn act(&mut self, action: Action) {
        if let Err(error) = self.simulation.apply(action) {
            self.simulation.report(&error);
        }
    }

    /// Pauses at the generation that was asked for, going back to it if a frame has overshot.
    fn pause_if_done(&mut self) {
        if let Some(last) = self.pause_at
            && self.simulation.generation() >= last
        {
            self.pause_at = None;
            self.act(Action::Seek(last));
        }
    }

    fn press(&mut self, key: KeyCode, snapshot: &Snapshot) {
        let view_before = self.view;
        let middle = self.view.frame().center();
        let area = snapshot.world.grid().extent();
        let across = (self.view.width / PANS_PER_VIEW).max(1);
        let down = (self.view.height / PANS_PER_VIEW).max(1);

        match key {
            KeyCode::Char(' ') | KeyCode::Enter => self.act(Action::Toggle),
            KeyCode::Char('n') => self.act(Action::Step),
            KeyCode::Char('b') | KeyCode::Backspace => self.act(Action::StepBack),
            KeyCode::Char('+' | '=') => self.change_speed(snapshot.status.speed, true),
            KeyCode::Char('-') => self.change_speed(snapshot.status.speed, false),
            KeyCode::Char(']') => self.view.zoom(true, middle),
            KeyCode::Char('[') => self.view.zoom(false, middle),
            KeyCode::Char('f') => self.is_fitted = true,
            KeyCode::Left => self.view.pan(Point::new(across, 0), area),
            KeyCode::Right => self.view.pan(Point::new(-across, 0), area),
            KeyCode::Up => self.view.pan(Point::new(0, down), area),
            KeyCode::Down => self.view.pan(Point::new(0, -down), area),
            _ => {}
        }

        if self.view != view_before {
            self.is_fitted = false;
        }
    }

    fn change_speed(&mut self, present: Speed, faster: bool) {
        if let Some(speed) = present.next_preset(faster) {
            self.act(Action::SetSpeed(speed));
        }
    }

    fn draw(&mut self, frame: &mut Frame<'_>, snapshot: &Snapshot) {
        let layout = Layout::vertical([
            Constraint::Fill(1),
            Constraint::Length(1),
            Constraint::Length(1),
        ]);
        let [board_area, status_area, keys_area] = layout.areas(frame.area());

        self.update_view(board_area, snapshot);
        self.draw_board(frame.buffer_mut(), board_area, &*snapshot.world);
        frame.render_widget(Line::from(status(snapshot)).bold(), status_area);
        frame.render_widget(Line::from(KEYS).dim(), keys_area);
    }

    /// Sizes the view to the terminal, and fits it to the world unless the user has moved it.
    fn update_view(&mut self, area: layout::Rect, snapshot: &Snapshot) {
        let size = (i64::from(area.width), 2 * i64::from(area.height));
        self.view.resize(size);
        if !self.is_fitted {
            return;
        }

        let world = &*snapshot.world;
        if let Some(board) = world.grid().rect() {
            self.view = Viewport::fitting(board, size, MAX_FITTED_SCALE);
            return;
        }

        // On the plane, the view holds still for as long as the cells stay inside it.
        let cells = extent(world);
        let is_at_start = world.generation() <= snapshot.status.span.0;
        let is_in_view = self.view.width > 1 && self.view.visible().encloses(cells);
        if is_at_start || !is_in_view {
            self.view = Viewport::fitting(cells, size, 1);
        }
    }

    fn draw_board(&mut self, buffer: &mut Buffer, area: layout::Rect, world: &dyn World) {
        let pixels = pixels(&mut self.painter, world, self.view);
        let width = usize::from(area.width);

        for position in area.positions() {
            let top = 2 * usize::from(position.y) * width + usize::from(position.x);
            let bottom = top + width;
            let cell = &mut buffer[position];
            self.color_depth.draw(cell, pixels[top], pixels[bottom]);
        }
    }
}

/// Whether an event came before the time was up or `stop` was canceled.
fn wait_for_event(wait: Duration, stop: &Progress) -> io::Result<bool> {
    let began = Instant::now();
    loop {
        let left = wait.saturating_sub(began.elapsed());
        if event::poll(left.min(STOP_CHECK_INTERVAL))? {
            return Ok(true);
        }
        if left <= STOP_CHECK_INTERVAL || stop.is_cancelled() {
            return Ok(false);
        }
    }
}

fn is_quit(key: KeyEvent) -> bool {
    match key.code {
        KeyCode::Char('q') | KeyCode::Esc => true,
        KeyCode::Char('c') => key.modifiers.contains(KeyModifiers::CONTROL),
        _ => false,
    }
}

fn status(snapshot: &Snapshot) -> String {
    let speed = if snapshot.status.playback == Playback::Running {
        snapshot.status.speed.to_string()
    } else {
        "Paused".into()
    };

    let message = if let Some((_, error)) = &snapshot.last_error {
        error.to_string()
    } else if let Some(verdict) = snapshot.status.verdict {
        verdict.to_string()
    } else {
        String::new()
    };

    format!("{}  {speed}  {message}", summary(&*snapshot.world))
}
