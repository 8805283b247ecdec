//! The keys in groups, for the shortcut sheet and the manual. The groups follow the menus.

use super::info::CommandInfo;
use super::menu::{MenuNode, menu_bar, shortcuts};
use crate::editor::state::Editor;

pub struct KeyGroup {
    pub title: String,
    pub entries: Vec<CommandInfo>,
}

/// Every command that has a key, once.
pub fn key_groups(editor: &Editor) -> Vec<KeyGroup> {
    let mut groups = Vec::new();
    for menu in menu_bar(editor) {
        let MenuNode::Menu(title, _) = &menu else {
            continue;
        };
        for command in menu.commands() {
            add(&mut groups, topic(title), editor.describe(&command));
        }
    }

    for entry in shortcuts(editor) {
        add(&mut groups, "Keys that are in no menu", entry);
    }
    groups
}

/// Menus that have only a key or two share a group.
fn topic(menu: &str) -> &str {
    match menu {
        "Run" | "Speed" | "Options" => "Run",
        "User" | "Color" => "Users",
        "Lab" | "Game" => "Lab and games",
        other => other,
    }
}

/// Adds an entry to a group, unless it has no key or is in a group already.
fn add(groups: &mut Vec<KeyGroup>, title: &str, entry: CommandInfo) {
    let is_listed = groups.iter().any(|group| group.entries.contains(&entry));
    if entry.keys.is_empty() || is_listed {
        return;
    }

    match groups.iter_mut().find(|group| group.title == title) {
        Some(group) => group.entries.push(entry),
        None => groups.push(KeyGroup {
            title: title.to_owned(),
            entries: vec![entry],
        }),
    }
}
