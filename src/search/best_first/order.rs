//! What sets the best-first algorithms apart: the order in which they expand.

use crate::{
    cost::{Cost, coarse_rank},
    frontier::{NodeId, Priority},
};

/// What the place of the next node in the order proves about every plan.
#[derive(Clone, Copy, Debug)]
pub enum Proof {
    Nothing,
    /// Plans have more steps than the node is deep.
    Steps,
    /// Plans cost at least the node's key, divided by this weight.
    Key(f64),
}

pub trait Order: Copy {
    /// Whether a cheaper path to a known state replaces the earlier one.
    const REOPENS: bool;
    /// Whether a state is tested for the goal when it is reached, and not when it is taken.
    const TESTS_EARLY: bool = false;
    /// Whether the newest node is taken first.
    const DIVES: bool = false;

    fn priority<C: Cost>(self, node: NodeId, cost: C, estimate: C) -> Priority<C>;

    fn proof(self) -> Proof;

    /// For an anytime search, the order of the pass that follows a plan found in this one.
    fn after_plan(self) -> Option<Self> {
        None
    }

    fn is_anytime(self) -> bool {
        false
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Oldest;

impl Order for Oldest {
    const REOPENS: bool = false;
    const TESTS_EARLY: bool = true;

    #[inline]
    fn priority<C: Cost>(self, node: NodeId, _: C, _: C) -> Priority<C> {
        Priority { key: C::ZERO, tie: node.0 }
    }

    fn proof(self) -> Proof {
        Proof::Steps
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Newest;

impl Order for Newest {
    const REOPENS: bool = false;
    const DIVES: bool = true;

    #[inline]
    fn priority<C: Cost>(self, node: NodeId, _: C, _: C) -> Priority<C> {
        Priority { key: C::ZERO, tie: !node.0 }
    }

    fn proof(self) -> Proof {
        Proof::Nothing
    }
}

/// By *h*.
#[derive(Clone, Copy, Debug)]
pub struct Nearest;

impl Order for Nearest {
    const REOPENS: bool = false;

    #[inline]
    fn priority<C: Cost>(self, _: NodeId, _: C, estimate: C) -> Priority<C> {
        Priority { key: estimate, tie: 0 }
    }

    fn proof(self) -> Proof {
        Proof::Nothing
    }
}

/// By *g + h*; among equals, the lowest *h* is the deepest.
#[derive(Clone, Copy, Debug)]
pub struct Cheapest;

impl Order for Cheapest {
    const REOPENS: bool = true;

    #[inline]
    fn priority<C: Cost>(self, _: NodeId, cost: C, estimate: C) -> Priority<C> {
        Priority { key: cost.plus(estimate), tie: coarse_rank(estimate) }
    }

    fn proof(self) -> Proof {
        Proof::Key(1.0)
    }
}

/// By *g + wh*.
#[derive(Clone, Copy, Debug)]
pub struct Weighted {
    pub weight: f64,
    pub anytime: bool,
}

impl Order for Weighted {
    const REOPENS: bool = true;

    #[inline]
    fn priority<C: Cost>(self, _: NodeId, cost: C, estimate: C) -> Priority<C> {
        Priority { key: cost.plus(estimate.scale(self.weight)), tie: coarse_rank(estimate) }
    }

    fn proof(self) -> Proof {
        Proof::Key(self.weight)
    }

    /// Halves the weight's excess over 1, and skips the last passes, which differ little from A*.
    fn after_plan(self) -> Option<Self> {
        let weight = if self.weight < 1.1 { 1.0 } else { self.weight.midpoint(1.0) };
        (self.anytime && self.weight > 1.0).then_some(Self { weight, ..self })
    }

    fn is_anytime(self) -> bool {
        self.anytime
    }
}
