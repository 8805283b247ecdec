//! The flags that choose the rules.

use std::path::Path;

use clap::Args;

use super::BOARD_HEADING;
use super::values::{self, RuleChoice};
use crate::cli::failure::{Failure, UsageError};
use crate::engine::{Rule, RuleOverrides, Rules};
use crate::lab::tournament::agreed_rules;
use crate::pattern::{FileError, Pattern, course, disk};

#[derive(Args, Debug)]
pub struct RuleOptions {
    /// B36/S23, 23/36, a name such as HighLife, a rule CSV file, or W22 for an elementary rule
    #[arg(long, value_parser = values::rule, help_heading = BOARD_HEADING)]
    rule: Option<RuleChoice>,

    /// Whether a newborn takes the strain of most of its parents (default: the file's, else on)
    #[arg(
        long,
        value_name = "on|off",
        value_parser = values::switch(),
        hide_possible_values = true,
        help_heading = BOARD_HEADING
    )]
    pub reproduction: Option<bool>,

    /// Whether a cell among only enemies dies (default: the file's, else off)
    #[arg(
        long,
        value_name = "on|off",
        value_parser = values::switch(),
        hide_possible_values = true,
        help_heading = BOARD_HEADING
    )]
    pub kill: Option<bool>,
}

impl RuleOptions {
    pub fn has_rule(&self) -> bool {
        self.rule.is_some()
    }

    /// The files that these flags read.
    pub fn files(&self) -> Vec<&Path> {
        match &self.rule {
            Some(RuleChoice::File(path)) => vec![path],
            _ => Vec::new(),
        }
    }

    pub fn has_switch(&self) -> bool {
        self.reproduction.is_some() || self.kill.is_some()
    }

    fn life_rule(&self) -> Result<Option<Rule>, FileError> {
        match &self.rule {
            Some(RuleChoice::Life(rule)) => Ok(Some(*rule)),
            Some(RuleChoice::File(path)) => Ok(Some(disk::open(path, course::read_rule)?)),
            Some(RuleChoice::Elementary(_)) | None => Ok(None),
        }
    }

    pub fn elementary_rule(&self) -> Option<u8> {
        match self.rule {
            Some(RuleChoice::Elementary(number)) => Some(number),
            _ => None,
        }
    }

    pub fn overrides(&self) -> Result<RuleOverrides, FileError> {
        Ok(RuleOverrides {
            life: self.life_rule()?,
            reproduction: self.reproduction,
            kill: self.kill,
        })
    }

    /// Two-strain rules with these flags applied.
    pub fn applied_to(&self, rules: Rules) -> Result<Rules, Failure> {
        if self.elementary_rule().is_some() {
            return Err(UsageError::ElementaryRuleForStrains.into());
        }
        Ok(self.overrides()?.applied_to(rules))
    }

    /// The rules that shapes from several files play under. Where the files disagree, a flag has to
    /// decide.
    pub fn agreed_by(&self, shapes: &[Pattern]) -> Result<Rules, Failure> {
        if self.elementary_rule().is_some() {
            return Err(UsageError::ElementaryRuleForStrains.into());
        }
        if !self.has_rule()
            && let Some(rule) = shapes.iter().find_map(Pattern::unsupported_rule)
        {
            return Err(Failure::UnsupportedRule(rule.to_owned()));
        }
        Ok(agreed_rules(shapes, self.overrides()?)?)
    }
}
