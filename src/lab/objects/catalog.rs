//! What a group of cells turns out to be, remembered so that each is worked out once.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::code::{code_of, coloring_of};
use super::cycle::{Cycle, StrainCell, bounds, cropped};
use super::split::split;
use crate::engine::{BoardError, Point, Rect, Rules, Strain};

/// Once the catalog holds this many cells it starts afresh, which keeps its memory flat.
const MAX_CELLS: usize = 200_000;

/// The strains of an object.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StrainMix {
    Pure(Strain),
    Mixed { coloring: String },
}

#[derive(Debug)]
pub struct Object {
    pub code: String,
    pub makeup: StrainMix,
    /// Whether it is a mutualist, once that has been asked.
    pub(super) is_mutualist: OnceLock<bool>,
}

impl Object {
    fn of(cycle: &Cycle, rules: Rules) -> Result<Self, BoardError> {
        let code = code_of(cycle, rules);
        let makeup = match Strain::BOTH.map(|strain| cycle.has(strain)) {
            [_, false] => StrainMix::Pure(Strain::First),
            [false, true] => StrainMix::Pure(Strain::Second),
            [true, true] => StrainMix::Mixed {
                coloring: coloring_of(cycle, &code, rules)?,
            },
        };
        Ok(Self {
            code,
            makeup,
            is_mutualist: OnceLock::new(),
        })
    }
}

/// A group that repeats. Its places are counted from the corner of its first phase.
#[derive(Debug)]
pub struct CatalogEntry {
    pub cycle: Cycle,
    pub objects: Vec<Arc<Object>>,
    pub reach: Rect,
    /// Along x and y, the least and greatest place of a cell as seen while moving with the group.
    pub span: [[f64; 2]; 2],
    /// Every place that is alive in some phase, in reading order.
    pub envelope: Vec<Point>,
}

impl CatalogEntry {
    fn new(cycle: Cycle, objects: Vec<Arc<Object>>) -> Self {
        let mut envelope: Vec<Point> = cycle.phases.iter().flatten().map(|cell| cell.0).collect();
        envelope.sort_unstable_by_key(|at| (at.y, at.x));
        envelope.dedup();

        let mut span = [[f64::MAX, f64::MIN]; 2];
        for (age, phase) in cycle.phases.iter().enumerate() {
            let area = bounds(phase);
            let ends = [[area.x, area.right() - 1], [area.y, area.bottom() - 1]];
            for (axis, [least, greatest]) in span.iter_mut().enumerate() {
                let traveled = cycle.velocity()[axis] * age as f64;
                *least = least.min(ends[axis][0] as f64 - traveled);
                *greatest = greatest.max(ends[axis][1] as f64 - traveled);
            }
        }
        Self {
            reach: cycle.reach(),
            cycle,
            objects,
            span,
            envelope,
        }
    }
}

enum CachedGroup {
    Repeats(Arc<CatalogEntry>),
    NoRepeatWithin(u64),
}

/// What it remembers never changes an answer, so each thread can have its own.
pub struct Catalog {
    rules: Rules,
    known: FxHashMap<Vec<StrainCell>, CachedGroup>,
    cells_held: usize,
}

impl Catalog {
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            known: FxHashMap::default(),
            cells_held: 0,
        }
    }

    pub(super) fn rules(&self) -> Rules {
        self.rules
    }

    /// What cropped cells are, if they repeat within `limit` generations.
    pub(super) fn look_up(
        &mut self,
        cells: &[StrainCell],
        limit: u64,
    ) -> Result<Option<Arc<CatalogEntry>>, BoardError> {
        match self.known.get(cells) {
            Some(CachedGroup::Repeats(entry)) if entry.cycle.period() as u64 <= limit => {
                return Ok(Some(Arc::clone(entry)));
            }
            Some(CachedGroup::NoRepeatWithin(tried)) if *tried < limit => {}
            Some(_) => return Ok(None),
            None => {}
        }

        let Some(cycle) = Cycle::find(cells, self.rules, limit)? else {
            self.remember(cells, CachedGroup::NoRepeatWithin(limit));
            return Ok(None);
        };
        let Some(objects) = self.objects_of(&cycle, limit)? else {
            return Ok(None);
        };
        let entry = Arc::new(CatalogEntry::new(cycle, objects));
        self.remember(cells, CachedGroup::Repeats(Arc::clone(&entry)));
        Ok(Some(entry))
    }

    fn objects_of(
        &mut self,
        cycle: &Cycle,
        limit: u64,
    ) -> Result<Option<Vec<Arc<Object>>>, BoardError> {
        let parts = split(cycle, self.rules)?;
        if parts.len() == 1 {
            return Ok(Some(vec![Arc::new(Object::of(cycle, self.rules)?)]));
        }

        let mut objects = Vec::new();
        for part in parts {
            let Some(entry) = self.look_up(&cropped(&part), limit)? else {
                return Ok(None);
            };
            objects.extend_from_slice(&entry.objects);
        }
        Ok(Some(objects))
    }

    fn remember(&mut self, cells: &[StrainCell], known: CachedGroup) {
        if self.cells_held > MAX_CELLS {
            self.known.clear();
            self.cells_held = 0;
        }
        self.cells_held += cells.len();
        if let CachedGroup::Repeats(entry) = &known {
            self.cells_held += entry.cycle.phases.iter().map(Vec::len).sum::<usize>();
        }
        self.known.insert(cells.to_vec(), known);
    }
}
