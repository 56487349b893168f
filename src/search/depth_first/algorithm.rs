//! The iterations of a depth-first search, and its options. The loop itself is in `stack.rs`.

use alloc::vec::Vec;
use core::{fmt, marker::PhantomData};

use super::{
    path::{MovePath, Path, StatePath},
    schedule::{Iteration, Schedule, Thresholds},
    stack::Stack,
    transpositions::{PruneDominated, Transpositions, prune_dominated},
    workers::{Stop, Worker, Workers},
};
use crate::{
    cost::{self, first_minimum},
    heuristic::{Heuristic, Incremental},
    problem::{Dominance, InPlace, Problem, ProblemRef},
    search::{
        Limit, Observer, Search,
        kernel::{Algorithm, Context, Interrupt, Progress},
        options::WithDominance,
        threads::Serial,
    },
};

/// The algorithm behind [`depth_limited`](crate::depth_limited), [`iddfs`](crate::iddfs),
/// [`idastar`](crate::idastar) and [`branch_and_bound`](crate::branch_and_bound).
///
/// `T` is [`Serial`] or `Parallel`, and `W` is best left to its default.
pub struct DepthFirst<P: Problem, H, T = Serial, W: Path<P, H> = StatePath<<P as Problem>::State>> {
    heuristic: H,
    schedule: Schedule,
    table_entries: usize,
    prune_dominated: Option<PruneDominated<P>>,
    starts: Vec<(P::State, P::Cost)>,
    /// The start that this iteration searches from next, or `None` before it has begun.
    next_start: Option<usize>,
    iteration: Iteration<P::Cost>,
    thresholds: Thresholds<P::Cost>,
    /// The count of expansions when this iteration began.
    expanded_before: u64,
    workers: Vec<Worker<P, H, W>>,
    /// Of the stacks that are done, the one that came nearest to a goal.
    nearest: Option<Stack<P, H, W>>,
    threads: PhantomData<T>,
}

impl<P: Problem, H, W: Path<P, H>, T> DepthFirst<P, H, T, W> {
    pub(in crate::search) fn new(heuristic: H, schedule: Schedule) -> Self {
        Self {
            heuristic,
            schedule,
            table_entries: 0,
            prune_dominated: None,
            starts: Vec::new(),
            next_start: None,
            iteration: Iteration::unbounded(),
            thresholds: Thresholds::new(),
            expanded_before: 0,
            workers: Vec::new(),
            nearest: None,
            threads: PhantomData,
        }
    }

    fn retype<V: Path<P, H>, U>(self) -> DepthFirst<P, H, U, V> {
        let Self { table_entries, prune_dominated, .. } = self;
        DepthFirst {
            table_entries,
            prune_dominated,
            ..DepthFirst::new(self.heuristic, self.schedule)
        }
    }
}

/// The algorithm after [`Search::in_place`], for naming a stored search.
pub type DepthFirstInPlace<P, H, T = Serial> = DepthFirst<
    P,
    H,
    T,
    MovePath<<P as Problem>::State, <P as InPlace>::Move, <H as Incremental<P>>::Memo>,
>;

impl<P: Dominance, H, T, W: Path<P, H>> WithDominance for DepthFirst<P, H, T, W> {
    type Output = Self;

    fn with_dominance(self) -> Self {
        let table_entries =
            if self.table_entries == 0 { TABLE_ENTRIES } else { self.table_entries };
        Self { table_entries, prune_dominated: Some(prune_dominated), ..self }
    }
}

/// The size of a transposition table that the caller has not sized.
pub(in crate::search) const TABLE_ENTRIES: usize = 1 << 22;

/// Options of the searches that store only their path.
impl<P, R, H, W, T, O> Search<R, DepthFirst<P, H, T, W>, O>
where
    P: Problem,
    R: ProblemRef<Problem = P>,
    W: Path<P, H>,
{
    /// Remembers up to `entries` states, so as not to search on from them by a worse path.
    ///
    /// Where many paths lead to one state, as on grids, this turns exponential time into
    /// polynomial, if the states fit. The table grows as needed, and takes at most half of the
    /// memory limit of the first run.
    pub fn transposition_table(self, entries: usize) -> Self {
        self.reconfigure(|algorithm| DepthFirst { table_entries: entries, ..algorithm })
    }

    /// Makes and undoes [moves](InPlace) on one state, and updates the estimate
    /// [incrementally](Incremental). A state of up to 64 bytes may be copied instead of being undone.
    pub fn in_place(self) -> Search<R, DepthFirstInPlace<P, H, T>, O>
    where
        P: InPlace,
        H: Incremental<P>,
    {
        self.reconfigure(DepthFirst::retype)
    }

    /// Shares each iteration among the threads of the current `rayon` pool.
    ///
    /// What is proven about the plan stays the same, but the plan and the counts may differ from
    /// run to run. The observer hears only of iterations and plans.
    #[cfg(feature = "parallel")]
    pub fn parallel(self) -> Search<R, DepthFirst<P, H, crate::search::Parallel, W>, O>
    where
        P: Sync,
        H: Sync,
        P::State: Send,
    {
        self.reconfigure(DepthFirst::retype)
    }
}

impl<P: Problem, H: Heuristic<P>, W: Path<P, H>, T: Workers<P, H, W>> DepthFirst<P, H, T, W> {
    fn plan_first_iteration(&mut self, context: &Context<P::Cost>, compares_cost: bool) {
        let iteration =
            Iteration { threshold: context.max_cost(), compares_cost, ..Iteration::unbounded() };
        self.iteration = match self.schedule {
            Schedule::Depth(max_depth) => Iteration { max_depth, ..iteration },
            Schedule::IterativeDeepening => Iteration { max_depth: 0, ..iteration },
            Schedule::BranchAndBound => Iteration { orders_successors: true, ..iteration },
            Schedule::IdaStar => Iteration {
                threshold: cost::min(context.lower_bound, context.max_cost()),
                ..iteration
            },
        };
        (self.thresholds, self.next_start) = (Thresholds::new(), None);

        let (size, memory) = (T::count(), context.meter.memory_limit());
        let entries = self.table_entries.div_ceil(size);
        let table = || Transpositions::new(entries, memory / 2 / size, self.prune_dominated);
        self.workers =
            (0..size).map(|_| Worker { stack: None, table: table(), stop: None }).collect();
    }

    /// Proves what the finished iteration has shown. Returns the search's result, or else `None`
    /// after planning another iteration.
    fn end_iteration(
        &mut self,
        problem: &P,
        context: &mut Context<P::Cost>,
    ) -> Option<Progress<P::State>> {
        let last = self.iteration;
        let mut next = Iteration { number: last.number + 1, hit_depth_limit: false, ..last };
        (next.next_threshold, self.next_start) = (context.incumbent(), None);

        let may_improve = last.next_threshold < context.incumbent();
        let is_too_costly = last.next_threshold > context.max_cost();
        if is_too_costly && (may_improve || last.hit_depth_limit) {
            context.prune(last.next_threshold, Limit::Cost);
        }
        if last.hit_depth_limit {
            // Every path of up to `max_depth` steps has been tried.
            context.prove_steps(problem, last.max_depth as usize + 1);
            if self.schedule == Schedule::IterativeDeepening {
                self.iteration = Iteration { max_depth: last.max_depth + 1, ..next };
                return None;
            }
        } else if may_improve && !is_too_costly && last.next_threshold > last.threshold {
            // Every path with a lower *f* than the next threshold has been tried.
            context.prove(last.next_threshold);
            let work = context.stats.expanded - self.expanded_before;
            let threshold = cost::min(self.thresholds.next(&last, work), context.max_cost());
            self.iteration = Iteration { threshold, ..next };
            return None;
        }

        // The table may have preferred a short path that overflowed to a long one that would not.
        let table_ignored_cost =
            self.table_entries > 0 && last.is_depth_limited() && !last.compares_cost;
        if table_ignored_cost && context.least_overflow.is_some() {
            context.least_overflow = None;
            self.plan_first_iteration(context, true);
            return None;
        }
        Some(if last.hit_depth_limit {
            Progress::GaveUp(Limit::Depth)
        } else {
            Progress::Exhausted
        })
    }

    /// Deals with the workers that have stopped. Returns a plan or a pause, if one of them has that.
    fn handle_stops(&mut self, problem: &P) -> Result<Option<Progress<P::State>>, Limit> {
        let mut result = Ok(None);
        for worker in &mut self.workers {
            match (worker.stop.take(), &worker.stack) {
                (Some(Stop::Goal), Some(stack)) => {
                    // Under a depth limit the first plan ends the search. Under a threshold on
                    // cost, the same iteration may still find a cheaper one.
                    let path = stack.states(problem);
                    return Ok(Some(if self.iteration.is_depth_limited() {
                        Progress::Solved { path }
                    } else {
                        Progress::Improved { path }
                    }));
                }
                (Some(Stop::Done), _) => {
                    let stacks = worker.stack.take().into_iter().chain(self.nearest.take());
                    self.nearest = first_minimum(stacks, Stack::nearest);
                }
                (Some(Stop::Paused(limit)), _) => result = Err(limit),
                _ => {}
            }
        }
        result
    }
}

impl<P, H, W, T> Algorithm<P> for DepthFirst<P, H, T, W>
where
    P: Problem,
    H: Heuristic<P>,
    W: Path<P, H>,
    T: Workers<P, H, W>,
{
    fn begin(
        &mut self,
        problem: &P,
        context: &mut Context<P::Cost>,
        _: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<(), Interrupt> {
        self.starts.clear();
        self.nearest = None;
        context.starts(problem, &self.heuristic, |_, start, h| self.starts.push((start, h)))?;
        self.plan_first_iteration(context, context.is_bounded());
        Ok(())
    }

    fn advance(
        &mut self,
        problem: &P,
        context: &mut Context<P::Cost>,
        observer: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<Progress<P::State>, Interrupt> {
        // For each iteration, for each start, search. The three loops are written as one, so that
        // it can be entered again after a plan or a pause. A worker's `stop` says why it returned.
        loop {
            if let Some(progress) = self.handle_stops(problem)? {
                return Ok(progress);
            }
            let next_start = self.next_start.get_or_insert_with(|| {
                context.begin_iteration(observer);
                self.expanded_before = context.stats.expanded;
                0
            });
            if self.workers.iter().any(|worker| worker.stack.is_some()) {
                let model = (problem, &self.heuristic);
                T::run(&mut self.workers, model, &mut self.iteration, context, observer)?;
            } else if let Some((start, estimate)) = self.starts.get(*next_start).cloned() {
                *next_start += 1;
                self.workers[0].stack = Some(Stack::new(start, estimate));
            } else if let Some(progress) = self.end_iteration(problem, context) {
                return Ok(progress);
            }
        }
    }

    fn partial(&self, problem: &P) -> Option<Vec<P::State>> {
        let stacks = self.workers.iter().flat_map(|worker| &worker.stack).chain(&self.nearest);
        first_minimum(stacks, |stack| stack.nearest()).map(|stack| stack.partial_path(problem))
    }
}

impl<P: Problem, H, W: Path<P, H>, T> fmt::Debug for DepthFirst<P, H, T, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DepthFirst").field("schedule", &self.schedule).finish_non_exhaustive()
    }
}
