//! A recording as a file holds it. This is a stored format: only add to it.
//!
//! It is lines of JSON, in gzip, in Base64. The first line is a [`StoredRun`], and each further one
//! is the [`StoredWorld`] of an edit. Each line is a gzip member of its own, so that an edit is
//! compressed once however often it is saved.

use serde::{Deserialize, Serialize};

use super::duel::StoredDuel;
use crate::lab::{Ending, Verdict};
use crate::simulation::timeline::{EditInfo, RecordedEdit};

#[derive(Serialize, Deserialize)]
pub struct StoredRun {
    pub end: u64,
    /// One for each of the lines that follow.
    pub edits: Vec<StoredEditInfo>,
    /// Each point is a generation and its counts.
    pub chart: Vec<(u64, Vec<u64>)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub duel: Option<StoredDuel>,
}

#[derive(Serialize, Deserialize)]
pub struct StoredWorld {
    /// As RLE or macrocell.
    pub board: String,
    /// If present, `board` has only these areas, and the rest is as in the edit before. Each is a
    /// left, a top, a width and a height.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub changed: Option<Vec<[i64; 4]>>,
}

#[derive(Serialize, Deserialize)]
pub struct StoredEditInfo {
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    after_gap: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    counted_to: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    verdict: Option<StoredVerdict>,
}

impl StoredEditInfo {
    pub fn of(edit: &RecordedEdit) -> Self {
        Self {
            after_gap: edit.info.after_gap,
            counted_to: edit.info.counted_to,
            verdict: edit.info.verdict.map(StoredVerdict::of),
        }
    }

    pub fn to_info(&self) -> EditInfo {
        EditInfo {
            after_gap: self.after_gap,
            counted_to: self.counted_to,
            verdict: self.verdict.as_ref().map(StoredVerdict::to_verdict),
            ..EditInfo::default()
        }
    }
}

#[derive(Serialize, Deserialize)]
struct StoredVerdict {
    ending: StoredEnding,
    generation: u64,
    population: [u64; 2],
    territory: [u64; 2],
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum StoredEnding {
    Extinction,
    Repeat(u64),
    Limit,
}

impl StoredVerdict {
    fn of(verdict: Verdict) -> Self {
        let ending = match verdict.ending {
            Ending::Extinction => StoredEnding::Extinction,
            Ending::Repeat(period) => StoredEnding::Repeat(period),
            Ending::Limit => StoredEnding::Limit,
        };
        Self {
            ending,
            generation: verdict.generation,
            population: verdict.population(),
            territory: verdict.territory(),
        }
    }

    fn to_verdict(&self) -> Verdict {
        let ending = match self.ending {
            StoredEnding::Extinction => Ending::Extinction,
            StoredEnding::Repeat(period) => Ending::Repeat(period),
            StoredEnding::Limit => Ending::Limit,
        };
        Verdict::of_counts(ending, self.generation, self.population, self.territory)
    }
}
