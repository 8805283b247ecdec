//! Named values in a fixed order: one line of JSON.

use serde::{Serialize, Serializer};
use serde_json::Value;

use crate::engine::{Rules, Strain};

#[derive(Clone, Debug, Default)]
pub struct Fields(Vec<(&'static str, Value)>);

impl Fields {
    /// Adds a field, unless it has one of that name.
    #[must_use]
    pub fn with(mut self, name: &'static str, value: impl Serialize) -> Self {
        if !self.0.iter().any(|(own, _)| *own == name) {
            // Only a map with keys that are not text could fail, and no result is one.
            let value = serde_json::to_value(value).unwrap_or_default();
            self.0.push((name, value));
        }
        self
    }

    #[must_use]
    pub fn with_rules(self, rules: Rules) -> Self {
        self.with("rule", rules.life)
            .with("second_rule", rules.rule_of(Strain::Second))
            .with("reproduction", rules.reproduction)
            .with("kill", rules.kill)
            .with("conversion", rules.conversion)
    }

    /// Adds the fields of another, but for those that it has.
    #[must_use]
    pub fn with_all(mut self, other: &Self) -> Self {
        for (name, value) in other.iter() {
            self = self.with(name, value);
        }
        self
    }

    pub fn iter(&self) -> impl Iterator<Item = (&'static str, &Value)> {
        self.0.iter().map(|(name, value)| (*name, value))
    }
}

impl Serialize for Fields {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}
