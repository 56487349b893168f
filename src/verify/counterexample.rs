//! What went wrong, and where.

use alloc::vec::Vec;
use core::fmt::{self, Debug, Display};

use crate::{cost::Cost, problem::Problem, search::Solution};

pub(super) type CounterexampleOf<P> =
    Counterexample<<P as Problem>::State, <P as Problem>::Action, <P as Problem>::Cost>;
pub(super) type FaultOf<P> =
    Fault<<P as Problem>::State, <P as Problem>::Action, <P as Problem>::Cost>;

/// A state on which a check fails. It prints as the broken rule, then one fact a line.
///
/// ```
/// use heurist::{heuristic, problem, verify::{Fault, Verifier}};
///
/// let clock = problem::from_fn(0, |&hour| [((hour + 1) % 12, 1)], |&hour| hour == 7);
/// let verdict = Verifier::new(&clock).admissible(heuristic::from_fn(|hour: &u32| hour.abs_diff(7) * 2));
///
/// let found = verdict.counterexample().unwrap();
/// let Fault::Overestimate { estimate, plan, .. } = &found.fault else { panic!("{found}") };
/// assert_eq!((found.state, *estimate, plan.cost()), (6, 2, 1));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counterexample<S, A, C> {
    /// The state.
    pub state: S,
    /// What is wrong there.
    pub fault: Fault<S, A, C>,
}

/// What is wrong at a [`Counterexample`]'s state.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault<S, A, C> {
    /// The estimate is negative or NaN.
    #[non_exhaustive]
    InvalidEstimate {
        /// The estimate.
        estimate: C,
    },
    /// The state is a goal, and its estimate is not zero.
    #[non_exhaustive]
    NonzeroAtGoal {
        /// The estimate.
        estimate: C,
    },
    /// The estimate is above the true cost.
    #[non_exhaustive]
    Overestimate {
        /// The estimate.
        estimate: C,
        /// A cheapest plan from the state.
        plan: Solution<S, A, C>,
    },
    /// The estimate marks a dead end, but there is a plan.
    #[non_exhaustive]
    FalseDeadEnd {
        /// A cheapest plan from the state.
        plan: Solution<S, A, C>,
    },
    /// The estimate falls by more than a step costs.
    #[non_exhaustive]
    Inconsistent {
        /// The estimate before the step.
        estimate: C,
        /// The step's action.
        action: A,
        /// The step's cost.
        cost: C,
        /// The state after the step.
        next: S,
        /// The estimate after the step.
        next_estimate: C,
    },
    /// A step's cost is negative, NaN, or below [`Problem::min_step_cost`].
    #[non_exhaustive]
    InvalidCost {
        /// The step's action.
        action: A,
        /// The step's cost.
        cost: C,
        /// The least that it may cost.
        least: C,
    },
    /// Asked twice, the problem gave different steps or goal tests.
    Nondeterministic,
    /// An equal state has other steps or another goal test.
    #[non_exhaustive]
    EqualButUnlike {
        /// The equal state.
        other: S,
    },
    /// An equal state has another hash.
    #[non_exhaustive]
    HashMismatch {
        /// The equal state.
        other: S,
    },
    /// The index is not below the state count.
    #[non_exhaustive]
    IndexOutOfRange {
        /// The index.
        index: usize,
        /// The state count.
        count: usize,
    },
    /// Another state has the same index.
    #[non_exhaustive]
    SharedIndex {
        /// The index.
        index: usize,
        /// The other state.
        other: S,
    },
    /// A capability leaves out one of the state's successors.
    #[non_exhaustive]
    MissingStep {
        /// The method that leaves it out.
        method: &'static str,
        /// Where the step leads.
        next: S,
        /// The step's cost.
        cost: C,
    },
    /// A capability gives a step out of the state that is none of its successors.
    #[non_exhaustive]
    ExtraStep {
        /// The method that gives it.
        method: &'static str,
        /// Where the step leads.
        next: S,
        /// The step's cost.
        cost: C,
    },
    /// The list of goals and the goal test disagree about the state.
    #[non_exhaustive]
    GoalMismatch {
        /// What the goal test says.
        is_goal: bool,
    },
    /// Undoing a move does not restore the state.
    #[non_exhaustive]
    BadUndo {
        /// The state after the move.
        next: S,
        /// The state after undoing it.
        undone: S,
    },
    /// The incremental estimate is not the plain one.
    #[non_exhaustive]
    IncrementalMismatch {
        /// The states through which the memo was updated. If there is none, it is wrong at once.
        path: Vec<S>,
        /// The memo's value at the end.
        value: C,
        /// The plain estimate there.
        estimate: C,
    },
    /// The state is said to dominate one whose best plan is cheaper, or as cheap and shorter.
    #[non_exhaustive]
    FalseDominance {
        /// The best plan from the state, unless it is a dead end.
        plan: Option<Solution<S, A, C>>,
        /// The state that would be dropped.
        other: S,
        /// The best plan from that one.
        other_plan: Solution<S, A, C>,
    },
    /// The bound on the reward is below what a plan collects.
    #[non_exhaustive]
    Underestimate {
        /// The bound.
        bound: C,
        /// A plan from the state, whose `cost` is its reward.
        plan: Solution<S, A, C>,
    },
}

impl<S, A, C> Fault<S, A, C> {
    pub(super) fn at(self, state: S) -> Counterexample<S, A, C> {
        Counterexample { state, fault: self }
    }
}

impl<S, A, C: Cost> Fault<S, A, C> {
    /// The fault of an estimate that is above the cost of `plan`.
    pub(super) fn too_high(estimate: C, plan: Solution<S, A, C>) -> Self {
        if estimate == C::INFINITY {
            Self::FalseDeadEnd { plan }
        } else {
            Self::Overestimate { estimate, plan }
        }
    }

    fn write_rule(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::InvalidEstimate { estimate } if *estimate == C::INFINITY => {
                "the bound is infinite"
            }
            Self::InvalidEstimate { .. } => "the estimate is negative or NaN",
            Self::NonzeroAtGoal { .. } => "the estimate is not zero at a goal",
            Self::Overestimate { .. } => "the estimate is above the true cost",
            Self::FalseDeadEnd { .. } => "the estimate marks a dead end, but there is a plan",
            Self::Inconsistent { .. } => "the estimate falls by more than a step costs",
            Self::InvalidCost { cost, .. } if cost.is_valid() => {
                "a step costs less than `min_step_cost`"
            }
            Self::InvalidCost { .. } => "a step's cost is negative or NaN",
            Self::Nondeterministic => {
                "`successors` or `is_goal` answered differently when asked again"
            }
            Self::EqualButUnlike { .. } => {
                "two equal states differ in their steps or goal test, so `Eq` ignores too much"
            }
            Self::HashMismatch { .. } => "two equal states have different hashes",
            Self::IndexOutOfRange { .. } => "`index` is not below `state_count`",
            Self::SharedIndex { .. } => "two states have the same `index`",
            Self::MissingStep { method, .. } => {
                return write!(f, "`{method}` leaves out a step that `successors` gives");
            }
            Self::ExtraStep { method, .. } => {
                return write!(f, "`{method}` gives a step that `successors` does not");
            }
            Self::GoalMismatch { is_goal: true } => "`goals` leaves out a goal",
            Self::GoalMismatch { is_goal: false } => "`goals` lists a state that `is_goal` rejects",
            Self::BadUndo { .. } => "`undo` does not take back `apply`",
            Self::IncrementalMismatch { .. } => "the memo's `value` is not the `estimate`",
            Self::Underestimate { .. } => "the bound is below the reward of a plan",
            Self::FalseDominance { .. } => "a state `dominates` one with a better plan",
        })
    }
}

impl<S: Debug, A: Debug, C: Cost> Display for Counterexample<S, A, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.fault.write_rule(f)?;
        let mut show = |facts: &[(&str, &dyn Debug)]| {
            facts.iter().try_for_each(|(label, fact)| {
                write!(
                    f,
                    "\n  {label}:{:pad$} {fact:?}",
                    "",
                    pad = 9_usize.saturating_sub(label.len())
                )
            })
        };
        show(&[("state", &self.state)])?;
        match &self.fault {
            Fault::Nondeterministic | Fault::GoalMismatch { .. } => Ok(()),
            Fault::InvalidEstimate { estimate } | Fault::NonzeroAtGoal { estimate } => {
                show(&[("estimate", estimate)])
            }
            Fault::Overestimate { estimate, plan } => {
                show(&[("estimate", estimate)])?;
                show_plan(plan, show)
            }
            Fault::FalseDeadEnd { plan } => show_plan(plan, show),
            Fault::Underestimate { bound, plan } => {
                show(&[("bound", bound), ("reward", &plan.cost()), ("plan", &Steps(plan))])
            }
            Fault::Inconsistent { estimate, action, cost, next, next_estimate } => show(&[
                ("estimate", estimate),
                ("action", action),
                ("cost", cost),
                ("leads to", next),
                ("estimate", next_estimate),
            ]),
            Fault::InvalidCost { action, cost, least } => {
                show(&[("action", action), ("cost", cost), ("minimum", least)])
            }
            Fault::EqualButUnlike { other } | Fault::HashMismatch { other } => {
                show(&[("equal to", other)])
            }
            Fault::IndexOutOfRange { index, count } => show(&[("index", index), ("count", count)]),
            Fault::SharedIndex { index, other } => show(&[("other", other), ("index", index)]),
            Fault::MissingStep { next, cost, .. } | Fault::ExtraStep { next, cost, .. } => {
                show(&[("leads to", next), ("cost", cost)])
            }
            Fault::BadUndo { next, undone } => show(&[("applied", next), ("undone", undone)]),
            Fault::IncrementalMismatch { path, value, estimate } => {
                show(&[("moved to", path), ("value", value), ("estimate", estimate)])
            }
            Fault::FalseDominance { plan, other, other_plan } => {
                match plan {
                    Some(plan) => show_plan(plan, &mut show)?,
                    None => show(&[("plan", &format_args!("none"))])?,
                }
                show(&[("dominates", other)])?;
                show_plan(other_plan, show)
            }
        }
    }
}

fn show_plan<S: Debug, A: Debug, C: Cost>(
    plan: &Solution<S, A, C>,
    mut show: impl FnMut(&[(&str, &dyn Debug)]) -> fmt::Result,
) -> fmt::Result {
    show(&[("true cost", &plan.cost()), ("plan", &Steps(plan))])
}

/// Shows a plan by its actions, or by its states where the actions carry nothing, like `()`.
struct Steps<'a, S, A, C>(&'a Solution<S, A, C>);

impl<S: Debug, A: Debug, C: Cost> Debug for Steps<'_, S, A, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if size_of::<A>() == 0 { self.0.states().fmt(f) } else { self.0.actions().fmt(f) }
    }
}
