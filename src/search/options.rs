//! The options that several algorithms have, each in its own way.
//!
//! Each is one method, with a trait for the algorithms to implement. If each algorithm had a method
//! of that name, a call by path, such as `Search::reuse(search, workspace)`, would be ambiguous.

use super::Search;
use crate::problem::ProblemRef;

/// An algorithm that can search the problem `P` in the workspace `W`.
#[diagnostic::on_unimplemented(
    message = "this search cannot reuse a `{W}`",
    note = "the best-first and bidirectional searches take a workspace, unless they have another store already"
)]
pub trait WithWorkspace<P, W> {
    type Output;

    fn with_workspace(self, workspace: W) -> Self::Output;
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
}
