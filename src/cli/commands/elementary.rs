//! `duolife elementary`.

use std::collections::BTreeMap;
use std::io::{self, Write};

use clap::Args;

use crate::cli::failure::{Failure, UsageError};
use crate::cli::options::values;
use crate::engine::{Edges, Point, Progress};
use crate::pattern::Setup;
use crate::world::{ELEMENTARY, ELEMENTARY_RULE, World};

/// Only the newest row is printed, so the board has the fewest rows that can wrap.
const KEPT_ROWS: u64 = 3;

#[derive(Args)]
pub struct ElementaryCommand {
    /// A Wolfram rule, from 0 to 255
    #[arg(allow_negative_numbers = true)]
    rule: u8,

    /// Cells in a row
    #[arg(
        long,
        value_name = "N",
        default_value_t = 79,
        value_parser = clap::value_parser!(u64).range(1..)
    )]
    width: u64,

    /// Rows to print, counting the first
    #[arg(short = 'n', long, value_name = "N", default_value_t = 32)]
    rows: u64,

    /// bounded keeps the two end cells dead, and wrap joins them
    #[arg(
        long,
        value_parser = values::edges(),
        default_value = "bounded",
        hide_possible_values = true
    )]
    edges: Edges,
}

impl ElementaryCommand {
    pub fn execute(self) -> Result<(), Failure> {
        if self.edges == Edges::Unbounded {
            return Err(UsageError::UnboundedRow.into());
        }
        let setup = Setup {
            kind: Some(ELEMENTARY),
            size: Some((self.width, KEPT_ROWS)),
            edges: Some(self.edges),
            settings: BTreeMap::from([(ELEMENTARY_RULE.key.to_owned(), self.rule.into())]),
            ..Setup::default()
        };
        let mut world = setup.world_for(None)?;

        let mut output = io::BufWriter::new(io::stdout().lock());
        for _ in 0..self.rows {
            output.write_all(&newest_row(&*world))?;
            world.advance(1, &Progress::default())?;
        }
        output.flush()?;
        Ok(())
    }
}

fn newest_row(world: &dyn World) -> Vec<u8> {
    let y = world.generation().min(KEPT_ROWS - 1) as i64;
    let mut line = Vec::new();
    for x in 0..world.grid().extent().width {
        let is_alive = world.get(Point::new(x, y)) != 0;
        line.push(if is_alive { b'X' } else { b' ' });
    }
    line.push(b'\n');
    line
}
