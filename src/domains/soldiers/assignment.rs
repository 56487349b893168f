//! What the assignment asks for: a traced greedy search, and the first levels of the state space.

use super::{Answer, Shelter, Soldiers, SolveError, Walking, estimate::walking_distance};
use crate::{Event, Heuristic, Limit, Limits, Problem, TieBreak, greedy, heuristic, problem, ucs};

impl Soldiers {
    /// The assignment: greedy best-first search on the number of displaced soldiers, with ties
    /// broken by their walking distance. `on_expand` gets each expanded state and that number.
    ///
    /// ```
    /// use heurist::{Limits, domains::soldiers::{Rule, Shelter, Soldiers}};
    ///
    /// let mut trace = Vec::new();
    /// let answer = Soldiers::new(Shelter::B, Rule::Step)
    ///     .best_first(&Limits::new().max_expansions(700), |shelter, h| trace.push((shelter, h)))?;
    /// assert_eq!(trace[0], (Shelter::B, 9));
    /// assert!(answer.cost().is_some());
    /// # Ok::<(), heurist::domains::soldiers::SolveError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// See [`SolveError`].
    pub fn best_first(
        &self,
        limits: &Limits,
        mut on_expand: impl FnMut(Shelter, u32),
    ) -> Result<Answer, SolveError> {
        const ABOVE_ANY_DISTANCE: u32 = 100;
        let rank = |shelter: &Shelter| {
            shelter.displaced() * ABOVE_ANY_DISTANCE + walking_distance(*shelter)
        };
        let mut search =
            greedy(self, heuristic::from_fn(rank)).limits(limits.clone()).on_event(|event| {
                if let Event::Expanded { state, .. } = event {
                    on_expand(*state, state.displaced());
                }
            });
        // The rank is no lower bound, so the search's own claims do not hold.
        Ok(Answer::from(search.run()?).with_lower_bound(Walking.estimate(self, &self.start())))
    }

    /// Calls `visit` with the level and the state, for each state of the first `count` levels.
    /// Level 0 is the start, and a state is on the level of the fewest moves that reach it.
    ///
    /// Gives the limit that cut the list short, if one did.
    ///
    /// # Errors
    ///
    /// See [`SolveError`].
    pub fn levels(
        &self,
        count: u32,
        limits: &Limits,
        mut visit: impl FnMut(u32, Shelter),
    ) -> Result<Option<Limit>, SolveError> {
        let Some(last) = count.checked_sub(1) else { return Ok(None) };
        let steps = |shelter: &Shelter| {
            let mut steps = Vec::new();
            self.successors(shelter, |_, next, cost| steps.push((next, cost)));
            steps
        };
        let without_goal = problem::from_fn(self.start(), steps, |_| false);
        let search = ucs(&without_goal).tie_break(TieBreak::InsertionOrder).max_cost(last);
        let mut search = search.limits(limits.clone()).on_event(|event| {
            if let Event::Expanded { state, cost } = event {
                visit(cost, *state);
            }
        });
        Ok(search.run()?.limit().filter(|&limit| limit != Limit::Cost))
    }
}
