use super::*;
use crate::engine::{Grid, Orientation, SeededRng, Strain};

fn seed(rows: &str) -> Seed {
    let rows: Vec<String> = rows.split_whitespace().map(str::to_owned).collect();
    Seed::try_from(rows).unwrap()
}

fn small_parameters() -> Breeding {
    let mut parameters = Breeding::new(3);
    parameters.population = 5;
    parameters.generations = 2;
    parameters
}

fn varied_by(variation: Variation) -> Breeding {
    let mut parameters = small_parameters();
    parameters.variation = variation;
    parameters
}

fn small_partnership() -> Breeding {
    let mut parameters = small_parameters();
    parameters.goal = Goal::Partnership;
    parameters
}

fn finished(mut breeder: Breeder) -> Breeder {
    let progress = Progress::default();
    while breeder.next_generation(&progress).unwrap().is_some() {}
    breeder
}

fn after_births(parameters: Breeding, lookahead: u64, births: u64) -> Breeder {
    let mut breeder = Breeder::new(parameters).unwrap();
    breeder.lookahead = lookahead;
    for _ in 0..births {
        breeder.bear_competitor(&Progress::default()).unwrap();
    }
    breeder
}

/// A population that holds just these seeds, all as fit.
fn members_with(seeds: &[Seed]) -> Vec<Member> {
    let mut members = Vec::new();
    for (birth, seed) in (0..).zip(seeds) {
        members.push(Member {
            birth,
            seed: seed.clone(),
            points: vec![2],
            gains: None,
        });
    }
    members
}

fn children_of(seeds: &[Seed], variation: Variation, max_area: usize) -> Vec<Seed> {
    let members = members_with(seeds);
    let parameters = varied_by(variation);
    let mut rng = SeededRng::new(1, 0);
    let mut children = Vec::new();
    for _ in 0..2000 {
        children.push(variation::child(&members, &parameters, max_area, &mut rng));
    }
    children
}

fn share(children: &[Seed], has_trait: impl Fn(&Seed) -> bool) -> f64 {
    let count = children.iter().filter(|child| has_trait(child)).count();
    count as f64 / children.len() as f64
}

fn empty(width: usize, height: usize) -> Seed {
    Seed::from_fn(width, height, |_, _| None)
}

#[test]
fn a_flip_changes_at_least_one_cell_and_seldom_more() {
    let children = children_of(&[empty(5, 5)], Variation::Flip, 120);

    assert!(children.iter().all(|child| child.area() == 25));
    assert!(children.iter().all(|child| child.population() >= 1));
    assert!(share(&children, |child| child.population() == 1) > 0.95);
}

#[test]
fn a_fifth_of_resized_children_grow_and_a_fifth_shrink() {
    let children = children_of(&[empty(6, 6)], Variation::Resize, 120);

    assert!((share(&children, |child| child.area() == 42) - 0.2).abs() < 0.03);
    assert!((share(&children, |child| child.area() == 30) - 0.2).abs() < 0.03);
}

#[test]
fn no_side_shrinks_under_five() {
    let children = children_of(&[empty(5, 5)], Variation::Fuse, 120);

    assert!(children.iter().all(|child| child.width() >= 5));
    assert!(children.iter().all(|child| child.height() >= 5));
}

#[test]
fn no_child_grows_past_the_cap() {
    let children = children_of(&[empty(10, 12)], Variation::Fuse, 120);

    assert!(children.iter().all(|child| child.area() <= 120));
}

#[test]
fn a_fusion_past_the_cap_falls_back_to_a_cross() {
    let members = members_with(&[empty(6, 6)]);
    let mut sizes = Vec::new();
    for stream in 0..10_000 {
        let child_under = |max_area| {
            let mut rng = SeededRng::new(1, stream);
            variation::child(&members, &varied_by(Variation::Fuse), max_area, &mut rng)
        };
        if child_under(78).area() == 78 {
            sizes.push(child_under(77).area());
        }
    }

    // A flip would keep every one at 36 cells.
    sizes.sort_unstable();
    sizes.dedup();
    assert_eq!(sizes, [30, 36, 42]);
}

#[test]
fn the_cap_rises_from_120_to_170() {
    let plan = CheckedBreeding::new(Breeding::new(1)).unwrap();

    assert_eq!(plan.max_area(200), 120);
    assert_eq!(plan.max_area(10_200), 145);
    assert_eq!(plan.max_area(plan.all_births() - 1), 170);
}

#[test]
fn a_crossed_child_may_take_a_part_from_each_mate() {
    let top = seed("OO... ..... ..... ..... .....");
    let bottom = seed("..... ..... ..... ..... ...OO");
    let has_both = |child: &Seed| {
        let cells = child.cells();
        let pair = [Some(Strain::First); 2];
        cells.starts_with(&pair) && cells.ends_with(&pair)
    };

    let crossed = children_of(&[top.clone(), bottom.clone()], Variation::Cross, 120);
    let resized = children_of(&[top, bottom], Variation::Resize, 120);

    assert!(share(&crossed, has_both) > 0.2);
    assert!(share(&resized, has_both) < 0.03);
}

#[test]
fn joined_seeds_have_an_empty_column_between_them() {
    let joined = variation::side_by_side(&seed("OO OO"), &seed("O . O"));

    assert_eq!(joined, seed("OO.O OO.. ...O"));
}

#[test]
fn a_split_keeps_the_side_that_is_five_wide() {
    let mut rng = SeededRng::new(1, 0);

    let side = variation::one_side(&seed("OO.OOOO. O......O"), &mut rng);
    assert_eq!(side, Some(seed("OOOO. ....O")));
    assert_eq!(variation::one_side(&seed("OOOO.OOOO"), &mut rng), None);
}

#[test]
fn a_shuffle_keeps_the_frame_and_the_population() {
    let original = seed("OOOOO OO... ..... .....");

    let shuffle = variation::shuffled(&original, &mut SeededRng::new(1, 0));

    assert_ne!(shuffle, original);
    assert_eq!((shuffle.width(), shuffle.height()), (5, 4));
    assert_eq!(shuffle.population(), 7);
}

#[test]
fn a_default_run_is_eight_million_games() {
    let plan = CheckedBreeding::new(Breeding::new(1)).unwrap();

    assert_eq!(plan.games_for(plan.all_births()), 199 * 200 + 20_000 * 398);
}

#[test]
fn what_one_seed_earns_its_rival_loses() {
    let members = after_births(small_parameters(), 3, 12).state.members;

    for (one, member) in members.iter().enumerate() {
        for (other, rival) in members.iter().enumerate() {
            assert_eq!(member.points[other] + rival.points[one], POINTS_A_PAIR);
        }
    }
}

#[test]
fn a_child_replaces_the_least_fit_seed() {
    let mut breeder = after_births(small_parameters(), 1, 5);
    let before = breeder.state.members.clone();

    breeder.bear_competitor(&Progress::default()).unwrap();

    let place = breeder
        .state
        .members
        .iter()
        .position(|member| member.birth == 5);
    let replaced = before[place.unwrap()].fitness();
    assert!(before.iter().all(|member| member.fitness() >= replaced));
}

#[test]
fn playing_ahead_changes_no_result() {
    let one_at_a_time = after_births(small_parameters(), 1, 15);
    let played_ahead = after_births(small_parameters(), 4, 15);

    assert_eq!(played_ahead.state, one_at_a_time.state);
}

#[test]
fn the_order_of_the_opponents_changes_no_result() {
    let bred_against = |names: [&str; 2]| {
        let mut parameters = small_parameters();
        parameters.generations = 0;
        parameters.against = names.map(|name| Pattern::built_in(name).unwrap()).into();
        finished(Breeder::new(parameters).unwrap())
    };

    let one_way = bred_against(["glider", "r-pentomino"]);
    let other_way = bred_against(["r-pentomino", "glider"]);

    assert_eq!(one_way.state, other_way.state);
}

#[test]
fn a_state_from_the_middle_of_a_generation_resumes_to_the_same_result() {
    let whole = finished(Breeder::new(small_parameters()).unwrap());

    let stopped = serde_json::to_string(after_births(small_parameters(), 2, 2).state()).unwrap();
    let state = serde_json::from_str(&stopped).unwrap();
    let resumed = finished(Breeder::resume(small_parameters(), state).unwrap());

    assert_eq!(resumed.state, whole.state);
}

#[test]
fn an_impossible_state_is_refused() {
    let reached = finished(Breeder::new(small_parameters()).unwrap()).state;
    let changes: [fn(&mut BreedingState); 8] = [
        |state| state.births += 1,
        |state| state.members.truncate(4),
        |state| state.reports[1].generation = 7,
        |state| state.champions.clear(),
        |state| state.members[0].points[0] = POINTS_A_PAIR + 1,
        |state| state.members[0].gains = Some([1, 1]),
        |state| state.members[0].seed = empty(4, 5),
        |state| state.members[0].seed = seed("I.... ..... ..... ..... ....."),
    ];

    for (index, change) in changes.into_iter().enumerate() {
        let mut state = reached.clone();
        change(&mut state);

        let error = Breeder::resume(small_parameters(), state).err();
        assert_eq!(error, Some(BoardError::ImpossibleBreedingState), "{index}");
    }
}

#[test]
fn each_finished_generation_keeps_its_champion() {
    let parameters = small_parameters();
    let mut breeder = Breeder::new(parameters.clone()).unwrap();
    let mut leaders = Vec::new();
    while breeder
        .next_generation(&Progress::default())
        .unwrap()
        .is_some()
    {
        leaders.push(breeder.elite().unwrap().remove(0));
    }

    for (generation, leader) in (0..).zip(leaders) {
        let champion = breeder.state.champion(&parameters, generation).unwrap();
        assert_eq!(champion.unwrap().layer(), leader.layer());
    }
    assert_eq!(breeder.state.champion(&parameters, 3), Ok(None));
}

#[test]
fn a_released_checkpoint_has_reports_but_no_champions() {
    let text = include_str!("../../../tests/fixtures/breeding-1.json");

    let (parameters, state) = migrate(text).unwrap();

    assert_eq!(parameters.variation, Variation::Fuse);
    assert_eq!(state.reports()[0].fitness, 0.425);
    assert_eq!(state.champion(&parameters, 0), Ok(None));
}

#[test]
fn an_extended_run_keeps_its_cap_which_then_stays_at_170() {
    let mut parameters = Breeding::new(1);
    parameters.extend_to(150);
    parameters.extend_to(200);

    let plan = CheckedBreeding::new(parameters).unwrap();

    assert_eq!(plan.max_area(10_200), 145);
    assert_eq!(plan.max_area(plan.births_by(100)), 170);
    assert_eq!(plan.max_area(plan.all_births() - 1), 170);
}

#[test]
fn a_finished_run_goes_on_with_its_earlier_generations_unchanged() {
    let mut parameters = small_parameters();
    let short = finished(Breeder::new(parameters.clone()).unwrap()).state;
    parameters.extend_to(4);

    let extended = finished(Breeder::resume(parameters.clone(), short.clone()).unwrap()).state;

    assert_eq!(extended.reports.len(), 5);
    assert_eq!(extended.reports[..3], short.reports);
    assert_eq!(extended, finished(Breeder::new(parameters).unwrap()).state);
}

#[test]
fn goals_and_variations_are_read_as_they_print() {
    for goal in Goal::ALL {
        assert_eq!(goal.to_string().parse(), Ok(goal));
        assert_eq!(serde_json::json!(goal), goal.to_string());
    }
    for variation in Variation::ALL {
        assert_eq!(variation.to_string().parse(), Ok(variation));
        assert_eq!(serde_json::json!(variation), variation.to_string());
    }
}

#[test]
fn an_unknown_goal_is_answered_with_the_known_ones() {
    let error = "peace".parse::<Goal>().unwrap_err();

    let expected = r#"the goal is victory or partnership, not "peace""#;
    assert_eq!(error.to_string(), expected);
}

fn gains_of(rows: &str, rules: &str) -> [i32; 2] {
    let mut scorer = PartnershipScorer::new(rules.parse().unwrap());
    scorer.gains(&seed(rows), &Progress::default()).unwrap()
}

#[test]
fn each_half_of_a_shared_block_gains_its_two_cells() {
    assert_eq!(gains_of("OO II", "B3/S23"), [2, 2]);
}

#[test]
fn a_strain_that_does_better_alone_has_a_negative_gain() {
    // Alone, the first strain's three cells become a block.
    assert_eq!(gains_of("OO OI", "B3/S23"), [-1, 1]);
}

#[test]
fn growth_that_dies_back_is_no_gain() {
    let diehard = "......O. IO...... .I...OIO";

    assert_eq!(gains_of(diehard, "B3/S23"), [0, 0]);
}

#[test]
fn growth_that_never_settles_is_no_gain() {
    assert_eq!(gains_of("OI. ... O.I", "B2/S"), [0, 0]);
}

#[test]
fn a_flip_in_a_partnership_gives_a_cell_either_other_state() {
    let mut parameters = varied_by(Variation::Flip);
    parameters.goal = Goal::Partnership;
    let members = members_with(&[Seed::from_fn(5, 5, |_, _| Some(Strain::First))]);
    let mut rng = SeededRng::new(1, 0);

    let children = [(); 2000].map(|()| variation::child(&members, &parameters, 120, &mut rng));

    for state in [None, Some(Strain::Second)] {
        let changed = share(&children, |child| child.cells().contains(&state));
        assert!((changed - 0.5).abs() < 0.05, "{state:?}");
    }
}

#[test]
fn joined_seeds_keep_their_strains() {
    let joined = variation::side_by_side(&seed("OI .."), &seed("I"));

    assert_eq!(joined, seed("OI.I ...."));
}

#[test]
fn a_turned_seed_keeps_its_strains() {
    let turns =
        [0, 1, 2, 3, 4, 5, 6, 7].map(|turn| seed("OII").turned(Orientation::numbered(turn)));

    assert!(turns.contains(&seed("IIO")));
    assert!(turns.contains(&seed("O I I")));
}

#[test]
fn a_partnership_replaces_its_equal_or_else_the_one_whose_smaller_gain_is_least() {
    let mut members = members_with(&[empty(5, 5), empty(5, 5), empty(5, 5)]);
    for (member, gains) in members.iter_mut().zip([[5, 5], [90, 4], [7, 8]]) {
        member.gains = Some(gains);
    }

    assert_eq!(population::place_to_replace(&members, Some([7, 8])), 2);
    assert_eq!(population::place_to_replace(&members, Some([7, 9])), 1);
}

#[test]
fn the_larger_gain_breaks_a_tie_between_partnerships() {
    let mut members = members_with(&[empty(5, 5), empty(5, 5)]);
    members[0].gains = Some([5, 6]);
    members[1].gains = Some([7, 5]);

    assert_eq!(population::elite(&members), [&members[1]]);
}

#[test]
fn every_variation_breeds_partnerships() {
    for variation in Variation::ALL {
        let mut parameters = small_partnership();
        parameters.variation = variation;
        parameters.population = 10;

        let reports = finished(Breeder::new(parameters).unwrap()).state.reports;

        assert_eq!(reports[2].games, 30);
        assert!(reports[2].fitness > reports[0].fitness, "{variation}");
    }
}

#[test]
fn a_partnership_resumes_to_the_same_result() {
    let mut breeder = Breeder::new(small_partnership()).unwrap();
    breeder.next_generation(&Progress::default()).unwrap();

    let stored = serde_json::to_string(breeder.state()).unwrap();
    let state = serde_json::from_str(&stored).unwrap();
    let resumed = Breeder::resume(small_partnership(), state).unwrap();

    assert_eq!(finished(resumed).state, finished(breeder).state);
}

#[test]
fn a_partnership_is_shown_by_itself_on_the_plane() {
    let breeder = finished(Breeder::new(small_partnership()).unwrap());

    let board = breeder
        .state
        .exhibition(breeder.parameters())
        .unwrap()
        .unwrap();

    assert_eq!(board.grid(), Grid::UNBOUNDED);
    assert_eq!(board.layer(), breeder.elite().unwrap()[0].layer());
}

#[test]
fn a_partnership_with_opponents_is_refused() {
    let mut parameters = small_partnership();
    parameters.against = vec![Pattern::built_in("acorn").unwrap()];

    let error = Breeder::new(parameters).unwrap_err();

    assert_eq!(error, BoardError::PartnershipWithOpponents);
}

#[test]
fn a_cancelled_run_keeps_its_seeds() {
    let mut breeder = after_births(small_parameters(), 1, 3);
    let progress = Progress::default();
    progress.cancel();

    let outcome = breeder.next_generation(&progress);

    assert_eq!(outcome, Err(BoardError::Cancelled));
    assert_eq!(breeder.state.members.len(), 3);
}

#[test]
fn a_released_checkpoint_that_was_changed_is_refused() {
    let text = include_str!("../../../tests/fixtures/breeding-1.json");

    assert!(migrate(&text.replace("\"seed\":5", "\"seed\":4")).is_none());
}

#[test]
fn a_state_whose_counts_disagree_is_refused() {
    let mut breeder = after_births(small_parameters(), 1, 2);
    breeder.state.members[0].points.pop();

    let error = Breeder::resume(small_parameters(), breeder.state).unwrap_err();

    assert_eq!(error, BoardError::ImpossibleBreedingState);
}

#[test]
fn parameters_past_a_limit_are_refused() {
    let refusal = |change: fn(&mut Breeding)| {
        let mut parameters = Breeding::new(1);
        change(&mut parameters);
        Breeder::new(parameters).unwrap_err().to_string()
    };

    assert!(refusal(|parameters| parameters.population = 1).contains("2 to 2000"));
    assert!(refusal(|parameters| parameters.generations = u64::MAX).contains("100000"));
    assert!(
        refusal(|parameters| parameters.against = vec![Pattern::default(); 101])
            .contains("100 shapes")
    );
    assert!(
        refusal(|parameters| parameters.against = vec![Pattern::default()])
            .contains("no live cells")
    );
}
