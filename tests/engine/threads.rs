//! The parallel searches, against the serial ones.

use std::{
    collections::HashMap,
    panic::{self, AssertUnwindSafe},
    time::Duration,
};

use heurist::{heuristic::Zero, *};
use proptest::prelude::*;

use crate::{
    catalogue::{Entry, Promise, entries},
    common::seeded,
    graph::{TO_GOAL, graphs},
    grid::{Grid, Manhattan, noise},
    honesty::assert_promises,
};

fn in_parallel<'a, P, H>(p: &'a P, h: H) -> Vec<Entry<'a, P>>
where
    P: Problem<State: Send + Sync> + Sync,
    H: Heuristic<P> + Copy + Send + Sync + 'a,
{
    entries![Cost::INFINITY;
        Optimal: astar(p, h).parallel(),
        Optimal: idastar(p, h).parallel(),
        Optimal: idastar(p, h).transposition_table(50).parallel(),
        Optimal: branch_and_bound(p, h).parallel(),
        FewestSteps: iddfs(p).parallel(),
        Optimal: anytime_beam(p, h, 512).parallel(),
    ]
}

/// An endless tree, in which `watch` sees each state that is expanded.
fn tree(watch: &(dyn Fn(u64) + Sync)) -> impl Problem<State = u64, Action = (), Cost = u32> + Sync {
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
    for index in 0..6 {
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

fn pool(threads: usize) -> rayon::ThreadPool {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap()
}

/// A random graph that is far too large for the serial beginning. It has free steps, and with
/// `goal` out of range it has no plan.
fn scattered(seed: i32, goal: u32) -> impl Problem<State = u32, Action = (), Cost = f64> + Sync {
    let step = move |n: u32, nth: i32| {
        let roll = noise((n as i32, seed * 4 + nth));
        (roll % 6000, f64::from(roll >> 28) / 4.0)
    };
    problem::from_fn(0, move |&n| [0, 1, 2].map(|nth| step(n, nth)), move |&n| n == goal)
}

#[test]
fn parallel_astar_is_optimal_and_honest_on_any_pool() {
    for (threads, seeds) in [(1, 0..3), (2, 3..20), (3, 20..30), (16, 30..36)] {
        let pool = pool(threads);
        for seed in seeds {
            let (goal, probe) =
                (if seed % 6 == 0 { 6000 } else { 1 + seed as u32 }, scattered(seed, 0));
            let (graph, distances) = (scattered(seed, goal), ucs(&probe).distances().unwrap());
            let from_start: HashMap<_, _> = distances.iter().map(|(&n, g)| (n, g)).collect();
            let optimum = distances.cost(&goal);
            // By the triangle inequality this is admissible, and leaving it out at most states makes it inconsistent.
            let h = heuristic::from_fn(|n: &u32| match (optimum, from_start.get(n)) {
                (Some(optimum), Some(g)) if n.is_multiple_of(3) => (optimum - g).max(0.0),
                _ => 0.0,
            });
            let mut search = astar(&graph, h).parallel();
            let pauses = [999, 1, 1, 2, 500, 33].map(|count| Limits::new().max_expansions(count));
            for limits in pauses
                .into_iter()
                .chain([20_000, 150_000].map(|bytes| Limits::new().memory_limit(bytes)))
            {
                let (before, count) = (search.stats().expanded, limits.expansions());
                search.set_limits(limits);
                let report = pool.install(|| search.run()).unwrap();
                assert!(
                    report.lower_bound() <= optimum.unwrap_or(f64::INFINITY),
                    "{seed}: {report:?}"
                );
                assert!(!report.is_optimal() || report.cost() == optimum, "{seed}");
                assert!(
                    search.is_done()
                        || count.is_none_or(|count| report.stats().expanded == before + count)
                );
            }
            search.set_limits(Limits::new());
            let report = pool.install(|| search.run()).unwrap();
            assert_eq!(
                (report.cost(), report.lower_bound()),
                (optimum, optimum.unwrap_or(f64::INFINITY)),
                "{seed}"
            );
        }
    }
}

#[test]
fn parallel_astar_keeps_the_memory_limit_and_passes_on_an_error() {
    let endless = tree(&|_| {});
    let report =
        pool(4).install(|| astar(&endless, Zero).parallel().memory_limit(4 << 20).run()).unwrap();
    assert_eq!(report.limit(), Some(Limit::Memory));
    assert!((1 << 20..=4 << 20).contains(&report.stats().peak_bytes), "{:?}", report.stats());

    let children = |&n: &u64| {
        if n == 30_000 { Err(std::fmt::Error) } else { Ok([1, 2].map(|bit| (2 * n + bit, 1_u32))) }
    };
    let failing = problem::try_from_fn(0, children, |_| false);
    assert!(ucs(&failing).parallel().run().unwrap_err().downcast::<std::fmt::Error>().is_ok());
}
