//! An iteration on all of `rayon`'s threads, in rounds.
//!
//! In a round each thread runs its own stack. The first to need attention ends the round for all;
//! then what they have learnt is merged, and idle threads get half of another's pending steps.

use core::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rayon::prelude::*;

use super::{
    path::Path,
    schedule::Iteration,
    stack::Stack,
    workers::{Stop, Worker, Workers},
};
use crate::{
    cost,
    problem::Problem,
    search::{Limit, Observer, SearchError, kernel::Context, threads::Parallel},
};

/// The expansions of a round in which a thread is idle: just enough to make steps to share with it.
const SHORT_ROUND: u64 = 16;

/// Ends the round when it is dropped, which a panic does too.
struct EndsRound<'a>(&'a AtomicBool);

impl Drop for EndsRound<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

impl<P, H, W> Workers<P, H, W> for Parallel
where
    P: Problem<State: Send> + Sync,
    H: Sync,
    W: Path<P, H, Step: Send> + Send,
{
    fn count() -> usize {
        rayon::current_num_threads()
    }

    fn run(
        workers: &mut [Worker<P, H, W>],
        model: (&P, &H),
        iteration: &mut Iteration<P::Cost>,
        context: &mut Context<P::Cost>,
        _: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<(), SearchError> {
        let all_busy = split_stacks(workers);
        let remaining = context.meter.remaining(context.stats.expanded);
        let size = workers.len();
        let mut busy: Vec<_> = workers.iter_mut().filter(|worker| worker.stack.is_some()).collect();
        // The last few expansions that a limit allows go to one worker, so that it is met exactly.
        busy.truncate(if remaining < size as u64 { 1 } else { size });
        let longest = if all_busy { u64::MAX } else { SHORT_ROUND };
        let share = (remaining / busy.len().max(1) as u64).min(longest);

        let (over, shared_iteration, shared) = (AtomicBool::new(false), *iteration, &*context);
        let results: Vec<_> = (busy.into_par_iter().with_max_len(1))
            .map(|worker| {
                let _ends_round = EndsRound(&over);
                let (mut iteration, mut context) = (shared_iteration, shared.fork(size));
                run_round(worker, model, &mut iteration, &mut context, share, &over)?;
                // A slice ends by this limit too, which the caller need not hear of.
                let was_paused = worker.stop == Some(Stop::Paused(Limit::Expansions));
                if was_paused && remaining > 0 {
                    worker.stop = None;
                }
                Ok::<_, SearchError>((iteration, context.into_tally()))
            })
            .collect::<Result<_, _>>()?;

        context.join(results.iter().map(|&(_, tally)| tally));
        for (seen, _) in results {
            iteration.next_threshold = cost::min(iteration.next_threshold, seen.next_threshold);
            iteration.hit_depth_limit |= seen.hit_depth_limit;
        }
        Ok(())
    }
}

/// Runs `worker` in slices until it has made `share` expansions or the round is over.
fn run_round<P: Problem, H, W: Path<P, H>>(
    worker: &mut Worker<P, H, W>,
    model: (&P, &H),
    iteration: &mut Iteration<P::Cost>,
    context: &mut Context<P::Cost>,
    share: u64,
    over: &AtomicBool,
) -> Result<(), SearchError> {
    loop {
        // Slices grow with the round, so that waiting for one is a small part of it.
        let done = context.stats.expanded;
        context.meter.allow_until((done + (done / 8).clamp(4, 4096)).min(share));
        worker.run(model, iteration, context, &mut ())?;
        let was_paused = worker.stop == Some(Stop::Paused(Limit::Expansions));
        if !was_paused || context.stats.expanded >= share || over.load(Relaxed) {
            return Ok(());
        }
    }
}

/// Splits stacks for the workers that have none. Returns whether all have one now.
fn split_stacks<P: Problem, H, W: Path<P, H>>(workers: &mut [Worker<P, H, W>]) -> bool {
    while let Some(idle) = workers.iter().position(|worker| worker.stack.is_none()) {
        let stacks = workers.iter_mut().filter_map(|worker| worker.stack.as_mut());
        let Some(half) = stacks.max_by_key(|stack| stack.pending_steps()).and_then(Stack::split)
        else {
            return false;
        };
        workers[idle].stack = Some(half);
    }
    true
}
