//! The memory limit, as the allocator sees it. The one test here has the process to itself.

#![cfg(feature = "std")]

use heurist::{heuristic::Zero, search::Strategy, *};

mod counting;

#[test]
fn the_memory_limit_holds_while_tables_grow() {
    let steps =
        |&n: &u64| [1, 2, 3].map(|k| (n.wrapping_mul(4).wrapping_add(k), (n % 1000 + k) as u32));
    let tree = problem::from_fn(0, steps, |_| false);
    for limit in [300_000, 1 << 21, 5_000_000, 20_000_000] {
        let limits = Limits::new().memory_limit(limit).max_expansions(2_000_000);
        let check = |name: &str, run: &dyn Fn() -> search::Report<u64, (), u32>| {
            let (report, peak) = counting::peak_during(run);
            // The limit does not cover the report, which may hold a very long partial path.
            let in_report = report.partial().map_or(0, |path| 2 * size_of_val(path.states()));
            assert!(peak <= limit + in_report, "{name} took {peak} of {limit}");
            assert!(report.stats().peak_bytes <= limit, "{name}: {:?}", report.stats());
            let stopped_early = report.limit() == Some(Limit::Memory) && peak < limit / 5;
            assert!(!stopped_early, "{name} took only {peak} of {limit}");
        };
        for strategy in Strategy::ALL {
            check(strategy.name(), &|| strategy.run(&tree, Zero, &limits).unwrap());
        }
        check("all_optimal", &|| all_optimal(&tree, Zero).limits(limits.clone()).run().unwrap());
    }
}
