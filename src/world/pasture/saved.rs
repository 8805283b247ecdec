//! What a pasture saves besides its grass and settings: its seed and its animals.

use std::io::{self, Write};

use nom::bytes::complete::tag;
use nom::character::complete::{i64, space0, u8, u32, u64};
use nom::multi::many1;
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::MAX_ANIMALS;
use crate::engine::BoardError;
use crate::engine::Point;
use crate::world::saved::{LineError, SavedLine, parse_values};
use crate::world::{Marker, Record};

const ANIMALS_A_LINE: usize = 3;

pub(in crate::world) const SEED_LINE: SavedLine = SavedLine {
    key: "seed",
    tied_subject: None,
    write: write_seed,
    read: read_seed,
};

pub(in crate::world) const MARKERS_LINE: SavedLine = SavedLine {
    key: "markers",
    tied_subject: Some("the animals"),
    write: write_animals,
    read: read_animals,
};

fn write_seed(record: &Record, start: &str, output: &mut dyn Write) -> io::Result<()> {
    if record.seed != 0 {
        writeln!(output, "{start} {}", record.seed)?;
    }
    Ok(())
}

fn read_seed(record: &mut Record, values: &[u8]) -> Result<(), LineError> {
    record.seed = parse_values(u64, values)?;
    Ok(())
}

fn write_animals(record: &Record, start: &str, output: &mut dyn Write) -> io::Result<()> {
    for animals in record.markers.chunks(ANIMALS_A_LINE) {
        write!(output, "{start}")?;
        for Marker { at, state, value } in animals {
            write!(output, " {},{},{state},{value}", at.x, at.y)?;
        }
        writeln!(output)?;
    }
    Ok(())
}

fn read_animals(record: &mut Record, values: &[u8]) -> Result<(), LineError> {
    let animals = parse_values(many1(animal), values)?;
    if record.markers.len() + animals.len() > MAX_ANIMALS {
        let error = BoardError::TooManySavedAnimals { limit: MAX_ANIMALS };
        return Err(LineError::Refused(error));
    }

    record.markers.extend(animals);
    Ok(())
}

/// Parses `X,Y,KIND,HUNGER`.
fn animal(input: &[u8]) -> IResult<&[u8], Marker> {
    let (input, x) = preceded(space0, i64).parse(input)?;
    let (input, y) = preceded((tag(","), space0), i64).parse(input)?;
    let (input, state) = preceded(tag(","), u8).parse(input)?;
    let (input, value) = preceded(tag(","), u32).parse(input)?;

    let at = Point::new(x, y);
    Ok((input, Marker { at, state, value }))
}
