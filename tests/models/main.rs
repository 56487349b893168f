//! Rewards, negative steps, trade-offs and states that own memory, against plain references.

#![cfg(feature = "std")]

#[allow(dead_code, reason = "the engine's tests use the rest")]
#[path = "../engine/allocator.rs"]
mod allocator;
#[path = "../common/mod.rs"]
mod common;
mod maximising;
mod negative_steps;
mod owned_memory;
mod trade_offs;

use heurist::{Cost, Limits, Problem, problem};
use proptest::{collection::vec, prelude::*};

/// An explicit graph that starts at node 0. Its actions are the numbers of its edges.
#[derive(Clone, Debug)]
pub struct Graph<C> {
    size: usize,
    edges: Vec<(usize, usize, C)>,
    goals: Vec<usize>,
}

impl<C: Cost> Graph<C> {
    fn problem(&self) -> problem::Boxed<'_, usize, usize, C> {
        let steps = move |&at: &usize| {
            let numbered = self.edges.iter().enumerate();
            numbered.filter(move |(_, edge)| edge.0 == at).map(|(n, &(_, to, cost))| (n, to, cost))
        };
        problem::from_fn(0, steps, |at| self.goals.contains(at)).boxed()
    }

    fn map<D>(&self, convert: impl Fn(C) -> D) -> Graph<D> {
        let edges = self.edges.iter().map(|&(from, to, cost)| (from, to, convert(cost))).collect();
        Graph { size: self.size, edges, goals: self.goals.clone() }
    }

    /// The end and the cost of each path from `from` that visits no node twice.
    fn simple_paths(&self, from: usize) -> Vec<(usize, C)> {
        let (mut all, mut stack) = (Vec::new(), vec![(from, C::ZERO, 1_u32 << from)]);
        while let Some((at, cost, seen)) = stack.pop() {
            all.push((at, cost));
            let onwards = self.edges.iter().filter(|edge| edge.0 == at && seen >> edge.1 & 1 == 0);
            stack.extend(onwards.map(|&(_, to, step)| (to, cost.plus(step), seen | 1 << to)));
        }
        all
    }

    /// The costs of those that end in a goal.
    fn plan_costs(&self, from: usize) -> impl Iterator<Item = C> {
        self.simple_paths(from)
            .into_iter()
            .filter(|path| self.goals.contains(&path.0))
            .map(|path| path.1)
    }

    /// Panics unless `plan` follows its edges from the start to a goal, and costs what it says.
    fn assert_solves(&self, plan: &heurist::Solution<usize, usize, C>) {
        let (mut states, mut sum) = (vec![0], C::ZERO);
        for &(from, to, cost) in plan.actions().iter().map(|&edge| &self.edges[edge]) {
            assert_eq!(states.last(), Some(&from));
            states.push(to);
            sum = sum.plus(cost);
        }
        assert_eq!((plan.states(), plan.cost()), (&states[..], sum));
        assert!(self.problem().is_goal(&states[states.len() - 1]));
    }
}

fn graphs<C: Cost>(cost: impl Strategy<Value = C> + Clone) -> impl Strategy<Value = Graph<C>> {
    (1..9_usize).prop_flat_map(move |size| {
        let parts = (vec((0..size, 0..size, cost.clone()), 0..=3 * size), vec(0..size, 1..4));
        parts.prop_map(move |(edges, goals)| Graph { size, edges, goals })
    })
}

fn expansions(count: u64) -> Limits {
    Limits::new().max_expansions(count)
}
