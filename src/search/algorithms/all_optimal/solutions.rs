//! The steps that lie on cheapest paths, and the listing and counting of the plans among them.

use alloc::{vec, vec::Vec};
use core::{fmt, iter::FusedIterator, ops::Range};

use crate::{cost::Cost, frontier::NodeId, search::Solution, store::Registry};

/// A way into a node that was as cheap as any when it was found.
pub(super) struct Link<A, C> {
    /// The node before, its cost at the time, and the action; `None` if the plan starts here.
    pub from: Option<(NodeId, C, A)>,
    pub to: NodeId,
    pub cost: C,
}

pub(super) struct Web<A, C> {
    pub links: Vec<Link<A, C>>,
    pub goals: Vec<NodeId>,
}

impl<A, C: Cost> Web<A, C> {
    pub fn new() -> Self {
        Self { links: Vec::new(), goals: Vec::new() }
    }

    /// Drops the links that cheaper paths have overtaken, and sorts the rest by where they lead.
    pub fn finish<S>(&mut self, registry: &Registry<S, C>) {
        let is_current = |node: NodeId, cost: C| registry[node].cost == cost;
        self.links.retain(|Link { from, to, cost }| {
            is_current(*to, *cost) && from.as_ref().is_none_or(|from| is_current(from.0, from.1))
        });
        self.links.sort_by_key(|link| link.to);
        self.goals.sort_unstable();
        self.goals.dedup();
    }

    fn links_into(&self, node: NodeId) -> Range<usize> {
        let first = self.links.partition_point(|link| link.to < node);
        first..first + self.links[first..].iter().take_while(|link| link.to == node).count()
    }

    pub fn bytes(&self) -> usize {
        self.links.capacity() * size_of::<Link<A, C>>()
    }
}

/// The iterator over the plans that [`all_optimal`](crate::all_optimal) found.
#[must_use = "iterators are lazy"]
pub struct Solutions<'s, S, A, C> {
    registry: &'s Registry<S, C>,
    web: &'s Web<A, C>,
    goals: &'s [NodeId],
    /// A path backwards from a goal: each node, with the links into it that are yet to be tried.
    path: Vec<(NodeId, Range<usize>)>,
    on_path: Vec<bool>,
}

/// What happened in one step of the backward walk.
#[derive(Clone, Copy)]
enum Move {
    Enter(NodeId),
    /// The path has reached a start, and is a plan.
    Start,
    /// A link was passed over because it would close a loop.
    Loop,
    Leave(NodeId),
}

impl<'s, S, A, C: Cost> Solutions<'s, S, A, C> {
    pub(super) fn new(registry: &'s Registry<S, C>, web: &'s Web<A, C>, is_whole: bool) -> Self {
        let goals = if is_whole { web.goals.as_slice() } else { &[] };
        Self { registry, web, goals, path: Vec::new(), on_path: vec![false; registry.len()] }
    }

    fn walk(&mut self) -> Option<Move> {
        let node = match self.path.last_mut().map(|(_, untried)| untried.next()) {
            None => *self.goals.split_off_first()?,
            Some(None) => return self.leave().map(Move::Leave),
            Some(Some(link)) => match self.web.links[link].from {
                None => return Some(Move::Start),
                Some((from, ..)) if self.on_path[from.index()] => return Some(Move::Loop),
                Some((from, ..)) => from,
            },
        };
        self.on_path[node.index()] = true;
        self.path.push((node, self.web.links_into(node)));
        Some(Move::Enter(node))
    }

    fn leave(&mut self) -> Option<NodeId> {
        let (node, _) = self.path.pop()?;
        self.on_path[node.index()] = false;
        Some(node)
    }

    /// Counts the plans by the same walk, but enters a node only once if its count cannot depend on
    /// the path: if no loop was met behind it, or if the path holds only dearer nodes.
    pub(super) fn total(mut self) -> Option<u128> {
        let mut known = vec![None::<(u128, bool)>; self.registry.len()];
        // For the whole and for each node of the path: the plans so far, and whether it met a loop.
        let mut tallies = vec![(0_u128, false)];
        while let Some(step) = self.walk() {
            let (plans, met_loop) = match step {
                Move::Start => (1, false),
                Move::Loop => (0, true),
                Move::Enter(node) => match known[node.index()] {
                    Some((plans, met_loop)) if !met_loop || self.is_below_path(node, 1) => {
                        self.leave();
                        (plans, met_loop)
                    }
                    _ => {
                        tallies.push((0, false));
                        continue;
                    }
                },
                Move::Leave(node) => {
                    let tally = tallies.pop()?;
                    if !tally.1 || self.is_below_path(node, 0) {
                        known[node.index()] = Some(tally);
                    }
                    tally
                }
            };
            // A loop among cheaper nodes cannot come back to this one.
            let crosses = match (step, self.path.last()) {
                (Move::Enter(node) | Move::Leave(node), Some(_)) => !self.is_below_path(node, 0),
                _ => true,
            };
            let tally = tallies.last_mut()?;
            *tally = (tally.0.checked_add(plans)?, tally.1 || (met_loop && crosses));
        }
        Some(tallies[0].0)
    }

    /// Whether `node` is cheaper than all of the path but its last `skipped` nodes.
    fn is_below_path(&self, node: NodeId, skipped: usize) -> bool {
        let last = self.path.iter().rev().nth(skipped);
        last.is_none_or(|&(last, _)| self.registry[node].cost < self.registry[last].cost)
    }
}

impl<S: Clone, A: Clone, C: Cost> Iterator for Solutions<'_, S, A, C> {
    type Item = Solution<S, A, C>;

    fn next(&mut self) -> Option<Self::Item> {
        while !matches!(self.walk()?, Move::Start) {}
        let forwards = || self.path.iter().rev();
        let states = forwards().map(|&(node, _)| self.registry[node].state.clone());
        let taken =
            forwards().filter_map(|(_, untried)| self.web.links[untried.start - 1].from.as_ref());
        let actions = taken.map(|(.., action)| action.clone());
        Some(Solution::new(states.collect(), actions.collect(), self.registry[self.path[0].0].cost))
    }
}

impl<S: Clone, A: Clone, C: Cost> FusedIterator for Solutions<'_, S, A, C> {}

impl<S, A, C> fmt::Debug for Solutions<'_, S, A, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").finish_non_exhaustive()
    }
}
