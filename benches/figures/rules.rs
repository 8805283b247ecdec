//! Rules other than Life, against QuickLife and lifelib with one strain.
//! It needs `bgolly`, pip and g++.

use duolife::internals::{Engine, on_engine};
use duolife::{Board, Edges, Rule, Rules};

use crate::measure::{geometric_mean, interleaved, population_after, time_steps};
use crate::rivals::{build_lifelib, save, time_golly, time_lifelib};
use crate::soup;

const SIDE: u64 = 1024;
const GENERATIONS: u64 = 1000;

/// The engine was tuned on the first rules of each family, and not on the "other" ones.
const FAMILIES: [(&str, &[&str]); 5] = [
    ("Life", &["Life"]),
    ("Life-like", &["HighLife", "Day & Night", "34 Life"]),
    (
        "other Life-like",
        &["2x2", "Morley", "Amoeba", "Pseudo Life", "Stains", "Gnarl"],
    ),
    ("isotropic", &["B3/S2-i34q", "B2-a/S12"]),
    (
        "other isotropic",
        &[
            "B37/S2-i34q",
            "B3-ej6e/S234i",
            "B2ak3nr4iy/S3-nr4ent5er",
            "B2-ac3ai/S1c2-n3-aky4a",
            "B2ein3cijn4cnrwy5cnq6e/S1c2-ai3acny4anqy5c6ek8",
        ],
    ),
];

const PAIRS: [&str; 5] = [
    "Life vs HighLife",
    "HighLife vs DryLife",
    "Life vs 34 Life",
    "34 Life vs Diamoeba",
    "Morley vs Day & Night",
];

pub fn against_peers() {
    for (family, rules) in FAMILIES {
        let mut ratios = [const { Vec::new() }; 4];
        for rule in rules {
            for (list, ratio) in ratios.iter_mut().zip(one_rule(rule.parse().unwrap())) {
                list.push(ratio);
            }
        }
        let means = ratios.map(|list| geometric_mean(&list));
        println!("{family}, geometric means: {}\n", describe(means));
    }

    let ratios = PAIRS.map(|pair| two_rules(pair.parse().unwrap()));
    println!("two rules, geometric mean: {:.2}x", geometric_mean(&ratios));
}

fn soup_under(rules: Rules, two_strains: bool) -> Board {
    let mut board = on_engine(&soup(Edges::Unbounded, SIDE, two_strains), Engine::Tiles);
    board.set_rules(rules);
    board
}

/// How many times as fast as QuickLife one strain and two are, and then as lifelib.
fn one_rule(rule: Rule) -> [f64; 4] {
    let one_strain = soup_under(rule.into(), false);
    let two_strains = soup_under(rule.into(), true);
    let file = save(&one_strain, "start.rle");
    let population = population_after(&one_strain, GENERATIONS);
    let driver = build_lifelib("lifelib", rule);

    let [one, two, quicklife, lifelib] = interleaved([
        &mut || time_steps(&one_strain, GENERATIONS),
        &mut || time_steps(&two_strains, GENERATIONS),
        &mut || time_golly("QuickLife", &file, GENERATIONS, population),
        &mut || time_lifelib(&driver, &file, GENERATIONS, population[0]),
    ]);

    let ratios = [
        quicklife / one,
        quicklife / two,
        lifelib / one,
        lifelib / two,
    ];
    println!("{rule}: {one:.3} and {two:.3} s: {}", describe(ratios));
    ratios
}

fn describe([a, b, c, d]: [f64; 4]) -> String {
    format!("{a:.2}x and {b:.2}x QuickLife, {c:.2}x and {d:.2}x lifelib")
}

/// QuickLife cannot run two rules, so its time is the geometric mean of its times with each.
fn two_rules(rules: Rules) -> f64 {
    let board = soup_under(rules, true);
    let time_alone = |rule: Rule| {
        let alone = soup_under(rule.into(), false);
        let file = save(&alone, "start.rle");
        let population = population_after(&alone, GENERATIONS);
        time_golly("QuickLife", &file, GENERATIONS, population)
    };

    let [ours, first, second] = interleaved([
        &mut || time_steps(&board, GENERATIONS),
        &mut || time_alone(rules.life),
        &mut || time_alone(rules.second_rule.unwrap()),
    ]);

    let ratio = geometric_mean(&[first, second]) / ours;
    println!("{rules}: {ours:.3} s, QuickLife {first:.3} and {second:.3} s: {ratio:.2}x");
    ratio
}
