//! How fast a board runs.
//!
//! A [`Speed`] is the wait between generations. Past the fastest of those, a [`Leap`] makes each
//! step many generations.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The milliseconds between generations. With 0, as many are stepped as a frame has time for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Speed(pub u32);

impl Speed {
    pub const FASTEST: Self = Self(0);
    pub const SLOWEST: Self = Self(60_000);
    pub const PRESETS: [Self; 7] = [
        Self(500),
        Self(200),
        Self(100),
        Self(50),
        Self(25),
        Self(10),
        Self::FASTEST,
    ];

    /// The next preset up or down, if there is one.
    pub fn next_preset(self, faster: bool) -> Option<Self> {
        let mut presets = Self::PRESETS.into_iter();
        if faster {
            presets.find(|&preset| preset < self)
        } else {
            presets.rfind(|&preset| preset > self)
        }
    }
}

impl Default for Speed {
    fn default() -> Self {
        Self(100)
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::FASTEST {
            f.write_str("Fastest")
        } else {
            write!(f, "{} ms", self.0)
        }
    }
}

/// A power of two or ten generations a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leap {
    base: u64,
    exponent: u32,
}

impl Leap {
    /// What comes after Fastest.
    pub const SHORTEST: Self = Self::two_to(10);
    pub const TWOS: [Self; 8] = [
        Self::SHORTEST,
        Self::two_to(12),
        Self::two_to(16),
        Self::two_to(20),
        Self::two_to(24),
        Self::two_to(30),
        Self::two_to(40),
        Self::two_to(50),
    ];
    pub const TENS: [Self; 7] = [
        Self::ten_to(3),
        Self::ten_to(4),
        Self::ten_to(5),
        Self::ten_to(6),
        Self::ten_to(9),
        Self::ten_to(12),
        Self::ten_to(15),
    ];

    const fn two_to(exponent: u32) -> Self {
        Self { base: 2, exponent }
    }

    const fn ten_to(exponent: u32) -> Self {
        Self { base: 10, exponent }
    }

    pub fn generations(self) -> u64 {
        self.base.pow(self.exponent)
    }

    /// Where a step from a generation ends: at the next multiple, so that the number stays round.
    pub fn end_of_step(self, from: u64) -> u64 {
        let length = self.generations();
        (from - from % length).saturating_add(length)
    }

    /// The next power up, or the last one again.
    pub fn longer(self) -> Self {
        const MAX_GENERATIONS: u64 = 1 << 60;

        if self.generations() > MAX_GENERATIONS / self.base {
            return self;
        }
        let exponent = self.exponent + 1;
        Self { exponent, ..self }
    }

    /// The next power down, unless Fastest comes next.
    pub fn shorter(self) -> Option<Self> {
        const MIN_GENERATIONS: u64 = 1000;

        let exponent = self.exponent - 1;
        let shorter = Self { exponent, ..self };
        (shorter.generations() >= MIN_GENERATIONS).then_some(shorter)
    }
}

impl fmt::Display for Leap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Leap {}^{}", self.base, self.exponent)
    }
}
