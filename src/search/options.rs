//! The options that several algorithms have, each in its own way.
//!
//! Each is one method, with a trait for the algorithms to implement. If each algorithm had a method
//! of that name, a call by path, such as `Search::reuse(search, workspace)`, would be ambiguous.

use super::{Search, SearchError};
use crate::problem::{Dominance, Indexed, ProblemRef};

/// An algorithm that can search the problem `P` in the workspace `W`.
#[diagnostic::on_unimplemented(
    message = "this search cannot reuse a `{W}`",
    note = "the best-first and bidirectional searches take a workspace, unless they have another store already"
)]
pub trait WithWorkspace<P, W> {
    type Output;

    fn with_workspace(self, workspace: W) -> Self::Output;
}

/// An algorithm that can find its states by their index.
#[diagnostic::on_unimplemented(
    message = "this search cannot be made `dense`",
    note = "the best-first searches that own their workspace can, as can the bidirectional ones, `bellman_ford`, `dstar_lite` and `flow_field`"
)]
pub trait WithDense {
    type Output;

    fn with_dense(self) -> Self::Output;
}

/// An algorithm that can drop dominated states.
#[diagnostic::on_unimplemented(
    message = "this search cannot use `dominance`",
    note = "the best-first searches that hash their states can, as can the beams and the depth-first searches"
)]
pub trait WithDominance {
    type Output;

    fn with_dominance(self) -> Self::Output;
}

/// A search that can find the cheapest path to every state.
#[diagnostic::on_unimplemented(
    message = "this search cannot give `distances`",
    note = "`ucs` without `dominance` can, as can `bellman_ford`"
)]
pub trait WithDistances {
    type Output;

    fn into_distances(self) -> Result<Self::Output, SearchError>;
}

/// Options of several algorithms.
impl<R: ProblemRef, A, O> Search<R, A, O> {
    /// Makes a best-first or bidirectional search work in a [`Workspace`](super::Workspace). Lend it
    /// as `&mut workspace`. A best-first search also takes it by value, and gives it back with
    /// [`into_workspace`](Self::into_workspace).
    ///
    /// It brings its own store, so ask the workspace for `dense`, `hasher` or `dominance`. A
    /// bidirectional search takes a [`new`](super::Workspace::new) or a
    /// [`dense`](super::Workspace::dense) one, which keeps the memory of both sides.
    ///
    /// ```
    /// use heurist::{Workspace, bidirectional_ucs, problem};
    ///
    /// let hops = |&n: &usize| [((n + 1) % 50, 1), ((n + 49) % 50, 1)];
    /// let mut workspace = Workspace::dense();
    /// for (goal, cost) in [(10, 10), (45, 5)] {
    ///     let trip = problem::from_fn(0, hops, |&n| n == goal).reversible([goal], hops).indexed(50, |&n| n);
    ///     assert_eq!(bidirectional_ucs(&trip).reuse(&mut workspace).run()?.cost(), Some(cost));
    /// }
    /// # Ok::<(), heurist::SearchError>(())
    /// ```
    pub fn reuse<W>(self, workspace: W) -> Search<R, A::Output, O>
    where
        A: WithWorkspace<R::Problem, W>,
    {
        self.reconfigure(|algorithm| algorithm.with_workspace(workspace))
    }

    /// Finds states by their [index](Indexed), in an array that is allocated for this search. For many
    /// short queries, [`reuse`](Self::reuse) a [`Workspace::dense`](super::Workspace::dense).
    ///
    /// It is an option of the best-first and bidirectional searches, and of these:
    ///
    /// - [`bellman_ford`](crate::bellman_ford).
    /// - [`dstar_lite`](crate::dstar_lite), whose problem must then keep its count of states.
    /// - [`flow_field`](crate::flow_field), whose field is then asked by index, and not by state.
    ///
    /// ```
    /// let line = heurist::problem::from_fn(0, |&n: &usize| [(n + 1, 2)], |&n| n == 5);
    /// assert_eq!(heurist::ucs(&line.indexed(6, |&n| n)).dense().run()?.cost(), Some(10));
    /// # Ok::<(), heurist::SearchError>(())
    /// ```
    pub fn dense(self) -> Search<R, A::Output, O>
    where
        R::Problem: Indexed,
        A: WithDense,
    {
        self.reconfigure(A::with_dense)
    }

    /// Drops each state that another one [dominates](Dominance) at no greater cost, in a best-first,
    /// beam or depth-first search. [`Dominance`] has an example.
    ///
    /// A depth-first search compares with the states in its
    /// [`transposition_table`](Self::transposition_table), which this turns on, by default with 2²²
    /// entries. Where the depth is limited, only equal states count.
    pub fn dominance(self) -> Search<R, A::Output, O>
    where
        R::Problem: Dominance,
        A: WithDominance,
    {
        self.reconfigure(A::with_dominance)
    }

    /// Finds the cheapest path to every reachable state, and ignores goals. It gives the
    /// [`Distances`](super::Distances) of [`ucs`](crate::ucs) or [`bellman_ford`](crate::bellman_ford).
    /// For the distances *to* the goals, search the [`Reversed`](crate::problem::Reversed) problem.
    ///
    /// At a limit, such as [`max_cost`](Self::max_cost), the map of `ucs` holds the states that were
    /// settled by then. That of `bellman_ford` is empty at a limit, since no distance is final before
    /// all are, and it ignores `max_cost`.
    ///
    /// ```
    /// use heurist::{bellman_ford, problem, ucs};
    ///
    /// let clock = problem::from_fn(0, |&hour| [((hour + 1) % 12, 2), ((hour + 5) % 12, 3)], |_| false);
    /// let distances = ucs(&clock).distances()?;
    /// assert_eq!(distances.iter().count(), 12);
    /// assert_eq!(distances.cost(&3), Some(6));
    /// assert_eq!(distances.path(&10)?.unwrap().states(), [0, 5, 10]);
    ///
    /// let hills = problem::from_fn(0, |&at| (at < 3).then_some((at + 1, 1 - at)), |_| false);
    /// assert_eq!(bellman_ford(&hills).distances()?.cost(&3), Some(0));
    /// # Ok::<(), heurist::SearchError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`run`](Self::run). `bellman_ford` also fails if any negative cycle is reachable, or if
    /// any distance overflows.
    pub fn distances(self) -> Result<<Self as WithDistances>::Output, SearchError>
    where
        Self: WithDistances,
    {
        self.into_distances()
    }
}
