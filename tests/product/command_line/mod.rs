//! The subcommands, their JSON and their exit statuses.

mod breed;
mod census;
mod experiments;
mod failures;
mod history;
mod info;
mod lab;
mod leaps;
mod overwriting;
mod printing;
mod result_folders;
mod run;
mod species;
mod sweep;
mod tournament_shards;
