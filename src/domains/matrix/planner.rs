//! Searches over errands, with shared bounds and limits, that end in legal plans.

use std::cell::RefCell;

use super::{
    Action, Estimate, Grid, SolveError, Toll,
    bounds::{Bounds, Watch},
    errands::{Errands, Gait, Node, Score},
    estimate::chores,
    footwork,
};
use crate::{
    Cost, Limit, Limits, Problem, SearchError, Stats, astar, dfs, domains::Answer, greedy,
    heuristic, problem::Dominance, search::ReportOf,
};

/// Which search to run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Method {
    DepthFirst,
    Greedy(Estimate),
    AStar(Estimate),
    /// For a plan that is charged exactly these deaths, and at most these kills. Any plan with fewer
    /// deaths qualifies too, since one who is collected may well survive.
    Within(Toll),
}

/// How a search ended.
#[derive(Clone, Debug)]
pub(super) enum Finding {
    /// A legal plan with its toll, and what A* has proven of every plan.
    Plan(Vec<Action>, Toll, Toll),
    /// It is proven that there is no such plan.
    Nothing,
    /// With what A* has proven of every plan.
    Stopped(Limit, Toll),
}

#[derive(Debug)]
pub(super) struct Planner<'a> {
    pub grid: &'a Grid,
    bounds: RefCell<Bounds<'a>>,
    watch: Watch,
    pub stats: Stats,
}

impl<'a> Planner<'a> {
    pub fn new(grid: &'a Grid, limits: &Limits) -> Self {
        let watch = Watch::start(limits);
        let bounds = RefCell::new(Bounds::new(grid, watch.clone()));
        Self { grid, bounds, watch, stats: Stats::default() }
    }

    /// The answer of one search.
    pub fn answer(mut self, method: Method) -> Result<Answer<Action, Toll>, SolveError> {
        let answer = match self.find(method, u64::MAX)? {
            Finding::Plan(plan, _, bound) => return self.finish(plan, bound),
            Finding::Nothing => Answer::unsolvable(),
            Finding::Stopped(limit, bound) => Answer::stopped(limit, bound),
        };
        Ok(answer.with_stats(self.stats))
    }

    /// Shortens `plan`, and checks it by the rules.
    pub fn finish(
        &self,
        plan: Vec<Action>,
        bound: Toll,
    ) -> Result<Answer<Action, Toll>, SolveError> {
        let plan = footwork::shorten(self.grid, plan, &self.remaining())?;
        let toll = self.grid.replay(&plan)?.toll();
        Ok(Answer::solved(plan, toll, bound).with_stats(self.stats))
    }

    /// The caller's limit that has been reached, other than on memory.
    pub fn exhausted(&self) -> Option<Limit> {
        let expansions = self.remaining().expansions().filter(|&left| left == 0);
        self.watch.passed().or(expansions.map(|_| Limit::Expansions))
    }

    fn remaining(&self) -> Limits {
        self.watch.for_search(self.stats.expanded)
    }

    /// Searches in each gait, for at most `effort` expansions, until the result holds by the rules.
    pub fn find(&mut self, method: Method, effort: u64) -> Result<Finding, SolveError> {
        let mut bound = Toll::ZERO;
        for gait in [Gait::Standing, Gait::Pacing, Gait::Stepping] {
            let report = self.search(method, gait, effort)?;
            self.stats = self.stats.then(report.stats());
            let is_astar = matches!(method, Method::AStar(_));
            let is_proof = gait != Gait::Pacing;
            if is_astar && is_proof {
                bound = bound.max(report.lower_bound().0);
            }
            let plan = match (report.solution(), report.limit()) {
                (None, Some(limit)) => return Ok(Finding::Stopped(limit, bound)),
                (None, None) if is_proof => return Ok(Finding::Nothing),
                (None, None) => None,
                (Some(found), _) if is_astar && found.cost().0 > bound => None,
                (Some(found), _) if gait == Gait::Stepping => {
                    Some(found.actions().iter().flatten().copied().collect())
                }
                (Some(found), _) => {
                    footwork::walk(self.grid, found.states(), found.actions(), &self.remaining())?
                }
            };
            if let Some(plan) = plan {
                let toll = self.grid.replay(&plan)?.toll();
                return Ok(Finding::Plan(plan, toll, bound));
            }
        }
        Err(SearchError::MissingStep.into())
    }

    fn search(
        &self,
        method: Method,
        gait: Gait,
        effort: u64,
    ) -> Result<ReportOf<Errands<'a>>, SearchError> {
        let limits = self.remaining();
        let effort = limits.expansions().map_or(effort, |left| left.min(effort));
        let limits = limits.max_expansions(effort);
        let with_fates = matches!(method, Method::AStar(_) | Method::Within(_));
        let errands = Errands { grid: self.grid, gait, with_fates };
        let guide = heuristic::from_fn(|node: &Node| self.guide(method, node));
        match method {
            Method::DepthFirst => {
                dfs(&Hopeful { errands, planner: self }).dominance().limits(limits).run()
            }
            Method::AStar(_) => astar(&errands, guide).dominance().limits(limits).run(),
            Method::Greedy(_) | Method::Within(_) => {
                greedy(&errands, guide).dominance().limits(limits).run()
            }
        }
    }

    /// The heuristic of `method`.
    fn guide(&self, method: Method, node: &Node) -> Score {
        let Node { state, fates, .. } = node;
        let bounds = &mut self.bounds.borrow_mut();
        let score = match method {
            Method::DepthFirst => bounds.outlook(state, fates).map(|_| Score::ZERO),
            Method::Greedy(estimate) => Some((estimate.of(bounds, state, fates), 0)),
            Method::AStar(estimate) => {
                let toll = estimate.of(bounds, state, fates);
                Some((toll, self.remoteness(node, toll.1)))
            }
            Method::Within(budget) => {
                let agents = affordable(bounds, node, budget);
                agents.map(|agents| (Toll::ZERO, self.remoteness(node, agents)))
            }
        };
        score.filter(|&(toll, _)| toll < Toll::INFINITY).unwrap_or(Score::INFINITY)
    }

    /// Orders nodes that are as good as each other: by what is left to do, then by the time taken.
    fn remoteness(&self, node: &Node, kills: u32) -> u32 {
        let Node { state, .. } = node;
        if self.grid.is_goal(state) {
            return 0;
        }
        let work = 1 + 2 * node.undecided().count_ones() + chores(state) + kills.min(1 << 10);
        let pills = self.grid.listing.pills.len() as u32 - state.pills.count_ones();
        let ticks = (10 * pills).saturating_add_signed(state.clock.elapsed.into());
        work << 12 | (ticks + 10 * u32::from(state.wounds))
    }
}

/// The other agents that must still be killed, unless it is proven that `budget` cannot be met.
fn affordable(bounds: &mut Bounds<'_>, node: &Node, budget: Toll) -> Option<u32> {
    let Node { state, fates, spent } = node;
    let deaths =
        budget.0.checked_sub(spent.0).filter(|&left| left <= node.undecided().count_ones())?;
    let kills = budget.1.checked_sub(spent.1)?;
    let outlook = bounds.outlook(state, fates).filter(|it| it.lost.count_ones() <= deaths)?;
    let spare = kills.checked_sub(outlook.turned).filter(|&spare| spare >= outlook.agents)?;
    bounds.allows(state, fates, 0, spare).then_some(outlook.agents)
}

/// The errands that Neo might survive, with those that get something done last: depth-first search
/// takes the last first, and would otherwise spend his health on every agent in sight.
struct Hopeful<'a, 'b> {
    errands: Errands<'a>,
    planner: &'b Planner<'a>,
}

impl Problem for Hopeful<'_, '_> {
    type State = Node;
    type Action = Option<Action>;
    type Cost = Score;

    fn start(&self) -> Node {
        self.errands.start()
    }

    fn is_goal(&self, node: &Node) -> bool {
        self.errands.is_goal(node)
    }

    fn successors(&self, node: &Node, mut visit: impl FnMut(Option<Action>, Node, Score)) {
        let mut steps = Vec::new();
        self.errands.successors(node, |action, next, cost| {
            if let Some(outlook) =
                self.planner.bounds.borrow_mut().outlook(&next.state, &next.fates)
            {
                let work = chores(&next.state) + outlook.agents;
                steps.push(((work, next.state.wounds, cost), action, next));
            }
        });
        steps.sort_by_key(|&(order, ..)| std::cmp::Reverse(order));
        steps.into_iter().for_each(|((.., cost), action, next)| visit(action, next, cost));
    }
}

impl<'a> Dominance for Hopeful<'a, '_> {
    type Key = <Errands<'a> as Dominance>::Key;

    fn key(&self, node: &Node) -> Self::Key {
        self.errands.key(node)
    }

    fn dominates(&self, better: &Node, worse: &Node) -> bool {
        self.errands.dominates(better, worse)
    }
}
