//! The strains of live cells in reading order, counted as runs of `A` and `B`. They go in a comment
//! where the cells themselves must all be written alike.

use std::io::{self, Write};

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::u64 as count;
use nom::combinator::{opt, value};

use super::rle::RunLines;
use super::text::Parsed;
use crate::engine::{Layer, LayerBuilder, Run, Strain};

/// Writes lines that each start with `prefix`.
pub fn write(cells: &Layer, prefix: &str, output: &mut impl Write) -> io::Result<()> {
    let mut lines = RunLines::new(prefix, output);
    let mut runs = cells.runs().peekable();
    while let Some(run) = runs.next() {
        let mut length = run.length;
        while let Some(more) = runs.next_if(|next| next.strain == run.strain) {
            length += more.length;
        }
        lines.push(length, b"AB"[run.strain.index()])?;
    }
    lines.end_line()
}

fn strain_run(input: &[u8]) -> Parsed<'_, (Option<u64>, Strain)> {
    let strain = alt((
        value(Strain::First, tag("A")),
        value(Strain::Second, tag("B")),
    ));
    (opt(count), strain).parse(input)
}

/// Deals the runs out to the cells, if they add up.
pub fn deal(cells: &Layer, mut runs: &[u8]) -> Option<Layer> {
    let mut undealt = cells.cells();
    let mut dealt = LayerBuilder::default();
    while !runs.is_empty() {
        let (rest, (count, strain)) = strain_run(runs).ok()?;
        for _ in 0..count.unwrap_or(1) {
            let (start, _) = undealt.next()?;
            let cell = Run {
                start,
                length: 1,
                strain,
            };
            dealt.push(cell).ok()?;
        }
        runs = rest;
    }

    if undealt.next().is_some() {
        return None;
    }
    Some(dealt.finish())
}
