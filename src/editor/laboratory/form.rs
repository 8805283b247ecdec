//! The parameters of the next run, as the user has set them so far.

use std::sync::Arc;

use super::contestant::Contestant;
use super::question::Question;
use super::sweep_form::SweepForm;
use crate::editor::document::Document;
use crate::editor::error::sentence;
use crate::editor::library::Shape;
use crate::editor::permissions::Permissions;
use crate::engine::{RuleError, Rules, Strain};
use crate::lab::census::{CensusOf, Soups};
use crate::lab::experiment::InputPattern;
use crate::lab::{AnyRun, Breeding, Goal, Match, Scoring};
use crate::pattern::Pattern;
use crate::world::parse_generations;

/// More would not fit in the grid of pairings.
pub const MAX_ENTRANTS: usize = 64;
const USUAL_ENTRANTS: [&str; 4] = ["acorn", "diehard", "glider", "r-pentomino"];
const USUAL_SOUPS: u64 = 10_000;

/// It has a part for each question, so that going to another loses nothing. The seeds and rules in
/// those parts give way to the form's own.
#[derive(Clone, Debug)]
pub struct LabForm {
    pub question: Question,
    /// Empty for a fresh one.
    pub seed: String,
    pub rule: String,
    /// User 2's, or the second shape's. Empty for the same.
    pub second_rule: String,
    /// Whether shapes that are meant for different rules each play under their own.
    pub keeps_own_rules: bool,
    pub reproduction: bool,
    pub kill: bool,
    pub conversion: bool,
    /// What it last took from a board. The user's own choices stand until that changes.
    pub(super) followed: Option<(Rules, Scoring)>,

    pub contestants: [Contestant; 2],
    /// Until the user has chosen, the contestants follow what is on the board.
    pub has_chosen_contestants: bool,
    pub entrants: Vec<Contestant>,
    pub matches: Match,
    pub sweep: SweepForm,
    pub species: SweepForm,
    /// Whether a census counts soups, and not the board.
    pub counts_soups: bool,
    /// Their limit of generations is the board's too.
    pub soups: Soups,
    pub breeding: Breeding,
    /// With none, the seeds play each other.
    pub opponents: Vec<Contestant>,
}

impl Default for LabForm {
    fn default() -> Self {
        let rules = Rules::default();
        let mut matches = Match::new(0);
        matches.trials = 1000;
        Self {
            question: Question::Match,
            seed: String::new(),
            rule: rules.life.to_string(),
            second_rule: String::new(),
            keeps_own_rules: true,
            reproduction: rules.reproduction,
            kill: rules.kill,
            conversion: rules.conversion,
            followed: None,
            contestants: ["r-pentomino", "acorn"].map(built_in),
            has_chosen_contestants: false,
            entrants: USUAL_ENTRANTS.map(built_in).into(),
            matches,
            sweep: SweepForm::default(),
            species: SweepForm::for_species(),
            counts_soups: true,
            soups: Soups::new(USUAL_SOUPS, 0),
            breeding: Breeding::new(0),
            opponents: Vec::new(),
        }
    }
}

fn built_in(name: &str) -> Contestant {
    contestant_of(Pattern::built_in(name).unwrap_or_default())
}

fn contestant_of(pattern: Pattern) -> Contestant {
    match Shape::loaded(Arc::new(pattern), None) {
        Some(shape) => Contestant::of_shape(&shape),
        None => Contestant::Board,
    }
}

/// A shape of an earlier run, as meant for the rules that it had.
fn earlier_contestant(input: &InputPattern, rules: Rules) -> Contestant {
    contestant_of(input.pattern().clone().with_rules(rules))
}

impl LabForm {
    /// Takes the rules of the board that the user comes from, and offers its shapes.
    pub(super) fn follow(&mut self, document: &Document, scoring: Scoring) {
        if !can_study(document) {
            return;
        }
        let rules = document.board().rules();
        if self.followed.replace((rules, scoring)) != Some((rules, scoring)) {
            self.set_rules(rules);
            self.matches.scoring = scoring;
            if !self.sweep.rules.contains(',') {
                self.sweep.rules.clone_from(&self.rule);
            }
        }
        if self.has_chosen_contestants {
            return;
        }

        let is_alive = document.status().counts.population().map(|cells| cells > 0);
        self.contestants = match is_alive {
            _ if document.selection().is_some() => [Contestant::Selection, built_in("acorn")],
            [true, true] => Strain::BOTH.map(Contestant::Strain),
            [false, false] => Self::default().contestants,
            _ => [Contestant::Board, built_in("acorn")],
        };
    }

    fn set_rules(&mut self, rules: Rules) {
        self.rule = rules.life.to_string();
        self.reproduction = rules.reproduction;
        self.kill = rules.kill;
        self.conversion = rules.conversion;
        self.second_rule.clear();
        if rules.has_two_rules() {
            self.second_rule = rules.rule_of(Strain::Second).to_string();
        }
    }

    /// Takes the parameters of an earlier run.
    pub(super) fn fill_from(&mut self, run: &AnyRun) {
        self.question = Question::of(run);
        let inputs = run.common().inputs();
        match run {
            AnyRun::Analysis(_) | AnyRun::Mutualists(_) => {}
            AnyRun::Tournament(run) => {
                let tournament = run.parameters();
                self.matches = tournament.matches;
                self.set_rules(self.matches.rules);
                self.seed = self.matches.seed.to_string();
                self.keeps_own_rules = true;
                let entrant_of = |(index, input)| {
                    let rule = tournament.rule_of(index);
                    earlier_contestant(input, tournament.matches.rules.with_shared_rule(rule))
                };
                self.set_entrants(inputs.iter().enumerate().map(entrant_of).collect());
            }
            AnyRun::Sweep(run) => {
                *self.sweep_form_mut() = SweepForm::of(run.parameters());
                self.seed = run.parameters().seed.to_string();
            }
            AnyRun::Census(run) => self.fill_from_census(run.parameters()),
            AnyRun::Breeding(run) => {
                self.breeding = run.parameters().breeding().clone();
                self.breeding.ramp_generations = None;
                self.set_rules(self.breeding.rules);
                self.seed = self.breeding.seed.to_string();
                let opponent_of = |input| earlier_contestant(input, self.breeding.rules);
                self.opponents = inputs.iter().map(opponent_of).collect();
            }
        }
    }

    fn set_entrants(&mut self, entrants: Vec<Contestant>) {
        if self.question == Question::Tournament {
            self.entrants = entrants;
        } else if let Ok(contestants) = entrants.try_into() {
            self.contestants = contestants;
            self.has_chosen_contestants = true;
        }
    }

    fn fill_from_census(&mut self, census: &CensusOf) {
        self.counts_soups = census.soups().is_some();
        match census {
            CensusOf::Soups(soups) => {
                self.soups = *soups;
                self.set_rules(soups.rules);
                self.seed = soups.seed.to_string();
            }
            CensusOf::Board { generations, .. } => self.soups.generations = *generations,
        }
    }

    pub(super) fn rules(&self) -> Result<Rules, RuleError> {
        let mut second_rule = None;
        if self.takes_second_rule() && !self.second_rule.trim().is_empty() {
            second_rule = Some(self.second_rule.trim().parse()?);
        }
        let rules = Rules {
            life: self.rule.trim().parse()?,
            second_rule,
            reproduction: self.reproduction,
            kill: self.kill,
            conversion: self.conversion,
        };
        rules.checked()
    }

    /// A tournament has no second shape to give it to.
    pub fn takes_second_rule(&self) -> bool {
        self.question != Question::Tournament
    }

    pub fn is_sweep(&self) -> bool {
        matches!(self.question, Question::Sweep | Question::Species)
    }

    /// The lists of its question, if that is a sweep.
    pub(super) fn sweep_form(&self) -> &SweepForm {
        match self.question {
            Question::Species => &self.species,
            _ => &self.sweep,
        }
    }

    pub fn sweep_form_mut(&mut self) -> &mut SweepForm {
        match self.question {
            Question::Species => &mut self.species,
            _ => &mut self.sweep,
        }
    }

    /// Whether the shapes of a match or a tournament may be meant for different rules. Whose cells a
    /// selection has is not known until they are fetched.
    pub fn offers_own_rules(&self) -> bool {
        let of_board = self.followed.map(|(rules, _)| rules).unwrap_or_default();
        let mut rules = Vec::new();
        for contestant in self.shapes() {
            match contestant {
                Contestant::Strain(strain) => rules.push(of_board.rule_of(*strain)),
                Contestant::Library(shape) => {
                    let rule = shape.pattern().and_then(|pattern| pattern.only_rule());
                    rules.push(rule.unwrap_or_default());
                }
                Contestant::Selection | Contestant::Board => rules.extend(of_board.pair()),
            }
        }
        self.question != Question::Breeding && rules.iter().any(|&rule| rule != rules[0])
    }

    /// Whether the shapes' own rules take the place of those that are typed.
    pub fn uses_own_rules(&self) -> bool {
        self.keeps_own_rules && self.offers_own_rules()
    }

    /// The seed that was typed, if it is one.
    pub(super) fn typed_seed(&self) -> Option<u64> {
        parse_generations(&self.seed).ok()
    }

    /// Whether its question is about the board, under the board's own rules.
    pub fn studies_the_board(&self) -> bool {
        let is_board_census = self.question == Question::Census && !self.counts_soups;
        is_board_census || self.question.needs_only_the_board()
    }

    /// The shapes that its question is about.
    pub(super) fn shapes(&self) -> &[Contestant] {
        match self.question {
            Question::Match => &self.contestants,
            Question::Tournament => &self.entrants,
            Question::Breeding if self.breeding.goal == Goal::Victory => &self.opponents,
            _ => &[],
        }
    }

    pub(super) fn uses_the_board(&self) -> bool {
        let mut shapes = self.shapes().iter();
        self.studies_the_board() || shapes.any(|contestant| contestant.shape().is_none())
    }

    /// Says that a shape will not play under the rules that it was saved with, if one will not.
    pub fn caution(&self) -> Option<String> {
        let rules = self.rules().ok()?;
        for (index, contestant) in self.shapes().iter().enumerate() {
            let Some(pattern) = contestant.shape().and_then(Shape::pattern) else {
                continue;
            };
            let own = pattern.only_rule().unwrap_or_default();
            let rule = match self.question {
                _ if self.uses_own_rules() => own,
                Question::Breeding => rules.rule_of(Strain::Second),
                _ => rules.pair()[index.min(1)],
            };

            let meant_for = pattern.rules().with_shared_rule(own);
            let plays_under = rules.with_shared_rule(rule);
            if meant_for != plays_under {
                let name = pattern.name();
                return Some(format!(
                    "{name} is meant for {meant_for}, but plays under {plays_under}."
                ));
            }
        }
        None
    }

    /// Why it cannot run as it stands, and what to try instead.
    pub fn objection(&self, document: &Document) -> Option<String> {
        if self.uses_the_board() && !can_study(document) {
            return Some(
                "This takes cells from a board of two strains, outside a duel. Go to such a board first.".into(),
            );
        }
        if self.studies_the_board() {
            return Contestant::Board.objection(document);
        }
        if !self.seed.trim().is_empty() && self.typed_seed().is_none() {
            return Some(
                "Type the seed as a whole number, or leave it empty for a fresh one.".into(),
            );
        }
        if self.is_sweep() {
            return Some(sentence(&self.sweep_form().sweep().err()?.to_string()));
        }
        if let Err(error) = self.rules() {
            return Some(sentence(&error.to_string()));
        }
        if self.question == Question::Tournament && self.entrants.len() < 2 {
            return Some("A tournament takes two shapes or more. Add some.".into());
        }
        let mut shapes = self.shapes().iter();
        shapes.find_map(|contestant| contestant.objection(document))
    }
}

fn can_study(document: &Document) -> bool {
    document.board().kind().has_strains && Permissions::of(document).look_ahead
}
