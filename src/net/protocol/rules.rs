//! Rules, as messages have them.

use serde::{Deserialize, Serialize};

use crate::engine::{NamedRule, RuleError, RuleOverrides, Rules, Strain};

/// What a request changes about the rules. `rule` is both strains', and `second_rule` comes after it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RuleChanges {
    pub rule: Option<String>,
    pub second_rule: Option<String>,
    pub reproduction: Option<bool>,
    pub kill: Option<bool>,
    pub conversion: Option<bool>,
}

impl RuleChanges {
    pub fn applied_to(&self, rules: Rules) -> Result<Rules, RuleError> {
        let overrides = RuleOverrides {
            life: self.rule.as_deref().map(str::parse).transpose()?,
            second_rule: self.second_rule.as_deref().map(str::parse).transpose()?,
            reproduction: self.reproduction,
            kill: self.kill,
            conversion: self.conversion,
        };
        overrides.applied_to(rules)
    }
}

impl From<Rules> for RuleChanges {
    fn from(rules: Rules) -> Self {
        Self {
            rule: Some(rules.life.to_string()),
            second_rule: Some(rules.rule_of(Strain::Second).to_string()),
            reproduction: Some(rules.reproduction),
            kill: Some(rules.kill),
            conversion: Some(rules.conversion),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RuleListing {
    pub name: String,
    pub rule: String,
    pub about: String,
}

impl From<&NamedRule> for RuleListing {
    fn from(named: &NamedRule) -> Self {
        Self {
            name: named.name.into(),
            rule: named.rule.to_string(),
            about: named.about.into(),
        }
    }
}
