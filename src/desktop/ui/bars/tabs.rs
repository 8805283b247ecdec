//! The row of tabs.

use egui::scroll_area::ScrollBarVisibility;
use egui::{
    Button, Color32, Context, CornerRadius, Frame, Margin, RichText, ScrollArea, Sense,
    TopBottomPanel, Ui, UiBuilder, WidgetInfo, WidgetType, vec2,
};

use crate::desktop::ui::command_queue;
use crate::desktop::ui::theme::tab_bar_fill;
use crate::desktop::ui::widgets::{command_button, is_first_click, name_control};
use crate::editor::{Command, Document, DocumentId, Editor, readout};
use crate::pattern::plain;

const TOP_CORNERS: CornerRadius = CornerRadius {
    nw: 6,
    ne: 6,
    sw: 0,
    se: 0,
};
const TAB_HEIGHT: f32 = 28.0;
/// Room for the button that adds a tab, which stays in view however many there are.
const NEW_BUTTON_WIDTH: f32 = 34.0;

#[derive(Default)]
pub struct TabBar {
    /// The tab that was in front in the last frame, its label, and the window's width then.
    shown: Option<(DocumentId, String, f32)>,
}

impl TabBar {
    pub fn show(&mut self, context: &Context, editor: &Editor) {
        let margin = Margin {
            left: 6,
            right: 6,
            top: 4,
            bottom: 0,
        };
        let frame = Frame::NONE.fill(tab_bar_fill(context)).inner_margin(margin);
        let panel = TopBottomPanel::top("tabs")
            .frame(frame)
            .show_separator_line(false);
        panel.show(context, |ui| {
            // Each tab is centered in the row, whose height must be known before the first.
            ui.spacing_mut().interact_size.y = TAB_HEIGHT;
            ui.horizontal(|ui| self.row(ui, editor));
        });
    }

    fn row(&mut self, ui: &mut Ui, editor: &Editor) {
        ui.spacing_mut().item_spacing.x = 2.0;
        // With only one direction to scroll in, an ordinary wheel should do it.
        ui.style_mut().always_scroll_the_only_direction = true;
        let scroller = ScrollArea::horizontal()
            .max_width((ui.available_width() - NEW_BUTTON_WIDTH).max(0.0))
            .scroll_bar_visibility(ScrollBarVisibility::AlwaysHidden);
        let chosen = scroller.show(ui, |ui| self.tabs(ui, editor)).inner;

        let new = command_button(ui, editor, Command::New, |_| small_button("+"));
        name_control(&new, "New tab");
        if let Some(command) = chosen {
            command_queue::send(ui.ctx(), command);
        }
    }

    fn tabs(&mut self, ui: &mut Ui, editor: &Editor) -> Option<Command> {
        let front = editor.front().id();
        let label = readout::tab_label(editor.front());
        let now = Some((front, label, ui.ctx().content_rect().width()));
        let has_changed = self.shown != now;
        self.shown = now;

        let mut chosen = None;
        for document in editor.documents() {
            let is_front = document.id() == front;
            if let Some(command) = tab(ui, document, is_front, is_front && has_changed) {
                chosen = Some(command);
            }
        }
        chosen
    }
}

/// A click shows the tab. Its cross, or a middle click, closes it.
fn tab(ui: &mut Ui, document: &Document, is_front: bool, scrolls: bool) -> Option<Command> {
    let label = readout::tab_label(document);
    let builder = UiBuilder::new()
        .id_salt(document.id())
        .sense(Sense::click());
    let shown = ui.scope_builder(builder, |ui| contents(ui, &label, is_front));
    let is_cross_clicked = shown.inner;

    let mut response = shown.response;
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, is_front, &label));
    if let Some(path) = document.info().path() {
        response = response.on_hover_text(plain(&path.to_string_lossy()));
    }
    if scrolls {
        response.scroll_to_me(None);
    }

    if is_cross_clicked || response.middle_clicked() {
        return Some(Command::Close(document.id()));
    }
    response.clicked().then(|| Command::ShowTab(document.id()))
}

/// Says whether the cross was clicked.
fn contents(ui: &mut Ui, label: &str, is_front: bool) -> bool {
    let mut fill = Color32::TRANSPARENT;
    let mut text = RichText::new(label);
    if is_front {
        fill = ui.visuals().panel_fill;
    } else if ui.response().hovered() {
        fill = ui.visuals().panel_fill.gamma_multiply(0.6);
    } else {
        text = text.weak();
    }

    let margin = Margin {
        left: 11,
        right: 2,
        top: 0,
        bottom: 0,
    };
    let frame = Frame::NONE
        .fill(fill)
        .corner_radius(TOP_CORNERS)
        .inner_margin(margin);
    let shown = frame.show(ui, |ui| {
        ui.label(text);
        let cross = ui.add(small_button("×"));
        name_control(&cross, &format!("Close {label}"));
        // The second click of a pair would land on the tab that has slid into this one's place.
        is_first_click(&cross)
    });
    shown.inner
}

fn small_button(sign: &str) -> Button<'_> {
    Button::new(sign)
        .frame_when_inactive(false)
        .min_size(vec2(22.0, 22.0))
}
