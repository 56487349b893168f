//! The best plan and the best bound of several searches on one problem.

use alloc::vec::Vec;

use super::{Algorithm, Budget, Limit, Limits, Observer, Outcome, Report, Search, SearchError};
use crate::{
    cost::Cost,
    problem::{Problem, ProblemRef},
};

/// Several searches on one problem under one [`Budget`], with the best plan and bound between them.
/// A plan is a list of actions `A`, and has a cost `C`.
///
/// The outcome is derived, and cannot be set: a plan is optimal only when the lower bound has
/// reached its cost, and the problem is unsolvable only when the bound is infinite. A bound above
/// the cost of a known plan is false, and is discarded.
///
/// [`run`](Self::run) and [`record`](Self::record) believe a search's bound, so they are for
/// searches of the whole problem with admissible heuristics. Run any other search on
/// [the budget](Self::budget_mut), and [`offer`](Self::offer) its plan.
///
/// ```
/// use heurist::{Limits, dfs, problem, search::Portfolio, ucs};
///
/// let hops = |&n: &u32| [(n + 3, 3), (n + 1, 2)].into_iter().filter(|hop| hop.0 <= 30);
/// let problem = problem::from_fn(0, hops, |&n| n == 30);
/// let (mut quick, mut exact) = (dfs(&problem), ucs(&problem));
///
/// let mut portfolio = Portfolio::start(Limits::new().max_expansions(1000));
/// let turn = Limits::new().max_expansions(10);
/// while !portfolio.is_done() {
///     portfolio.run(&mut quick, &turn)?;
///     portfolio.run(&mut exact, &turn)?;
/// }
/// assert_eq!((portfolio.cost(), portfolio.is_optimal()), (Some(30), true));
/// # Ok::<(), heurist::SearchError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Portfolio<A, C> {
    budget: Budget,
    best: Option<(Vec<A>, C)>,
    lower_bound: C,
    last_limit: Option<Limit>,
}

impl<A, C: Cost> Portfolio<A, C> {
    /// Starts the time of `limits` now, with no plan and a bound of zero.
    #[must_use]
    pub fn start(limits: Limits) -> Self {
        Self { budget: Budget::start(limits), best: None, lower_bound: C::ZERO, last_limit: None }
    }

    /// What is left and what is spent.
    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    /// The budget, for work whose result the portfolio should not take as it is.
    ///
    /// ```
    /// use heurist::{Limits, problem, search::Portfolio, ucs};
    ///
    /// let mut portfolio = Portfolio::<(), u32>::start(Limits::new().max_expansions(100).memory_limit(1 << 20));
    /// let budget = portfolio.budget_mut();
    /// let subproblem = problem::from_fn(0, |&n| [(n + 1, 1)], |&n| n == 30);
    /// budget.spend(ucs(&subproblem).limits(budget.at_most(&Limits::new().max_expansions(50))).run()?.stats());
    /// budget.reserve(1 << 19);
    /// assert_eq!((budget.left().expansions(), budget.left().memory()), (Some(70), Some(1 << 19)));
    /// assert_eq!(budget.interrupted(), None);
    /// # Ok::<(), heurist::SearchError>(())
    /// ```
    pub fn budget_mut(&mut self) -> &mut Budget {
        &mut self.budget
    }

    /// Gives `search` a turn as [`Budget::run`] does, and takes in its plan and its bound.
    /// Returns the limit that stopped it, if one did.
    ///
    /// # Errors
    ///
    /// As for [`Search::run`].
    pub fn run<P, R, G, O>(
        &mut self,
        search: &mut Search<R, G, O>,
        turn: &Limits,
    ) -> Result<Option<Limit>, SearchError>
    where
        P: Problem<Action = A, Cost = C>,
        R: ProblemRef<Problem = P>,
        G: Algorithm<P>,
        O: Observer<P::State, C>,
    {
        let report = self.budget.run(search, turn)?;
        Ok(self.merge(report))
    }

    /// Takes in the plan, the bound and all the work of a search that was run elsewhere, such as by
    /// [`Strategy::run`](super::Strategy::run). Returns the limit that stopped it, if one did.
    ///
    /// ```
    /// use heurist::{Limit, Limits, Outcome, problem, search::Portfolio, ucs};
    ///
    /// let line = problem::from_fn(0, |&n| [("step", n + 1, 2), ("leap", n + 9, 15)], |&n| n == 9);
    /// let mut portfolio = Portfolio::start(Limits::new());
    /// portfolio.record(ucs(&line).max_expansions(3).run()?);
    /// assert_eq!(portfolio.outcome(), Outcome::Stopped(Limit::Expansions));
    /// assert!(portfolio.lower_bound() >= 4 && portfolio.budget().spent().expanded == 3);
    /// # Ok::<(), heurist::SearchError>(())
    /// ```
    pub fn record<S>(&mut self, report: Report<S, A, C>) -> Option<Limit> {
        self.budget.spend(report.stats());
        self.merge(report)
    }

    fn merge<S>(&mut self, report: Report<S, A, C>) -> Option<Limit> {
        // A stopped search has an infinite bound if all that is left overflows, which is no proof.
        let is_stopped = matches!(report.outcome(), Outcome::Stopped(_));
        let bound = Some(report.lower_bound()).filter(|&bound| !is_stopped || bound < C::INFINITY);
        self.last_limit = report.limit();
        // Where steps may be negative, the bound of zero that a portfolio begins with does not hold.
        if report.lower_bound() < C::ZERO && self.lower_bound == C::ZERO {
            self.lower_bound = C::LOWEST;
        }
        if let Some(solution) = report.into_solution() {
            let (_, actions, cost) = solution.into_parts();
            self.offer(actions, cost);
        }
        self.raise_lower_bound(bound.unwrap_or(C::ZERO));
        self.last_limit
    }

    /// Keeps this plan if it is cheaper than the best so far.
    ///
    /// ```
    /// use heurist::{Limit, Limits, search::Portfolio};
    ///
    /// let mut portfolio = Portfolio::start(Limits::new());
    /// portfolio.offer(vec!["leap"], 15);
    /// portfolio.note_limit(Limit::Memory);
    /// assert_eq!((portfolio.limit(), portfolio.is_optimal()), (Some(Limit::Memory), false));
    ///
    /// portfolio.raise_lower_bound(15);
    /// assert_eq!((portfolio.limit(), portfolio.is_optimal()), (None, true));
    /// assert_eq!(portfolio.into_actions(), Some(vec!["leap"]));
    /// ```
    pub fn offer(&mut self, actions: Vec<A>, cost: C) {
        if cost < self.cost().unwrap_or(C::INFINITY) {
            self.best = Some((actions, cost));
            if self.is_refuted(self.lower_bound) {
                self.lower_bound = if cost < C::ZERO { C::LOWEST } else { C::ZERO };
            }
        }
    }

    /// Takes in the caller's proof that no plan costs less than `bound`. With [`Cost::INFINITY`],
    /// that is a proof that there is no plan.
    pub fn raise_lower_bound(&mut self, bound: C) {
        if bound > self.lower_bound && !self.is_refuted(bound) {
            self.lower_bound = bound;
        }
    }

    /// Whether the best plan is cheaper than `bound` by more than the rounding of its sum.
    fn is_refuted(&self, bound: C) -> bool {
        self.best.as_ref().is_some_and(|(actions, cost)| {
            let rounding = C::ROUNDING * (actions.len() + 1) as f64;
            *cost < bound && cost.scale(1.0 + rounding) < bound
        })
    }

    /// Notes that `limit` stopped work that the portfolio did not see, such as building a table.
    pub fn note_limit(&mut self, limit: Limit) {
        self.last_limit = Some(limit);
    }

    /// Whether the answer is proven or the budget is [exhausted](Budget::exhausted).
    ///
    /// Searches can also end short of both, as at the memory limit. A loop that resumes them must
    /// look at the limit that [`run`](Self::run) returns, too.
    pub fn is_done(&self) -> bool {
        self.is_proven() || self.budget.exhausted().is_some()
    }

    fn is_proven(&self) -> bool {
        self.cost().unwrap_or(C::INFINITY) <= self.lower_bound
    }

    /// How the work stands. With a plan it is solved, even if a limit cut the proof short.
    pub fn outcome(&self) -> Outcome {
        match self.best {
            Some(_) => Outcome::Solved,
            None if self.is_proven() => Outcome::Unsolvable,
            None => Outcome::Stopped(self.limit().unwrap_or(Limit::NotRun)),
        }
    }

    /// The limit that stands in the way of a proof: the budget's, or else that of the last work.
    pub fn limit(&self) -> Option<Limit> {
        if self.is_proven() { None } else { self.budget.exhausted().or(self.last_limit) }
    }

    /// The cost of the best plan.
    pub fn cost(&self) -> Option<C> {
        self.best.as_ref().map(|&(_, cost)| cost)
    }

    /// A cost that no plan goes below.
    pub fn lower_bound(&self) -> C {
        self.cost().filter(|&cost| cost < self.lower_bound).unwrap_or(self.lower_bound)
    }

    /// Whether there is a plan and it is proven that none is cheaper.
    pub fn is_optimal(&self) -> bool {
        self.best.is_some() && self.is_proven()
    }

    /// The best plan.
    pub fn into_actions(self) -> Option<Vec<A>> {
        self.best.map(|(actions, _)| actions)
    }
}
