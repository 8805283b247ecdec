//! The subcommands, their JSON and their exit statuses.

mod breed;
mod failures;
mod info;
mod lab;
mod leaps;
mod printing;
mod run;
mod sweep;
