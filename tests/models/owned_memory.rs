//! The memory limit on states that own memory, as the allocator sees it.

use heurist::{heuristic::Zero, precomputed::Builder, problem::Reversible, *};

use crate::allocator::peak_during;

/// An endless tree whose states own `size` bytes, or with `None` a byte for each step to them.
fn tree(size: Option<usize>) -> impl Reversible<State = Vec<u8>, Action = (), Cost = (u32, u32)> {
    let state = move |number: u64, depth: usize| {
        let mut bytes = vec![0; size.unwrap_or(depth + 1).max(8)];
        bytes[..8].copy_from_slice(&number.to_le_bytes());
        bytes
    };
    let children = move |parent: &Vec<u8>| {
        let (number, depth) = (u64::from_le_bytes(*parent.first_chunk().unwrap()), parent.len());
        let child = move |nth| {
            ((number ^ number >> 31).wrapping_add(nth)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        (1..=3).map(child).map(move |child| (state(child, depth), (1 + (child >> 60) as u32, 1)))
    };
    let tree = problem::from_fn(state(0, 500), children, |_| false).with_owned_bytes(Vec::capacity);
    tree.reversible([state(u64::MAX, 500)], children)
}

#[test]
fn every_search_that_stores_states_keeps_the_limit() {
    for (size, limit) in
        [(Some(100), 300_000), (Some(2000), 4 << 20), (Some(50_000), 3 << 20), (None, 2 << 20)]
    {
        let p = &tree(size);
        macro_rules! check {
            ($($search:expr,)*) => {$(
                let (report, peak) = peak_during(|| $search.memory_limit(limit).run().unwrap());
                let name = stringify!($search);
                assert_eq!(report.limit(), Some(Limit::Memory), "{name}");
                assert!(peak <= limit + limit / 4 && peak > limit / 4, "{name} took {peak} of {limit}");
            )*};
        }
        check!(
            bfs(p),
            dfs(p),
            ucs(p),
            focal(p, Zero, Zero, 2.0),
            anytime_beam(p, Zero, 50),
            bidirectional_ucs(p),
            all_optimal(p, Zero),
            k_shortest(p, Zero, 2),
            flow_field(p),
            bellman_ford(p),
            pareto(p, Zero),
            branch_and_bound(p, Zero),
            branch_and_bound(p, Zero).transposition_table(1 << 20),
        );
        let builder = Builder::new().limits(Limits::new().memory_limit(limit));
        let (built, peak) = peak_during(|| builder.hierarchy("", p));
        assert!(built.is_err() && peak <= limit + limit / 4, "the build took {peak} of {limit}");
    }
}

#[test]
fn a_best_first_search_uses_most_of_the_limit() {
    let (report, peak) =
        peak_during(|| ucs(&tree(Some(2000))).memory_limit(8 << 20).run().unwrap());
    assert!(peak > 6 << 20 && report.stats().peak_bytes > 6 << 20, "{peak}");
}
