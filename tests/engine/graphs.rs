//! The `petgraph` adapter.

use std::{cell::Cell, collections::BTreeMap, hash::Hash};

use heurist::{
    problem::{Indexed, Reversible, from_graph},
    *,
};
use petgraph::{
    Directed, EdgeType, Undirected,
    algo::dijkstra,
    csr::Csr,
    graph::{DiGraph, NodeIndex},
    graphmap::{DiGraphMap, UnGraphMap},
    matrix_graph::DiMatrix,
    stable_graph::StableGraph,
    visit::{EdgeRef, IntoEdges, NodeIndexable, Reversed, UndirectedAdaptor},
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

/// Every step as its two ends and its cost, by the successors.
fn steps<P: Indexed<Cost = u32>>(problem: &P, nodes: &[P::State]) -> Vec<(usize, usize, u32)> {
    let mut steps = Vec::new();
    for node in nodes {
        problem.successors(node, |_, next, cost| {
            steps.push((problem.index(node), problem.index(&next), cost));
        });
    }
    steps.sort_unstable();
    steps
}

/// The steps of `problem`, once its predecessors are found to give the same with the same actions.
fn steps_both_ways<P>(problem: &P, nodes: &[P::State]) -> Vec<(usize, usize, u32)>
where
    P: Indexed<Cost = u32, Action: PartialEq> + Reversible,
{
    let forward = steps(problem, nodes);
    let mut count = 0;
    for node in nodes {
        problem.predecessors(node, |action, earlier, cost| {
            problem.successors(&earlier, |its_action, next, its_cost| {
                count += usize::from((&its_action, &next, its_cost) == (&action, node, cost));
            });
        });
    }
    assert_eq!(
        (count, steps(&problem::Reversed::new(problem), nodes).len()),
        (forward.len(), count)
    );
    forward
}

/// The problem on any part of `graph`, with costs that tell an edge's ends apart if `ends` is 1.
fn trip<G>(graph: G, ends: u32) -> problem::FromGraph<G, impl Fn(G::EdgeRef) -> u32>
where
    G: IntoEdges<NodeId: Eq + Hash, EdgeWeight = u32> + NodeIndexable,
{
    let cost =
        move |edge: G::EdgeRef| edge.weight() + ends * 100 * graph.to_index(edge.target()) as u32;
    from_graph(graph, graph.from_index(0), [graph.from_index(1)], cost)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_matrix_and_its_adaptors_give_the_steps_of_a_digraph(graph in graphs(8, 9)) {
        let (mut matrix, mut lists) = (DiMatrix::<(), u32>::new(), DiGraph::<(), u32, u16>::default());
        let nodes: Vec<_> = (0..8).map(|_| (matrix.add_node(()), lists.add_node(())).0).collect();
        let edges: BTreeMap<_, _> = graph.edges.iter().map(|&(from, to, cost)| ((from, to), cost)).collect();
        for ((from, to), cost) in edges {
            matrix.add_edge(nodes[from], nodes[to], cost);
            lists.add_edge(nodes[from], nodes[to], cost);
        }
        prop_assert_eq!(steps_both_ways(&trip(&matrix, 1), &nodes), steps(&trip(&lists, 1), &nodes));
        prop_assert_eq!(
            steps_both_ways(&trip(Reversed(&matrix), 1), &nodes),
            steps(&trip(Reversed(&lists), 1), &nodes)
        );
        prop_assert_eq!(
            steps(&trip(UndirectedAdaptor(&matrix), 0), &nodes),
            steps(&trip(UndirectedAdaptor(&lists), 0), &nodes)
        );
    }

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
fn a_node_that_the_graph_lacks_has_no_steps_in_a_dense_store_too() {
    // Node 3 has only a step into it, node 4 has none, and nodes 8 and 9 are absent.
    let mut map = DiGraphMap::<u32, u32>::from_edges([(1, 2, 5), (2, 3, 5)]);
    map.add_node(4);
    for start in [1, 3, 4, 8] {
        for goal in [3, 4, 8, 9] {
            let trip = from_graph(&map, start, [goal], |edge| *edge.weight());
            let expected =
                if (start, goal) == (1, 3) { Some(10) } else { (start == goal).then_some(0) };
            assert_eq!(ucs(&trip).dense().run().unwrap().cost(), expected);
            let distances = ucs(&trip).dense().distances().unwrap();
            assert_eq!((distances.cost(&goal), distances.cost(&77)), (expected, None));
            let back = problem::Reversed::new(&trip);
            assert_eq!(ucs(&back).dense().run().unwrap().cost(), expected);
        }
    }
    let rows = Csr::<(), u32>::from_sorted_edges(&[(0, 1, 5)]).unwrap();
    assert_eq!(ucs(&trip(&rows, 0)).dense().distances().unwrap().cost(&77), None);
    let lists = DiGraph::<(), u32>::from_edges([(0, 1, 5)]);
    let astray = from_graph(&lists, NodeIndex::new(77), [NodeIndex::new(1)], |edge| *edge.weight());
    assert_eq!(ucs(&astray).dense().run().unwrap().outcome(), Outcome::Unsolvable);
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
