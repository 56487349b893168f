//! An abstraction that numbers its own states.

use alloc::vec::Vec;
use core::fmt;

use super::{
    Abstraction, BuildError, Builder, Storable, job::Job, numbering::Numbering, soundness,
};
use crate::{
    cost,
    problem::{Problem, Reversible},
};

/// What a projection charges for a step: by default, its cost.
type Charge<P> = fn(
    &<P as Problem>::State,
    &<P as Problem>::Action,
    <P as Problem>::Cost,
) -> <P as Problem>::Cost;

/// The [`Abstraction`] that a problem becomes under a function that maps many states to one.
///
/// The problem's own steps are applied to the projected states, which are numbered as they are
/// reached. The function must hide no step: if one state leads to another, then some predecessor of
/// the projected second must have the projection of the first, at no greater cost. That holds when
/// tokens are made to look alike and the steps do not depend on which is which.
///
/// [`Builder::pattern_database`] tries the table against real steps, back from the goals, and fails
/// with a [`LostStep`](super::LostStep). It tries all steps if there are at most 262,144, and
/// otherwise that many, or 16 times as many if the table calls a start a dead end. It stops sooner
/// at the memory limit. [`verify`](crate::verify) can check further.
///
/// Every projected state is kept in a hash table, which suits up to some ten million of them.
///
/// ```
/// use heurist::{Problem, astar, precomputed::Builder, problem::Reversible};
///
/// /// Sort a stack by turning over its top.
/// struct Pancakes([u8; 8]);
///
/// impl Problem for Pancakes {
///     // ...
/// #   type State = [u8; 8];
/// #   type Action = usize;
/// #   type Cost = u8;
/// #   fn start(&self) -> [u8; 8] { self.0 }
/// #   fn is_goal(&self, stack: &[u8; 8]) -> bool { stack.is_sorted() }
/// #   fn successors(&self, stack: &[u8; 8], mut visit: impl FnMut(usize, [u8; 8], u8)) {
/// #       for count in 2..=8 {
/// #           let mut next = *stack;
/// #           next[..count].reverse();
/// #           visit(count, next, 1);
/// #       }
/// #   }
/// }
///
/// impl Reversible for Pancakes {
///     // ...
/// #   fn goals(&self, mut visit: impl FnMut([u8; 8])) { visit([0, 1, 2, 3, 4, 5, 6, 7]) }
/// #   fn predecessors(&self, stack: &[u8; 8], visit: impl FnMut(usize, [u8; 8], u8)) {
/// #       self.successors(stack, visit)
/// #   }
/// }
///
/// let pancakes = Pancakes([1, 0, 2, 3, 7, 6, 5, 4]);
/// let builder = Builder::new();
/// // The four smallest pancakes look alike.
/// let large = builder.projection(&pancakes, |stack| stack.map(|size| size.max(3)))?;
/// let table = builder.pattern_database("large pancakes", large)?;
/// assert_eq!(astar(&pancakes, &table).run()?.cost(), Some(4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Projection<'p, P: Problem, F, K = Charge<P>> {
    problem: &'p P,
    project: F,
    charge: K,
    /// The projected states that reach a goal. One more number stands for all that do not.
    states: Numbering<P::State>,
}

impl Builder {
    /// Numbers the states that `project` makes of `problem`, to build a table of them.
    ///
    /// The table serves every problem with the same steps and goals, whatever its start.
    ///
    /// # Errors
    ///
    /// Fails at a limit. Without one, it never ends if the projected states do not.
    pub fn projection<'p, P: Reversible, F: Fn(&P::State) -> P::State>(
        &self,
        problem: &'p P,
        project: F,
    ) -> Result<Projection<'p, P, F>, BuildError> {
        let mut seeds = Vec::new();
        problem.goals(|goal| seeds.push(project(&goal)));
        let states =
            Numbering::explore([seeds], problem, &mut Job::new(self, ""), |state, found| {
                problem.predecessors(state, |_, earlier, _| found.push(project(&earlier)));
                Ok(())
            })?;
        Ok(Projection { problem, project, charge: |_, _, cost| cost, states })
    }
}

impl<'p, P: Problem, F, K> Projection<'p, P, F, K> {
    /// Charges `charge(before, action, cost)` for each step, where `before` is projected.
    ///
    /// Tables may be [added](crate::heuristic::sum_of) if each charges only for the steps of its own tokens.
    pub fn with_costs<L>(self, charge: L) -> Projection<'p, P, F, L>
    where
        L: Fn(&P::State, &P::Action, P::Cost) -> P::Cost,
    {
        Projection { problem: self.problem, project: self.project, charge, states: self.states }
    }
}

impl<P, F, K> Abstraction for Projection<'_, P, F, K>
where
    P: Reversible<Cost: Storable>,
    F: Fn(&P::State) -> P::State,
    K: Fn(&P::State, &P::Action, P::Cost) -> P::Cost,
{
    type State = P::State;
    type Cost = P::Cost;

    fn size(&self) -> usize {
        self.states.len() + 1
    }

    #[inline]
    fn index(&self, state: &P::State) -> usize {
        self.states.number(&(self.project)(state)).unwrap_or(self.states.len())
    }

    fn goals(&self, mut visit: impl FnMut(usize)) {
        self.problem.goals(|goal| visit(self.index(&goal)));
    }

    fn predecessors(&self, index: usize, mut visit: impl FnMut(usize, P::Cost)) {
        let Some(state) = self.states.state(index) else { return };
        self.problem.predecessors(state, |action, earlier, cost| {
            let before = (self.project)(&earlier);
            let number = self.states.number(&before).unwrap_or(self.states.len());
            visit(number, (self.charge)(&before, &action, cost));
        });
    }

    fn check_table(&self, distances: &[P::Cost], job: &mut Job<'_>) -> Result<(), BuildError> {
        // To charge more than a step costs is the caller's choice, and no fault of the projection.
        let cost = |before: &P::State, action: &P::Action, real| {
            cost::max(real, (self.charge)(&(self.project)(before), action, real))
        };
        soundness::try_steps(self.problem, |state| distances[self.index(state)], cost, job)
    }
}

impl<P: Problem, F, K> fmt::Debug for Projection<'_, P, F, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Projection").field("states", &self.states.len()).finish_non_exhaustive()
    }
}
