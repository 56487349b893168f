//! What one of several workers hands back.

use crate::search::{Limit, Stats};

/// What a worker has counted, and the cheapest paths that it has dropped.
///
/// [`Context::into_tally`](super::Context::into_tally) gives one, as do the [`Stats`] of a whole
/// search that the worker has run. With the feature `serde` it can be sent between processes of
/// one program; that form is not for keeping.
///
/// ```
/// use heurist::search::kernel::{Context, Interrupt};
///
/// /// Counts the successors of two states, each on a thread of its own.
/// fn expand_both(states: [u32; 2], context: &mut Context<u32>) -> Result<(), Interrupt> {
///     let line = &heurist::problem::from_fn(0, |&n| [(n + 1, 1)], |_| false);
///     let [first, second] = std::thread::scope(|scope| {
///         let workers = states.map(|state| {
///             let mut fork = context.fork(2);
///             scope.spawn(move || fork.expand(line, &state, 0, &mut (), |_, _, _, _| {}).map(|()| fork.into_tally()))
///         });
///         workers.map(|worker| worker.join().unwrap())
///     });
///     context.join([first?, second?]);
///     Ok(())
/// }
/// ```
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use = "a worker's tally belongs in `Context::join`"]
pub struct Tally<C> {
    pub(super) stats: Stats,
    pub(super) least_pruned: Option<(C, Limit)>,
    pub(super) least_overflow: Option<C>,
}

impl<C> From<Stats> for Tally<C> {
    fn from(stats: Stats) -> Self {
        Self { stats, least_pruned: None, least_overflow: None }
    }
}
