//! The searches that store only their path, and their options.

mod crew;
#[cfg(feature = "parallel")]
mod parallel;
mod probe;
mod schedule;
mod sprint;
mod trail;
mod transpositions;
mod walk;

use alloc::vec::Vec;
use core::{fmt, marker::PhantomData};

pub(super) use self::schedule::Schedule;
use self::{
    crew::{Crew, Worker},
    probe::{Halt, Probe},
    schedule::{Pace, Pass},
    transpositions::Transpositions,
    walk::{Copies, Moves, Walk},
};
use super::{
    Limit, Observer, Search, SearchError,
    context::{Context, Drive, Progress, estimated_starts},
    threads::Serial,
};
use crate::{
    cost::{self, Cost},
    heuristic::{Heuristic, Incremental},
    problem::{InPlace, Problem, ProblemRef},
};

/// The algorithm behind [`depth_limited`](crate::depth_limited), [`iddfs`](crate::iddfs),
/// [`idastar`](crate::idastar) and [`branch_and_bound`](crate::branch_and_bound).
///
/// `T` is [`Serial`] or `Parallel`, and `W` is best left to its default.
pub struct DepthFirst<P: Problem, H, T = Serial, W: Walk<P, H> = Copies<<P as Problem>::State>> {
    heuristic: H,
    schedule: Schedule,
    table_entries: usize,
    starts: Vec<(P::State, P::Cost)>,
    /// How many of the starts this pass has set out from, or `None` before it has begun.
    started: Option<usize>,
    pass: Pass<P::Cost>,
    pace: Pace<P::Cost>,
    /// The count of expansions when this pass began.
    pass_began: u64,
    workers: Vec<Worker<P, H, W>>,
    /// Of the probes that are done, the one that came nearest to a goal.
    nearest: Option<Probe<P, H, W>>,
    threads: PhantomData<T>,
}

impl<P: Problem, H, W: Walk<P, H>, T> DepthFirst<P, H, T, W> {
    pub(super) fn new(heuristic: H, schedule: Schedule) -> Self {
        Self {
            heuristic,
            schedule,
            table_entries: 0,
            starts: Vec::new(),
            started: None,
            pass: Pass::unbounded(),
            pace: Pace::new(),
            pass_began: 0,
            workers: Vec::new(),
            nearest: None,
            threads: PhantomData,
        }
    }

    fn retype<V: Walk<P, H>, U>(self) -> DepthFirst<P, H, U, V> {
        let table_entries = self.table_entries;
        DepthFirst { table_entries, ..DepthFirst::new(self.heuristic, self.schedule) }
    }
}

/// The algorithm after [`Search::in_place`], for naming a stored search.
pub type DepthFirstInPlace<P, H, T = Serial> = DepthFirst<
    P,
    H,
    T,
    Moves<<P as Problem>::State, <P as InPlace>::Move, <H as Incremental<P>>::Memo>,
>;

/// Options of the searches that store only their path.
impl<P, R, H, W, T, O> Search<R, DepthFirst<P, H, T, W>, O>
where
    P: Problem,
    R: ProblemRef<Problem = P>,
    W: Walk<P, H>,
{
    /// Remembers up to `entries` states, so as not to search on from them by a worse path.
    ///
    /// Where many paths lead to one state, as on grids, this turns exponential time into
    /// polynomial. The table grows as needed, and takes at most half of the memory limit.
    pub fn transposition_table(self, entries: usize) -> Self {
        self.reconfigure(|algorithm| DepthFirst { table_entries: entries, ..algorithm })
    }

    /// Makes and undoes [moves](InPlace) on one state, and updates the estimate
    /// [incrementally](Incremental). States of a few words are copied instead of being undone.
    pub fn in_place(self) -> Search<R, DepthFirstInPlace<P, H, T>, O>
    where
        P: InPlace,
        H: Incremental<P>,
    {
        self.reconfigure(DepthFirst::retype)
    }

    /// Shares each pass among the threads of the current `rayon` pool.
    ///
    /// What is proven about the plan stays the same, but the plan and the counts may differ from
    /// run to run. The observer hears only of passes and plans.
    #[cfg(feature = "parallel")]
    pub fn parallel(self) -> Search<R, DepthFirst<P, H, super::Parallel, W>, O>
    where
        P: Sync,
        H: Sync,
        P::State: Send,
    {
        self.reconfigure(DepthFirst::retype)
    }
}

impl<P: Problem, H: Heuristic<P>, W: Walk<P, H>, T: Crew<P, H, W>> DepthFirst<P, H, T, W> {
    fn plan_first_pass(&mut self, context: &Context<P::Cost>, minds_cost: bool) {
        let pass = Pass { threshold: context.max_cost, minds_cost, ..Pass::unbounded() };
        self.pass = match self.schedule {
            Schedule::Depth(max_depth) => Pass { max_depth, ..pass },
            Schedule::RisingDepth => Pass { max_depth: 0, ..pass },
            Schedule::Unbounded => Pass { sorts: true, ..pass },
            Schedule::RisingCost => {
                Pass { threshold: cost::min(context.lower_bound, context.max_cost), ..pass }
            }
        };
        (self.pace, self.started) = (Pace::new(), None);

        let (size, memory) = (T::size(), context.meter.memory_limit());
        let table = || Transpositions::new(self.table_entries.div_ceil(size), memory / 2 / size);
        self.workers =
            (0..size).map(|_| Worker { probe: None, table: table(), halt: None }).collect();
    }

    /// Draws the conclusion from a finished pass, or else plans the next.
    fn end_pass(
        &mut self,
        problem: &P,
        context: &mut Context<P::Cost>,
    ) -> Option<Progress<P::State>> {
        let pass = self.pass;
        let mut next = Pass { number: pass.number + 1, too_deep: false, ..pass };
        next.beyond = context.incumbent;
        if pass.too_deep {
            context.admits(pass.beyond);
            context.prove_steps(problem, pass.max_depth as usize + 1);
            next.max_depth += 1;
        } else if pass.beyond < context.incumbent && context.admits(pass.beyond) {
            context.prove(pass.beyond);
            let work = context.stats.expanded - self.pass_began;
            next.threshold = cost::min(self.pace.next_threshold(&pass, work), context.max_cost);
        }
        let goes_deeper = pass.too_deep && self.schedule == Schedule::RisingDepth;
        if goes_deeper || next.threshold > pass.threshold {
            (self.pass, self.started) = (next, None);
            return None;
        }
        // The table may have preferred a short path that overflowed to a long one that would not.
        if context.least_overflow.is_some() && pass.counts_steps() && !pass.minds_cost {
            context.least_overflow = None;
            self.plan_first_pass(context, true);
            return None;
        }
        Some(if pass.too_deep { Progress::GaveUp(Limit::Depth) } else { Progress::Exhausted })
    }

    /// Deals with the workers that have halted, and returns what the caller has to hear of.
    fn attend(&mut self, problem: &P) -> Option<Progress<P::State>> {
        let mut paused = None;
        for worker in &mut self.workers {
            match worker.halt.take() {
                Some(Halt::Goal) => {
                    let path = worker.probe.as_ref()?.path(problem);
                    let is_final = self.pass.counts_steps();
                    return Some(if is_final {
                        Progress::Solved(path)
                    } else {
                        Progress::Improved(path)
                    });
                }
                Some(Halt::Done) => {
                    let probes = worker.probe.take().into_iter().chain(self.nearest.take());
                    self.nearest = nearest(probes, Probe::lowest_estimate);
                }
                Some(Halt::Limit(limit)) => paused = Some(Progress::Paused(limit)),
                None => {}
            }
        }
        paused
    }
}

impl<P, H, W, T> Drive<P> for DepthFirst<P, H, T, W>
where
    P: Problem,
    H: Heuristic<P>,
    W: Walk<P, H>,
    T: Crew<P, H, W>,
{
    fn begin(&mut self, problem: &P, context: &mut Context<P::Cost>) -> Result<(), SearchError> {
        self.starts.clear();
        self.nearest = None;
        estimated_starts(problem, &self.heuristic, context, |start, estimate| {
            self.starts.push((start, estimate));
        })?;
        self.plan_first_pass(context, context.is_bounded());
        Ok(())
    }

    fn advance<O: Observer<P::State, P::Cost>>(
        &mut self,
        problem: &P,
        context: &mut Context<P::Cost>,
        observer: &mut O,
    ) -> Result<Progress<P::State>, SearchError> {
        loop {
            if let Some(progress) = self.attend(problem) {
                return Ok(progress);
            }
            let started = self.started.get_or_insert_with(|| {
                context.begin_pass(observer);
                self.pass_began = context.stats.expanded;
                0
            });
            if self.workers.iter().any(|worker| worker.probe.is_some()) {
                let task = (problem, &self.heuristic);
                T::work(&mut self.workers, task, &mut self.pass, context, observer)?;
            } else if let Some((start, estimate)) = self.starts.get(*started).cloned() {
                *started += 1;
                self.workers[0].probe = Some(Probe::new(start, estimate));
            } else if let Some(progress) = self.end_pass(problem, context) {
                return Ok(progress);
            }
        }
    }

    fn partial(&self, problem: &P) -> Option<Vec<P::State>> {
        let probes = self.workers.iter().flat_map(|worker| &worker.probe).chain(&self.nearest);
        nearest(probes, |probe| probe.lowest_estimate()).map(|probe| probe.most_promising(problem))
    }
}

/// The first item with the lowest estimate.
fn nearest<T, C: Cost>(items: impl Iterator<Item = T>, estimate: impl Fn(&T) -> C) -> Option<T> {
    items.reduce(|best, item| if estimate(&item) < estimate(&best) { item } else { best })
}

impl<P: Problem, H, W: Walk<P, H>, T> fmt::Debug for DepthFirst<P, H, T, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DepthFirst").field("schedule", &self.schedule).finish_non_exhaustive()
    }
}
