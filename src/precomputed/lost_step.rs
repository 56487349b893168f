//! The step that proves a projection wrong.

use alloc::{format, string::String, vec::Vec};
use core::{
    fmt::{self, Debug},
    hash::{Hash, Hasher},
};

use crate::problem::Reversible;

/// A real step that a [`Projection`](super::Projection) hides or makes costlier, so that the table's
/// estimate falls along it by more than it costs.
///
/// States need not implement `Debug`, so it prints them as the numbers that their `Hash` writes.
/// [`find`](Self::find) gives the step in the problem's own types.
///
/// ```
/// use heurist::{precomputed::{BuildError, Builder}, problem};
///
/// let countdown = problem::from_fn(9_u8, |&n| (n > 0).then(|| (n - 1, 1_u32)), |&n| n == 0)
///     .reversible([0], |&n| (n < 9).then(|| (n + 1, 1)));
/// // One step back from 0 is 1, which is projected to 0 again. So no step ever leads to 2.
/// let builder = Builder::new();
/// let built = builder.pattern_database("even", builder.projection(&countdown, |n| n / 2 * 2)?);
/// let Err(BuildError::LostStep(lost)) = built else { panic!("the table is unsound") };
/// assert_eq!(lost.find(&countdown), Some((2, (), 1)));
/// # Ok::<(), BuildError>(())
/// ```
#[derive(Clone, thiserror::Error)]
#[error("{description}")]
pub struct LostStep {
    /// The position of a goal among the goals, and then of each state among the predecessors of the
    /// one before. The last position is that of the lost step.
    positions: Vec<usize>,
    description: String,
}

impl LostStep {
    pub(super) fn new<S: Hash, C: Debug>(
        positions: Vec<usize>,
        [(from, from_estimate), (to, to_estimate)]: [(&S, C); 2],
        cost: C,
    ) -> Self {
        let [from, to] = [from, to].map(|state| {
            let mut written = Written(Vec::new());
            state.hash(&mut written);
            written.0.join(" ")
        });
        let description = format!(
            "the estimate falls from {from_estimate:?} to {to_estimate:?} along the step of cost \
             {cost:?} from `{from}` to `{to}` (the states are shown as their `Hash` writes them)"
        );
        Self { positions, description }
    }

    /// The state before the step, its action, and the state after it.
    ///
    /// `problem` must be the one that was projected; with another, the result means nothing.
    pub fn find<P: Reversible>(&self, problem: &P) -> Option<(P::State, P::Action, P::State)> {
        let (&goal, positions) = self.positions.split_first()?;
        let mut goals = Vec::new();
        problem.goals(|goal| goals.push(goal));
        let (mut state, mut step) = (goals.into_iter().nth(goal)?, None);
        for &position in positions {
            let mut steps = Vec::new();
            problem.predecessors(&state, |action, earlier, _| steps.push((action, earlier)));
            let (action, earlier) = steps.into_iter().nth(position)?;
            step = Some((earlier.clone(), action, state));
            state = earlier;
        }
        step
    }
}

impl Debug for LostStep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.description)
    }
}

/// Keeps what a value writes to a hasher, as text.
struct Written(Vec<String>);

macro_rules! write_numbers {
    ($($write:ident: $number:ty),*) => {$(
        fn $write(&mut self, number: $number) {
            self.0.push(format!("{number:?}"));
        }
    )*};
}

impl Hasher for Written {
    write_numbers!(write: &[u8], write_usize: usize, write_isize: isize);
    write_numbers!(write_u8: u8, write_u16: u16, write_u32: u32, write_u64: u64, write_u128: u128);
    write_numbers!(write_i8: i8, write_i16: i16, write_i32: i32, write_i64: i64, write_i128: i128);

    fn finish(&self) -> u64 {
        0
    }
}
