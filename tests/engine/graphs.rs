//! The `petgraph` adapter.

use std::cell::Cell;

use heurist::{problem::from_graph, *};
use petgraph::{
    Directed, EdgeType, Undirected,
    algo::dijkstra,
    graph::{DiGraph, NodeIndex},
    graphmap::UnGraphMap,
    stable_graph::StableGraph,
    visit::EdgeRef,
};
use proptest::prelude::*;

use crate::{
    common::{data, data_rows, seeded},
    graph::graphs,
};

fn agrees_with_petgraph<D: EdgeType>(edges: &[(usize, usize, u32)]) {
    let mut graph = StableGraph::<(), u32, D>::default();
    let nodes: Vec<_> = (0..12).map(|_| graph.add_node(())).collect();
    for &(from, to, cost) in edges {
        graph.add_edge(nodes[from], nodes[to], cost);
    }
    graph.remove_node(nodes[1]);
    let expected = dijkstra(&graph, nodes[0], None, |edge| *edge.weight());
    for goal in graph.node_indices() {
        let trip = from_graph(&graph, nodes[0], [goal], |edge| *edge.weight());
        for report in [ucs(&trip).dense().run(), bidirectional_ucs(&trip).run()] {
            let plan = report.unwrap().into_solution();
            let by_edges = plan.map(|plan| plan.actions().iter().map(|&edge| graph[edge]).sum());
            assert_eq!(by_edges, expected.get(&goal).copied());
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn directed_and_undirected_graphs_agree_with_petgraph(graph in graphs(12, 9)) {
        agrees_with_petgraph::<Directed>(&graph.edges);
        agrees_with_petgraph::<Undirected>(&graph.edges);

        let map = UnGraphMap::<usize, u32>::from_edges(&graph.edges);
        let trip = from_graph(&map, 0, [2], |edge| *edge.weight());
        let expected = dijkstra(&map, 0, None, |edge| *edge.weight()).get(&2).copied();
        prop_assert_eq!(bidirectional_ucs(&trip).run().unwrap().cost(), expected);
    }
}

#[test]
fn a_node_is_not_compared_with_each_of_many_goals() {
    thread_local!(static COMPARISONS: Cell<u32> = const { Cell::new(0) });

    #[derive(Clone, Copy, Debug, Eq, Hash, PartialOrd, Ord)]
    #[allow(clippy::derived_hash_with_manual_eq, reason = "it compares as the derived one would")]
    struct Town(u32);

    impl PartialEq for Town {
        fn eq(&self, other: &Self) -> bool {
            COMPARISONS.set(COMPARISONS.get() + 1);
            self.0 == other.0
        }
    }

    let road = UnGraphMap::<_, u32>::from_edges((0..2000).map(|n| (Town(n), Town(n + 1), 1)));
    for goals in [1, 8, 9, 1000] {
        let ends = (1000..1000 + goals).rev().map(Town);
        let trip = from_graph(&road, Town(0), ends, |edge| *edge.weight());
        COMPARISONS.set(0);
        assert_eq!(ucs(&trip).run().unwrap().cost(), Some(1000));
        assert!(COMPARISONS.get() < 50_000, "{} for {goals} goals", COMPARISONS.get());
        assert_eq!(bidirectional_ucs(&trip).run().unwrap().cost(), Some(1000));
    }
}

#[test]
#[ignore = "needs HEURIST_DATA"]
fn road_distances_match_the_reference() {
    for row in data_rows("roads/answers.tsv") {
        let text = data(&format!("roads/{}", row[0]));
        let arcs = text.lines().filter_map(|line| line.strip_prefix("a ")).map(|arc| {
            let numbers: Vec<u32> = arc.split_whitespace().map(|n| n.parse().unwrap()).collect();
            (numbers[0], numbers[1], u64::from(numbers[2]))
        });
        let graph = DiGraph::<(), u64>::from_edges(arcs);
        let [source, target, distance, reachable, sum] =
            [1, 2, 3, 4, 5].map(|n| row[n].parse::<u64>().ok());
        let [source, target] = [source, target].map(|node| NodeIndex::new(node.unwrap() as usize));
        let trip = from_graph(&graph, source, [target], |edge| *edge.weight());
        assert_eq!(ucs(&trip).run().unwrap().cost(), distance, "{row:?}");
        assert_eq!(bidirectional_ucs(&trip).run().unwrap().cost(), distance, "{row:?}");
        let map = ucs(&trip).dense().distances().unwrap();
        assert_eq!(Some(map.iter().count() as u64), reachable, "{row:?}");
        assert_eq!(Some(map.iter().map(|(_, cost)| cost).sum()), sum, "{row:?}");
    }
}
