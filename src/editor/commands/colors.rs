//! Choosing a user's color, so that the two never become alike unnoticed.

use crate::editor::state::Editor;
use crate::engine::Strain;
use crate::pattern::Rgb;

/// Colors that are less far apart than this are hard to tell apart on the board.
const LEAST_DISTANCE: f64 = 85.0;

/// Gives the current user a color from the menu. If the other user has it, the two swap.
pub fn set_color(editor: &mut Editor, color: Rgb) {
    let user = editor.front().user();
    let before = colors_on_board(editor);
    if leads_to_swap(editor, color) {
        let names = editor.front().session().names();
        let other = names.of(user.other());
        editor.say(format!("{other} had that color, so the two have swapped."));
    } else if let Some(warning) = color_warning(editor, color) {
        editor.say(warning);
    }

    // A saved board brings colors of its own, which may differ from those of new tabs.
    let preferred = &mut editor.preferences_mut().colors;
    *preferred = with_color(*preferred, user, color);
    let after = with_color(before, user, color);
    for user in Strain::BOTH {
        editor.front_mut().set_color(user, after[user.index()]);
    }
}

/// Gives the current user a color in spite of any [`color_warning`], which has been shown.
pub fn insist_on_color(editor: &mut Editor, color: Rgb) {
    let user = editor.front().user();
    let has_own_colors = editor.front().colors().is_some();
    editor.front_mut().set_color(user, color);

    let preferred = &mut editor.preferences_mut().colors;
    if has_own_colors {
        *preferred = with_color(*preferred, user, color);
    } else {
        preferred[user.index()] = color;
    }
}

/// Why the current user's cells would be hard to make out in this color.
pub fn color_warning(editor: &Editor, color: Rgb) -> Option<String> {
    let other = editor.front().user().other();
    let palette = editor.style().palette;

    if are_alike(color, palette.users[other.index()]) {
        let names = editor.front().session().names();
        let other = names.of(other);
        Some(format!("This color is hard to tell from {other}'s."))
    } else if are_alike(color, palette.ground()) {
        Some("This color is hard to see on the board.".into())
    } else {
        None
    }
}

/// Whether choosing a color from the menu would give the other user the current one's.
pub fn leads_to_swap(editor: &Editor, color: Rgb) -> bool {
    needs_swap(colors_on_board(editor), editor.front().user(), color)
}

fn colors_on_board(editor: &Editor) -> [Rgb; 2] {
    editor.colors_of(editor.front())
}

fn needs_swap(colors: [Rgb; 2], user: Strain, color: Rgb) -> bool {
    let own = colors[user.index()];
    let others = colors[user.other().index()];
    are_alike(color, others) && !are_alike(color, own)
}

fn with_color(mut colors: [Rgb; 2], user: Strain, color: Rgb) -> [Rgb; 2] {
    if needs_swap(colors, user, color) {
        colors.reverse();
    }
    colors[user.index()] = color;
    colors
}

/// The eye tells greens apart best, so that channel weighs most.
fn are_alike(one: Rgb, other: Rgb) -> bool {
    const WEIGHTS: [f64; 3] = [3.0, 4.0, 2.0];

    let mut squared_distance = 0.0;
    for (channel, weight) in WEIGHTS.into_iter().enumerate() {
        let difference = f64::from(one[channel].abs_diff(other[channel]));
        squared_distance += weight * difference * difference;
    }
    squared_distance.sqrt() < LEAST_DISTANCE
}
