use super::*;
use crate::editor::testing::TestEditor;
use crate::editor::{COLORS, FilePurpose};

/// A menu that was built for a new editor, and refreshed after a command.
fn menu_after(command: Command) -> (NativeMenu, TestEditor) {
    let mut editor = TestEditor::blank();
    let mut menu = NativeMenu::new(System::Windows);
    menu.refresh(&editor, Keyboard::Board);
    editor.run(command);
    menu.refresh(&editor, Keyboard::Board);
    (menu, editor)
}

fn item(menu: &NativeMenu, command: Command) -> &Item {
    let mut items = menu.items.iter();
    items.find(|item| item.command == command).unwrap()
}

#[test]
fn a_check_item_follows_the_editor() {
    let (menu, _) = menu_after(Command::KillRule);
    let widget = &item(&menu, Command::KillRule).widget;
    assert!(matches!(widget, Widget::Check(widget) if widget.is_checked()));
}

#[test]
fn a_color_has_a_swatch_and_is_checked_in_its_text() {
    let (_, green) = COLORS[2];
    let (menu, _) = menu_after(Command::SetColor(green));
    let widget = &item(&menu, Command::SetColor(green)).widget;
    assert!(matches!(widget, Widget::Pictured(widget) if widget.text() == "Green  ✓"));
}

#[test]
fn a_label_follows_the_editor() {
    let (menu, _) = menu_after(Command::StartStop);
    let widget = &item(&menu, Command::StartStop).widget;
    assert!(matches!(widget, Widget::Plain(widget) if widget.text().starts_with("Stop")));
}

#[test]
fn a_command_that_cannot_be_used_is_disabled() {
    let (menu, _) = menu_after(Command::Step);
    let widget = &item(&menu, Command::Cut).widget;
    assert!(matches!(widget, Widget::Plain(widget) if !widget.is_enabled()));
}

#[test]
fn an_item_leads_back_to_its_command() {
    let (menu, _) = menu_after(Command::Fit);
    let id = item(&menu, Command::Step).widget().id();
    assert_eq!(menu.command(id), Some(Command::Step));
}

#[test]
fn the_bar_and_the_shape_menu_have_every_entry_of_their_trees() {
    let (mut menu, editor) = menu_after(Command::Fit);
    assert_eq!(menu.bar().items().len(), menu_bar(&editor).len());

    let shapes = menu.context_menu(&editor).unwrap();
    assert_eq!(shapes.items().len(), context_menu(&editor).len());
}

/// The menus of macOS, for an editor with a selection.
fn mac_menu(keyboard: Keyboard) -> NativeMenu {
    let mut editor = TestEditor::blank();
    editor.run(Command::SelectAll);
    let mut menu = NativeMenu::new(System::MacOs);
    menu.refresh(&editor, Keyboard::Board);
    menu.refresh(&editor, keyboard);
    menu
}

/// How many items of a menu are the system's own, separators included.
fn systems_items(menu: &NativeMenu, title: &str) -> usize {
    let menus = menu.bar().items();
    let mut submenus = menus.iter().filter_map(|menu| menu.as_submenu());
    let submenu = submenus.find(|menu| menu.text().ends_with(title)).unwrap();
    let items = submenu.items();
    items
        .iter()
        .filter_map(|item| item.as_predefined_menuitem())
        .count()
}

#[test]
fn on_macos_a_text_field_takes_only_the_keys_that_edit_text() {
    let menu = mac_menu(Keyboard::TextField);
    for command in [Command::Copy, Command::Paste, Command::SelectAll] {
        assert!(!item(&menu, command).is_enabled);
    }
    let open = Command::Pick(FilePurpose::Open);
    let save = Command::Pick(FilePurpose::SaveShape);
    for command in [open, save, Command::Quit] {
        assert!(item(&menu, command).is_enabled);
    }
}

#[test]
fn on_macos_a_file_dialog_gets_the_systems_edit_items() {
    let menu = mac_menu(Keyboard::FileDialog);
    assert_eq!(systems_items(&menu, "Edit"), 7);
    assert!(menu.items.iter().all(|item| item.command != Command::Paste));
}

#[test]
fn on_macos_the_app_can_be_hidden_and_its_window_minimized() {
    let menu = mac_menu(Keyboard::Board);
    assert_eq!(systems_items(&menu, "Duolife"), 5);
    assert_eq!(systems_items(&menu, "Window"), 2);
}

#[test]
fn every_item_of_the_shape_menu_has_a_picture_with_cells_in_it() {
    let (mut menu, editor) = menu_after(Command::Fit);
    menu.context_menu(&editor).unwrap();

    assert!(menu.context_items.len() > 50);
    for item in &menu.context_items {
        let picture = editor.describe(&item.command).picture.unwrap();
        let pixels = icons::pixels(picture, &editor).unwrap();
        // The ground and the lines are gray.
        let is_colorful = |pixel: &[u8]| pixel[0].abs_diff(pixel[2]) > 30;

        assert!(matches!(item.widget, Widget::Pictured(_)), "{}", item.text);
        assert!(icons::icon(picture, &editor).is_some(), "{}", item.text);
        assert!(pixels.chunks(4).any(is_colorful), "{}", item.text);
    }
}
