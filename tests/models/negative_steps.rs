//! `bellman_ford`, against a list of all simple paths.

use heurist::{search::Portfolio, *};
use proptest::prelude::*;

use crate::{Graph, common::seeded, expansions, graphs};

/// The reachable nodes that lie on a simple cycle of negative cost.
fn on_negative_cycles(graph: &Graph<i32>) -> Vec<usize> {
    let closes = |node: usize, (end, cost): (usize, i32)| {
        graph.edges.iter().any(|edge| (edge.0, edge.1) == (end, node) && cost + edge.2 < 0)
    };
    let reached = graph.simple_paths(0).into_iter().map(|path| path.0);
    reached
        .filter(|&node| graph.simple_paths(node).into_iter().any(|path| closes(node, path)))
        .collect()
}

fn assert_is_negative_cycle(graph: &Graph<i32>, error: SearchError) -> usize {
    let SearchError::NegativeCycle(cycle) = error else { panic!("{error}") };
    let states = cycle.states(&graph.problem()).unwrap();
    let cheapest = |pair: &[usize]| {
        graph.edges.iter().filter(|it| [it.0, it.1] == pair).map(|it| it.2).min().unwrap()
    };
    assert!(states.first() == states.last() && states.windows(2).map(cheapest).sum::<i32>() < 0);
    let steps = cycle.steps(&graph.problem()).unwrap();
    let edges = steps.iter().map(|&(edge, cost)| (graph.edges[edge], cost));
    assert!(edges.eq(states.windows(2).map(|it| ((it[0], it[1], cheapest(it)), cheapest(it)))));
    states[0]
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn it_finds_the_cheapest_plan_or_a_cycle_on_the_way_to_a_goal(graph in graphs(-4..9), slice in 1..9_u64) {
        let problem = graph.problem();
        let leads_to_goal = |node| graph.plan_costs(node).next().is_some();
        let mut search = bellman_ford(&problem).limits(expansions(slice));
        prop_assert_eq!(search.report().unwrap().lower_bound(), i32::MIN);
        let result = loop {
            match search.run() {
                Ok(report) if !search.is_done() => prop_assert_eq!((report.cost(), report.lower_bound()), (None, i32::MIN)),
                result => break result,
            }
        };
        if on_negative_cycles(&graph).into_iter().any(leads_to_goal) {
            prop_assert!(leads_to_goal(assert_is_negative_cycle(&graph, result.unwrap_err())));
        } else {
            let (report, optimum) = (result.unwrap(), graph.plan_costs(0).min());
            report.solution().inspect(|plan| graph.assert_solves(plan));
            prop_assert_eq!((report.cost(), report.lower_bound()), (optimum, optimum.unwrap_or(i32::MAX)));
            let bounded = bellman_ford(&problem).max_cost(-2).run().unwrap();
            prop_assert_eq!(bounded.cost(), optimum.filter(|&cost| cost <= -2));
            prop_assert_eq!(bounded.outcome() == Outcome::Unsolvable, optimum.is_none());
        }
    }

    #[test]
    fn it_maps_all_distances_or_finds_any_cycle(graph in graphs(-3..9)) {
        let problem = graph.problem();
        match bellman_ford(&problem).distances() {
            Ok(distances) => {
                prop_assert_eq!(on_negative_cycles(&graph), [0; 0]);
                for node in 0..graph.size {
                    let least = graph.simple_paths(0).into_iter().filter(|it| it.0 == node).map(|it| it.1).min();
                    prop_assert_eq!(distances.cost(&node), least);
                    prop_assert_eq!(distances.path(&node).unwrap().map(|path| path.cost()), least);
                }
            }
            Err(error) => drop(assert_is_negative_cycle(&graph, error)),
        }
    }

    /// Every cycle costs exactly zero, as in a market without arbitrage.
    #[test]
    fn rounding_makes_no_cycle_negative(graph in graphs(Just(0)), prices in prop::array::uniform8(0.001..900.0_f64)) {
        let edges = graph.edges.iter().map(|&(from, to, _)| (from, to, prices[from].ln() - prices[to].ln()));
        let market = Graph { edges: edges.collect(), size: graph.size, goals: graph.goals };
        let problem = market.problem();
        let distances = bellman_ford(&problem).distances().unwrap();
        for (node, _) in market.simple_paths(0) {
            prop_assert!((distances.cost(&node).unwrap() - (prices[0] / prices[node]).ln()).abs() < 1e-9);
        }
    }
}

/// The distances from node 0 by the textbook's passes over all edges, or `None` if they never settle.
fn by_passes(graph: &Graph<i32>) -> Option<Vec<Option<i32>>> {
    let mut distances = vec![None; graph.size];
    distances[0] = Some(0);
    for _ in 0..=graph.size {
        let before = distances.clone();
        for &(from, to, cost) in &graph.edges {
            distances[to] =
                distances[from].map(|g| g + cost).into_iter().chain(distances[to]).min();
        }
        if distances == before {
            return Some(distances);
        }
    }
    None
}

proptest! {
    #![proptest_config(seeded(16))]

    /// Only a graph of this size has its nodes expanded in batches.
    #[test]
    fn batches_change_no_answer(
        edges in prop::collection::vec((0..500_usize, 0..500_usize, -22..200), 1500),
        slice in 1..40_u64,
    ) {
        let graph = Graph { size: 500, edges, goals: (0..500).collect() };
        let problem = graph.problem();
        let mut search = bellman_ford(&problem).limits(expansions(slice));
        let paused = loop {
            match search.run() {
                Ok(_) if !search.is_done() => {}
                result => break result,
            }
        };
        let map = bellman_ford(&problem).distances();
        if let Some(expected) = by_passes(&graph) {
            let map = map.unwrap();
            prop_assert!((0..graph.size).all(|node| map.cost(&node) == expected[node]));
            prop_assert_eq!(paused.unwrap().cost(), expected.into_iter().flatten().min());
        } else {
            assert_is_negative_cycle(&graph, map.err().unwrap());
            assert_is_negative_cycle(&graph, paused.unwrap_err());
        }
    }
}

fn line<C: Cost>(costs: &[C]) -> Graph<C> {
    let edges = costs.iter().enumerate().map(|(node, &cost)| (node, node + 1, cost)).collect();
    Graph { size: costs.len() + 1, edges, goals: vec![costs.len()] }
}

#[test]
fn sums_that_leave_the_type_are_errors() {
    for costs in [&[-100_i8, -100][..], &[100, 100, -120]] {
        assert!(matches!(bellman_ford(&line(costs).problem()).run(), Err(SearchError::Overflow)));
    }
    let mut detour = line(&[100_i8, 100, -120, -120]);
    detour.edges.push((0, 4, 5));
    assert!(!bellman_ford(&detour.problem()).run().unwrap().is_optimal());
    assert!(matches!(
        bellman_ford(&line(&[f64::NAN]).problem()).run(),
        Err(SearchError::InvalidCost)
    ));
}

#[test]
fn a_cycle_is_found_long_before_the_space_is_explored() {
    let steps =
        |&n: &u64| [(n + 1, 1), (if n == 5 { 2 } else { n + 2 }, if n == 5 { -9 } else { 3 })];
    let endless = problem::from_fn(0, steps, |&n| n == 4);
    assert!(matches!(
        bellman_ford(&endless).max_expansions(50).run(),
        Err(SearchError::NegativeCycle(_))
    ));
}

#[test]
fn the_other_algorithms_name_it() {
    assert!(ucs(&line(&[-1]).problem()).run().unwrap_err().to_string().contains("`bellman_ford`"));
}

#[test]
fn a_portfolio_does_not_take_zero_for_a_bound() {
    let graph = line(&[1.0, -2.5]);
    let (problem, mut portfolio) = (graph.problem(), Portfolio::start(Limits::new()));
    let mut search = bellman_ford(&problem);
    portfolio.run(&mut search, &expansions(1)).unwrap();
    assert_eq!(portfolio.lower_bound(), f64::NEG_INFINITY);
    portfolio.run(&mut search, &Limits::new()).unwrap();
    assert_eq!((portfolio.cost(), portfolio.lower_bound()), (Some(-1.5), -1.5));
}

#[cfg(feature = "serde")]
#[test]
fn a_report_without_a_bound_is_saved() {
    let report = bellman_ford(&line(&[1.0, -2.5]).problem()).max_expansions(1).run().unwrap();
    assert_eq!(serde_json::from_str(&serde_json::to_string(&report).unwrap()).ok(), Some(report));
}

#[test]
fn a_costly_way_to_a_cycle_does_not_hide_it() {
    let mut graph = line(&[1e6_f32, 1.0, 1.0]);
    graph.edges.push((3, 1, -3.0));
    assert!(matches!(bellman_ford(&graph.problem()).run(), Err(SearchError::NegativeCycle(_))));
}

#[test]
fn a_cheaper_pair_that_overflows_spoils_the_proof() {
    let mut graph = line(&[(0_u8, 200_u8), (0, 100)]);
    graph.edges.push((0, 2, (5, 0)));
    assert!(!bellman_ford(&graph.problem()).run().unwrap().is_optimal());
    assert!(matches!(bellman_ford(&graph.problem()).distances(), Err(SearchError::Overflow)));
}

#[test]
fn it_agrees_with_uniform_cost_search_on_a_large_tilted_graph() {
    let (height, next) = (|n: i64| n * 7919 % 501, |n: i64, nth: i64| (n * n + nth * 977) % 20_011);
    let steps = |&n: &i64| [1, 2, 3].map(|nth| (next(n, nth), (n + nth) % 97));
    let level = problem::from_fn(0, steps, |_| false);
    let tilted = problem::from_fn(
        0,
        |n| steps(n).map(|(to, cost)| (to, cost + height(to) - height(*n))),
        |_| false,
    );
    let (expected, found) =
        (ucs(&level).distances().unwrap(), bellman_ford(&tilted).distances().unwrap());
    assert!(expected.iter().count() > 10_000 && expected.iter().count() == found.iter().count());
    assert!(expected.iter().all(|(n, cost)| found.cost(n) == Some(cost + height(*n))));
}
