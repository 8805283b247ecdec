//! Parsers for the values that flags take.

use std::net::SocketAddr;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::engine::{BoardError, Edges, Engine, Point, Rule, RuleError, Rules};
use crate::lab::Scoring;
use crate::lab::Shard;
use crate::lab::numerals::parse_percent;
use crate::pattern::disk;
use crate::world::{KINDS, Kind, Setting, parse_generations};

#[derive(Debug, thiserror::Error)]
pub enum ValueError {
    #[error("write a size like 100x80")]
    Size,
    #[error("write a position like 10,-4")]
    Position,
    #[error("write a number")]
    Number,
    #[error("write a whole number, like 1000, 1e6 or 2^20")]
    Count,
    #[error("{count} is not in {}..={}", range.start(), range.end())]
    CountOutOfRange {
        count: u64,
        range: RangeInclusive<u64>,
    },
    #[error("write a count of 1 or more")]
    Zero,
    #[error("write a density from 0 to 1, or like 35%")]
    Density,
    #[error("write a share from 0 to 1, or like 60%")]
    Share,
    #[error("write a shard like 2/8, from 1/8 to 8/8")]
    Shard,
    #[error("write an address and a port, like 0.0.0.0:8080")]
    Address,
    #[error("no such world")]
    World,
    #[error("an elementary rule is W0 to W255")]
    ElementaryRule,
    #[error("give one rule here; --second-rule and the switches have flags of their own")]
    WholeRules,
    #[error(transparent)]
    Rule(RuleError),
    #[error(transparent)]
    Setting(BoardError),
}

pub fn size(text: &str) -> Result<(u64, u64), ValueError> {
    let (width, height) = text.split_once(['x', 'X']).ok_or(ValueError::Size)?;
    match (width.parse(), height.parse()) {
        (Ok(width), Ok(height)) => Ok((width, height)),
        _ => Err(ValueError::Size),
    }
}

/// A whole number, written in any way that a number of generations can be.
pub fn count_in(text: &str, range: RangeInclusive<u64>) -> Result<u64, ValueError> {
    let count = parse_generations(text).map_err(|_| ValueError::Count)?;
    if !range.contains(&count) {
        return Err(ValueError::CountOutOfRange { count, range });
    }
    Ok(count)
}

/// A count of 1 or more.
pub fn count(text: &str) -> Result<u64, ValueError> {
    match count_in(text, 0..=u64::MAX)? {
        0 => Err(ValueError::Zero),
        count => Ok(count),
    }
}

pub fn position(text: &str) -> Result<Point, ValueError> {
    let (x, y) = text.split_once(',').ok_or(ValueError::Position)?;
    match (x.trim().parse(), y.trim().parse()) {
        (Ok(x), Ok(y)) => Ok(Point::new(x, y)),
        _ => Err(ValueError::Position),
    }
}

/// A number, which may be written as a percentage.
fn number(text: &str) -> Result<f64, ValueError> {
    let number = match text.strip_suffix('%') {
        Some(digits) => parse_percent(digits),
        None => text.parse().ok(),
    };
    number.ok_or(ValueError::Number)
}

pub fn density(text: &str) -> Result<f64, ValueError> {
    match number(text) {
        Ok(share) if (0.0..=1.0).contains(&share) => Ok(share),
        _ => Err(ValueError::Density),
    }
}

pub fn share(text: &str) -> Result<f64, ValueError> {
    density(text).map_err(|_| ValueError::Share)
}

pub fn setting(setting: &Setting, text: &str) -> Result<f64, ValueError> {
    setting.check(number(text)?).map_err(ValueError::Setting)
}

/// Which shard, counted from 1, and of how many.
pub fn shard(text: &str) -> Result<Shard, ValueError> {
    let (number, count) = text.split_once('/').ok_or(ValueError::Shard)?;
    match (number.parse(), count.parse()) {
        (Ok(number), Ok(count)) => Shard::new(number, count).ok_or(ValueError::Shard),
        _ => Err(ValueError::Shard),
    }
}

pub fn address(text: &str) -> Result<SocketAddr, ValueError> {
    let text = text.replacen("localhost:", "127.0.0.1:", 1);
    text.parse().map_err(|_| ValueError::Address)
}

pub fn edges() -> impl TypedValueParser<Value = Edges> {
    PossibleValuesParser::new(["wrap", "bounded", "unbounded"]).map(|name| match name.as_str() {
        "wrap" => Edges::Wrap,
        "bounded" => Edges::Bounded,
        _ => Edges::Unbounded,
    })
}

pub fn engine() -> impl TypedValueParser<Value = Engine> {
    PossibleValuesParser::new(["auto", "tiles", "tree"]).map(|name| match name.as_str() {
        "tiles" => Engine::Tiles,
        "tree" => Engine::Tree,
        _ => Engine::Auto,
    })
}

pub fn scoring() -> impl TypedValueParser<Value = Scoring> {
    PossibleValuesParser::new(["population", "territory", "growth"]).map(|name| {
        match name.as_str() {
            "territory" => Scoring::Territory,
            "growth" => Scoring::Growth,
            _ => Scoring::Population,
        }
    })
}

pub fn switch() -> impl TypedValueParser<Value = bool> {
    PossibleValuesParser::new(["on", "off"]).map(|word| word == "on")
}

pub fn world() -> impl TypedValueParser<Value = &'static Kind> {
    let names = KINDS.map(|kind| kind.name);
    PossibleValuesParser::new(names).try_map(|name| Kind::named(&name).ok_or(ValueError::World))
}

/// What `--rule` names.
#[derive(Clone, Debug)]
pub enum RuleChoice {
    Life(Rule),
    Elementary(u8),
    File(PathBuf),
}

impl RuleChoice {
    pub fn file(&self) -> Option<&Path> {
        match self {
            Self::File(path) => Some(path),
            Self::Life(_) | Self::Elementary(_) => None,
        }
    }
}

pub fn rule(text: &str) -> Result<RuleChoice, ValueError> {
    let error = match text.parse() {
        Ok(rule) => return Ok(RuleChoice::Life(rule)),
        Err(error) => error,
    };

    if let Some(digits) = text.strip_prefix(['W', 'w'])
        && let Ok(number) = digits.parse::<u64>()
    {
        let number = u8::try_from(number).map_err(|_| ValueError::ElementaryRule)?;
        return Ok(RuleChoice::Elementary(number));
    }

    let path = Path::new(text);
    if path.exists() || disk::extension(path) == "csv" {
        return Ok(RuleChoice::File(path.to_owned()));
    }
    if text.parse::<Rules>().is_ok() {
        return Err(ValueError::WholeRules);
    }
    Err(ValueError::Rule(error))
}
