//! What `watch` prints into a pipe or a file: letters, with no escape codes and no waiting.

use std::io::{self, BufWriter, Write};

use super::picture::{extent, pixels, summary};
use crate::engine::Progress;
use crate::pattern::Rgb;
use crate::render::{Painter, Palette, Viewport};
use crate::world::{Kind, World};

/// The largest frame, since there is no terminal to fit.
const MAX_SIZE: (i64, i64) = (200, 200);

/// Prints the world as it is, and then after each of `generations` steps.
pub fn print_frames(mut world: Box<dyn World>, generations: u64) -> io::Result<()> {
    let mut painter = Painter::default();
    let mut output = BufWriter::new(io::stdout().lock());

    print_frame(&mut painter, &*world, &mut output)?;
    for _ in 0..generations {
        world
            .advance(1, &Progress::default())
            .map_err(io::Error::other)?;
        print_frame(&mut painter, &*world, &mut output)?;
    }
    output.flush()
}

fn print_frame(
    painter: &mut Painter,
    world: &dyn World,
    output: &mut impl Write,
) -> io::Result<()> {
    let area = extent(world);
    let view = Viewport::fitting(area, MAX_SIZE, 1).cropped_to(area);
    let legend = Legend::of(world.kind());

    writeln!(output, "{}", summary(world))?;
    for row in pixels(painter, world, view).chunks(view.width as usize) {
        let letters: String = row.iter().map(|&pixel| legend.letter(pixel)).collect();
        writeln!(output, "{letters}")?;
    }
    writeln!(output)
}

/// The color and the letter of each state.
struct Legend(Vec<(Rgb, char)>);

impl Legend {
    fn of(kind: &Kind) -> Self {
        let colors = Palette::default().states(kind);
        Self(colors.into_iter().zip(kind.letters.chars()).collect())
    }

    /// The letter of the first state that has this color, or a space if none has.
    fn letter(&self, pixel: Rgb) -> char {
        for &(color, letter) in &self.0 {
            if color == pixel {
                return letter;
            }
        }
        ' '
    }
}
