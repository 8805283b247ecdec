//! Whether a world is paused, running or seeking, and how to pace it.
//!
//! [`Playback`] says which of the three it is. A *seek* goes to a goal as fast as it can. Work is
//! done a *frame* at a time, and the [`Pacer`] says when the next frame is due. Every `now` here is
//! a reading of the [`Clock`] that the simulation was given, since it never reads the system's.

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use super::speed::{Leap, Speed};
use crate::engine::PASS;

/// How long one piece of work goes on before its result is shown.
pub const FRAME: Duration = Duration::from_millis(16);
/// Keeps the generation number readable on a board that has come to rest and costs nothing to step.
const MAX_GENERATIONS_A_FRAME: u64 = 1 << 16;
/// How long generations are counted for one figure of the rate.
const RATE_PERIOD: Duration = Duration::from_millis(500);
const MIN_STRIDE: u64 = PASS as u64;
const MAX_STRIDE: u64 = 1 << 62;

/// How a world is moving, as a snapshot shows it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Playback {
    #[default]
    Paused,
    Running,
    /// On its way to a generation, as fast as it can.
    Seeking {
        goal: u64,
    },
}

impl Playback {
    pub fn is_moving(self) -> bool {
        self != Self::Paused
    }

    pub fn goal(self) -> Option<u64> {
        match self {
            Self::Seeking { goal } => Some(goal),
            Self::Paused | Self::Running => None,
        }
    }
}

#[derive(Debug)]
enum PacerState {
    Paused,
    Running(RunTiming),
    Seeking(Seek),
}

#[derive(Debug)]
struct RunTiming {
    /// When the next generation is due.
    due: Duration,
    /// Generations a second, over the last full period.
    rate: f64,
    period_began: Duration,
    generations_in_period: u64,
}

impl RunTiming {
    fn starting_at(now: Duration) -> Self {
        Self {
            due: now,
            rate: 0.0,
            period_began: now,
            generations_in_period: 0,
        }
    }

    fn count(&mut self, generations: u64, now: Duration) {
        self.generations_in_period = self.generations_in_period.saturating_add(generations);

        let elapsed = now.saturating_sub(self.period_began);
        if elapsed >= RATE_PERIOD {
            self.rate = self.generations_in_period as f64 / elapsed.as_secs_f64();
            self.period_began = now;
            self.generations_in_period = 0;
        }
    }
}

#[derive(Debug)]
struct Seek {
    goal: u64,
    /// The generation that its work began at.
    start: Option<u64>,
    /// Whether it has taken more than a frame, so that the user has seen it as a run.
    is_long: bool,
    /// Whether the world is to run on from the goal.
    then_runs: bool,
}

/// Keeps the state of playback, and says when and how far to step.
#[derive(Debug)]
pub struct Pacer {
    state: PacerState,
    speed: Speed,
    leap: Option<Leap>,
    /// Generations that take a fraction of a frame, as far as is known.
    stride: u64,
}

impl Pacer {
    pub fn new(speed: Speed) -> Self {
        Self {
            state: PacerState::Paused,
            speed,
            leap: None,
            stride: MIN_STRIDE,
        }
    }

    pub fn playback(&self) -> Playback {
        match &self.state {
            PacerState::Paused => Playback::Paused,
            PacerState::Running(_) => Playback::Running,
            PacerState::Seeking(seek) => Playback::Seeking { goal: seek.goal },
        }
    }

    pub fn goal(&self) -> Option<u64> {
        self.playback().goal()
    }

    pub fn speed(&self) -> Speed {
        self.speed
    }

    pub fn leap(&self) -> Option<Leap> {
        self.leap
    }

    /// The leap that each frame is to make, if the world is running at such a speed.
    pub fn running_leap(&self) -> Option<Leap> {
        self.leap.filter(|_| self.playback() == Playback::Running)
    }

    /// How much of its way a seek has come at a generation, from 0 to 1.
    pub fn seek_progress(&self, generation: u64) -> f64 {
        let PacerState::Seeking(seek) = &self.state else {
            return 0.0;
        };
        let start = seek.start.unwrap_or(generation);
        let way = seek.goal.saturating_sub(start).max(1);
        generation.saturating_sub(start) as f64 / way as f64
    }

    /// Generations a second, lately.
    pub fn rate(&self) -> f64 {
        match &self.state {
            PacerState::Running(run) => run.rate,
            PacerState::Paused | PacerState::Seeking(_) => 0.0,
        }
    }

    /// Whether the world is running, or will be once it is at its goal.
    pub fn is_started(&self) -> bool {
        match &self.state {
            PacerState::Paused => false,
            PacerState::Running(_) => true,
            PacerState::Seeking(seek) => seek.then_runs,
        }
    }

    /// Whether a seek has gone on for long enough to look like a run.
    pub fn is_in_long_seek(&self) -> bool {
        matches!(&self.state, PacerState::Seeking(seek) if seek.is_long)
    }

    /// When the world is next to be stepped.
    pub fn due(&self, now: Duration) -> Option<Duration> {
        match &self.state {
            PacerState::Paused => None,
            PacerState::Running(run) => Some(run.due),
            PacerState::Seeking(_) => Some(now),
        }
    }

    /// Whether a running world has waited far longer than its speed asks.
    pub fn is_overdue(&self, now: Duration) -> bool {
        matches!(&self.state, PacerState::Running(run) if now > run.due + 8 * FRAME)
    }

    /// Starts running. A seek is finished first.
    pub fn start(&mut self, now: Duration) {
        match &mut self.state {
            PacerState::Paused => self.state = PacerState::Running(RunTiming::starting_at(now)),
            PacerState::Running(_) => {}
            PacerState::Seeking(seek) => seek.then_runs = true,
        }
        self.reset_stride();
    }

    /// Stops running. A seek goes on, and pauses at its goal.
    pub fn stop(&mut self) {
        match &mut self.state {
            PacerState::Paused | PacerState::Running(_) => self.state = PacerState::Paused,
            PacerState::Seeking(seek) => seek.then_runs = false,
        }
        self.reset_stride();
    }

    /// Heads for a generation, to pause there.
    pub fn seek(&mut self, goal: u64) {
        self.state = PacerState::Seeking(Seek {
            goal,
            start: None,
            is_long: self.is_in_long_seek(),
            then_runs: false,
        });
        self.reset_stride();
    }

    /// Records where a seek began, on its first frame of work.
    pub fn begin_seek_frame(&mut self, generation: u64) {
        if let PacerState::Seeking(seek) = &mut self.state {
            seek.start.get_or_insert(generation);
        }
    }

    /// Call this when a whole frame of work has not reached the goal.
    pub fn mark_seek_as_long(&mut self) {
        if let PacerState::Seeking(seek) = &mut self.state {
            seek.is_long = true;
        }
    }

    /// Ends a seek, at its goal or short of it.
    pub fn end_seek(&mut self, now: Duration) {
        let PacerState::Seeking(seek) = &self.state else {
            return;
        };
        self.state = if seek.then_runs {
            PacerState::Running(RunTiming::starting_at(now))
        } else {
            PacerState::Paused
        };
    }

    pub fn set_speed(&mut self, speed: Speed, now: Duration) {
        self.speed = speed.min(Speed::SLOWEST);
        self.leap = None;

        let latest = now + self.interval();
        if let PacerState::Running(run) = &mut self.state {
            run.due = run.due.min(latest);
        }
    }

    pub fn set_leap(&mut self, leap: Leap, now: Duration) {
        self.set_speed(Speed::FASTEST, now);
        self.leap = Some(leap);
    }

    /// Falls back to Fastest, if the speed is past that.
    pub fn stop_leaping(&mut self) {
        self.leap = None;
    }

    /// The furthest that one frame of running may go from a generation.
    pub fn end_of_frame(&self, from: u64) -> u64 {
        match self.leap {
            Some(leap) => leap.end_of_step(from),
            None if self.speed == Speed::FASTEST => from.saturating_add(MAX_GENERATIONS_A_FRAME),
            None => from.saturating_add(1),
        }
    }

    /// Schedules the next frame. Time that was lost is not made up.
    pub fn finish_frame(&mut self, generations: u64, now: Duration) {
        let interval = self.interval();
        if let PacerState::Running(run) = &mut self.state {
            run.due = (run.due + interval).max(now);
            run.count(generations, now);
        }
    }

    /// Puts the next frame off, if it would come sooner.
    pub fn delay_until(&mut self, until: Duration) {
        if let PacerState::Running(run) = &mut self.state {
            run.due = run.due.max(until);
        }
    }

    fn interval(&self) -> Duration {
        if self.speed == Speed::FASTEST {
            FRAME
        } else {
            Duration::from_millis(self.speed.0.into())
        }
    }

    /// The most generations to step between two looks at the clock.
    pub fn stride(&self) -> u64 {
        self.stride
    }

    /// Adjusts the stride after a batch. It stays a whole number of passes, so tiles can sleep.
    pub fn adjust_stride(&mut self, generations: u64, took: Duration) {
        if took > FRAME / 2 {
            self.stride = (self.stride / 2).max(MIN_STRIDE);
        } else if took < FRAME / 8 && generations >= self.stride {
            self.stride = (self.stride * 2).min(MAX_STRIDE);
        }
    }

    /// Forgets what stepping costs, since the world may now be a much busier one.
    pub fn reset_stride(&mut self) {
        self.stride = MIN_STRIDE;
    }
}

/// Tells how long it has been since some fixed moment.
pub struct Clock(Box<dyn Fn() -> Duration + Send + Sync>);

impl Clock {
    pub fn new(elapsed: impl Fn() -> Duration + Send + Sync + 'static) -> Self {
        Self(Box::new(elapsed))
    }

    /// A clock that moves on a little each time it is read. A frame of work then still comes to
    /// an end, and does the same on every machine.
    pub fn simulated() -> Self {
        const MICROSECONDS_A_READING: u64 = 250;

        let microseconds = AtomicU64::new(0);
        Self::new(move || {
            let now = microseconds.fetch_add(MICROSECONDS_A_READING, Ordering::Relaxed);
            Duration::from_micros(now)
        })
    }

    pub fn now(&self) -> Duration {
        (self.0)()
    }
}

impl fmt::Debug for Clock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Clock").finish_non_exhaustive()
    }
}
