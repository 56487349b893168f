//! A road network, and trips on it as search problems.

use std::{fmt, ops::RangeInclusive};

use heurist::{Problem, problem::Reversible};

use crate::dimacs::{Graph, Road};

pub struct Network {
    pub nodes: RangeInclusive<u32>,
    outgoing: Adjacency,
    incoming: Adjacency,
}

/// The roads at node `n` are at `first[n]..first[n + 1]`, as their other end and their length.
struct Adjacency {
    first: Vec<u32>,
    roads: Vec<(u32, u32)>,
}

impl Adjacency {
    fn new(last_node: u32, mut roads: Vec<Road>) -> Self {
        roads.sort_unstable();
        let first = (0..last_node + 2).map(|node| roads.partition_point(|it| it.0 < node) as u32);
        Self { first: first.collect(), roads: roads.iter().map(|it| (it.1, it.2)).collect() }
    }

    fn at(&self, node: u32) -> &[(u32, u32)] {
        &self.roads[self.first[node as usize] as usize..self.first[node as usize + 1] as usize]
    }
}

impl Network {
    /// The memory that the network of `graph` takes.
    pub fn bytes(graph: &Graph) -> usize {
        2 * (*graph.nodes.end() as usize * size_of::<u32>()
            + graph.roads.len() * size_of::<(u32, u32)>())
    }

    pub fn new(Graph { nodes, roads, .. }: Graph) -> Self {
        let reversed = roads.iter().map(|&(from, to, length)| (to, from, length)).collect();
        let incoming = Adjacency::new(*nodes.end(), reversed);
        Self { outgoing: Adjacency::new(*nodes.end(), roads), incoming, nodes }
    }

    pub fn trip(&self, [from, to]: [u32; 2]) -> Trip<'_> {
        Trip { network: self, starts: from..=from, goal: to }
    }

    /// A trip that may start anywhere, so that what is built for it covers the islands too.
    pub fn everywhere(&self) -> Trip<'_> {
        Trip { network: self, starts: self.nodes.clone(), goal: *self.nodes.start() }
    }
}

/// A square town with some streets missing, and faster roads at every 4th, 16th and 64th block.
pub fn sample(side: u32, mut random: impl FnMut(u32) -> u32) -> Graph {
    let mut roads = Vec::new();
    for (line, block) in (0..side).flat_map(|line| (1..side).map(move |block| (line, block))) {
        let class = ((line + 1).trailing_zeros() / 2).min(3);
        for (node, stride) in [(line * side + block, 1), (block * side + line, side)] {
            let length = (200 + random(400)) / (1 + class);
            if class > 0 || random(10) < 7 {
                roads.extend([(node - stride, node, length), (node, node - stride, length)]);
            }
        }
    }
    Graph { nodes: 0..=side * side - 1, roads, title: None }
}

pub struct Trip<'a> {
    network: &'a Network,
    starts: RangeInclusive<u32>,
    pub goal: u32,
}

/// The action of taking a road.
#[derive(Clone, Copy)]
pub struct Leg {
    pub from: u32,
    pub to: u32,
    pub length: u32,
}

impl fmt::Display for Leg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.from, self.to)
    }
}

impl Problem for Trip<'_> {
    type State = u32;
    type Action = Leg;
    type Cost = u64;

    fn start(&self) -> u32 {
        *self.starts.start()
    }

    fn starts(&self, visit: impl FnMut(u32)) {
        self.starts.clone().for_each(visit);
    }

    fn is_goal(&self, &node: &u32) -> bool {
        node == self.goal
    }

    fn successors(&self, &from: &u32, mut visit: impl FnMut(Leg, u32, u64)) {
        for &(to, length) in self.network.outgoing.at(from) {
            visit(Leg { from, to, length }, to, length.into());
        }
    }
}

impl Reversible for Trip<'_> {
    fn goals(&self, mut visit: impl FnMut(u32)) {
        visit(self.goal);
    }

    fn predecessors(&self, &to: &u32, mut visit: impl FnMut(Leg, u32, u64)) {
        for &(from, length) in self.network.incoming.at(to) {
            visit(Leg { from, to, length }, from, length.into());
        }
    }
}
