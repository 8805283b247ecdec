//! The parameters of a sweep, with its lists as they are typed.

use crate::engine::{BoardError, Rule, RuleError};
use crate::lab::Sweep;
use crate::lab::numerals::{as_percent, parse_percent};

#[derive(Clone, Debug)]
pub struct SweepForm {
    /// Its densities, shares and rules give way to the three texts.
    pub parameters: Sweep,
    /// Percentages, with commas between them.
    pub densities: String,
    pub shares: String,
    pub rules: String,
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
    pub(super) fn of(sweep: &Sweep) -> Self {
        let rules: Vec<String> = sweep.rules.iter().map(Rule::to_string).collect();
        Self {
            densities: percentages(&sweep.densities),
            shares: percentages(&sweep.shares),
            rules: rules.join(", "),
            parameters: sweep.clone(),
        }
    }

    pub(super) fn sweep(&self) -> Result<Sweep, SweepFormError> {
        let rules = self.rules.split(',').map(|rule| rule.trim().parse());
        let sweep = Sweep {
            densities: fractions(&self.densities)
                .ok_or(SweepFormError::Percentages("densities"))?,
            shares: fractions(&self.shares).ok_or(SweepFormError::Percentages("shares"))?,
            rules: rules.collect::<Result<_, _>>()?,
            ..self.parameters.clone()
        };
        sweep.checked_soups()?;
        Ok(sweep)
    }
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
