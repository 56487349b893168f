//! Rank 0's pool of subtrees, and the thresholds.

use std::{cmp::Reverse, mem};

use heurist::{Cost, Heuristic, Problem, SearchError, Stats, search::kernel::estimate};
use serde::{Deserialize, Serialize};

/// A subtree is split if it took more than one in so many parts of a rank's share of an iteration.
const PARTS_PER_RANK: u64 = 32;
/// A subtree with fewer expansions than this is not worth splitting.
const MIN_WORK: u64 = 200;
/// The most levels by which a subtree is split at one time.
const MAX_SPLITS: usize = 12;

/// The plans that begin with `path`.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Subtree<S, C> {
    /// Its place in the pool, for this iteration.
    pub number: usize,
    pub path: Vec<S>,
    pub g: C,
    /// None of its plans costs less, unless the best plan so far is as cheap.
    pub bound: C,
    /// The expansions that it took the last time, or a guess at them.
    work: u64,
}

impl<S, C> Subtree<S, C> {
    /// Whether it may be split at once. Below some depth that would only follow a long chain.
    pub fn is_shallow(&self) -> bool {
        self.path.len() < 64
    }
}

/// Fails unless a path whose cost has saturated like this is costlier than every plan. If only the
/// second part of a pair has overflowed it is not, and no plan could be called optimal.
pub(super) fn check_droppable<C: Cost>(saturated: C) -> Result<(), SearchError> {
    if saturated.to_f64() < C::INFINITY.to_f64() { Err(SearchError::Overflow) } else { Ok(()) }
}

/// What a rank has done in a round.
#[derive(Serialize, Deserialize)]
pub(super) struct Report<S, C> {
    pub stats: Stats,
    /// The number, the new bound and the expansions of each subtree that it has finished.
    pub finished: Vec<(usize, C, u64)>,
    /// The numbers of those that it has given up, so that they are split.
    pub handed_back: Vec<usize>,
    pub plan: Option<(C, Vec<S>)>,
    pub has_overflowed: bool,
}

/// What all ranks need to know of the pool.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Standing<S, C> {
    /// No plan costs less.
    pub bound: C,
    /// Only plans up to this cost are looked for.
    pub threshold: C,
    pub iterations: u64,
    /// A rank that has a subtree to search.
    pub busy_rank: usize,
    pub has_idle_rank: bool,
    pub has_overflowed: bool,
    pub is_over: bool,
    /// The best plan, once the search is over.
    pub plan: Option<Vec<S>>,
}

impl<S, C: Cost> Standing<S, C> {
    pub fn new() -> Self {
        Self {
            bound: C::ZERO,
            threshold: C::ZERO,
            iterations: 0,
            busy_rank: 0,
            has_idle_rank: false,
            has_overflowed: false,
            is_over: false,
            plan: None,
        }
    }
}

type SubtreeOf<P> = Subtree<<P as Problem>::State, <P as Problem>::Cost>;

pub(super) struct Pool<P: Problem> {
    pub standing: Standing<P::State, P::Cost>,
    max_cost: P::Cost,
    /// The largest come first, so that the small ones fill the end of an iteration.
    subtrees: Vec<SubtreeOf<P>>,
    /// How many of them this iteration has dealt with.
    handed_out: usize,
    /// How many each rank holds.
    held: Vec<usize>,
    best: Option<(P::Cost, Vec<P::State>)>,
    /// The expansions of the last iteration and of this one, and the least rise of the threshold.
    work: [u64; 2],
    stride: P::Cost,
}

fn min<C: Cost>(a: C, b: C) -> C {
    if b < a { b } else { a }
}

fn max<C: Cost>(a: C, b: C) -> C {
    if b > a { b } else { a }
}

impl<P: Problem> Pool<P> {
    pub fn new(
        problem: &P,
        heuristic: &impl Heuristic<P>,
        max_cost: P::Cost,
        ranks: usize,
    ) -> Result<Self, SearchError> {
        let (mut starts, mut subtrees) = (Vec::new(), Vec::new());
        problem.starts(|start| starts.push(start));
        for start in starts {
            if let Some(bound) = estimate(problem, heuristic, &start)? {
                subtrees.push(Subtree {
                    number: 0,
                    path: vec![start],
                    g: Cost::ZERO,
                    bound,
                    work: 0,
                });
            }
        }
        let (standing, handed_out, held) = (Standing::new(), subtrees.len(), vec![0; ranks]);
        Ok(Self {
            standing,
            max_cost,
            subtrees,
            handed_out,
            held,
            best: None,
            work: [0; 2],
            stride: Cost::ZERO,
        })
    }

    /// Takes in each rank's report, and returns the subtrees to send to it.
    pub fn coordinate(
        &mut self,
        problem: &P,
        heuristic: &impl Heuristic<P>,
        reports: Vec<Report<P::State, P::Cost>>,
    ) -> Result<Vec<Vec<&SubtreeOf<P>>>, SearchError> {
        // A rank gets enough for twice what it has just finished, so that it does not run dry.
        let wanted: Vec<_> = reports.iter().map(|report| 2 * report.finished.len() + 2).collect();
        for (rank, report) in reports.into_iter().enumerate() {
            for &number in &report.handed_back {
                let whole = Subtree {
                    work: PARTS_PER_RANK * self.held.len() as u64,
                    ..self.subtrees[number].clone()
                };
                (self.subtrees[number].bound, self.held[rank]) =
                    (Cost::INFINITY, self.held[rank] - 1);
                self.add_parts(problem, heuristic, vec![whole], 1)?;
            }
            self.absorb(rank, report);
        }

        let best = self.best.as_ref().map_or(Cost::INFINITY, |(cost, _)| *cost);
        self.standing.bound = self.subtrees.iter().map(|subtree| subtree.bound).fold(best, min);
        if self.standing.bound >= best || self.standing.bound > self.max_cost {
            self.standing.is_over = true;
            self.standing.plan = self.best.take().map(|(_, path)| path);
            return Ok(Vec::new());
        }
        self.standing.threshold = min(self.standing.threshold, best);
        if self.handed_out == self.subtrees.len() && self.held.iter().all(|&held| held == 0) {
            self.begin_iteration(problem, heuristic, best)?;
        }

        // The ranks take turns, so that the largest subtrees go to different ones.
        let mut orders = vec![Vec::new(); self.held.len()];
        for subtree in &self.subtrees[self.handed_out..] {
            if subtree.bound <= self.standing.threshold && subtree.bound < best {
                let needy = (0..orders.len()).filter(|&rank| self.held[rank] < wanted[rank]);
                let Some(rank) = needy.min_by_key(|&rank| self.held[rank]) else { break };
                orders[rank].push(subtree);
                self.held[rank] += 1;
            }
            self.handed_out += 1;
        }
        self.standing.busy_rank = self.held.iter().position(|&held| held > 0).unwrap_or(0);
        self.standing.has_idle_rank = self.held.contains(&0);
        Ok(orders)
    }

    fn absorb(&mut self, rank: usize, report: Report<P::State, P::Cost>) {
        for (number, bound, work) in report.finished {
            let subtree = &mut self.subtrees[number];
            (subtree.bound, subtree.work) = (max(subtree.bound, bound), work);
            self.work[1] += work;
            self.held[rank] -= 1;
        }
        if let Some(plan) =
            report.plan.filter(|plan| self.best.as_ref().is_none_or(|best| plan.0 < best.0))
        {
            self.best = Some(plan);
        }
        self.standing.has_overflowed |= report.has_overflowed;
    }

    /// Raises the threshold, and splits the subtrees that are too large to share out evenly.
    fn begin_iteration(
        &mut self,
        problem: &P,
        heuristic: &impl Heuristic<P>,
        best: P::Cost,
    ) -> Result<(), SearchError> {
        // With real costs, the least *f* beyond the threshold can add a single node. So, as in
        // IDA*-CR, the threshold rises by a stride that doubles while the work does not.
        let Standing { bound, threshold, iterations, .. } = self.standing;
        let [before, last] = mem::take(&mut self.work);
        if last < 2 * before && iterations > 3 {
            let rise = max(self.stride, bound.minus(threshold));
            self.stride = rise.plus(rise);
        } else if last > 4 * before {
            self.stride = self.stride.scale(0.5);
        }
        self.standing.threshold =
            min(max(bound, threshold.plus(self.stride)), min(best, self.max_cost));
        (self.standing.iterations, self.work[0]) = (iterations + 1, last);

        let max_work = (last / PARTS_PER_RANK / self.held.len() as u64).max(MIN_WORK);
        let mut all = mem::take(&mut self.subtrees);
        all.retain(|subtree| subtree.bound < best);
        self.handed_out = 0;
        self.add_parts(problem, heuristic, all, max_work)
    }

    /// Splits `parts` until none takes more than `max_work`, and adds them to the pool.
    fn add_parts(
        &mut self,
        problem: &P,
        heuristic: &impl Heuristic<P>,
        mut parts: Vec<SubtreeOf<P>>,
        max_work: u64,
    ) -> Result<(), SearchError> {
        for _ in 0..MAX_SPLITS {
            let is_large = |it: &mut SubtreeOf<P>| {
                it.work > max_work && !it.path.last().is_some_and(|root| problem.is_goal(root))
            };
            for large in parts.extract_if(.., is_large).collect::<Vec<_>>() {
                self.split(problem, heuristic, &large, &mut parts)?;
            }
        }
        parts.sort_by_key(|part| Reverse(part.work));
        let numbered = parts.into_iter().zip(self.subtrees.len()..);
        self.subtrees.extend(numbered.map(|(part, number)| Subtree { number, ..part }));
        Ok(())
    }

    /// Makes a part for each step out of the root of `whole` that closes no cycle.
    fn split(
        &mut self,
        problem: &P,
        heuristic: &impl Heuristic<P>,
        whole: &SubtreeOf<P>,
        parts: &mut Vec<SubtreeOf<P>>,
    ) -> Result<(), SearchError> {
        let (mut steps, Some(root)) = (Vec::new(), whole.path.last()) else { return Ok(()) };
        problem
            .try_successors(root, |_, next, cost| steps.push((next, cost)))
            .map_err(SearchError::Problem)?;
        if !steps.iter().all(|(_, cost)| cost.is_valid()) {
            return Err(SearchError::InvalidCost);
        }
        steps.retain(|(next, cost)| *cost != Cost::INFINITY && !whole.path.contains(next));
        let work = whole.work / steps.len().max(1) as u64;
        for (next, cost) in steps {
            let Some(h) = estimate(problem, heuristic, &next)? else { continue };
            match whole.g.try_add(cost).and_then(|g| Some((g, g.try_add(h)?))) {
                Some((g, f)) => {
                    let path = [&whole.path[..], &[next]].concat();
                    parts.push(Subtree { number: 0, path, g, bound: max(whole.bound, f), work });
                }
                None => {
                    self.standing.has_overflowed = true;
                    check_droppable(whole.g.plus(cost).plus(h))?;
                }
            }
        }
        Ok(())
    }
}
