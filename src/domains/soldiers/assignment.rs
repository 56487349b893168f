//! What the assignment asks for: a traced greedy search, and the first levels of the state space.

use super::{Answer, Shelter, Soldiers, SolveError, Walking, estimate::walking_distance};
use crate::{
    Event, Heuristic, Limit, Limits, Problem, TieBreak, domains::drawing::Drawing, greedy,
    heuristic, problem, ucs,
};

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
        on_expand: impl FnMut(Shelter, u32),
    ) -> Result<Answer, SolveError> {
        self.search_greedily(limits, on_expand, &mut Drawing::unwanted())
    }

    /// [`best_first`](Self::best_first), with the first `max_nodes` nodes of its tree as Graphviz
    /// DOT: see [`SearchTree`](crate::search::SearchTree).
    ///
    /// ```
    /// use heurist::{Limits, domains::soldiers::{Rule, Shelter, Soldiers}};
    ///
    /// let soldiers = Soldiers::new(Shelter::B, Rule::Step);
    /// let (_, dot) = soldiers.best_first_with_tree(&Limits::new(), 100, |_, _| {})?;
    /// assert!(dot.contains("h = 9"));
    /// # Ok::<(), heurist::domains::soldiers::SolveError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// See [`SolveError`].
    pub fn best_first_with_tree(
        &self,
        limits: &Limits,
        max_nodes: usize,
        on_expand: impl FnMut(Shelter, u32),
    ) -> Result<(Answer, String), SolveError> {
        Drawing::of(max_nodes, |drawing| self.search_greedily(limits, on_expand, drawing))
    }

    fn search_greedily(
        &self,
        limits: &Limits,
        mut on_expand: impl FnMut(Shelter, u32),
        drawing: &mut Drawing,
    ) -> Result<Answer, SolveError> {
        const ABOVE_ANY_DISTANCE: u32 = 100;
        let rank = |shelter: &Shelter| {
            shelter.displaced() * ABOVE_ANY_DISTANCE + walking_distance(*shelter)
        };
        let search = greedy(self, heuristic::from_fn(rank)).limits(limits.clone());
        let report = drawing.record(label, |tree| {
            let observe = |event: Event<'_, Shelter, u32>| {
                tree.observe(event);
                if let Event::Expanded { state, .. } = event {
                    on_expand(*state, state.displaced());
                }
            };
            search.on_event(observe).run()
        })?;
        // The rank is no lower bound, so the search's own claims do not hold.
        Ok(Answer::from(report).with_lower_bound(Walking.estimate(self, &self.start())))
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
        visit: impl FnMut(u32, Shelter),
    ) -> Result<Option<Limit>, SolveError> {
        self.search_levels(count, limits, visit, &mut Drawing::unwanted())
    }

    /// [`levels`](Self::levels), with the first `max_nodes` of those states as Graphviz DOT. Each
    /// state but the start has one edge, from the state through which it was first reached.
    ///
    /// ```
    /// use heurist::{Limits, domains::soldiers::{Rule, Shelter, Soldiers}};
    ///
    /// let soldiers = Soldiers::new(Shelter::B, Rule::Step);
    /// let (_, dot) = soldiers.levels_with_tree(3, &Limits::new(), 100, |_, _| {})?;
    /// assert_eq!(dot.matches("->").count(), 5);
    /// # Ok::<(), heurist::domains::soldiers::SolveError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// See [`SolveError`].
    pub fn levels_with_tree(
        &self,
        count: u32,
        limits: &Limits,
        max_nodes: usize,
        visit: impl FnMut(u32, Shelter),
    ) -> Result<(Option<Limit>, String), SolveError> {
        Drawing::of(max_nodes, |drawing| self.search_levels(count, limits, visit, drawing))
    }

    fn search_levels(
        &self,
        count: u32,
        limits: &Limits,
        mut visit: impl FnMut(u32, Shelter),
        drawing: &mut Drawing,
    ) -> Result<Option<Limit>, SolveError> {
        let Some(last) = count.checked_sub(1) else { return Ok(None) };
        let steps = |shelter: &Shelter| {
            let mut steps = Vec::new();
            self.successors(shelter, |_, next, cost| steps.push((next, cost)));
            steps
        };
        let without_goal = problem::from_fn(self.start(), steps, |_| false);
        let search = ucs(&without_goal).tie_break(TieBreak::InsertionOrder).max_cost(last);
        let report = drawing.record(label, |tree| {
            let observe = |event: Event<'_, Shelter, u32>| {
                tree.observe(event);
                if let Event::Expanded { state, cost } = event {
                    visit(cost, *state);
                }
            };
            search.limits(limits.clone()).on_event(observe).run()
        })?;
        Ok(report.limit().filter(|&limit| limit != Limit::Cost))
    }
}

fn label(shelter: &Shelter) -> String {
    format!("{shelter}\nh = {}", shelter.displaced())
}
