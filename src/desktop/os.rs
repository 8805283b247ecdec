//! The calls that hand muda's menus to Windows and macOS.
#![allow(unsafe_code)]

use std::sync::Arc;

use muda::{ContextMenu, Menu, MenuEvent, Submenu};
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::Window;

use super::events::{EventSender, UserEvent};

fn handle(window: &Window) -> Option<RawWindowHandle> {
    Some(window.window_handle().ok()?.as_raw())
}

/// Shows the menu bar. Each choice, from it or from a context menu, arrives as an event.
#[cfg_attr(target_os = "macos", expect(unused_variables))]
pub fn attach_menu(bar: &Menu, window: &Window, events: EventSender) {
    let forward = move |event: MenuEvent| events.send(UserEvent::MenuItem(event.id));
    MenuEvent::set_event_handler(Some(Arc::new(forward)));

    #[cfg(target_os = "macos")]
    bar.init_for_nsapp();
    #[cfg(windows)]
    if let Some(RawWindowHandle::Win32(window)) = handle(window) {
        // SAFETY: Windows takes a menu only by window handle, and this one is of a live window.
        if let Err(error) = unsafe { bar.init_for_hwnd(window.hwnd.get()) } {
            tracing::warn!(%error, "cannot attach the menu bar");
        }
    }
}

/// Shows a menu at the pointer.
pub fn show_context_menu(menu: &Submenu, window: &Window) {
    #[cfg(windows)]
    if let Some(RawWindowHandle::Win32(window)) = handle(window) {
        // SAFETY: the system pops a menu up only by raw handle, and this one is of a live window.
        unsafe { menu.show_context_menu_for_hwnd(window.hwnd.get(), None) };
    }
    #[cfg(target_os = "macos")]
    if let Some(RawWindowHandle::AppKit(window)) = handle(window) {
        // SAFETY: the system pops a menu up only by raw handle, and this one is of a live view.
        unsafe { menu.show_context_menu_for_nsview(window.ns_view.as_ptr(), None) };
    }
}
