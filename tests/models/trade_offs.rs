//! `pareto` and `cheapest_within`, against a list of all simple paths.

use heurist::{heuristic::Zero, verify::Verifier, *};
use proptest::prelude::*;

use crate::{Graph, common::seeded, expansions, graphs};

type Pair = (u32, u32);

fn front(graph: &Graph<Pair>) -> Vec<Pair> {
    let mut all: Vec<_> = graph.plan_costs(0).collect();
    all.sort_unstable();
    all.dedup_by(|later, kept| later.1 >= kept.1);
    all
}

/// Each part is some share of its own exact value, so it is admissible but not consistent.
fn estimates(graph: &Graph<Pair>, shares: [(u32, u32); 8]) -> Vec<Pair> {
    let estimate = |node: usize| {
        let first = graph.plan_costs(node).map(|cost| cost.0).min()?;
        let second = graph.plan_costs(node).map(|cost| cost.1).min()?;
        Some((first * shares[node].0 / 2, second * shares[node].1 / 2))
    };
    (0..graph.size).map(|node| estimate(node).unwrap_or(Cost::INFINITY)).collect()
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn the_front_is_whole_and_a_limit_leaves_its_beginning(
        graph in graphs((0..7_u32, 0..7_u32)), shares in prop::array::uniform8((0..3_u32, 0..3_u32)), slice in 1..9_u64
    ) {
        let (problem, expected, estimates) = (graph.problem(), front(&graph), estimates(&graph, shares));
        let mut search = pareto(&problem, heuristic::from_fn(|&at: &usize| estimates[at])).limits(expansions(slice));
        let mut found = Vec::new();
        while !search.is_done() {
            for plan in search.points() {
                graph.assert_solves(plan.as_ref().unwrap());
                found.push(plan.unwrap().cost());
            }
            prop_assert!(expected.starts_with(&found));
            prop_assert!(search.report().unwrap().lower_bound() <= *expected.first().unwrap_or(&Cost::INFINITY));
        }
        let report = search.report().unwrap();
        prop_assert_eq!((report.cost(), report.is_optimal()), (expected.first().copied(), !expected.is_empty()));
        prop_assert_eq!(found, expected);
    }

    #[test]
    fn the_verifier_passes_exactly_the_estimates_whose_parts_are_admissible(
        graph in graphs((0..7_u32, 0..7_u32)), node: prop::sample::Index, wrong in (0..9_u32, 0..9_u32)
    ) {
        let (problem, mut estimates) = (graph.problem(), estimates(&graph, [(2, 2); 8]));
        let reached = graph.simple_paths(0);
        let node = node.get(&reached).0;
        let fits = wrong.0 <= estimates[node].0 && wrong.1 <= estimates[node].1;
        estimates[node] = wrong;
        let verdict = Verifier::new(&problem).admissible_parts(heuristic::from_fn(|&at: &usize| estimates[at]));
        let has_plan = !front(&graph).is_empty();
        prop_assert_eq!(verdict.is_proven(), has_plan && fits);
        prop_assert_eq!(verdict.counterexample().map(|it| it.state), (has_plan && !fits).then_some(node));
    }

    #[test]
    fn a_budget_gives_the_first_point_within_it(graph in graphs((0..7_u32, 0..7_u32)), budget in 0..12_u32) {
        let report = cheapest_within(&graph.problem(), Zero, budget).run().unwrap();
        report.solution().inspect(|plan| graph.assert_solves(plan));
        prop_assert_eq!(report.cost(), front(&graph).into_iter().find(|point| point.1 <= budget));
        prop_assert!(report.is_optimal() || report.outcome() == Outcome::Unsolvable);
    }

    #[test]
    fn an_overflow_on_the_front_is_an_error(graph in graphs((0..7_u32, 0..7_u32))) {
        let narrow = graph.map(|(first, second)| (f64::from(first), 40 * second as u8));
        let points: Result<Vec<_>, _> = pareto(&narrow.problem(), Zero).points().collect();
        let expected = front(&graph);
        let expected = expected.iter().map(|&(first, second)| Some((first.into(), u8::try_from(40 * second).ok()?)));
        prop_assert_eq!(points.ok().map(|all| all.iter().map(Solution::cost).collect()), expected.collect::<Option<Vec<_>>>());
    }
}

#[test]
fn points_come_lazily() {
    let roads = |&at: &u32| [(at + 1, (1_u32, 1_u64 << at)), (at + 1, (1 + (1 << at), 0))];
    let wide = problem::from_fn(0, roads, |&at| at == 30);
    let mut search = pareto(&wide, Zero).max_expansions(5000);
    let first: Vec<_> = search.points().take(3).map(|plan| plan.unwrap().cost().0).collect();
    assert_eq!((first, search.is_done()), (vec![30, 31, 32], false));
    assert!(search.stats().expanded < 1000);
}

#[test]
fn an_estimate_that_rounds_up_does_not_break_the_budget() {
    let edges = vec![(0, 1, (1_u32, 0.3)), (1, 2, (1, 0.2)), (2, 3, (1, 0.1))];
    let (graph, left) =
        (Graph { size: 4, edges, goals: vec![3] }, [0.1 + 0.2 + 0.3, 0.1 + 0.2, 0.1, 0.0]);
    let report =
        cheapest_within(&graph.problem(), heuristic::from_fn(|&at: &usize| (0, left[at])), 0.6)
            .run();
    assert_eq!(report.unwrap().cost(), Some((3, 0.6)));
}
