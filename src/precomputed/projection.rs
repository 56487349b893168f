//! An abstraction that numbers its own states.

use alloc::vec::Vec;
use core::fmt;

use super::{Abstraction, BuildError, Builder, Storable, job::Job, numbering::Numbering};
use crate::problem::{Problem, Reversible};

/// What a projection charges for a step: by default, its cost.
type Charge<P> = fn(
    &<P as Problem>::State,
    &<P as Problem>::Action,
    <P as Problem>::Cost,
) -> <P as Problem>::Cost;

/// The [`Abstraction`] that a problem becomes when its states are blurred, so that many look alike.
///
/// The problem's own steps are applied to the blurred states, which are numbered as they turn up.
/// Blurring must hide no step: if one state leads to another, then stepping back from the blurred
/// second must give a state that blurs like the first, at no greater cost. That holds when tokens
/// are made to look alike and the steps do not depend on which is which.
/// [`verify`](crate::verify) can check the result.
///
/// Every blurred state is kept in a hash table, which suits up to some ten million of them.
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
    blur: F,
    charge: K,
    /// The blurred states that reach a goal. One more number stands for all that do not.
    states: Numbering<P::State>,
}

impl Builder {
    /// Numbers the states that `blur` makes of `problem`, to build a table of them.
    ///
    /// The table serves every problem with the same steps and goals, whatever its start.
    ///
    /// # Errors
    ///
    /// Fails at a limit. Without one, it never ends if the blurred states do not.
    pub fn projection<'p, P: Reversible, F: Fn(&P::State) -> P::State>(
        &self,
        problem: &'p P,
        blur: F,
    ) -> Result<Projection<'p, P, F>, BuildError> {
        let mut seeds = Vec::new();
        problem.goals(|goal| seeds.push(blur(&goal)));
        let states = Numbering::explore(seeds, &mut Job::new(self, ""), |state, found| {
            problem.predecessors(state, |_, earlier, _| found.push(blur(&earlier)));
            Ok(())
        })?;
        Ok(Projection { problem, blur, charge: |_, _, cost| cost, states })
    }
}

impl<'p, P: Problem, F, K> Projection<'p, P, F, K> {
    /// Charges `charge(before, action, cost)` for each step, where `before` is blurred.
    ///
    /// Tables may be [added](crate::heuristic::sum_of) if each charges only for the steps of its own tokens.
    pub fn with_costs<L>(self, charge: L) -> Projection<'p, P, F, L>
    where
        L: Fn(&P::State, &P::Action, P::Cost) -> P::Cost,
    {
        Projection { problem: self.problem, blur: self.blur, charge, states: self.states }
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
        self.states.number(&(self.blur)(state)).unwrap_or(self.states.len())
    }

    fn goals(&self, mut visit: impl FnMut(usize)) {
        self.problem.goals(|goal| visit(self.index(&goal)));
    }

    fn predecessors(&self, index: usize, mut visit: impl FnMut(usize, P::Cost)) {
        let Some(state) = self.states.state(index) else { return };
        self.problem.predecessors(state, |action, earlier, cost| {
            let before = (self.blur)(&earlier);
            let number = self.states.number(&before).unwrap_or(self.states.len());
            visit(number, (self.charge)(&before, &action, cost));
        });
    }
}

impl<P: Problem, F, K> fmt::Debug for Projection<'_, P, F, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Projection").field("states", &self.states.len()).finish_non_exhaustive()
    }
}
