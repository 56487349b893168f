//! Overflow, cost bounds and stepping on random graphs, and searches too large for those.

use heurist::*;
use proptest::prelude::*;

use crate::{
    catalogue::{Promise, algorithms, on_graph},
    common::seeded,
    graph::{Graph, Place, graphs},
    grid::{Grid, both_ways, noise},
    honesty::assert_honest,
};

proptest! {
    #![proptest_config(seeded(1000))]

    /// A plan whose cost fits is found; where only costlier ones exist, the answer is an error.
    #[test]
    fn with_costs_that_overflow(wide in graphs(10, 200)) {
        let graph = wide.map_costs(|cost| cost.min(254) as u8, u8::MAX);
        for mut entry in on_graph(&graph, u8::MAX) {
            match entry.within(Limits::new()) {
                Ok(report) => {
                    assert_honest(&graph, graph.optimum(), &report, entry.name);
                    prop_assert!(report.outcome() != Outcome::Unsolvable || wide.optimum().is_none());
                    if entry.promise != Promise::Nothing {
                        prop_assert_eq!(report.cost().is_some(), graph.optimum().is_some(), "{}", entry.name);
                    }
                    if entry.promise == Promise::Optimal {
                        prop_assert_eq!(report.cost(), graph.optimum(), "{}", entry.name);
                    }
                }
                Err(error) => {
                    prop_assert!(matches!(error, SearchError::Overflow), "{}: {error}", entry.name);
                    prop_assert_eq!(graph.optimum(), None, "{}", entry.name);
                }
            }
        }
    }

    #[test]
    fn under_a_cost_bound(graph in graphs(10, 9), bound in 0..16_u32) {
        let affordable = graph.optimum().is_some_and(|optimum| optimum <= bound);
        for mut entry in on_graph(&graph, bound) {
            let report = entry.run();
            assert_honest(&graph, graph.optimum(), &report, entry.name);
            prop_assert!(report.cost().is_none_or(|cost| cost <= bound), "{}", entry.name);
            if entry.promise != Promise::Nothing {
                prop_assert_eq!(report.cost().is_some(), affordable, "{}", entry.name);
                prop_assert!(affordable || report.lower_bound() > bound, "{}", entry.name);
            }
        }
    }

    #[test]
    fn one_expansion_at_a_time_ends_as_one_run_does(graph in graphs(9, 9)) {
        for (mut whole, mut stepped) in on_graph(&graph, u32::MAX).into_iter().zip(on_graph(&graph, u32::MAX)) {
            let (expected, mut expanded) = (whole.run(), 0);
            let report = loop {
                let report = stepped.within(Limits::new().max_expansions(1)).unwrap();
                assert_honest(&graph, graph.optimum(), &report, stepped.name);
                if report.limit() != Some(Limit::Expansions) {
                    break report;
                }
                expanded += 1;
                prop_assert_eq!(report.stats().expanded, expanded, "{}", stepped.name);
            };
            prop_assert_eq!(report.solution(), expected.solution(), "{}", stepped.name);
            prop_assert_eq!(report.outcome(), expected.outcome(), "{}", stepped.name);
            prop_assert_eq!(stepped.run(), report, "{}", stepped.name);
        }
    }

    #[test]
    fn the_reference_agrees_with_pathfinding(graph in graphs(12, 9)) {
        use pathfinding::prelude as peer;

        let graph = Graph { starts: vec![graph.starts[0]], ..graph };
        let steps = |place: &Place| {
            let mut steps = Vec::new();
            graph.successors(place, |_, next, cost| steps.push((next, cost)));
            steps
        };
        let (start, is_goal) = (graph.start(), |place: &Place| graph.is_goal(place));
        prop_assert_eq!(peer::dijkstra(&start, steps, is_goal).map(|found| found.1), graph.optimum());
        prop_assert_eq!(peer::fringe(&start, steps, |_| 0, is_goal).map(|found| found.1), graph.optimum());
        let path = peer::bfs(&start, |place| steps(place).into_iter().map(|step| step.0), is_goal);
        prop_assert_eq!(path.map(|path| path.len() - 1), graph.fewest_steps());
    }
}

/// Large enough for batches, for the growth of every table, and for each layout of the buckets.
#[test]
fn large_grids_agree_with_pathfinding() {
    let huge: fn(_) -> u32 = |cell| 1 + noise(cell) % 1_000_000;
    let flat: fn(_) -> u32 = |cell| noise(cell) % 2;
    let hilly = || Grid::hilly(260);
    for grid in
        [hilly(), Grid { weight: huge, ..hilly() }, Grid { weight: flat, least: 0, ..hilly() }]
    {
        let steps = |&cell: &_| grid.neighbours(cell, 1).map(|(_, to)| (to, (grid.weight)(to)));
        let peer = pathfinding::prelude::dijkstra(&(0, 0), steps, |&cell| cell == grid.goal);
        let slow = ["idastar", "branch_and_bound", "k_shortest", "fringe", "anytime"];
        for mut entry in algorithms(&grid, both_ways(&grid), u32::MAX) {
            if entry.promise == Promise::Optimal && !slow.iter().any(|s| entry.name.starts_with(s))
            {
                assert_eq!(
                    entry.run().cost(),
                    peer.as_ref().map(|found| found.1),
                    "{}",
                    entry.name
                );
            }
        }
    }
}

/// Depth-first searches skip the cycle check while cycles are rare. Here they are rare but deadly:
/// a ternary tree in which a few states have a way back up that is free.
#[test]
fn rare_cycles_neither_trap_nor_mislead_a_long_iteration() {
    for rarity in [3, 50, 1000, 20_000] {
        let steps = |&n: &u32| {
            let down = (1..=3).map(move |k| (3 * n + k, 1 + noise((n as i32, k as i32)) % 3));
            let back =
                (n > 12 && noise((n as i32, 0)).is_multiple_of(rarity)).then(|| ((n - 4) / 9, 0));
            let stay = noise((n as i32, 9)).is_multiple_of(rarity).then_some((n, 0));
            back.into_iter().chain(stay).chain(down.filter(|step| step.0 < 100_000))
        };
        for goal in [61_234, 100_000] {
            let problem = problem::from_fn(0, steps, |&n| n == goal);
            let limits = Limits::new().max_expansions(20_000_000);
            let expected = ucs(&problem).run().unwrap();
            let by_cost = idastar(&problem, heuristic::Zero).limits(limits.clone()).run().unwrap();
            assert_eq!(
                (by_cost.solution(), by_cost.outcome()),
                (expected.solution(), expected.outcome())
            );
            let by_steps = iddfs(&problem).limits(limits).run().unwrap();
            assert_eq!(
                (by_steps.solution(), by_steps.outcome()),
                (expected.solution(), expected.outcome())
            );
        }
    }
}

/// A batch of expansions whose successors do not fit is taken back, and must be made again.
#[test]
fn a_large_search_that_often_runs_out_of_memory_ends_as_one_run_does() {
    let grid = Grid::hilly(300);
    for flat in [Grid::open(grid.size, grid.goal), grid] {
        let entries = || algorithms(&flat, both_ways(&flat), u32::MAX).into_iter();
        for (mut whole, mut paused) in
            entries().zip(entries()).filter(|(entry, _)| ["bfs(p)", "ucs(p)"].contains(&entry.name))
        {
            let mut limits =
                (1..).map(|turn| Limits::new().memory_limit(turn * 20_000).max_expansions(999));
            while paused.advance(limits.next().unwrap()).is_some() {}
            let (expected, report) = (whole.run(), paused.run());
            assert_eq!(
                (report.cost(), report.lower_bound()),
                (expected.cost(), expected.lower_bound())
            );
            assert!(
                report.stats().expanded.abs_diff(expected.stats().expanded) < 600,
                "{}",
                whole.name
            );
        }
    }
}
