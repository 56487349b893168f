//! The threads that work through an iteration: the calling one, or all of `rayon`'s.

use super::{path::Path, schedule::Iteration, stack::Stack, transpositions::Transpositions};
use crate::{
    problem::Problem,
    search::{
        Limit, Observer, SearchError,
        kernel::{Context, Interrupt},
        threads::Serial,
    },
};

/// One thread's share of a search.
#[expect(missing_debug_implementations, reason = "public only to appear in a sealed trait")]
pub struct Worker<P: Problem, H, W: Path<P, H>> {
    pub(super) stack: Option<Stack<P, H, W>>,
    pub(super) table: Transpositions<P>,
    /// Why it last stopped, until that has been dealt with.
    pub(super) stop: Option<Stop>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stop {
    /// Its path ends in a goal.
    Goal,
    Paused(Limit),
    /// Its stack is empty.
    Done,
}

impl<P: Problem, H, W: Path<P, H>> Worker<P, H, W> {
    pub(super) fn run(
        &mut self,
        model: (&P, &H),
        iteration: &mut Iteration<P::Cost>,
        context: &mut Context<P::Cost>,
        observer: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<(), SearchError> {
        let Some(stack) = &mut self.stack else { return Ok(()) };
        self.stop =
            Some(match stack.search(model, &mut self.table, iteration, context, observer) {
                Ok(true) => Stop::Goal,
                Ok(false) => Stop::Done,
                Err(Interrupt::Paused(limit)) => Stop::Paused(limit),
                Err(Interrupt::Failed(error)) => return Err(error),
            });
        context.note_bytes(
            (stack.bytes() + self.table.bytes()).saturating_add(stack.owned_bytes(model.0)),
        );
        Ok(())
    }
}

pub trait Workers<P: Problem, H, W: Path<P, H>> {
    fn count() -> usize;

    /// Runs the workers for a while, and leaves each one's `stop` set if it needs attention.
    fn run(
        workers: &mut [Worker<P, H, W>],
        model: (&P, &H),
        iteration: &mut Iteration<P::Cost>,
        context: &mut Context<P::Cost>,
        observer: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<(), SearchError>;
}

impl<P: Problem, H, W: Path<P, H>> Workers<P, H, W> for Serial {
    fn count() -> usize {
        1
    }

    fn run(
        workers: &mut [Worker<P, H, W>],
        model: (&P, &H),
        iteration: &mut Iteration<P::Cost>,
        context: &mut Context<P::Cost>,
        observer: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<(), SearchError> {
        workers.iter_mut().try_for_each(|worker| worker.run(model, iteration, context, observer))
    }
}
