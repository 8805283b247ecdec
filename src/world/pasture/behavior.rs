//! What the animals do in one generation: the sheep graze, and then the wolves hunt.
//!
//! The order of the random draws decides how a seeded pasture goes, so it must not change.

use rustc_hash::FxHashMap;

use super::herds::{Herds, SHEEP};
use super::settings::{
    PastureSettings, SHEEP_BREEDING, SHEEP_HUNGER, SIGHT, WOLF_BREEDING, WOLF_HUNGER,
};
use crate::engine::{Board, BoardError, Grid, Point, Rect, SeededRng};
use crate::world::{CellState, Marker};

/// The state of a sheep between being caught and being taken out of the flock.
const EATEN: CellState = 0;

pub struct Behavior {
    grid: Grid,
    sheep: Species,
    wolves: Species,
    /// The offsets that a wolf sees, nearest first.
    field_of_view: Vec<Point>,
}

impl Behavior {
    pub fn new(grid: Grid, settings: &PastureSettings) -> Self {
        Self {
            grid,
            sheep: Species {
                hunger_limit: settings.get(&SHEEP_HUNGER) as u32,
                breeding_chance: settings.get(&SHEEP_BREEDING),
            },
            wolves: Species {
                hunger_limit: settings.get(&WOLF_HUNGER) as u32,
                breeding_chance: settings.get(&WOLF_BREEDING),
            },
            field_of_view: field_of_view(settings.get(&SIGHT) as i64),
        }
    }

    /// The herds a generation later. What the sheep eat is taken from `grass`.
    pub fn next_herds(
        &self,
        herds: &Herds,
        grass: &mut Board,
        rng: &mut SeededRng,
    ) -> Result<Herds, BoardError> {
        // The wolves end up in the same list, so there is room for them too.
        let mut flock = Vec::with_capacity(herds.all().len());
        for mut sheep in herds.sheep().iter().copied() {
            let has_eaten = grass.get(sheep.at).is_some();
            if has_eaten {
                grass.set(sheep.at, None)?;
            }
            sheep.at = self.wander(sheep.at, rng);
            self.sheep.live_on(sheep, has_eaten, rng, &mut flock);
        }

        let pack = self.hunt(herds.wolves(), &mut flock, rng);
        Herds::new(flock, &pack)
    }

    /// The wolves a generation later. The sheep that they eat are taken from `flock`.
    fn hunt(&self, wolves: &[Marker], flock: &mut Vec<Marker>, rng: &mut SeededRng) -> Vec<Marker> {
        let mut pack = Vec::new();
        if wolves.is_empty() {
            return pack;
        }

        let mut prey = SheepIndex::new(flock);
        for mut wolf in wolves.iter().copied() {
            wolf.at = match self.step_toward_prey(wolf.at, &prey) {
                Some(cell) => cell,
                None => self.wander(wolf.at, rng),
            };

            let caught = prey.take(wolf.at);
            if let Some(index) = caught {
                flock[index].state = EATEN;
            }
            self.wolves.live_on(wolf, caught.is_some(), rng, &mut pack);
        }

        flock.retain(|animal| animal.state == SHEEP);
        pack
    }

    /// The next cell on the way to the nearest sheep in sight, if there is one.
    fn step_toward_prey(&self, from: Point, prey: &SheepIndex) -> Option<Point> {
        for &offset in &self.field_of_view {
            if let Some(cell) = self.grid.resolve(from.plus(offset))
                && prey.is_at(cell)
            {
                let step = Point::new(offset.x.signum(), offset.y.signum());
                return self.grid.resolve(from.plus(step));
            }
        }
        None
    }

    /// A step to a neighboring cell. One into a wall goes nowhere.
    fn wander(&self, from: Point, rng: &mut SeededRng) -> Point {
        let neighbor = from.neighbors()[rng.below(8) as usize];
        self.grid.resolve(neighbor).unwrap_or(from)
    }
}

struct Species {
    /// The hunger at which an animal starves, which is at least 1.
    hunger_limit: u32,
    breeding_chance: f64,
}

impl Species {
    /// Ages an animal by a generation, and adds it and any newborn to `herd` unless it starves.
    fn live_on(
        &self,
        mut animal: Marker,
        has_eaten: bool,
        rng: &mut SeededRng,
        herd: &mut Vec<Marker>,
    ) {
        if has_eaten {
            animal.value = 0;
        } else {
            animal.value = animal.value.saturating_add(1);
        }
        if animal.value >= self.hunger_limit {
            return;
        }

        herd.push(animal);
        if has_eaten && rng.chance(self.breeding_chance) {
            herd.push(animal);
        }
    }
}

/// The offsets within `sight` king's steps, nearest first.
fn field_of_view(sight: i64) -> Vec<Point> {
    let mut offsets: Vec<Point> = Rect::new(0, 0, 1, 1).grown(sight).points().collect();
    offsets.sort_by_key(|offset| {
        let kings_steps = offset.x.abs().max(offset.y.abs());
        let straight_steps = offset.x.abs() + offset.y.abs();
        (kings_steps, straight_steps)
    });
    offsets
}

/// Which sheep stand on each cell, as linked lists through their places in the flock.
struct SheepIndex {
    /// The last sheep on each cell.
    top: FxHashMap<(u32, u32), u32>,
    /// For each sheep, the one before it on the same cell.
    under: Vec<Option<u32>>,
}

impl SheepIndex {
    fn new(flock: &[Marker]) -> Self {
        let mut top = FxHashMap::with_capacity_and_hasher(flock.len(), Default::default());
        let mut under = Vec::with_capacity(flock.len());
        for (sheep, index) in flock.iter().zip(0..) {
            let covered = top.insert(Self::key(sheep.at), index);
            under.push(covered);
        }
        Self { top, under }
    }

    fn key(cell: Point) -> (u32, u32) {
        (cell.x as u32, cell.y as u32)
    }

    fn is_at(&self, cell: Point) -> bool {
        self.top.contains_key(&Self::key(cell))
    }

    /// Takes one sheep off a cell, and gives its place in the flock.
    fn take(&mut self, cell: Point) -> Option<usize> {
        let index = self.top.remove(&Self::key(cell))? as usize;
        if let Some(next) = self.under[index] {
            self.top.insert(Self::key(cell), next);
        }
        Some(index)
    }
}
