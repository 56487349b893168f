//! The parallel searches, against the serial ones.

use std::{
    panic::{self, AssertUnwindSafe},
    time::Duration,
};

use heurist::{heuristic::Zero, *};
use proptest::prelude::*;

use crate::{
    catalogue::{Entry, Promise, entries},
    common::seeded,
    graph::{TO_GOAL, graphs},
    grid::{Grid, Manhattan},
    honesty::assert_promises,
};

fn in_parallel<'a, P, H>(p: &'a P, h: H) -> Vec<Entry<'a, P>>
where
    P: Problem<State: Send + Sync> + Sync,
    H: Heuristic<P> + Copy + Sync + 'a,
{
    entries![Cost::INFINITY;
        Optimal: idastar(p, h).parallel(),
        Optimal: idastar(p, h).transposition_table(50).parallel(),
        Optimal: branch_and_bound(p, h).parallel(),
        FewestSteps: iddfs(p).parallel(),
        Optimal: anytime_beam(p, h, 512).parallel(),
    ]
}

/// An endless tree, in which `watch` sees each state that is expanded.
fn tree(watch: &(dyn Fn(u64) + Sync)) -> impl Problem<State = u64, Cost = u32> + Sync {
    let children = move |&n: &u64| {
        watch(n);
        [1, 2, 3].map(|digit| (n.wrapping_mul(3).wrapping_add(digit), 1))
    };
    problem::from_fn(0, children, |_| false)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn parallel_searches_keep_their_promises(graph in graphs(14, 9)) {
        let pauses = [0, 1, 3].map(|count| Limits::new().max_expansions(count));
        assert_promises(&graph, in_parallel(&graph, TO_GOAL), &pauses);
    }
}

#[test]
fn parallel_idastar_does_the_work_of_the_serial_one() {
    let grid = Grid::hilly(15);
    let search = || idastar(&grid, Manhattan(grid.goal));
    let serial = search().run().unwrap();
    assert_eq!(search().parallel().run().unwrap().cost(), serial.cost());

    // In a tree without a goal, no state may be lost or expanded twice, however the work is cut.
    let endless = tree(&|_| {});
    let mut search = branch_and_bound(&endless, Zero).max_cost(11).max_expansions(9999).parallel();
    while search.run().unwrap().limit() == Some(Limit::Expansions) {}
    assert_eq!(search.run().unwrap().stats().expanded, (3_u64.pow(12) - 1) / 2);

    let mut search = idastar(&endless, Zero).max_cost(11).max_expansions(9999).parallel();
    while search.run().unwrap().limit() == Some(Limit::Expansions) {}
    let all_passes: u64 = (1..=12).map(|levels| (3_u64.pow(levels) - 1) / 2).sum();
    assert_eq!(search.run().unwrap().stats().expanded, all_passes);
}

#[test]
fn a_parallel_beam_finds_the_serial_plan() {
    let grid = Grid::hilly(400);
    let search = || beam(&grid, Manhattan(grid.goal), 300);
    let (serial, parallel) = (search().run().unwrap(), search().parallel().run().unwrap());
    assert_eq!(parallel.solution().unwrap(), serial.solution().unwrap());
    assert_eq!(parallel.stats().expanded, serial.stats().expanded);
}

#[test]
fn limits_reach_all_threads() {
    let endless = tree(&|_| {});
    for mut entry in in_parallel(&endless, Zero) {
        let report = entry.within(Limits::new().max_expansions(100_003)).unwrap();
        assert_eq!(report.outcome(), Outcome::Stopped(Limit::Expansions), "{}", entry.name);
        assert_eq!(report.stats().expanded, 100_003, "{}", entry.name);
        let report = entry.within(Limits::new().time_limit(Duration::from_millis(10))).unwrap();
        assert_eq!(report.outcome(), Outcome::Stopped(Limit::Time), "{}", entry.name);
        let report = entry.within(Limits::new().memory_limit(100)).unwrap();
        assert_eq!(report.outcome(), Outcome::Stopped(Limit::Memory), "{}", entry.name);
    }
}

#[test]
fn cancellation_reaches_all_threads() {
    for index in 0..5 {
        let token = CancelToken::new();
        let watch = |_| {
            if token.expanded() > 50_000 {
                token.cancel();
            }
        };
        let endless = tree(&watch);
        let limits = Limits::new().cancel_token(token.clone());
        let report = in_parallel(&endless, Zero)[index].within(limits).unwrap();
        assert_eq!(report.outcome(), Outcome::Stopped(Limit::Cancelled));
        assert_eq!(report.stats().expanded, token.expanded());
    }
}

#[test]
fn a_panic_in_one_thread_ends_the_search() {
    // Unwinding without the hook keeps the expected panics out of the test's output.
    let trapped = tree(&|n| {
        if n % 4099 == 4098 {
            panic::resume_unwind(Box::new("trap"));
        }
    });
    for mut entry in in_parallel(&trapped, Zero) {
        let payload = panic::catch_unwind(AssertUnwindSafe(|| entry.run().outcome())).unwrap_err();
        assert_eq!(payload.downcast_ref(), Some(&"trap"), "{}", entry.name);
    }
}
