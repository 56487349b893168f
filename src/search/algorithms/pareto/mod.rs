//! Trade-offs between two costs.

mod search;

use core::iter::FusedIterator;

pub use search::ParetoSearch;

use crate::{
    cost::Cost,
    heuristic::Heuristic,
    problem::{Problem, ProblemRef},
    search::{Observer, Search, SearchError, SolutionOf},
};

/// The Pareto front of a problem whose costs are pairs, such as time and toll, by BOA*.
///
/// The front has a plan for each pair of costs that no other plan matches in both parts and beats in
/// one. Ask for its [`points`](Search::points). The report holds the one with the lowest first part,
/// and is solved once the front is complete.
///
/// Each part of the `heuristic` must be admissible for that part alone; [`Zero`](crate::heuristic::Zero)
/// is. Check that with [`admissible_parts`](crate::verify::Verifier::admissible_parts), since plain
/// `admissible` passes pairs that make this search wrong. It is fastest if both parts are consistent.
///
/// | | |
/// |---|---|
/// | Complete | On finite spaces |
/// | Optimal | Yes: every point is on the front, also at a limit |
/// | Time | The paths that no other path to their state dominates, which can be exponentially many |
/// | Memory | The same |
///
/// Choose it when neither cost simply outranks the other. For one plan, see [`cheapest_within`].
///
/// ```
/// use heurist::{heuristic::Zero, pareto, problem};
///
/// let roads = |&at: &u32| [("toll", at + 1, (1, 5)), ("free", at + 1, (3, 0))];
/// let trip = problem::from_fn(0, roads, |&at| at == 2);
/// let mut front = Vec::new();
/// for plan in pareto(&trip, Zero).points() {
///     front.push(plan?.cost());
/// }
/// assert_eq!(front, [(2, 10), (4, 5), (6, 0)]);
/// # Ok::<(), heurist::SearchError>(())
/// ```
pub fn pareto<P, R, H, A, B>(problem: R, heuristic: H) -> Search<R, ParetoSearch<P, H, B>>
where
    P: Problem<Cost = (A, B)>,
    R: ProblemRef<Problem = P>,
    H: Heuristic<P>,
    A: Cost,
    B: Cost,
{
    Search::new(problem, ParetoSearch::new(heuristic, None))
}

/// The plan with the lowest first cost among those whose second cost is at most `budget`.
///
/// The budget is part of the problem: the report's claims are about the plans within it, so without
/// such a plan the outcome is "unsolvable". It is [`pareto`] up to the first point within the budget,
/// and has the same needs and guarantees.
///
/// The budget is only ever spent: a negative cost is an error in either part. A resource that
/// refills, such as a battery's charge, belongs in the state. Search that problem by
/// [`astar`](crate::astar) with [`dominance`](Search::dominance), an option that this search lacks.
///
/// ```
/// use heurist::{cheapest_within, heuristic::Zero, problem};
///
/// let roads = |&at: &u32| [("toll", at + 1, (1, 5)), ("free", at + 1, (3, 0))];
/// let trip = problem::from_fn(0, roads, |&at| at == 2);
/// let report = cheapest_within(&trip, Zero, 7).run()?;
/// assert_eq!((report.cost(), report.is_optimal()), (Some((4, 5)), true));
/// # Ok::<(), heurist::SearchError>(())
/// ```
pub fn cheapest_within<P, R, H, A, B>(
    problem: R,
    heuristic: H,
    budget: B,
) -> Search<R, ParetoSearch<P, H, B>>
where
    P: Problem<Cost = (A, B)>,
    R: ProblemRef<Problem = P>,
    H: Heuristic<P>,
    A: Cost,
    B: Cost,
{
    Search::new(problem, ParetoSearch::new(heuristic, Some(budget)))
}

/// The results of [`pareto`].
impl<P: Problem, R: ProblemRef<Problem = P>, H, B, O> Search<R, ParetoSearch<P, H, B>, O> {
    /// Yields a plan for each point of the front, by rising first cost, and searches only as far as
    /// it is asked to.
    ///
    /// The limits hold for the whole iteration. If one ends it, the search is not
    /// [done](Self::is_done), and calling this again goes on with the next point.
    pub fn points(&mut self) -> Points<'_, R, ParetoSearch<P, H, B>, O> {
        self.status.start_run(&self.limits, None);
        Points { search: self, has_stopped: false }
    }
}

/// The iterator that [`Search::points`] returns.
#[derive(Debug)]
#[must_use = "iterators are lazy"]
pub struct Points<'s, R: ProblemRef, A, O = ()> {
    search: &'s mut Search<R, A, O>,
    has_stopped: bool,
}

impl<P, R, H, A, B, O> Iterator for Points<'_, R, ParetoSearch<P, H, B>, O>
where
    P: Problem<Cost = (A, B)>,
    R: ProblemRef<Problem = P>,
    H: Heuristic<P>,
    A: Cost,
    B: Cost,
    O: Observer<P::State, P::Cost>,
{
    type Item = Result<SolutionOf<P>, SearchError>;

    fn next(&mut self) -> Option<Self::Item> {
        let search = &mut *self.search;
        let has_point = |search: &Search<R, ParetoSearch<P, H, B>, O>| {
            search.has_begun() && search.algorithm().has_new_point()
        };
        if !has_point(search) && !self.has_stopped {
            search.runner.algorithm.pauses_at_points = true;
            let result = search.status.run(&search.problem, &mut search.runner);
            search.runner.algorithm.pauses_at_points = false;
            self.has_stopped = !has_point(search);
            if let Err(error) = result {
                return Some(Err(error));
            }
        }
        has_point(search).then(|| search.runner.algorithm.take_point(&search.problem))
    }
}

impl<R: ProblemRef, A, O> FusedIterator for Points<'_, R, A, O> where Self: Iterator {}
