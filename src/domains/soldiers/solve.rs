//! The solvers: the assignment's greedy search, any other strategy, and the first levels.

use std::time::Instant;

use super::{Displaced, Move, Shelter, Soldiers, Tables, Walking, estimate::walking_distance};
use crate::{
    Event, Heuristic, Limit, Limits, Problem, SearchError, Strategy, TieBreak, astar,
    domains::{Answer, names::named},
    greedy,
    heuristic::{self, Zero},
    precomputed::{BuildError, Builder},
    problem, ucs,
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
    /// A trace was asked of a strategy other than greedy search and A*.
    #[error("only greedy and astar can be traced, and not {0}")]
    Untraceable(Strategy),
    /// The search failed.
    #[error(transparent)]
    Search(#[from] SearchError),
    /// The tables could not be built.
    #[error(transparent)]
    Build(#[from] BuildError),
}

type Found = Answer<Move, u32>;
type Searcher<'a> = dyn FnMut(&dyn Heuristic<Soldiers>, &Limits) -> Result<Found, SolveError> + 'a;

impl Soldiers {
    /// The assignment: greedy best-first search on the number of displaced soldiers, with ties
    /// broken by their walking distance. `on_expand` gets each expanded state and that number.
    ///
    /// ```
    /// use heurist::{Limits, domains::soldiers::{Rule, Shelter, Soldiers}};
    ///
    /// let mut trace = Vec::new();
    /// let answer = Soldiers::new(Shelter::B, Rule::Step)
    ///     .best_first(&Limits::new().max_expansions(700), |shelter, h| trace.push((shelter, h)))?;
    /// assert_eq!(trace[0], (Shelter::B, 9));
    /// assert!(answer.cost().is_some());
    /// # Ok::<(), heurist::domains::soldiers::SolveError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// See [`SolveError`].
    pub fn best_first(
        &self,
        limits: &Limits,
        mut on_expand: impl FnMut(Shelter, u32),
    ) -> Result<Answer<Move, u32>, SolveError> {
        const BEYOND_ANY_DISTANCE: u32 = 100;
        let rank = |shelter: &Shelter| {
            shelter.displaced() * BEYOND_ANY_DISTANCE + walking_distance(*shelter)
        };
        let mut search =
            greedy(self, heuristic::from_fn(rank)).limits(limits.clone()).on_event(|event| {
                if let Event::Expanded { state, .. } = event {
                    on_expand(*state, state.displaced());
                }
            });
        // The rank is no lower bound, so the search's own claims do not hold.
        Ok(Answer::from(search.run()?).with_lower_bound(Walking.estimate(self, &self.start())))
    }

    /// Searches with `strategy`. Tables that it needs come from `builder`, within `limits`.
    ///
    /// # Errors
    ///
    /// See [`SolveError`].
    // Inlined so that only the programs that call it pay for compiling every strategy.
    #[inline]
    pub fn solve(
        &self,
        strategy: Strategy,
        estimate: Estimate,
        builder: &Builder,
        limits: &Limits,
    ) -> Result<Answer<Move, u32>, SolveError> {
        let mut search = |heuristic: &dyn Heuristic<Self>, limits: &Limits| {
            Ok(strategy.run(self, heuristic, limits)?.into())
        };
        if strategy.is_informed() {
            self.guide(estimate, builder, limits, &mut search)
        } else {
            search(&Zero, limits)
        }
    }

    /// [`solve`](Self::solve), telling `on_expand` each expanded state and its estimate.
    /// [`Estimate::Auto`] means the tables here, so that the trace is of one search.
    ///
    /// # Errors
    ///
    /// Unless `strategy` is greedy search or A*.
    pub fn solve_traced(
        &self,
        strategy: Strategy,
        estimate: Estimate,
        builder: &Builder,
        limits: &Limits,
        mut on_expand: impl FnMut(Shelter, u32),
    ) -> Result<Answer<Move, u32>, SolveError> {
        if !matches!(strategy, Strategy::Greedy | Strategy::AStar) {
            return Err(SolveError::Untraceable(strategy));
        }
        let estimate = if estimate == Estimate::Auto { Estimate::Tables } else { estimate };
        self.guide(estimate, builder, limits, &mut |heuristic, limits| {
            let observe = |event: Event<'_, Shelter, u32>| {
                if let Event::Expanded { state, .. } = event {
                    on_expand(*state, heuristic.estimate(self, state));
                }
            };
            let report = if strategy == Strategy::Greedy {
                greedy(self, heuristic).limits(limits.clone()).on_event(observe).run()
            } else {
                astar(self, heuristic).limits(limits.clone()).on_event(observe).run()
            };
            Ok(report?.into())
        })
    }

    /// Calls `visit` with the level and the state, for each state of the first `count` levels.
    /// Level 0 is the start, and a state is on the level of the fewest moves that reach it.
    ///
    /// Gives the limit that cut the list short, if one did.
    ///
    /// # Errors
    ///
    /// See [`SolveError`].
    pub fn levels(
        &self,
        count: u32,
        limits: &Limits,
        mut visit: impl FnMut(u32, Shelter),
    ) -> Result<Option<Limit>, SolveError> {
        let Some(last) = count.checked_sub(1) else { return Ok(None) };
        let steps = |shelter: &Shelter| {
            let mut steps = Vec::new();
            self.successors(shelter, |_, next, cost| steps.push((next, cost)));
            steps
        };
        let without_goal = problem::from_fn(self.start(), steps, |_| false);
        let search = ucs(&without_goal).tie_break(TieBreak::InsertionOrder).max_cost(last);
        let mut search = search.limits(limits.clone()).on_event(|event| {
            if let Event::Expanded { state, cost } = event {
                visit(cost, *state);
            }
        });
        Ok(search.run()?.limit().filter(|&limit| limit != Limit::Cost))
    }

    /// Runs `search` with the heuristic that `estimate` names.
    fn guide(
        &self,
        estimate: Estimate,
        builder: &Builder,
        limits: &Limits,
        search: &mut Searcher<'_>,
    ) -> Result<Found, SolveError> {
        match estimate {
            Estimate::Displaced => search(&Displaced, limits),
            Estimate::Walking => search(&Walking, limits),
            Estimate::Tables => self.guide_by_tables(builder, limits, search),
            Estimate::Auto if limits.expansions().is_some_and(|most| most <= EASY_EXPANSIONS) => {
                self.guide_by_tables(builder, limits, search)
            }
            Estimate::Auto => {
                let began = Instant::now();
                let quick = search(&Walking, &limits.clone().max_expansions(EASY_EXPANSIONS))?;
                if matches!(quick.limit(), None | Some(Limit::Time | Limit::Cancelled)) {
                    return Ok(quick);
                }
                let left = limits.after(began.elapsed(), quick.stats().expanded);
                Ok(combine(quick, self.guide_by_tables(builder, &left, search)?))
            }
        }
    }

    fn guide_by_tables(
        &self,
        builder: &Builder,
        limits: &Limits,
        search: &mut Searcher<'_>,
    ) -> Result<Found, SolveError> {
        let began = Instant::now();
        let tables = match Tables::build(self.rule(), builder, limits) {
            Err(BuildError::Stopped(limit)) => {
                return Ok(Answer::stopped(limit, Walking.estimate(self, &self.start())));
            }
            built => built?,
        };
        search(&tables, &tables.leave(&limits.after(began.elapsed(), 0)))
    }
}

/// The better plan and the better bound of two searches, with the work of both.
fn combine(first: Found, second: Found) -> Found {
    let (stats, limit) = (first.stats().then(second.stats()), second.limit());
    let bound = first.lower_bound().max(second.lower_bound());
    let price = |found: &Found| found.cost().unwrap_or(u32::MAX);
    let better = if price(&first) < price(&second) { first } else { second };
    better.with_stats(stats).with_limit(limit).with_lower_bound(bound)
}
