use std::{path::Path, sync::LazyLock};

use heurist::{
    Heuristic, Limit, Limits, Outcome, bidirectional_bfs,
    domains::soldiers::{Displaced, Estimate, Rule, Shelter, Soldiers, Solver, Tables, Walking},
    precomputed::Builder,
    verify::Verifier,
};

use crate::{
    common::{data_rows, example},
    solves,
};

/// The builder has the cache that the example's runs use, so that each table is built once.
pub static PREPARED: LazyLock<(Builder, [Tables; 2])> = LazyLock::new(|| {
    let builder = Builder::new().cache(Path::new(env!("CARGO_TARGET_TMPDIR")).join("tables"));
    #[cfg(feature = "parallel")]
    let builder = builder.parallel();
    let build = |rule| Tables::build(rule, &builder, &Limits::new()).unwrap();
    let tables = [Rule::Step, Rule::Slide].map(build);
    (builder, tables)
});

fn prepared() -> Solver {
    Solver::new().builder(PREPARED.0.clone())
}

#[track_caller]
fn fewest_moves(start: Shelter, rule: Rule) -> u32 {
    let limits = Limits::new().memory_limit(256 << 20);
    let soldiers = Soldiers::new(start, rule);
    let answer = prepared().solve(&soldiers, &limits).unwrap();
    assert!(
        answer.is_optimal() && solves(&start.to_string(), answer.actions(), rule == Rule::Slide)
    );
    assert_eq!(soldiers.replay(answer.actions()).last(), Some(Shelter::GOAL));
    answer.cost().unwrap()
}

#[test]
fn the_known_answers() {
    assert_eq!([Shelter::A, Shelter::B].map(|start| fewest_moves(start, Rule::Step)), [75, 21]);
    assert_eq!([Shelter::A, Shelter::B].map(|start| fewest_moves(start, Rule::Slide)), [28, 9]);
    assert_eq!(fewest_moves(Shelter::GOAL, Rule::Step), 0);
}

#[test]
#[ignore = "needs HEURIST_DATA"]
fn the_reference_answers() {
    for row in data_rows("soldiers/answers.tsv") {
        assert_eq!(fewest_moves(row[0].parse().unwrap(), Rule::Step).to_string(), row[1]);
    }
}

#[test]
fn blind_search_finds_no_shortcut_in_the_ends_of_plans() {
    for (seed, (rule, reach)) in (0..4).zip([(Rule::Step, 30), (Rule::Slide, 8)].repeat(2)) {
        let soldiers = Soldiers::new(Shelter::generate(seed), rule);
        let answer = prepared().heuristic(Estimate::Tables).solve(&soldiers, &Limits::new());
        let states: Vec<_> = soldiers.replay(answer.unwrap().actions()).collect();
        let (left, &late) = (0..=reach).zip(states.iter().rev()).last().unwrap();
        let blind = bidirectional_bfs(&Soldiers::new(late, rule)).run().unwrap();
        assert_eq!(blind.cost(), Some(left), "{late}");
        // Through the example, so that the named strategies are compiled only once.
        let options =
            ["-", "--json", "--strategy", "bidirectional-astar", "--heuristic", "walking"];
        let run =
            example("soldiers").args(options).args((rule == Rule::Slide).then_some("--slide"));
        assert_eq!(run.stdin(late.to_string()).run().json()[0]["cost"], left, "{late}");
    }
}

#[test]
fn the_heuristics_and_the_predecessors_check_out() {
    for (seed, &rule) in (0..).zip(Rule::ALL) {
        let soldiers = Soldiers::new(Shelter::generate(seed), rule);
        let verifier = Verifier::new(&soldiers).also_from([Shelter::GOAL]).seed(seed);
        let verifier =
            verifier.max_states(5000).samples(20).limits(Limits::new().max_expansions(5000));
        verifier.problem().assert_passed();
        verifier.reversible().assert_passed();
        // One of the two sets of tables is for the other rule, and must be harmless.
        let [stepping, sliding] = &PREPARED.1;
        for heuristic in [&Displaced as &dyn Heuristic<_>, &Walking, stepping, sliding] {
            verifier.admissible(heuristic).assert_passed();
            verifier.consistent(heuristic).assert_passed();
        }
    }
}

#[test]
fn an_easy_start_builds_no_table_and_a_hard_one_respects_the_limit() {
    let limits = Limits::new().memory_limit(8 << 20);
    let solve = |start| Solver::new().solve(&Soldiers::new(start, Rule::Step), &limits).unwrap();
    assert_eq!(solve(Shelter::B).cost(), Some(21));
    let stopped = solve("0098654310702".parse().unwrap());
    assert_eq!(stopped.outcome(), Outcome::Stopped(Limit::Memory));
    assert!((1..187).contains(&stopped.lower_bound()));
}

#[test]
fn best_first_claims_no_more_than_it_knows() {
    let answer = Soldiers::new(Shelter::A, Rule::Step)
        .best_first(&Limits::new().max_expansions(700), |_, _| {});
    assert_eq!(answer.unwrap().lower_bound(), 9);
}
