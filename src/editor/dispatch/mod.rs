//! The ways into the editor. Only this module has the whole [`Editor`] to change: it hands each
//! function the parts that it works on.
//!
//! `commands` takes a `Command`, `answers` the answer to a dialog, and `events` everything else that
//! a shell reports. `lab` takes the commands of the Lab tab. `steps` has what several of them share, such as starting a job.
//!
//! [`Editor`]: super::Editor

mod answers;
mod commands;
mod events;
mod lab;
mod steps;

pub use answers::Answer;
pub use events::Launch;
