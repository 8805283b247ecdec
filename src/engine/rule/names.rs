//! The names that rules go by, and reading a rule by its name or its notation.

use std::str::FromStr;
use std::sync::LazyLock;

use serde::{Deserialize, Deserializer, de};

use super::block::Block;
use super::error::RuleError;
use super::notation;
use super::table::Rule;

/// The rules that are offered: each one's name, its notation and its character.
const OFFERED: [(&str, &str, &str); 20] = [
    ("Life", "B3/S23", "Conway's rule"),
    ("HighLife", "B36/S23", "Like Life, with a small replicator"),
    (
        "DryLife",
        "B37/S23",
        "Like Life, but its soups slowly spread",
    ),
    (
        "DrighLife",
        "B367/S23",
        "Has the births of HighLife and DryLife",
    ),
    (
        "EightLife",
        "B3/S238",
        "Like Life, but a cell with eight neighbors survives",
    ),
    (
        "34 Life",
        "B34/S34",
        "Fertile and restless, it overruns Life",
    ),
    (
        "Day & Night",
        "B3678/S34678",
        "Live and dead regions behave alike",
    ),
    ("Seeds", "B2/S", "Nothing survives, yet most shapes explode"),
    ("Life without Death", "B3/S012345678", "Cells never die"),
    ("Maze", "B3/S12345", "Grows winding corridors"),
    ("2x2", "B36/S125", "Blocks of four stay blocks of four"),
    ("Diamoeba", "B35678/S5678", "Forms large wavering diamonds"),
    ("Morley", "B368/S245", "Rich in slow spaceships"),
    (
        "Meadow",
        "B3/S234",
        "Regrows quickly, as the pasture's grass must",
    ),
    ("Replicator", "B1357/S1357", "Every shape copies itself"),
    (
        "tlife",
        "B3/S2-i34q",
        "Like Life, but the T-tetromino flies",
    ),
    (
        "Just Friends",
        "B2-a/S12",
        "Two parents that do not touch have a child",
    ),
    (
        "Snowflakes",
        "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e",
        "Soups freeze into dots and little crystals",
    ),
    (
        "Hex Life",
        "B2/S34H",
        "On hexagons, soups thin out to small oscillators",
    ),
    (
        "Diamonds",
        "B13/S024V",
        "On four neighbors, grows nested diamonds",
    ),
];

static NAMED_RULES: LazyLock<Vec<NamedRule>> = LazyLock::new(|| {
    let parse = |(name, text, about)| {
        let rule = notation::parse(text)?;
        Some(NamedRule { name, rule, about })
    };
    OFFERED.into_iter().filter_map(parse).collect()
});

/// Names that are read but not offered, with their birth and survival counts. They mean what they
/// do in LifeViewer.
const OTHER_NAMES: &[(&str, &str, &str)] = &[
    ("Amoeba", "357", "1358"),
    ("Anneal", "4678", "35678"),
    ("AntiLife", "0123478", "01234678"),
    ("Assimilation", "345", "4567"),
    ("Bacteria", "34", "456"),
    ("Blinkers", "345", "2"),
    ("Bugs", "3567", "15678"),
    ("Castles", "3678", "135678"),
    ("Coagulations", "378", "235678"),
    ("Conway", "3", "23"),
    ("Conway's Game of Life", "3", "23"),
    ("Conway's Life", "3", "23"),
    ("Coral", "3", "45678"),
    ("Corrosion of Conformity", "3", "124"),
    ("Dance", "34", "35"),
    ("DotLife", "3", "023"),
    ("DryFlock", "37", "12"),
    ("EightFlock", "3", "128"),
    ("Electrified Maze", "45", "12345"),
    ("Flakes", "3", "012345678"),
    ("Flock", "3", "12"),
    ("Fredkin", "1357", "02468"),
    ("Gems", "3457", "4568"),
    ("Gems Minor", "34578", "456"),
    ("Geology", "3578", "24678"),
    ("Gnarl", "1", "1"),
    ("Grounded Life", "35", "23"),
    ("H-Trees", "1", "012345678"),
    ("HighFlock", "36", "12"),
    ("Holstein", "35678", "4678"),
    ("HoneyLife", "38", "238"),
    ("Iceballs", "25678", "5678"),
    ("Immigration", "3", "23"),
    ("IronFlock", "36", "128"),
    ("IronLife", "36", "238"),
    ("Live Free or Die", "2", "0"),
    ("LongLife", "345", "5"),
    ("LowDeath", "368", "238"),
    ("LowLife", "3", "13"),
    ("Majority", "45678", "5678"),
    ("Maze with Mice", "37", "12345"),
    ("Mazectric", "3", "1234"),
    ("Mazectric with Mice", "37", "1234"),
    ("Move", "368", "245"),
    ("Pedestrian Flock", "38", "12"),
    ("Pedestrian Life", "38", "23"),
    ("Persian Rug", "234", ""),
    ("Plow World", "378", "012345678"),
    ("Pseudo Life", "357", "238"),
    ("Serviettes", "234", ""),
    ("Slow Blob", "367", "125678"),
    ("SnowLife", "3", "1237"),
    ("Stains", "3678", "235678"),
    ("Vote", "5678", "45678"),
    ("Vote 4/5", "4678", "35678"),
    ("Walled Cities", "45678", "2345"),
];

/// A well-known rule.
#[derive(Clone, Copy, Debug)]
pub struct NamedRule {
    pub name: &'static str,
    pub rule: Rule,
    /// Its character, in a line.
    pub about: &'static str,
}

impl NamedRule {
    /// Those that menus offer.
    pub fn all() -> &'static [Self] {
        &NAMED_RULES
    }

    pub fn of(rule: Rule) -> Option<&'static Self> {
        Self::all().iter().find(|named| named.rule == rule)
    }
}

impl Rule {
    pub(crate) fn name(self) -> Option<&'static str> {
        Some(NamedRule::of(self)?.name)
    }

    /// Its name if it has one, and else its notation.
    pub(crate) fn short_title(self) -> String {
        self.name().map_or_else(|| self.to_string(), str::to_owned)
    }

    /// Such as "HighLife (B36/S23)", or without a name just its notation.
    pub(crate) fn title(self) -> String {
        match self.name() {
            Some(name) => format!("{name} ({self})"),
            None => self.to_string(),
        }
    }
}

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let Some(rule) = notation::parse(text).or_else(|| find(text)) else {
            let excerpt = text.chars().take(60).collect();
            return Err(RuleError::Unknown(excerpt));
        };
        if rule.middle_lives(Block::EMPTY) {
            return Err(RuleError::BirthFromNothing);
        }
        Ok(rule)
    }
}

impl<'de> Deserialize<'de> for Rule {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        text.parse().map_err(de::Error::custom)
    }
}

fn find(text: &str) -> Option<Rule> {
    let wanted = normalized(text);

    for named in NamedRule::all() {
        if normalized(named.name) == wanted {
            return Some(named.rule);
        }
    }
    for (name, birth, survival) in OTHER_NAMES {
        if normalized(name) == wanted {
            return Some(Rule::life_like(birth.as_bytes(), survival.as_bytes()));
        }
    }
    None
}

/// A rule's name without case, spaces or punctuation.
fn normalized(name: &str) -> String {
    let mut name = name.to_lowercase().replace('&', "and");
    name.retain(char::is_alphanumeric);
    name
}
