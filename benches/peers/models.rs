//! Contests with negative steps and with two costs.

use std::{cmp::Reverse, collections::BinaryHeap};

use heurist::{
    bellman_ford, heuristic,
    heuristic::Zero,
    pareto,
    problem::{Reversed, from_graph},
    ucs,
};
use petgraph::{
    algo,
    graph::{DiGraph, NodeIndex},
    visit::EdgeRef,
};

use crate::{
    common::dice,
    contest::{Contest, Work, share},
    roads::Arcs,
};

/// A random graph with four arcs out of each node, listed in random order.
pub fn random_arcs(nodes: usize) -> Arcs {
    let mut roll = dice(8);
    let arc = |arc: usize| ((arc / 4) as u32, roll(nodes) as u32, roll(1000) as u32);
    let mut arcs: Arcs = (0..4 * nodes).map(arc).collect();
    (1..arcs.len()).for_each(|last| arcs.swap(last, roll(last + 1)));
    arcs
}

/// The distances from one node. Random heights make many arcs negative, but no cycle.
pub fn negative_steps(arcs: &Arcs) -> Contest {
    let mut roll = dice(7);
    let heights: Vec<f64> = (0..arcs.len()).map(|_| roll(2000) as f64).collect();
    let tilt = |&(from, to, cost): &(u32, u32, u32)| {
        (from, to, f64::from(cost) + heights[to as usize] - heights[from as usize])
    };
    let (graph, start) = (
        share(DiGraph::<(), f64>::from_edges(arcs.iter().map(tilt))),
        NodeIndex::new(arcs[0].0 as usize),
    );
    let total = |distances: Vec<f64>| {
        Work::counted(|_| Some(distances.iter().filter(|&&it| it < 1e30).sum::<f64>()))
    };
    let problem = share(from_graph(graph, start, [], |edge| *edge.weight()));
    macro_rules! ours {
        ($search:expr) => {
            move || {
                let distances = $search.distances().expect("no cycle is negative");
                Work {
                    cost: distances.iter().map(|it| it.1).sum(),
                    expanded: distances.stats().expanded,
                }
            }
        };
    }
    Contest::default()
        .enter("petgraph's bellman_ford", move || {
            total(algo::bellman_ford(graph, start).expect("no cycle is negative").distances)
        })
        .enter("heurist", ours!(bellman_ford(problem)))
        .enter("dense", ours!(bellman_ford(problem).dense()))
        .enter("petgraph's spfa", move || {
            total(
                algo::spfa(graph, start, |edge| *edge.weight())
                    .expect("no cycle is negative")
                    .distances,
            )
        })
}

type Tolls = DiGraph<(), (u32, u32)>;

/// The sum of all points of the front, by a hand-written bi-objective Dijkstra on a binary heap.
fn front_by_hand(roads: &Tolls, [start, goal]: [NodeIndex; 2]) -> Work {
    let (mut least_toll, mut work) = (vec![u32::MAX; roads.node_count()], Work::default());
    let mut open = BinaryHeap::from([Reverse((0, 0, start))]);
    while let Some(Reverse((length, toll, node))) = open.pop() {
        if toll >= least_toll[node.index()].min(least_toll[goal.index()]) {
            continue;
        }
        least_toll[node.index()] = toll;
        if node == goal {
            work.cost += f64::from(length + toll);
            continue;
        }
        work.expanded += 1;
        for edge in roads.edges(node) {
            let (length, toll) = (length + edge.weight().0, toll + edge.weight().1);
            if toll < least_toll[edge.target().index()] {
                open.push(Reverse((length, toll, edge.target())));
            }
        }
    }
    work
}

/// Twenty whole fronts, with a seeded toll on each road.
pub fn trade_offs(arcs: &Arcs) -> Contest {
    let mut roll = dice(9);
    let roads = share(Tolls::from_edges(
        arcs.iter().map(|&(from, to, length)| (from, to, (length, roll(1000) as u32))),
    ));
    let trips = share(
        [(); 20].map(|()| [(); 2].map(|()| NodeIndex::new(arcs[roll(arcs.len())].0 as usize))),
    );
    macro_rules! front {
        ($trip:expr, $heuristic:expr) => {{
            let mut search = pareto($trip, $heuristic);
            let costs = search.points().map(|plan| plan.expect("the roads are sound").cost());
            let cost = costs.map(|(length, toll)| f64::from(length + toll)).sum();
            Work { cost, expanded: search.stats().expanded }
        }};
    }
    let trip = move |[start, goal]: [NodeIndex; 2]| {
        from_graph(roads, start, [goal], |edge| *edge.weight())
    };
    let guided = move |&ends @ [start, goal]: &[NodeIndex; 2]| {
        let [lengths, tolls] = [0, 1].map(|part| {
            let single =
                from_graph(roads, start, [goal], |edge| <[u32; 2]>::from(*edge.weight())[part]);
            let (reversed, mut left) = (Reversed::new(&single), vec![u32::MAX; roads.node_count()]);
            let distances = ucs(&reversed).distances().expect("the roads are sound");
            distances.iter().for_each(|(node, cost)| left[node.index()] = cost);
            left
        });
        let trip = trip(ends);
        front!(
            &trip,
            heuristic::from_fn(|node: &NodeIndex| (lengths[node.index()], tolls[node.index()]))
        )
    };
    let blind = move |&ends: &[NodeIndex; 2]| {
        let trip = trip(ends);
        front!(&trip, Zero)
    };
    Contest::default()
        .enter("by hand", move || trips.iter().map(|&ends| front_by_hand(roads, ends)).sum())
        .enter("heurist", move || trips.iter().map(blind).sum())
        .enter("with heuristics", move || trips.iter().map(guided).sum())
}
