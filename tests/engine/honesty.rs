//! Whenever a search is asked, its report claims only what is true. This holds for the whole
//! [catalogue](crate::catalogue), on every frontier and store, however the search is paused.

use std::time::Duration;

use heurist::{search::ReportOf, *};
use proptest::{collection::vec, prelude::*, strategy::Strategy};

use crate::{
    catalogue::{Entry, Promise, entries, on_every_frontier_and_store, on_graph},
    common::seeded,
    graph::{Graph, graphs},
};

/// What must hold of any report, whether the search is over or not.
pub fn assert_honest<C: Cost>(
    graph: &Graph<C>,
    optimum: Option<C>,
    report: &ReportOf<Graph<C>>,
    name: &str,
) {
    report.solution().inspect(|plan| graph.assert_solves(plan));
    report.partial().inspect(|path| graph.assert_walks(path));
    assert!(report.lower_bound() <= optimum.unwrap_or(C::INFINITY), "{name}: {report:?}");
    assert!(!report.is_optimal() || report.cost() == optimum, "{name}: {report:?}");
    assert!(report.outcome() != Outcome::Unsolvable || optimum.is_none(), "{name}: {report:?}");
}

/// Runs each entry under each of the `pauses` in turn, and then to its end.
pub fn assert_promises<C: Cost>(
    graph: &Graph<C>,
    entries: Vec<Entry<'_, Graph<C>>>,
    pauses: &[Limits],
) {
    let (optimum, fewest_steps) = (graph.optimum(), graph.fewest_steps());
    for mut entry in entries {
        let name = entry.name;
        for limits in pauses {
            assert_honest(graph, optimum, &entry.within(limits.clone()).unwrap(), name);
        }
        let report = entry.run();
        assert_honest(graph, optimum, &report, name);
        let is_kept = match (entry.promise, optimum, report.solution()) {
            (Promise::Nothing, ..) | (Promise::AnyPlan, _, Some(_)) => true,
            (_, None, _) => report.outcome() == Outcome::Unsolvable,
            (_, Some(_), None) => false,
            (Promise::Optimal, ..) => report.is_optimal(),
            (Promise::Double, Some(optimum), Some(plan)) => plan.cost() <= optimum.scale(2.0),
            (Promise::FewestSteps, _, Some(plan)) => Some(plan.actions().len()) == fewest_steps,
        };
        assert!(is_kept, "{name} is not {:?}: {report:?}", entry.promise);
    }
}

fn assert_whole_catalogue<C: Cost>(graph: &Graph<C>, pauses: &[Limits]) {
    assert_promises(graph, on_graph(graph, C::INFINITY), pauses);
    assert_promises(graph, on_every_frontier_and_store(graph), pauses);
}

fn pauses() -> impl Strategy<Value = Vec<Limits>> {
    let cancelled = CancelToken::new();
    cancelled.cancel();
    let pause = prop_oneof![
        5 => (0..4_u64).prop_map(|count| Limits::new().max_expansions(count)),
        2 => (0..6000_usize).prop_map(|bytes| Limits::new().memory_limit(bytes).max_expansions(3)),
        1 => Just(Limits::new().time_limit(Duration::ZERO)),
        1 => Just(Limits::new().cancel_token(cancelled)),
    ];
    vec(pause, 0..7)
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn with_whole_costs(graph in prop_oneof![graphs(12, 2), graphs(12, 9), graphs(10, 1 << 24)], pauses in pauses()) {
        assert_whole_catalogue(&graph, &pauses);
    }

    /// Quarters add up exactly, so that the reference and the searches round alike.
    #[test]
    fn with_float_costs(graph in graphs(10, 40), pauses in pauses()) {
        let graph = graph.map_costs(|cost| f64::from(cost) / 4.0, f64::INFINITY);
        assert_whole_catalogue(&graph, &pauses);
    }

    /// This pair has no exact rank, so it also tries the heap inside the buckets.
    #[test]
    fn with_pairs_of_costs(graph in graphs(10, 40), pauses in pauses()) {
        let mut graph = graph.map_costs(|cost| (f64::from(cost / 8) * 1.25, cost % 8), Cost::INFINITY);
        let exact = graph.costs_to_goal().into_iter().zip(graph.costs_from_start());
        for (place, (estimates, exact)) in graph.estimates.iter_mut().zip(exact).enumerate() {
            *estimates = <[_; 2]>::from(exact).map(|exact| match place % 4 {
                0 => Cost::ZERO,
                1 if exact.0 > 0.0 && exact.0.is_finite() => (exact.0 / 2.0, 99),
                _ => exact,
            });
        }
        assert_whole_catalogue(&graph, &pauses);
        let (g, zero) = (&graph, heuristic::Zero);
        assert_promises(g, entries![Cost::INFINITY; Optimal: pareto(g, zero), Optimal: cheapest_within(g, zero, u32::MAX),], &pauses);
    }

    /// The steps all cost the same, so that the searches by depth prove bounds.
    #[test]
    fn with_unit_costs(graph in graphs(14, 0), pauses in pauses()) {
        let edges = graph.edges.iter().map(|&(from, to, _)| (from, to, 1_u32)).collect();
        assert_whole_catalogue(&Graph { edges, estimates: vec![[0; 2]; 14], ..graph }, &pauses);
    }
}
