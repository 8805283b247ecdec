//! Cut, copy and paste. Other programs get text, and this editor gets back the very clip.

use std::sync::Arc;

use super::opening::{OpenedPattern, open_in_tab};
use crate::editor::effect::Effect;
use crate::editor::error::EditorError;
use crate::editor::jobs;
use crate::editor::state::Editor;
use crate::editor::tools::{self, HeldShape};
use crate::engine::{Progress, Rect};
use crate::pattern::Pattern;
use crate::simulation::{Action, Edit, Playback};
use crate::world::Clip;

/// What was last copied here.
#[derive(Default)]
pub struct Clipboard {
    copied: Option<Copied>,
}

#[derive(Clone)]
struct Copied {
    text: Arc<str>,
    clip: Arc<Clip>,
    /// What the text stands for, with the rules of the board that it came from.
    pattern: Arc<Pattern>,
}

impl Clipboard {
    /// The copy, unless the system's clipboard has been given other text since.
    fn copy_for(&self, text: Option<&str>) -> Option<Copied> {
        let copied = self.copied.as_ref()?;
        // The system may change the line endings.
        let is_other = text.is_some_and(|text| !text.lines().eq(copied.text.lines()));
        (!is_other).then(|| copied.clone())
    }
}

pub fn copy(editor: &mut Editor) {
    copy_then(editor, |_, _| {});
}

/// A running board is held still meanwhile, so that the cells that go are the ones in the copy.
pub fn cut(editor: &mut Editor) {
    let was_running = editor.front().status().playback == Playback::Running;
    editor.act(Action::Stop);
    let id = editor.front().id();
    let actions_sent = editor.front().actions_sent();
    copy_then(editor, move |editor, copied_area| {
        if !editor.show_tab(id) {
            return;
        }
        if editor.front().actions_sent() != actions_sent {
            editor.say("The board changed while it was being copied, so nothing was deleted.");
            return;
        }
        if let Some(area) = copied_area {
            editor.edit(Edit::Delete(area));
        }
        if was_running {
            editor.act(Action::Start);
        }
    });
}

/// `then` is given the area that was copied, unless there was nothing in it.
fn copy_then(editor: &mut Editor, then: impl FnOnce(&mut Editor, Option<Rect>) + Send + 'static) {
    let Some(area) = editor.front().selection() else {
        return;
    };
    let unsupported = editor.front().unsupported().cloned();
    let fetch = editor.front_mut().fetch_in_view();
    let work = move |progress: &Progress| {
        let world = fetch.wait_for_area(area, progress)?.world;
        let clip = Arc::new(world.clip(area).trimmed());
        let mut pattern = Pattern::from_clip(&clip, world.rules());
        if let Some(unsupported) = unsupported.and_then(|unsupported| unsupported.without_grid()) {
            pattern = pattern.with_unsupported(unsupported);
        }
        Ok(Copied {
            text: pattern.to_text(pattern.native_format())?.into(),
            clip,
            pattern: Arc::new(pattern),
        })
    };
    jobs::start(editor, "Copying", work, move |editor, copied| {
        if copied.clip.is_empty() {
            editor.say("There is nothing in the selection.");
            then(editor, None);
            return;
        }
        editor.request(Effect::Copy(copied.text.to_string()));
        editor.clipboard_mut().copied = Some(copied);
        then(editor, Some(area));
    });
}

pub fn paste(editor: &mut Editor, text: Option<String>) {
    if let Some(copied) = editor.clipboard_mut().copy_for(text.as_deref()) {
        tools::take_rules_if_untouched(editor, &copied.pattern);
        tools::take(editor, HeldShape::of_copy(copied.clip), None);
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
            let opening = OpenedPattern {
                is_only_copy: true,
                ..OpenedPattern::new(Arc::new(pattern))
            };
            open_in_tab(editor, id, opening);
        } else {
            tools::take_pasted(editor, &pattern);
        }
    });
}
