//! One row of cells under a Wolfram rule, with each generation drawn under the last.
//!
//! The top row decides all the rest, so that is the row that is edited and saved.

use std::io::{self, Write};

use super::field::MAX_DENSE_CELLS;
use super::kind::KindId;
use super::saved::{LineError, SavedLine, parse_values};
use super::{
    Brushes, CellState, Cells, CountKind, Counts, Field, Kind, Look, Record, Scale, Setting, World,
    step_repeatedly,
};
use crate::engine::{BoardError, Edges, Grid, Layer, Point, Progress, Rect, Soup, Strain};

pub const RULE: Setting = Setting {
    key: "wolfram",
    label: "Rule",
    help: "The number whose eight bits say what each row of three cells leads to",
    scale: Scale::Cases,
    default: 30.0,
};

pub static KIND: Kind = Kind {
    id: KindId::Elementary,
    name: "elementary",
    label: "Elementary",
    summary: "One row of cells, with its history below",
    about: "The world is one row of cells. Each looks at itself and its two neighbors, and the \
            rule gives an outcome for each of the eight cases. Every generation is drawn under \
            the last. Drawing changes the top row.",
    hint: "Click to change the top row and choose a rule. Space adds the rows below.",
    legend: &[("Alive", Look::Strain(Strain::First))],
    letters: ".X",
    counts: &[CountKind {
        key: "alive",
        label: "Alive",
        look: Look::Strain(Strain::First),
        heading: "Newest row",
    }],
    settings: &[RULE],
    brushes: Brushes::Single,
    grid: Grid::bounded(79, 32),
    has_strains: false,
    rule: None,
    has_markers: false,
    has_selection: false,
    lettered_rule: None,
};

/// Saves how many generations the top row is behind the newest.
pub(super) const LAG_LINE: SavedLine = SavedLine {
    key: "lag",
    tied_subject: Some("the later rows"),
    write: write_lag,
    read: read_lag,
};

fn write_lag(record: &Record, start: &str, output: &mut dyn Write) -> io::Result<()> {
    if let Some(lag) = record.lag {
        writeln!(output, "{start} {lag}")?;
    }
    Ok(())
}

fn read_lag(record: &mut Record, values: &[u8]) -> Result<(), LineError> {
    record.lag = Some(parse_values(nom::character::complete::u64, values)?);
    Ok(())
}

#[derive(Clone, Debug)]
struct Elementary {
    rows: Field,
    rule: u8,
    generation: u64,
    /// The row that shows the present generation.
    newest: usize,
}

pub(super) fn build(record: &Record) -> Result<Box<dyn World>, BoardError> {
    let rows = Field::new(record.grid)?;
    let rule = record.setting(&RULE)? as u8;
    let lag = record.lag.unwrap_or(0).min(record.generation);
    if lag.saturating_mul(rows.width() as u64) > MAX_DENSE_CELLS {
        let limit = MAX_DENSE_CELLS;
        return Err(BoardError::TooManyRows { limit });
    }

    let mut world = Elementary {
        rows,
        rule,
        generation: record.generation - lag,
        newest: 0,
    };
    world.overlay(&record.cells, Point::default())?;
    world.advance(lag, &Progress::default())?;

    // Only a saved world names its rule; a new one starts from its middle cell.
    if record.cells.is_empty() && record.settings.is_empty() {
        let middle = Point::new(record.grid.extent().width / 2, 0);
        world.paint(&[middle], 1)?;
    }
    Ok(Box::new(world))
}

impl Elementary {
    /// The row that follows row `y`.
    fn row_after(&self, y: usize) -> Vec<CellState> {
        let row = self.rows.row(y);
        let last = row.len() - 1;

        let mut next = vec![0; row.len()];
        for (cell, three) in next[1..].iter_mut().zip(row.windows(3)) {
            *cell = self.outcome(three[0], three[1], three[2]);
        }
        // The end cells stay dead unless the row wraps.
        if self.grid().edges() == Edges::Wrap {
            next[0] = self.outcome(row[last], row[0], row[1]);
            next[last] = self.outcome(row[last - 1], row[last], row[0]);
        }
        next
    }

    fn outcome(&self, left: CellState, middle: CellState, right: CellState) -> CellState {
        let case = 4 * left + 2 * middle + right;
        (self.rule >> case) & 1
    }

    /// Works the picture out again from its top row.
    fn redraw(&mut self) {
        if self.grid().edges() == Edges::Bounded {
            let top = self.rows.row_mut(0);
            let last = top.len() - 1;
            top[0] = 0;
            top[last] = 0;
        }

        for y in 0..self.newest {
            let next = self.row_after(y);
            self.rows.row_mut(y + 1).copy_from_slice(&next);
        }
    }
}

impl World for Elementary {
    fn kind(&self) -> &'static Kind {
        &KIND
    }

    fn grid(&self) -> Grid {
        self.rows.grid()
    }

    fn generation(&self) -> u64 {
        self.generation
    }

    fn counts(&self) -> Counts {
        let row = self.rows.row(self.newest);
        let alive = row.iter().map(|&state| u64::from(state)).sum();
        Counts::new(&KIND, [alive])
    }

    fn cells(&self) -> &dyn Cells {
        &self.rows
    }

    fn snapshot(&self) -> Box<dyn World> {
        Box::new(self.clone())
    }

    fn record(&self) -> Record {
        let top_row = self.footprint(self.grid().extent());
        Record {
            generation: self.generation,
            lag: Some(self.newest as u64),
            cells: self.rows.live_in(top_row),
            settings: [(RULE.key.into(), self.rule.into())].into(),
            ..Record::new(&KIND, self.grid())
        }
    }

    fn bytes_beyond(&self, other: Option<&dyn World>) -> usize {
        let other = other.and_then(<dyn World>::downcast::<Self>);
        self.rows.bytes_beyond(other.map(|other| &other.rows))
    }

    fn advance(&mut self, generations: u64, progress: &Progress) -> Result<(), BoardError> {
        // The rows are a ring while stepping, and are turned upright once at the end.
        let height = self.rows.height();
        let mut y = self.newest;
        let outcome = step_repeatedly(self.generation, generations, progress, || {
            let next = self.row_after(y);
            y = (y + 1) % height;
            self.rows.row_mut(y).copy_from_slice(&next);
            self.generation += 1;
            self.newest = (self.newest + 1).min(height - 1);
            Ok(())
        });

        self.rows.rotate_up((y + height - self.newest) % height);
        outcome
    }

    fn paint(&mut self, points: &[Point], state: CellState) -> Result<(), BoardError> {
        for point in points {
            self.rows.set(Point::new(point.x, 0), state.min(1));
        }
        self.redraw();
        Ok(())
    }

    /// Only a shape's own top row has a place here.
    fn overlay(&mut self, cells: &Layer, offset: Point) -> Result<(), BoardError> {
        let bounds = cells.bounds().unwrap_or_default();
        let top_row = cells.within(Rect::new(bounds.x, bounds.y, bounds.width, 1));

        let offset = Point::new(offset.x, -bounds.y);
        self.rows.overlay(&top_row, offset, 1)?;
        self.redraw();
        Ok(())
    }

    fn erase(&mut self, area: Rect) {
        self.rows.erase(self.footprint(area));
        self.redraw();
    }

    fn setting(&self, _: &Setting) -> f64 {
        self.rule.into()
    }

    fn footprint(&self, area: Rect) -> Rect {
        Rect::new(area.x, 0, area.width, 1)
    }

    fn fill_random(&mut self, area: Rect, soup: Soup) -> Result<(), BoardError> {
        let cells = soup.cells(Rect { height: 1, ..area })?;

        for part in self.grid().parts(self.footprint(area)) {
            self.erase(part.area);
        }
        self.overlay(&cells, Point::default())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{layer_of, world_picture};

    fn after(rule: u8, edges: Edges, top: &str, height: u64, generations: u64) -> Box<dyn World> {
        let grid = Grid::new(edges, top.len() as u64, height).unwrap();
        let mut record = Record::new(&KIND, grid);
        record.cells = layer_of(top);
        record.settings.insert(RULE.key.into(), rule.into());

        let mut world = record.build().unwrap();
        world.advance(generations, &Progress::default()).unwrap();
        world
    }

    fn with_height(world: &dyn World, height: u64) -> Box<dyn World> {
        let width = world.grid().extent().width as u64;
        let grid = Grid::new(world.grid().edges(), width, height).unwrap();
        let record = world.record().cropped(grid, Point::default()).unwrap();
        record.build().unwrap()
    }

    #[test]
    fn each_bit_of_each_rule_answers_its_own_case() {
        // The cases that the cells of this ring are in.
        let ring = "...O.OOO";
        let cases = [4, 0, 1, 2, 5, 3, 7, 6];

        for rule in 0..=255u8 {
            let world = after(rule, Edges::Wrap, ring, 3, 1);
            let row: Vec<u8> = (0..8).map(|x| world.get(Point::new(x, 1))).collect();
            assert_eq!(row, cases.map(|case| (rule >> case) & 1));
        }
    }

    #[test]
    fn a_lower_board_keeps_the_present_row() {
        let world = after(16, Edges::Wrap, "O......", 4, 5);
        let lower = with_height(&*world, 3);
        assert_eq!(world_picture(&*lower), "...O.../....O../.....O.");
    }

    #[test]
    fn a_higher_board_keeps_the_present_row() {
        let world = after(16, Edges::Wrap, "O......", 4, 5);
        let higher = with_height(&*world, 5);
        let expected = "..O..../...O.../....O../.....O./.......";
        assert_eq!(world_picture(&*higher), expected);
    }

    #[test]
    fn the_end_cells_of_a_bounded_row_stay_dead() {
        let world = after(255, Edges::Bounded, ".O..", 3, 1);
        assert_eq!(world_picture(&*world), ".O../.OO./....");
    }

    #[test]
    fn the_end_cells_of_a_wrapping_row_can_live() {
        let world = after(255, Edges::Wrap, ".O..", 3, 1);
        assert_eq!(world_picture(&*world), ".O../OOOO/....");
    }

    #[test]
    fn a_row_of_one_cell_can_be_stepped() {
        let world = after(255, Edges::Bounded, "O", 2, 3);
        assert_eq!(world_picture(&*world), "./.");
    }

    #[test]
    fn the_history_scrolls() {
        let world = after(16, Edges::Wrap, "O......", 3, 4);
        assert_eq!(world_picture(&*world), "..O..../...O.../....O..");
    }

    #[test]
    fn the_history_follows_an_edit_of_the_top_row() {
        let mut world = after(16, Edges::Wrap, "O......", 3, 4);
        world.paint(&[Point::new(6, 0)], 1).unwrap();
        assert_eq!(world_picture(&*world), "..O...O/O..O.../.O..O..");
    }
}
