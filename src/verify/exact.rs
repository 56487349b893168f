//! True costs: of all states by one backward search, or of samples by a search from each.

use alloc::{borrow::Cow, vec, vec::Vec};

use super::{
    Obstacle, Verifier,
    seen::Seen,
    space::{Edge, TrueCost},
    verdict::Coverage,
    walk::Rng,
};
use crate::{
    astar,
    cost::Cost,
    greedy,
    heuristic::Heuristic,
    problem::{Failure, Problem},
    search::{Event, Limit, Limits, Outcome, SearchError, Solution, SolutionOf},
    ucs,
};

/// The states whose true costs are known. At least one of them has a plan.
pub(super) struct TrueCosts<'v, P: Problem> {
    pub known: Cow<'v, [TrueCost<P>]>,
    pub coverage: Coverage,
}

/// Which of the cheapest plans a search must find.
#[derive(Clone, Copy)]
pub(super) enum Ties {
    Any,
    /// This takes longer, because every cheapest plan has to be ruled out or in.
    Shortest,
}

impl<P: Problem> Verifier<'_, P> {
    /// True costs for all states, or else for samples. `heuristic` need not be admissible: it
    /// only helps to find a goal to sample around.
    pub(super) fn true_costs(
        &self,
        heuristic: &dyn Heuristic<P>,
    ) -> Result<TrueCosts<'_, P>, Obstacle> {
        let space = self.space()?;
        let Some(edges) = &space.edges else { return self.sample_true_costs(heuristic) };
        let known = space.known.get_or_init(|| solve_all(self.problem, &space.states, edges));
        let known = known.as_deref().map_err(Clone::clone)?;
        Ok(TrueCosts { known: known.into(), coverage: space.coverage() })
    }

    fn sample_true_costs(
        &self,
        heuristic: &dyn Heuristic<P>,
    ) -> Result<TrueCosts<'_, P>, Obstacle> {
        let origins = self.origins(heuristic)?;
        let mut rng = Rng(!self.seed);
        let (mut seen, mut known) = (Seen::of(self.problem, &[])?, Vec::new());
        let (mut skipped, mut obstacle) = (0, Obstacle::NoGoal);
        for sample in 0..self.samples {
            let walk = rng.walk_from_any(self.problem, &origins[sample % origins.len()])?;
            let Some(state) = walk.last() else { continue };
            let found = match self.best_plan(state, Ties::Any, &self.limits) {
                Ok(Some(plan)) => self.true_costs_along(&plan)?,
                Ok(None) => vec![TrueCost::new(state.clone(), None)],
                Err(stopped @ Obstacle::Stopped(_)) => {
                    (skipped, obstacle) = (skipped + 1, stopped);
                    continue;
                }
                Err(broken) => return Err(broken),
            };
            for each in found {
                if seen.add(each.state.clone())? == known.len() {
                    known.push(each);
                }
            }
        }
        // Goals and dead ends alone say next to nothing about a heuristic.
        if known.iter().all(|each| each.length == 0) {
            return Err(if self.samples == 0 { Obstacle::NoStates } else { obstacle });
        }
        let coverage = Coverage { states: known.len(), skipped, complete: false };
        Ok(TrueCosts { known: known.into(), coverage })
    }

    /// Groups of states for walks to begin in: the starts, and if a goal can be found, the path to
    /// it and the goal itself. Far from a goal, true costs are often out of a search's reach.
    fn origins(&self, heuristic: &dyn Heuristic<P>) -> Result<Vec<Vec<P::State>>, Obstacle> {
        let roots = self.roots();
        let explored = self.space()?.states.iter();
        let mut goals: Vec<_> =
            explored.filter(|state| self.problem.is_goal(state)).cloned().collect();

        // If the heuristic breaks this search, the check that follows will report its fault.
        let report = greedy(self.problem, heuristic).limits(self.whole_limits()).run().ok();
        let path = report.and_then(|report| report.into_solution());
        let path = path.map_or_else(Vec::new, |plan| plan.into_parts().0);
        goals.extend(path.last().cloned());

        let mut groups = vec![roots, path, goals];
        groups.retain(|group| !group.is_empty());
        if groups.is_empty() { Err(Obstacle::NoStates) } else { Ok(groups) }
    }

    /// The limits on a search of the whole problem, which may take more than one sample's does.
    pub(super) fn whole_limits(&self) -> Limits {
        let expansions = self.limits.expansions().unwrap_or(0).max(self.max_states as u64);
        self.limits.clone().max_expansions(expansions)
    }

    /// The true cost of every state on a cheapest plan, each of whose suffixes is cheapest too.
    fn true_costs_along(&self, plan: &SolutionOf<P>) -> Result<Vec<TrueCost<P>>, Obstacle> {
        let mut known: Vec<TrueCost<P>> = Vec::new();
        for (length, state) in (0..).zip(plan.states().iter().rev()) {
            let cost = match known.last() {
                Some(next) => {
                    let step = vec![state.clone(), next.state.clone()];
                    Solution::through(self.problem, step)?.cost().plus(next.cost)
                }
                None => P::Cost::ZERO,
            };
            known.push(TrueCost { state: state.clone(), cost, length });
        }
        Ok(known)
    }

    /// A cheapest plan from `state`, or `None` if it is a dead end.
    pub(super) fn best_plan(
        &self,
        state: &P::State,
        ties: Ties,
        limits: &Limits,
    ) -> Result<Option<SolutionOf<P>>, Obstacle> {
        match self.plan_within(state, ties, limits, P::Cost::INFINITY) {
            // Every plan that is left costs more than the type can hold.
            Err(Obstacle::Stopped(Limit::Cost)) => Ok(None),
            other => other,
        }
    }

    /// [`best_plan`](Self::best_plan), stopped by [`Limit::Cost`] if none costs at most `bound`.
    pub(super) fn plan_within(
        &self,
        state: &P::State,
        ties: Ties,
        limits: &Limits,
        bound: P::Cost,
    ) -> Result<Option<SolutionOf<P>>, Obstacle> {
        let restarted = Restarted { problem: self.problem, start: state, ties };
        let search = astar(&restarted, Guide(&*self.guide)).limits(limits.clone());
        let report = search.max_cost((bound, u32::MAX - 1)).run()?;
        if let Outcome::Stopped(limit) = report.outcome() {
            return Err(Obstacle::Stopped(limit));
        }
        let states = report.into_solution().map(|plan| plan.into_parts().0);
        Ok(states.map(|states| Solution::through(self.problem, states)).transpose()?)
    }

    /// The plan that has a known true cost. Searching for it again is cheaper than keeping all
    /// plans, and needs no limit, since an earlier search has found it.
    pub(super) fn plan_of(
        &self,
        known: &TrueCost<P>,
        ties: Ties,
    ) -> Result<SolutionOf<P>, Obstacle> {
        let plan = self.best_plan(&known.state, ties, &Limits::new())?;
        plan.ok_or_else(|| SearchError::MissingStep.into())
    }
}

fn solve_all<P: Problem>(
    problem: &P,
    states: &[P::State],
    edges: &[Edge<P::Cost>],
) -> Result<Vec<TrueCost<P>>, Obstacle> {
    if !edges.iter().all(|edge| edge.cost.is_valid()) {
        return Err(SearchError::InvalidCost.into());
    }
    let goals: Vec<u32> =
        (0..).zip(states).filter(|(_, state)| problem.is_goal(state)).map(|(id, _)| id).collect();
    if goals.is_empty() {
        return Err(Obstacle::NoGoal);
    }
    let mut known: Vec<_> = states.iter().map(|state| TrueCost::new(state.clone(), None)).collect();
    ReversedGraph { edges, goals }.dijkstra(&mut |id, (cost, length)| {
        let entry: &mut TrueCost<P> = &mut known[id as usize];
        (entry.cost, entry.length) = (cost, length);
    })?;
    Ok(known)
}

/// The explored graph with its edges reversed. A second cost counts the edges of a path.
struct ReversedGraph<'e, C> {
    edges: &'e [Edge<C>],
    goals: Vec<u32>,
}

impl<C: Cost> ReversedGraph<'_, C> {
    /// Calls `settle` for each state that has a plan; the last call for a state is the one to keep.
    fn dijkstra(&self, settle: &mut dyn FnMut(u32, (C, u32))) -> Result<(), Obstacle> {
        let mut search = ucs(self).on_event(|event| {
            if let Event::Expanded { state, cost } = event {
                settle(*state, cost);
            }
        });
        match search.run().map(|report| report.limit()) {
            // No estimate can be above a cost that overflows, so those states count as dead ends.
            Ok(None) | Err(SearchError::Overflow) => Ok(()),
            Ok(Some(limit)) => Err(Obstacle::Stopped(limit)),
            Err(error) => Err(error.into()),
        }
    }
}

impl<C: Cost> Problem for ReversedGraph<'_, C> {
    type State = u32;
    type Action = ();
    type Cost = (C, u32);

    fn start(&self) -> u32 {
        self.goals[0]
    }

    fn starts(&self, visit: impl FnMut(u32)) {
        self.goals.iter().copied().for_each(visit);
    }

    fn is_goal(&self, _: &u32) -> bool {
        false
    }

    fn successors(&self, &id: &u32, mut visit: impl FnMut((), u32, (C, u32))) {
        let first = self.edges.partition_point(|edge| edge.to < id);
        for edge in self.edges[first..].iter().take_while(|edge| edge.to == id) {
            visit((), edge.from, (edge.cost, 1));
        }
    }
}

/// The problem from another start, with a second cost that breaks ties.
struct Restarted<'a, P: Problem> {
    problem: &'a P,
    start: &'a P::State,
    ties: Ties,
}

impl<P: Problem> Problem for Restarted<'_, P> {
    type State = P::State;
    type Action = ();
    type Cost = (P::Cost, u32);

    fn start(&self) -> P::State {
        self.start.clone()
    }

    fn is_goal(&self, state: &P::State) -> bool {
        self.problem.is_goal(state)
    }

    #[inline]
    fn owned_bytes(&self, state: &P::State) -> usize {
        self.problem.owned_bytes(state)
    }

    fn successors(&self, state: &P::State, visit: impl FnMut((), P::State, Self::Cost)) {
        let _ = self.try_successors(state, visit);
    }

    fn try_successors(
        &self,
        state: &P::State,
        mut visit: impl FnMut((), P::State, Self::Cost),
    ) -> Result<(), Failure> {
        let length = u32::from(matches!(self.ties, Ties::Shortest));
        self.problem.try_successors(state, |_, next, cost| visit((), next, paired(cost, length)))
    }
}

struct Guide<'a, P>(&'a dyn Heuristic<P>);

impl<P: Problem> Heuristic<Restarted<'_, P>> for Guide<'_, P> {
    fn estimate(&self, restarted: &Restarted<'_, P>, state: &P::State) -> (P::Cost, u32) {
        paired(self.0.estimate(restarted.problem, state), 0)
    }
}

/// A pair that is infinite if `cost` is, so that a blocked step or a dead end remains one.
fn paired<C: Cost>(cost: C, length: u32) -> (C, u32) {
    if cost == C::INFINITY { Cost::INFINITY } else { (cost, length) }
}
