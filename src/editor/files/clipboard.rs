//! Cut, copy and paste. Other programs get text, and this editor gets back the very clip.

use std::sync::Arc;

use super::opening::{Opening, open_in_tab};
use crate::editor::effect::Effect;
use crate::editor::error::EditorError;
use crate::editor::jobs;
use crate::editor::tools::{self, Hand};
use crate::editor::workspace::Editor;
use crate::engine::{Progress, Rect};
use crate::pattern::Pattern;
use crate::simulation::Edit;
use crate::world::Clip;

/// What was last copied here.
#[derive(Default)]
pub struct Clipboard {
    copied: Option<Copied>,
}

struct Copied {
    text: String,
    clip: Arc<Clip>,
}

impl Clipboard {
    /// The clip, unless the system's clipboard has been given other text since.
    fn clip_for(&self, text: Option<&str>) -> Option<Arc<Clip>> {
        let copied = self.copied.as_ref()?;
        // The system may change the line endings.
        let is_other = text.is_some_and(|text| !text.lines().eq(copied.text.lines()));
        (!is_other).then(|| copied.clip.clone())
    }
}

pub fn copy(editor: &mut Editor) {
    copy_then(editor, |_, _| {});
}

pub fn cut(editor: &mut Editor) {
    let id = editor.front().id();
    let actions_sent = editor.front().actions_sent();
    copy_then(editor, move |editor, area| {
        if !editor.show_tab(id) {
            return;
        }
        if editor.front().actions_sent() == actions_sent {
            editor.edit(Edit::Delete(area));
        } else {
            editor.say("The board changed while it was being copied, so nothing was deleted.");
        }
    });
}

fn copy_then(editor: &mut Editor, then: impl FnOnce(&mut Editor, Rect) + Send + 'static) {
    let Some(area) = editor.front().selection() else {
        return;
    };
    let fetch = editor.front_mut().fetch_in_view();
    let work = move |progress: &Progress| {
        let world = fetch.wait_for_area(area, progress)?.world;
        let clip = Arc::new(world.clip(area).trimmed());
        let pattern = Pattern::from_clip(&clip, world.rules());
        let text = pattern.to_text(pattern.native_format())?;
        Ok(Copied { text, clip })
    };
    jobs::start(editor, "Copying", work, move |editor, copied| {
        if copied.clip.is_empty() {
            editor.say("There is nothing in the selection.");
            return;
        }
        editor.request(Effect::Copy(copied.text.clone()));
        editor.clipboard_mut().copied = Some(copied);
        then(editor, area);
    });
}

pub fn paste(editor: &mut Editor, text: Option<String>) {
    if let Some(clip) = editor.clipboard_mut().clip_for(text.as_deref()) {
        tools::take(editor, Hand::of_copy(clip), None);
        return;
    }
    let Some(text) = text else {
        editor.say("There is no text on the clipboard.");
        return;
    };

    let id = editor.front().id();
    let read = move |_: &Progress| text.parse::<Pattern>().map_err(EditorError::Clipboard);
    jobs::start(editor, "Pasting", read, move |editor, pattern| {
        if !editor.show_tab(id) {
            return;
        }
        let document = editor.front();
        if pattern.is_board() && document.board().is_empty() && !document.session().is_shared() {
            let opening = Opening {
                is_only_copy: true,
                ..Opening::new(Arc::new(pattern), None)
            };
            open_in_tab(editor, id, opening);
        } else {
            tools::take_pattern(editor, &pattern, None);
        }
    });
}
