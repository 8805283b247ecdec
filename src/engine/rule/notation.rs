//! The ways to spell a rule out, also in the notations of wider families of rules.

use data_encoding::BASE64_NOPAD;

use super::block::{Block, Neighborhood};
use super::cases::Case;
use super::spelling::MAP_PREFIX;
use super::table::Rule;

/// Whether a cell is alive next in each block.
type Outcomes = [bool; Block::COUNT];

/// A rule in any notation, but not by name. It may have B0.
pub(super) fn parse(text: &str) -> Option<Rule> {
    if let Some(table) = text.trim().strip_prefix(MAP_PREFIX) {
        return from_table(table);
    }

    let text: String = text.to_ascii_lowercase().split_whitespace().collect();
    if let Some(fields) = text.strip_prefix("r1,") {
        return from_ranges(fields);
    }

    let (text, neighborhood) = split_neighborhood(&text);
    let (birth, survival) = birth_and_survival(without_two_states(text))?;
    let mut outcomes = [false; Block::COUNT];
    for (is_alive, conditions) in [(false, birth), (true, survival)] {
        for block in parse_conditions(conditions, neighborhood)? {
            outcomes[block.with_middle(is_alive).number()] = true;
        }
    }
    Some(from_outcomes(neighborhood, &outcomes))
}

fn from_outcomes(neighborhood: Neighborhood, outcomes: &Outcomes) -> Rule {
    Rule::from_fn(neighborhood, |block| outcomes[block.number()])
}

fn split_neighborhood(text: &str) -> (&str, Neighborhood) {
    for neighborhood in [Neighborhood::Hexagonal, Neighborhood::VonNeumann] {
        if let Some(rest) = text.strip_suffix(&neighborhood.suffix().to_ascii_lowercase()) {
            return (rest, neighborhood);
        }
    }
    (text, Neighborhood::Moore)
}

/// A Generations rule ends in its number of states, and with two it is one of ours.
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

/// The neighbors that conditions such as `2-i34q` stand for. They may end in a separator.
fn parse_conditions(text: &str, neighborhood: Neighborhood) -> Option<Vec<Block>> {
    let mut rest = text.strip_suffix(['/', '_']).unwrap_or(text);
    let mut blocks = Vec::new();

    while let Some(digit) = rest.chars().next() {
        let count = digit.to_digit(neighborhood.size() as u32 + 1)? as usize;
        rest = &rest[1..];

        let length = rest.find(|next: char| next.is_ascii_digit());
        let (letters, after) = rest.split_at(length.unwrap_or(rest.len()));
        if !letters.is_empty() && neighborhood != Neighborhood::Moore {
            return None;
        }
        for case in chosen_cases(count, letters)? {
            blocks.extend(case.blocks);
        }
        rest = after;
    }
    Some(blocks)
}

/// The cases that the letters after a count choose.
fn chosen_cases(count: usize, letters: &str) -> Option<Vec<&'static Case>> {
    let (listed, keeps_listed) = match letters.strip_prefix('-') {
        Some(removed) => (removed, false),
        None => (letters, !letters.is_empty()),
    };

    let mut cases: Vec<&Case> = Case::with_count(count).collect();
    let is_known = |letter| cases.iter().any(|case| case.letter == Some(letter));
    if !listed.chars().all(is_known) {
        return None;
    }
    let is_listed = |case: &Case| case.letter.is_some_and(|letter| listed.contains(letter));
    cases.retain(|case| is_listed(case) == keeps_listed);
    Some(cases)
}

/// Larger than Life at range 1, from the fields after `R1,`, like `c0,m0,s2..3,b3..3,nm`.
fn from_ranges(fields: &str) -> Option<Rule> {
    let fields: Vec<&str> = fields.splitn(6, ',').collect();
    let ["c0" | "c1" | "c2", middle, survival, birth, neighborhood] = fields[..] else {
        return None;
    };
    let neighborhood = match neighborhood {
        "nm" => Neighborhood::Moore,
        "nn" => Neighborhood::VonNeumann,
        _ => return None,
    };

    let birth = range_mask(birth.strip_prefix('b')?)?;
    let survival = range_mask(survival.strip_prefix('s')?)?;
    let survival = match middle {
        "m0" => survival,
        // A live cell counts itself.
        "m1" => survival >> 1,
        _ => return None,
    };

    Some(Rule::from_fn(neighborhood, |block| {
        let mask = if block.is_middle_alive() {
            survival
        } else {
            birth
        };
        mask >> block.live_neighbors() & 1 == 1
    }))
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

/// A `MAP` rule: base64 for a bit for each block. Its length tells its neighborhood.
fn from_table(table: &str) -> Option<Rule> {
    // Golly ignores the bits that fill up the last digit.
    let mut base64 = BASE64_NOPAD.specification();
    base64.check_trailing_bits = false;
    let digits = table.trim_end_matches('=').as_bytes();
    let bytes = base64.encoding().ok()?.decode(digits).ok()?;

    let has_that_length = |one: &Neighborhood| one.blocks().count() == 8 * bytes.len();
    let neighborhood = Neighborhood::ALL.into_iter().find(has_that_length)?;

    let mut outcomes = [false; Block::COUNT];
    for (index, block) in neighborhood.blocks().enumerate() {
        outcomes[block.number()] = bytes[index / 8] >> (7 - index % 8) & 1 == 1;
    }
    let rule = from_outcomes(neighborhood, &outcomes);

    // Golly 3.3 reads the rows of a hexagonal table from the bottom up, against the notation. So a
    // table in which that matters has no sure meaning.
    let is_ambiguous = neighborhood == Neighborhood::Hexagonal && !rule.is_totalistic();
    (!is_ambiguous).then_some(rule)
}
