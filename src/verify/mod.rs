//! Checks that a heuristic, a problem and its capabilities keep their promises.
//!
//! A heuristic that overestimates makes a search call a plan optimal when it is not, and nothing
//! else goes visibly wrong. A [`Verifier`] finds the state where it happens:
//!
//! ```
//! use heurist::{heuristic, problem, verify::Verifier};
//!
//! let stairs = problem::from_fn(
//!     0_u32,
//!     |&at| [("step", at + 1, 1), ("leap", at + 3, 2)].into_iter().filter(|step| step.1 <= 10),
//!     |&at| at == 10,
//! );
//! let verifier = Verifier::new(&stairs);
//!
//! let verdict = verifier.admissible(heuristic::from_fn(|at: &u32| 10 - at));
//! assert_eq!(
//!     verdict.to_string(),
//!     "refuted on 8 of 11 states: the estimate is above the true cost
//!   state:     7
//!   estimate:  3
//!   true cost: 2
//!   plan:      [\"leap\"]"
//! );
//!
//! let verdict = verifier.admissible(heuristic::from_fn(|at: &u32| (10 - at) * 2 / 3));
//! assert_eq!(verdict.to_string(), "proven on all 11 states");
//! ```
//!
//! | Subject | Checks |
//! |---|---|
//! | A heuristic | [`admissible`], [`consistent`], [`zero_at_goals`], [`dead_ends`], [`incremental`] |
//! | A heuristic for two costs that are traded off | [`admissible_parts`] |
//! | A bound on rewards | [`optimistic`] |
//! | Several heuristics | [`compare`] |
//! | The problem | [`problem`], which is [`steps`] and [`hashing`] |
//! | Its capabilities | [`indexed`], [`reversible`], [`in_place`], [`dominance`] |
//!
//! With the feature `proptest`, `reachable` draws states for property tests.
//!
//! [`admissible`]: Verifier::admissible
//! [`admissible_parts`]: Verifier::admissible_parts
//! [`consistent`]: Verifier::consistent
//! [`zero_at_goals`]: Verifier::zero_at_goals
//! [`dead_ends`]: Verifier::dead_ends
//! [`incremental`]: Verifier::incremental
//! [`optimistic`]: Verifier::optimistic
//! [`compare`]: Verifier::compare
//! [`problem`]: Verifier::problem
//! [`steps`]: Verifier::steps
//! [`hashing`]: Verifier::hashing
//! [`indexed`]: Verifier::indexed
//! [`reversible`]: Verifier::reversible
//! [`in_place`]: Verifier::in_place
//! [`dominance`]: Verifier::dominance

mod capabilities;
mod counterexample;
mod dominance;
mod estimates;
mod exact;
mod explore;
mod optimistic;
mod parts;
mod plain;
mod quality;
#[cfg(feature = "proptest")]
mod reachable;
mod rounding;
mod seen;
mod space;
mod steps;
mod verdict;
mod walk;

use alloc::{boxed::Box, vec::Vec};
use core::{cell::OnceCell, fmt};

pub use counterexample::{Counterexample, Fault};
pub use quality::{Comparison, Quality};
#[cfg(feature = "proptest")]
pub use reachable::reachable;
pub use verdict::{Obstacle, Verdict, VerdictOf};

use crate::{
    heuristic::{Heuristic, Zero},
    problem::Problem,
    search::Limits,
};
use space::Space;

/// Runs checks on the states that can be reached from a problem's starts.
///
/// If they number at most [`max_states`](Self::max_states), every one is checked, and a check that
/// passes is a proof for this instance. Otherwise the states nearest to the starts and those on
/// random walks are checked, and true costs are found by a limited search from each sample.
///
/// The states are explored once, by the first check, and shared by the later ones. The same
/// settings give the same verdicts, unless there is a time limit.
///
/// Float costs may differ by the [rounding](crate::Cost::ROUNDING) of the sums behind them. In a
/// pair that begins with a float, that allowance hides a difference in the second part alone.
///
/// ```
/// use heurist::{heuristic, problem, verify::Verifier};
///
/// let endless = problem::from_fn(0_i32, |&x| [(x - 1, 1), (x + 1, 1)], |&x| x == 40);
/// let distance = heuristic::from_fn(|x: &i32| x.abs_diff(40));
///
/// let verifier = Verifier::new(&endless).max_states(1000);
/// verifier.problem().assert_passed();
/// verifier.consistent(distance).assert_passed();
///
/// let verdict = verifier.admissible(distance);
/// assert!(verdict.passed() && !verdict.is_proven());
/// ```
#[must_use]
pub struct Verifier<'p, P: Problem> {
    problem: &'p P,
    other_starts: Vec<P::State>,
    max_states: usize,
    samples: usize,
    seed: u64,
    limits: Limits,
    guide: Box<dyn Heuristic<P> + Send + 'p>,
    space: OnceCell<Result<Space<P>, Obstacle>>,
}

impl<'p, P: Problem> Verifier<'p, P> {
    /// A verifier for `problem`. Nothing is explored until the first check.
    pub fn new(problem: &'p P) -> Self {
        Self {
            problem,
            other_starts: Vec::new(),
            max_states: 500_000,
            samples: 100,
            seed: 0,
            limits: Limits::new().max_expansions(20_000),
            guide: Box::new(Zero),
            space: OnceCell::new(),
        }
    }

    /// How many states to explore before turning to samples: by default 500,000.
    ///
    /// Those states and the steps between them are held in memory.
    pub fn max_states(self, states: usize) -> Self {
        Self { max_states: states, space: OnceCell::new(), ..self }
    }

    /// How many random walks to take in a space that is too large: by default 100.
    pub fn samples(self, samples: usize) -> Self {
        Self { samples, space: OnceCell::new(), ..self }
    }

    /// The seed of the random walks: by default 0.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, space: OnceCell::new(), ..self }
    }

    /// The limits on each search for a sample's true cost: by default 20,000 expansions.
    ///
    /// Limits that were set earlier stay, unless `limits` has one of the same kind.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits: limits.or(self.limits), ..self }
    }

    /// A heuristic known to be admissible, which lets those searches reach farther from the goal.
    pub fn guide(self, trusted: impl Heuristic<P> + Send + 'p) -> Self {
        Self { guide: Box::new(trusted), ..self }
    }

    /// Also checks `states` and what can be reached from them.
    ///
    /// Where no search gets from the start to a goal, name a goal or states near one.
    pub fn also_from(mut self, states: impl IntoIterator<Item = P::State>) -> Self {
        self.other_starts.extend(states);
        Self { space: OnceCell::new(), ..self }
    }
}

impl<P: Problem> fmt::Debug for Verifier<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Verifier")
            .field("max_states", &self.max_states)
            .field("samples", &self.samples)
            .field("seed", &self.seed)
            .field("limits", &self.limits)
            .finish_non_exhaustive()
    }
}
