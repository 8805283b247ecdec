//! Everything that a person can ask of the editor: the table, the menu tree, and what each does.

mod can;
mod colors;
mod command;
mod dispatch;
mod menu;
mod random;
mod resizing;
mod sheet;
mod speeds;
mod table;
mod tool_entries;
mod viewing;

pub use can::Permissions;
pub use colors::{color_warning, insist_on_color};
pub use command::{Command, Switch};
pub use dispatch::perform;
#[cfg(any(test, feature = "internals"))]
pub use menu::all_commands;
pub use menu::{GESTURES, MenuNode, command_for_key, context_menu, menu_bar};
pub use random::random_start;
pub use resizing::{Resizing, resize, set_size};
pub use sheet::{KeyGroup, key_groups};
pub use table::{COLORS, CommandInfo, MenuPicture, describe};
pub use viewing::{go_to_position, keep_up};
