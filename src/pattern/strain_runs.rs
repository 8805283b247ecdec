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
use super::{Dropped, Pattern};
use crate::engine::{CellRun, Layer, LayerBuilder, Strain};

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

/// Gives the pattern's cells their strains. If the runs do not add up, all are of the first.
pub fn read(runs: &[u8], pattern: &mut Pattern) {
    if let Some(cells) = deal(pattern.layer(), runs) {
        pattern.record.cells = cells;
    } else {
        pattern.record.cells = pattern.layer().given_to(Strain::First);
        pattern.note_dropped(Dropped::Strains);
    }
}

fn deal(cells: &Layer, mut runs: &[u8]) -> Option<Layer> {
    cells.check_expandable().ok()?;

    let mut dealt = LayerBuilder::default();
    let mut strain = Strain::First;
    // How many more cells get that strain.
    let mut left = 0;
    for mut undealt in cells.runs() {
        while undealt.length > 0 {
            while left == 0 {
                let (rest, (count, next_strain)) = strain_run(runs).ok()?;
                left = i64::try_from(count.unwrap_or(1)).ok()?;
                strain = next_strain;
                runs = rest;
            }

            let length = left.min(undealt.length);
            let start = undealt.start;
            dealt
                .push(CellRun {
                    start,
                    length,
                    strain,
                })
                .ok()?;
            undealt.start.x += length;
            undealt.length -= length;
            left -= length;
        }
    }
    (left == 0 && runs.is_empty()).then(|| dealt.finish())
}
