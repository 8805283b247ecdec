//! A board's territory, as node lines inside Duolife's own lines.

use std::io::{self, Write};

use super::node_lines::NodeLines;
use super::nodes::Nodes;
use super::root_center;
use crate::engine::{Grid, Layer};
use crate::pattern::ReadLimits;
use crate::pattern::error::{Cause, ParseError};
use crate::pattern::rle::Alphabet;

/// Reads territory from lines that each have a node or nothing.
pub fn read_territory<'a>(
    lines: &[&'a [u8]],
    grid: Grid,
    limits: ReadLimits,
) -> Result<Layer, ParseError<'a>> {
    let mut nodes = Nodes::new(limits);
    for line in lines.iter().filter(|line| !line.is_empty()) {
        nodes.read_line(line, &Alphabet::Strains)?;
    }

    let last_line = lines.last().copied().unwrap_or_default();
    if nodes.has_loose_nodes() {
        let key = "territory-tree".to_owned();
        return Err(Cause::DamagedNote { key }.at(last_line));
    }
    nodes
        .to_layer(root_center(grid))
        .map_err(|cause| cause.at(last_line))
}

/// Writes a line that is only `start`, and then each node after it.
pub fn write_territory(
    territory: &Layer,
    grid: Grid,
    start: &str,
    output: &mut impl Write,
) -> io::Result<()> {
    writeln!(output, "{start}")?;
    let prefix = format!("{start} ");
    NodeLines::new(&prefix, true, output).write(territory, root_center(grid))
}
