//! Inputs at the edges of what a bound, a tie or a partial path means.

use heurist::{frontier::Fringe, *};

use crate::{
    catalogue::{Promise, on_every_frontier_and_store, on_graph},
    graph::{Graph, TO_GOAL},
    honesty::assert_promises,
};

fn with_exact_estimates<C: Cost>(mut graph: Graph<C>) -> Graph<C> {
    graph.estimates = graph.costs_to_goal().into_iter().map(|h| [h, C::ZERO]).collect();
    graph
}

#[test]
fn breadth_first_search_trusts_a_frontier_only_as_far_as_it_sorts() {
    let graph = Graph::lettered(&[("SA", 1_u32), ("SB", 1), ("AG", 1), ("BC", 1), ("CG", 1)]);
    let report = bfs(&graph).frontier(Fringe::new()).run().unwrap();
    assert!(report.lower_bound() <= 2 && (report.cost() == Some(2) || !report.is_optimal()));
    assert_promises(&graph, on_every_frontier_and_store(&graph), &[]);
}

#[test]
fn a_weighted_bound_does_not_round_up() {
    let edges = [("SG", (6.25, 9_u32)), ("SA", (3.0, 0)), ("AG", (3.25_f64, 0))];
    let graph = with_exact_estimates(Graph::lettered(&edges));
    for weight in (100..300).map(|hundredths| f64::from(hundredths) / 100.0) {
        let mut search = anytime_astar(&graph, TO_GOAL, weight).max_expansions(0);
        assert!(search.run().unwrap().lower_bound() <= (6.25, 0), "{weight}");
        search.set_limits(Limits::new());
        assert_eq!(search.run().unwrap().cost(), Some((6.25, 0)), "{weight}");
    }
}

#[test]
fn a_key_that_overflows_proves_nothing() {
    let graph =
        with_exact_estimates(Graph::lettered(&[("SG", 10.0), ("SA", 2.0), ("AG", 2.0_f64)]));
    let mut search = weighted_astar(&graph, TO_GOAL, f64::MAX);
    let _ = search.step().unwrap();
    assert!(search.report().unwrap().lower_bound() <= 4.0);
    let mut search = weighted_astar(&graph, TO_GOAL, f64::MAX).max_expansions(0);
    assert!(search.run().unwrap().lower_bound() <= 4.0);
    search.set_limits(Limits::new());
    let report = search.run().unwrap();
    assert_eq!(
        (report.cost(), report.is_optimal(), report.lower_bound()),
        (Some(10.0), false, 4.0)
    );
}

#[test]
fn the_partial_path_is_the_cheapest_among_the_nearest() {
    for edges in [[("SA", 9_u32), ("SB", 1), ("BC", 1)], [("SB", 1), ("BC", 1), ("SA", 9)]] {
        let estimates = [('S', 3), ('A', 1), ('B', 2), ('C', 1)];
        let mut graph = estimates
            .iter()
            .fold(Graph::lettered(&edges), |graph, &(at, h)| graph.with_estimate(at, h));
        // The backward side of a bidirectional search must outlast the forward one.
        graph.edges.extend((0..30).map(|place| (place, place + 1, 99)).chain([(
            30,
            b'G'.into(),
            99,
        )]));
        for mut entry in on_graph(&graph, u32::MAX) {
            if entry.name.contains(", h") || entry.name.contains("TO_GOAL") {
                let report = entry.run();
                let path = report.partial().unwrap();
                assert_eq!((path.states().len(), path.cost()), (3, 2), "{}", entry.name);
            }
        }
    }
}

#[test]
fn float_sums_that_differ_by_rounding_tie() {
    let graph = Graph::lettered(&[("SA", 0.1), ("AB", 0.2), ("SB", 0.3), ("BG", 1.0_f64)]);
    let mut search = all_optimal(&graph, TO_GOAL);
    assert!(search.run().unwrap().is_optimal());
    search.solutions().for_each(|plan| graph.assert_solves(&plan));
    assert_eq!((search.solutions().count(), search.solution_count()), (2, Some(2)));

    let near_miss = Graph::lettered(&[("SA", 0.1), ("AG", 0.2), ("SG", 0.300_000_000_001_f64)]);
    let mut search = all_optimal(&near_miss, TO_GOAL);
    assert_eq!((search.advance().unwrap(), search.solution_count()), (None, Some(1)));

    // The counts are the binomial coefficients of the longer side over the shorter.
    for (width, height, plans) in [(10, 4, 210), (20, 10, 184_756)] {
        let side = width + 1;
        let cells =
            (0..side * (height + 1)).map(|cell| (cell, cell % side < width, cell / side < height));
        let edges = cells.flat_map(|(cell, right, down)| {
            let steps =
                [(right, 1, 1.0), (down, side, 1.0), (right && down, side + 1, 2_f64.sqrt())];
            steps
                .into_iter()
                .filter(|step| step.0)
                .map(move |(_, by, cost)| (cell, cell + by, cost))
        });
        let goal = side * (height + 1) - 1;
        let grid = Graph {
            edges: edges.collect(),
            starts: vec![0],
            goals: vec![goal],
            estimates: vec![[0.0; 2]; goal + 1],
        };
        for grid in [with_exact_estimates(grid.clone()), grid] {
            let mut search = all_optimal(&grid, TO_GOAL);
            assert_eq!((search.advance().unwrap(), search.solution_count()), (None, Some(plans)));
        }
    }
}

/// Trying every path through the room would take hours.
#[test]
fn a_room_of_free_moves_does_not_hold_up_the_listing() {
    const SIDE: usize = 9;
    let right = (0..SIDE * SIDE).filter(|cell| cell % SIDE + 1 < SIDE).map(|cell| (cell, cell + 1));
    let down = (0..SIDE * (SIDE - 1)).map(|cell| (cell, cell + SIDE));
    let mut edges: Vec<_> =
        right.chain(down).flat_map(|(a, b)| [(a, b, 0_u32), (b, a, 0)]).collect();
    edges.extend([(100, 0, 1), (0, 101, 1)]);
    let graph = Graph { edges, starts: vec![100], goals: vec![101], estimates: vec![[0; 2]; 102] };
    let mut search = all_optimal(&graph, TO_GOAL);
    assert!(search.run().unwrap().is_optimal());
    assert_eq!((search.solutions().take(2).count(), search.solution_count()), (1, Some(1)));
}

#[test]
#[cfg(debug_assertions)]
fn an_index_that_two_states_share_is_an_error() {
    let steps = |&(at, has_key): &(u8, bool)| {
        [((at, true), 1_u32), ((at + u8::from(has_key && at < 3), has_key), 1)]
    };
    let forgetful = problem::from_fn((0, false), steps, |state| state.0 == 3)
        .indexed(4, |state| state.0.into());
    assert!(matches!(ucs(&forgetful).dense().run(), Err(SearchError::SharedIndex)));
}

#[test]
fn an_overflow_past_the_cost_limit_does_not_make_a_portfolio_unsolvable() {
    let graph = Graph::lettered(&[("SA", 200_u8), ("AG", 100)]);
    for mut entry in
        on_graph(&graph, 250).into_iter().filter(|entry| entry.promise == Promise::Optimal)
    {
        let mut portfolio = search::Portfolio::start(Limits::new());
        portfolio.record(entry.run());
        assert_eq!(portfolio.outcome(), Outcome::Stopped(Limit::Cost), "{}", entry.name);
    }
}

#[test]
fn focal_search_follows_any_guide_and_keeps_its_bound() {
    let graph = Graph::lettered(&[("SA", 1_u32), ("AG", 9), ("SB", 1), ("BG", 14)]);
    let graph = with_exact_estimates(graph);
    let likes_b = heuristic::from_fn(
        |place: &crate::graph::Place| if place.0 == usize::from(b'A') { u32::MAX } else { 0 },
    );
    let costs =
        [1.0, 1.4, 1.5].map(|weight| focal(&graph, TO_GOAL, likes_b, weight).run().unwrap().cost());
    assert_eq!(costs, [10, 10, 15].map(Some));
    assert!(matches!(focal(&graph, TO_GOAL, likes_b, 0.9).run(), Err(SearchError::InvalidWeight)));
}
