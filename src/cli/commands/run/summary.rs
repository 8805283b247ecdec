//! The JSON that `run --json` prints.

use serde_json::json;

use crate::lab::{Ending, Verdict};
use crate::world::World;

pub fn summary(world: &dyn World) -> serde_json::Value {
    let mut summary = json!({
        "generation": world.generation(),
        "population": world.live().population(),
    });
    if let Some(contest) = world.contest() {
        if let Some(territory) = contest.board().territory() {
            summary["territory"] = json!(territory);
        }
    } else {
        for (count, value) in world.counts().entries() {
            summary[count.key] = json!(value);
        }
    }
    summary
}

/// The fields are null for a run that was stopped before its verdict.
pub fn add_verdict(summary: &mut serde_json::Value, verdict: Option<Verdict>) {
    let winner = verdict.and_then(|verdict| verdict.winner);
    let (ending, period) = match verdict.map(|verdict| verdict.ending) {
        Some(Ending::Extinction) => (Some("extinction"), None),
        Some(Ending::Repeat(period)) => (Some("repeat"), Some(period)),
        Some(Ending::Limit) => (Some("limit"), None),
        None => (None, None),
    };
    summary["winner"] = json!(winner.map(|strain| strain.index() + 1));
    summary["ending"] = json!(ending);
    summary["period"] = json!(period);
    summary["verdict"] = json!(verdict.map(|verdict| verdict.to_string()));
}
