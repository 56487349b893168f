//! Explicit graphs, as abstractions and as problems, and their distances by Bellman and Ford.

use heurist::{
    Problem,
    precomputed::{Abstraction, Storable},
    problem::Reversible,
};
use proptest::{collection::vec, prelude::*};

#[derive(Clone, Debug)]
pub struct Graph<C> {
    pub out_of: Vec<Vec<(usize, C)>>,
    pub into: Vec<Vec<(usize, C)>>,
    pub start: usize,
    pub goals: Vec<usize>,
}

impl<C: Storable> Graph<C> {
    /// Its start and its goal are node 0.
    pub fn new(size: usize, arcs: impl IntoIterator<Item = (usize, usize, C)>) -> Self {
        let (mut out_of, mut into) = (vec![Vec::new(); size], vec![Vec::new(); size]);
        for (from, to, cost) in arcs {
            out_of[from].push((to, cost));
            into[to].push((from, cost));
        }
        Self { out_of, into, start: 0, goals: vec![0] }
    }

    /// Node `n` is `n` steps from the goal.
    pub fn line(size: usize, cost: C) -> Self {
        Self::new(size, (1..size).map(|node| (node, node - 1, cost)))
    }

    pub fn distances_to(&self, goals: &[usize]) -> Vec<C> {
        let mut distances = vec![C::INFINITY; self.into.len()];
        goals.iter().for_each(|&goal| distances[goal] = C::ZERO);
        loop {
            let before = distances.clone();
            for (from, arcs) in self.out_of.iter().enumerate() {
                for &(to, cost) in arcs {
                    if distances[to].plus(cost) < distances[from] {
                        distances[from] = distances[to].plus(cost);
                    }
                }
            }
            if distances == before {
                return distances;
            }
        }
    }
}

impl Graph<u32> {
    /// A road network under `HEURIST_DATA`, with the numbers that its file uses.
    pub fn roads(name: &str) -> Self {
        let text = crate::common::data(&format!("roads/{name}"));
        let arc = |line: &str| {
            let numbers: Vec<usize> = line.split_whitespace().map(|n| n.parse().unwrap()).collect();
            (numbers[0], numbers[1], numbers[2] as u32)
        };
        let arcs: Vec<_> =
            text.lines().filter_map(|line| line.strip_prefix("a ")).map(arc).collect();
        Self::new(arcs.iter().map(|arc| arc.0.max(arc.1) + 1).max().unwrap(), arcs)
    }
}

/// Small directed graphs with loops, parallel arcs, free arcs and several components.
pub fn graphs() -> impl Strategy<Value = Graph<u32>> {
    (1..24_usize).prop_flat_map(|size| {
        let arcs = vec((0..size, 0..size, 0..9_u32), 0..3 * size);
        (arcs, vec(0..size, 0..3))
            .prop_map(move |(arcs, goals)| Graph { goals, ..Graph::new(size, arcs) })
    })
}

impl<C: Storable> Abstraction for Graph<C> {
    type State = usize;
    type Cost = C;

    fn size(&self) -> usize {
        self.into.len()
    }

    fn index(&self, &node: &usize) -> usize {
        node
    }

    fn goals(&self, visit: impl FnMut(usize)) {
        self.goals.iter().copied().for_each(visit);
    }

    fn predecessors(&self, node: usize, mut visit: impl FnMut(usize, C)) {
        self.into[node].iter().for_each(|&(from, cost)| visit(from, cost));
    }
}

impl<C: Storable> Problem for Graph<C> {
    type State = usize;
    type Action = ();
    type Cost = C;

    fn start(&self) -> usize {
        self.start
    }

    fn is_goal(&self, node: &usize) -> bool {
        self.goals.contains(node)
    }

    fn successors(&self, &node: &usize, mut visit: impl FnMut((), usize, C)) {
        self.out_of[node].iter().for_each(|&(to, cost)| visit((), to, cost));
    }
}

impl<C: Storable> Reversible for Graph<C> {
    fn goals(&self, visit: impl FnMut(usize)) {
        self.goals.iter().copied().for_each(visit);
    }

    fn predecessors(&self, &node: &usize, mut visit: impl FnMut((), usize, C)) {
        self.into[node].iter().for_each(|&(from, cost)| visit((), from, cost));
    }
}
