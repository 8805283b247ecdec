//! The comment that holds rules other than the default: `!Rule: B36/S23, reproduction off, kill on`.

use crate::engine::{Rule, Rules};
use crate::pattern::error::ParseError;
use crate::pattern::{Pattern, rle, text};

const REPRODUCTION_OFF: &str = ", reproduction off";
const KILL_ON: &str = ", kill on";

/// What follows `!Rule:` for a pattern, unless it runs under the default rules.
pub fn words_for(pattern: &Pattern) -> Option<String> {
    let mut words = rule_field(pattern);
    if !is_rule_field(words.as_bytes()) {
        words = pattern.rules().life.to_string();
    }

    if !pattern.rules().reproduction {
        words.push_str(REPRODUCTION_OFF);
    }
    if pattern.rules().kill {
        words.push_str(KILL_ON);
    }
    (words != Rules::default().life.to_string()).then_some(words)
}

/// Whether the line can say what the pattern has that Duolife lacks.
pub fn holds_unsupported(pattern: &Pattern) -> bool {
    is_rule_field(rule_field(pattern).as_bytes())
}

fn rule_field(pattern: &Pattern) -> String {
    let mut field = match pattern.unsupported_rule() {
        Some(rule) => rule.to_owned(),
        None => pattern.rules().life.to_string(),
    };
    if let Some(grid) = pattern.unsupported_grid() {
        field.push(':');
        field.push_str(grid);
    }
    field
}

/// Whether it is a rule's name, and not a sentence about one that somebody put in a comment.
fn is_rule_field(field: &[u8]) -> bool {
    let field = text::words(field);
    let is_one_word =
        !field.is_empty() && !field.contains([' ', '$', '!']) && !field.ends_with('.');
    is_one_word || field.parse::<Rule>().is_ok()
}

/// Takes in what follows `!Rule:`, and says whether it was a rule.
pub fn read<'a>(words: &'a [u8], pattern: &mut Pattern) -> Result<bool, ParseError<'a>> {
    let (words, kill) = without_suffix(words, KILL_ON);
    let (field, no_reproduction) = without_suffix(words, REPRODUCTION_OFF);
    if !is_rule_field(field) {
        return Ok(false);
    }

    rle::adopt_rule(field, pattern)?;
    let rules = &mut pattern.record.rules;
    rules.kill |= kill;
    rules.reproduction &= !no_reproduction;
    Ok(true)
}

fn without_suffix<'a>(words: &'a [u8], suffix: &str) -> (&'a [u8], bool) {
    match words.strip_suffix(suffix.as_bytes()) {
        Some(before) => (before, true),
        None => (words, false),
    }
}
