//! The engine on its own.

use std::hint::black_box;

use duolife::internals::{Engine, on_engine, with_each_simd_level};
use duolife::{Board, Edges, Pattern};

use crate::measure::{interleaved, memory_of, repeated, seconds, step_on_threads, time_steps};
use crate::soup;

/// This runs first, since it reads the peak of the whole process.
pub fn memory() {
    let glider = Pattern::built_in("glider").unwrap().to_board().unwrap();
    let mut glider = on_engine(&glider, Engine::Tiles);
    glider.step(1000).unwrap();
    let before = memory_of("self", "VmRSS");
    glider.step(4_000_000).unwrap();
    let growth = (memory_of("self", "VmRSS") - before) / 1024.0;
    println!("a glider after a million cells of travel: {growth:.0} KiB more");

    let mut board = soup(Edges::Wrap, 16_384, true);
    board.step(100).unwrap();
    let per_cell = (memory_of("self", "VmHWM") - before) / 16_384f64.powi(2);
    println!("16384 torus soup, at its peak while stepping: {per_cell:.2} bytes a cell");
}

pub fn threads() {
    let board = soup(Edges::Wrap, 8192, true);
    let time = |threads: usize, end: &mut Option<Board>| {
        let (took, stepped) = step_on_threads(&board, 1000, threads);
        *end = Some(stepped);
        took
    };

    let mut end_on_one = None;
    let mut end_on_two = None;
    let mut on_one = || time(1, &mut end_on_one);
    let mut on_two = || time(2, &mut end_on_two);
    let [one, two] = interleaved([&mut on_one, &mut on_two]);
    assert!(end_on_one == end_on_two);

    let ratio = one / two;
    println!(
        "8192 torus soup, 1000 generations: \
         {one:.3} s on one thread, {two:.3} s on two: {ratio:.2}x"
    );
}

pub fn small_boards() {
    for side in [20, 100] {
        let start = soup(Edges::Wrap, side, true);
        let mut in_one_call = || millions_of_generations_a_second(&start, 1);
        let mut in_many_calls = || millions_of_generations_a_second(&start, 64);
        let [batched, single] = interleaved([&mut in_one_call, &mut in_many_calls]);
        println!(
            "{side} x {side} torus: {batched:.2} million generations a second, \
             or {single:.2} one call at a time"
        );
    }

    for (name, board) in with_each_simd_level(&soup(Edges::Wrap, 1024, true)) {
        let took = repeated(|| time_steps(&board, 1000));
        let billions = 1024.0 * 1024.0 * 1000.0 / took / 1e9;
        println!("1024 torus, two strains, {name}: {billions:.1} billion cells a second");
    }
}

/// Many short runs from `start`, so that the board is never at rest. Each takes `calls` calls.
fn millions_of_generations_a_second(start: &Board, calls: u64) -> f64 {
    const RUNS: u64 = 2000;
    const GENERATIONS: u64 = 64;

    let took = seconds(|| {
        for _ in 0..RUNS {
            let mut board = start.clone();
            for _ in 0..calls {
                board.step(GENERATIONS / calls).unwrap();
            }
            black_box(board);
        }
    });
    (RUNS * GENERATIONS) as f64 / took / 1e6
}
