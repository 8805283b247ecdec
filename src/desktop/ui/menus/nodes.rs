//! What a node of the menu tree shows.

use crate::desktop::ui::text::key_name;
use crate::editor::{Editor, MenuPicture, Node};

/// In characters. A shape's name may be of any length.
const LONGEST_LABEL: usize = 60;

/// The rows of the menu at `index`. Anything but a menu has none.
pub fn submenu(nodes: &[Node], index: usize) -> &[Node] {
    match nodes.get(index) {
        Some(Node::Menu(_, rows)) => rows,
        _ => &[],
    }
}

pub fn label(node: &Node, editor: &Editor) -> String {
    match node {
        Node::Item(command) | Node::Explained(command) => {
            let label = editor.describe(command).label;
            label.chars().take(LONGEST_LABEL).collect()
        }
        Node::Menu(title, _) => title.clone(),
        Node::Separator => String::new(),
    }
}

pub fn is_enabled(node: &Node, editor: &Editor) -> bool {
    match node {
        Node::Item(command) | Node::Explained(command) => editor.describe(command).is_enabled,
        Node::Menu(_, rows) => !rows.is_empty(),
        Node::Separator => false,
    }
}

/// None if the row is not one that can be checked.
pub fn is_checked(node: &Node, editor: &Editor) -> Option<bool> {
    editor.describe(node.command()?).is_checked
}

pub fn picture(node: &Node, editor: &Editor) -> Option<MenuPicture> {
    editor.describe(node.command()?).picture
}

/// The key for the row's command, if it has one.
pub fn shortcut(node: &Node, editor: &Editor) -> Option<String> {
    let key = editor.describe(node.command()?).keys.first()?;
    Some(key_name(key))
}

/// The text under the label, if the row has one.
pub fn help(node: &Node, editor: &Editor) -> Option<&'static str> {
    match node {
        Node::Explained(command) => Some(editor.describe(command).help),
        _ => None,
    }
}
