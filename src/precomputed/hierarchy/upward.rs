//! The search from one end of a query.
//!
//! Below the core all arcs lead to higher nodes, so taking the open nodes in ascending order settles
//! each of them, with no priority queue. That visits about twice as many arcs as Dijkstra's
//! algorithm with stall-on-demand, but no branch depends on a cost, and it takes half the time.

use alloc::{collections::BinaryHeap, vec, vec::Vec};
use core::{cmp::Reverse, hint::select_unpredictable, iter};

use super::graph::{Direction, Layout};
use crate::{cost::Cost, frontier::Priority, store::memory};

const UNREACHED: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Label<C> {
    /// It saturates, so an infinite cost with a parent means an overflow.
    g: C,
    /// A start is its own parent.
    parent: u32,
}

/// Every list has its greatest size from the start, so that a search never allocates.
pub(super) struct UpwardSearch<C> {
    direction: Direction,
    labels: Vec<Label<C>>,
    reached: Vec<u32>,
    open: NodeSet,
    open_in_core: BinaryHeap<Reverse<(Priority<C>, u32)>>,
}

impl<C: Cost> UpwardSearch<C> {
    const NO_LABEL: Label<C> = Label { g: C::INFINITY, parent: UNREACHED };

    pub fn new(graph: &Layout<C>, direction: Direction) -> Self {
        let size = graph.states.len();
        let core = graph.core..size as u32;
        let most_in_core = core.map(|node| 1 + graph.arcs(node, direction).len()).sum();
        let mut labels = memory::large_array(size);
        labels.resize(size, Self::NO_LABEL);
        Self {
            direction,
            labels,
            reached: Vec::with_capacity(size),
            open: NodeSet::new(size),
            open_in_core: BinaryHeap::with_capacity(most_in_core),
        }
    }

    /// Searches from `starts`. Calls `settled` with each node and its *g*, and follows no path that
    /// costs more than what that last returned.
    #[inline]
    pub fn run(
        &mut self,
        graph: &Layout<C>,
        starts: impl Iterator<Item = u32>,
        mut settled: impl FnMut(u32, C) -> C,
    ) {
        let Self { direction, labels, reached, open, open_in_core } = self;
        let labels = labels.as_mut_slice();
        reached.drain(..).for_each(|node| labels[node as usize] = Self::NO_LABEL);
        open_in_core.clear();
        for start in starts {
            labels[start as usize] = Label { g: C::ZERO, parent: start };
            open.insert(start);
        }

        let mut cursor = 0;
        while let Some(node) = open.pop_lowest(&mut cursor) {
            reached.push(node);
            let g = labels[node as usize].g;
            if node >= graph.core {
                open_in_core.push(Reverse((Priority::new(g, 0), node)));
            } else if g <= settled(node, g) {
                for arc in graph.arcs(node, *direction) {
                    let (new, known) = (
                        Label { g: g.plus(arc.cost), parent: node },
                        &mut labels[arc.node as usize],
                    );
                    *known = select_unpredictable(new.g <= known.g, new, *known);
                    open.insert(arc.node);
                }
            }
        }
        if !open_in_core.is_empty() {
            self.cross_core(graph, settled);
        }
    }

    /// Dijkstra's algorithm, from the nodes at which the search has entered the core.
    fn cross_core(&mut self, graph: &Layout<C>, mut settled: impl FnMut(u32, C) -> C) {
        let Self { direction, labels, reached, open_in_core, .. } = self;
        while let Some(Reverse((Priority { key: g, .. }, node))) = open_in_core.pop() {
            if g > labels[node as usize].g {
                continue;
            }
            if g > settled(node, g) {
                return;
            }
            for arc in graph.arcs(node, *direction) {
                let (g, known) = (g.plus(arc.cost), &mut labels[arc.node as usize]);
                if known.parent == UNREACHED {
                    reached.push(arc.node);
                } else if g >= known.g {
                    continue;
                }
                *known = Label { g, parent: node };
                open_in_core.push(Reverse((Priority::new(g, 0), arc.node)));
            }
        }
    }

    /// The cost of the path to `node`, if the last search reached it.
    #[inline]
    pub fn g(&self, node: u32) -> Option<C> {
        let Label { g, parent } = self.labels[node as usize];
        (parent != UNREACHED).then_some(g)
    }

    /// The nodes from `node` back to the start of its path.
    pub fn ancestors(&self, node: u32) -> impl Iterator<Item = u32> {
        iter::successors(Some(node), |&node| {
            Some(self.labels[node as usize].parent).filter(|&parent| parent != node)
        })
    }

    /// The arcs from `node` back to the start of its path.
    pub fn arcs(&self, graph: &Layout<C>, node: u32) -> impl Iterator<Item = u32> {
        let pairs = self.ancestors(node).zip(self.ancestors(node).skip(1));
        pairs.filter_map(|(node, parent)| graph.find(parent, self.direction, node))
    }
}

/// A bit for each node, and a summary with a bit for each word of those that is not zero.
struct NodeSet {
    words: Vec<u64>,
    summary: Vec<u64>,
}

impl NodeSet {
    fn new(size: usize) -> Self {
        Self { words: vec![0; size.div_ceil(64)], summary: vec![0; size.div_ceil(64 * 64)] }
    }

    #[inline]
    fn insert(&mut self, node: u32) {
        let word = node as usize / 64;
        self.words[word] |= 1 << (node % 64);
        self.summary[word / 64] |= 1 << (word % 64);
    }

    /// Takes the lowest node. The summary must be empty before `cursor`, which this moves on.
    #[inline]
    fn pop_lowest(&mut self, cursor: &mut usize) -> Option<u32> {
        while *self.summary.get(*cursor)? == 0 {
            *cursor += 1;
        }
        let word = *cursor * 64 + self.summary[*cursor].trailing_zeros() as usize;
        let bits = self.words[word];
        self.words[word] = bits & (bits - 1);
        self.summary[*cursor] ^= u64::from(self.words[word] == 0) << (word % 64);
        Some(word as u32 * 64 + bits.trailing_zeros())
    }
}
