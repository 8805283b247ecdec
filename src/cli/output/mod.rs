//! What a command prints and writes.
//!
//! An *output* is a path that results go to, where `-` is standard output. A command *checks* its
//! outputs before it starts work, and *writes* them at the end. A *loss* is something in the input
//! that an output would not hold. Warnings and the progress bar go to standard error.

pub mod checks;
pub mod folder;
pub mod losses;
pub mod printing;
pub mod progress;
pub mod writing;
