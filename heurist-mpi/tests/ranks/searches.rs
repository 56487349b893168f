//! The two algorithms.

use std::{
    fmt,
    panic::{self, AssertUnwindSafe},
    time::Duration,
};

use heurist::{
    CancelToken, Cost, Limit, Limits, Outcome, Problem, Search, SearchError,
    heuristic::Zero,
    problem,
    search::{Algorithm, ReportOf},
    ucs,
};
use heurist_mpi::{
    RankError, astar, idastar,
    mpi::{topology::SimpleCommunicator, traits::*},
};
use serde::{Serialize, de::DeserializeOwned};

use crate::{
    graph::{Graph, Listed},
    on_ranks,
};

fn assert_same_on_all_ranks(world: &SimpleCommunicator, value: impl fmt::Debug) {
    let own = format!("{value:?}").into_bytes();
    let (mut first, mut length) = (own.clone(), own.len());
    world.process_at_rank(0).broadcast_into(&mut length);
    first.resize(length, 0);
    world.process_at_rank(0).broadcast_into(&mut first[..]);
    assert_eq!(String::from_utf8(first), String::from_utf8(own));
}

/// Pauses `search` a few times, and compares each report with the serial answer.
fn assert_matches<C: Cost>(
    world: &SimpleCommunicator,
    mut search: Search<&Graph<C>, impl Algorithm<Graph<C>>>,
    max_cost: C,
) {
    let optimum = ucs(search.problem()).run().unwrap().cost();
    search = search.max_cost(max_cost);
    for count in [0, 1, 2, 7, 40, u64::MAX] {
        let before = search.stats().expanded;
        search.set_limits(Limits::new().max_expansions(count));
        let report = search.run().unwrap();
        assert_same_on_all_ranks(world, &report);
        assert!(report.lower_bound() <= optimum.unwrap_or(C::INFINITY), "{report:?}");
        assert!(search.is_done() || report.stats().expanded == before + count, "{report:?}");
    }
    let report = search.report().unwrap();
    assert_eq!(report.cost(), optimum.filter(|&cost| cost <= max_cost));
    assert_eq!(report.is_optimal(), report.cost().is_some());
    assert!(report.outcome() != Outcome::Unsolvable || optimum.is_none());
    assert!(report.outcome() == Outcome::Unsolvable || optimum.is_some() || max_cost < C::INFINITY);
}

fn assert_both_match<C: Cost + Serialize + DeserializeOwned>(
    world: &SimpleCommunicator,
    cost: fn(usize) -> C,
) {
    for seed in 0..18 {
        let max_cost = if seed % 4 == 0 { cost(8) } else { C::INFINITY };
        let large = Graph::random(seed, [5, 40, 1500][seed as usize % 3], cost);
        assert_matches(world, astar(world, &large, Listed), max_cost);
        let small = Graph::random(seed, 3 + seed as usize, cost);
        assert_matches(world, idastar(world, &small, Listed), max_cost);
    }
}

#[test]
fn both_agree_with_the_serial_search() {
    on_ranks(1..=4, |world| {
        assert_both_match(world, |cost| cost as u32);
        assert_both_match(world, |cost| cost as f64 / 4.0);
    });
}

/// An endless tree. `watch` sees each state that is expanded, and may fail.
fn tree(
    goal: u64,
    watch: impl Fn(u64) -> Result<(), fmt::Error>,
) -> impl Problem<State = u64, Action = (), Cost = u32> {
    let children = move |&n: &u64| {
        watch(n).map(|()| [1, 2, 3].map(|digit| (n.wrapping_mul(3).wrapping_add(digit), 1)))
    };
    problem::try_from_fn(0, children, move |&n| n == goal)
}

fn run_both<P>(
    world: &SimpleCommunicator,
    problem: &P,
    limits: &Limits,
) -> [Result<ReportOf<P>, SearchError>; 2]
where
    P: Problem<State = u64, Cost = u32>,
{
    [
        astar(world, problem, Zero).limits(limits.clone()).run(),
        idastar(world, problem, Zero).limits(limits.clone()).run(),
    ]
}

#[test]
fn the_ranks_share_the_states_and_the_work() {
    on_ranks([4], |world| {
        let endless = tree(u64::MAX, |_| Ok(()));
        let mut search = astar(world, &endless, Zero).max_cost(10);
        assert_eq!(search.run().unwrap().stats().expanded, (3_u64.pow(11) - 1) / 2);
        assert!(
            search
                .algorithm()
                .shares()
                .iter()
                .all(|share| (21_000..23_000).contains(&share.states) && share.bytes_sent > 0)
        );

        let deep = tree(3_000_000, |_| Ok(()));
        let mut search = idastar(world, &deep, Zero);
        let report = search.run().unwrap();
        assert_eq!((report.cost(), report.is_optimal()), (Some(14), true));
        assert!(search.algorithm().shares().iter().all(|share| share.expanded > 0));
    });
}

#[test]
fn a_limit_on_one_rank_stops_all() {
    on_ranks([1, 3], |world| {
        let (endless, token) = (tree(u64::MAX, |_| Ok(())), CancelToken::new());
        token.cancel();
        for (limits, limit) in [
            (Limits::new().time_limit(Duration::from_millis(20)), Limit::Time),
            (Limits::new().cancel_token(token), Limit::Cancelled),
            (Limits::new().memory_limit(300), Limit::Memory),
        ] {
            let limits = if world.rank() == world.size() - 1 { limits } else { Limits::new() };
            for report in run_both(world, &endless, &limits).map(Result::unwrap) {
                assert_eq!(report.outcome(), Outcome::Stopped(limit));
                assert_same_on_all_ranks(world, report);
            }
        }

        let wide = tree(50_000, |_| Ok(()));
        let mut search = astar(world, &wide, Zero).memory_limit(400_000);
        assert_eq!(search.run().unwrap().limit(), Some(Limit::Memory));
        search.set_limits(Limits::new());
        assert_eq!(search.run().unwrap().cost(), Some(10));
    });
}

#[test]
fn an_error_or_a_panic_on_one_rank_reaches_all() {
    on_ranks([2, 4], |world| {
        let is_faulty = world.rank() == 1;
        let failing =
            tree(u64::MAX, |n| if is_faulty && n > 500 { Err(fmt::Error) } else { Ok(()) });
        for error in run_both(world, &failing, &Limits::new()).map(Result::unwrap_err) {
            assert_eq!(error.downcast_ref::<fmt::Error>().is_some(), is_faulty);
            assert_eq!(
                error.downcast_ref::<RankError>().map(|it| it.rank),
                (!is_faulty).then_some(1)
            );
        }

        let trapped = tree(u64::MAX, |n| {
            if is_faulty && n > 500 { panic::resume_unwind(Box::new(())) } else { Ok(()) }
        });
        let by_astar =
            panic::catch_unwind(AssertUnwindSafe(|| astar(world, &trapped, Zero).run().is_err()));
        let by_idastar =
            panic::catch_unwind(AssertUnwindSafe(|| idastar(world, &trapped, Zero).run().is_err()));
        assert_eq!([by_astar.ok(), by_idastar.ok()], [(!is_faulty).then_some(true); 2]);
    });
}

#[test]
fn an_overflow_is_not_taken_for_a_proof() {
    on_ranks([2], |world| {
        let line = problem::from_fn(0_u64, |&n| [(n + 1, u32::MAX / 5)], |&n| n == 9);
        assert!(
            run_both(world, &line, &Limits::new())
                .iter()
                .all(|result| matches!(result, Err(SearchError::Overflow)))
        );
    });
}

#[test]
fn a_single_iteration_is_shared_too() {
    on_ranks([3], |world| {
        let children = |&n: &u64| {
            [1, 2].map(|bit| (2 * n + bit, 0_u32)).into_iter().filter(|child| child.0 < 1 << 20)
        };
        let free = problem::from_fn(0, children, |_| false);
        let mut search = idastar(world, &free, Zero);
        let report = search.run().unwrap();
        assert_eq!((report.outcome(), report.stats().iterations), (Outcome::Unsolvable, 1));
        assert!(search.algorithm().shares().iter().all(|share| share.expanded > 0));
    });
}
