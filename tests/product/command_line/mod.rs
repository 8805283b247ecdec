//! The subcommands, their JSON and their exit statuses.

mod breed;
mod census;
mod failures;
mod history;
mod info;
mod keeping;
mod lab;
mod leaps;
mod printing;
mod run;
mod sweep;
