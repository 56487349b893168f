//! Contraction hierarchies, against Bellman and Ford's distances and against uniform-cost search.

use std::sync::{Arc, Mutex};

use heurist::{
    CancelToken, Cost, Limit, Limits, Problem,
    precomputed::{BuildError, BuildEvent, Builder, Hierarchy, RouteError, Storable},
    problem, ucs,
};
use proptest::{collection::vec, prelude::*};

use crate::graph::{Graph, graphs};

/// The graph as a problem that starts everywhere.
pub fn whole<C: Storable>(
    graph: &Graph<C>,
) -> impl Problem<State = usize, Action = usize, Cost = C> {
    let steps =
        |&node: &usize| (0..).zip(&graph.out_of[node]).map(|(nth, &(to, cost))| (nth, to, cost));
    problem::from_fn(0, steps, |_| false).also_from(0..graph.into.len())
}

fn contract<C: Storable>(graph: &Graph<C>) -> Hierarchy<usize, C> {
    Builder::new().hierarchy("", &whole(graph)).unwrap()
}

fn with_costs<C: Storable>(graph: &Graph<u32>, convert: impl Fn(u32) -> C) -> Graph<C> {
    let arcs = graph
        .out_of
        .iter()
        .enumerate()
        .flat_map(|(from, arcs)| arcs.iter().map(move |arc| (from, arc)));
    Graph::new(graph.into.len(), arcs.map(|(from, &(to, cost))| (from, to, convert(cost))))
}

fn random_graph(size: usize, degree: usize, max_cost: u64) -> Graph<u32> {
    let mut seed = 1_u64;
    let mut roll = |bound: u64| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (seed >> 33) % bound
    };
    let arcs =
        (0..size * degree).map(|n| (n % size, roll(size as u64) as usize, roll(max_cost) as u32));
    Graph::new(size, arcs)
}

/// Streets with few different lengths, so that many paths tie.
pub fn town(side: usize) -> Graph<u32> {
    let streets =
        (0..side * side).flat_map(|n| [(n, n + 1), (n, n + side)]).filter(|it| it.1 < side * side);
    let both_ways = |(a, b)| [(a, b, (a * b % 7 / 3) as u32), (b, a, ((a + b) % 3) as u32 + 1)];
    Graph::new(side * side, streets.flat_map(both_ways))
}

/// Checks the costs, paths, actions and table from every node to each of the `goals`.
pub fn assert_exact<C: Storable>(
    graph: &Graph<C>,
    hierarchy: &Hierarchy<usize, C>,
    goals: &[usize],
) {
    let (mut router, all) = (hierarchy.router(), Vec::from_iter(0..graph.into.len()));
    let table = router.table(&all, goals).unwrap();
    for (column, &to) in goals.iter().enumerate() {
        for (from, distance) in graph.distances_to(&[to]).into_iter().enumerate() {
            let expected = (distance < C::INFINITY).then_some(distance);
            assert_eq!(
                (router.cost(&from, &to).unwrap(), table[from][column]),
                (expected, expected)
            );
            let route = router.path(&from, &to).unwrap();
            assert_eq!(route.as_ref().map(|route| route.cost()), expected);
            let Some(route) = route else { continue };
            let (mut at, mut sum, mut visited) = (from, C::ZERO, vec![from]);
            for action in route.actions(&whole(graph)).unwrap() {
                (at, sum) = (graph.out_of[at][action].0, sum.plus(graph.out_of[at][action].1));
                assert!(!visited.contains(&at), "{route:?} has a cycle");
                visited.push(at);
            }
            assert_eq!((at, sum, &visited[..]), (to, distance, route.states()));
        }
    }
}

fn assert_all_pairs<C: Storable>(graph: &Graph<C>) {
    assert_exact(graph, &contract(graph), &Vec::from_iter(0..graph.into.len()));
}

proptest! {
    #![proptest_config(crate::common::seeded(300))]

    #[test]
    fn all_pairs_are_exact(graph in graphs()) {
        assert_all_pairs(&graph);
        assert_all_pairs(&with_costs(&graph, |cost| if cost == 8 { u32::MAX } else { cost % 2 }));
        assert_all_pairs(&with_costs(&graph, |cost| f64::from(cost) / 4.0));
        assert_all_pairs(&with_costs(&graph, |cost| (u64::from(cost / 3), f64::from(cost % 3))));
    }

    #[test]
    fn several_starts_and_goals_give_the_cheapest_pair(graph in graphs(), starts in vec(0..24_usize, 0..4)) {
        let starts: Vec<_> = starts.into_iter().map(|start| start % graph.into.len()).collect();
        let (hierarchy, distances) = (contract(&graph), graph.distances_to(&graph.goals));
        let expected = starts.iter().map(|&start| distances[start]).min().filter(|&it| it < u32::MAX);
        prop_assert_eq!(hierarchy.router().cost_between(&starts, &graph.goals), Ok(expected));
        if let Some(route) = hierarchy.router().path_between(&starts, &graph.goals).unwrap() {
            let (first, last) = (route.states()[0], route.states().last().unwrap());
            prop_assert!(starts.contains(&first) && graph.goals.contains(last));
            prop_assert_eq!(Some(distances[first]), expected);
        }
    }

    #[test]
    fn only_the_queries_that_overflow_fail(graph in graphs()) {
        let (narrow, wide) = (with_costs(&graph, |cost| 31 * cost as u8), with_costs(&graph, |cost| 31 * cost));
        let hierarchy = contract(&narrow);
        let mut router = hierarchy.router();
        for to in 0..graph.into.len() {
            for (from, distance) in wide.distances_to(&[to]).into_iter().enumerate() {
                let expected = match distance {
                    u32::MAX => Ok(None),
                    255.. => Err(RouteError::Overflow),
                    _ => Ok(Some(distance as u8)),
                };
                prop_assert_eq!(router.cost(&from, &to), expected);
                prop_assert_eq!(router.table(&[from], &[to]).map(|table| table[0][0]), expected);
            }
        }
    }

    #[test]
    fn floats_that_round_stay_close(graph in graphs()) {
        let graph = with_costs(&graph, |cost| 0.1_f32.powi(cost as i32 - 4) / 3.0);
        let hierarchy = contract(&graph);
        for (from, distance) in graph.distances_to(&[0]).into_iter().enumerate() {
            let cost = hierarchy.router().cost(&from, &0).unwrap().unwrap_or(f32::INFINITY);
            prop_assert!(cost.agrees_with(distance, 24), "{cost} for {distance}");
        }
    }
}

#[test]
fn a_town_is_contracted_whole_and_a_random_graph_keeps_a_core() {
    for (graph, has_core) in
        [(town(30), false), (random_graph(1500, 8, 9), true), (random_graph(200, 400, 900), true)]
    {
        let hierarchy = contract(&graph);
        assert_eq!(hierarchy.core_size() > 0, has_core);
        assert!(hierarchy.shortcut_count() <= 4 * graph.out_of.iter().map(Vec::len).sum::<usize>());
        assert_exact(&graph, &hierarchy, &[0, 77, 199]);
    }
}

#[test]
fn the_work_on_a_line_and_on_a_star_is_linear() {
    let star = (1..20_000).flat_map(|leaf| [(0, leaf, 1), (leaf, 0, 1_u32)]);
    for (graph, cost) in [(Graph::line(20_000, 1), 19_998), (Graph::new(20_000, star), 2)] {
        let builder = Builder::new().limits(Limits::new().max_expansions(400_000));
        let hierarchy = builder.hierarchy("", &whole(&graph)).unwrap();
        assert_eq!(
            (hierarchy.core_size(), hierarchy.router().cost(&19_999, &1)),
            (0, Ok(Some(cost)))
        );
    }
}

#[test]
fn it_covers_what_the_starts_reach() {
    let graph = Graph::new(4, [(0, 1, 5), (2, 0, 1), (1, 3, u32::MAX)]);
    let hierarchy = Builder::new().hierarchy("", &graph).unwrap();
    let mut router = hierarchy.router();
    assert_eq!((hierarchy.states(), hierarchy.covers(&2)), (&[0, 1][..], false));
    assert_eq!(router.cost(&2, &1), Err(RouteError::StartNotCovered(0)));
    assert_eq!(router.table(&[0], &[1, 3]), Err(RouteError::GoalNotCovered(1)));
    assert_eq!((router.cost(&0, &1), router.cost(&1, &0)), (Ok(Some(5)), Ok(None)));
}

#[test]
fn a_negative_or_nan_cost_is_refused() {
    for cost in [-1.0, f64::NAN] {
        let built = Builder::new().hierarchy("", &Graph::new(2, [(0, 1, 1.0), (1, 1, cost)]));
        assert!(matches!(built, Err(BuildError::InvalidCost)));
    }
}

#[test]
fn each_limit_stops_the_build() {
    let (graph, token) = (town(40), CancelToken::new());
    let remote = token.clone();
    let cancel = move |event: BuildEvent<'_>| {
        if matches!(event, BuildEvent::Progress { done: 500.., .. }) {
            remote.cancel();
        }
    };
    for (builder, limit) in [
        (Builder::new().limits(Limits::new().max_expansions(5000)), Limit::Expansions),
        (Builder::new().limits(Limits::new().memory_limit(500_000)), Limit::Memory),
        (Builder::new().limits(Limits::new().time_limit(Default::default())), Limit::Time),
        (
            Builder::new().limits(Limits::new().cancel_token(token)).on_event(cancel),
            Limit::Cancelled,
        ),
    ] {
        let built = builder.hierarchy("", &whole(&graph));
        assert!(matches!(built, Err(BuildError::Stopped(by)) if by == limit), "{limit}: {built:?}");
    }
}

#[test]
fn progress_rises_to_the_number_of_states() {
    let events = Arc::new(Mutex::new(Vec::new()));
    let log = Arc::clone(&events);
    let builder = Builder::new().on_event(move |event| {
        if let BuildEvent::Progress { done, total, .. } = event {
            log.lock().unwrap().push((done, total));
        }
    });
    builder.hierarchy("", &whole(&town(20))).unwrap();
    let events = events.lock().unwrap();
    assert!(events.len() > 10 && events.is_sorted());
    assert_eq!((events[0], events[events.len() - 1]), ((0, 400), (400, 400)));
}

#[test]
#[ignore = "reads HEURIST_DATA"]
fn rome_and_bremen_match_their_reference_distances() {
    let rows = crate::common::data_rows("roads/answers.tsv");
    for name in ["rome99.gr", "bremen_dist.gr"] {
        let mut roads = Graph::roads(name);
        let hierarchy = contract(&roads);
        let (mut router, all) = (hierarchy.router(), hierarchy.states());
        for row in rows.iter().filter(|row| row[0] == name) {
            let [from, to, distance, reached, sum] =
                [1, 2, 3, 4, 5].map(|n| row[n].parse().unwrap());
            assert_eq!(router.cost(&from, &to), Ok(Some(distance as u32)));
            let costs: Vec<_> =
                router.table(&[from], all).unwrap().concat().into_iter().flatten().collect();
            assert_eq!((costs.len(), costs.iter().map(|&it| it as usize).sum()), (reached, sum));
        }
        for trip in 0..100 {
            (roads.start, roads.goals) =
                (trip * 911 % all.len(), vec![(trip * 1777 + 5) % all.len()]);
            let route = router.path(&roads.start, &roads.goals[0]).unwrap();
            route.iter().for_each(|route| drop(route.actions(&roads).unwrap()));
            assert_eq!(route.map(|route| route.cost()), ucs(&roads).run().unwrap().cost());
        }
    }
}
