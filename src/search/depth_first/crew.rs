//! Who works through a pass: the calling thread, or all of `rayon`'s.

use super::{
    probe::{Halt, Probe, Surroundings},
    schedule::Pass,
    transpositions::Transpositions,
    walk::Walk,
};
use crate::{
    problem::Problem,
    search::{Observer, SearchError, context::Context},
};

/// One thread's share of a search.
#[expect(missing_debug_implementations, reason = "public only to appear in a sealed trait")]
pub struct Worker<P: Problem, H, W: Walk<P, H>> {
    pub(super) probe: Option<Probe<P, H, W>>,
    pub(super) table: Transpositions<P::State, P::Cost>,
    /// Why the probe last stopped, until that has been dealt with.
    pub(super) halt: Option<Halt>,
}

impl<P: Problem, H, W: Walk<P, H>> Worker<P, H, W> {
    pub(super) fn work(
        &mut self,
        (problem, heuristic): (&P, &H),
        pass: &mut Pass<P::Cost>,
        context: &mut Context<P::Cost>,
        observer: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<(), SearchError> {
        if let Some(probe) = &mut self.probe {
            let mut around = Surroundings { problem, heuristic, table: &mut self.table };
            self.halt = Some(probe.run(&mut around, pass, context, observer)?);
        }
        Ok(())
    }
}

pub trait Crew<P: Problem, H, W: Walk<P, H>> {
    fn size() -> usize;

    /// Runs the workers' probes for a while, and leaves each one's `halt` set if it needs attention.
    fn work(
        workers: &mut [Worker<P, H, W>],
        task: (&P, &H),
        pass: &mut Pass<P::Cost>,
        context: &mut Context<P::Cost>,
        observer: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<(), SearchError>;
}

impl<P: Problem, H, W: Walk<P, H>> Crew<P, H, W> for crate::search::threads::Serial {
    fn size() -> usize {
        1
    }

    fn work(
        workers: &mut [Worker<P, H, W>],
        task: (&P, &H),
        pass: &mut Pass<P::Cost>,
        context: &mut Context<P::Cost>,
        observer: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<(), SearchError> {
        workers.iter_mut().try_for_each(|worker| worker.work(task, pass, context, observer))
    }
}
