//! Listing and counting the optimal plans, by a depth-first walk backwards from the goals.

use alloc::{vec, vec::Vec};
use core::{fmt, iter::FusedIterator, mem, ops::Range};

use super::links::Links;
use crate::{
    cost::Cost,
    frontier::NodeId,
    search::{Solution, kernel::SearchGraph},
};

/// The iterator over the plans that [`all_optimal`](crate::all_optimal) found.
///
/// It takes polynomial time from one plan to the next, also where steps of zero cost form cycles.
#[must_use = "iterators are lazy"]
pub struct Solutions<'s, S, A, C> {
    graph: &'s SearchGraph<S, C>,
    links: &'s Links<A, C>,
    goals: &'s [NodeId],
    path: Vec<Frame>,
    /// The nodes of the path, and those that cannot reach a start without crossing it.
    ///
    /// As in Johnson's listing of cycles, a node that led to no plan stays blocked. It is tried
    /// again only after the walk has left a node that did lead to one, which may have been in its way.
    blocked: Vec<NodeId>,
    is_blocked: Vec<bool>,
}

/// A node of the path, which runs backwards from a goal.
struct Frame {
    node: NodeId,
    /// Whether the node is a start, and the plan that begins there is yet to be given.
    begins_plan: bool,
    untried_links: Range<usize>,
    led_to_plan: bool,
    /// The node's place among the blocked ones.
    place: usize,
}

/// One move of the walk.
enum Move {
    Enter(NodeId),
    /// The path has reached a start.
    Plan,
    Leave(NodeId),
}

impl<'s, S, A, C: Cost> Solutions<'s, S, A, C> {
    pub(super) fn new(
        graph: &'s SearchGraph<S, C>,
        links: &'s Links<A, C>,
        is_finished: bool,
    ) -> Self {
        let goals = if is_finished { links.goals.as_slice() } else { &[] };
        let is_blocked = vec![false; graph.nodes().len()];
        Self { graph, links, goals, path: Vec::new(), blocked: Vec::new(), is_blocked }
    }

    fn walk(&mut self) -> Option<Move> {
        let Some(frame) = self.path.last_mut() else {
            return self.goals.split_off_first().map(|&goal| self.enter(goal));
        };
        if mem::take(&mut frame.begins_plan) {
            frame.led_to_plan = true;
            return Some(Move::Plan);
        }
        let mut earlier = frame.untried_links.by_ref().map(|link| self.links.all[link].from);
        match earlier.find(|node| !self.is_blocked[node.index()]) {
            Some(node) => Some(self.enter(node)),
            None => self.leave(false).map(Move::Leave),
        }
    }

    fn enter(&mut self, node: NodeId) -> Move {
        let (begins_plan, untried_links) =
            (self.graph[node].parent().is_none(), self.links.leading_to(node));
        self.path.push(Frame {
            node,
            begins_plan,
            untried_links,
            led_to_plan: false,
            place: self.blocked.len(),
        });
        self.blocked.push(node);
        self.is_blocked[node.index()] = true;
        Move::Enter(node)
    }

    fn leave(&mut self, is_known_to_lead_to_plan: bool) -> Option<NodeId> {
        let Frame { node, led_to_plan, place, .. } = self.path.pop()?;
        if led_to_plan || is_known_to_lead_to_plan {
            self.blocked.drain(place..).for_each(|node| self.is_blocked[node.index()] = false);
            if let Some(later) = self.path.last_mut() {
                later.led_to_plan = true;
            }
        }
        Some(node)
    }

    /// Counts the plans by the same walk. Where the path enters a strongly connected component,
    /// nothing further on can lead back to it, so the count from that node is taken only once.
    pub(super) fn total(mut self) -> Option<u128> {
        let component = self.links.components(self.is_blocked.len());
        let is_entry = |node: NodeId, later: Option<&Frame>| {
            later.is_none_or(|later| component[later.node.index()] != component[node.index()])
        };
        let mut known = vec![None; component.len()];
        // The plans that have been counted in all, and behind each node of the path.
        let mut counts = vec![0_u128];
        while let Some(step) = self.walk() {
            let plans = match step {
                Move::Plan => 1,
                Move::Enter(node) => match known[node.index()] {
                    Some(plans) if is_entry(node, self.path.iter().rev().nth(1)) => {
                        self.leave(true);
                        plans
                    }
                    _ => {
                        counts.push(0);
                        continue;
                    }
                },
                Move::Leave(node) => {
                    let plans = counts.pop()?;
                    if is_entry(node, self.path.last()) {
                        known[node.index()] = Some(plans);
                    }
                    plans
                }
            };
            let count = counts.last_mut()?;
            *count = count.checked_add(plans)?;
        }
        counts.pop()
    }
}

impl<S: Clone, A: Clone, C: Cost> Iterator for Solutions<'_, S, A, C> {
    type Item = Solution<S, A, C>;

    fn next(&mut self) -> Option<Self::Item> {
        while !matches!(self.walk()?, Move::Plan) {}
        let forwards = || self.path.iter().rev();
        let states = forwards().map(|frame| self.graph[frame.node].state.clone());
        let steps =
            || forwards().skip(1).map(|frame| &self.links.all[frame.untried_links.start - 1]);
        let cost = steps().fold(C::ZERO, |sum, step| sum.plus(step.cost));
        Some(Solution::new(
            states.collect(),
            steps().map(|step| step.action.clone()).collect(),
            cost,
        ))
    }
}

impl<S: Clone, A: Clone, C: Cost> FusedIterator for Solutions<'_, S, A, C> {}

impl<S, A, C> fmt::Debug for Solutions<'_, S, A, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").finish_non_exhaustive()
    }
}
