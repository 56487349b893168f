//! What a problem can offer beyond [`Problem`], to be searched faster or in more ways.

use core::hash::Hash;

use super::Problem;

/// A problem whose states are numbered, so that an array can stand in for the hash table.
///
/// Ask for it with [`Search::dense`](crate::Search::dense), or over many queries with
/// [`Workspace::dense`](crate::Workspace::dense). The array takes four bytes for each index.
#[diagnostic::on_unimplemented(
    note = "a dense store needs `impl heurist::problem::Indexed for {Self}`"
)]
pub trait Indexed: Problem {
    /// One more than the greatest index.
    fn state_count(&self) -> usize;

    /// A number below [`state_count`](Self::state_count) that no other state has.
    fn index(&self, state: &Self::State) -> usize;
}

/// A problem that can be walked backwards from its goals.
#[diagnostic::on_unimplemented(
    note = "searching backwards needs `impl heurist::problem::Reversible for {Self}`"
)]
pub trait Reversible: Problem {
    /// Calls `visit` with every goal state.
    fn goals(&self, visit: impl FnMut(Self::State));

    /// Calls `visit` with the action, the earlier state and the cost of each step into `state`.
    ///
    /// The action is the one that leads forwards, from the earlier state to `state`.
    fn predecessors(
        &self,
        state: &Self::State,
        visit: impl FnMut(Self::Action, Self::State, Self::Cost),
    );
}

/// A problem whose steps can be made and taken back on one state.
///
/// Together with an [`Incremental`](crate::heuristic::Incremental) heuristic it enables
/// [`Search::in_place`](crate::Search::in_place).
#[diagnostic::on_unimplemented(
    note = "`in_place` needs `impl heurist::problem::InPlace for {Self}`"
)]
pub trait InPlace: Problem {
    /// A step, with whatever it takes to undo it.
    type Move: Copy;

    /// Calls `visit` with a move and its cost for each of the successors of `state`.
    ///
    /// `last` is the move that led here. The move that takes it back is best left out.
    fn moves(
        &self,
        state: &Self::State,
        last: Option<Self::Move>,
        visit: impl FnMut(Self::Move, Self::Cost),
    );

    /// Makes a move that [`moves`](Self::moves) gave for `state`.
    fn apply(&self, state: &mut Self::State, step: Self::Move);

    /// Takes back the move that was applied last.
    fn undo(&self, state: &mut Self::State, step: Self::Move);
}

/// A problem in which some states are at least as good as others: same place, more fuel.
///
/// With [`Search::dominance`](crate::Search::dominance), a state is dropped when one with the same
/// key dominates it and was reached at no greater cost.
#[diagnostic::on_unimplemented(
    note = "`dominance` needs `impl heurist::problem::Dominance for {Self}`"
)]
pub trait Dominance: Problem {
    /// What two states must share to be compared.
    type Key: Eq + Hash;

    /// The key of `state`.
    fn key(&self, state: &Self::State) -> Self::Key;

    /// Whether `better` is at least as good as `worse`, which has the same key.
    ///
    /// It may be true only if the best plan from `better` is cheaper than the best from `worse`,
    /// or as cheap and no longer. Length counts because a state could otherwise dominate the next
    /// one on its own way to the goal.
    fn dominates(&self, better: &Self::State, worse: &Self::State) -> bool;

    /// Whether the path to `better` makes the path to `worse` pointless, given the cost of each.
    #[doc(hidden)]
    #[inline]
    fn prunes(
        &self,
        better: (&Self::State, Self::Cost),
        worse: (&Self::State, Self::Cost),
    ) -> bool {
        better.1 <= worse.1 && self.dominates(better.0, worse.0)
    }
}
