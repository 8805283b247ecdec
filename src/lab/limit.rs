//! The check that an experiment's parameter is within its limit.

use crate::engine::BoardError;

/// The error reads "`experiment` has a limit of `limit` `unit`".
pub fn check_limit(
    experiment: &'static str,
    asked: u64,
    limit: u64,
    unit: &'static str,
) -> Result<(), BoardError> {
    if asked > limit {
        return Err(BoardError::ExperimentLimit {
            experiment,
            limit,
            unit,
        });
    }
    Ok(())
}
