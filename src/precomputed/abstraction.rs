//! The smaller problem that a pattern database solves in full.

use super::{BuildError, Storable, job::Job};

/// A smaller problem whose states are the numbers below [`size`](Self::size).
///
/// Its distances are admissible and consistent estimates if it is at least as easy as the real
/// problem: each goal has the index of an abstract goal, and each step either keeps the index or
/// is matched by an abstract step that costs no more.
///
/// [`Placements`](super::Placements) and [`Subsets`](super::Subsets) help with the numbering, and a
/// [`Projection`](super::Projection) does it for you. The builder does not see the real problem, so
/// check the table with [`Verifier::consistent`](crate::verify::Verifier::consistent).
///
/// ```
/// use heurist::precomputed::{Abstraction, Builder};
///
/// /// A king's way to the corner of a board, seen by its rank alone.
/// struct Rank;
///
/// impl Abstraction for Rank {
///     type State = (usize, usize);
///     type Cost = u8;
///
///     fn size(&self) -> usize {
///         8
///     }
///
///     fn index(&self, &(_file, rank): &(usize, usize)) -> usize {
///         rank
///     }
///
///     fn goals(&self, mut visit: impl FnMut(usize)) {
///         visit(0);
///     }
///
///     fn predecessors(&self, rank: usize, mut visit: impl FnMut(usize, u8)) {
///         visit(rank.saturating_sub(1), 1);
///         visit((rank + 1).min(7), 1);
///     }
/// }
///
/// let table = Builder::new().pattern_database("rank", Rank)?;
/// assert_eq!(table.distance(&(2, 5)), 5);
/// # Ok::<(), heurist::precomputed::BuildError>(())
/// ```
pub trait Abstraction {
    /// A state of the real problem.
    type State;

    /// What abstract steps cost, and what the table holds: `u8` makes it one byte an entry.
    ///
    /// The table is a heuristic for problems whose cost type this converts [`Into`].
    type Cost: Storable;

    /// How many abstract states there are.
    fn size(&self) -> usize;

    /// The abstract state that stands for `state`.
    fn index(&self, state: &Self::State) -> usize;

    /// Calls `visit` with every abstract goal.
    fn goals(&self, visit: impl FnMut(usize));

    /// Calls `visit` with the earlier state and the cost of each abstract step into `index`.
    ///
    /// It may be asked about any number below [`size`](Self::size). Steps may cost nothing.
    fn predecessors(&self, index: usize, visit: impl FnMut(usize, Self::Cost));

    /// Checks the finished table against the real problem, which only a projection knows.
    #[doc(hidden)]
    fn check_table(&self, _: &[Self::Cost], _: &mut Job<'_>) -> Result<(), BuildError> {
        Ok(())
    }
}
