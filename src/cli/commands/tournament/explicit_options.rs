//! The match flags that were given with `--merge`. It plays nothing, so it only checks them against
//! the shards.

use clap::parser::ValueSource;
use clap::{ArgMatches, Args, Command, FromArgMatches};

use super::shard::TournamentShard;
use crate::cli::output::printing::print_message;
use crate::cli::shards::error::MergeError;

/// The flags that cannot be checked, since a shard holds them only as part of a checksum.
const UNRECORDED_FLAGS: [&str; 9] = [
    "generations",
    "size",
    "edges",
    "score",
    "territory",
    "arena",
    "rule",
    "reproduction",
    "kill",
];

/// The flags of `MatchOptions` that the user typed, as opposed to those left at their defaults.
pub struct ExplicitMatchOptions {
    seed: Option<u64>,
    trials: Option<u64>,
    unrecorded: Vec<&'static str>,
}

impl ExplicitMatchOptions {
    pub fn check(&self, whole: &TournamentShard) -> Result<(), MergeError> {
        if let Some(seed) = self.seed {
            whole.check_seed(seed)?;
        }
        if let Some(trials) = self.trials {
            whole.check_trials(trials)?;
        }

        for flag in &self.unrecorded {
            print_message(format_args!(
                "warning: --{flag} has no effect with --merge, since the shards are played already"
            ));
        }
        Ok(())
    }
}

fn is_typed(matches: &ArgMatches, flag: &str) -> bool {
    matches.value_source(flag) == Some(ValueSource::CommandLine)
}

fn typed_number(matches: &ArgMatches, flag: &str) -> Option<u64> {
    if !is_typed(matches, flag) {
        return None;
    }
    matches.get_one(flag).copied()
}

impl FromArgMatches for ExplicitMatchOptions {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut unrecorded = Vec::from(UNRECORDED_FLAGS);
        unrecorded.retain(|flag| is_typed(matches, flag));

        Ok(Self {
            seed: typed_number(matches, "seed"),
            trials: typed_number(matches, "trials"),
            unrecorded,
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

/// It adds no flags of its own.
impl Args for ExplicitMatchOptions {
    fn augment_args(command: Command) -> Command {
        command
    }

    fn augment_args_for_update(command: Command) -> Command {
        command
    }
}
