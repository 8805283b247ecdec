//! The `rule =` field: a rule's name, what its letters mean, and the grid after a colon.

use super::grid::{adopt_grid, grid_name};
use crate::engine::{Rule, RuleError, Rules, Strain};
use crate::pattern::error::{Cause, ParseError};
use crate::pattern::{Dropped, Pattern, Unsupported, text};
use crate::world::{ELEMENTARY, ELEMENTARY_RULE, KINDS, Kind};

const IMMIGRATION: &str = "Immigration";
const PREFIX: &str = "Duolife-";
const VERSUS: &str = "-vs-";
const NO_REPRODUCTION: &str = "-NoReproduction";
const KILL: &str = "-Kill";
const CONVERSION: &str = "-Conversion";
const MAP: &str = "MAP";

/// What the states of a file stand for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Alphabet {
    /// No rule was named, so a second state can only be the second strain.
    Unstated,
    TwoStates(String),
    Strains,
    /// LifeHistory or LifeSuper, whose odd states are alive.
    History,
    /// This many live states, which the world tells apart.
    Lettered(usize),
}

impl Alphabet {
    /// Notes in `marks` what a state says besides whether its cell lives.
    pub(in crate::pattern) fn note_mark(&self, state: u32, marks: &mut HistoryMarks) {
        // It kills whatever touches it, which no cell in Duolife does.
        const BOUNDARY: u32 = 6;

        if *self != Self::History {
            return;
        }
        if state == BOUNDARY {
            marks.has_boundary_cells = true;
        } else if state > 1 {
            marks.has_others = true;
        }
    }

    pub(in crate::pattern) fn cell(&self, state: u32) -> Result<Option<Strain>, Cause> {
        match (self, state) {
            (_, 0) => Ok(None),
            (_, 1) => Ok(Some(Strain::First)),
            (Self::History, _) if state % 2 == 1 => Ok(Some(Strain::First)),
            (Self::History, _) => Ok(None),
            (Self::Unstated | Self::Strains, 2) => Ok(Some(Strain::Second)),
            (Self::Lettered(states), _) if state as usize <= *states => Ok(Some(Strain::First)),
            (Self::TwoStates(rule), _) => Err(Cause::UnreadableState {
                state,
                rule: rule.clone(),
            }),
            (Self::Unstated, _) => Err(Cause::StateWithoutRule(state)),
            _ => Err(Cause::NoSuchState(state)),
        }
    }
}

/// Which of LifeHistory's states a file has, besides dead and alive.
#[derive(Clone, Copy, Default)]
pub struct HistoryMarks {
    has_boundary_cells: bool,
    has_others: bool,
}

impl HistoryMarks {
    pub(in crate::pattern) fn report(self, pattern: &mut Pattern) {
        if self.has_boundary_cells {
            pattern.note_dropped(Dropped::BoundaryCells);
        }
        if self.has_others {
            pattern.note_dropped(Dropped::Marks);
        }
    }
}

/// The name under which Golly knows, or is taught, these rules.
pub fn two_strain_name(rules: Rules) -> String {
    if rules == Rules::default() {
        return IMMIGRATION.to_owned();
    }

    let mut name = format!("{PREFIX}{}", rule_in_name(rules.life));
    if rules.has_two_rules() {
        name.push_str(VERSUS);
        name.push_str(&rule_in_name(rules.rule_of(Strain::Second)));
    }
    if !rules.reproduction {
        name.push_str(NO_REPRODUCTION);
    }
    if rules.kill {
        name.push_str(KILL);
    }
    if rules.conversion {
        name.push_str(CONVERSION);
    }
    name
}

/// Golly looks for a file of the rule's name, which cannot have a slash.
fn rule_in_name(rule: Rule) -> String {
    let text = rule.to_string();
    let stand_in = if text.starts_with(MAP) { "_" } else { "" };
    text.replace('/', stand_in)
}

/// The reverse of [`rule_in_name`].
fn rule_from_name(text: &str) -> Option<Rule> {
    if text.starts_with(MAP) {
        return text.replace('_', "/").parse().ok();
    }
    text.parse().ok()
}

/// The reverse of [`two_strain_name`], in any letter case.
fn two_strain_rules(name: &str) -> Option<Rules> {
    if name.eq_ignore_ascii_case(IMMIGRATION) {
        return Some(Rules::default());
    }

    let (prefix, name) = name.split_at_checked(PREFIX.len())?;
    if !prefix.eq_ignore_ascii_case(PREFIX) {
        return None;
    }
    let (name, conversion) = without_suffix(name, CONVERSION);
    let (name, kill) = without_suffix(name, KILL);
    let (name, no_reproduction) = without_suffix(name, NO_REPRODUCTION);
    let (first, second) = match name.to_ascii_lowercase().find(VERSUS) {
        Some(end) => (&name[..end], &name[end + VERSUS.len()..]),
        None => (name, name),
    };

    let switches = Rules {
        reproduction: !no_reproduction,
        kill,
        conversion,
        ..Rules::default()
    };
    let pair = [rule_from_name(first)?, rule_from_name(second)?];
    switches.with_pair(pair).checked().ok()
}

/// `name` without `suffix` in any letter case, and whether it had it.
fn without_suffix<'a>(name: &'a str, suffix: &str) -> (&'a str, bool) {
    let start = name.len().saturating_sub(suffix.len());
    match name.split_at_checked(start) {
        Some((before, end)) if end.eq_ignore_ascii_case(suffix) => (before, true),
        _ => (name, false),
    }
}

/// Rules of many states, whose files are no Life pattern even if they use only one of them.
fn has_many_states(name: &str) -> bool {
    // Two slashes are also found in a table in base64, and in a Generations rule of two states.
    let is_generations_rule =
        name.matches('/').count() == 2 && !name.starts_with(MAP) && name.parse::<Rule>().is_err();
    let name = name.to_lowercase();
    let first_word = name.split(' ').next().unwrap_or_default();
    is_generations_rule || matches!(first_word, "wireworld" | "briansbrain" | "starwars")
}

/// The world whose files go by this rule name.
fn kind_with_rule(name: &str) -> Option<&'static Kind> {
    KINDS.into_iter().find(|kind| {
        kind.lettered_rule
            .is_some_and(|own| own.eq_ignore_ascii_case(name))
    })
}

/// Gives `pattern` the rule, world and grid that `field` names, or warns of those Duolife lacks.
pub fn adopt_rule<'a>(field: &'a [u8], pattern: &mut Pattern) -> Result<Alphabet, ParseError<'a>> {
    // No rule's name has these. Written back, they would be read as runs.
    if let Some(mark) = memchr::memchr2(b'$', b'!', field) {
        return Err(Cause::RunsInHeader.at(&field[mark..]));
    }

    pattern.check_length(field);
    let whole = text::words(field);
    let whole = whole.trim_end_matches([',', ' ']);
    let (name, suffix) = whole.split_once(':').unwrap_or((whole, ""));

    let alphabet =
        adopt_name(name.trim(), pattern).map_err(|cause| cause.at(field.trim_ascii_start()))?;
    adopt_grid(suffix.trim(), pattern);
    Ok(alphabet)
}

fn adopt_name(name: &str, pattern: &mut Pattern) -> Result<Alphabet, Cause> {
    if name.is_empty() {
        return Ok(Alphabet::Unstated);
    }
    if has_many_states(name) {
        return Err(Cause::ManyStateRule(text::shortened(name).to_owned()));
    }

    pattern.stated.rule = true;
    if let Some(kind) = kind_with_rule(name) {
        pattern.record.kind = kind;
        pattern.stated.board = true;
        return Ok(Alphabet::Lettered(kind.legend.len()));
    }
    if let Some(number) = elementary_number(name) {
        let key = ELEMENTARY_RULE.key.to_owned();
        pattern.record.kind = ELEMENTARY;
        pattern.record.settings.insert(key, number.into());
        pattern.stated.board = true;
        return Ok(Alphabet::TwoStates(name.to_owned()));
    }
    if let Some(rules) = two_strain_rules(name) {
        pattern.record.rules = rules;
        return Ok(Alphabet::Strains);
    }
    Ok(adopt_two_state_rule(name, pattern))
}

/// The number of a Wolfram rule like `W22`.
fn elementary_number(name: &str) -> Option<u8> {
    name.strip_prefix(['W', 'w'])?.parse().ok()
}

/// The name of an elementary board's rule.
fn elementary_name(pattern: &Pattern) -> Option<String> {
    if pattern.kind() != ELEMENTARY {
        return None;
    }
    let number = pattern.record().setting(&ELEMENTARY_RULE).ok()?;
    Some(format!("W{number}"))
}

fn adopt_two_state_rule(name: &str, pattern: &mut Pattern) -> Alphabet {
    let (life, is_history) = match without_suffix(name, "History") {
        (_, false) => without_suffix(name, "Super"),
        history => history,
    };
    let life = if life.is_empty() { "Life" } else { life };
    match life.parse::<Rule>() {
        Ok(rule) => pattern.record.rules.life = rule,
        Err(error) => keep_unsupported_rule(name, &error, pattern),
    }

    if is_history {
        Alphabet::History
    } else {
        Alphabet::TwoStates(text::shortened(name).to_owned())
    }
}

fn keep_unsupported_rule(name: &str, error: &RuleError, pattern: &mut Pattern) {
    let why = match error {
        RuleError::BirthFromNothing => "has B0",
        _ => "is not a rule of two states and range 1 that Duolife knows",
    };
    let warning = format!(
        "the rule {} {why}, so it cannot be run",
        text::shortened(name)
    );
    pattern.warnings.push(warning);
    pattern.stated.rule = false;
    pattern.stated.unsupported = Unsupported::new(Some(name), pattern.unsupported_grid());
}

/// The rule that Duolife lacks, if the rule field is free for it. A world that no `Rule`
/// drives needs that field for its own.
pub fn passed_on_rule(pattern: &Pattern) -> Option<&str> {
    let rule = pattern.unsupported_rule()?;
    pattern.kind().rule.is_some().then_some(rule)
}

/// Whether a pattern is more than a plain rule with `b` and `o` can say.
pub fn needs_letters(pattern: &Pattern) -> bool {
    // Such a rule has two states, so the strains and their switches go in Duolife's own lines.
    if passed_on_rule(pattern).is_some() {
        return false;
    }

    let rules = pattern.rules();
    let [_, second_strain] = pattern.population();
    // A board has a line of its own for this switch.
    let must_name_reproduction = !rules.reproduction && !pattern.stated.board;

    pattern.kind().lettered_rule.is_some()
        || second_strain > 0
        || rules.has_two_rules()
        || rules.kill
        || rules.conversion
        || must_name_reproduction
}

/// The `rule =` field for a pattern. What Duolife cannot run, it still passes on.
pub fn rule_field(pattern: &Pattern) -> String {
    let name = if let Some(name) = pattern.kind().lettered_rule {
        name.to_owned()
    } else if let Some(name) = elementary_name(pattern) {
        name
    } else if let Some(name) = passed_on_rule(pattern) {
        name.to_owned()
    } else if needs_letters(pattern) {
        two_strain_name(pattern.rules())
    } else {
        pattern.rules().life.to_string()
    };

    let passed_on_grid = pattern.unsupported_grid().map(str::to_owned);
    match passed_on_grid.or_else(|| grid_name(pattern.grid())) {
        Some(grid) => format!("{name}:{grid}"),
        None => name,
    }
}
