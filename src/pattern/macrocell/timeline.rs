//! The lines with which Golly saves a timeline: many generations, which share their nodes.

use nom::Parser;
use nom::bytes::complete::tag;
use nom::character::complete::{space1, u32, u64, usize};

use crate::pattern::text::Parsed;

/// What a line like `#FRAMES 4 1,000 2^3` says.
#[derive(Clone, Copy, Default)]
pub struct TimelineHeader {
    pub frame_count: u64,
    /// The first frame's generation and the step to the next, if they fit in 64 bits.
    spacing: Option<(u64, u64)>,
}

impl TimelineHeader {
    /// Reads what follows `#FRAMES`.
    pub fn read(fields: &[u8]) -> Option<Self> {
        let mut fields = fields.to_vec();
        fields.retain(|&byte| byte != b',');

        let count: Parsed<'_, _> = (space1, u64).parse(fields.as_slice());
        let (rest, (_, frame_count)) = count.ok()?;
        Some(Self {
            frame_count,
            spacing: spacing(rest),
        })
    }

    pub fn generation_of(self, frame: u64) -> Option<u64> {
        let (start, step) = self.spacing?;
        step.checked_mul(frame)?.checked_add(start)
    }
}

fn spacing(fields: &[u8]) -> Option<(u64, u64)> {
    let parsed: Parsed<'_, _> = (space1, u64, space1, u64, tag("^"), u32).parse(fields);
    let (_, (_, start, _, base, _, exponent)) = parsed.ok()?;
    Some((start, base.checked_pow(exponent)?))
}

/// Reads what follows `#FRAME`: the frame's number, and that of its root.
pub fn frame_and_node(fields: &[u8]) -> Option<(u64, usize)> {
    let parsed: Parsed<'_, _> = (space1, u64, space1, usize).parse(fields);
    let (_, (_, frame, _, node)) = parsed.ok()?;
    Some((frame, node))
}
