//! Searching with any method, and with tables where they pay.

use std::time::Instant;

use super::{
    Answer, Displaced, Method, Shelter, Soldiers, Tables, Walking, estimate::moves_between,
};
use crate::{
    Event, Heuristic, Limit, Limits, Problem, SearchError, astar,
    domains::names::named,
    greedy,
    heuristic::{self, Zero},
    precomputed::{BuildError, Builder},
    search::Strategy,
};

/// How long [`Estimate::Auto`] tries without tables: about as long as it takes to load them.
const EASY_EXPANSIONS: u64 = 50_000;

/// The heuristics by name. All are admissible.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Estimate {
    /// [`Walking`] for a moment, and then [`Tables`], so that an easy start waits for no table.
    #[default]
    Auto,
    /// [`Displaced`].
    Displaced,
    /// [`Walking`].
    Walking,
    /// [`Tables`].
    Tables,
}

named!(Estimate { Auto => "auto", Displaced => "displaced", Walking => "walking", Tables => "tables" });

/// A solver failed. Reaching a limit is no error.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// A trace was asked of a method other than greedy search and A*.
    #[error("only greedy and astar can be traced, and not {0}")]
    Untraceable(Method),
    /// The search failed.
    #[error(transparent)]
    Search(#[from] SearchError),
    /// The tables could not be built.
    #[error(transparent)]
    Build(#[from] BuildError),
}

type Searcher<'a> = dyn FnMut(&dyn Heuristic<Soldiers>, &Limits) -> Result<Answer, SolveError> + 'a;

/// Finds plans; by default a shortest one, by A* on [`Estimate::Auto`].
///
/// ```
/// use heurist::Limits;
/// use heurist::domains::soldiers::{Method, Rule, Shelter, Soldiers, Solver};
///
/// let solver = Solver::new().method(Method::BidirectionalBfs);
/// let answer = solver.solve(&Soldiers::new(Shelter::B, Rule::Slide), &Limits::new())?;
/// assert_eq!(answer.cost(), Some(9));
/// # Ok::<(), heurist::domains::soldiers::SolveError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Solver {
    method: Method,
    estimate: Estimate,
    builder: Builder,
}

impl Default for Solver {
    fn default() -> Self {
        Self { method: Strategy::AStar.into(), estimate: Estimate::Auto, builder: Builder::new() }
    }
}

impl Solver {
    /// A solver with the default method and heuristic, no threads and no cache.
    pub fn new() -> Self {
        Self::default()
    }

    /// Runs this [`Method`], or this [`Strategy`].
    pub fn method(self, method: impl Into<Method>) -> Self {
        Self { method: method.into(), ..self }
    }

    /// Uses this heuristic.
    pub fn heuristic(self, estimate: Estimate) -> Self {
        Self { estimate, ..self }
    }

    /// Builds tables with this builder's threads, cache and listener.
    pub fn builder(self, builder: Builder) -> Self {
        Self { builder, ..self }
    }

    /// Solves `soldiers`. Building tables counts against the time and the memory of `limits`.
    ///
    /// Each call that needs the tables builds or loads them. For many starts, use [`Tables`] itself.
    ///
    /// # Errors
    ///
    /// See [`SolveError`].
    // Inlined so that only the programs that call it pay for compiling every strategy.
    #[inline]
    pub fn solve(&self, soldiers: &Soldiers, limits: &Limits) -> Result<Answer, SolveError> {
        let mut search = |to_goal: &dyn Heuristic<Soldiers>, limits: &Limits| {
            let from_start =
                heuristic::from_fn(|&to| moves_between(soldiers.rule(), soldiers.start(), to));
            Ok(self.method.run(soldiers, to_goal, from_start, limits.clone())?.into())
        };
        if self.method.is_informed() {
            self.guide(soldiers, self.estimate, limits, &mut search)
        } else {
            search(&Zero, limits)
        }
    }

    /// [`solve`](Self::solve), telling `on_expand` each expanded state and its estimate.
    /// [`Estimate::Auto`] means the tables here, so that the trace is of one search.
    ///
    /// # Errors
    ///
    /// Unless the method is greedy search or A*.
    pub fn trace(
        &self,
        soldiers: &Soldiers,
        limits: &Limits,
        mut on_expand: impl FnMut(Shelter, u32),
    ) -> Result<Answer, SolveError> {
        let Method::Plain(strategy @ (Strategy::Greedy | Strategy::AStar)) = self.method else {
            return Err(SolveError::Untraceable(self.method));
        };
        let estimate =
            if self.estimate == Estimate::Auto { Estimate::Tables } else { self.estimate };
        self.guide(soldiers, estimate, limits, &mut |heuristic, limits| {
            let observe = |event: Event<'_, Shelter, u32>| {
                if let Event::Expanded { state, .. } = event {
                    on_expand(*state, heuristic.estimate(soldiers, state));
                }
            };
            let report = if strategy == Strategy::Greedy {
                greedy(soldiers, heuristic).limits(limits.clone()).on_event(observe).run()
            } else {
                astar(soldiers, heuristic).limits(limits.clone()).on_event(observe).run()
            };
            Ok(report?.into())
        })
    }

    /// Runs `search` with the heuristic that `estimate` names.
    fn guide(
        &self,
        soldiers: &Soldiers,
        estimate: Estimate,
        limits: &Limits,
        search: &mut Searcher<'_>,
    ) -> Result<Answer, SolveError> {
        match estimate {
            Estimate::Displaced => search(&Displaced, limits),
            Estimate::Walking => search(&Walking, limits),
            Estimate::Tables => self.guide_by_tables(soldiers, limits, search),
            Estimate::Auto if limits.expansions().is_some_and(|most| most <= EASY_EXPANSIONS) => {
                self.guide_by_tables(soldiers, limits, search)
            }
            Estimate::Auto => {
                let began = Instant::now();
                let quick = search(&Walking, &limits.clone().max_expansions(EASY_EXPANSIONS))?;
                if matches!(quick.limit(), None | Some(Limit::Time | Limit::Cancelled)) {
                    return Ok(quick);
                }
                let left = limits.after(began.elapsed(), quick.stats().expanded);
                Ok(combine(quick, self.guide_by_tables(soldiers, &left, search)?))
            }
        }
    }

    fn guide_by_tables(
        &self,
        soldiers: &Soldiers,
        limits: &Limits,
        search: &mut Searcher<'_>,
    ) -> Result<Answer, SolveError> {
        let began = Instant::now();
        let tables = match Tables::build(soldiers.rule(), &self.builder, limits) {
            Err(BuildError::Stopped(limit)) => {
                return Ok(Answer::stopped(limit, Walking.estimate(soldiers, &soldiers.start())));
            }
            built => built?,
        };
        search(&tables, &tables.leave(&limits.after(began.elapsed(), 0)))
    }
}

/// The better plan and the better bound of two searches, with the work of both.
fn combine(first: Answer, second: Answer) -> Answer {
    let (stats, limit) = (first.stats().then(second.stats()), second.limit());
    let bound = first.lower_bound().max(second.lower_bound());
    let price = |found: &Answer| found.cost().unwrap_or(u32::MAX);
    let better = if price(&first) < price(&second) { first } else { second };
    better.with_stats(stats).with_limit(limit).with_lower_bound(bound)
}
