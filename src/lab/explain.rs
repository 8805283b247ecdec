//! What is about to happen to the cells, and why.

use super::names::StrainNames;
use super::unwrap_torus::laps;
use crate::engine::{Board, Case, Fate, Layer, Neighbors, Point, Rect, Rule, Rules, Strain};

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
    let cell = board.get(point);
    let around = point.neighbors().map(|neighbor| board.get(neighbor));
    let neighbors = Neighbors::of(cell, around, &rules);
    let total = neighbors.block.live_neighbors();
    let wording = CellWording {
        neighbors,
        rules,
        names,
    };

    let explanation = match (Fate::of(cell, around, &rules), cell) {
        (Fate::Born(strain), _) => {
            let reason = wording.reason_for_strain(strain);
            format!("is born to {}: {reason}", names.of(strain))
        }
        (_, None) if total == 0 => return None,
        (_, None) => format!("stays empty: {}", wording.reason_for_no_birth()),
        (Fate::Survives(strain), _) => format!("survives: {}", wording.as_seen_by(strain)),
        (Fate::Converted(strain), _) => {
            let share = wording.share_of(strain, "neighbors");
            format!("changes to {}: {share}", names.of(strain))
        }
        (Fate::Killed, _) if total == 2 => "dies: both neighbors are the other strain".into(),
        (Fate::Killed, _) => "dies: all 3 neighbors are the other strain".into(),
        (_, Some(strain)) => format!("dies: {}", wording.cause_of_death(strain)),
    };
    Some(explanation)
}

/// The phrases about one cell.
struct CellWording<'a> {
    neighbors: Neighbors,
    rules: Rules,
    names: &'a StrainNames,
}

impl CellWording<'_> {
    fn total(&self) -> usize {
        self.neighbors.block.live_neighbors()
    }

    fn depends_on_arrangement(&self, rule: Rule) -> bool {
        let is_alive = self.neighbors.block.is_middle_alive();
        rule.outcome_of_count(is_alive, self.total()).is_none()
    }

    /// How the neighbors lie, if a rule cares.
    fn arrangement_for(&self, rule: Rule) -> Option<String> {
        if !self.depends_on_arrangement(rule) {
            return None;
        }
        match Case::of(self.neighbors.block).filter(|_| rule.is_isotropic()) {
            Some(case) => Some(format!("arranged as {}", case.name())),
            None => Some("in these places".to_owned()),
        }
    }

    /// As much about the neighbors as a strain's rule cares for, and whose rule that is.
    fn as_seen_by(&self, strain: Strain) -> String {
        let rule = self.rules.rule_of(strain);
        let mut words = match self.total() {
            0 => "no neighbors".into(),
            1 => "1 neighbor".into(),
            count => format!("{count} neighbors"),
        };
        if let Some(arrangement) = self.arrangement_for(rule) {
            words.push_str(&format!(" {arrangement}"));
        }
        if self.rules.has_two_rules() {
            words.push_str(&format!(", under {}'s rule", self.names.of(strain)));
        }
        words
    }

    fn cause_of_death(&self, strain: Strain) -> String {
        let rule = self.rules.rule_of(strain);
        let neighbors = self.as_seen_by(strain);
        let can_survive = |count| rule.outcome_of_count(true, count) != Some(false);

        if self.total() == 0 || self.depends_on_arrangement(rule) {
            neighbors
        } else if (0..self.total()).any(can_survive) {
            format!("crowded by {neighbors}")
        } else {
            format!("only {neighbors}")
        }
    }

    fn reason_for_no_birth(&self) -> String {
        let leads = Strain::BOTH.map(|strain| self.neighbors.is_led_by(strain));
        match leads {
            [true, true] if self.rules.has_two_rules() => {
                format!("{} neighbors, under either rule", self.total())
            }
            [true, _] => self.as_seen_by(Strain::First),
            [false, _] => self.as_seen_by(Strain::Second),
        }
    }

    /// Why a newborn is of this strain.
    fn reason_for_strain(&self, strain: Strain) -> String {
        if !self.rules.reproduction {
            return "the reproduction rule is off".into();
        }
        if self.neighbors.is_claimed_by(strain.other(), &self.rules) {
            return "a tie goes to the first parent in reading order".into();
        }
        if self.neighbors.is_led_by(strain.other()) {
            let name = self.names.of(strain);
            return format!("its parents are tied, and only {name}'s rule gives birth");
        }
        let share = self.share_of(strain, "parents");
        match self.arrangement_for(self.rules.rule_of(strain)) {
            Some(arrangement) => format!("{share}, {arrangement}"),
            None => share,
        }
    }

    fn share_of(&self, strain: Strain, noun: &str) -> String {
        let own = self.neighbors.counts[strain.index()];
        let name = self.names.of(strain);
        match self.total() {
            1 => format!("its only neighbor is {name}'s"),
            total => format!("{own} of its {total} {noun} are {name}'s"),
        }
    }
}
