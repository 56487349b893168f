//! A pass on all of `rayon`'s threads, in rounds.
//!
//! In a round each thread runs its own probe. The first to need attention ends the round for all;
//! then what they have learnt is merged, and idle threads get half of another's pending steps.

use core::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rayon::prelude::*;

use super::{
    crew::{Crew, Worker},
    probe::{Halt, Probe},
    schedule::Pass,
    walk::Walk,
};
use crate::{
    cost,
    problem::Problem,
    search::{Limit, Observer, SearchError, context::Context, threads::Parallel},
};

/// Ends the round when it is dropped, which a panic does too.
struct EndsRound<'a>(&'a AtomicBool);

impl Drop for EndsRound<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

impl<P, H, W> Crew<P, H, W> for Parallel
where
    P: Problem<State: Send> + Sync,
    H: Sync,
    W: Walk<P, H, Step: Send> + Send,
{
    fn size() -> usize {
        rayon::current_num_threads()
    }

    fn work(
        workers: &mut [Worker<P, H, W>],
        task: (&P, &H),
        pass: &mut Pass<P::Cost>,
        context: &mut Context<P::Cost>,
        _: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<(), SearchError> {
        let all_busy = share_out(workers);
        let remaining = context.meter.remaining(context.stats.expanded);
        let size = workers.len();
        let mut busy: Vec<_> = workers.iter_mut().filter(|worker| worker.probe.is_some()).collect();
        // The last few expansions that a limit allows go to one worker, so that it is met exactly.
        let few = remaining < size as u64;
        busy.truncate(if few { 1 } else { size });
        // While a thread is idle, a round is only long enough to make steps to share.
        let share =
            (remaining / busy.len().max(1) as u64).min(if all_busy { u64::MAX } else { 16 });

        let (over, shared_pass, shared) = (AtomicBool::new(false), *pass, &*context);
        let results: Vec<_> = (busy.into_par_iter().with_max_len(1))
            .map(|worker| {
                let _ends_round = EndsRound(&over);
                let (mut pass, mut context) = (shared_pass, shared.fork(size));
                run(worker, task, &mut pass, &mut context, share, &over)?;
                let was_paused = worker.halt == Some(Halt::Limit(Limit::Expansions));
                if was_paused && remaining > 0 {
                    worker.halt = None;
                }
                Ok::<_, SearchError>((pass, context))
            })
            .collect::<Result<_, _>>()?;

        context.join(results.iter().map(|(_, context)| context));
        for (seen, _) in results {
            pass.beyond = cost::min(pass.beyond, seen.beyond);
            pass.too_deep |= seen.too_deep;
        }
        Ok(())
    }
}

/// Runs `worker` in slices until it has made `share` expansions or the round is over.
fn run<P: Problem, H, W: Walk<P, H>>(
    worker: &mut Worker<P, H, W>,
    task: (&P, &H),
    pass: &mut Pass<P::Cost>,
    context: &mut Context<P::Cost>,
    share: u64,
    over: &AtomicBool,
) -> Result<(), SearchError> {
    loop {
        // Slices grow with the round, so that waiting for one is a small part of it.
        let done = context.stats.expanded;
        context.meter.allow_until((done + (done / 8).clamp(4, 4096)).min(share));
        worker.work(task, pass, context, &mut ())?;
        let was_paused = worker.halt == Some(Halt::Limit(Limit::Expansions));
        if !was_paused || context.stats.expanded >= share || over.load(Relaxed) {
            context.meter.publish(context.stats.expanded);
            return Ok(());
        }
    }
}

/// Splits probes for the workers that have none. Returns whether all have one now.
fn share_out<P: Problem, H, W: Walk<P, H>>(workers: &mut [Worker<P, H, W>]) -> bool {
    while let Some(idle) = workers.iter().position(|worker| worker.probe.is_none()) {
        let probes = workers.iter_mut().filter_map(|worker| worker.probe.as_mut());
        let Some(half) = probes.max_by_key(|probe| probe.backlog()).and_then(Probe::split) else {
            return false;
        };
        workers[idle].probe = Some(half);
    }
    true
}
