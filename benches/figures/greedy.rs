//! The best-next-generation player: it tries every legal move, under the default rules.
//!
//! That is some 400,000 moves a turn, so it keeps the next generation up to date cell by cell.

use duolife::internals::{Move, SeededRng};
use duolife::{Board, Point, Strain};

use crate::every_point;

// A cell's state, as the player sees it.
const DEAD: usize = 0;
const OWN: usize = 1;
const ENEMY: usize = 2;

/// What a cell in each state adds to its own code.
const AT_CENTER: [u8; 3] = [0, 81, 162];
/// What it adds to the code of each neighbor.
const AS_NEIGHBOR: [u8; 3] = [0, 1, 9];

/// The next state of a cell with each code.
static NEXT: [u8; 256] = {
    let mut table = [0; 256];
    let mut code = 0;
    while code < 243 {
        table[code] = next_state(code) as u8;
        code += 1;
    }
    table
};

const fn next_state(code: usize) -> usize {
    let state = code / 81;
    let own = code % 9;
    let enemies = code / 9 % 9;
    match (state, own + enemies) {
        (DEAD, 3) if own > enemies => OWN,
        (DEAD, 3) => ENEMY,
        (_, 2 | 3) => state,
        _ => DEAD,
    }
}

/// How good the next generation is. The fields are compared in order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Worth {
    stays_alive: bool,
    wipes_enemy_out: bool,
    lead: i32,
}

/// The next generation of a board whose cells are numbered.
struct Forecast {
    codes: Vec<u8>,
    neighbors: Vec<Vec<usize>>,
    /// How many cells will be in each state.
    next: [i32; 3],
}

impl Forecast {
    fn new(points: &[Point], states: &[usize]) -> Self {
        let mut forecast = Self {
            codes: vec![0; points.len()],
            neighbors: points
                .iter()
                .map(|&point| neighbors_of(point, points))
                .collect(),
            next: [points.len() as i32, 0, 0],
        };
        for (cell, &state) in states.iter().enumerate() {
            forecast.change(cell, DEAD, state);
        }
        forecast
    }

    fn change(&mut self, cell: usize, from: usize, to: usize) {
        for index in 0..self.neighbors[cell].len() {
            let neighbor = self.neighbors[cell][index];
            self.recode(neighbor, AS_NEIGHBOR[from], AS_NEIGHBOR[to]);
        }
        self.recode(cell, AT_CENTER[from], AT_CENTER[to]);
    }

    fn recode(&mut self, cell: usize, removed: u8, added: u8) {
        let old = self.codes[cell];
        let new = old - removed + added;
        self.codes[cell] = new;
        self.next[usize::from(NEXT[usize::from(old)])] -= 1;
        self.next[usize::from(NEXT[usize::from(new)])] += 1;
    }

    fn worth(&self) -> Worth {
        Worth {
            stays_alive: self.next[OWN] > 0,
            wipes_enemy_out: self.next[ENEMY] == 0,
            lead: self.next[OWN] - self.next[ENEMY],
        }
    }

    /// What the worth would be if one cell changed.
    fn worth_with(&mut self, cell: usize, from: usize, to: usize) -> Worth {
        self.change(cell, from, to);
        let worth = self.worth();
        self.change(cell, to, from);
        worth
    }
}

fn neighbors_of(center: Point, points: &[Point]) -> Vec<usize> {
    let mut neighbors = Vec::new();
    for (cell, point) in points.iter().enumerate() {
        let distance = center.x.abs_diff(point.x).max(center.y.abs_diff(point.y));
        if distance == 1 {
            neighbors.push(cell);
        }
    }
    neighbors
}

/// The best move so far. Of equal moves, the first is kept.
struct Best {
    worth: Worth,
    chosen: Move,
}

impl Best {
    fn offer(&mut self, worth: Worth, chosen: Move) {
        if worth > self.worth {
            *self = Self { worth, chosen };
        }
    }
}

pub fn best_move(board: &Board, side: Strain, rng: &mut SeededRng) -> Move {
    // The order settles ties, so it is left to chance.
    let mut points = every_point(board);
    points.sort_by_cached_key(|_| rng.below(u64::MAX));

    let mut states = Vec::new();
    for &point in &points {
        states.push(match board.get(point) {
            None => DEAD,
            Some(strain) if strain == side => OWN,
            Some(_) => ENEMY,
        });
    }

    let mut forecast = Forecast::new(&points, &states);
    let mut best = Best {
        worth: forecast.worth(),
        chosen: Move::Pass,
    };
    offer_kills(&mut best, &mut forecast, &points, &states);
    offer_births(&mut best, &mut forecast, &points, &states);

    assert_eq!(
        best.worth.lead,
        lead_after(best.chosen, board, side),
        "the forecast and the engine disagree"
    );
    best.chosen
}

fn offer_kills(best: &mut Best, forecast: &mut Forecast, points: &[Point], states: &[usize]) {
    for (cell, &state) in states.iter().enumerate() {
        if state != DEAD {
            let worth = forecast.worth_with(cell, state, DEAD);
            best.offer(worth, Move::Kill(points[cell]));
        }
    }
}

/// A birth costs two of the player's own cells.
fn offer_births(best: &mut Best, forecast: &mut Forecast, points: &[Point], states: &[usize]) {
    let dead = cells_in_state(DEAD, states);
    let own = cells_in_state(OWN, states);
    for (index, &one) in own.iter().enumerate() {
        for &other in &own[..index] {
            forecast.change(one, OWN, DEAD);
            forecast.change(other, OWN, DEAD);

            for &cell in &dead {
                let worth = forecast.worth_with(cell, DEAD, OWN);
                let birth = Move::Birth(points[cell], [points[one], points[other]]);
                best.offer(worth, birth);
            }

            forecast.change(one, DEAD, OWN);
            forecast.change(other, DEAD, OWN);
        }
    }
}

fn cells_in_state(wanted: usize, states: &[usize]) -> Vec<usize> {
    let cells = 0..states.len();
    cells.filter(|&cell| states[cell] == wanted).collect()
}

/// The lead that the engine gives `side` a generation after its move.
fn lead_after(chosen: Move, board: &Board, side: Strain) -> i32 {
    let mut after = board.clone();
    chosen.make(&mut after, side).unwrap();
    after.step(1).unwrap();

    let population = after.population();
    population[side.index()] as i32 - population[side.other().index()] as i32
}
