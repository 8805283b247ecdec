//! Sheep and wolves on a field of Life.

mod behavior;
mod herds;
mod saved;
mod settings;
#[cfg(test)]
mod tests;

use rustc_hash::FxHashSet;

pub use self::herds::{MAX_ANIMALS, SHEEP, WOLF};
pub(super) use self::saved::{MARKERS_LINE, SEED_LINE};

use self::behavior::Behavior;
use self::herds::Herds;
use self::settings::{PastureSettings, SHEEP_DENSITY, WOLF_DENSITY};
use super::kind::KindId;
use super::{
    Brushes, CellState, Cells, CountKind, Counts, Kind, Look, Marker, Markers, Record, Setting,
    World, step_repeatedly,
};
use crate::engine::{
    Board, BoardError, Grid, Layer, Point, Progress, Rect, Rule, Rules, SeededRng, Soup, Strain,
};

const GRASS: CellState = 1;

/// The random streams of a seed. Stream 0 places the grass, and each generation has one of its own.
const ANIMAL_PLACING_STREAM: u64 = 1;
const FIRST_GENERATION_STREAM: u64 = 2;

pub static KIND: Kind = Kind {
    id: KindId::Pasture,
    name: "pasture",
    label: "Pasture",
    summary: "Sheep and wolves on a field of Life",
    about: "Life is the grass. A sheep eats the grass it stands on and wanders. A wolf walks \
            toward the nearest sheep it sees and eats it. An animal may breed after a meal, and \
            starves without one. A click turns a cell into grass, a sheep, a wolf and nothing in \
            turn.",
    hint: "Drag to add grass, sheep or wolves, or click to cycle. Space starts.",
    legend: &[
        ("Grass", Look::Plant),
        ("Sheep", Look::Prey),
        ("Wolf", Look::Predator),
    ],
    letters: ".OSW",
    counts: &[
        CountKind {
            key: "grass",
            label: "Grass",
            look: Look::Plant,
            heading: "Population",
        },
        CountKind {
            key: "sheep",
            label: "Sheep",
            look: Look::Prey,
            heading: "Population",
        },
        CountKind {
            key: "wolves",
            label: "Wolves",
            look: Look::Predator,
            heading: "Population",
        },
    ],
    settings: &settings::ALL,
    brushes: Brushes::InTurn { last: WOLF },
    grid: Grid::STARTER,
    has_strains: false,
    // Conway's rule regrows too slowly to feed a herd for more than about 70 generations.
    rule: Some(Rule::life_like(b"3", b"234")),
    has_markers: true,
    has_selection: true,
    lettered_rule: None,
};

#[derive(Clone, Debug)]
struct Pasture {
    grass: Board,
    herds: Herds,
    settings: PastureSettings,
    seed: u64,
}

pub(super) fn build(record: &Record) -> Result<Box<dyn World>, BoardError> {
    let mut grass = Board::new(record.grid);
    grass.set_rules(record.rules.life.into());
    grass.set_generation(record.generation);
    grass.overlay(&record.cells.given_to(Strain::First), Point::default())?;

    let mut pasture = Pasture {
        grass,
        herds: Herds::default(),
        settings: PastureSettings::of(record)?,
        seed: record.seed,
    };
    pasture.herds.add(&record.markers)?;
    Ok(Box::new(pasture))
}

/// An animal that is not hungry yet.
fn newborn(species: CellState, at: Point) -> Marker {
    Marker {
        at,
        state: species,
        value: 0,
    }
}

impl Pasture {
    /// Moves on by a generation, or after an error stays as it is.
    fn step(&mut self, behavior: &Behavior) -> Result<(), BoardError> {
        let stream = self.generation().wrapping_add(FIRST_GENERATION_STREAM);
        let mut rng = SeededRng::new(self.seed, stream);

        let mut grass = self.grass.clone();
        let herds = behavior.next_herds(&self.herds, &mut grass, &mut rng)?;
        grass.step(1)?;

        self.grass = grass;
        self.herds = herds;
        Ok(())
    }

    /// How many animals a random start puts in an area.
    fn starting_animals(&self, density: &Setting, area: Rect) -> usize {
        (self.settings.get(density) * area.area() as f64).round() as usize
    }
}

impl World for Pasture {
    fn kind(&self) -> &'static Kind {
        &KIND
    }

    fn grid(&self) -> Grid {
        self.grass.grid()
    }

    fn generation(&self) -> u64 {
        self.grass.generation()
    }

    fn counts(&self) -> Counts {
        let [grass, _] = self.grass.population();
        let sheep = self.herds.sheep().len() as u64;
        let wolves = self.herds.wolves().len() as u64;
        Counts::new(&KIND, [grass, sheep, wolves])
    }

    fn cells(&self) -> &dyn Cells {
        self.grass.layer()
    }

    fn snapshot(&self) -> Box<dyn World> {
        Box::new(self.clone())
    }

    fn record(&self) -> Record {
        Record {
            kind: &KIND,
            markers: self.herds.all().to_vec(),
            settings: self.settings.by_key(),
            seed: self.seed,
            ..self.grass.record()
        }
    }

    fn bytes_beyond(&self, other: Option<&dyn World>) -> usize {
        let other = other.and_then(<dyn World>::downcast::<Self>);
        let other_grass = other.map(|other| &other.grass);
        self.grass.bytes_beyond(other_grass) + self.herds.bytes()
    }

    fn advance(&mut self, generations: u64, progress: &Progress) -> Result<(), BoardError> {
        let behavior = Behavior::new(self.grid(), &self.settings);
        step_repeatedly(self.generation(), generations, progress, || {
            self.step(&behavior)
        })
    }

    fn paint(&mut self, points: &[Point], state: CellState) -> Result<(), BoardError> {
        let painted: FxHashSet<Point> = points.iter().copied().collect();
        self.herds.retain(|animal| !painted.contains(&animal.at));
        self.grass.paint(points, CellState::from(state == GRASS))?;

        if matches!(state, SHEEP | WOLF) {
            let animals: Vec<Marker> = points.iter().map(|&at| newborn(state, at)).collect();
            self.herds.add(&animals)?;
        }
        Ok(())
    }

    fn overlay(&mut self, cells: &Layer, offset: Point) -> Result<(), BoardError> {
        self.grass.overlay(&cells.given_to(Strain::First), offset)
    }

    fn erase(&mut self, area: Rect) {
        self.grass.erase(area);
    }

    fn markers(&self) -> &[Marker] {
        self.herds.all()
    }

    fn markers_mut(&mut self) -> Option<&mut dyn Markers> {
        Some(&mut self.herds)
    }

    fn rules(&self) -> Rules {
        self.grass.rules()
    }

    fn setting(&self, setting: &Setting) -> f64 {
        self.settings.get(setting)
    }

    fn fill_random(&mut self, area: Rect, mut soup: Soup) -> Result<(), BoardError> {
        let sheep = self.starting_animals(&SHEEP_DENSITY, area);
        let wolves = self.starting_animals(&WOLF_DENSITY, area);
        Herds::check_size(sheep.saturating_add(wolves))?;

        soup.two_strains = false;
        self.grass.fill(area, soup)?;
        self.seed = soup.seed;

        let grid = self.grid();
        for part in grid.parts(area) {
            self.herds.remove_in(part.area);
        }

        let mut rng = SeededRng::new(soup.seed, ANIMAL_PLACING_STREAM);
        let mut animals = Vec::with_capacity(sheep + wolves);
        for (species, count) in [(SHEEP, sheep), (WOLF, wolves)] {
            for _ in 0..count {
                let animal = newborn(species, rng.point_in(area));
                animals.push(animal.placed(grid, Point::default())?);
            }
        }
        self.herds.add(&animals)
    }
}
