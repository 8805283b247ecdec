//! Writes a pattern's notes, and its cells as a tree.

use std::io::{self, Write};

use super::node_lines::NodeLines;
use super::{SIGNATURE, root_center};
use crate::pattern::own_lines::{self, END, PLACED, TerritoryForm, line_start};
use crate::pattern::{Pattern, rle};

pub fn write(pattern: &Pattern, output: &mut impl Write) -> io::Result<()> {
    let record = pattern.record();

    writeln!(output, "{SIGNATURE}")?;
    writeln!(output, "#R {}", rle::rule_field(pattern))?;
    if record.generation > 0 {
        writeln!(output, "#G {}", record.generation)?;
    }
    rle::write_credit(pattern.notes(), output)?;
    if pattern.states_position() && !pattern.stated.board {
        writeln!(output, "{}", line_start(PLACED))?;
    }
    own_lines::write(pattern, TerritoryForm::Tree, output)?;

    let lines = NodeLines::new("", rle::needs_letters(pattern), output);
    lines.write(
        &own_lines::written_cells(pattern),
        root_center(pattern.grid()),
    )?;
    writeln!(output, "{}", line_start(END))
}
