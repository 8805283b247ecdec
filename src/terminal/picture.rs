//! What is shown of a world: its pixels, those as a terminal's characters, and a summary line.

use std::env;

use ratatui::buffer::Cell;
use ratatui::style::Color;

use crate::engine::Rect;
use crate::pattern::Rgb;
use crate::render::{Painter, Palette, Style, Viewport, export};
use crate::world::World;

/// The area to show. An empty plane has none of its own, so it gets one cell.
pub fn extent(world: &dyn World) -> Rect {
    world.extent().unwrap_or(Rect::new(0, 0, 1, 1))
}

/// The color of each pixel of a view, in reading order.
pub fn pixels(painter: &mut Painter, world: &dyn World, view: Viewport) -> Vec<Rgb> {
    let bytes = export::picture(painter, world, view, Style::default());
    let (rgba, _) = bytes.as_chunks();
    rgba.iter()
        .map(|&[red, green, blue, _]| [red, green, blue])
        .collect()
}

/// The colors that a terminal can show.
#[derive(Clone, Copy)]
pub enum ColorDepth {
    Monochrome,
    /// The 256 colors of xterm.
    Indexed,
    TrueColor,
}

impl ColorDepth {
    pub fn from_environment() -> Self {
        if env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty()) {
            return Self::Monochrome;
        }

        let stated = env::var("COLORTERM").unwrap_or_default();
        if cfg!(windows) || stated == "truecolor" || stated == "24bit" {
            Self::TrueColor
        } else {
            Self::Indexed
        }
    }

    /// Makes a character show two pixels, one above the other.
    pub fn draw(self, cell: &mut Cell, top: Rgb, bottom: Rgb) {
        let color = match self {
            Self::Monochrome => {
                cell.set_char(half_blocks(top, bottom));
                return;
            }
            Self::Indexed => indexed_color,
            Self::TrueColor => true_color,
        };
        cell.set_char('▀').set_fg(color(top)).set_bg(color(bottom));
    }
}

fn half_blocks(top: Rgb, bottom: Rgb) -> char {
    match (is_live(top), is_live(bottom)) {
        (false, false) => ' ',
        (true, false) => '▀',
        (false, true) => '▄',
        (true, true) => '█',
    }
}

fn is_live(pixel: Rgb) -> bool {
    let palette = Palette::default();
    pixel != palette.background() && pixel != palette.outside()
}

fn true_color([red, green, blue]: Rgb) -> Color {
    Color::Rgb(red, green, blue)
}

/// The nearest of xterm's colors, which end in a cube of 6 x 6 x 6 and then 24 grays.
fn indexed_color([red, green, blue]: Rgb) -> Color {
    const FIRST_OF_CUBE: u8 = 16;
    const FIRST_GRAY: u8 = 232;
    /// A color whose channels differ by less than this is shown as a gray.
    const GRAY_SPREAD: u8 = 20;

    let brightest = red.max(green).max(blue);
    let darkest = red.min(green).min(blue);
    if brightest - darkest < GRAY_SPREAD {
        // The grays are 8, 18 and so on up to 238.
        let shade = (green.saturating_sub(3) / 10).min(23);
        return Color::Indexed(FIRST_GRAY + shade);
    }

    let place = 36 * cube_level(red) + 6 * cube_level(green) + cube_level(blue);
    Color::Indexed(FIRST_OF_CUBE + place)
}

/// Which of the cube's levels is nearest: 0, 95, 135, 175, 215 or 255.
fn cube_level(channel: u8) -> u8 {
    match channel {
        0..48 => 0,
        48..115 => 1,
        _ => (channel - 35) / 40,
    }
}

/// The generation, and the counts under the world's first heading.
pub fn summary(world: &dyn World) -> String {
    let mut text = format!("Generation {}", world.generation());
    let heading = world.kind().counts[0].heading;
    for (count, value) in world.counts().entries() {
        if count.heading == heading {
            text += &format!("  {}: {value}", count.label);
        }
    }
    text
}
