//! The rule editor: each user's rule, as far as it has been designed.

use rustc_hash::FxHashMap;

use crate::engine::{
    Block, Board, BoardError, Case, Grid, Neighborhood, Rect, Rule, RuleError, Rules, Soup, Strain,
};

/// The side of the board on which the two species are tried against each other.
const PREVIEW_SIDE: u32 = 40;
const PREVIEW_DENSITY: f64 = 0.375;

/// Some of the blocks of a rule, which one toggle turns on and off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Condition {
    /// Whether it is one for survival, and not for birth.
    pub is_alive: bool,
    pub count: usize,
    /// With none, it is every arrangement of that many neighbors.
    pub case: Option<&'static Case>,
}

impl Condition {
    fn has(self, block: Block) -> bool {
        let is_in_case = |case: &Case| case.blocks.contains(&block.with_middle(false));
        block.is_middle_alive() == self.is_alive
            && block.live_neighbors() == self.count
            && self.case.is_none_or(is_in_case)
    }

    /// Birth from nothing would fill all empty space.
    pub fn can_be_on(self) -> bool {
        self.is_alive || self.count > 0
    }
}

#[derive(Clone, Debug)]
pub struct RuleForm {
    /// The user whose rule is shown.
    shown: Strain,
    /// Whether the other user is to have that rule too. Their own is kept until it is edited.
    is_for_both: bool,
    /// What is in the text field. It may be no rule.
    text: String,
    /// The switches, and each user's last rule that could be read.
    rules: Rules,
    /// Both rules as they last were with other neighbors, so that trying those loses nothing.
    set_aside: FxHashMap<Neighborhood, [Rule; 2]>,
    /// The count whose cases are pictured.
    pub opened: Condition,
}

impl RuleForm {
    /// With no `user` it is for both, unless they have rules of their own.
    pub(in crate::editor) fn new(rules: Rules, user: Option<Strain>) -> Self {
        let shown = user.unwrap_or_default();
        Self {
            shown,
            is_for_both: user.is_none() && !rules.has_two_rules(),
            text: rules.rule_of(shown).to_string(),
            rules,
            set_aside: FxHashMap::default(),
            opened: Condition {
                is_alive: false,
                count: 3,
                case: None,
            },
        }
    }

    /// The user whose rule is being edited. With none, it is both users'.
    pub fn user(&self) -> Option<Strain> {
        (!self.is_for_both).then_some(self.shown)
    }

    /// Goes to another user's rule. Both users' starts from the one that was being edited.
    pub fn edit_for(&mut self, user: Option<Strain>) {
        self.shown = user.unwrap_or(self.shown);
        self.is_for_both = user.is_none();
        self.text = self.rule().to_string();
    }

    /// The rule that is being edited.
    pub fn rule(&self) -> Rule {
        self.rules.rule_of(self.shown)
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn type_text(&mut self, text: String) {
        if let Ok(rule) = text.parse() {
            self.choose(rule);
        }
        self.text = text;
    }

    pub fn choose(&mut self, rule: Rule) {
        self.choose_neighborhood(rule.neighborhood());

        let mut pair = self.rules.pair();
        match self.user() {
            Some(user) => pair[user.index()] = rule,
            None => pair = [rule; 2],
        }
        self.rules = self.rules.with_pair(pair);
        self.text = rule.to_string();
    }

    /// Both users must have the same neighbors, so both rules change. Each keeps its counts.
    pub fn choose_neighborhood(&mut self, neighborhood: Neighborhood) {
        let before = self.rules.pair();
        self.set_aside.insert(self.rules.neighborhood(), before);
        let pair = match self.set_aside.get(&neighborhood) {
            Some(&earlier) => earlier,
            None => before.map(|rule| rule.in_neighborhood(neighborhood)),
        };

        self.rules = self.rules.with_pair(pair);
        self.text = self.rule().to_string();
        self.opened.count = self.opened.count.min(neighborhood.size());
    }

    /// Whether a condition is on, unless only a part of it is.
    pub fn is_on(&self, condition: Condition) -> Option<bool> {
        self.rule().outcome_of(|block| condition.has(block))
    }

    /// Turns all of a condition on, or off if it is on already.
    pub fn toggle(&mut self, condition: Condition) {
        let turns_on = self.is_on(condition) != Some(true);
        self.choose(
            self.rule()
                .with_outcome(|block| condition.has(block), turns_on),
        );
    }

    /// The rules that it comes to.
    pub fn rules(&self) -> Result<Rules, RuleError> {
        self.text.parse::<Rule>()?;
        Ok(self.rules.with_pair(self.pair()))
    }

    /// Each user's rule, as far as the text could be read.
    pub fn pair(&self) -> [Rule; 2] {
        if self.is_for_both {
            return [self.rule(); 2];
        }
        self.rules.pair()
    }

    /// A small soup, with each of `sides` on a half of it.
    pub fn preview(&self, sides: [Strain; 2], seed: u64) -> Result<Board, BoardError> {
        let mut board = Board::new(Grid::bounded(PREVIEW_SIDE, PREVIEW_SIDE));
        board.set_rules(self.rules.with_pair(self.pair()));

        let side = i64::from(PREVIEW_SIDE);
        let soup = Soup::new(PREVIEW_DENSITY, seed).cells(board.grid().extent())?;
        for (strain, left) in sides.into_iter().zip([0, side / 2]) {
            let half = soup.within(Rect::new(left, 0, side / 2, side));
            board.overlay(&half.given_to(strain), Default::default())?;
        }
        Ok(board)
    }
}
