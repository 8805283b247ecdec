//! The name that a save dialog proposes. Accepting it never costs the tab's own file anything.

use super::request::FilePurpose;
use super::tab_details::TabDetails;
use crate::editor::document::{Document, FileState, OwnFile};
use crate::editor::preferences::Preferences;
use crate::pattern::{Format, GollyRule, Pattern, suits_macrocell};
use crate::session::BoardView;
use crate::world::Record;

pub fn proposed_name(
    document: &Document,
    preferences: &Preferences,
    purpose: FilePurpose,
) -> String {
    let stem = document.info().proposed_stem();
    let usual_suffix = format!(".{}", purpose.extensions()[0]);
    match purpose {
        FilePurpose::SaveBoard => board_name(document, preferences),
        FilePurpose::SaveShape | FilePurpose::SaveLetters if document.selection().is_some() => {
            format!("{stem}-part{usual_suffix}")
        }
        FilePurpose::SaveShape if is_vast(document) => distinct_name(document, "shape", ".mc"),
        FilePurpose::SaveShape | FilePurpose::SaveLetters => {
            distinct_name(document, "shape", &usual_suffix)
        }
        FilePurpose::OneStrain => distinct_name(document, "one-strain", &usual_suffix),
        FilePurpose::Scores => distinct_name(document, "scores", &usual_suffix),
        // Golly finds a rule by the name of its file.
        FilePurpose::GollyRule => match golly_rule_of(document.board()) {
            Some(rule) => rule.file_name(),
            None => stem + &usual_suffix,
        },
        _ => stem + &usual_suffix,
    }
}

/// The tab's own name, in its own format if that holds everything, and else in the plainest that
/// does.
fn board_name(document: &Document, preferences: &Preferences) -> String {
    let own_file = document.info().file();
    let own_format = own_file.and_then(|own| Format::for_path(own.path()));

    let mut format = Format::Rle;
    if let Some(board) = document.session().latest() {
        let details = TabDetails::of(document, preferences);
        let suitable = own_format.filter(|&own| details.suits(&board.recording, own));
        format = suitable.unwrap_or_else(|| details.best_format(&board.recording));
    }

    let should_be_kept = |own: &OwnFile| {
        own.is_read_only || !own.unkept.is_empty() || own.state == FileState::Changed
    };
    if own_file.is_some_and(should_be_kept) {
        return distinct_name(document, "copy", format.suffix());
    }
    document.info().proposed_stem() + format.suffix()
}

/// The tab's name with this suffix, and with a word added if the tab has a file. Under another
/// suffix, that file's name may well be that of the pattern which the work began with.
fn distinct_name(document: &Document, word: &str, suffix: &str) -> String {
    let stem = document.info().proposed_stem();
    match document.info().file() {
        Some(_) => format!("{stem}-{word}{suffix}"),
        None => format!("{stem}{suffix}"),
    }
}

/// Whether other formats would have to spell out what macrocell writes once.
fn is_vast(document: &Document) -> bool {
    document.board().strain_cells().is_some_and(suits_macrocell)
}

/// The rule file that Golly needs for a board, if its world has one.
pub fn golly_rule_of(board: &BoardView) -> Option<GollyRule> {
    if board.kind().has_strains {
        return Some(GollyRule::for_strains(board.rules()));
    }
    let empty_board = Pattern::from_record(Record::new(board.kind(), board.grid()));
    GollyRule::of(&empty_board)
}
