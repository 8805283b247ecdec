//! How a child differs from its parent.

use super::choices::{Goal, Variation};
use super::parameters::{Breeding, LAST_MAX_AREA};
use super::population::{Member, fitter_of_two};
use crate::engine::{Orientation, SeededRng, Strain};
use crate::lab::arena::Seed;

/// The side of a founder, and the shortest side of any seed.
const MIN_SIDE: usize = 5;
/// The chance that a new cell is alive.
const DENSITY: f64 = 0.375;
const FLIP_CHANCE: f64 = 0.01;
/// The least and the most percent of their cells in which mates agree.
const MATE_LIKENESS: (usize, usize) = (80, 99);

/// A seed of the first generation.
pub fn founder(goal: Goal, rng: &mut SeededRng) -> Seed {
    Seed::from_fn(MIN_SIDE, MIN_SIDE, |_, _| random_cell(goal, rng))
}

/// Picks a parent among the members, and gives its child.
pub fn child(
    members: &[Member],
    parameters: &Breeding,
    max_area: usize,
    rng: &mut SeededRng,
) -> Seed {
    let goal = parameters.goal;
    let parent = &fitter_of_two(members, rng).seed;
    let child = match parameters.variation {
        Variation::Flip => flipped(parent, goal, rng),
        Variation::Resize => resized(parent, goal, rng),
        Variation::Cross => crossed(parent, members, goal, rng),
        Variation::Fuse => fused_or_split(parent, members, max_area, rng)
            .unwrap_or_else(|| crossed(parent, members, goal, rng)),
    };

    if child.area() > max_area {
        return flipped(parent, goal, rng);
    }
    child
}

/// The same cells in other places of the frame.
pub fn shuffled(seed: &Seed, rng: &mut SeededRng) -> Seed {
    let mut cells = seed.cells().to_vec();
    for last in (1..cells.len()).rev() {
        cells.swap(last, index_below(last + 1, rng));
    }
    seed.with_cells(&cells)
}

fn index_below(bound: usize, rng: &mut SeededRng) -> usize {
    rng.below(bound as u64) as usize
}

/// The strains that the seeds of a goal are made of.
fn strains_of(goal: Goal) -> &'static [Strain] {
    match goal {
        Goal::Victory => &[Strain::First],
        Goal::Partnership => &Strain::BOTH,
    }
}

fn random_strain(goal: Goal, rng: &mut SeededRng) -> Strain {
    match strains_of(goal) {
        &[only] => only,
        strains => strains[index_below(strains.len(), rng)],
    }
}

fn random_cell(goal: Goal, rng: &mut SeededRng) -> Option<Strain> {
    rng.chance(DENSITY).then(|| random_strain(goal, rng))
}

/// Any other state of a cell, each with the same chance.
fn flipped_cell(cell: Option<Strain>, goal: Goal, rng: &mut SeededRng) -> Option<Strain> {
    let drawn = Some(random_strain(goal, rng));
    if drawn == cell { None } else { drawn }
}

fn flipped(parent: &Seed, goal: Goal, rng: &mut SeededRng) -> Seed {
    let mut cells = parent.cells().to_vec();
    for cell in &mut cells {
        if rng.chance(FLIP_CHANCE) {
            *cell = flipped_cell(*cell, goal, rng);
        }
    }
    if cells == parent.cells() {
        let cell = &mut cells[index_below(parent.area(), rng)];
        *cell = flipped_cell(*cell, goal, rng);
    }
    parent.with_cells(&cells)
}

fn resized(parent: &Seed, goal: Goal, rng: &mut SeededRng) -> Seed {
    match rng.below(5) {
        0 => grown(parent, goal, rng),
        1 => shrunk(parent, rng),
        _ => flipped(parent, goal, rng),
    }
}

/// What one more line on a random side adds to a rectangle, and how far it moves the old cells.
struct Margin {
    columns: usize,
    rows: usize,
    left: usize,
    top: usize,
}

impl Margin {
    fn random(rng: &mut SeededRng) -> Self {
        let columns = index_below(2, rng);
        let rows = 1 - columns;
        let lines_before = index_below(2, rng);
        Self {
            columns,
            rows,
            left: columns * lines_before,
            top: rows * lines_before,
        }
    }
}

fn grown(parent: &Seed, goal: Goal, rng: &mut SeededRng) -> Seed {
    let margin = Margin::random(rng);
    let old_columns = margin.left..margin.left + parent.width();
    let old_rows = margin.top..margin.top + parent.height();

    let width = parent.width() + margin.columns;
    let height = parent.height() + margin.rows;
    Seed::from_fn(width, height, |x, y| {
        if old_columns.contains(&x) && old_rows.contains(&y) {
            parent.cell(x - margin.left, y - margin.top)
        } else {
            random_cell(goal, rng)
        }
    })
}

fn shrunk(parent: &Seed, rng: &mut SeededRng) -> Seed {
    let margin = Margin::random(rng);
    let width = parent.width() - margin.columns;
    let height = parent.height() - margin.rows;
    if width.min(height) < MIN_SIDE {
        return parent.clone();
    }
    Seed::from_fn(width, height, |x, y| {
        parent.cell(x + margin.left, y + margin.top)
    })
}

fn crossed(parent: &Seed, members: &[Member], goal: Goal, rng: &mut SeededRng) -> Seed {
    let mut mates: Vec<&Member> = members.iter().collect();
    mates.retain(|member| are_mates(parent, &member.seed));
    if mates.is_empty() {
        return resized(parent, goal, rng);
    }

    let mate = &fitter_of_two(&mates, rng).seed;
    let spliced = if rng.chance(0.5) {
        spliced(parent, mate, rng)
    } else {
        spliced(mate, parent, rng)
    };
    resized(&spliced, goal, rng)
}

fn are_mates(one: &Seed, other: &Seed) -> bool {
    if one.width() != other.width() || one.height() != other.height() {
        return false;
    }
    let pairs = one.cells().iter().zip(other.cells());
    let agreeing = pairs.filter(|(a, b)| a == b).count();

    let (least, most) = MATE_LIKENESS;
    (least * one.area()..=most * one.area()).contains(&(100 * agreeing))
}

/// The part of one seed before a random cut, and the part of another after it.
fn spliced(before: &Seed, after: &Seed, rng: &mut SeededRng) -> Seed {
    let width = before.width();
    let height = before.height();
    let cuts_columns = rng.chance(0.5);
    let lines = if cuts_columns { width } else { height };
    let cut = 1 + index_below(lines - 1, rng);

    Seed::from_fn(width, height, |x, y| {
        let line = if cuts_columns { x } else { y };
        let giver = if line < cut { before } else { after };
        giver.cell(x, y)
    })
}

/// The child of one of the rare births that join two seeds or split one, if its size is allowed.
fn fused_or_split(
    parent: &Seed,
    members: &[Member],
    max_area: usize,
    rng: &mut SeededRng,
) -> Option<Seed> {
    // One birth in 200 is a fusion, and two are splits.
    match rng.below(200) {
        0 => {
            let partner = &fitter_of_two(members, rng).seed;
            let left = parent.turned(Orientation::numbered(rng.below(8)));
            let right = partner.turned(Orientation::numbered(rng.below(8)));
            let fusion = side_by_side(&left, &right);
            (fusion.area() <= max_area).then_some(fusion)
        }
        1 | 2 => one_side(parent, rng),
        _ => None,
    }
}

/// Two seeds with their tops level, and an empty column between them.
pub fn side_by_side(left: &Seed, right: &Seed) -> Seed {
    let gap = left.width();
    let height = left.height().max(right.height());
    Seed::from_fn(gap + 1 + right.width(), height, |x, y| {
        if x < gap && y < left.height() {
            left.cell(x, y)
        } else if x > gap && y < right.height() {
            right.cell(x - gap - 1, y)
        } else {
            None
        }
    })
}

/// What lies on one side of the emptiest column, if a side is wide enough.
pub fn one_side(parent: &Seed, rng: &mut SeededRng) -> Option<Seed> {
    let cells_in = |&x: &usize| {
        let rows = 0..parent.height();
        rows.filter(|&y| parent.cell(x, y).is_some()).count()
    };
    let emptiest = (0..parent.width()).min_by_key(cells_in)?;

    let mut sides = vec![0..emptiest, emptiest + 1..parent.width()];
    sides.retain(|columns| columns.len() >= MIN_SIDE);
    let columns = sides.get(index_below(sides.len(), rng))?;
    Some(Seed::from_fn(columns.len(), parent.height(), |x, y| {
        parent.cell(columns.start + x, y)
    }))
}

/// Whether breeding could have made a seed of this size and these strains.
pub fn is_possible(seed: &Seed, goal: Goal) -> bool {
    let mut strains = seed.cells().iter().flatten();
    seed.width().min(seed.height()) >= MIN_SIDE
        && seed.area() as u64 <= LAST_MAX_AREA
        && strains.all(|strain| strains_of(goal).contains(strain))
}
