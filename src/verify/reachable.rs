//! Reachable states for `proptest`.

use alloc::{string::ToString, vec::Vec};
use core::fmt::{self, Debug};

use proptest::{
    arbitrary::any,
    strategy::{NewTree, Strategy, ValueTree},
    test_runner::{TestCaseError, TestCaseResult, TestRunner},
};

use super::{Obstacle, Verdict, walk::Rng};
use crate::{
    cost::Cost,
    problem::{Problem, ProblemRef},
};

/// A `proptest` strategy for the states at the end of random walks of up to `max_steps` steps.
///
/// A failing state shrinks to the first one on its walk that fails too. To draw states near the
/// goals, where true costs are quick to find, pass a [`Reversed`](crate::problem::Reversed) problem.
///
/// ```
/// use heurist::{heuristic, problem, verify::{Verifier, reachable}};
/// use proptest::proptest;
///
/// let line = problem::from_fn(0_i32, |&x| [(x - 1, 1), (x + 2, 1)], |&x| x == 9);
/// let halved = heuristic::from_fn(|x: &i32| x.abs_diff(9) / 2);
/// proptest!(|(state in reachable(&line, 30))| {
///     Verifier::new(&line).admissible_at(halved, &state).prop_assert()?;
/// });
/// ```
pub fn reachable<R>(
    problem: R,
    max_steps: usize,
) -> impl Strategy<Value = <R::Problem as Problem>::State>
where
    R: ProblemRef<Problem: Problem<State: Debug>>,
{
    Reachable { problem, max_steps }
}

impl<S: Debug, A: Debug, C: Cost> Verdict<S, A, C> {
    /// The verdict as the result of a `proptest` case, to be passed on with `?`.
    ///
    /// # Errors
    ///
    /// A counterexample or a broken problem fails the case. Any other obstacle rejects it, so that
    /// another is drawn: a test in which nothing can be checked fails for too many rejections.
    pub fn prop_assert(&self) -> TestCaseResult {
        match self {
            Self::Proven { .. } | Self::Sampled { .. } => Ok(()),
            Self::Refuted { .. } | Self::Unchecked(Obstacle::Broken(_)) => {
                Err(TestCaseError::fail(self.to_string()))
            }
            Self::Unchecked(_) => Err(TestCaseError::reject(self.to_string())),
        }
    }
}

struct Reachable<R> {
    problem: R,
    max_steps: usize,
}

impl<R> Debug for Reachable<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reachable").field("max_steps", &self.max_steps).finish_non_exhaustive()
    }
}

impl<R: ProblemRef<Problem: Problem<State: Debug>>> Strategy for Reachable<R> {
    type Value = <R::Problem as Problem>::State;
    type Tree = Walk<Self::Value>;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let mut rng = Rng(any::<u64>().new_tree(runner)?.current());
        let mut starts = Vec::new();
        self.problem.starts(|state| starts.push(state));
        let start = starts.get(rng.below(starts.len())).ok_or("the problem has no start")?;
        let length = rng.below(self.max_steps.saturating_add(1));
        let walked = rng.walk(&*self.problem, start, length);
        let states = walked.map_err(|obstacle| obstacle.to_string())?;
        let last = states.len() - 1;
        Ok(Walk { states, shown: last, failing: last, untried: 0 })
    }
}

/// Shrinks by trying the states in order. Failures can lie anywhere, so bisection would miss some.
struct Walk<S> {
    states: Vec<S>,
    shown: usize,
    failing: usize,
    untried: usize,
}

impl<S> Walk<S> {
    /// Shows the next state to try, or else the earliest that failed. Tells whether it differs.
    fn advance(&mut self) -> bool {
        let next = self.untried.min(self.failing);
        self.untried += 1;
        core::mem::replace(&mut self.shown, next) != next
    }
}

impl<S: Clone + Debug> ValueTree for Walk<S> {
    type Value = S;

    fn current(&self) -> S {
        self.states[self.shown].clone()
    }

    fn simplify(&mut self) -> bool {
        self.failing = self.shown;
        self.advance()
    }

    fn complicate(&mut self) -> bool {
        self.advance()
    }
}
