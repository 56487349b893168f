//! Open lists: the nodes that wait to be expanded, and the order in which they are taken.
//!
//! Breadth-first, depth-first, uniform-cost, greedy and A* search are one loop over a [`Frontier`].
//! Each comes with the one that suits it; [`Search::frontier`](crate::Search::frontier) swaps it.
//! They also work on their own, as priority queues of numbers:
//!
//! ```
//! use heurist::frontier::{Buckets, Frontier, NodeId, Priority};
//!
//! let mut frontier = Buckets::new();
//! frontier.push(NodeId::new(7), Priority::new(2.5, 0));
//! frontier.push(NodeId::new(3), Priority::new(1.5, 0));
//! assert_eq!(frontier.pop(), Some(NodeId::new(3)));
//! ```

mod buckets;
#[cfg(feature = "priority-queue")]
mod decrease_key;
mod fringe;
mod heap;
mod queues;

use core::cmp::Ordering;

pub use buckets::Buckets;
#[cfg(feature = "priority-queue")]
pub use decrease_key::DecreaseKey;
pub use fringe::Fringe;
pub use heap::BinaryHeap;
pub use queues::{Fifo, Lifo};

use crate::cost::{Cost, coarse_rank};

/// Names a stored state. States are numbered from 0 in the order in which they are first reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(pub(crate) u32);

impl NodeId {
    /// The node with this number.
    #[inline]
    #[must_use]
    pub const fn new(number: u32) -> Self {
        Self(number)
    }

    /// The node's number.
    #[inline]
    #[must_use]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// How soon a node should be expanded: the lower, the sooner.
#[derive(Clone, Copy, Debug)]
pub struct Priority<C> {
    pub(crate) key: C,
    pub(crate) tie: u32,
}

impl<C: Cost> Priority<C> {
    /// Sorts by `key`, and equal keys by `tie`. A negative or NaN key has no defined place.
    #[inline]
    #[must_use]
    pub const fn new(key: C, tie: u32) -> Self {
        Self { key, tie }
    }

    /// Sorts by `key`, and equal keys by the cost `tie`, as far as 32 bits can tell two apart.
    #[inline]
    #[must_use]
    pub fn by_costs(key: C, tie: C) -> Self {
        Self { key, tie: coarse_rank(tie) }
    }

    /// What the algorithm sorts by, such as *g + h*. It is never negative or NaN.
    pub fn key(self) -> C {
        self.key
    }

    /// What decides between equal keys.
    pub fn tie(self) -> u32 {
        self.tie
    }
}

impl<C: Cost> Ord for Priority<C> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let keys = self.key.partial_cmp(&other.key).unwrap_or(Ordering::Equal);
        keys.then(self.tie.cmp(&other.tie))
    }
}

impl<C: Cost> PartialOrd for Priority<C> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<C: Cost> PartialEq for Priority<C> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key && self.tie == other.tie
    }
}

impl<C: Cost> Eq for Priority<C> {}

/// The order that a frontier promises. What a report calls proven depends on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Discipline {
    /// A node of the lowest [`Priority`] is taken first.
    LowestFirst,
    /// The node that was pushed earliest is taken first.
    OldestFirst,
    /// No promise.
    Any,
    /// No key that is taken exceeds a threshold, which was once the lowest key. Ties play no part.
    Threshold,
}

impl Discipline {
    /// Whether the key that is taken is at most one that was the lowest, as the proofs of A* need.
    pub(crate) fn follows_keys(self) -> bool {
        matches!(self, Self::LowestFirst | Self::Threshold)
    }
}

/// A collection of nodes that wait to be expanded.
///
/// A node is pushed again when a cheaper path to it is found. A frontier may replace the earlier
/// entry or keep both: the search skips those that are out of date.
///
/// ```
/// use heurist::frontier::{Discipline, Frontier, NodeId, Priority};
/// use std::collections::BTreeSet;
///
/// struct Tree(BTreeSet<(Priority<u32>, NodeId)>);
///
/// impl Frontier<u32> for Tree {
///     const DISCIPLINE: Discipline = Discipline::LowestFirst;
///
///     fn push(&mut self, node: NodeId, priority: Priority<u32>) {
///         self.0.insert((priority, node));
///     }
///     fn pop(&mut self) -> Option<NodeId> {
///         self.0.pop_first().map(|(_, node)| node)
///     }
///     fn len(&self) -> usize {
///         self.0.len()
///     }
///     fn clear(&mut self) {
///         self.0.clear();
///     }
/// }
///
/// let problem = heurist::problem::from_fn(0, |&n| [(n + 1, 2), (n + 2, 3)], |&n| n == 4);
/// let report = heurist::ucs(&problem).frontier(Tree(BTreeSet::new())).run()?;
/// assert!(report.is_optimal());
/// # Ok::<(), heurist::SearchError>(())
/// ```
pub trait Frontier<C: Cost> {
    /// The order in which [`pop`](Self::pop) gives the nodes.
    const DISCIPLINE: Discipline = Discipline::Any;

    /// The most memory that one entry takes, so that the memory limit can leave room for many.
    const BYTES_PER_ENTRY: usize = size_of::<(Priority<C>, u64)>();

    /// Adds a node.
    fn push(&mut self, node: NodeId, priority: Priority<C>);

    /// Takes the next node.
    fn pop(&mut self) -> Option<NodeId>;

    /// Probably the node that `pop` would give, if that is quick to tell. It may be any number.
    #[doc(hidden)]
    #[inline]
    fn upcoming(&self) -> Option<NodeId> {
        None
    }

    /// The number of entries.
    fn len(&self) -> usize;

    /// Removes all entries.
    fn clear(&mut self);

    /// Removes all entries and gives their memory back, before a search that could not afford it.
    fn release(&mut self) {
        self.clear();
    }

    /// Whether there are no entries.
    fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Takes the next node if its key is that of the one just taken, or if keys play no part and
    /// expanding that one first would not change the order.
    ///
    /// Large searches expand such nodes in batches, so that their cache misses overlap.
    fn pop_tied(&mut self) -> Option<NodeId> {
        None
    }

    /// The memory that is allocated. The memory limit leaves room for it to double.
    fn bytes(&self) -> usize {
        self.len() * size_of::<(Priority<C>, NodeId)>()
    }
}
