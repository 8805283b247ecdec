//! Evolves seeds that win in the [`arena`](super::arena), by Turney's Model-S.
//!
//! The *population* starts as random *founders*. At each *birth* a child of a fit member plays its
//! games, and replaces the least fit member. A *generation* is as many births as there are members,
//! and the *elite* is the fittest quarter.

mod checkpoint;
mod parameters;
mod population;
mod report;
mod speculation;
#[cfg(test)]
mod tests;
mod variation;

pub use self::checkpoint::CheckpointError;
pub use self::parameters::{Breeding, MAX_GENERATIONS, MAX_POPULATION, MIN_POPULATION};
use self::parameters::{CheckedBreeding, RandomStream};
use self::population::Member;
pub use self::report::EliteReport;
use self::speculation::{PredictedChild, SpeculativeBirths};
pub use self::variation::Variation;
use super::arena::{Game, POINTS_A_PAIR, Seed};
use crate::engine::{Board, BoardError, Progress};
use crate::pattern::{Notes, Pattern};

/// One child is played ahead for every so many seeds. More would often be mispredicted.
const SEEDS_A_PREDICTION: u64 = 25;
const MAX_LOOKAHEAD: u64 = 32;

/// A run of breeding, a generation at a time. It uses all cores, whose number changes no result.
///
/// ```
/// use duolife::{Breeder, Breeding, Progress};
///
/// let mut parameters = Breeding::new(7);
/// parameters.population = 4;
/// parameters.generations = 1;
///
/// let mut breeder = Breeder::new(parameters)?;
/// while let Some(report) = breeder.next_generation(&Progress::default())? {
///     println!("{}: {}", report.generation, report.fitness);
/// }
/// assert_eq!(breeder.elite()?[0].name(), "Champion 1");
/// # Ok::<(), duolife::BoardError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Breeder {
    plan: CheckedBreeding,
    /// How many seeds there have been, founders included.
    births: u64,
    members: Vec<Member>,
    /// One for each finished generation.
    reports: Vec<EliteReport>,
    speculation: SpeculativeBirths,
    /// How many children are predicted and played ahead. It changes the speed, and nothing else.
    lookahead: u64,
}

impl Breeder {
    /// A run that has not begun.
    ///
    /// # Errors
    /// The parameters are past a limit, or an opponent is empty or has a side over 200.
    pub fn new(parameters: Breeding) -> Result<Self, BoardError> {
        let plan = CheckedBreeding::new(parameters)?;
        let lookahead = plan.parameters.population.div_ceil(SEEDS_A_PREDICTION);
        Ok(Self {
            lookahead: lookahead.min(MAX_LOOKAHEAD),
            plan,
            births: 0,
            members: Vec::new(),
            reports: Vec::new(),
            speculation: SpeculativeBirths::default(),
        })
    }

    /// Breeds to the end of the next generation, from 0 on, or gives `None` once the run is over.
    /// `progress` shows the share of the whole run.
    ///
    /// # Errors
    /// It was cancelled. The seeds born so far are kept, and a later call goes on from there.
    pub fn next_generation(
        &mut self,
        progress: &Progress,
    ) -> Result<Option<EliteReport>, BoardError> {
        let generation = self.reports.len() as u64;
        if generation > self.plan.parameters.generations {
            return Ok(None);
        }

        progress.begin(self.plan.all_births());
        progress.advance(self.births);
        while self.births < self.plan.births_by(generation) {
            self.give_birth(progress)?;
            progress.advance(1);
        }

        let elite = population::elite(&self.members);
        let report = EliteReport::measure(generation, &elite, &self.plan, progress)?;
        self.reports.push(report);
        Ok(Some(report))
    }

    /// The fittest quarter as it stands, best first. As RLE, each keeps its whole frame.
    ///
    /// # Errors
    /// A shape is past a limit of the engine.
    pub fn elite(&self) -> Result<Vec<Pattern>, BoardError> {
        let mut shapes = Vec::new();
        for (rank, member) in (1..).zip(population::elite(&self.members)) {
            let notes = Notes::new(&format!("Champion {rank}"), "", &self.pedigree(member));
            let shape = member.seed.to_pattern()?;
            shapes.push(
                shape
                    .with_rules(self.plan.parameters.rules)
                    .with_notes(notes),
            );
        }
        Ok(shapes)
    }

    /// The start of a game in which the fittest seed is the first strain. The second is the first
    /// fixed opponent, or else a shuffle of it.
    pub(crate) fn exhibition(&self) -> Result<Option<Board>, BoardError> {
        let Some(&leader) = population::elite(&self.members).first() else {
            return Ok(None);
        };
        let mut rng = self.plan.rng(RandomStream::Exhibition, leader.birth, 0);
        let shuffle = variation::shuffled(&leader.seed, &mut rng);
        let rival = self.plan.opponents.first().unwrap_or(&shuffle);

        let game = Game::random([&leader.seed, rival], &mut rng);
        game.board(self.plan.parameters.rules).map(Some)
    }

    pub(crate) fn parameters(&self) -> &Breeding {
        &self.plan.parameters
    }

    /// How many the elite are once the population is full.
    pub(crate) fn elite_size(&self) -> usize {
        population::elite_size(self.plan.parameters.population as usize)
    }

    /// The generations that are finished, in order.
    pub(crate) fn reports(&self) -> &[EliteReport] {
        &self.reports
    }

    /// Whether both runs have the same fixed opponents, or none.
    pub(crate) fn has_opponents_of(&self, other: &Self) -> bool {
        self.plan.opponents == other.plan.opponents
    }

    fn pedigree(&self, member: &Member) -> String {
        let parameters = &self.plan.parameters;
        let rivals = if parameters.against.is_empty() {
            "its population"
        } else {
            "the shapes that it answers"
        };
        format!(
            "Bred by {} with seed {}, in a population of {}. Born in generation {} of {}.\n\
             Its mean result in the arena against {rivals} was {:.3}.",
            parameters.variation,
            parameters.seed,
            parameters.population,
            member.birth / parameters.population,
            parameters.generations,
            member.fitness()
        )
    }

    fn give_birth(&mut self, progress: &Progress) -> Result<(), BoardError> {
        let child = self.child(self.births);
        loop {
            progress.check()?;
            if let Some(prediction) = self.speculation.take(&child) {
                self.admit(prediction);
                return Ok(());
            }
            self.predict_children(progress)?;
        }
    }

    /// The seed that a birth gives if the population stays as it is until then.
    fn child(&self, birth: u64) -> Seed {
        let mut rng = self.plan.rng(RandomStream::Birth, birth, 0);
        if birth < self.plan.parameters.population {
            return variation::founder(&mut rng);
        }
        let max_area = self.plan.max_area(birth);
        variation::child(
            &self.members,
            self.plan.parameters.variation,
            max_area,
            &mut rng,
        )
    }

    fn predict_children(&mut self, progress: &Progress) -> Result<(), BoardError> {
        // No child can be predicted before all the founders are there.
        let founders = self.plan.parameters.population;
        let horizon = if self.births < founders {
            founders
        } else {
            self.plan.all_births()
        };

        let births = self.births..horizon.min(self.births + self.lookahead);
        let children = births.map(|birth| self.child(birth)).collect();
        self.speculation
            .expect(self.births, children, &self.members, &self.plan, progress)
    }

    /// Adds a child to the population, in place of the least fit seed once the population is full.
    fn admit(&mut self, prediction: PredictedChild) {
        let place = if self.births < self.plan.parameters.population {
            self.members.len()
        } else {
            population::least_fit(&self.members)
        };
        let newcomer = Member {
            birth: prediction.birth,
            seed: prediction.seed,
            points: Vec::new(),
        };
        population::put_member(&mut self.members, place, newcomer);
        self.births += 1;

        if !self.plan.opponents.is_empty() {
            let game_pairs = 0..prediction.points.len() as u64;
            self.members[place].points = game_pairs
                .map(|game_pair| prediction.points[&game_pair])
                .collect();
            return;
        }

        let mut earned = prediction.points;
        earned.insert(prediction.birth, POINTS_A_PAIR / 2);
        let points = self.members.iter().map(|rival| earned[&rival.birth]);
        self.members[place].points = points.collect();
        population::share_points(&mut self.members, place);
    }
}
