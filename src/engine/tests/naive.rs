//! The rules written out cell by cell, as the reference for every shortcut.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::engine::{Board, Grid, Neighborhood, Point, Rules, Strain};

pub type Cells = FxHashMap<Point, Strain>;

pub struct Naive {
    pub grid: Grid,
    pub rules: Rules,
    pub cells: Cells,
    pub territory: Cells,
}

impl Naive {
    pub fn of(board: &Board) -> Self {
        Self {
            grid: board.grid(),
            rules: board.rules(),
            cells: board.cells().collect(),
            territory: board.cells().collect(),
        }
    }

    pub fn set(&mut self, point: Point, cell: Option<Strain>) {
        let point = self.grid.resolve(point).unwrap();
        if let Some(strain) = cell {
            self.cells.insert(point, strain);
            self.territory.insert(point, strain);
        } else {
            self.cells.remove(&point);
            self.territory.remove(&point);
        }
    }

    pub fn set_grid(&mut self, grid: Grid) {
        self.grid = grid;
        let extent = grid.extent();
        self.cells.retain(|&point, _| extent.contains(point));
        self.territory.retain(|&point, _| extent.contains(point));
    }

    pub fn population(&self) -> [u64; 2] {
        let mut population = [0; 2];
        for strain in self.cells.values() {
            population[strain.index()] += 1;
        }
        population
    }

    pub fn step(&mut self) {
        let mut candidates = FxHashSet::default();
        for &point in self.cells.keys() {
            candidates.insert(point);
            candidates.extend(self.around(point));
        }

        let mut next = Cells::default();
        for point in candidates {
            if let Some(strain) = self.next_at(point) {
                next.insert(point, strain);
            }
        }

        self.territory.extend(&next);
        self.cells = next;
    }

    fn around(&self, point: Point) -> impl Iterator<Item = Point> {
        let neighbors = point.neighbors().into_iter();
        neighbors.filter_map(|neighbor| self.grid.resolve(neighbor))
    }

    fn next_at(&self, point: Point) -> Option<Strain> {
        let cell_at = |point| self.cells.get(&self.grid.resolve(point)?).copied();
        next_cell(cell_at(point), point.neighbors().map(cell_at), self.rules)
    }
}

/// What becomes of `cell`, given the eight cells `around` it in reading order.
pub fn next_cell(
    cell: Option<Strain>,
    mut around: [Option<Strain>; 8],
    rules: Rules,
) -> Option<Strain> {
    let ignored: &[usize] = match rules.life.neighborhood() {
        Neighborhood::Moore => &[],
        Neighborhood::Hexagonal => &[2, 5],
        Neighborhood::VonNeumann => &[0, 2, 5, 7],
    };
    for &place in ignored {
        around[place] = None;
    }

    let neighbors: Vec<Strain> = around.into_iter().flatten().collect();
    let count_of = |strain| neighbors.iter().filter(|&&one| one == strain).count();
    let leads = |strain| 2 * count_of(strain) >= neighbors.len();
    let are_alive = around.map(|neighbor| neighbor.is_some());
    let lives_as = |strain| rules.rule_of(strain).lives(cell.is_some(), are_alive);

    if let Some(own) = cell {
        let is_killed = rules.kill && matches!(neighbors.len(), 2 | 3) && count_of(own) == 0;
        if is_killed || !lives_as(own) {
            return None;
        }
        if rules.conversion && !leads(own) {
            return Some(own.other());
        }
        return Some(own);
    }

    let mut claims = Vec::from(Strain::BOTH);
    claims.retain(|&strain| leads(strain) && lives_as(strain));
    match claims[..] {
        [] => None,
        _ if !rules.reproduction => Some(Strain::First),
        [strain] => Some(strain),
        _ => Some(neighbors[0]),
    }
}
