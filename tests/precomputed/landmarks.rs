//! Landmarks on directed graphs.

use std::{cell::Cell, fmt, io};

use heurist::{
    Heuristic, Problem, astar,
    precomputed::Builder,
    problem::{Failure, Reversible},
    ucs,
};
use proptest::prelude::*;

use crate::graph::{Graph, graphs};

proptest! {
    #![proptest_config(crate::common::seeded(256))]

    #[test]
    fn estimates_are_admissible_and_consistent(graph in graphs(), count in 0..5_usize) {
        let landmarks = Builder::new().landmarks("", &graph, count).unwrap();
        let each_node = (0..graph.into.len()).map(|node| vec![node]);
        for goals in each_node.chain([graph.goals.clone()]) {
            let heuristic = landmarks.towards(goals.clone());
            for (node, cost) in graph.distances_to(&goals).into_iter().enumerate() {
                let estimate = heuristic.estimate(&graph, &node);
                prop_assert!(estimate <= cost);
                for (next, step) in &graph.out_of[node] {
                    prop_assert!(estimate <= heuristic.estimate(&graph, next).saturating_add(*step));
                }
            }
        }
    }

    #[test]
    fn a_landmark_on_every_state_gives_the_true_costs(graph in graphs()) {
        let size = graph.into.len();
        let arcs = graph.out_of.iter().enumerate().flat_map(|(from, arcs)| {
            arcs.iter().map(move |&(to, cost)| (from, to, cost + 1))
        });
        let graph = Graph { goals: (0..size).collect(), ..Graph::new(size, arcs) };
        let landmarks = Builder::new().landmarks("", &graph, usize::MAX).unwrap();
        let estimates = (0..size).map(|node| landmarks.towards([0]).estimate(&graph, &node));
        prop_assert_eq!(estimates.collect::<Vec<_>>(), graph.distances_to(&[0]));
    }
}

#[test]
fn rounding_never_makes_an_estimate_too_high() {
    let arcs = (1..200).map(|node| (node, node - 1, if node == 1 { 1e6 } else { 0.1_f32 }));
    let graph = Graph::new(200, arcs);
    let landmarks = Builder::new().landmarks("", &graph, 2).unwrap();
    let heuristic = landmarks.towards([1]);
    for (node, cost) in graph.distances_to(&[1]).into_iter().enumerate().skip(1) {
        assert!((0.99 * cost - 0.01..=cost).contains(&heuristic.estimate(&graph, &node)), "{node}");
    }
}

#[test]
fn no_path_leads_into_or_out_of_what_is_covered() {
    let graph = Graph::new(4, [(0, 1, 5_u32), (2, 3, 7)]);
    let landmarks = Builder::new().landmarks("", &graph, 2).unwrap();
    assert_eq!((landmarks.states(), landmarks.covers(&2)), (&[0, 1][..], false));
    let estimates =
        |goals: &[usize]| [0, 2].map(|it| landmarks.towards(goals.to_vec()).estimate(&graph, &it));
    assert_eq!([&[1][..], &[3], &[1, 3]].map(estimates), [[5, u32::MAX], [u32::MAX, 0], [5, 0]]);
}

/// Three of Bremen's pairs in ten have no path, and it has hundreds of islands to waste landmarks on.
#[test]
#[ignore = "reads HEURIST_DATA"]
fn they_cut_the_search_in_rome_and_bremen_tenfold() {
    for name in ["rome99.gr", "bremen_dist.gr"] {
        let mut roads = Graph::roads(name);
        let size = roads.into.len();
        for goals in [vec![1], Vec::from_iter(0..size)] {
            roads.goals = goals;
            let landmarks = Builder::new().landmarks(name, &roads, 16).unwrap();
            let (mut trips, mut blind, mut guided) = (roads.clone(), 0, 0);
            for trip in 0..100 {
                let goal = (trip * 1777 + 500) % size;
                (trips.start, trips.goals) = (trip * 911 % size, vec![goal]);
                let expected = ucs(&trips).run().unwrap();
                let found = astar(&trips, landmarks.towards([goal])).run().unwrap();
                assert_eq!(found.cost(), expected.cost());
                blind += expected.stats().expanded;
                guided += found.stats().expanded;
            }
            assert!(10 * guided <= blind, "{name}: {guided} and {blind}");
        }
    }
}

/// A graph whose successors can be read only so many times.
struct Flaky(Graph<u32>, Cell<u32>);

impl Problem for Flaky {
    type State = usize;
    type Action = ();
    type Cost = u32;

    fn start(&self) -> usize {
        self.0.start()
    }

    fn is_goal(&self, node: &usize) -> bool {
        self.0.is_goal(node)
    }

    fn successors(&self, node: &usize, visit: impl FnMut((), usize, u32)) {
        self.try_successors(node, visit).unwrap();
    }

    fn try_successors(
        &self,
        node: &usize,
        visit: impl FnMut((), usize, u32),
    ) -> Result<(), Failure> {
        self.1.set(self.1.get().checked_sub(1).ok_or(fmt::Error)?);
        self.0.try_successors(node, visit)
    }
}

impl Reversible for Flaky {
    fn goals(&self, visit: impl FnMut(usize)) {
        self.0.goals(visit);
    }

    fn predecessors(&self, node: &usize, visit: impl FnMut((), usize, u32)) {
        Reversible::predecessors(&self.0, node, visit);
    }
}

#[test]
fn a_failure_at_any_point_of_the_build_comes_back_as_it_was() {
    let builds =
        (0..).map(|reads| Builder::new().landmarks("", &Flaky(Graph::line(4, 1), reads.into()), 2));
    let errors: Vec<_> = builds.map_while(Result::err).collect();
    assert!(errors.len() >= 4);
    for error in errors {
        assert_eq!(error.downcast::<io::Error>().unwrap_err().downcast().ok(), Some(fmt::Error));
    }
}
