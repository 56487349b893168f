//! The distances in a pattern database.

use heurist::{
    Heuristic,
    heuristic::{from_fn, sum_of},
    precomputed::{BuildError, Builder},
};
use proptest::prelude::*;

use crate::graph::{Graph, graphs};

proptest! {
    #![proptest_config(crate::common::seeded(256))]

    #[test]
    fn distances_are_exact(graph in graphs()) {
        let table = Builder::new().pattern_database("random", graph.clone()).unwrap();
        prop_assert_eq!(table.distances(), graph.distances_to(&graph.goals));
    }
}

/// Its levels are large enough to be kept as bitmaps.
#[test]
fn a_wide_graph_with_free_steps_is_exact_on_any_number_of_threads() {
    let size = 100_003;
    let arcs = (0..size).flat_map(|node| {
        let free = (node % 4 == 0).then_some((node, (node * 7 + 5) % size, 0_u8));
        [(node, node * 2 % size, 1), (node, (node * 3 + 1) % size, 2)].into_iter().chain(free)
    });
    let graph = Graph::new(size, arcs);
    let expected = graph.distances_to(&[0]);
    assert!(expected.iter().all(|&distance| distance < u8::MAX));
    let builders = [
        Builder::new(),
        #[cfg(feature = "parallel")]
        Builder::new().parallel(),
    ];
    for builder in builders {
        assert!(builder.pattern_database("wide", graph.clone()).unwrap().distances() == expected);
    }
}

#[test]
fn a_narrow_table_serves_a_wider_cost_and_keeps_its_dead_ends() {
    let table = Builder::new().pattern_database("", Graph::new(3, [(1, 0, 7_u8)])).unwrap();
    let problem = Graph::new(3, [(1, 0, 7.0)]);
    let estimates = [0, 1, 2, 99].map(|node| table.estimate(&problem, &node));
    assert_eq!(estimates, [0.0, 7.0, f64::INFINITY, 0.0]);
}

#[test]
fn a_distance_that_overflows_is_an_error_but_a_detour_that_does_is_not() {
    let build = |graph| Builder::new().pattern_database("", graph);
    assert!(matches!(build(Graph::line(256, 1_u8)), Err(BuildError::Overflow)));
    assert_eq!(build(Graph::line(255, 1)).unwrap().distance(&254), 254);
    let detour = Graph::new(3, [(1, 0, 200), (2, 1, 200), (2, 0, 9)]);
    assert_eq!(build(detour).unwrap().distances(), [0, 200, 9]);
    assert_eq!(build(Graph::line(2, u8::MAX)).unwrap().distances(), [0, u8::MAX]);
}

#[test]
fn a_broken_abstraction_is_refused() {
    let build = |graph| Builder::new().pattern_database("", graph);
    for cost in [-1.0, f64::NAN] {
        let graph = Graph::new(3, [(1, 0, 5.0), (2, 1, cost)]);
        assert!(matches!(build(graph), Err(BuildError::InvalidCost)));
    }
    let stray_goal = Graph { goals: vec![2], ..Graph::line(2, 1.0) };
    assert!(matches!(build(stray_goal), Err(BuildError::IndexOutOfRange)));
    let stray_step = Graph { into: vec![vec![(1, 1.0)]], ..Graph::line(1, 1.0) };
    assert!(matches!(build(stray_step), Err(BuildError::IndexOutOfRange)));
}

#[test]
fn a_sum_is_a_dead_end_only_if_a_part_is() {
    let sum = |parts: [u8; 2]| {
        sum_of(parts.map(|part| from_fn(move |_: &usize| part))).estimate(&Graph::line(1, 1), &0)
    };
    assert_eq!([sum([3, 4]), sum([200, 100]), sum([1, u8::MAX])], [7, 200, u8::MAX]);
}
