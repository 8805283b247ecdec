//! Where the editor keeps things between starts.

use std::io;
use std::path::PathBuf;

use etcetera::{AppStrategy, AppStrategyArgs, app_strategy};

pub struct Folders {
    pub settings: PathBuf,
    pub autosaves: PathBuf,
    pub lab_runs: PathBuf,
}

impl Folders {
    pub fn of_this_user() -> io::Result<Self> {
        let names = AppStrategyArgs {
            top_level_domain: "org".into(),
            author: "Duolife".into(),
            app_name: "duolife".into(),
        };
        let system = app_strategy::choose_native_strategy(names).map_err(io::Error::other)?;
        Ok(Self {
            settings: system.config_dir(),
            autosaves: system.in_data_dir("recovery"),
            lab_runs: system.in_data_dir("lab"),
        })
    }
}
