//! The parameters of a sweep, with its lists as they are typed.

use crate::engine::{BoardError, Rule, RuleError};
use crate::lab::Sweep;
use crate::lab::numerals::{as_percent, parse_percent};

#[derive(Clone, Debug)]
pub struct SweepForm {
    /// Its densities, shares and rules give way to the texts.
    pub parameters: Sweep,
    /// Percentages, with commas between them.
    pub densities: String,
    pub shares: String,
    pub rules: String,
    /// Empty where both users have the same rule.
    pub second_rules: String,
}

#[derive(Debug, thiserror::Error)]
pub enum SweepFormError {
    #[error("write the {0} as percentages from 0 to 100, like 20, 35, 50")]
    Percentages(&'static str),
    #[error(transparent)]
    Rule(#[from] RuleError),
    #[error(transparent)]
    Limit(#[from] BoardError),
}

impl Default for SweepForm {
    /// It asks whether the kill rule matters.
    fn default() -> Self {
        let mut sweep = Sweep::new((32, 32), 0);
        sweep.trials = 1000;
        sweep.kill = vec![false, true];
        sweep.shares = vec![0.5, 0.55, 0.6];
        Self::of(&sweep)
    }
}

impl SweepForm {
    /// It asks which of five well-known rules beats which.
    pub(super) fn for_species() -> Self {
        const RULES: &str = "Life, HighLife, DryLife, 34 Life, Diamoeba";

        let mut sweep = Sweep::new((64, 64), 0);
        sweep.trials = 200;
        sweep.generations = 1000;
        sweep.densities = vec![0.375];
        Self {
            rules: RULES.to_owned(),
            second_rules: RULES.to_owned(),
            ..Self::of(&sweep)
        }
    }

    pub(super) fn of(sweep: &Sweep) -> Self {
        Self {
            densities: percentages(&sweep.densities),
            shares: percentages(&sweep.shares),
            rules: list_of(&sweep.rules),
            second_rules: list_of(&sweep.second_rules),
            parameters: sweep.clone(),
        }
    }

    pub(super) fn sweep(&self) -> Result<Sweep, SweepFormError> {
        let mut second_rules = Vec::new();
        if !self.second_rules.trim().is_empty() {
            second_rules = rules_in(&self.second_rules)?;
        }
        let sweep = Sweep {
            densities: fractions(&self.densities)
                .ok_or(SweepFormError::Percentages("densities"))?,
            shares: fractions(&self.shares).ok_or(SweepFormError::Percentages("shares"))?,
            rules: rules_in(&self.rules)?,
            second_rules,
            ..self.parameters.clone()
        };
        sweep.checked_soups()?;
        Ok(sweep)
    }
}

fn list_of(rules: &[Rule]) -> String {
    let texts: Vec<String> = rules.iter().map(|rule| rule.short_title()).collect();
    texts.join(", ")
}

fn rules_in(list: &str) -> Result<Vec<Rule>, RuleError> {
    list.split(',').map(|rule| rule.trim().parse()).collect()
}

fn percentages(fractions: &[f64]) -> String {
    let texts: Vec<String> = fractions.iter().copied().map(as_percent).collect();
    texts.join(", ")
}

fn fractions(percentages: &str) -> Option<Vec<f64>> {
    let mut fractions = Vec::new();
    for text in percentages.split(',') {
        let fraction = parse_percent(text.trim_matches(['%', ' ']))?;
        if !(0.0..=1.0).contains(&fraction) {
            return None;
        }
        fractions.push(fraction);
    }
    Some(fractions)
}
