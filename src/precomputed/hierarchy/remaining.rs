//! The graph of the nodes that are not contracted yet.

use alloc::vec::Vec;

use crate::{
    cost::Cost,
    precomputed::{
        BuildError,
        arcs::Arcs,
        job::{Job, filled},
    },
};

/// The `middle` of an arc that is a step of the problem, and no shortcut.
pub(super) const NO_MIDDLE: u32 = u32::MAX;

/// An arc, as one of its ends sees it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Link<C> {
    /// The other end.
    pub node: u32,
    pub cost: C,
    /// The contracted node that a shortcut passes through.
    pub middle: u32,
    /// How many steps of the problem the arc stands for.
    pub steps: u32,
}

/// The arcs at one node. After [`tidy`](Remaining::tidy), each list is sorted by cost.
pub(super) struct Links<C> {
    pub outgoing: Vec<Link<C>>,
    pub incoming: Vec<Link<C>>,
}

impl<C> Links<C> {
    pub fn neighbours(&self) -> impl Iterator<Item = usize> {
        self.outgoing.iter().chain(&self.incoming).map(|link| link.node as usize)
    }

    /// How many paths of two arcs lead through the node.
    pub fn pairs(&self) -> usize {
        self.outgoing.len().saturating_mul(self.incoming.len())
    }

    fn bytes(&self) -> usize {
        (self.outgoing.capacity() + self.incoming.capacity()) * size_of::<Link<C>>()
    }
}

/// A contracted node keeps the arcs that it had at that time, and its neighbours drop theirs to it.
pub(super) struct Remaining<C> {
    pub links: Vec<Links<C>>,
    /// The number of arcs between the nodes that remain.
    pub arcs: usize,
    /// The memory of the lists of arcs.
    pub bytes: usize,
}

impl<C: Cost> Remaining<C> {
    /// The graph of `steps`, without its loops and with only the cheapest of parallel steps.
    pub fn new(steps: &Arcs<C>, job: &mut Job<'_>) -> Result<Self, BuildError> {
        job.hold(steps.size().saturating_mul(size_of::<Links<C>>()))?;
        let links = filled(steps.size(), || Links { outgoing: Vec::new(), incoming: Vec::new() })?;
        let mut graph = Self { links, arcs: 0, bytes: 0 };
        for from in 0..steps.size() {
            for &(to, cost) in steps.at(from).iter().filter(|step| step.0 != from) {
                graph.add(from as u32, Link { node: to as u32, cost, middle: NO_MIDDLE, steps: 1 });
            }
            if from % 64 == 0 {
                job.check(0, graph.bytes)?;
            }
        }
        (0..steps.size()).for_each(|node| graph.tidy(node, |_| true));
        Ok(graph)
    }

    /// Adds an arc. Both of its ends have to be tidied afterwards.
    pub fn add(&mut self, from: u32, link: Link<C>) {
        let [tail, head] = [from as usize, link.node as usize];
        self.bytes -= self.links[tail].bytes() + self.links[head].bytes();
        self.links[tail].outgoing.push(link);
        self.links[head].incoming.push(Link { node: from, ..link });
        self.bytes += self.links[tail].bytes() + self.links[head].bytes();
        self.arcs += 1;
    }

    /// Leaves `node` one arc to and from each neighbour that `remains`, which is the cheapest.
    ///
    /// Doing this once for many changes keeps the time linear at a node with very many arcs.
    pub fn tidy(&mut self, node: usize, remains: impl Fn(u32) -> bool) {
        let Links { outgoing, incoming } = &mut self.links[node];
        self.arcs -= outgoing.len();
        for list in [&mut *outgoing, incoming] {
            list.retain(|link| remains(link.node));
            list.sort_unstable_by_key(|link| (link.node, link.steps));
            list.dedup_by(|later, kept| {
                let is_parallel = later.node == kept.node;
                if is_parallel && later.cost < kept.cost {
                    *kept = *later;
                }
                is_parallel
            });
            list.sort_by(|a, b| a.cost.partial_cmp(&b.cost).unwrap_or(core::cmp::Ordering::Equal));
        }
        self.arcs += outgoing.len();
    }
}
