//! Memory, as the allocator sees it.

use std::iter;

use heurist::*;

use crate::{
    allocator::{in_heap_of, peak_during},
    catalogue::{Entry, Promise, algorithms},
    shapes::{BOTH_WAYS, Length, Shape, work_of},
};

const MIB: usize = 1 << 20;

/// The algorithms that store states, and go on until something stops them.
fn storing(shape: &Shape) -> Vec<Entry<'_, Shape>> {
    let mut all = algorithms(shape, BOTH_WAYS, Length::INFINITY);
    all.retain(|entry| entry.promise != Promise::Nothing && !entry.name.contains("table"));
    all
}

/// Runs `entry` under `limit`, which it must keep. Returns the report's limit and the peak.
fn assert_keeps(entry: &mut Entry<'_, Shape>, limit: usize) -> (Option<Limit>, usize) {
    let ((pause, work), peak) =
        peak_during(|| work_of(|| entry.advance(Limits::new().memory_limit(limit))));
    let (name, stats) = (entry.name, entry.stats());
    assert!(peak <= limit && stats.peak_bytes <= limit, "{name} took {peak} of {limit}: {stats:?}");
    // A table that grows by a few slots at a time hashes each state thousands of times.
    // Fringe search, by its nature, passes over the whole fringe for each threshold.
    let passes = if name.starts_with("fringe") { stats.expanded } else { 0 };
    let allowed = (100 + passes) * stats.generated + limit as u64;
    assert!(work <= allowed, "{name} did {work} within {limit}: {stats:?}");
    (pause, peak)
}

#[test]
fn every_limit_stops_a_search_promptly_and_not_far_short_of_it() {
    let limits = iter::successors(Some(20_000), |limit| Some(limit + limit / 9));
    for limit in limits.take_while(|&limit| limit < 3 * MIB / 2) {
        for mut entry in storing(&Shape::Tree) {
            let (pause, peak) = assert_keeps(&mut entry, limit);
            assert_eq!(pause, Some(Limit::Memory), "{}", entry.name);
            assert!(peak > limit / 6, "{} took only {peak} of {limit}", entry.name);
        }
    }
}

#[test]
fn depth_first_searches_keep_the_limit() {
    for limit in [300_000, 2 * MIB] {
        let mut all = algorithms(&Shape::Tree, BOTH_WAYS, Length::INFINITY);
        for entry in all.iter_mut().filter(|entry| entry.name.contains("table")) {
            let limits = Limits::new().memory_limit(limit).max_expansions(100_000);
            let (_, peak) = peak_during(|| entry.advance(limits));
            assert!(peak <= limit, "{} took {peak} of {limit}", entry.name);
        }
    }
}

/// Without a table, and once no cycle has been met for a while, the search recurses.
#[test]
fn a_long_path_counts_against_the_limit() {
    let line = Shape::Line(5_000_000);
    for limit in [300_000, MIB, 3 * MIB] {
        let (pause, peak) =
            peak_during(|| depth_limited(&line, 9_000_000).memory_limit(limit).advance());
        assert_eq!(pause.unwrap(), Some(Limit::Memory));
        assert!(peak <= limit, "{peak} of {limit}");
    }
}

#[test]
fn large_limits_stop_promptly_too() {
    let square = Shape::Square(1000);
    for (shape, name, limit) in [
        (&Shape::Tree, "ucs", 13 * MIB),
        (&Shape::Tree, "ucs", 48 * MIB),
        (&Shape::Tree, "bidirectional_ucs", 13 * MIB),
        (&square, "all_optimal", 50 * MIB),
    ] {
        let mut entry =
            storing(shape).into_iter().find(|entry| entry.name.starts_with(name)).unwrap();
        assert_eq!(assert_keeps(&mut entry, limit).0, Some(Limit::Memory), "{name}");
    }
}

#[test]
fn the_successors_of_one_state_count_against_the_limit() {
    let star = Shape::Star(20_000);
    for limit in [1, 2, 3, 4, 6, 8, 12].map(|size| size * MIB / 5) {
        for mut entry in storing(&star) {
            assert_keeps(&mut entry, limit);
            assert_eq!(entry.run().cost(), Some(Length(1)), "{}", entry.name);
        }
    }
    let star = Shape::Star(1_000_000);
    let (_, peak) =
        peak_during(|| all_optimal(&star, BOTH_WAYS[0]).memory_limit(128 * MIB).advance());
    assert!(peak <= 128 * MIB, "{peak}");
}

#[test]
fn the_plans_of_k_shortest_count_against_the_limit() {
    for limit in [100_000, MIB, 8 * MIB] {
        let mut search =
            k_shortest(&Shape::Square(8), BOTH_WAYS[0], usize::MAX).memory_limit(limit);
        let (pause, peak) = peak_during(|| search.advance().unwrap());
        assert_eq!(pause, Some(Limit::Memory));
        assert!((limit / 4..=limit).contains(&peak), "{peak} of {limit}");
        assert!(search.solutions().len() > 0);
    }
}

#[test]
fn without_a_limit_a_search_uses_the_heap_that_there_is() {
    for (heap, some) in [(16 * MIB, Some(["bfs", "ucs"])), (MIB, None), (3 * MIB / 2, None)] {
        let mut all = storing(&Shape::Tree);
        all.retain(|entry| {
            some.is_none_or(|names| names.iter().any(|name| entry.name.starts_with(name)))
        });
        for mut entry in all {
            let (pause, peak) =
                peak_during(|| in_heap_of(heap as isize, || entry.advance(Limits::new())));
            assert_eq!(pause, Some(Limit::Memory), "{}", entry.name);
            assert!(peak > heap / 2, "{} took only {peak} of {heap}", entry.name);
            let stats = entry.stats();
            assert!(stats.peak_bytes > heap / 5, "{} within {heap}: {stats:?}", entry.name);
        }
    }
}

#[test]
fn a_paused_search_takes_memory_in_proportion_to_its_states() {
    let square = Shape::Square(1000);
    for expansions in [30, 300, 1000, 3000, 5000, 10_000, 30_000] {
        let mut states = 0;
        let (_, peak) = peak_during(|| {
            let count = |event: Event<'_, _, _>| {
                states += usize::from(matches!(event, Event::Reached { .. }))
            };
            ucs(&square).max_expansions(expansions).on_event(count).advance()
        });
        // A node takes 16 bytes, and the peak includes both blocks of a list that grows.
        assert!(peak <= 16_000 + 80 * states, "{peak} bytes for {states} states");
    }
    let (_, peak) = peak_during(|| {
        let mut units: Vec<_> = (0..100).map(|_| ucs(&square).max_expansions(3000)).collect();
        units.iter_mut().for_each(|unit| assert!(unit.advance().unwrap().is_some()));
    });
    assert!(peak <= 16 * MIB, "{peak}");
}

#[test]
fn a_hierarchy_is_built_within_its_limit_and_gives_costs_without_allocating() {
    let grid = crate::grid::Grid::hilly(40);
    let build = |limit| {
        precomputed::Builder::new().limits(Limits::new().memory_limit(limit)).hierarchy("", &grid)
    };
    for limit in iter::successors(Some(50_000), |limit| Some(limit + limit / 4)).take(18) {
        let (_, peak) = peak_during(|| build(limit));
        assert!(peak <= limit + limit / 4, "the build took {peak} of {limit}");
    }
    let hierarchy = build(4 * MIB).unwrap();
    let mut router = hierarchy.router();
    let (cost, peak) = peak_during(|| router.cost(&(0, 0), &grid.goal));
    assert_eq!((cost, peak), (Ok(ucs(&grid).run().unwrap().cost()), 0));
}
