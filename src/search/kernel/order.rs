//! What sets the best-first algorithms apart: the order in which they expand.

use crate::{
    cost::Cost,
    frontier::{NodeId, Priority},
    search::SearchError,
};

/// The order in which [`best_first`](crate::search::best_first()) expands nodes, as a function of
/// their *g* and *h*. That function has an example.
pub trait Order<C: Cost> {
    /// Whether a cheaper path to a stored state always replaces the first. If not,
    /// [`lower_bound`](Self::lower_bound) is not used, and states are reopened only where a cost
    /// bound or an overflow could hide a plan.
    const REOPENS: bool = true;

    #[doc(hidden)]
    const FAMILY: Family = Family::Other;

    /// The priority of `node`, whose number tells how early it was reached.
    fn priority(&self, node: NodeId, g: C, h: C) -> Priority<C>;

    /// A cost that no plan goes below, given that `lowest_key` was at some time the lowest key in
    /// the open list, and that the heuristic is admissible.
    /// By default it is zero, which claims nothing.
    fn lower_bound(&self, _lowest_key: C) -> C {
        C::ZERO
    }

    /// Checks the order's parameters, before a search begins.
    ///
    /// # Errors
    ///
    /// An error ends the search.
    fn validate(&self) -> Result<(), SearchError> {
        Ok(())
    }
}

/// The orders for which the best-first loop has a rule of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// Goals are tested when they are generated, and a node's depth bounds the length of a plan.
    BreadthFirst,
    /// A traversal goes in preorder.
    DepthFirst,
    /// Among equal keys, a goal is taken first.
    AStar,
    Other,
}

/// The node that was reached earliest is first.
#[derive(Clone, Copy, Debug)]
pub struct OldestFirst;

impl<C: Cost> Order<C> for OldestFirst {
    const REOPENS: bool = false;
    const FAMILY: Family = Family::BreadthFirst;

    #[inline]
    fn priority(&self, node: NodeId, _: C, _: C) -> Priority<C> {
        Priority::new(C::ZERO, node.0)
    }
}

/// The node that was reached latest is first.
#[derive(Clone, Copy, Debug)]
pub struct NewestFirst;

impl<C: Cost> Order<C> for NewestFirst {
    const REOPENS: bool = false;
    const FAMILY: Family = Family::DepthFirst;

    #[inline]
    fn priority(&self, node: NodeId, _: C, _: C) -> Priority<C> {
        Priority::new(C::ZERO, !node.0)
    }
}

/// By *h*.
#[derive(Clone, Copy, Debug)]
pub struct ByH;

impl<C: Cost> Order<C> for ByH {
    const REOPENS: bool = false;

    #[inline]
    fn priority(&self, _: NodeId, _: C, h: C) -> Priority<C> {
        Priority::new(h, 0)
    }
}

/// By *f = g + h*, and among equals by *h*, which takes the deepest node first.
#[derive(Clone, Copy, Debug)]
pub struct ByF;

impl<C: Cost> Order<C> for ByF {
    const FAMILY: Family = Family::AStar;

    #[inline]
    fn priority(&self, _: NodeId, g: C, h: C) -> Priority<C> {
        Priority::by_costs(g.plus(h), h)
    }

    fn lower_bound(&self, lowest_key: C) -> C {
        lowest_key
    }
}

/// By *g + wh*, with this weight *w*.
#[derive(Clone, Copy, Debug)]
pub struct ByWeightedF(pub(in crate::search) f64);

impl<C: Cost> Order<C> for ByWeightedF {
    const FAMILY: Family = Family::AStar;

    #[inline]
    fn priority(&self, _: NodeId, g: C, h: C) -> Priority<C> {
        Priority::by_costs(g.plus(h.scale(self.0)), h)
    }

    /// The key has been rounded twice and the quotient is rounded twice more, so a margin keeps the
    /// bound from passing the optimum.
    fn lower_bound(&self, lowest_key: C) -> C {
        if self.0 == 1.0 {
            lowest_key
        } else {
            lowest_key.scale((1.0 - 4.0 * C::ROUNDING) / self.0)
        }
    }

    fn validate(&self) -> Result<(), SearchError> {
        if (1.0..f64::INFINITY).contains(&self.0) {
            Ok(())
        } else {
            Err(SearchError::InvalidWeight)
        }
    }
}
