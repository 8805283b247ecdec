//! The numbers that the user may change in a pasture.

use std::collections::BTreeMap;

use crate::engine::BoardError;
use crate::world::{Record, Scale, Setting};

const HUNGER_SCALE: Scale = Scale::Whole {
    least: 1,
    most: 1000,
};

pub const SHEEP_HUNGER: Setting = Setting {
    key: "sheep-hunger",
    label: "Sheep hunger",
    help: "Generations without grass at which a sheep starves",
    scale: HUNGER_SCALE,
    default: 10.0,
};

pub const WOLF_HUNGER: Setting = Setting {
    key: "wolf-hunger",
    label: "Wolf hunger",
    help: "Generations without a sheep at which a wolf starves",
    scale: HUNGER_SCALE,
    default: 8.0,
};

pub const SIGHT: Setting = Setting {
    key: "sight",
    label: "Wolf sight",
    help: "How many cells away a wolf sees a sheep",
    scale: Scale::Whole { least: 0, most: 20 },
    default: 2.0,
};

pub const SHEEP_BREEDING: Setting = Setting {
    key: "sheep-breeding",
    label: "Sheep breeding",
    help: "The chance that a sheep breeds after eating",
    scale: Scale::Chance,
    default: 0.35,
};

pub const WOLF_BREEDING: Setting = Setting {
    key: "wolf-breeding",
    label: "Wolf breeding",
    help: "The chance that a wolf breeds after eating",
    scale: Scale::Chance,
    default: 0.3,
};

pub const SHEEP_DENSITY: Setting = Setting {
    key: "sheep",
    label: "Sheep",
    help: "The share of cells that get a sheep in a random start",
    scale: Scale::Density,
    default: 0.03,
};

pub const WOLF_DENSITY: Setting = Setting {
    key: "wolves",
    label: "Wolves",
    help: "The share of cells that get a wolf in a random start",
    scale: Scale::Density,
    default: 0.005,
};

pub const ALL: [Setting; 7] = [
    SHEEP_HUNGER,
    WOLF_HUNGER,
    SIGHT,
    SHEEP_BREEDING,
    WOLF_BREEDING,
    SHEEP_DENSITY,
    WOLF_DENSITY,
];

/// A value for each setting, within its range.
#[derive(Clone, Copy, Debug)]
pub struct PastureSettings {
    /// In the order of [`ALL`].
    values: [f64; ALL.len()],
}

impl PastureSettings {
    pub fn of(record: &Record) -> Result<Self, BoardError> {
        let mut values = [0.0; ALL.len()];
        for (value, setting) in values.iter_mut().zip(&ALL) {
            *value = record.setting(setting)?;
        }
        Ok(Self { values })
    }

    /// The value of a setting. One of another world has its default.
    pub fn get(&self, wanted: &Setting) -> f64 {
        match ALL.iter().position(|setting| setting.key == wanted.key) {
            Some(index) => self.values[index],
            None => wanted.default,
        }
    }

    pub fn by_key(&self) -> BTreeMap<String, f64> {
        let keys = ALL.iter().map(|setting| setting.key.to_owned());
        keys.zip(self.values).collect()
    }
}
