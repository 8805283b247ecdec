//! A run's answer in a sentence, and what to try if it has none.

use super::summary::combination_name;
use crate::editor::error::sentence;
use crate::lab::analysis_experiment::AnalysisFindings;
use crate::lab::breed::BreedingExperiment;
use crate::lab::census::{CensusOf, count_objects};
use crate::lab::experiment::Run;
use crate::lab::mutualist_search::MutualistSearch;
use crate::lab::numerals::with_commas;
use crate::lab::sweep::Summary;
use crate::lab::tournament::{Competition, Tournament, standings};
use crate::lab::{AnyRun, EliteReport, Goal, Scoring, Sweep};

#[derive(Debug)]
pub struct Headline {
    pub answer: String,
    /// More about the answer, or what to try next.
    pub remarks: Vec<String>,
}

impl Headline {
    fn new(answer: impl Into<String>) -> Self {
        Self {
            answer: answer.into(),
            remarks: Vec::new(),
        }
    }

    fn with(mut self, remark: impl Into<String>) -> Self {
        self.remarks.push(remark.into());
        self
    }

    /// It is there from the start, so that what is below it does not move when the count rises.
    fn with_unfinished(self, unfinished: u64, limit: u64) -> Self {
        let count = with_commas(unfinished);
        let limit = with_commas(limit);
        self.with(format!(
            "Games that were cut off unfinished at {limit} generations: {count}."
        ))
    }
}

pub(super) fn headline_of(run: &AnyRun) -> Option<Headline> {
    if !run.common().has_results() {
        return None;
    }
    match run {
        AnyRun::Analysis(run) => run.results().as_ref().map(of_analysis),
        AnyRun::Mutualists(run) => of_search(run),
        AnyRun::Tournament(run) => of_tournament(run),
        AnyRun::Sweep(run) => of_sweep(run),
        AnyRun::Census(run) => Some(of_census(run)),
        AnyRun::Breeding(run) => of_breeding(run),
    }
}

fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

fn of_search(run: &Run<MutualistSearch>) -> Option<Headline> {
    let colorings = run.parameters().colorings(run.results()).ok()?;
    let headline = Headline::new(format!("Mutualists: {colorings}."));
    if colorings.found.is_empty() && run.is_finished() {
        return Some(headline.with(
            "Try a small shape that lasts by itself, such as a block, a beehive or a glider.",
        ));
    }
    Some(headline)
}

fn of_analysis(findings: &AnalysisFindings) -> Headline {
    let mut words = findings.description.as_str();
    // A code says nothing to most readers, so it has a place of its own.
    if findings.code.is_some()
        && let Some((before_code, _)) = words.rsplit_once(", ")
    {
        words = before_code;
    }

    let mut headline = match &findings.relationship {
        Some(relationship) => Headline::new(sentence(relationship)).with(sentence(words)),
        None => Headline::new(sentence(words)),
    };
    if let Some(period) = &findings.period {
        headline = headline.with(format!("Period: {period}."));
    }
    if findings.relationship.is_some() {
        return headline;
    }
    headline.with(
        "It has one strain, and helping takes two. Draw part of it as the other user, or ask which \
         colorings need each other.",
    )
}

fn of_tournament(run: &Run<Tournament>) -> Option<Headline> {
    let tournament = run.parameters();
    let ranking = standings(tournament.names(), run.results().tallies());
    let [leader, runner_up] = ranking.first_chunk()?;
    let rate = leader.win_rate();
    let next_rate = runner_up.win_rate();
    let shares = format!(
        "{} won {} of its {} games, and {} {}",
        leader.name,
        percent(rate.rate),
        with_commas(leader.trials()),
        runner_up.name,
        percent(next_rate.rate)
    );

    let mut headline = if rate.low <= next_rate.high {
        Headline::new("It is too close to call. More trials may tell.").with(format!("{shares}."))
    } else if tournament.competition == Competition::Match {
        Headline::new(format!("{} wins.", leader.name)).with(format!("{shares}."))
    } else {
        Headline::new(format!("{} is the best.", leader.name)).with(format!("{shares}."))
    };

    let total = run.results().total();
    if total.met == 0 {
        headline = headline
            .with("The shapes never met. Try a smaller board, or shapes that move or grow.");
    }
    let matches = tournament.matches;
    if matches.arena || matches.scoring == Scoring::Growth {
        return Some(headline);
    }
    Some(headline.with_unfinished(total.unfinished, matches.generations))
}

fn of_sweep(run: &Run<Sweep>) -> Option<Headline> {
    let sweep = run.parameters();
    let summaries = sweep.summaries(run.results());
    let rate = |summary: &Summary| summary.win_rates[0];
    let by_rate = |one: &&Summary, other: &&Summary| rate(one).rate.total_cmp(&rate(other).rate);
    let worst = summaries.iter().min_by(by_rate)?;
    let best = summaries.iter().max_by(by_rate)?;
    let share_of = |summary: &Summary| percent(rate(summary).rate);

    let combinations = sweep.combinations().len();
    let mut headline = if combinations > 1 && !run.is_finished() {
        let begun = summaries.len();
        Headline::new(format!(
            "Results for {begun} of the {combinations} combinations."
        ))
        .with("They are played in turn, so the comparison is not complete.")
    } else if combinations == 1 {
        let coexist = percent(best.coexist_rate.rate);
        Headline::new(format!(
            "User 1 wins {} of the soups, and both strains last in {coexist}.",
            share_of(best)
        ))
    } else if rate(best).low <= rate(worst).high {
        let range = format!(
            "User 1 wins from {} to {} of the soups",
            share_of(worst),
            share_of(best)
        );
        Headline::new("These settings make no clear difference.")
            .with(format!("{range}. More trials may show one."))
    } else {
        let answer = format!(
            "User 1 wins from {} to {} of the soups.",
            share_of(worst),
            share_of(best)
        );
        let least = combination_name(worst.combination, sweep);
        let most = combination_name(best.combination, sweep);
        Headline::new(answer).with(format!(
            "The least is with {least}, and the most with {most}."
        ))
    };

    if run.results().iter().all(|end| end.population == [0, 0]) {
        headline = headline.with("Every soup died out. Try a density near 35%, or another rule.");
    }
    let unfinished = summaries.iter().map(|summary| summary.unfinished).sum();
    Some(headline.with_unfinished(unfinished, sweep.generations))
}

fn of_census(run: &Run<CensusOf>) -> Headline {
    let entries = run.results().entries();
    let (objects, unsettled): (Vec<_>, Vec<_>) =
        entries.iter().partition(|entry| entry.code.is_some());
    let Some(commonest) = objects.first() else {
        if unsettled.is_empty() {
            return Headline::new("Everything died out.").with("Try more cells, or another rule.");
        }
        return Headline::new("Nothing settled.")
            .with("Allow more generations, or try another rule. A gun or a puffer never settles.");
    };

    let count = with_commas(count_objects(&entries));
    let kinds = with_commas(objects.len() as u64);
    let mixed = with_commas(objects.iter().map(|entry| entry.mixed).sum());
    let mutualists = with_commas(objects.iter().map(|entry| entry.mutualists).sum());
    let answer = match commonest.name {
        Some(name) => format!("The commonest object is the {name}."),
        None => "The commonest object has no name.".to_owned(),
    };
    let unsettled = with_commas(unsettled.iter().map(|entry| entry.count).sum());
    Headline::new(answer).with(format!(
        "Objects: {count}, of {kinds} kinds. Mixed: {mixed}. Mutualists: {mutualists}. Unsettled: {unsettled}."
    ))
}

fn of_breeding(run: &Run<BreedingExperiment>) -> Option<Headline> {
    let breeding = run.parameters().breeding();
    let reports = run.results().reports();
    let first = reports.first()?;
    let last = reports.last()?;
    if breeding.goal == Goal::Partnership {
        return Some(of_partnership(first, last));
    }

    let rivals = if breeding.against.is_empty() {
        "shuffles of themselves"
    } else {
        "their opponents"
    };
    let answer = format!(
        "The fittest seeds score {} against {rivals}.",
        percent(last.fitness)
    );
    let founders = percent(first.fitness);
    Some(Headline::new(answer).with(format!(
        "The fittest of the random founders scored {founders}."
    )))
}

fn of_partnership(first: &EliteReport, last: &EliteReport) -> Headline {
    if last.fitness <= 0.0 {
        let advice = "Breed for longer, or try a larger population or another rule.";
        return Headline::new("No partnership has been found.").with(advice);
    }
    Headline::new("Both strains gain from company.").with(format!(
        "Among the fittest seeds, the smaller gain averages {:.0} cells, up from {:.0}.",
        last.fitness, first.fitness
    ))
}
