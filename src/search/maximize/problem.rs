//! Rewards as costs.
//!
//! Each state gets a *potential*, which is never below the reward that is left to collect. A step
//! costs the potential that it gives up, less its reward, and a plan ends by giving up the rest. So
//! a plan costs the start's potential less its reward, and the cheapest plan collects the most.
//!
//! The potential is twice a positive bound. Half of it is then sure to be lost, which is the
//! estimate that weighted and greedy searches steer by. A state's potential is lowered where a step
//! would otherwise cost less than zero, so the bound need not be consistent.

use core::{
    fmt,
    hash::{Hash, Hasher},
};

use super::{Reward, reward::Subtract};
use crate::{
    cost::{self, Cost},
    heuristic::Heuristic,
    problem::{Dominance, Failure, Problem, ProblemRef},
};

/// Makes the problem of collecting the most reward. The "costs" of `problem` are the rewards of its
/// steps, which may be negative. `bound` gives a finite reward that no plan from a state can exceed.
///
/// Give the result and its [`heuristic`](Maximize::heuristic) to any search, and turn the report back
/// into rewards with [`maximum`](Maximize::maximum). A plan may end at any goal, or go on to collect
/// more. What is proven rests on the bound, which [`optimistic`](crate::verify::Verifier::optimistic)
/// checks. With [`Dominance`], `better` must be able to collect more than `worse`, or as much in no
/// more steps.
///
/// No reachable cycle may gain reward. Where the bound does not fall by a step's reward, as a
/// constant does not, paths to one state with different rewards are kept apart, unless the search
/// uses dominance.
///
/// ```
/// use heurist::{astar, heuristic, maximize, problem, verify::Verifier};
///
/// // A state is the next item and the room that is left. An item has a weight and a value.
/// let items = [(3, 40_u32), (4, 50), (2, 30)];
/// let choices = |&(next, room): &(usize, u32)| {
///     let item = items.get(next).into_iter();
///     let take = item.clone().filter(move |it| it.0 <= room).map(move |it| (true, (next + 1, room - it.0), it.1));
///     take.chain(item.map(move |_| (false, (next + 1, room), 0)))
/// };
/// let packing = problem::from_fn((0, 6), choices, |&(next, _)| next == items.len());
/// let all_the_rest = heuristic::from_fn(|&(next, _): &(usize, u32)| items[next..].iter().map(|it| it.1).sum());
/// Verifier::new(&packing).optimistic(all_the_rest).assert_proven();
///
/// let knapsack = maximize(&packing, all_the_rest);
/// let best = knapsack.maximum(astar(&knapsack, knapsack.heuristic()).run()?);
/// assert_eq!((best.value(), best.upper_bound(), best.is_optimal()), (Some(80), Some(80), true));
/// assert_eq!(best.solution().unwrap().actions(), [false, true, true]);
/// # Ok::<(), heurist::SearchError>(())
/// ```
pub fn maximize<P, R, B>(problem: R, bound: B) -> Maximize<R, B>
where
    P: Problem<Cost: Reward>,
    R: ProblemRef<Problem = P>,
    B: Heuristic<P>,
{
    let mut highest = None;
    problem.starts(|start| {
        let potential = potential_of(bound.estimate(&problem, &start));
        highest = Some(highest.map_or(potential, |highest| cost::max(highest, potential)));
    });
    Maximize { problem, bound, first_potential: highest.unwrap_or(Cost::ZERO) }
}

/// The problem that [`maximize`] makes. Its actions carry their rewards, and `None` ends a plan.
///
/// `R` is how it [holds the problem](ProblemRef) with the rewards, and `B` is the bound.
///
/// ```
/// use heurist::{Problem, astar, heuristic, maximize, problem, search::BoundError};
///
/// let harvest = problem::from_fn(0, |&day| (day < 1).then_some((day + 1, 9_u32)), |&day| day == 1);
/// let most = maximize(Box::new(harvest), heuristic::from_fn(|&day: &u32| 2 * (1 - day)));
/// assert_eq!(*most.start().state(), most.problem().start());
///
/// let error = astar(&most, most.heuristic()).run().unwrap_err();
/// assert_eq!(error.downcast().ok(), Some(BoundError::TooLow));
/// ```
#[derive(Clone)]
pub struct Maximize<R: ProblemRef, B> {
    problem: R,
    bound: B,
    /// The potential of every start, so that the costs of all plans can be compared.
    pub(super) first_potential: <R::Problem as Problem>::Cost,
}

/// A state of [`Maximize`]: the problem's own, with what is known of the reward that is left.
#[derive(Clone, Debug)]
pub struct MaximizeState<S, C> {
    pub(super) state: S,
    potential: C,
    /// The state's bound, or its potential if that is lower.
    pub(super) bound: C,
}

impl<S, C> MaximizeState<S, C> {
    /// The problem's own state.
    pub fn state(&self) -> &S {
        &self.state
    }
}

/// The heuristic that [`Maximize::heuristic`] gives. It is admissible if the bound is optimistic,
/// because no more than the bound can be collected, and the rest of the potential is then paid.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct MaximizeHeuristic;

/// Why a search of a [`Maximize`] failed. [`SearchError::downcast`](crate::SearchError::downcast)
/// takes it out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoundError {
    /// A plan collects more than the bound of one of its states.
    #[error("a plan collects more than the bound allows; `Verifier::optimistic` shows where")]
    TooLow,
    /// A bound or a reward is infinite or NaN, or a difference of them does not fit the type.
    #[error("a bound or a reward is infinite or NaN, or too large for its type")]
    NotFinite,
}

fn potential_of<C: Reward>(bound: C) -> C {
    bound.try_add(cost::max(bound, C::ZERO)).unwrap_or(bound)
}

impl<P: Problem<Cost: Reward>, R: ProblemRef<Problem = P>, B: Heuristic<P>> Maximize<R, B> {
    /// The heuristic for searching it, which follows from the bound.
    pub fn heuristic(&self) -> MaximizeHeuristic {
        MaximizeHeuristic
    }

    /// The problem with the rewards.
    pub fn problem(&self) -> &P {
        &self.problem
    }

    fn first(&self, state: P::State) -> MaximizeState<P::State, P::Cost> {
        let bound = self.bound.estimate(&self.problem, &state);
        // A bound that is NaN is kept, and refused at the first step.
        MaximizeState { state, potential: self.first_potential, bound }
    }

    /// Where a step with `reward` leads from `potential`, and what it costs. `None` is a dead end.
    #[inline]
    fn step(
        &self,
        potential: P::Cost,
        state: P::State,
        reward: P::Cost,
    ) -> Result<Option<Step<P>>, BoundError> {
        let bound = self.bound.estimate(&self.problem, &state);
        bound.checked_minus(Cost::ZERO).ok_or(BoundError::NotFinite)?;
        let Some(left) = potential.checked_minus(reward) else {
            // An unsigned reward above the potential shows that no plan takes this step.
            return match (P::Cost::LOWEST == Cost::ZERO, self.problem.is_goal(&state)) {
                (true, false) => Ok(None),
                (true, true) => Err(BoundError::TooLow),
                (false, _) => Err(BoundError::NotFinite),
            };
        };
        let is_rounding = bound > left && !is_clearly_less(left, bound, [potential, reward]);
        let left = if is_rounding { bound } else { left };
        let potential = cost::min(potential_of(bound), left);
        let cost = left.checked_minus(potential).ok_or(BoundError::NotFinite)?;
        Ok(Some((MaximizeState { state, potential, bound: cost::min(bound, potential) }, cost)))
    }
}

/// Whether `a` is below `b` by more than the rounding of a long sum with terms of these `sizes`.
pub(super) fn is_clearly_less<C: Cost>(a: C, b: C, sizes: [C; 2]) -> bool {
    let allowed = 1024.0 * C::ROUNDING * (sizes[0].to_f64().abs() + sizes[1].to_f64().abs());
    a < b && (C::ROUNDING == 0.0 || b.to_f64() - a.to_f64() > allowed)
}

type Step<P> = (MaximizeState<<P as Problem>::State, <P as Problem>::Cost>, <P as Problem>::Cost);

impl<P: Problem<Cost: Reward>, R: ProblemRef<Problem = P>, B: Heuristic<P>> Problem
    for Maximize<R, B>
{
    type State = MaximizeState<P::State, P::Cost>;
    type Action = Option<(P::Action, P::Cost)>;
    type Cost = P::Cost;

    fn start(&self) -> Self::State {
        self.first(self.problem.start())
    }

    fn starts(&self, mut visit: impl FnMut(Self::State)) {
        self.problem.starts(|start| visit(self.first(start)));
    }

    #[inline]
    fn is_goal(&self, at: &Self::State) -> bool {
        at.potential == Cost::ZERO && at.bound == Cost::ZERO && self.problem.is_goal(&at.state)
    }

    /// Searches call `try_successors`, which also reports a wrong bound.
    fn successors(&self, at: &Self::State, visit: impl FnMut(Self::Action, Self::State, P::Cost)) {
        let _ = self.try_successors(at, visit);
    }

    fn try_successors(
        &self,
        at: &Self::State,
        mut visit: impl FnMut(Self::Action, Self::State, P::Cost),
    ) -> Result<(), Failure> {
        at.bound.checked_minus(Cost::ZERO).ok_or(BoundError::NotFinite)?;
        if self.is_goal(at) {
            return Ok(());
        }
        if self.problem.is_goal(&at.state) {
            if is_clearly_less(at.bound, Cost::ZERO, [self.first_potential; 2]) {
                return Err(BoundError::TooLow.into());
            }
            let end =
                MaximizeState { state: at.state.clone(), potential: Cost::ZERO, bound: Cost::ZERO };
            visit(None, end, cost::max(at.potential, Cost::ZERO));
        }
        let mut result = Ok(());
        self.problem.try_successors(&at.state, |action, next, reward| {
            if reward != Cost::INFINITY {
                match self.step(at.potential, next, reward) {
                    Ok(Some((next, cost))) => visit(Some((action, reward)), next, cost),
                    Ok(None) => {}
                    Err(error) => result = Err(error),
                }
            }
        })?;
        Ok(result?)
    }

    #[inline]
    fn owned_bytes(&self, at: &Self::State) -> usize {
        self.problem.owned_bytes(&at.state)
    }

    fn favours_long_plans(&self) -> bool {
        true
    }
}

impl<P: Dominance<Cost: Reward>, R: ProblemRef<Problem = P>, B: Heuristic<P>> Dominance
    for Maximize<R, B>
{
    /// The end of a plan is kept apart from the state in which it ends, which would dominate it.
    type Key = (P::Key, bool);

    fn key(&self, at: &Self::State) -> Self::Key {
        (self.problem.key(&at.state), self.is_goal(at))
    }

    fn dominates(&self, better: &Self::State, worse: &Self::State) -> bool {
        self.prunes((better, Cost::ZERO), (worse, Cost::ZERO))
    }

    /// The reward so far is the start's potential less the cost so far and the present potential.
    fn prunes(
        &self,
        (better, g): (&Self::State, P::Cost),
        (worse, other_g): (&Self::State, P::Cost),
    ) -> bool {
        let has_no_less =
            g.try_add(better.potential).is_some_and(|sum| sum <= other_g.plus(worse.potential));
        // An end can collect nothing more, even if its state could.
        has_no_less
            && (self.is_goal(worse)
                || better.state == worse.state
                || self.problem.dominates(&better.state, &worse.state))
    }
}

impl<P: Problem<Cost: Reward>, R: ProblemRef<Problem = P>, B: Heuristic<P>>
    Heuristic<Maximize<R, B>> for MaximizeHeuristic
{
    #[inline]
    fn estimate(&self, _: &Maximize<R, B>, at: &MaximizeState<P::State, P::Cost>) -> P::Cost {
        at.potential.checked_minus(at.bound).unwrap_or(Cost::ZERO)
    }
}

/// The bound follows from the state and the potential. It sets apart only the end of a plan.
impl<S: PartialEq, C: Cost> PartialEq for MaximizeState<S, C> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        let is_end = |at: &Self| at.potential == C::ZERO && at.bound == C::ZERO;
        self.state == other.state
            && self.potential.partial_cmp(&other.potential).is_none_or(|order| order.is_eq())
            && is_end(self) == is_end(other)
    }
}

impl<S: Eq, C: Cost> Eq for MaximizeState<S, C> {}

impl<S: Hash, C: Cost> Hash for MaximizeState<S, C> {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.state, self.potential.rank()).hash(hasher);
    }
}

impl<R: ProblemRef + fmt::Debug, B> fmt::Debug for Maximize<R, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Maximize").field("problem", &self.problem).finish_non_exhaustive()
    }
}
