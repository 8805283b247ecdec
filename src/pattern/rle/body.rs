//! The runs of an RLE file, in and out.
//!
//! This is the one reader that is a plain loop and not nom: it is nearly all of a large file.

use std::io::{self, Write};

use super::{Alphabet, HistoryMarks};
use crate::engine::{
    BoardError, CellRun, Layer, LayerBuilder, MAX_COORDINATE, Point, Rect, Strain,
};
use crate::pattern::ReadLimits;
use crate::pattern::error::{Cause, Expected, ParseError};
use crate::world::Field;

const LINE_LENGTH: usize = 70;
const MAX_COUNT: i64 = 2 * MAX_COORDINATE + 1;

/// What the runs of a file hold.
pub struct Body {
    pub cells: Layer,
    /// The cells of each state, if they are lettered.
    pub states: Vec<Layer>,
    pub marks: HistoryMarks,
    /// Where the `!` is in the text, if there is one.
    pub end: Option<usize>,
}

/// Reads runs from `corner` on.
pub fn read<'a>(
    text: &'a [u8],
    corner: Point,
    alphabet: &Alphabet,
    limits: ReadLimits,
) -> Result<Body, ParseError<'a>> {
    let (cells, rest) = limits.gather(text, |cells| read_runs(text, corner, alphabet, cells))?;
    Ok(Body { cells, ..rest })
}

/// Pushes the live cells, and gives the rest of a [`Body`].
fn read_runs<'a>(
    text: &'a [u8],
    corner: Point,
    alphabet: &Alphabet,
    cells: &mut LayerBuilder,
) -> Result<Body, ParseError<'a>> {
    let mut states = StateLayers::new(alphabet);
    let mut marks = HistoryMarks::default();
    let mut at = corner;
    let mut count = 0;
    let mut index = 0;
    let mut end = None;

    while let Some(&byte) = text.get(index) {
        let here = &text[index..];
        index += 1;

        // Each arm gives the state of a run, or deals with something that is not one.
        let state = match byte {
            b'0'..=b'9' => {
                count = with_digit(count, here)?;
                continue;
            }
            b'b' | b'.' => 0,
            b'o' => 1,
            b'$' => {
                at = Point::new(corner.x, at.y.saturating_add(count.max(1)));
                count = 0;
                continue;
            }
            b'!' => {
                end = Some(index - 1);
                break;
            }
            b' ' | b'\t' if count > 0 && text.get(index).is_some_and(u8::is_ascii_digit) => {
                return Err(Cause::SplitCount.at(here));
            }
            b' ' | b'\t' | b'\r' | b'\n' => continue,
            b'#' => {
                index += memchr::memchr2(b'\n', b'\r', here).unwrap_or(here.len());
                continue;
            }
            b'p'..=b'y' if is_two_letter_state(here, alphabet) => {
                index += 1;
                24 * u32::from(byte - b'o') + state_of_capital(here[1])
            }
            // Some programs mark live cells with letters of their own.
            b'p'..=b'z' => 1,
            b'A'..=b'X' => state_of_capital(byte),
            _ => return Err(ParseError::unexpected(here, Expected::Runs)),
        };
        let length = count.max(1);
        count = 0;

        // Nearly every run is of these two states, which all alphabets share.
        let cell = match state {
            0 => None,
            1 => Some(Strain::First),
            _ => {
                alphabet.note_mark(state, &mut marks);
                alphabet.cell(state).map_err(|cause| cause.at(here))?
            }
        };
        if let Some(strain) = cell {
            let run = CellRun {
                start: at,
                length,
                strain,
            };
            let refusal = |error| Cause::Board(error).at(here);
            cells.push(run).map_err(refusal)?;
            states.push(state, run).map_err(refusal)?;
        }
        at.x = at.x.saturating_add(length);
    }
    Ok(Body {
        cells: Layer::default(),
        states: states.finish(),
        marks,
        end,
    })
}

/// `count` with the digit that `here` starts with added to its end.
#[inline]
pub fn with_digit(count: i64, here: &[u8]) -> Result<i64, ParseError<'_>> {
    let digit = i64::from(here[0] - b'0');
    let count = count.saturating_mul(10).saturating_add(digit);
    if count > MAX_COUNT {
        return Err(Cause::CountTooLarge { limit: MAX_COUNT }.at(here));
    }
    Ok(count)
}

fn state_of_capital(letter: u8) -> u32 {
    u32::from(letter - b'A') + 1
}

/// Whether `text` starts with a state past 24. Mostly, `x` and `y` are live cells instead.
fn is_two_letter_state(text: &[u8], alphabet: &Alphabet) -> bool {
    match text {
        [b'x' | b'y', b'A'..=b'X', ..] => *alphabet == Alphabet::History,
        [_, b'A'..=b'X', ..] => true,
        _ => false,
    }
}

/// The cells of each live state, if the alphabet tells them apart.
struct StateLayers {
    layers: Vec<LayerBuilder>,
    /// Around every run so far.
    bounds: Option<Rect>,
}

impl StateLayers {
    fn new(alphabet: &Alphabet) -> Self {
        let mut layers = Vec::new();
        if let Alphabet::Lettered(states) = *alphabet {
            layers.resize_with(states, LayerBuilder::default);
        }
        Self {
            layers,
            bounds: None,
        }
    }

    #[inline]
    fn push(&mut self, state: u32, run: CellRun) -> Result<(), BoardError> {
        let Some(layer) = self.layers.get_mut(state as usize - 1) else {
            return Ok(());
        };

        // Such a world keeps every cell of its board, so too wide a file is refused early.
        let mut bounds = Rect::new(run.start.x, run.start.y, run.length, 1);
        if let Some(so_far) = self.bounds {
            bounds = bounds.union(so_far);
        }
        Field::check_size(bounds)?;
        self.bounds = Some(bounds);

        layer.push(run)
    }

    fn finish(self) -> Vec<Layer> {
        self.layers.into_iter().map(LayerBuilder::finish).collect()
    }
}

/// Writes counted letters in lines of at most 70 characters that each start with a prefix.
pub struct RunLines<'a, W> {
    output: &'a mut W,
    line: Vec<u8>,
    prefix_length: usize,
}

impl<'a, W: Write> RunLines<'a, W> {
    pub fn new(prefix: &str, output: &'a mut W) -> Self {
        Self {
            output,
            line: prefix.into(),
            prefix_length: prefix.len(),
        }
    }

    pub fn push(&mut self, count: i64, letter: u8) -> io::Result<()> {
        if count <= 0 {
            return Ok(());
        }
        // A count of 1 is left out.
        let digits = if count > 1 { count.ilog10() + 1 } else { 0 };
        if self.line.len() + digits as usize + 1 > LINE_LENGTH {
            self.end_line()?;
        }

        for place in (0..digits).rev() {
            let digit = count / 10i64.pow(place) % 10;
            self.line.push(b'0' + digit as u8);
        }
        self.line.push(letter);
        Ok(())
    }

    pub fn end_line(&mut self) -> io::Result<()> {
        self.line.push(b'\n');
        self.output.write_all(&self.line)?;
        self.line.truncate(self.prefix_length);
        Ok(())
    }

    /// Writes a whole body from runs in reading order, each with its letter.
    pub fn body(
        mut self,
        runs: impl Iterator<Item = (CellRun, u8)>,
        corner: Point,
        dead: u8,
    ) -> io::Result<()> {
        let mut runs = runs.peekable();
        let mut at = corner;
        while let Some((run, letter)) = runs.next() {
            // Runs of one letter that touch are written as one.
            let start = run.start;
            let mut end = Point::new(start.x + run.length, start.y);
            while let Some((more, _)) =
                runs.next_if(|(next, next_letter)| *next_letter == letter && next.start == end)
            {
                end.x += more.length;
            }

            if start.y != at.y {
                self.push(start.y - at.y, b'$')?;
                at.x = corner.x;
            }
            self.push(start.x - at.x, dead)?;
            self.push(end.x - start.x, letter)?;
            at = end;
        }
        self.push(1, b'!')?;
        self.end_line()
    }
}

/// The runs of a layer, with a letter for each strain.
pub fn lettered(cells: &Layer, letters: [u8; 2]) -> impl Iterator<Item = (CellRun, u8)> {
    cells
        .runs()
        .map(move |run| (run, letters[run.strain.index()]))
}
