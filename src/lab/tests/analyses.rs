use crate::engine::{Board, Edges, Grid, Point, Progress};
use crate::lab::{Analysis, PopulationSample};
use crate::pattern::Pattern;
use crate::testing::layer_of;

/// An oscillator of period 1,645 under B45678/S0123468.
const LONG_PERIOD: &str = "x=7,y=7,rule=B45678/S0123468\n\
    bo2bobo$4obo$o2b3o$bo3bo$obo$2bobobo$2bo2bo!";

fn board(text: &str) -> Board {
    let pattern = Pattern::built_in(text).unwrap_or_else(|| text.parse().unwrap());
    pattern.to_board().unwrap()
}

fn analysis(board: &Board, generations: Option<u64>) -> Analysis {
    Analysis::of(board, generations, &Progress::default()).unwrap()
}

fn last_sample(analysis: &Analysis) -> PopulationSample {
    *analysis.comparison.samples.last().unwrap()
}

#[test]
fn each_strain_is_counted_together_and_alone() {
    let found = analysis(&board("OOOIII"), Some(1));

    let expected = PopulationSample {
        generation: 1,
        together: [6, 6],
        alone: [3, 3],
    };
    assert_eq!(last_sample(&found), expected);
}

#[test]
fn the_samples_end_where_the_shape_settles() {
    let last = last_sample(&analysis(&board("r-pentomino"), None));

    assert_eq!(last.generation, 1103);
    assert_eq!(last.together, [116, 0]);
}

#[test]
fn a_long_run_has_few_samples() {
    let found = analysis(&board("gosper-glider-gun"), Some(1 << 40));

    assert_eq!(found.comparison.samples.len(), 257);
    assert_eq!(last_sample(&found).together, [183_251_938_004, 0]);
}

#[test]
fn a_period_over_1024_has_a_code() {
    let found = analysis(&board(LONG_PERIOD), None);

    assert_eq!(found.period.unwrap().generations, 1645);
    assert!(found.code().unwrap().starts_with("xp1645_"));
}

#[test]
fn a_long_period_after_a_lead_in_has_a_code() {
    let mut start = board(LONG_PERIOD);
    let unsettled = layer_of("OOO/OOO/OOO");
    start.overlay(&unsettled, Point::new(30, 30)).unwrap();

    let description = analysis(&start, None).classification.to_string();

    assert!(description.contains("1 × xp1645_"), "{description}");
}

#[test]
fn what_repeats_only_thanks_to_the_edges_is_described_by_its_period() {
    let mut ring = Board::new(Grid::new(Edges::Wrap, 6, 4).unwrap());
    let cells = layer_of("OOOOOO/....../OOOOOO");
    ring.overlay(&cells, Point::default()).unwrap();

    let description = analysis(&ring, None).classification.to_string();

    assert_eq!(description, "Repeats with period 1 from generation 0");
}

#[test]
fn a_long_code_is_cut_short_only_in_the_description() {
    let row = "OO..".repeat(30);

    let found = analysis(&board(&format!("{row}\n{row}")), None);

    assert_eq!(
        found.classification.to_string(),
        "A still life, xs120_jjzppzccz66zjjzppz…"
    );
    assert!(found.code().unwrap().len() > 60);
}

#[test]
fn a_puffer_has_no_period() {
    assert_eq!(analysis(&board("block-layer"), None).period, None);
}
