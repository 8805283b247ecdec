//! The whole of the rules: their text, their JSON, and what follows from them.
//!
//! Code that takes a shortcut asks here whether it holds, and does not work that out from the
//! switches.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Rule, RuleError, Strain};

const REPRODUCTION_OFF: &str = "reproduction off";
const KILL_ON: &str = "kill on";
const SEPARATOR: &str = ", ";

/// Everything that decides the next generation. The default is known as Immigration.
///
/// As text, it is the rule and then each switch that is not at its default. With serde, it is the
/// fields `rule`, `reproduction` and `kill`.
///
/// ```
/// use duolife::Rules;
///
/// let rules: Rules = "HighLife, kill on".parse()?;
/// assert!(rules.kill);
/// assert_eq!(rules.to_string(), "B36/S23, kill on");
/// # Ok::<(), duolife::RuleError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rules {
    /// Birth and survival, counting both strains together.
    #[serde(rename = "rule")]
    pub life: Rule,
    /// On: a newborn takes the strain of most of its parents. Off: it is of the first strain.
    pub reproduction: bool,
    /// On: a cell with two or three live neighbors, all of the other strain, dies.
    pub kill: bool,
}

impl Rules {
    /// Whether swapping the strains of any board only swaps them in its future.
    pub fn has_interchangeable_strains(self) -> bool {
        self.reproduction
    }

    /// Whether turning or flipping any board, in each of the eight ways, does the same to its
    /// future. That fails where a newborn's parents can tie, since a tie goes by reading order.
    pub fn ignores_orientation(self) -> bool {
        let can_tie = [2, 4, 6, 8].into_iter().any(|even| self.life.is_born(even));
        !(self.reproduction && can_tie)
    }

    /// Whether the same cells live on, whichever strain each of them has.
    pub(crate) fn survival_ignores_strains(self) -> bool {
        !self.kill
    }

    /// Whether cells that are all of `strain` are sure to have only offspring of that strain.
    #[inline]
    pub(crate) fn stays_one_strain(self, strain: Strain) -> bool {
        self.reproduction || strain == Strain::First
    }

    /// The nearest rules under which neither strain is favored.
    pub(crate) fn with_interchangeable_strains(self) -> Self {
        Self {
            reproduction: true,
            ..self
        }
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
        switches
    }

    /// Its text, with the rule spelled as given. A file may name a rule that Duolife lacks.
    pub(crate) fn text_with_rule(self, rule: &str) -> String {
        let mut text = rule.to_owned();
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
            reproduction: true,
            kill: false,
        }
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text_with_rule(&self.life.to_string()))
    }
}

impl FromStr for Rules {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let (rule, switches) = RuleOverrides::split_switches(text.as_bytes());
        let life: Rule = String::from_utf8_lossy(rule).parse()?;
        Ok(switches.applied_to(life.into()))
    }
}

/// Choices that replace parts of some [`Rules`]. Whatever is `None` is left as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RuleOverrides {
    pub life: Option<Rule>,
    pub reproduction: Option<bool>,
    pub kill: Option<bool>,
}

impl RuleOverrides {
    /// Overrides that leave the switches alone.
    pub fn of_rule(life: Option<Rule>) -> Self {
        Self {
            life,
            ..Self::default()
        }
    }

    /// Splits the text of some rules into the rule, as it is spelled, and the switches after it.
    pub fn split_switches(mut text: &[u8]) -> (&[u8], Self) {
        let mut switches = Self::default();
        if let Some(before) = without_switch(text, KILL_ON) {
            switches.kill = Some(true);
            text = before;
        }
        if let Some(before) = without_switch(text, REPRODUCTION_OFF) {
            switches.reproduction = Some(false);
            text = before;
        }
        (text, switches)
    }

    pub fn applied_to(self, rules: Rules) -> Rules {
        Rules {
            life: self.life.unwrap_or(rules.life),
            reproduction: self.reproduction.unwrap_or(rules.reproduction),
            kill: self.kill.unwrap_or(rules.kill),
        }
    }
}

fn without_switch<'a>(text: &'a [u8], switch: &str) -> Option<&'a [u8]> {
    let before = text.strip_suffix(switch.as_bytes())?;
    before.strip_suffix(SEPARATOR.as_bytes())
}
