//! Everything that a person can ask of the editor: the table, the menu tree, and what each does.

pub mod colors;
mod command;
mod key_groups;
mod menu;
pub mod random;
pub mod resizing;
pub mod speeds;
mod table;
mod tool_entries;
pub mod viewing;

pub use colors::{color_warning, insist_on_color};
pub use command::{Command, Switch};
pub use key_groups::{KeyGroup, key_groups};
#[cfg(any(test, feature = "internals"))]
pub use menu::all_commands;
pub use menu::{GESTURES, MenuNode, command_for_key, context_menu, menu_bar};
pub use random::random_start;
pub use resizing::{Resizing, resize, set_size};
pub use table::{COLORS, CommandInfo, MenuPicture, describe};
pub use viewing::{go_to_position, update_follow};
