//! A sweep's results as CSV.

use std::io::{self, Write};

use super::{Combination, PlayedSoup, SweepRow};
use crate::lab::spreadsheet::write_csv;

const SETTINGS: [&str; 5] = ["density", "share", "kill", "reproduction", "rule"];
const SUMMARY: [&str; 15] = [
    "trials",
    "first_wins",
    "second_wins",
    "draws",
    "coexist",
    "first_rate",
    "first_low",
    "first_high",
    "second_rate",
    "second_low",
    "second_high",
    "coexist_rate",
    "coexist_low",
    "coexist_high",
    "median_generation",
];
const SOUP: [&str; 5] = ["seed", "generation", "first", "second", "winner"];

/// Writes a line for each combination.
pub fn write_rows(rows: &[SweepRow], output: &mut dyn Write) -> io::Result<()> {
    let heading = [SETTINGS.as_slice(), &SUMMARY].concat();
    write_csv(&heading, rows.iter().map(summary_line), output)
}

/// Writes a line for each soup.
pub fn write_soups(rows: &[SweepRow], output: &mut dyn Write) -> io::Result<()> {
    let heading = [SETTINGS, SOUP].concat();
    write_csv(&heading, soup_lines(rows), output)
}

/// Each soup's combination, seed, generation, two populations and winner.
pub fn soup_lines(rows: &[SweepRow]) -> impl Iterator<Item = Vec<String>> {
    rows.iter().flat_map(|row| {
        let soups = row.soups.iter();
        soups.map(|soup| soup_line(row.combination, soup))
    })
}

/// A combination's values, as the flags of `run` take them.
pub fn settings(combination: Combination) -> Vec<String> {
    vec![
        combination.density.to_string(),
        combination.share.to_string(),
        on_or_off(combination.rules.kill).to_owned(),
        on_or_off(combination.rules.reproduction).to_owned(),
        combination.rules.life.to_string(),
    ]
}

pub fn on_or_off(is_on: bool) -> &'static str {
    if is_on { "on" } else { "off" }
}

fn summary_line(row: &SweepRow) -> Vec<String> {
    let summary = row.summary();
    let [first_wins, second_wins] = summary.wins;
    let [first_rate, second_rate] = summary.win_rates;
    let counts = [
        summary.trials,
        first_wins,
        second_wins,
        summary.draws,
        summary.coexist,
    ];

    let mut line = settings(row.combination);
    line.extend(counts.map(|count| count.to_string()));
    for rate in [first_rate, second_rate, summary.coexist_rate] {
        line.extend([rate.rate, rate.low, rate.high].map(|share| share.to_string()));
    }
    line.push(summary.median_generation.to_string());
    line
}

fn soup_line(combination: Combination, soup: &PlayedSoup) -> Vec<String> {
    let [first, second] = soup.population;
    let winner = soup.winner().map(|strain| (strain.index() + 1).to_string());

    let mut line = settings(combination);
    line.extend([soup.seed, soup.generation, first, second].map(|number| number.to_string()));
    line.push(winner.unwrap_or_default());
    line
}
