//! Searching with any method, and with tables where they pay.

use super::{
    Answer, Displaced, Method, Shelter, Soldiers, Tables, Walking, estimate::moves_between,
};
use crate::{
    Event, Heuristic, Limit, Limits, Observer, Problem, SearchError, astar,
    domains::{drawing::Drawing, names::named},
    greedy,
    heuristic::{self, Zero},
    precomputed::{BuildError, Builder},
    search::{Portfolio, ReportOf, Strategy},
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

type Searched = Result<ReportOf<Soldiers>, SearchError>;

/// [`run_method`]. Only [`Solver::method`] names it, so a program that never chooses a method does
/// not compile them all.
type MethodRunner = fn(
    Method,
    &Soldiers,
    &dyn Heuristic<Soldiers>,
    Limits,
    &mut dyn Observer<Shelter, u32>,
) -> Searched;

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
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Solver {
    method: Option<(Method, MethodRunner)>,
    estimate: Estimate,
    builder: Builder,
}

impl Solver {
    /// A solver with the default method and heuristic, no threads and no cache.
    pub fn new() -> Self {
        Self::default()
    }

    /// Runs this [`Method`], or this [`Strategy`].
    pub fn method(self, method: impl Into<Method>) -> Self {
        Self { method: Some((method.into(), run_method)), ..self }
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
    #[inline]
    pub fn solve(&self, soldiers: &Soldiers, limits: &Limits) -> Result<Answer, SolveError> {
        self.answer(soldiers, limits, &mut Drawing::unwanted())
    }

    /// [`solve`](Self::solve), with the first `max_nodes` nodes of its last search as Graphviz DOT:
    /// see [`SearchTree`](crate::search::SearchTree).
    ///
    /// ```
    /// use heurist::Limits;
    /// use heurist::domains::soldiers::{Rule, Shelter, Soldiers, Solver};
    ///
    /// let soldiers = Soldiers::new(Shelter::B, Rule::Slide);
    /// let (_, dot) = Solver::new().solve_with_tree(&soldiers, &Limits::new(), 100)?;
    /// assert!(dot.contains(&Shelter::B.to_string()));
    /// # Ok::<(), heurist::domains::soldiers::SolveError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// See [`SolveError`].
    #[inline]
    pub fn solve_with_tree(
        &self,
        soldiers: &Soldiers,
        limits: &Limits,
        max_nodes: usize,
    ) -> Result<(Answer, String), SolveError> {
        Drawing::of(max_nodes, |drawing| self.answer(soldiers, limits, drawing))
    }

    #[inline]
    fn answer(
        &self,
        soldiers: &Soldiers,
        limits: &Limits,
        drawing: &mut Drawing,
    ) -> Result<Answer, SolveError> {
        self.with_heuristic(soldiers, self.estimate, limits, |h, limits| {
            let label = |at: &Shelter| self.chosen().label(at, || h.estimate(soldiers, at));
            drawing.record(label, |observer| match self.method {
                Some((method, run)) => run(method, soldiers, h, limits, observer),
                None => astar(soldiers, h).limits(limits).observer(observer).run(),
            })
        })
    }

    fn chosen(&self) -> Method {
        self.method.map_or(Strategy::AStar.into(), |(method, _)| method)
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
        let method = self.chosen();
        let Method::Plain(strategy @ (Strategy::Greedy | Strategy::AStar)) = method else {
            return Err(SolveError::Untraceable(method));
        };
        let estimate =
            if self.estimate == Estimate::Auto { Estimate::Tables } else { self.estimate };
        self.with_heuristic(soldiers, estimate, limits, |heuristic, limits| {
            let observe = |event: Event<'_, Shelter, u32>| {
                if let Event::Expanded { state, .. } = event {
                    on_expand(*state, heuristic.estimate(soldiers, state));
                }
            };
            if strategy == Strategy::Greedy {
                greedy(soldiers, heuristic).limits(limits).on_event(observe).run()
            } else {
                astar(soldiers, heuristic).limits(limits).on_event(observe).run()
            }
        })
    }

    /// Runs `search` with the heuristic that `estimate` names: twice, if `Auto` needs the tables.
    fn with_heuristic(
        &self,
        soldiers: &Soldiers,
        estimate: Estimate,
        limits: &Limits,
        mut search: impl FnMut(&dyn Heuristic<Soldiers>, Limits) -> Searched,
    ) -> Result<Answer, SolveError> {
        let mut portfolio = Portfolio::start(limits.clone());
        match estimate {
            _ if !self.chosen().is_informed() => return Ok(search(&Zero, limits.clone())?.into()),
            Estimate::Displaced => return Ok(search(&Displaced, limits.clone())?.into()),
            Estimate::Walking => return Ok(search(&Walking, limits.clone())?.into()),
            Estimate::Auto if limits.expansions().is_none_or(|most| most > EASY_EXPANSIONS) => {
                let report = search(&Walking, limits.clone().max_expansions(EASY_EXPANSIONS))?;
                if let None | Some(Limit::Time | Limit::Cancelled) = portfolio.record(report) {
                    return Ok(portfolio.into());
                }
            }
            Estimate::Auto | Estimate::Tables => {}
        }
        match Tables::build(soldiers.rule(), &self.builder, &portfolio.budget().left()) {
            Ok(tables) => {
                portfolio.budget_mut().reserve(tables.bytes());
                portfolio.record(search(&tables, portfolio.budget().left())?);
            }
            Err(BuildError::Stopped(limit)) => {
                portfolio.raise_lower_bound(Walking.estimate(soldiers, &soldiers.start()));
                portfolio.note_limit(limit);
            }
            Err(error) => return Err(error.into()),
        }
        Ok(portfolio.into())
    }
}

#[inline]
fn run_method(
    method: Method,
    soldiers: &Soldiers,
    to_goal: &dyn Heuristic<Soldiers>,
    limits: Limits,
    observer: &mut dyn Observer<Shelter, u32>,
) -> Searched {
    let from_start = heuristic::from_fn(|&to| moves_between(soldiers.rule(), soldiers.start(), to));
    method.run(soldiers, to_goal, from_start, limits, observer)
}
