//! The grid that follows a rule's name and a colon.

use nom::Parser;
use nom::bytes::complete::tag;
use nom::character::complete::{one_of, space0, u64 as number};
use nom::combinator::{all_consuming, opt};
use nom::sequence::{preceded, terminated};

use crate::engine::{Edges, Grid};
use crate::pattern::text::{Parsed, shortened};
use crate::pattern::{Pattern, Unsupported};
use crate::world::ELEMENTARY;

/// Gives `pattern` the grid that `suffix` names, or warns that Duolife lacks it.
pub fn adopt_grid(suffix: &str, pattern: &mut Pattern) {
    let Some(grid) = parse_grid(suffix, pattern) else {
        let name = shortened(suffix);
        let warning = format!("the grid {name} is not one that Duolife has, so it cannot be run");
        pattern.warnings.push(warning);
        pattern.stated.unsupported = Unsupported::new(pattern.unsupported_rule(), Some(suffix));
        return;
    };

    if grid.rect().is_some() {
        pattern.record.grid = grid;
        pattern.stated.board = true;
    }
}

/// A torus like `T30,20` or a bounded plane like `P30`. A side of 0 is endless.
pub fn parse_grid(suffix: &str, pattern: &Pattern) -> Option<Grid> {
    if suffix.is_empty() {
        return Some(Grid::UNBOUNDED);
    }

    let height = opt(preceded((space0, tag(","), space0), side));
    let mut grid = all_consuming((one_of("TtPp"), side, height));
    let (_, (letter, width, height)) = grid.parse(suffix.as_bytes()).ok()?;
    let width = width.unwrap_or(0);
    let mut height = height.flatten().unwrap_or(width);

    if width == 0 && height == 0 {
        return Some(Grid::UNBOUNDED);
    }
    // An elementary board scrolls, so any height is as good as an endless one.
    if height == 0 && pattern.kind() == ELEMENTARY {
        height = ELEMENTARY.grid.extent().height as u64;
    }

    let edges = match letter {
        'T' | 't' => Edges::Wrap,
        _ => Edges::Bounded,
    };
    Grid::new(edges, width, height).ok()
}

/// A side's length if it is given. Its edge may be shifted, but only by nothing.
fn side(input: &[u8]) -> Parsed<'_, Option<u64>> {
    let no_shift = opt((one_of("+-"), tag("0")));
    opt(terminated(number, no_shift)).parse(input)
}

/// The reverse of [`parse_grid`], for a grid with edges.
pub fn grid_name(grid: Grid) -> Option<String> {
    let board = grid.rect()?;
    let letter = match grid.edges() {
        Edges::Wrap => 'T',
        _ => 'P',
    };
    Some(format!("{letter}{},{}", board.width, board.height))
}
