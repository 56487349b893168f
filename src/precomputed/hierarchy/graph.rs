//! The finished hierarchy, in flat arrays.

use alloc::{vec, vec::Vec};
use core::ops::Range;

use super::remaining::{NO_MIDDLE, Remaining};
use crate::{cost::Cost, store::memory};

/// Which of a node's arcs to higher nodes are meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Direction {
    /// Those that leave it, which the search from the starts follows.
    Forward,
    /// Those that enter it, which the search from the goals follows.
    Backward,
}

/// An arc, as its lower end sees it.
#[derive(Clone, Copy, Debug)]
pub(super) struct HalfArc<C> {
    /// The other end.
    pub node: u32,
    pub cost: C,
}

/// What a file holds of a hierarchy.
///
/// Nodes are numbered in the order of their contraction. So the important ones, which all queries
/// visit, lie together in memory. The core comes last, and all arcs within it are forward arcs.
#[derive(Clone, Debug)]
pub(super) struct Layout<C> {
    /// The number of each node's state.
    pub states: Vec<u32>,
    /// The lowest node of the core.
    pub core: u32,
    /// Where each node's forward arcs begin, and then its backward arcs; at last, their end.
    pub first: Vec<u32>,
    /// Each list is sorted by the other end.
    pub arcs: Vec<HalfArc<C>>,
}

/// A [`Layout`], with what queries need beside it.
#[derive(Clone, Debug)]
pub(super) struct RankedGraph<C> {
    pub layout: Layout<C>,
    /// The node of each state's number.
    pub nodes: Vec<u32>,
    /// For a shortcut, the two arcs that it joins. For a step, `NO_MIDDLE` and the state it enters.
    pub parts: Vec<[u32; 2]>,
    /// Whether a cycle can add nothing to a cost, so that a cheapest path may contain one.
    pub may_have_free_cycles: bool,
}

impl<C: Cost> Layout<C> {
    #[inline]
    fn range(&self, node: u32, direction: Direction) -> Range<usize> {
        let place = 2 * node as usize + direction as usize;
        self.first[place] as usize..self.first[place + 1] as usize
    }

    #[inline]
    pub fn arcs(&self, node: u32, direction: Direction) -> &[HalfArc<C>] {
        &self.arcs[self.range(node, direction)]
    }

    /// The number of the arc that `node` has with `other`.
    #[inline]
    pub fn find(&self, node: u32, direction: Direction, other: u32) -> Option<u32> {
        let place = self.arcs(node, direction).binary_search_by_key(&other, |arc| arc.node).ok()?;
        Some((self.range(node, direction).start + place) as u32)
    }
}

impl<C: Cost> RankedGraph<C> {
    pub const BYTES_PER_NODE: usize = 4 * size_of::<u32>();
    pub const BYTES_PER_ARC: usize = size_of::<HalfArc<C>>() + size_of::<[u32; 2]>();

    /// Lays out a graph in which the nodes of `order` are contracted, unless it has 2³² arcs.
    pub fn new(graph: &Remaining<C>, mut order: Vec<u32>, core: Vec<u32>) -> Option<Self> {
        let contracted = order.len();
        order.extend(core);
        let nodes = inverse(&order)?;
        let lists = order.iter().enumerate().flat_map(|(node, &state)| {
            let links = &graph.links[state as usize];
            [&links.outgoing[..], if node < contracted { &links.incoming } else { &[] }]
        });
        let count = u32::try_from(lists.clone().map(<[_]>::len).sum::<usize>()).ok()? as usize;
        let (mut arcs, mut middles) = (memory::large_array(count), Vec::with_capacity(count));
        let (mut first, mut sorted) = (memory::large_array(2 * order.len() + 1), Vec::new());
        first.push(0);
        for list in lists {
            sorted.extend(list.iter().map(|link| (nodes[link.node as usize], link)));
            sorted.sort_unstable_by_key(|&(node, _)| node);
            for (node, link) in sorted.drain(..) {
                arcs.push(HalfArc { node, cost: link.cost });
                middles.push(nodes.get(link.middle as usize).copied().unwrap_or(NO_MIDDLE));
            }
            first.push(arcs.len() as u32);
        }
        Self::complete(Layout { states: order, core: contracted as u32, first, arcs }, &middles)
    }

    /// Resolves each shortcut, given the node in its middle. Returns `None` if the layout is one on
    /// which a query could go out of bounds or loop, as that of a forged file might be.
    pub fn complete(layout: Layout<C>, middles: &[u32]) -> Option<Self> {
        let nodes = inverse(&layout.states)?;
        let is_in_bounds = layout.core as usize <= nodes.len()
            && layout.first.is_sorted()
            && (layout.first[0], layout.first[2 * nodes.len()] as usize) == (0, layout.arcs.len());
        let mut parts = is_in_bounds.then(|| memory::large_array(layout.arcs.len()))?;
        for node in 0..nodes.len() as u32 {
            for direction in [Direction::Forward, Direction::Backward] {
                let is_in_core = node >= layout.core && direction == Direction::Forward;
                let mut lowest = if is_in_core { layout.core } else { node + 1 };
                for arc in layout.range(node, direction) {
                    let (HalfArc { node: other, cost }, middle) = (layout.arcs[arc], middles[arc]);
                    if !(lowest..nodes.len() as u32).contains(&other) || !cost.is_valid() {
                        return None;
                    }
                    lowest = other + 1;
                    let (tail, head) = match direction {
                        Direction::Forward => (node, other),
                        Direction::Backward => (other, node),
                    };
                    parts.push(match middle {
                        NO_MIDDLE => [NO_MIDDLE, layout.states[head as usize]],
                        _ if middle >= node.min(layout.core) => return None,
                        _ => [
                            layout.find(middle, Direction::Backward, tail)?,
                            layout.find(middle, Direction::Forward, head)?,
                        ],
                    });
                }
            }
        }
        // A float sum can absorb a small cost.
        let may_have_free_cycles =
            C::ROUNDING > 0.0 || layout.arcs.iter().any(|arc| arc.cost == C::ZERO);
        Some(Self { layout, nodes, parts, may_have_free_cycles })
    }

    /// The node in the middle of each arc, or `NO_MIDDLE`, as [`complete`](Self::complete) takes them.
    #[cfg(feature = "persist")]
    pub fn middles(&self) -> impl Iterator<Item = u32> {
        let owner = |arc| (self.layout.first.partition_point(|&first| first <= arc) as u32 - 1) / 2;
        self.parts.iter().map(move |&[part, _]| if part == NO_MIDDLE { part } else { owner(part) })
    }

    /// Replaces the `arcs`, of which the last comes first on the path, by the states that their
    /// steps enter.
    #[inline]
    pub fn unpack(&self, arcs: &mut Vec<u32>, mut visit: impl FnMut(u32)) {
        while let Some(arc) = arcs.pop() {
            let [mut first, mut second] = self.parts[arc as usize];
            while first != NO_MIDDLE {
                arcs.push(second);
                memory::prefetch(&self.parts[second as usize][0]);
                [first, second] = self.parts[first as usize];
            }
            visit(second);
        }
    }

    pub fn bytes(&self) -> usize {
        self.nodes.len() * Self::BYTES_PER_NODE + self.parts.len() * Self::BYTES_PER_ARC
    }
}

/// The inverse of a permutation, or `None` if it is none.
fn inverse(permutation: &[u32]) -> Option<Vec<u32>> {
    let mut inverse = vec![u32::MAX; permutation.len()];
    for (place, &value) in (0..).zip(permutation) {
        *inverse.get_mut(value as usize)? = place;
    }
    (!inverse.contains(&u32::MAX)).then_some(inverse)
}
