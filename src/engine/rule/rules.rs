//! The whole of the rules: their text, their JSON, and what follows from them.
//!
//! Code that takes a shortcut asks here whether it holds, and does not work that out from the
//! switches.

use std::fmt;
use std::hash::{Hash, Hasher};

use serde::{Deserialize, Serialize};

use super::block::{Block, Neighborhood};
use super::error::RuleError;
use super::strain::Strain;
use super::table::Rule;
use crate::engine::Orientation;

pub(super) const VERSUS: &str = " vs ";
pub(super) const SEPARATOR: &str = ", ";
pub(super) const REPRODUCTION_OFF: &str = "reproduction off";
pub(super) const KILL_ON: &str = "kill on";
pub(super) const CONVERSION_ON: &str = "conversion on";

/// Everything that decides the next generation. The default is known as Immigration.
///
/// A rule sees the live neighbors of both strains alike. A strain *leads* at a cell if it has at
/// least half of them. A live cell survives by its own strain's rule, and a dead one is born to a
/// strain that leads there and whose rule gives birth. If both do, it goes to its first live
/// neighbor in reading order.
///
/// As text, it is the first strain's rule, the second's if that differs, and each switch that is
/// not at its default. With serde, it is the fields `rule`, `second_rule`, `reproduction`, `kill`
/// and `conversion`.
///
/// ```
/// use duolife::{Rules, Strain};
///
/// let rules: Rules = "Life vs HighLife, kill on".parse()?;
/// assert!(rules.kill);
/// assert!(rules.rule_of(Strain::Second).is_born(6));
/// assert_eq!(rules.to_string(), "B3/S23 vs B36/S23, kill on");
/// # Ok::<(), duolife::RuleError>(())
/// ```
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(into = "RulesFields", try_from = "RulesFields")]
#[non_exhaustive]
pub struct Rules {
    /// The first strain's rule, and the second's too unless that has one of its own.
    pub life: Rule,
    /// The second strain's own rule. A board does not step unless it has the same neighborhood as
    /// `life`.
    pub second_rule: Option<Rule>,
    /// On: a newborn takes the strain of most of its parents. Off: it is of the first strain.
    pub reproduction: bool,
    /// On: a cell with two or three live neighbors, all of the other strain, dies.
    pub kill: bool,
    /// On: a survivor whose strain does not lead changes to the other strain.
    pub conversion: bool,
}

impl Rules {
    /// The rule by which cells of a strain are born and survive.
    pub fn rule_of(self, strain: Strain) -> Rule {
        match strain {
            Strain::First => self.life,
            Strain::Second => self.second_rule.unwrap_or(self.life),
        }
    }

    /// The first strain's rule, and the second's.
    pub(crate) fn pair(self) -> [Rule; 2] {
        Strain::BOTH.map(|strain| self.rule_of(strain))
    }

    /// The same switches, with a rule for the first strain and one for the second.
    #[must_use]
    pub(crate) fn with_pair(self, [first, second]: [Rule; 2]) -> Self {
        Self {
            life: first,
            second_rule: (second != first).then_some(second),
            ..self
        }
    }

    /// The same switches, with one rule for both strains.
    #[must_use]
    pub(crate) fn with_shared_rule(self, rule: Rule) -> Self {
        self.with_pair([rule; 2])
    }

    /// The same switches, with each strain under the other's rule.
    #[must_use]
    pub(crate) fn swapped(self) -> Self {
        let [first, second] = self.pair();
        self.with_pair([second, first])
    }

    /// Each strain's rule, with every switch at its default.
    #[must_use]
    pub(crate) fn without_switches(self) -> Self {
        Self::default().with_pair(self.pair())
    }

    /// Whether the two strains have different rules.
    pub fn has_two_rules(self) -> bool {
        self.second_rule.is_some_and(|second| second != self.life)
    }

    pub(crate) fn neighborhood(self) -> Neighborhood {
        self.life.neighborhood()
    }

    /// The same rules, if a board can step by them.
    ///
    /// # Errors
    /// The two strains' rules have different neighborhoods.
    pub fn checked(self) -> Result<Self, RuleError> {
        let [first, second] = self.pair().map(Rule::neighborhood);
        if first != second {
            return Err(RuleError::DifferentNeighborhoods(first, second));
        }
        Ok(self)
    }

    /// Whether swapping the strains of any board only swaps them in its future.
    pub fn has_interchangeable_strains(self) -> bool {
        self.reproduction && !self.has_two_rules()
    }

    /// Whether turning or flipping any board, in each of the eight ways, does the same to its
    /// future. That fails under most hexagonal and `MAP` rules, and where both strains can claim a
    /// birth, since a tie goes by reading order.
    pub fn ignores_orientation(self) -> bool {
        self.pair().iter().all(Rule::is_symmetric) && !self.has_ties()
    }

    /// Whether a newborn's strain can depend on reading order.
    pub(crate) fn has_ties(self) -> bool {
        let [first, second] = self.pair();
        let is_tie = |block: Block| {
            let can_split_evenly = block.live_neighbors().is_multiple_of(2);
            let is_claimed_by_both = first.middle_lives(block) && second.middle_lives(block);
            !block.is_middle_alive() && can_split_evenly && is_claimed_by_both
        };
        self.reproduction && self.neighborhood().blocks().any(is_tie)
    }

    /// The turns and flips after which a shape of either strain, by itself, still does what it did.
    /// The first is no change.
    pub(crate) fn shape_orientations(self) -> Vec<Orientation> {
        let pair = self.pair();
        let mut orientations = Vec::from(Orientation::ALL);
        if !pair.iter().all(Rule::is_symmetric) {
            orientations.retain(|&orientation| pair.iter().all(|rule| rule.keeps(orientation)));
        }
        orientations
    }

    /// Whether a shape that is turned by a sixth of a circle, as hexagons allow, does what it did.
    pub(crate) fn keeps_sixth_turns(self) -> bool {
        self.neighborhood() == Neighborhood::Hexagonal
    }

    /// Whether two armies fare alike if each is the other turned by half, in the other strain.
    pub(crate) fn treats_sides_alike(self) -> bool {
        let keeps_half_turn = self.shape_orientations().contains(&Orientation::HALF_TURN);
        self.has_interchangeable_strains() && keeps_half_turn && !self.has_ties()
    }

    /// Whether the same cells live on, whichever strain each of them has.
    pub(crate) fn survival_ignores_strains(self) -> bool {
        !self.kill && !self.has_two_rules()
    }

    /// Whether cells that are all of `strain` are sure to have only offspring of that strain.
    #[inline]
    pub(crate) fn stays_one_strain(&self, strain: Strain) -> bool {
        self.reproduction || strain == Strain::First
    }

    /// Each switch that is not at its default, in words.
    pub(crate) fn changed_switches(self) -> Vec<&'static str> {
        let mut switches = Vec::new();
        if !self.reproduction {
            switches.push(REPRODUCTION_OFF);
        }
        if self.kill {
            switches.push(KILL_ON);
        }
        if self.conversion {
            switches.push(CONVERSION_ON);
        }
        switches
    }

    /// Its text, with the first rule spelled as given. A file may name a rule that Duolife lacks.
    pub(crate) fn text_with_rule(self, rule: &str) -> String {
        let mut text = rule.to_owned();
        if self.has_two_rules() {
            text.push_str(&format!("{VERSUS}{}", self.rule_of(Strain::Second)));
        }
        for switch in self.changed_switches() {
            text.push_str(SEPARATOR);
            text.push_str(switch);
        }
        text
    }
}

impl Default for Rules {
    fn default() -> Self {
        Rule::LIFE.into()
    }
}

impl From<Rule> for Rules {
    fn from(life: Rule) -> Self {
        Self {
            life,
            second_rule: None,
            reproduction: true,
            kill: false,
            conversion: false,
        }
    }
}

/// A second rule that is the same as the first equals none.
impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        RulesFields::from(*self) == RulesFields::from(*other)
    }
}

impl Eq for Rules {}

impl Hash for Rules {
    fn hash<H: Hasher>(&self, state: &mut H) {
        RulesFields::from(*self).hash(state);
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text_with_rule(&self.life.to_string()))
    }
}

/// The serde form. It is written with every field, and may be read without the optional ones.
#[derive(PartialEq, Hash, Serialize, Deserialize)]
struct RulesFields {
    rule: Rule,
    second_rule: Option<Rule>,
    reproduction: bool,
    kill: bool,
    #[serde(default)]
    conversion: bool,
}

impl From<Rules> for RulesFields {
    #[inline]
    fn from(rules: Rules) -> Self {
        Self {
            rule: rules.life,
            second_rule: Some(rules.rule_of(Strain::Second)),
            reproduction: rules.reproduction,
            kill: rules.kill,
            conversion: rules.conversion,
        }
    }
}

impl TryFrom<RulesFields> for Rules {
    type Error = RuleError;

    fn try_from(fields: RulesFields) -> Result<Self, RuleError> {
        let rules = Self {
            life: fields.rule,
            second_rule: fields.second_rule.filter(|&second| second != fields.rule),
            reproduction: fields.reproduction,
            kill: fields.kill,
            conversion: fields.conversion,
        };
        rules.checked()
    }
}
