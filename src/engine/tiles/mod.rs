//! The tile engine, which steps any board, eight generations at a time.
//!
//! The `stepper` asks the `schedule` which tiles are awake, and a `pass` hands each of them to the
//! `kernel`. That loads the tile's `window` and runs the rules on it. In the usual case the pass
//! hands four at a time to a `quartet` instead, which comes to the same result with less work.

pub(super) mod cycle;
pub(super) mod kernel;
pub(super) mod pass;
mod quartet;
mod result;
mod schedule;
mod seam;
pub(super) mod stepper;
pub(super) mod window;
