use super::*;
use crate::engine::{Edges, Grid, Orientation, Progress, Rect, Rules, SeededRng, Strain};
use crate::lab::games::LastPopulations;
use crate::lab::games::tests::assert_batches_agree_with_tiles;
use crate::lab::verdict::growth;
use crate::lab::{Match, Scoring, contest};
use crate::pattern::{Format, Pattern};

fn seed(text: &str) -> Seed {
    Seed::of(&text.parse().unwrap()).unwrap()
}

fn full(width: usize, height: usize) -> Seed {
    Seed::from_fn(width, height, |_, _| Some(Strain::First))
}

#[test]
fn the_longest_side_of_either_frame_sets_the_board_and_the_time() {
    let arena = Arena::of([&full(5, 5), &seed("x = 2, y = 7\no!")]);

    assert_eq!((arena.width(), arena.height()), (42, 21));
    assert_eq!(arena.generations(), 378);
}

/// The rectangle that each strain's cells cover, over many starts.
fn starting_areas(seed: &Seed) -> [Option<Rect>; 2] {
    let mut rng = SeededRng::new(1, 0);
    let mut areas: [Option<Rect>; 2] = [None; 2];
    for _ in 0..500 {
        for (point, strain) in Game::random([seed, seed], &Orientation::ALL, &mut rng).cells() {
            let cell = Rect::new(point.x, point.y, 1, 1);
            let area = &mut areas[strain.index()];
            *area = Some(area.unwrap_or(cell).union(cell));
        }
    }
    areas
}

#[test]
fn on_30_by_15_seeds_start_in_columns_0_to_12_and_16_to_28_above_the_last_row() {
    let [left, right] = starting_areas(&full(5, 5));

    assert_eq!(left, Some(Rect::new(0, 0, 13, 14)));
    assert_eq!(right, Some(Rect::new(16, 0, 13, 14)));
}

#[test]
fn seeds_of_one_cell_have_room_to_start() {
    let [left, right] = starting_areas(&full(1, 1));

    assert_eq!(left, Some(Rect::new(0, 0, 1, 2)));
    assert_eq!(right, Some(Rect::new(4, 0, 1, 2)));
}

#[test]
fn a_strain_that_shrank_scores_nothing() {
    assert_eq!(growth([10, 4], [7, 6]), [0, 2]);
}

#[test]
fn growth_wins_both_games_and_a_tie_earns_half() {
    let grows_to_a_block = seed("OO\nO.");
    let dies = seed("O");
    let mut rng = SeededRng::new(1, 0);
    let game_pairs = [
        GamePair::random([&grows_to_a_block, &dies], &Orientation::ALL, &mut rng),
        GamePair::random([&dies, &grows_to_a_block], &Orientation::ALL, &mut rng),
        GamePair::random([&dies, &dies], &Orientation::ALL, &mut rng),
    ];

    let points = play(&game_pairs, [Rules::default(); 2], &Progress::default()).unwrap();

    assert_eq!(points, [4, 0, 2]);
}

#[test]
fn pairs_of_games_end_the_same_in_batches_as_one_at_a_time() {
    let mut rng = SeededRng::new(2, 0);
    let mut seeds = Vec::new();
    for index in 0..40 {
        let random_cell = |_, _| rng.chance(0.5).then_some(Strain::First);
        seeds.push(Seed::from_fn(3 + index / 20, 3, random_cell));
    }
    let mut game_pairs = Vec::new();
    for rivals in seeds.windows(2) {
        game_pairs.push(GamePair::random(
            [&rivals[0], &rivals[1]],
            &Orientation::ALL,
            &mut rng,
        ));
    }
    let rules: Rules = "Life vs HighLife, kill on".parse().unwrap();
    let rules = [rules, rules.swapped()];
    let progress = Progress::default();

    let together = play(&game_pairs, rules, &progress).unwrap();

    for (game_pair, points) in game_pairs.into_iter().zip(together) {
        assert_eq!(play(&[game_pair], rules, &progress).unwrap(), [points]);
    }
}

/// Plays so many games of the R-pentomino against `rival`.
#[track_caller]
fn assert_batches_end_as_tiles_do(rival: &Seed, count: usize) {
    let seeds = [&seed(".OO\nOO.\n.O."), rival];
    let mut rng = SeededRng::new(3, 0);
    let games: Vec<Game<'_>> = (0..count)
        .map(|_| Game::random(seeds, &Orientation::ALL, &mut rng))
        .collect();
    let arena = games[0].arena;
    let starts = pairs::ArenaGames {
        games: &games,
        grid: arena.grid().unwrap(),
        rules: Rules::default(),
    };
    let generations = arena.generations();

    let decided = assert_batches_agree_with_tiles(&starts, &LastPopulations { generations });

    assert_eq!(decided, games.len());
}

#[test]
fn a_batch_ends_with_the_populations_that_tiles_do() {
    assert_batches_end_as_tiles_do(&seed("OOO\nO.O\nO.O"), 8);
}

#[test]
fn even_two_games_of_a_large_seed_are_batched_and_end_as_on_tiles() {
    assert_batches_end_as_tiles_do(&full(23, 1), 2);
}

#[test]
fn a_seed_keeps_its_dead_margins_as_rle() {
    let original = seed("x = 6, y = 5\n$2b2o$3bo!");

    let text = original.to_pattern().unwrap().to_text(Format::Rle).unwrap();

    assert_eq!(text, "x = 6, y = 5, rule = B3/S23\n$2b2o$3bo!\n");
    assert!(text.parse::<Pattern>().unwrap().warnings().is_empty());
}

#[test]
fn a_vast_frame_is_refused() {
    let shape: Pattern = "x = 1000000, y = 1000000\no!".parse().unwrap();

    assert!(Seed::of(&shape).unwrap_err().to_string().contains("200"));
}

fn arena_match(trials: u64) -> Match {
    let mut parameters = Match::new(1);
    parameters.trials = trials;
    parameters.arena = true;
    parameters
}

#[test]
fn a_match_in_the_arena_tallies_the_growth_on_each_trials_board() {
    let one: Pattern = "x = 4, y = 3\nb2o$2o$bo!".parse().unwrap();
    let other: Pattern = "x = 3, y = 2\n3o$bo!".parse().unwrap();
    let parameters = arena_match(12);

    let mut wins = [0, 0];
    for trial in 0..12 {
        let mut board = parameters.trial([&one, &other], trial).unwrap();
        assert_eq!(board.grid(), Grid::new(Edges::Wrap, 24, 12).unwrap());

        let first = board.population();
        board.step(54 * 4).unwrap();
        let mut scores = growth(first, board.population());
        scores.rotate_left(trial as usize % 2);
        wins[0] += u64::from(scores[0] > scores[1]);
        wins[1] += u64::from(scores[1] > scores[0]);
    }

    let tally = parameters
        .play([&one, &other], &Progress::default())
        .unwrap();
    assert_eq!(tally.wins, wins);
}

#[test]
fn a_lone_survivor_that_has_not_grown_only_draws() {
    let mut board = "OO...I\nOO...."
        .parse::<Pattern>()
        .unwrap()
        .to_board()
        .unwrap();

    let verdict = contest(&mut board, 10, Scoring::Growth).unwrap().unwrap();

    let expected = "A draw on growth, 0 each: time is up at generation 10";
    assert_eq!(verdict.to_string(), expected);
}
