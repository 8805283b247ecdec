//! A flag for each setting of each world, except the one that `--rule` sets.

use std::collections::BTreeMap;

use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};

use super::BOARD_HEADING;
use super::values;
use crate::world::{KINDS, Kind, Scale, Setting};

/// The settings that were given, by their keys.
#[derive(Debug, Default)]
pub struct WorldSettings(BTreeMap<String, f64>);

impl WorldSettings {
    pub fn given(&self) -> &BTreeMap<String, f64> {
        &self.0
    }
}

fn flagged_settings() -> Vec<(&'static Kind, &'static Setting)> {
    let mut settings = Vec::new();
    for kind in KINDS {
        for setting in kind.settings {
            if setting.scale != Scale::Cases {
                settings.push((kind, setting));
            }
        }
    }
    settings
}

fn flag(kind: &Kind, setting: &'static Setting) -> Arg {
    let help = format!(
        "{} ({}; default: {})",
        setting.help, kind.name, setting.default
    );
    Arg::new(setting.key)
        .long(setting.key)
        .value_name("N")
        .value_parser(move |text: &str| values::setting(setting, text))
        .help(help)
        .help_heading(BOARD_HEADING)
}

impl Args for WorldSettings {
    fn augment_args(mut command: Command) -> Command {
        for (kind, setting) in flagged_settings() {
            command = command.arg(flag(kind, setting));
        }
        command
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for WorldSettings {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut settings = Self::default();
        settings.update_from_arg_matches(matches)?;
        Ok(settings)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        for (_, setting) in flagged_settings() {
            if let Some(&value) = matches.get_one::<f64>(setting.key) {
                self.0.insert(setting.key.to_owned(), value);
            }
        }
        Ok(())
    }
}
