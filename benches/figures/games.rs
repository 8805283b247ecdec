//! The computer opponent's strength, and the long run of the monkey.

use duolife::internals::{
    Difficulty, Duel, DuelKind, DuelSetup, Move, Phase, SeededRng, choose_move, run_monkey,
};
use duolife::{Board, Point, Progress, Rules, Strain};
use rayon::prelude::*;

use crate::measure::{MIB, memory_of, seconds};
use crate::{every_point, greedy};

const GAMES: u64 = 200;

/// A player that the computer is measured against.
type Rival = fn(&Board, Strain, &mut SeededRng) -> Move;

const RIVALS: [(&str, Rival); 2] = [
    ("a random player", random_move),
    ("a best-next-generation player", greedy::best_move),
];

struct Outcome {
    has_computer_won: bool,
    /// The seconds that the computer's longest move took.
    longest_move: f64,
}

/// A kill, a birth or a pass with equal chance, on cells picked at random.
fn random_move(board: &Board, side: Strain, rng: &mut SeededRng) -> Move {
    let chosen = match rng.below(3) {
        0 => random_birth(board, side, rng),
        1 => random_kill(board, rng),
        _ => None,
    };
    chosen.unwrap_or(Move::Pass)
}

fn random_birth(board: &Board, side: Strain, rng: &mut SeededRng) -> Option<Move> {
    let is_own = |cell: Point| board.get(cell) == Some(side);
    let first = pick(board, rng, is_own)?;
    let newborn = pick(board, rng, |cell| board.get(cell).is_none())?;
    let second = pick(board, rng, |cell| cell != first && is_own(cell))?;
    Some(Move::Birth(newborn, [first, second]))
}

fn random_kill(board: &Board, rng: &mut SeededRng) -> Option<Move> {
    let victim = pick(board, rng, |cell| board.get(cell).is_some())?;
    Some(Move::Kill(victim))
}

fn pick(board: &Board, rng: &mut SeededRng, is_wanted: impl Fn(Point) -> bool) -> Option<Point> {
    let mut cells = every_point(board);
    cells.retain(|&cell| is_wanted(cell));
    let index = rng.below(cells.len() as u64) as usize;
    cells.get(index).copied()
}

/// Each seed is played twice, with the computer on either side.
fn play(game: u64, level: Difficulty, rival: Rival) -> Outcome {
    let computer = Strain::BOTH[game as usize % 2];
    let seed = game / 2;
    let setup = DuelSetup::new(DuelKind::Turns, seed);
    let (mut duel, mut board) = Duel::start(setup, Rules::default()).unwrap();

    let mut rng = SeededRng::new(seed, 999);
    let mut longest_move = 0f64;
    while let Phase::Turn(side) = duel.phase {
        let mut chosen = Move::Pass;
        if side == computer {
            let took = seconds(|| {
                chosen = choose_move(&board, side, level, seed, &Progress::default()).unwrap();
            });
            longest_move = longest_move.max(took);
        } else {
            chosen = rival(&board, side, &mut rng);
        }
        duel.play(&mut board, side, chosen).unwrap();
    }

    Outcome {
        has_computer_won: matches!(duel.phase, Phase::Over(winner, _) if winner == Some(computer)),
        longest_move,
    }
}

pub fn opponent() {
    for level in [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard] {
        for (name, rival) in RIVALS {
            let games = (0..GAMES).into_par_iter();
            let outcomes: Vec<Outcome> = games.map(|game| play(game, level, rival)).collect();

            let mut wins = 0;
            let mut longest = 0f64;
            for outcome in outcomes {
                wins += u64::from(outcome.has_computer_won);
                longest = longest.max(outcome.longest_move);
            }
            println!(
                "{level:?} beats {name} in {wins} of {GAMES} games; \
                 its longest move took {longest:.3} s"
            );
        }
    }
}

pub fn monkey() {
    let folder = tempfile::tempdir().unwrap();
    let mut history_bytes = 0;
    let took = seconds(|| history_bytes = run_monkey(1_000_000, 2, folder.path()).history_bytes);

    let history = history_bytes as f64 / MIB;
    let process = memory_of("self", "VmHWM") / MIB;
    println!(
        "a million events in {took:.0} s; \
         history took at most {history:.2} MiB of 8, and the process {process:.0} MiB"
    );
}
