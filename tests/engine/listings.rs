//! All optimal plans, the k shortest, traversals and distance maps.

use heurist::{heuristic::Zero, *};
use pathfinding::prelude as peer;
use proptest::{prelude::*, strategy::Strategy};

use crate::{
    common::seeded,
    graph::{Graph, Place, Plan, TO_GOAL, graphs},
    grid::{Grid, Manhattan},
};

/// A plan's cost, start and edges, which sort by cost.
type Key = (u32, usize, Vec<usize>);

fn key(plan: &Plan<u32>) -> Key {
    (plan.cost(), plan.states()[0].0, plan.actions().to_vec())
}

/// Every plan that visits no place twice and ends at its first goal.
fn every_plan(graph: &Graph<u32>) -> Vec<Key> {
    fn extend(graph: &Graph<u32>, places: &[usize], so_far: Key, plans: &mut Vec<Key>) {
        let here = places[places.len() - 1];
        if graph.goals.contains(&here) {
            return plans.push(so_far);
        }
        for (edge, &(from, to, cost)) in graph.edges.iter().enumerate() {
            if from == here && !places.contains(&to) {
                let longer = (so_far.0 + cost, so_far.1, [&so_far.2[..], &[edge]].concat());
                extend(graph, &[places, &[to]].concat(), longer, plans);
            }
        }
    }
    let mut plans = Vec::new();
    graph.starts.iter().for_each(|&start| extend(graph, &[start], (0, start, vec![]), &mut plans));
    plans.sort();
    plans.dedup();
    plans
}

/// The graph with one start and one goal, and without the parallel edges that `pathfinding` merges.
fn simple(mut graph: Graph<u32>) -> Graph<u32> {
    graph.edges.sort_unstable();
    graph.edges.dedup_by_key(|edge| (edge.0, edge.1));
    Graph { starts: vec![graph.starts[0]], goals: vec![graph.goals[0]], ..graph }
}

fn steps(graph: &Graph<u32>, place: usize) -> impl Iterator<Item = (usize, u32)> {
    graph.edges.iter().filter(move |edge| edge.0 == place).map(|edge| (edge.1, edge.2))
}

fn places(visits: impl Iterator<Item = Result<(Place, u32), SearchError>>) -> Vec<usize> {
    visits.map(|visit| visit.unwrap().0.0).collect()
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn all_optimal_plans_are_listed_and_counted(graph in (0..3_u32).prop_flat_map(|most| graphs(9, most))) {
        let mut expected = every_plan(&graph);
        expected.retain(|plan| Some(plan.0) == graph.optimum());
        let mut search = all_optimal(&graph, TO_GOAL);
        prop_assert_eq!(search.run().unwrap().cost(), graph.optimum());
        let listed = search.solutions().inspect(|plan| graph.assert_solves(plan));
        let mut listed: Vec<_> = listed.map(|plan| key(&plan)).collect();
        listed.sort();
        prop_assert_eq!(search.solution_count(), Some(expected.len() as u128));
        prop_assert_eq!(listed, expected);
    }

    #[test]
    fn the_k_shortest_are_the_cheapest_of_all(graph in graphs(8, 5), k in 1..12_usize, bound in 0..30_u32) {
        let mut expected = every_plan(&graph);
        expected.retain(|plan| plan.0 <= bound);
        let mut search = k_shortest(&graph, TO_GOAL, k).max_cost(bound).max_expansions(3);
        while search.run().unwrap().limit() == Some(Limit::Expansions) {}
        let listed = search.solutions().inspect(|plan| graph.assert_solves(plan));
        let mut listed: Vec<_> = listed.map(|plan| key(&plan)).collect();
        prop_assert!(listed.iter().map(|plan| plan.0).eq(expected.iter().take(k).map(|plan| plan.0)));
        listed.sort();
        prop_assert!(listed.windows(2).all(|pair| pair[0] != pair[1]));
        prop_assert!(listed.iter().all(|plan| expected.contains(plan)));
    }

    /// A path can be the cheapest to a state and yet be the one that overflows later.
    #[test]
    fn the_k_shortest_are_all_that_fit_where_the_second_part_overflows(graph in graphs(7, 11), k in 1..9_usize) {
        let split = |cost: u32| (cost as u8 % 3, cost as u8 * 17);
        let pairs = Graph { estimates: vec![[(0, 0); 2]; 7], ..graph.map_costs(|cost| split(cost % 12), Cost::INFINITY) };
        let sum = |edges: Vec<usize>| edges.iter().try_fold((0, 0), |sum, &edge| sum.try_add(pairs.edges[edge].2));
        let mut expected: Vec<_> = every_plan(&graph).into_iter().filter_map(|plan| sum(plan.2)).collect();
        expected.sort_unstable();
        expected.truncate(k);
        let mut search = k_shortest(&pairs, TO_GOAL, k);
        let result = search.run();
        prop_assert_eq!(search.solutions().map(|plan| plan.cost()).collect::<Vec<_>>(), &expected[..]);
        match result {
            Ok(report) => prop_assert_eq!(report.cost(), expected.first().copied()),
            Err(error) => prop_assert!(matches!(error, SearchError::Overflow) && expected.is_empty()),
        }
    }

    #[test]
    fn listings_agree_with_pathfinding(graph in graphs(8, 3)) {
        let graph = simple(graph).map_costs(|cost| cost + 1, u32::MAX);
        let (start, is_goal) = (graph.starts[0], |place: &usize| *place == graph.goals[0]);
        let next = |&place: &usize| steps(&graph, place);

        let mut all = all_optimal(&graph, Zero);
        let _ = all.run().unwrap();
        let bag = peer::astar_bag(&start, next, |_| 0, is_goal);
        prop_assert_eq!(all.solutions().count(), bag.map_or(0, |(plans, _)| plans.count()));

        // All plans are asked for: with ties and a small k, the peer can miss a cheaper one.
        let mut best = k_shortest(&graph, Zero, 500);
        let _ = best.run().unwrap();
        let mut costs: Vec<_> = peer::yen(&start, next, is_goal, 500).iter().map(|plan| plan.1).collect();
        costs.sort_unstable();
        prop_assert_eq!(best.solutions().map(|plan| plan.cost()).collect::<Vec<_>>(), costs);
    }

    #[test]
    fn traversals_agree_with_pathfinding(graph in graphs(12, 9)) {
        let graph = Graph { starts: vec![graph.starts[0]], ..graph };
        let next = |&place: &usize| steps(&graph, place).map(|step| step.0).collect::<Vec<_>>();
        let start = graph.starts[0];
        prop_assert_eq!(places(bfs(&graph).traverse()), peer::bfs_reach(start, next).collect::<Vec<_>>());
        prop_assert_eq!(places(dfs(&graph).traverse()), peer::dfs_reach(start, next).collect::<Vec<_>>());
    }

    #[test]
    fn distances_agree_with_the_reference(graph in graphs(12, 9), bound in 0..20_u32, budget in 0..12_u64) {
        let expected = graph.costs_from_start();
        let reachable = expected.iter().filter(|&&cost| cost < u32::MAX).count();
        let in_order: Vec<_> = ucs(&graph).traverse().map(Result::unwrap).collect();
        prop_assert_eq!(in_order.len(), reachable);
        prop_assert!(in_order.is_sorted_by_key(|visit| visit.1));
        prop_assert!(in_order.iter().all(|(place, cost)| expected[place.0] == *cost));

        let map = ucs(&graph).dense().max_cost(bound).distances().unwrap();
        for (place, &cost) in expected.iter().enumerate() {
            let path = map.path(&Place(place)).unwrap().inspect(|path| graph.assert_walks(path));
            prop_assert_eq!(map.cost(&Place(place)), (cost <= bound).then_some(cost));
            prop_assert_eq!(path.map(|path| path.cost()), map.cost(&Place(place)));
        }
        prop_assert!(map.limit().is_some() || map.iter().count() == reachable);

        let cut_short = ucs(&graph).max_expansions(budget).distances().unwrap();
        prop_assert!(cut_short.iter().all(|(place, cost)| expected[place.0] == cost));
        prop_assert_eq!(cut_short.limit().is_some(), (budget as usize) < reachable);
    }
}

#[test]
fn plans_are_counted_without_listing_them() {
    let count = |side: i32| {
        let grid = Grid::open((side, side), (side - 1, side - 1));
        let mut search = all_optimal(&grid, Manhattan(grid.goal));
        assert!(search.run().unwrap().is_optimal());
        assert_eq!(search.solutions().take(10).count(), 10);
        search.solution_count()
    };
    // The binomial coefficients of 60 over 30, and of 198 over 99, which is past 2 to the 128.
    assert_eq!(count(31), Some(118_264_581_564_861_424));
    assert_eq!(count(100), None);
}

#[test]
fn a_traversal_is_lazy_and_names_its_limit() {
    let grid = Grid::endless();
    let mut traversal = bfs(&grid).max_expansions(50).traverse();
    assert_eq!(traversal.by_ref().take(10).count(), 10);
    assert_eq!((traversal.stats().expanded, traversal.limit()), (9, None));
    assert_eq!(traversal.by_ref().count(), 41);
    assert_eq!(traversal.limit(), Some(Limit::Expansions));
}
