//! A cycle whose steps add up to less than zero.

use alloc::vec::Vec;

use crate::problem::Problem;

/// A cycle of negative cost, as [`bellman_ford`](crate::bellman_ford) reports it. That function has
/// an example.
///
/// An error cannot hold states of any type, so it holds the way to the cycle, and
/// [`states`](Self::states) follows that way again.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is a cycle of negative cost with {} steps, so no path is the cheapest", .choices.len() - .lead - 1)]
pub struct NegativeCycle {
    /// The number of a start among the starts, and then of each step among the successors.
    choices: Vec<usize>,
    /// How many steps lead to the cycle.
    lead: usize,
}

impl NegativeCycle {
    /// Records `path`, which leaves a start, enters the cycle after `lead` steps and goes round it.
    pub(super) fn along<P: Problem>(problem: &P, path: &[P::State], lead: usize) -> Option<Self> {
        let before = [None].into_iter().chain(path.iter().map(Some));
        let choice = |(before, state)| options(problem, before)?.iter().position(|it| it == state);
        Some(Self { choices: before.zip(path).map(choice).collect::<Option<_>>()?, lead })
    }

    /// The states of the cycle in order, with the first repeated at the end.
    ///
    /// Returns `None` if `problem` is not the one that was searched, or if it fails.
    pub fn states<P: Problem>(&self, problem: &P) -> Option<Vec<P::State>> {
        let mut path = Vec::new();
        for &choice in &self.choices {
            path.push(options(problem, path.last())?.into_iter().nth(choice)?);
        }
        Some(path.split_off(self.lead)).filter(|cycle| cycle.first() == cycle.last())
    }
}

/// The successors of `state`, or without one the starts.
fn options<P: Problem>(problem: &P, state: Option<&P::State>) -> Option<Vec<P::State>> {
    let mut all = Vec::new();
    match state {
        Some(state) => problem.try_successors(state, |_, next, _| all.push(next)).ok()?,
        None => problem.starts(|start| all.push(start)),
    }
    Some(all)
}
