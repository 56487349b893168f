//! Runs searches over macro actions under one set of limits, and turns their results into legal
//! plans and proven bounds.

use std::{cell::RefCell, rc::Rc};

use super::{
    error::SolveError,
    macro_actions::{MacroAction, SuccessorModel},
    node::Node,
    refinement,
    rules::{Action, PlanCost},
    subproblem::{Method, RankedCost, Shared, Subproblem},
};
use crate::{
    Cost, Event, Limit, Limits, Observer, Report, SearchError, Stats, astar, bfs, dfs,
    domains::drawing::Drawing,
    greedy, heuristic, iddfs,
    search::{Budget, Portfolio, SearchTree},
};

/// Paths cross all the time, so iterative deepening is hopeless without a table.
pub(super) const TRANSPOSITIONS: usize = 1 << 23;

/// What [`Grid::solve`](super::Grid::solve) answers: the actions, and their deaths and kills.
pub type Answer = crate::domains::Answer<Action, PlanCost>;

/// What a time slice of a search has shown.
#[derive(Clone, Debug)]
pub(super) enum Verdict {
    /// A legal plan and its cost. The portfolio has been offered it.
    Plan(Vec<Action>, PlanCost),
    /// It is proven that there is no plan of the kind that was sought.
    Refuted,
    /// The search has ended with neither: a restriction had no plan, or a relaxation's was illegal.
    Inconclusive,
    Paused(Limit),
}

type Resume<'s> = dyn FnMut(&mut Budget, &Limits) -> Result<Report<Node, MacroAction, RankedCost>, SearchError>
    + 's;

/// A search that can be resumed, whatever its algorithm.
pub(super) struct Subsearch<'s> {
    method: Method,
    model: SuccessorModel,
    resume: Box<Resume<'s>>,
    /// What the search's observer has recorded, if a drawing is wanted.
    tree: Option<Rc<RefCell<SearchTree<Node, RankedCost>>>>,
    pub stats: Stats,
}

#[derive(Debug)]
pub(super) struct Planner<'s, 'a> {
    pub shared: &'s Shared<'a>,
    pub portfolio: Portfolio<Action, PlanCost>,
    pub drawing: &'s mut Drawing,
}

impl<'s> Planner<'s, '_> {
    /// A search that has not begun.
    #[inline]
    pub fn subsearch(&self, method: Method, model: SuccessorModel) -> Subsearch<'s> {
        let tree = self.drawing.new_tree().map(|tree| Rc::new(RefCell::new(tree)));
        let recorder = tree.clone();
        let record = move |event: Event<'_, Node, RankedCost>| {
            if let Some(tree) = &recorder {
                tree.borrow_mut().observe(event);
            }
        };
        macro_rules! boxed {
            ($search:expr) => {{
                let mut search = $search.on_event(record);
                Box::new(move |budget, slice| budget.run(&mut search, slice))
            }};
        }
        let problem = Subproblem { shared: self.shared, method, model };
        let h = heuristic::from_fn(move |node: &Node| problem.estimate(node));
        let problem = Box::new(problem);
        let resume: Box<Resume<'_>> = match method {
            Method::BreadthFirst => boxed!(bfs(problem).dominance()),
            Method::DepthFirst => boxed!(dfs(problem).dominance()),
            Method::IterativeDeepening => {
                boxed!(iddfs(problem).transposition_table(TRANSPOSITIONS))
            }
            // Uniform-cost search is A* with h = 0.
            Method::UniformCost | Method::AStar(_) => boxed!(astar(problem, h).dominance()),
            Method::Greedy(_) | Method::Bounded(_) => boxed!(greedy(problem, h).dominance()),
        };
        Subsearch { method, model, resume, tree, stats: Stats::default() }
    }

    /// Runs `method` in one successor model after another, until there is a legal plan or a proof.
    #[inline]
    pub fn solve(mut self, method: Method) -> Result<Answer, SolveError> {
        // Where any plan will do, lazy kills are the quickest way to one.
        let first = (!method.is_optimal()).then_some(SuccessorModel::LazyKills);
        let models = first.into_iter().chain(SuccessorModel::FALLBACKS);
        for model in models.filter(|&model| self.shared.allows(model)) {
            match self.resume(&mut self.subsearch(method, model), u64::MAX, 0)? {
                Verdict::Inconclusive => continue,
                Verdict::Paused(limit) => return self.finish(Some(limit)),
                Verdict::Refuted => self.portfolio.raise_lower_bound(PlanCost::INFINITY),
                Verdict::Plan(..) => {}
            }
            break;
        }
        self.finish(None)
    }

    /// Gives `search` a time slice of so many `expansions`, while paused searches hold `bytes_held`.
    #[inline]
    pub fn resume(
        &mut self,
        search: &mut Subsearch<'_>,
        expansions: u64,
        bytes_held: usize,
    ) -> Result<Verdict, SolveError> {
        let (grid, model, budget) = (self.shared.grid, search.model, self.portfolio.budget_mut());
        let memory = budget.left().memory().unwrap_or(usize::MAX).saturating_sub(bytes_held);
        let slice = Limits::new().max_expansions(expansions).memory_limit(memory);
        let report = (search.resume)(budget, &slice)?;
        search.stats = report.stats();
        budget
            .spend(Stats { peak_bytes: search.stats.peak_bytes + bytes_held, ..Stats::default() });

        if self.portfolio.cost().is_none() {
            self.draw(search);
        }

        let must_be_optimal = search.method.is_optimal();
        if must_be_optimal && model.is_complete() {
            self.portfolio.raise_lower_bound(report.lower_bound().0);
        }
        let plan = match (report.solution(), report.limit()) {
            (None, Some(limit)) => return Ok(Verdict::Paused(limit)),
            (None, None) if model.is_complete() => return Ok(Verdict::Refuted),
            (None, None) => None,
            (Some(_), _) if model.relaxes_kills() => None,
            // The optimum of a restriction counts only if it meets the bound of a relaxation.
            (Some(path), _) if must_be_optimal && path.cost().0 > self.portfolio.lower_bound() => {
                None
            }
            (Some(path), _) if model == SuccessorModel::SingleActions => {
                Some(path.actions().iter().flatten().map(|&(action, _)| action).collect())
            }
            (Some(path), _) => refinement::refine(grid, path, self.portfolio.budget())?,
        };
        let Some(plan) = plan else { return Ok(Verdict::Inconclusive) };
        let cost = grid.replay(&plan)?.cost();
        self.portfolio.offer(plan.clone(), cost);
        self.draw(search);
        Ok(Verdict::Plan(plan, cost))
    }

    fn draw(&mut self, search: &Subsearch<'_>) {
        if let Some(tree) = &search.tree {
            let label = |node: &Node| self.shared.grid.describe_node(node);
            self.drawing.draw(&tree.borrow(), label, |(g, _)| format!("{g:?}"));
        }
    }

    /// The answer, with the best plan shortened. `limit` is what cut the work short, if anything.
    #[inline]
    pub fn finish(mut self, limit: Option<Limit>) -> Result<Answer, SolveError> {
        limit.into_iter().for_each(|limit| self.portfolio.note_limit(limit));
        let (grid, budget) = (self.shared.grid, self.portfolio.budget().clone());
        let answer = Answer::from(self.portfolio);
        if answer.cost().is_none() {
            return Ok(answer);
        }
        let plan = refinement::shorten(&grid.replay(answer.actions())?, &budget)?;
        let cost = grid.replay(&plan)?.cost();
        Ok(Answer::solved(plan, cost, answer.lower_bound())
            .with_limit(limit)
            .with_stats(answer.stats()))
    }
}
