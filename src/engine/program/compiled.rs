//! Compiles rules into a program.

use rustc_hash::FxHashMap;

use super::inputs::{InputGroup, input_tables};
use super::instructions::Code;
use super::netlist::Netlist;
use super::synthesis::Synthesis;
use super::truth_table::TruthTable;
use crate::engine::{Rule, Rules, SeededRng, Strain};

/// Synthesis is tried again, and its shortest code kept, until it has made so many gates in all.
const GATE_BUDGET: usize = 300;
const MAX_ATTEMPTS: usize = 16;
/// A group of inputs takes about as long as this many instructions.
const GROUP_COST: usize = 8;

/// All that stepping by some rules reads at run time.
#[derive(Clone, Debug)]
pub struct Program {
    pub rules: Rules,
    /// Otherwise the cells are all of one strain, and their second plane is left as it is.
    pub(super) has_two_strains: bool,
    pub(super) has_ties: bool,
    /// Those that it reads besides the count.
    pub(super) input_groups: Vec<InputGroup>,
    pub(super) code: Code,
}

impl Program {
    /// For cells of both strains, whose rules have the same neighborhood.
    pub fn new(rules: Rules) -> Self {
        let Attempt { groups, code } = Problem::of(rules).quickest();
        Self {
            rules,
            has_two_strains: true,
            has_ties: rules.has_ties(),
            input_groups: groups,
            code,
        }
    }

    /// The program for cells that are all of one strain.
    pub fn for_only(&self, strain: Strain) -> Self {
        let mut program = if self.rules.has_two_rules() {
            Self::new(self.rules.rule_of(strain).into())
        } else {
            self.clone()
        };
        program.has_two_strains = false;
        program
    }
}

/// Some code, and the groups of inputs that it reads besides the count.
#[derive(Default)]
struct Attempt {
    groups: Vec<InputGroup>,
    code: Code,
}

impl Attempt {
    fn cost(&self) -> usize {
        self.code.instructions.len() + GROUP_COST * self.groups.len()
    }
}

/// What synthesis starts from, and what it has to reach.
struct Problem {
    inputs: Vec<TruthTable>,
    /// These tell apart what the count does not.
    groups: Vec<InputGroup>,
    /// Of the first strain's rule, and of the second's.
    answers: [TruthTable; 2],
}

impl Problem {
    fn of(rules: Rules) -> Self {
        let pair = rules.pair();
        let groups = if pair.iter().all(Rule::is_totalistic) {
            Vec::new()
        } else if pair.iter().all(Rule::is_isotropic) {
            InputGroup::OF_SHAPE.into()
        } else {
            vec![InputGroup::Neighbors]
        };
        Self {
            inputs: input_tables(rules.neighborhood()),
            groups,
            answers: pair.map(|rule| TruthTable::from_fn(|block| rule.middle_lives(block))),
        }
    }

    fn quickest(&self) -> Attempt {
        let mut rng = SeededRng::new(0, 0);
        let mut attempts = Vec::new();
        let mut gates_made = 0;
        while gates_made < GATE_BUDGET && attempts.len() < MAX_ATTEMPTS {
            let (groups, wanted) = self.some_sufficient_groups(&mut rng);
            let mut netlist = Netlist::new(self.inputs.clone(), signals_of(&groups));
            let mut synthesis = Synthesis::new(&mut netlist, &mut rng);
            let outputs = self
                .answers
                .map(|values| synthesis.add_output(values, wanted));

            gates_made += netlist.signal_count() - self.inputs.len();
            let code = Code::of(&netlist, outputs);
            attempts.push(Attempt { groups, code });
        }
        let quickest = attempts.into_iter().min_by_key(Attempt::cost);
        quickest.unwrap_or_default()
    }

    /// Drops groups in a random order, as long as the rest decide the answers. It gives those, with
    /// their [`distinct_blocks`](Self::distinct_blocks).
    fn some_sufficient_groups(&self, rng: &mut SeededRng) -> (Vec<InputGroup>, TruthTable) {
        let every_block = !TruthTable::FALSE;
        let mut kept = self.groups.clone();
        let mut blocks = self
            .distinct_blocks(&kept, every_block)
            .unwrap_or(every_block);

        let mut untried = self.groups.clone();
        while !untried.is_empty() {
            let dropped = untried.swap_remove(rng.below(untried.len() as u64) as usize);
            let mut rest = kept.clone();
            rest.retain(|&group| group != dropped);
            if let Some(distinct) = self.distinct_blocks(&rest, blocks) {
                kept = rest;
                blocks = distinct;
            }
        }
        (kept, blocks)
    }

    /// Of some blocks, the first of each set that the count and some groups cannot tell apart. There
    /// is none if such a set has different answers.
    fn distinct_blocks(&self, groups: &[InputGroup], blocks: TruthTable) -> Option<TruthTable> {
        let signals = signals_of(groups);
        let mut distinct = TruthTable::FALSE;
        let mut answers_by_values = FxHashMap::default();
        for block in blocks.blocks() {
            let mut values = 0u32;
            for &signal in &signals {
                values = values << 1 | u32::from(self.inputs[signal].has(block));
            }
            let answers = self.answers.each_ref().map(|table| table.has(block));
            match answers_by_values.insert(values, answers) {
                None => distinct.insert(block),
                Some(earlier) if earlier != answers => return None,
                Some(_) => {}
            }
        }
        Some(distinct)
    }
}

/// The inputs of the count and of some groups.
fn signals_of(groups: &[InputGroup]) -> Vec<usize> {
    let others = groups.iter().flat_map(|group| group.inputs());
    InputGroup::Count.inputs().chain(others).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::engine::program::inputs::INPUT_COUNT;
    use crate::testing::{any_rules, seeded};

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn a_program_reads_only_the_inputs_that_it_works_out(rules in any_rules()) {
            let program = Program::new(rules);

            let worked_out = signals_of(&program.input_groups);
            for instruction in program.code.instructions {
                let slot = instruction.slot as usize;
                prop_assert!(slot >= INPUT_COUNT || worked_out.contains(&slot));
            }
        }
    }
}
