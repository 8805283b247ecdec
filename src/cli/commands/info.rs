//! The commands that describe patterns: `duolife info` and `duolife patterns`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use crate::cli::failure::Failure;
use crate::cli::input::load;
use crate::cli::output::printing::{print_json, print_message};
use crate::engine::Strain;
use crate::pattern::{Pattern, built_ins, plain};

#[derive(Args)]
pub struct InfoCommand {
    /// Patterns in any format
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    /// Print one JSON object for each file
    #[arg(long)]
    json: bool,
}

impl InfoCommand {
    pub fn execute(self) -> Result<(), Failure> {
        let mut outcome = Ok(());
        for path in &self.files {
            let file = path.to_string_lossy();
            match load(path) {
                Ok(pattern) if self.json => print_json(&json_summary(&file, &pattern))?,
                Ok(pattern) => writeln!(io::stdout(), "{}: {}", plain(&file), summary(&pattern))?,
                Err(error) => {
                    print_message(format_args!("error: {error}"));
                    if self.json {
                        print_json(&json!({ "file": file, "error": error.to_string() }))?;
                    }
                    outcome = Err(Failure::SomeFilesFailed);
                }
            }
        }
        outcome
    }
}

/// The file's rule, unless its world is one that no `Rule` drives.
fn rule_name(pattern: &Pattern) -> Option<String> {
    if let Some(rule) = pattern.unsupported_rule() {
        Some(rule.to_owned())
    } else if pattern.kind().rule.is_some() {
        Some(pattern.rules().life.to_string())
    } else {
        None
    }
}

fn second_rule_name(pattern: &Pattern) -> Option<String> {
    let rules = pattern.rules();
    if rules.has_two_rules() {
        return Some(rules.rule_of(Strain::Second).to_string());
    }
    rule_name(pattern)
}

fn json_summary(file: &str, pattern: &Pattern) -> serde_json::Value {
    let (width, height) = pattern.size();
    json!({
        "file": file,
        "name": pattern.name(),
        "width": width,
        "height": height,
        "population": pattern.population(),
        "world": pattern.kind().name,
        "rule": rule_name(pattern),
        "second_rule": second_rule_name(pattern),
        "conversion": pattern.rules().conversion,
        "reproduction": pattern.rules().reproduction,
        "kill": pattern.rules().kill,
    })
}

fn summary(pattern: &Pattern) -> String {
    let mut title = format!("{:?}", pattern.name());
    let author = pattern.notes().author();
    if !author.is_empty() {
        title.push_str(&format!(" by {author:?}"));
    }

    let (width, height) = pattern.size();
    let [first, second] = pattern.population();
    let mut facts = vec![
        title,
        format!("{width} x {height}"),
        format!("{first} + {second} cells"),
    ];
    if let Some(rule) = rule_name(pattern) {
        facts.push(pattern.rules().without_switches().text_with_rule(&rule));
    }
    if !pattern.kind().has_strains {
        facts.push(format!("{} world", pattern.kind().name));
    }
    for switch in pattern.rules().changed_switches() {
        facts.push(switch.to_owned());
    }
    if pattern.grid().rect().is_some() {
        facts.push(format!("board {}", pattern.grid()));
    }
    facts.join(", ")
}

pub fn list_built_ins() -> Result<(), Failure> {
    for group in built_ins().chunk_by(|a, b| a.group == b.group) {
        writeln!(io::stdout(), "{}", group[0].group)?;
        for entry in group {
            let description = entry.pattern.comments().join(" ");
            writeln!(io::stdout(), "  {:<22}{description}", entry.key)?;
        }
    }
    Ok(())
}
