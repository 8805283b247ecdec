//! Strains, their rules, and the switches that concern strains.
//!
//! A [`Rule`] is a table that says, for each [`Block`] of 3 x 3 cells, whether its middle is alive
//! next. It sees only the cells of its [`Neighborhood`]. A rule is *totalistic* if only the number
//! of live neighbors matters, and *isotropic* if only their [`Case`] does.
//!
//! [`Rules`] are a rule for each [`Strain`] with the *switches*: reproduction, kill and conversion.
//! [`RuleOverrides`] are any part of that, to lay over other rules.

mod block;
mod cases;
mod error;
mod names;
mod notation;
mod overrides;
mod rules;
mod spelling;
mod strain;
mod table;
#[cfg(test)]
mod tests;

pub use self::block::{Block, Neighborhood};
pub use self::cases::Case;
pub use self::error::RuleError;
pub use self::names::NamedRule;
pub use self::overrides::RuleOverrides;
pub use self::rules::Rules;
pub use self::strain::Strain;
pub use self::table::Rule;
