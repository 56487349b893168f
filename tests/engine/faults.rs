//! Small inputs that other search libraries get wrong, each tried on every algorithm it can touch.

use std::{
    sync::atomic::{AtomicU32, Ordering::Relaxed},
    thread,
    time::Duration,
};

use heurist::{heuristic::Zero, search::Strategy, *};

use crate::{
    catalogue::{algorithms, complete, on_graph},
    graph::{Graph, Place, TO_GOAL},
    grid::{Grid, Manhattan, both_ways, noise},
    honesty::assert_promises,
};

/// Every algorithm keeps its promise, given that the optimum is as stated.
fn assert_optimum<C: Cost>(graph: &Graph<C>, optimum: C) {
    assert_eq!(graph.optimum(), Some(optimum));
    assert_promises(graph, on_graph(graph, C::INFINITY), &[]);
}

fn assert_fails<C: Cost>(graph: &Graph<C>, is_expected: fn(&SearchError) -> bool) {
    // This one takes negative steps and ignores estimates, and `tests/models` has its errors.
    for mut entry in
        on_graph(graph, C::INFINITY).into_iter().filter(|it| it.name != "bellman_ford(p)")
    {
        for _ in 0..2 {
            let result = entry.within(Limits::new());
            assert!(result.as_ref().is_err_and(is_expected), "{}: {result:?}", entry.name);
        }
    }
}

#[test]
fn an_inconsistent_heuristic_reopens_states() {
    let edges = [("SA", 2_u32), ("AB", 2), ("SB", 5), ("BG", 6), ("AS", 0)];
    let graph = Graph::lettered(&edges).with_estimate('A', 7);
    assert_optimum(&graph, 10);
    let report = astar(&graph, TO_GOAL).run().unwrap();
    assert_eq!(report.solution().unwrap().actions(), [0, 1, 3]);
    assert_eq!(report.stats().reopened, 1);
}

#[test]
fn overflow_off_the_best_path_does_no_harm() {
    assert_optimum(&Graph::lettered(&[("SA", 200_u8), ("AG", 100), ("SG", 250)]), 250);
}

#[test]
fn overflow_on_the_only_path_is_an_error() {
    let graph = Graph::lettered(&[("SA", 200_u8), ("AG", 100)]);
    assert_fails(&graph, |error| matches!(error, SearchError::Overflow));
}

#[test]
fn overflow_in_the_second_part_of_a_pair_proves_no_optimum() {
    let graph = Graph::lettered(&[("SA", (0_u8, 200_u8)), ("AG", (0, 100)), ("SG", (1, 0))]);
    let report = ucs(&graph).run().unwrap();
    assert_eq!((report.cost(), report.is_optimal()), (Some((1, 0)), false));
}

#[test]
fn an_infinite_step_is_a_wall() {
    let graph = Graph::lettered(&[("SG", f64::INFINITY)]);
    for mut entry in on_graph(&graph, f64::INFINITY) {
        assert_eq!(entry.run().outcome(), Outcome::Unsolvable, "{}", entry.name);
    }
}

#[test]
fn nothing_behind_a_dead_end_is_expanded() {
    let behind = AtomicU32::new(0);
    let steps = |&n: &i32| {
        behind.fetch_add(u32::from(n > 0), Relaxed);
        [(n + 1, 1_u32), (n - 1, 9)].into_iter().filter(|step| (-3..=1_000_000).contains(&step.0))
    };
    let sign = heuristic::from_fn(|&n: &i32| if n == 1 { u32::INFINITY } else { 0 });
    for goal in [-3, -4] {
        let problem = problem::from_fn(0, steps, |&n| n == goal);
        for strategy in Strategy::ALL.iter().filter(|strategy| strategy.is_informed()) {
            let report = strategy.run(&problem, sign, &Limits::new()).unwrap();
            assert_eq!(report.cost(), (goal == -3).then_some(27), "{strategy}");
            assert_eq!(behind.load(Relaxed), 0, "{strategy}");
        }
    }
}

#[test]
fn floats_need_no_wrapper() {
    assert_optimum(&Graph::lettered(&[("SA", 0.25), ("AG", 0.5), ("SG", 1.0_f64)]), 0.75);
    assert_optimum(&Graph::lettered(&[("SA", -0.0), ("AG", 0.5), ("SG", 1.0_f64)]), 0.5);
}

#[test]
fn nan_and_negative_costs_are_errors() {
    for bad in [f64::NAN, -1.0, f64::NEG_INFINITY] {
        let graph = Graph::lettered(&[("SA", bad), ("AG", 1.0), ("SG", 5.0)]);
        assert_fails(&graph, |error| matches!(error, SearchError::InvalidCost));
    }
    let signed = ucs(&Graph::lettered(&[("SG", -1_i8)])).run();
    assert!(matches!(signed, Err(SearchError::InvalidCost)));
}

#[test]
fn nan_and_negative_estimates_are_errors() {
    for (letter, bad) in [('S', f64::NAN), ('A', f64::NAN), ('A', -1.0)] {
        let graph = Graph::lettered(&[("SA", 1.0), ("AG", 1.0)]).with_estimate(letter, bad);
        for strategy in Strategy::ALL.iter().filter(|strategy| strategy.is_informed()) {
            let result = strategy.run(&graph, heuristic::max(Zero, TO_GOAL), &Limits::new());
            assert!(matches!(result, Err(SearchError::InvalidEstimate)), "{strategy}");
        }
    }
}

#[test]
fn bad_weights_and_widths_are_errors() {
    let graph = Graph::lettered(&[("SG", 1_u32)]);
    for weight in [0.5, -1.0, f64::NAN, f64::INFINITY] {
        let result = weighted_astar(&graph, TO_GOAL, weight).run();
        assert!(matches!(result, Err(SearchError::InvalidWeight)));
    }
    assert!(matches!(beam(&graph, TO_GOAL, 0).run(), Err(SearchError::InvalidWidth)));
}

#[test]
fn the_cost_is_the_paths_whatever_the_estimate_at_the_goal() {
    assert_optimum(&Graph::lettered(&[("SG", 5_u32)]).with_estimate('G', 3), 5);
}

#[test]
fn the_cheaper_of_parallel_edges_is_the_action() {
    for (edges, walk) in [([("SG", 10_u32), ("SG", 2)], 1), ([("SG", 2), ("SG", 10)], 0)] {
        let graph = Graph::lettered(&edges);
        for mut entry in on_graph(&graph, u32::MAX) {
            assert_eq!(entry.run().solution().unwrap().actions(), [walk], "{}", entry.name);
        }
    }
}

#[test]
fn zero_cost_cycles_end() {
    let graph = Graph::lettered(&[("SA", 1_u32), ("AB", 0), ("BA", 0), ("AA", 0), ("BG", 1)]);
    assert_optimum(&graph, 2);
    let mut search = all_optimal(&graph, TO_GOAL);
    assert_eq!(search.run().unwrap().cost(), Some(2));
    assert_eq!((search.solutions().count(), search.solution_count()), (1, Some(1)));
}

#[test]
fn a_start_that_is_a_goal_gives_the_empty_plan() {
    let graph = Graph { goals: vec![b'S'.into()], ..Graph::lettered(&[("SA", 1_u32), ("AS", 1)]) };
    for mut entry in on_graph(&graph, u32::MAX) {
        let report = entry.run();
        assert_eq!(report.solution().unwrap().states(), [Place(b'S'.into())], "{}", entry.name);
        assert_eq!((report.cost(), report.is_optimal()), (Some(0), true), "{}", entry.name);
    }
}

#[test]
fn a_million_steps_need_no_stack() {
    let run_all = || {
        let long = Grid::open((1, 1_000_000), (0, 999_999));
        assert_eq!(dfs(&long).run().unwrap().cost(), Some(999_999));
        assert_eq!(idastar(&long, Manhattan(long.goal)).run().unwrap().cost(), Some(999_999));

        // The stack has only eight bytes for each of these steps.
        let chain = Grid::open((1, 32_768), (0, 32_767));
        let mut all = algorithms(&chain, both_ways(&chain), u32::MAX);
        // It takes time in the square of the length.
        all.retain(|entry| !entry.name.starts_with("iddfs"));
        for mut entry in all {
            assert_eq!(entry.run().cost(), Some(32_767), "{}", entry.name);
        }
        let mut listing = all_optimal(&chain, Manhattan(chain.goal));
        assert!(listing.run().unwrap().is_optimal());
        assert_eq!((listing.solutions().count(), listing.solution_count()), (1, Some(1)));
    };
    thread::Builder::new().stack_size(256 << 10).spawn(run_all).unwrap().join().unwrap();
}

#[test]
fn deepening_ends_on_a_finite_space_with_cycles() {
    let small = Grid::open((3, 3), (7, 7));
    assert_eq!(iddfs(&small).run().unwrap().outcome(), Outcome::Unsolvable);
    assert_eq!(
        idastar(&small, Manhattan(small.goal)).run().unwrap().outcome(),
        Outcome::Unsolvable
    );

    let large = Grid::open((20, 20), (25, 25));
    for mut entry in complete(&large) {
        let outcome = entry.within(Limits::new().max_expansions(200_000)).unwrap().outcome();
        assert_eq!(outcome, Outcome::Unsolvable, "{}", entry.name);
    }
}

#[test]
fn idastar_makes_few_iterations_over_real_costs() {
    let weight = |cell| 1.0 + f64::from(noise(cell)) / f64::from(u32::MAX);
    let grid = Grid { size: (12, 12), goal: (11, 11), weight, least: 1.0 };
    let optimum = ucs(&grid).run().unwrap().cost();
    for entries in [0, 1000] {
        let report =
            idastar(&grid, Manhattan(grid.goal)).transposition_table(entries).run().unwrap();
        assert_eq!((report.cost(), report.is_optimal()), (optimum, true));
        // One iteration for each distinct total would be over a hundred even with the table.
        assert!(report.stats().iterations <= 30, "{:?}", report.stats());
    }
}

#[test]
fn a_limit_on_an_endless_grid_is_named() {
    let (grid, cancelled) = (Grid::endless(), CancelToken::new());
    cancelled.cancel();
    for (limits, limit) in [
        (Limits::new().max_expansions(5000), Limit::Expansions),
        (Limits::new().time_limit(Duration::from_millis(5)), Limit::Time),
        (Limits::new().memory_limit(100), Limit::Memory),
        (Limits::new().cancel_token(cancelled), Limit::Cancelled),
    ] {
        for mut entry in complete(&grid) {
            let report = entry.within(limits.clone()).unwrap();
            assert_eq!(report.outcome(), Outcome::Stopped(limit), "{}", entry.name);
            assert!(!report.is_optimal());
            if limit == Limit::Expansions {
                assert_eq!(report.stats().expanded, 5000, "{}", entry.name);
            }
        }
    }
}

#[test]
fn ties_on_open_ground_go_deep() {
    let grid = Grid::open((100, 100), (99, 99));
    let manhattan = Manhattan(grid.goal);
    assert_eq!(astar(&grid, manhattan).run().unwrap().stats().expanded, 198);
    assert_eq!(fringe(&grid, manhattan).run().unwrap().stats().expanded, 198);
    let in_order = astar(&grid, manhattan).tie_break(TieBreak::InsertionOrder).run().unwrap();
    assert_eq!(in_order.stats().expanded, 9999);
}

#[test]
fn a_reused_workspace_leaves_no_marks() {
    let (mut hashed, mut dense) = (Workspace::new(), Workspace::dense());
    for side in [30, 30, 5, 200, 30, 30] {
        let grid = Grid::hilly(side);
        let search = || astar(&grid, Manhattan(grid.goal)).tie_break(TieBreak::InsertionOrder);
        let fresh = search().run().unwrap();
        for again in [search().reuse(&mut hashed).run(), search().reuse(&mut dense).run()] {
            let again = again.unwrap();
            assert_eq!(again.solution(), fresh.solution());
            assert_eq!(again.stats().expanded, fresh.stats().expanded);
        }
        // A search that is dropped half way leaves the most behind.
        let _ = search().reuse(&mut hashed).max_expansions(7).run();
        let _ = search().reuse(&mut dense).max_expansions(7).run();
    }
}

#[test]
fn the_first_meeting_is_not_the_best() {
    let edges = [("SV", 7_u32), ("VS", 7), ("VG", 7), ("GV", 7), ("SG", 12), ("GS", 12)];
    assert_optimum(&Graph::lettered(&edges), 12);
}

#[test]
fn the_backward_half_of_a_plan_has_forward_actions() {
    let column = Grid::open((1, 5), (0, 4));
    for mut entry in algorithms(&column, both_ways(&column), u32::MAX) {
        assert_eq!(entry.run().solution().unwrap().actions(), ["down"; 4], "{}", entry.name);
    }
}
