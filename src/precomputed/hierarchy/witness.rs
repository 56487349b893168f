//! Which shortcuts the contraction of a node needs.
//!
//! A path of two arcs through the node needs no shortcut if another path between its ends, a
//! *witness*, costs no more. The search for one is bounded, since to miss a witness only adds a
//! needless shortcut.

use alloc::vec::Vec;

use super::remaining::{Link, Links};
use crate::{
    cost::Cost,
    frontier::{Buckets, Frontier, NodeId, Priority},
    precomputed::{BuildError, job::filled},
};

/// The most arcs that one search looks at.
const MAX_SCANNED: usize = 2000;

/// A shortcut, with the node that it leaves.
pub(super) type Shortcut<C> = (u32, Link<C>);

/// One thread's memory for Dijkstra's algorithm.
pub(super) struct WitnessSearch<C> {
    labels: Vec<Label<C>>,
    reached: Vec<u32>,
    open: Buckets<C>,
    /// The paths that have no witness yet. The one with the greatest radius is last.
    targets: Vec<Target<C>>,
    /// The expansions since the caller last took this count.
    pub expanded: usize,
    /// The arcs that all searches have looked at.
    pub scanned: u64,
}

#[derive(Clone, Copy)]
struct Label<C> {
    g: C,
    is_closed: bool,
    /// Whether the path passes a node that may be contracted first. It is then a witness only if it
    /// is strictly cheaper, or two paths of equal cost could each be dropped for the other.
    may_vanish: bool,
}

/// The end of a path through the contracted node.
#[derive(Clone, Copy)]
struct Target<C> {
    node: u32,
    cost: C,
    /// The greatest *g* from which the cheapest other arc into the node still makes a witness.
    radius: C,
}

impl<C: Cost> Label<C> {
    const UNREACHED: Self = Self { g: C::INFINITY, is_closed: false, may_vanish: true };

    #[inline]
    fn is_witness(self, cost: C) -> bool {
        self.g < cost || (self.g == cost && !self.may_vanish)
    }
}

impl<C: Cost> WitnessSearch<C> {
    pub const BYTES_PER_NODE: usize = size_of::<Label<C>>();

    pub fn new(nodes: usize) -> Result<Self, BuildError> {
        let labels = filled(nodes, || Label::UNREACHED)?;
        let (reached, targets) = (Vec::new(), Vec::new());
        Ok(Self { labels, reached, open: Buckets::new(), targets, expanded: 0, scanned: 0 })
    }

    /// Appends the shortcuts that `middle` needs, if the nodes that `may_vanish` are contracted first.
    pub fn shortcuts(
        &mut self,
        graph: &[Links<C>],
        middle: u32,
        may_vanish: impl Fn(u32) -> bool,
        shortcuts: &mut Vec<Shortcut<C>>,
    ) {
        let Links { incoming, outgoing } = &graph[middle as usize];
        for first in incoming {
            let seconds = || outgoing.iter().filter(|second| second.node != first.node);
            self.targets.clear();
            self.targets.extend(seconds().filter_map(|second| {
                let mut others = graph[second.node as usize].incoming.iter();
                let cheapest = others.find(|link| link.node != middle)?;
                let cost = first.cost.plus(second.cost);
                Some(Target { node: second.node, cost, radius: cost.minus(cheapest.cost) })
            }));
            self.scanned += outgoing.len() as u64;
            self.targets.sort_unstable_by_key(|target| target.radius.rank());
            self.search(graph, first.node, middle, &may_vanish);

            for second in seconds() {
                // A sum that overflows saturates, so only the queries that need it fail.
                let cost = first.cost.plus(second.cost);
                if !self.labels[second.node as usize].is_witness(cost) {
                    let steps = first.steps.saturating_add(second.steps);
                    shortcuts.push((first.node, Link { node: second.node, cost, middle, steps }));
                }
            }
        }
    }

    /// Searches from `source` without passing `middle`, until no target can still get a witness.
    fn search(
        &mut self,
        graph: &[Links<C>],
        source: u32,
        middle: u32,
        may_vanish: impl Fn(u32) -> bool,
    ) {
        let Self { labels, reached, open, targets, expanded, scanned } = self;
        reached.drain(..).for_each(|node| labels[node as usize] = Label::UNREACHED);
        labels[source as usize] = Label { g: C::ZERO, is_closed: false, may_vanish: false };
        reached.push(source);
        open.clear();

        let (mut next, max_scanned) = (Some(NodeId(source)), *scanned + MAX_SCANNED as u64);
        while let Some(node) = next {
            let label = labels[node.index()];
            while targets.pop_if(|last| labels[last.node as usize].is_witness(last.cost)).is_some()
            {
            }
            let Some(radius) = targets.last().map(|last| last.radius) else { return };
            if label.g > radius || *scanned >= max_scanned {
                return;
            }
            if !label.is_closed {
                labels[node.index()].is_closed = true;
                let links = &graph[node.index()].outgoing;
                let may_vanish = label.may_vanish || may_vanish(node.0);
                for link in links.iter().take(MAX_SCANNED) {
                    let g = label.g.plus(link.cost);
                    if g < labels[link.node as usize].g && link.node != middle {
                        labels[link.node as usize] = Label { g, is_closed: false, may_vanish };
                        reached.push(link.node);
                        if g <= radius {
                            open.push(NodeId(link.node), Priority::new(g, 0));
                        }
                    }
                }
                *scanned += links.len().min(MAX_SCANNED) as u64;
                *expanded += 1;
            }
            next = open.pop();
        }
    }
}
