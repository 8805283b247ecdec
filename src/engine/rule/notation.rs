//! The ways to spell a Life-like rule out, also in the notations of wider families of rules.

use std::str::FromStr;

use super::{Rule, RuleError, names};

/// For each neighbor count, the letters that isotropic rules give its arrangements.
const ARRANGEMENTS: [&str; 9] = [
    "",
    "ce",
    "aceikn",
    "aceijknqry",
    "aceijknqrtwyz",
    "aceijknqry",
    "aceikn",
    "ce",
    "",
];

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let Some(rule) = parse(text).or_else(|| names::find(text)) else {
            let excerpt = text.chars().take(60).collect();
            return Err(RuleError::Unknown(excerpt));
        };
        if rule.is_born(0) {
            return Err(RuleError::BirthFromNothing);
        }
        Ok(rule)
    }
}

fn parse(text: &str) -> Option<Rule> {
    if let Some(table) = text.trim().strip_prefix("MAP") {
        return from_table(table);
    }

    let text: String = text.to_ascii_lowercase().split_whitespace().collect();
    if let Some(fields) = text.strip_prefix("r1,") {
        return from_ranges(fields);
    }

    let (birth, survival) = birth_and_survival(without_two_states(&text))?;
    Some(Rule {
        birth: parse_counts(birth)?,
        survival: parse_counts(survival)?,
    })
}

/// A Generations rule ends in its number of states, and with two it is Life-like.
fn without_two_states(text: &str) -> &str {
    match text.rsplit_once('/') {
        Some((rule, "2" | "c2" | "g2")) if rule.contains('/') => rule,
        _ => text,
    }
}

/// One letter is enough to tell the halves apart. With none, survival comes first.
fn birth_and_survival(text: &str) -> Option<(&str, &str)> {
    if let Some(rest) = text.strip_prefix('b') {
        return halves(rest, 's');
    }
    if let Some(rest) = text.strip_prefix('s') {
        let (survival, birth) = halves(rest, 'b')?;
        return Some((birth, survival));
    }

    let (first, second) = text.split_once('/')?;
    if let Some(survival) = second.strip_prefix('s') {
        return Some((first, survival));
    }
    let birth = second.strip_prefix('b').unwrap_or(second);
    Some((birth, first))
}

/// Splits what follows a rule's first letter. The second half may be left out.
fn halves(text: &str, second_letter: char) -> Option<(&str, &str)> {
    if text.is_empty() {
        return None;
    }
    if let Some(halves) = text.split_once(second_letter) {
        return Some(halves);
    }
    Some(text.split_once('/').unwrap_or((text, "")))
}

/// The mask of digits such as `23`, which may end in a separator.
fn parse_counts(text: &str) -> Option<u16> {
    let mut rest = text.strip_suffix(['/', '_']).unwrap_or(text);
    let mut mask = 0;

    while let Some(digit) = rest.chars().next() {
        let count = digit.to_digit(9)? as usize;
        rest = &rest[1..];

        let length = rest.find(|next: char| next.is_ascii_digit());
        let (letters, after) = rest.split_at(length.unwrap_or(rest.len()));
        if is_included(count, letters)? {
            mask |= 1 << count;
        }
        rest = after;
    }
    Some(mask)
}

/// Whether the letters after a count choose all of its arrangements, or none. Anything between is
/// not Life-like.
fn is_included(count: usize, letters: &str) -> Option<bool> {
    if letters.is_empty() || letters == "-" {
        return Some(true);
    }

    let excluded = letters.strip_prefix('-');
    let mut sorted: Vec<u8> = excluded.unwrap_or(letters).into();
    sorted.sort_unstable();
    if sorted != ARRANGEMENTS[count].as_bytes() {
        return None;
    }
    Some(excluded.is_none())
}

/// Larger than Life at range 1, from the fields after `R1,`, like `c0,m0,s2..3,b3..3,nm`.
fn from_ranges(fields: &str) -> Option<Rule> {
    let fields: Vec<&str> = fields.splitn(6, ',').collect();
    let ["c0" | "c1" | "c2", middle, survival, birth, "nm"] = fields[..] else {
        return None;
    };

    let birth = range_mask(birth.strip_prefix('b')?)?;
    let survival = range_mask(survival.strip_prefix('s')?)?;
    let survival = match middle {
        "m0" => survival,
        // A live cell counts itself.
        "m1" => survival >> 1,
        _ => return None,
    };

    const ALL_COUNTS: u16 = 0x1ff;
    Some(Rule {
        birth: birth & ALL_COUNTS,
        survival: survival & ALL_COUNTS,
    })
}

/// The mask of a range such as `2..3`.
fn range_mask(range: &str) -> Option<u16> {
    let (least, most) = range.split_once("..")?;
    let least: u8 = least.parse().ok()?;
    let most: u8 = most.parse().ok()?;
    if most > 9 {
        return None;
    }

    let mut mask = 0;
    for count in least..=most {
        mask |= 1 << count;
    }
    Some(mask)
}

/// A MAP rule: base64 for one bit for each block of 3 x 3, which says whether its middle lives on.
fn from_table(table: &str) -> Option<Rule> {
    const BLOCKS: usize = 512;
    const MIDDLE: usize = 1 << 4;

    let digits = table.trim_end_matches('=').as_bytes();
    if digits.len() != BLOCKS.div_ceil(6) {
        return None;
    }

    // The counts that lead to each outcome, for a dead middle cell and for a live one.
    let mut to_life = [0u16; 2];
    let mut to_death = [0u16; 2];
    for block in 0..BLOCKS {
        let middle = usize::from(block & MIDDLE != 0);
        let count = (block & !MIDDLE).count_ones();
        if base64_bit(digits, block)? {
            to_life[middle] |= 1 << count;
        } else {
            to_death[middle] |= 1 << count;
        }
    }

    let [birth, survival] = to_life;
    let [no_birth, no_survival] = to_death;
    if birth & no_birth != 0 || survival & no_survival != 0 {
        return None;
    }
    Some(Rule { birth, survival })
}

fn base64_bit(digits: &[u8], index: usize) -> Option<bool> {
    const ALPHABET: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let value = memchr::memchr(digits[index / 6], ALPHABET)?;
    Some((value >> (5 - index % 6)) & 1 == 1)
}
