//! An analysis as an experiment. The first unit is the analysis itself, and each later one is a
//! number to try in the search of its colorings.

use serde::{Deserialize, Serialize};

use super::analysis::Analysis;
use super::colorings::{ColoringFinds, Colorings};
use super::comparison::PopulationSample;
use super::experiment::{Argument, Detail, Experiment, Extent, Fields, InputPattern, Table, Units};
use super::numerals::with_commas;
use super::unwrap_torus::joined_across_seam;
use crate::engine::{BoardError, Progress};
use crate::pattern::Pattern;

const MAX_FINDS: usize = 1000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Study {
    pub board: InputPattern,
    /// The seed of the search for mutualistic colorings, if there is to be one.
    pub colorings_seed: Option<u64>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StudyResults {
    pub findings: Option<StudyFindings>,
    numbers_tried: u64,
    colorings: ColoringFinds,
}

/// An [`Analysis`], in words.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StudyFindings {
    pub description: String,
    pub code: Option<String>,
    /// None if the description has said it all.
    pub period: Option<String>,
    /// None for a shape of one strain.
    pub relationship: Option<String>,
    pub samples: Vec<PopulationSample>,
}

impl StudyFindings {
    fn of(analysis: Analysis) -> Self {
        let period = match analysis.period {
            Some(period) => Some(period.to_string()),
            None if analysis.classification.is_known() => None,
            None => Some(format!(
                "none within {} generations",
                with_commas(analysis.period_limit)
            )),
        };
        let has_both_strains = analysis.shape.has_both_strains();
        Self {
            description: analysis.classification.to_string(),
            code: analysis.code().map(str::to_owned),
            period,
            relationship: has_both_strains.then(|| analysis.comparison.to_string()),
            samples: analysis.comparison.samples,
        }
    }
}

impl Study {
    /// The live cells in one piece, with the board's rules.
    pub fn shape(&self) -> Result<Pattern, BoardError> {
        let board = self.board.pattern().to_board()?;
        let (cells, _) = joined_across_seam(&board)?;
        Ok(Pattern::from_layer(cells).with_rules(board.rules()))
    }

    /// The search as far as it has come, if there is one.
    pub fn search(&self, results: &StudyResults) -> Result<Option<Colorings>, BoardError> {
        let Some(seed) = self.colorings_seed else {
            return Ok(None);
        };
        let shape = self.shape()?;
        let mut search = Colorings::new(&shape, shape.rules(), None, seed)?;
        search.add(results.colorings.clone());
        Ok(Some(search))
    }

    fn empty_search(&self) -> Result<Option<Colorings>, BoardError> {
        self.search(&StudyResults::default())
    }
}

impl Experiment for Study {
    const IS_SEQUENTIAL: bool = true;

    type Results = StudyResults;
    type Cache = ();

    fn units(&self) -> Result<u64, BoardError> {
        let search = self.empty_search()?;
        Ok(1 + search.map_or(0, |search| search.numbers_to_try()))
    }

    fn run(
        &self,
        units: Units,
        results: &mut StudyResults,
        (): &mut (),
        progress: &Progress,
    ) -> Result<(), BoardError> {
        if results.findings.is_none() {
            let board = self.board.pattern().to_board()?;
            results.findings = Some(StudyFindings::of(Analysis::of(&board, None, progress)?));
        }
        let Some(search) = self.empty_search()? else {
            return Ok(());
        };

        let numbers = results.numbers_tried..units.turns.end - 1;
        let finds = search.try_range(numbers.clone(), progress)?;
        results.numbers_tried = numbers.end;
        results.colorings.tried += finds.tried;
        results.colorings.at_limit += finds.at_limit;
        results.colorings.found.extend(finds.found);
        results.colorings.found.sort();
        Ok(())
    }

    fn finished_units(&self, results: &StudyResults) -> u64 {
        results
            .numbers_tried
            .saturating_add(results.findings.is_some().into())
    }

    fn extent(&self, results: &StudyResults) -> Extent {
        match self.empty_search() {
            Ok(Some(search)) => Extent {
                done: results.colorings.tried,
                total: search.total(),
                noun: "colorings",
            },
            _ => Extent {
                done: self.finished_units(results),
                total: 1,
                noun: "shapes",
            },
        }
    }

    /// Its only shard is the whole.
    fn merge(&self, mut shards: Vec<StudyResults>) -> StudyResults {
        shards.pop().unwrap_or_default()
    }

    fn could_produce(&self, _: Units, results: &StudyResults) -> bool {
        let Extent { total, .. } = self.extent(results);
        let finds = &results.colorings;
        (results.findings.is_some() || results.numbers_tried == 0)
            && finds.tried <= total
            && finds.at_limit <= finds.tried
            && finds.found.iter().all(|&number| number < total)
    }

    fn table<'a>(&'a self, results: &'a StudyResults, _: Detail) -> Box<dyn Table + 'a> {
        let findings = results.findings.as_ref();
        Box::new(PopulationsTable {
            study: self,
            samples: findings.map_or(&[], |findings| &findings.samples),
        })
    }

    fn method(&self, results: &StudyResults) -> Fields {
        let findings = results.findings.as_ref();
        let relationship = findings.and_then(|findings| findings.relationship.as_ref());
        Fields::default()
            .with_rules(self.board.pattern().rules())
            .with("relationship", relationship)
    }

    fn finds(&self, results: &StudyResults) -> Result<Vec<Pattern>, BoardError> {
        let Some(search) = self.search(results)? else {
            return Ok(Vec::new());
        };
        Ok((0..MAX_FINDS)
            .map_while(|index| search.shape(index))
            .collect())
    }

    fn command(&self) -> &'static str {
        "analyze"
    }

    fn arguments(&self) -> Vec<Argument> {
        let mut arguments = vec![Argument::Inputs];
        if let Some(seed) = self.colorings_seed {
            arguments.extend([
                Argument::Switch("--colorings"),
                Argument::value("--seed", seed),
            ]);
        }
        arguments
    }

    fn inputs(&self) -> &[InputPattern] {
        std::slice::from_ref(&self.board)
    }
}

/// A row for each generation at which the strains were counted.
struct PopulationsTable<'a> {
    study: &'a Study,
    samples: &'a [PopulationSample],
}

impl Table for PopulationsTable<'_> {
    fn row_count(&self) -> usize {
        self.samples.len()
    }

    fn headings(&self) -> Vec<&'static str> {
        PopulationSample::HEADINGS.into()
    }

    fn is_text(&self, _: usize) -> bool {
        false
    }

    fn row(&self, index: usize) -> Vec<String> {
        self.samples[index].columns().map(with_commas).into()
    }

    fn notes(&self) -> Vec<String> {
        vec![format!("Rules: {}", self.study.board.pattern().rules())]
    }

    fn csv_headings(&self) -> Vec<&'static str> {
        PopulationSample::CSV_HEADINGS.into()
    }

    fn csv_row(&self, index: usize) -> Vec<String> {
        self.samples[index]
            .columns()
            .map(|number| number.to_string())
            .into()
    }

    fn json_line(&self, index: usize) -> Option<Fields> {
        let sample = self.samples[index];
        let line = Fields::default()
            .with("generation", sample.generation)
            .with("together", sample.together)
            .with("alone", sample.alone);
        Some(line)
    }
}
