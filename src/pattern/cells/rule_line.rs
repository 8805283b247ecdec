//! The comment that holds rules other than the default: `!Rule: B3/S23 vs B36/S23, kill on`.

use crate::engine::{Rule, RuleOverrides, Rules};
use crate::pattern::error::{Cause, ParseError};
use crate::pattern::{Pattern, rle, text};

/// What follows `!Rule:` for a pattern, unless it runs under the default rules.
pub fn words_for(pattern: &Pattern) -> Option<String> {
    let rules = pattern.rules();
    let field = rule_field(pattern);
    let words = if is_rule_field(field.as_bytes()) {
        rules.text_with_rule(&field)
    } else {
        rules.to_string()
    };
    (words != Rules::default().to_string()).then_some(words)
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
    let (field, rest) = RuleOverrides::split_off_rule(words);
    if !is_rule_field(field) {
        return Ok(false);
    }

    rle::adopt_rule(field, pattern)?;
    let rules = rest.applied_to(pattern.record.rules);
    pattern.record.rules = rules.map_err(|error| Cause::Rule(error).at(words))?;
    Ok(true)
}
