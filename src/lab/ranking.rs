//! A tournament's standings as rows of text.

use std::io::{self, Write};

use super::spreadsheet::{self, spreadsheet_text};
use super::tournament::RankingRow;

/// The columns that a table and a CSV both start with.
pub fn rank_and_counts(standing: &RankingRow, name: String) -> Vec<String> {
    vec![
        standing.rank.to_string(),
        name,
        standing.wins.to_string(),
        standing.draws.to_string(),
        standing.losses.to_string(),
        standing.met.to_string(),
    ]
}

pub fn write_csv(standings: &[RankingRow], output: &mut dyn Write) -> io::Result<()> {
    let heading = [
        "rank", "name", "wins", "draws", "losses", "met", "win_rate", "low", "high",
    ];
    let mut rows = Vec::new();
    for standing in standings {
        let mut row = rank_and_counts(standing, spreadsheet_text(&standing.name));
        row.push(standing.win_rate.rate.to_string());
        row.push(standing.win_rate.low.to_string());
        row.push(standing.win_rate.high.to_string());
        rows.push(row);
    }
    spreadsheet::write_csv(&heading, rows, output)
}
