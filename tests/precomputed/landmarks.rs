//! Landmarks on directed graphs.

use heurist::{Heuristic, precomputed::Builder};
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
