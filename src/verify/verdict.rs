//! What a check concluded.

use alloc::{boxed::Box, sync::Arc};
use core::fmt::{self, Debug, Display};

use super::Counterexample;
use crate::{
    cost::Cost,
    problem::Problem,
    search::{Limit, SearchError},
};

/// The [`Verdict`] of a check on the problem `P`.
pub type VerdictOf<P> =
    Verdict<<P as Problem>::State, <P as Problem>::Action, <P as Problem>::Cost>;

/// What a check concluded. It prints as a sentence, followed by any counterexample.
///
/// ```
/// use heurist::{heuristic::Zero, problem, verify::{Verdict, Verifier}};
///
/// let clock = problem::from_fn(0, |&hour| [((hour + 1) % 12, 1)], |&hour| hour == 7);
/// let verdict = Verifier::new(&clock).admissible(Zero);
/// assert!(matches!(verdict, Verdict::Proven { states: 12, .. }));
/// ```
#[derive(Clone, Debug)]
#[must_use = "a check reports through its verdict; call `assert_passed` to panic on a failure"]
pub enum Verdict<S, A, C> {
    /// The property holds on every reachable state.
    #[non_exhaustive]
    Proven {
        /// How many there are.
        states: usize,
    },
    /// The property holds on the states and steps that were checked, which are not all.
    #[non_exhaustive]
    Sampled {
        /// How many different states were checked: at least one.
        states: usize,
        /// How many more were drawn, but left out because a limit hid their true cost.
        skipped: usize,
    },
    /// The property does not hold.
    #[non_exhaustive]
    Refuted {
        /// The simplest violation: the nearest to a goal if it is about true costs, and otherwise
        /// the nearest to a start.
        counterexample: Box<Counterexample<S, A, C>>,
        /// On how many states the check failed.
        violations: usize,
        /// How many states were checked.
        states: usize,
    },
    /// Nothing is known. This is not a pass.
    Unchecked(Obstacle),
}

/// Why a check could not be made.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Obstacle {
    /// There is no start, or the settings allow no state to be looked at.
    #[error("there is no state to look at")]
    NoStates,
    /// The check is about goals or true costs, and no goal was reached.
    #[error("no goal was reached")]
    NoGoal,
    /// No state that was looked at dominates another.
    #[error("no state was found that dominates another")]
    NoDominance,
    /// No sample's true cost was found within the [limits](super::Verifier::limits).
    #[error("the {0} stopped the searches for true costs; see `limits`, `guide` and `also_from`")]
    Stopped(Limit),
    /// The problem cannot be searched.
    #[error(transparent)]
    Broken(Arc<SearchError>),
    /// Every sampled state is estimated as a dead end, so no two estimates could be compared.
    #[error(
        "every estimate that was met is infinite; to start from the goals, pass them or states \
         near them to `also_from`"
    )]
    OnlyDeadEnds,
}

impl From<SearchError> for Obstacle {
    fn from(error: SearchError) -> Self {
        Self::Broken(Arc::new(error))
    }
}

impl<S, A, C> Verdict<S, A, C> {
    /// Whether something was checked and no violation was found: proven or sampled.
    #[must_use]
    pub fn passed(&self) -> bool {
        matches!(self, Self::Proven { .. } | Self::Sampled { .. })
    }

    /// Whether the property holds on every reachable state.
    #[must_use]
    pub fn is_proven(&self) -> bool {
        matches!(self, Self::Proven { .. })
    }

    /// The counterexample, if the property is refuted.
    #[must_use]
    pub fn counterexample(&self) -> Option<&Counterexample<S, A, C>> {
        match self {
            Self::Refuted { counterexample, .. } => Some(counterexample),
            _ => None,
        }
    }

    /// Runs a check that may meet an obstacle.
    pub(super) fn of(check: impl FnOnce() -> Result<Self, Obstacle>) -> Self {
        check().unwrap_or_else(Self::Unchecked)
    }

    /// Turns a proof into a sampled pass if the check left something out.
    pub(super) fn sampled_if(self, is_partial: bool) -> Self {
        match self {
            Self::Proven { states } if is_partial => Self::Sampled { states, skipped: 0 },
            other => other,
        }
    }
}

impl<S: Debug, A: Debug, C: Cost> Verdict<S, A, C> {
    /// For tests: insists that the check [passed](Self::passed).
    ///
    /// # Panics
    ///
    /// If it did not, with the counterexample or the obstacle as the message.
    #[track_caller]
    pub fn assert_passed(&self) {
        assert!(self.passed(), "{self}");
    }

    /// For tests: insists that the property [is proven](Self::is_proven).
    ///
    /// # Panics
    ///
    /// If it is not, even when all samples passed.
    #[track_caller]
    pub fn assert_proven(&self) {
        assert!(self.is_proven(), "not proven: {self}");
    }
}

impl<S: Debug, A: Debug, C: Cost> Display for Verdict<S, A, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Proven { states: 1 } => write!(f, "proven on the only state"),
            Self::Proven { states } => write!(f, "proven on all {states} states"),
            Self::Sampled { states, skipped } => {
                let plural = if *states == 1 { "" } else { "s" };
                write!(f, "no violation in {states} sample{plural}")?;
                if *skipped > 0 {
                    write!(f, " ({skipped} more could not be checked within the limits)")?;
                }
                Ok(())
            }
            Self::Refuted { counterexample, states: 1, .. } => {
                write!(f, "refuted: {counterexample}")
            }
            Self::Refuted { counterexample, violations, states } => {
                write!(f, "refuted on {violations} of {states} states: {counterexample}")
            }
            Self::Unchecked(obstacle) => write!(f, "could not check: {obstacle}"),
        }
    }
}

/// How much of the space a check saw.
#[derive(Clone, Copy)]
pub(super) struct Coverage {
    pub states: usize,
    pub skipped: usize,
    pub complete: bool,
}

impl Coverage {
    /// The verdict of a check that found these violations. Every pass is made here, so that an
    /// empty check cannot be one.
    pub fn verdict<S, A, C>(
        self,
        simplest: Option<Counterexample<S, A, C>>,
        violations: usize,
    ) -> Verdict<S, A, C> {
        let Self { states, skipped, complete } = self;
        match simplest.map(Box::new) {
            Some(counterexample) => Verdict::Refuted { counterexample, violations, states },
            None if states == 0 => Verdict::Unchecked(Obstacle::NoStates),
            None if complete => Verdict::Proven { states },
            None => Verdict::Sampled { states, skipped },
        }
    }
}
