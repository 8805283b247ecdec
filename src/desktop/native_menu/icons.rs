//! The pictures beside the items of native menus.

use muda::Icon;

use crate::editor::MenuPicture;
use crate::pattern::Rgb;

/// In pixels. The system scales an icon to the height of its item.
const SIDE: u32 = 32;

pub fn icon(picture: MenuPicture) -> Option<Icon> {
    let pixels = match picture {
        MenuPicture::Swatch(color) => swatch(color),
    };
    Icon::from_rgba(pixels, SIDE, SIDE).ok()
}

fn swatch([red, green, blue]: Rgb) -> Vec<u8> {
    [red, green, blue, u8::MAX].repeat((SIDE * SIDE) as usize)
}
