//! Evolves seeds by Turney's Model-S, to win in the [`arena`](super::arena) or to be partners.
//!
//! The *population* starts as random *founders*. At each *birth* a child of a fit member plays its
//! games, and replaces the least fit member. A *generation* is as many births as there are members,
//! the *elite* is the fittest quarter, and the *champion* is the fittest of all.

mod choices;
mod experiment;
mod migrate;
mod parameters;
mod partnership;
mod population;
mod report;
mod speculation;
mod state;
mod table;
#[cfg(test)]
mod tests;
mod variation;

pub use self::choices::{Goal, Variation};
pub use self::experiment::BreedingExperiment;
pub use self::migrate::migrate;
pub use self::parameters::{Breeding, MAX_GENERATIONS, MAX_POPULATION, MIN_POPULATION};
use self::parameters::{CheckedBreeding, RandomStream};
use self::partnership::PartnershipScorer;
use self::population::Member;
pub use self::report::EliteReport;
use self::speculation::{PredictedChild, SpeculativeBirths};
pub use self::state::BreedingState;
use super::arena::{Arena, POINTS_A_PAIR, Seed};
use crate::engine::{BoardError, Progress};
use crate::pattern::Pattern;

/// One child is played ahead for every so many seeds. More would often be mispredicted.
const SEEDS_A_PREDICTION: u64 = 25;
const MAX_LOOKAHEAD: u64 = 32;
/// The threads that one child's games can keep busy.
const THREADS_A_CHILD: usize = 4;

/// A run of breeding, a generation at a time. Games in the arena use all cores, whose number changes
/// no result.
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
    state: BreedingState,
    speculation: SpeculativeBirths,
    /// The most children that are predicted and played ahead. It changes the speed, and nothing else.
    lookahead: u64,
}

impl Breeder {
    /// A run that has not begun.
    ///
    /// # Errors
    /// The parameters are past a limit, an opponent is empty or has a side over 200, or a
    /// partnership has opponents.
    pub fn new(parameters: Breeding) -> Result<Self, BoardError> {
        Self::resume(parameters, BreedingState::default())
    }

    /// A run that goes on from `state`, if these parameters could have led there.
    pub(crate) fn resume(parameters: Breeding, state: BreedingState) -> Result<Self, BoardError> {
        let plan = CheckedBreeding::new(parameters)?;
        if !state.is_possible(&plan) {
            return Err(BoardError::ImpossibleBreedingState);
        }

        let lookahead = plan.parameters.population.div_ceil(SEEDS_A_PREDICTION);
        Ok(Self {
            lookahead: lookahead.min(MAX_LOOKAHEAD),
            plan,
            state,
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
        let generation = self.state.reports.len() as u64;
        if generation > self.plan.parameters.generations {
            return Ok(None);
        }

        progress.begin(self.plan.all_births());
        progress.advance(self.state.births);
        let mut scorer = PartnershipScorer::new(self.plan.parameters.rules);
        while self.state.births < self.plan.births_by(generation) {
            match self.plan.parameters.goal {
                Goal::Victory => self.bear_competitor(progress)?,
                Goal::Partnership => self.bear_partnership(&mut scorer, progress)?,
            }
            progress.advance(1);
        }

        let elite = population::elite(&self.state.members);
        let report = EliteReport::measure(generation, &elite, &self.plan, progress)?;
        let champion = elite.first().map(|member| member.seed.clone());
        self.state.reports.push(report);
        self.state.champions.push(champion);
        Ok(Some(report))
    }

    /// The fittest quarter as it stands, best first. As RLE, each keeps its whole frame.
    ///
    /// # Errors
    /// A shape is past a limit of the engine.
    pub fn elite(&self) -> Result<Vec<Pattern>, BoardError> {
        self.state.elite(self.parameters())
    }

    pub(crate) fn state(&self) -> &BreedingState {
        &self.state
    }

    pub(crate) fn parameters(&self) -> &Breeding {
        &self.plan.parameters
    }

    /// Whether both runs have the same fixed opponents, or none.
    pub(crate) fn has_opponents_of(&self, other: &Self) -> bool {
        self.plan.opponents == other.plan.opponents
    }

    fn bear_competitor(&mut self, progress: &Progress) -> Result<(), BoardError> {
        let child = self.child(self.state.births);
        loop {
            progress.check()?;
            if let Some(prediction) = self.speculation.take(&child) {
                self.admit_competitor(prediction);
                return Ok(());
            }
            self.predict_children(progress)?;
        }
    }

    fn bear_partnership(
        &mut self,
        scorer: &mut PartnershipScorer,
        progress: &Progress,
    ) -> Result<(), BoardError> {
        progress.check()?;
        let child = self.child(self.state.births);
        let gains = scorer.gains(&child, progress)?;
        self.admit(child, Some(gains));
        Ok(())
    }

    /// The seed that a birth gives if the population stays as it is until then.
    fn child(&self, birth: u64) -> Seed {
        let mut rng = self.plan.rng(RandomStream::Birth, birth, 0);
        let parameters = self.parameters();
        if birth < parameters.population {
            return variation::founder(parameters.goal, &mut rng);
        }
        let max_area = self.plan.max_area(birth);
        variation::child(&self.state.members, parameters, max_area, &mut rng)
    }

    fn predict_children(&mut self, progress: &Progress) -> Result<(), BoardError> {
        // No child can be predicted before all the founders are there.
        let founders = self.plan.parameters.population;
        let horizon = if self.state.births < founders {
            founders
        } else {
            self.plan.all_births()
        };

        let births = self.state.births..horizon.min(self.state.births + self.useful_lookahead());
        let children = births.map(|birth| self.child(birth)).collect();
        self.speculation.expect(
            self.state.births,
            children,
            &self.state.members,
            &self.plan,
            progress,
        )
    }

    /// The games of large seeds need no full batches, and a wrong guess wastes much time on them.
    /// So where those are common, no more children are played than the threads need.
    fn useful_lookahead(&self) -> u64 {
        let members = &self.state.members;
        let is_large = |member: &&Member| Arena::of([&member.seed; 2]).is_quick_for_few_games();
        if 4 * members.iter().filter(is_large).count() <= members.len() {
            return self.lookahead;
        }
        let children = rayon::current_num_threads().div_ceil(THREADS_A_CHILD);
        self.lookahead.min(children as u64)
    }

    /// Adds a child with no points to the population, in place of another seed once the
    /// population is full. Gives its place.
    fn admit(&mut self, seed: Seed, gains: Option<[i32; 2]>) -> usize {
        let place = if self.state.births < self.plan.parameters.population {
            self.state.members.len()
        } else {
            population::place_to_replace(&self.state.members, gains)
        };
        let newcomer = Member {
            birth: self.state.births,
            seed,
            points: Vec::new(),
            gains,
        };
        population::put_member(&mut self.state.members, place, newcomer);
        self.state.births += 1;
        place
    }

    fn admit_competitor(&mut self, prediction: PredictedChild) {
        let place = self.admit(prediction.seed, None);
        let members = &mut self.state.members;

        if !self.plan.opponents.is_empty() {
            let game_pairs = 0..prediction.points.len() as u64;
            members[place].points = game_pairs
                .map(|game_pair| prediction.points[&game_pair])
                .collect();
            return;
        }

        let mut earned = prediction.points;
        earned.insert(prediction.birth, POINTS_A_PAIR / 2);
        let points = members.iter().map(|rival| earned[&rival.birth]);
        members[place].points = points.collect();
        population::share_points(members, place);
    }
}
