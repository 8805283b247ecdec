//! Times and memory.

use std::time::Instant;

use duolife::Board;

pub const MIB: f64 = 1024.0 * 1024.0;

const ROUNDS: usize = 5;

pub fn seconds(work: impl FnOnce()) -> f64 {
    let began = Instant::now();
    work();
    began.elapsed().as_secs_f64()
}

/// The seconds that some threads take to step a copy of a board, and the copy afterward.
pub fn step_on_threads(board: &Board, generations: u64, threads: usize) -> (f64, Board) {
    let builder = rayon::ThreadPoolBuilder::new().num_threads(threads);
    let pool = builder.build().unwrap();

    let mut copy = board.clone();
    let step = || copy.step(generations).unwrap();
    let took = pool.install(|| seconds(step));
    (took, copy)
}

/// The seconds that one thread takes to step a copy of a board.
pub fn time_steps(board: &Board, generations: u64) -> f64 {
    let (took, _) = step_on_threads(board, generations, 1);
    took
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The median of each measurement. They take turns, so that a busy moment hits them alike.
pub fn interleaved<const COUNT: usize>(
    mut measurements: [&mut dyn FnMut() -> f64; COUNT],
) -> [f64; COUNT] {
    let mut results = [const { Vec::new() }; COUNT];
    for _ in 0..ROUNDS {
        for (measure, results) in measurements.iter_mut().zip(&mut results) {
            results.push(measure());
        }
    }
    results.map(median)
}

/// The median of a measurement that has nothing to take turns with.
pub fn repeated(mut measure: impl FnMut() -> f64) -> f64 {
    let [result] = interleaved([&mut measure]);
    result
}

/// A figure from a process's status on Linux, in bytes.
pub fn memory_of(process: &str, field: &str) -> f64 {
    let path = format!("/proc/{process}/status");
    let status = std::fs::read_to_string(path).expect("memory is measured on Linux");
    let line = status.lines().find(|line| line.starts_with(field)).unwrap();

    // Such a line reads "VmRSS:  1234 kB".
    let kibibytes: f64 = line.split_whitespace().nth(1).unwrap().parse().unwrap();
    1024.0 * kibibytes
}

pub fn population_after(board: &Board, generations: u64) -> [u64; 2] {
    let mut board = board.clone();
    board.step(generations).unwrap();
    board.population()
}

pub fn geometric_mean(ratios: &[f64]) -> f64 {
    let product: f64 = ratios.iter().product();
    product.powf(1.0 / ratios.len() as f64)
}
