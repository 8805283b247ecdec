//! What is about to happen to the cells, and why.

use super::names::StrainNames;
use super::unwrap_torus::laps;
use crate::engine::{Board, Fate, Layer, Point, Rect, Rules, Strain};

/// The next generation of an area. Its cost depends on the area's size, not the board's.
pub fn upcoming(board: &Board, area: Rect) -> Option<Layer> {
    let surroundings = area.intersection(Rect::PLANE)?.grown(1);

    let mut part = Board::new(board.grid());
    part.set_rules(board.rules());
    for lap in laps(board.grid()) {
        let cells = board.layer().within(surroundings.moved(lap));
        part.overlay(&cells, Point::default()).ok()?;
    }

    part.step(1).ok()?;
    Some(part.layer().within(area))
}

/// What becomes of a cell in the next generation, in words. Empty space needs none.
pub fn explain(board: &Board, point: Point, names: &StrainNames) -> Option<String> {
    let rules = board.rules();
    let neighbors = point.neighbors().map(|neighbor| board.get(neighbor));
    let living: Vec<Strain> = neighbors.into_iter().flatten().collect();
    let total = living.len();

    let explanation = match Fate::of(board.get(point), neighbors, rules) {
        Fate::StaysDead if total == 0 => return None,
        Fate::StaysDead => format!("stays empty: {}", neighbors_in_words(total)),
        Fate::Survives(_) => format!("survives: {}", neighbors_in_words(total)),
        Fate::Dies => format!("dies: {}", cause_of_death(total, rules)),
        Fate::Killed if total == 2 => "dies: both neighbors are the other strain".into(),
        Fate::Killed => "dies: all 3 neighbors are the other strain".into(),
        Fate::Born(strain) => {
            let name = names.of(strain);
            let reason = reason_for_strain(strain, name, &living, rules);
            format!("is born to {name}: {reason}")
        }
    };
    Some(explanation)
}

fn neighbors_in_words(count: usize) -> String {
    match count {
        0 => "no neighbors".into(),
        1 => "1 neighbor".into(),
        _ => format!("{count} neighbors"),
    }
}

fn cause_of_death(neighbor_count: usize, rules: Rules) -> String {
    let neighbors = neighbors_in_words(neighbor_count);
    let would_survive_with_fewer = (0..neighbor_count).any(|fewer| rules.life.survives(fewer));

    if neighbor_count == 0 {
        neighbors
    } else if would_survive_with_fewer {
        format!("crowded by {neighbors}")
    } else {
        format!("only {neighbors}")
    }
}

/// Why a newborn is of this strain.
fn reason_for_strain(strain: Strain, name: &str, parents: &[Strain], rules: Rules) -> String {
    if !rules.reproduction {
        return "the reproduction rule is off".into();
    }

    let total = parents.len();
    let own = parents.iter().filter(|&&parent| parent == strain).count();
    if 2 * own == total {
        return "a tie goes to the first parent in reading order".into();
    }
    format!("{own} of its {total} parents are {name}'s")
}
