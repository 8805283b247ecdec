//! Rule files with which Golly and LifeViewer run Duolife's own rules.
//!
//! Both also read such a file's text from the end of an RLE file.

use std::fmt;

use rustc_hash::FxHashMap;

use super::Pattern;
use super::rle::{needs_letters, two_strain_name};
use crate::engine::{Fate, Rules};
use crate::world::{CellState, DECAY, cell_of, next_decay_state, state_of};

/// Where each neighbor, in reading order, comes in the order that Golly's rule trees ask:
/// the four corners, then north, west, east and south, and last the cell itself.
const GOLLY_ORDER: [usize; 8] = [0, 4, 1, 5, 6, 2, 7, 3];

/// Starts a rule file, and is followed by the rule's name.
pub(super) const RULE_MARK: &str = "@RULE";
/// Every description has this, which tells Duolife's rule files from other people's.
pub(super) const CREDIT: &str = "from Duolife";

/// A node of a rule tree, which branches on one cell's state.
#[derive(Clone, PartialEq, Eq, Hash)]
struct RuleTreeNode {
    /// How many cells are left to branch on, with this one.
    level: usize,
    /// For each state, the next node, or at level 1 the cell's next state.
    children: Vec<usize>,
}

/// A rule as a decision tree. Equal nodes are shared, and the root comes last.
struct RuleTree {
    states: CellState,
    /// A neighbor in a higher state than this counts as one in this state.
    highest_distinct: CellState,
    nodes: Vec<RuleTreeNode>,
    numbers: FxHashMap<RuleTreeNode, usize>,
}

/// A cell's next state, from its own and its neighbors' in reading order.
type Transition<'a> = &'a dyn Fn(CellState, [CellState; 8]) -> CellState;

impl RuleTree {
    fn new(states: CellState, highest_distinct: CellState, transition: Transition<'_>) -> Self {
        let mut tree = Self {
            states,
            highest_distinct,
            nodes: Vec::new(),
            numbers: FxHashMap::default(),
        };
        tree.add_subtree(&mut Vec::new(), transition);
        tree
    }

    /// Adds the subtree for the neighbors answered so far, and gives its number.
    fn add_subtree(&mut self, answered: &mut Vec<CellState>, transition: Transition<'_>) -> usize {
        let level = GOLLY_ORDER.len() + 1 - answered.len();
        let mut children: Vec<usize> = Vec::new();
        for state in 0..self.states {
            if level == 1 {
                let neighbors = GOLLY_ORDER.map(|place| answered[place]);
                children.push(transition(state, neighbors).into());
            } else if state > self.highest_distinct {
                children.push(children[usize::from(self.highest_distinct)]);
            } else {
                answered.push(state);
                children.push(self.add_subtree(answered, transition));
                answered.pop();
            }
        }
        self.add_node(RuleTreeNode { level, children })
    }

    fn add_node(&mut self, node: RuleTreeNode) -> usize {
        if let Some(&number) = self.numbers.get(&node) {
            return number;
        }
        self.numbers.insert(node.clone(), self.nodes.len());
        self.nodes.push(node);
        self.nodes.len() - 1
    }
}

/// A rule file. It prints as the file's text.
pub struct GollyRule {
    name: String,
    description: String,
    tree: RuleTree,
    /// The lines of its `@COLORS` section.
    colors: &'static str,
}

impl GollyRule {
    /// The rule that a pattern's RLE or macrocell file names, unless Golly knows it already.
    pub fn of(pattern: &Pattern) -> Option<Self> {
        if pattern.kind() == DECAY {
            Some(Self::for_decay())
        } else if needs_letters(pattern) {
            Some(Self::for_strains(pattern.rules()))
        } else {
            None
        }
    }

    pub fn for_strains(rules: Rules) -> Self {
        let transition = |state, neighbors: [CellState; 8]| {
            let fate = Fate::of(cell_of(state), neighbors.map(cell_of), &rules);
            state_of(fate.next())
        };
        Self {
            name: two_strain_name(rules),
            description: format!("Two-strain {}", rules.without_switches()),
            tree: RuleTree::new(3, 2, &transition),
            colors: "1 56 152 236\n2 240 140 30",
        }
    }

    fn for_decay() -> Self {
        let transition = |state, neighbors: [CellState; 8]| {
            let live_neighbors = neighbors.iter().filter(|&&neighbor| neighbor != 0);
            next_decay_state(state, live_neighbors.count())
        };
        let states = DECAY.legend.len() as CellState + 1;
        Self {
            name: DECAY.lettered_rule.unwrap_or_default().to_owned(),
            description: DECAY.summary.to_owned() + ",",
            tree: RuleTree::new(states, 1, &transition),
            // Two colors on one line are the ends of a gradient over the live states.
            colors: "56 152 236 70 80 96",
        }
    }

    /// The name that Golly looks for in its rules folder.
    pub fn file_name(&self) -> String {
        format!("{}.rule", self.name)
    }
}

impl fmt::Display for GollyRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{RULE_MARK} {}\n", self.name)?;
        writeln!(f, "{} {CREDIT}.", self.description)?;
        writeln!(f, "To install it, save it in Golly's rules folder as")?;
        writeln!(f, "{}\n", self.file_name())?;

        writeln!(f, "@TREE\n")?;
        writeln!(f, "num_states={}", self.tree.states)?;
        writeln!(f, "num_neighbors={}", GOLLY_ORDER.len())?;
        writeln!(f, "num_nodes={}", self.tree.nodes.len())?;
        for node in &self.tree.nodes {
            write!(f, "{}", node.level)?;
            for child in &node.children {
                write!(f, " {child}")?;
            }
            writeln!(f)?;
        }

        writeln!(f, "\n@COLORS\n\n{}", self.colors)
    }
}

/// The text of the rule file for two strains.
pub fn golly_rule(rules: Rules) -> String {
    GollyRule::for_strains(rules).to_string()
}
