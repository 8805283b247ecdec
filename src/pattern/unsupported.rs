//! A file's rule or grid that Duolife lacks. It is kept as text, so that it can be written back.

use std::fmt;

use super::text::shortened;

/// A rule, a grid or both, as the file has them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Unsupported {
    pub rule: Option<String>,
    /// What follows the rule's colon, like `K10,10*`.
    pub grid: Option<String>,
}

impl Unsupported {
    /// There is none if neither is given.
    pub(super) fn new(rule: Option<&str>, grid: Option<&str>) -> Option<Self> {
        if rule.is_none() && grid.is_none() {
            return None;
        }
        Some(Self {
            rule: rule.map(str::to_owned),
            grid: grid.map(str::to_owned),
        })
    }

    pub fn rule(&self) -> Option<&str> {
        self.rule.as_deref()
    }

    pub fn grid(&self) -> Option<&str> {
        self.grid.as_deref()
    }

    /// What is left once another rule is chosen.
    pub fn without_rule(&self) -> Option<Self> {
        Self::new(None, self.grid())
    }

    /// What is left once other edges are chosen.
    pub fn without_grid(&self) -> Option<Self> {
        Self::new(self.rule(), None)
    }
}

impl fmt::Display for Unsupported {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut parts = Vec::new();
        if let Some(rule) = self.rule() {
            parts.push(format!("the rule {}", shortened(rule)));
        }
        if let Some(grid) = self.grid() {
            parts.push(format!("the grid {}", shortened(grid)));
        }
        f.write_str(&parts.join(" and "))
    }
}
