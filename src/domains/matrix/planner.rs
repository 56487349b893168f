//! Searches over errands, with shared bounds and limits, that end in legal plans.

use std::cell::{Cell, RefCell};

use super::{
    Action, Estimate, Grid, SolveError, State, Toll,
    bounds::{Bounds, Outlook, Watch},
    breaches::Breaches,
    errands::{Errand, Errands, Gait, Node, Score},
    estimate::chores,
    footwork,
};
use crate::{
    Cost, Limit, Limits, Problem, Report, SearchError, Stats, astar, dfs, domains::Answer, greedy,
    heuristic, problem::Dominance,
};

/// The kills of a budget that does not limit them.
pub(super) const ANY_KILLS: u32 = u32::MAX;
/// How much further from a plan a node counts for each wound that the whole plan will cost Neo.
const CHORES_PER_WOUND: u32 = 3;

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
    /// A legal plan, with its toll.
    Plan(Vec<Action>, Toll),
    /// It is proven that there is no such plan.
    Nothing,
    /// The search ended with neither a legal plan nor a proof.
    Inconclusive,
    Stopped(Limit),
}

type Resume<'p> = Box<dyn FnMut(Limits) -> Result<Report<Node, Errand, Score>, SearchError> + 'p>;

/// A search that can be taken up again.
pub(super) struct Attempt<'p> {
    method: Method,
    gait: Gait,
    resume: Resume<'p>,
    pub stats: Stats,
}

#[derive(Debug)]
pub(super) struct Planner<'a> {
    pub grid: &'a Grid,
    bounds: RefCell<Bounds<'a>>,
    breaches: Breaches<'a>,
    watch: Watch,
    stats: Cell<Stats>,
    /// What A* has proven of every plan.
    proven: Cell<Toll>,
}

impl<'a> Planner<'a> {
    pub fn new(grid: &'a Grid, limits: &Limits) -> Self {
        let watch = Watch::start(limits);
        let (bounds, breaches) =
            (RefCell::new(Bounds::new(grid, watch.clone())), Breaches::new(grid));
        Self { grid, bounds, breaches, watch, stats: Cell::default(), proven: Cell::default() }
    }

    pub fn stats(&self) -> Stats {
        self.stats.get()
    }

    /// A measure of the time spent that is the same on every run.
    pub fn work(&self) -> u64 {
        self.stats().generated + self.bounds.borrow().work()
    }

    /// Searches in ever finer gaits, until the result holds by the rules.
    pub fn answer(&self, method: Method) -> Result<Answer<Action, Toll>, SolveError> {
        let hasty = (!matches!(method, Method::AStar(_))).then_some(Gait::Hasty);
        for gait in hasty.into_iter().chain(Gait::EXACT) {
            let answer = match self.pursue(&mut self.begin(method, gait), u64::MAX, 0)? {
                Finding::Inconclusive => continue,
                Finding::Plan(plan, _) => self.finish(plan, self.proven.get())?,
                Finding::Nothing => Answer::unsolvable(),
                Finding::Stopped(limit) => Answer::stopped(limit, self.proven.get()),
            };
            return Ok(answer.with_stats(self.stats()));
        }
        Err(SearchError::MissingStep.into())
    }

    /// Shortens `plan`, and checks it by the rules.
    pub fn finish(
        &self,
        plan: Vec<Action>,
        bound: Toll,
    ) -> Result<Answer<Action, Toll>, SolveError> {
        let plan = footwork::shorten(self.grid, plan, &self.remaining())?;
        let toll = self.grid.replay(&plan)?.toll();
        Ok(Answer::solved(plan, toll, bound))
    }

    /// The caller's limit that has been reached, other than on memory.
    pub fn exhausted(&self) -> Option<Limit> {
        let expansions = self.remaining().expansions().filter(|&left| left == 0);
        self.watch.passed().or(expansions.map(|_| Limit::Expansions))
    }

    fn remaining(&self) -> Limits {
        self.watch.for_search(self.stats().expanded)
    }

    pub fn begin(&self, method: Method, gait: Gait) -> Attempt<'_> {
        macro_rules! resumable {
            ($search:expr) => {{
                let mut search = Some($search.dominance());
                Box::new(move |limits| {
                    let paused = search.take().ok_or(SearchError::MissingStep)?;
                    search.insert(paused.limits(limits)).run()
                })
            }};
        }
        let with_fates = matches!(method, Method::AStar(_) | Method::Within(_));
        let errands = Errands { grid: self.grid, breaches: &self.breaches, gait, with_fates };
        let guide = heuristic::from_fn(move |node: &Node| self.guide(method, gait, node));
        let resume: Resume<'_> = match method {
            Method::DepthFirst => resumable!(dfs(Box::new(Hopeful { errands, planner: self }))),
            Method::AStar(_) => resumable!(astar(Box::new(errands), guide)),
            Method::Greedy(_) | Method::Within(_) => resumable!(greedy(Box::new(errands), guide)),
        };
        Attempt { method, gait, resume, stats: Stats::default() }
    }

    /// Goes on for at most `effort` expansions, while other attempts hold `bytes_held`.
    pub fn pursue(
        &self,
        attempt: &mut Attempt<'_>,
        effort: u64,
        bytes_held: usize,
    ) -> Result<Finding, SolveError> {
        let limits = self.remaining();
        let effort = limits.expansions().map_or(effort, |left| left.min(effort));
        let memory = limits.memory().map_or(usize::MAX, |bytes| bytes.saturating_sub(bytes_held));
        let report = (attempt.resume)(limits.max_expansions(effort).memory_limit(memory))?;
        let mut added = report.stats();
        added.expanded -= attempt.stats.expanded;
        added.generated -= attempt.stats.generated;
        added.reopened -= attempt.stats.reopened;
        added.peak_bytes += bytes_held;
        self.stats.set(self.stats().then(added));
        attempt.stats = report.stats();

        let (gait, is_astar) = (attempt.gait, matches!(attempt.method, Method::AStar(_)));
        if is_astar && gait.is_complete() {
            self.proven.set(self.proven.get().max(report.lower_bound().0));
        }
        let plan = match (report.solution(), report.limit()) {
            (None, Some(limit)) => return Ok(Finding::Stopped(limit)),
            (None, None) if gait.is_complete() => return Ok(Finding::Nothing),
            (None, None) => None,
            (Some(_), _) if gait.is_deferring() => None,
            (Some(found), _) if is_astar && found.cost().0 > self.proven.get() => None,
            (Some(found), _) if gait == Gait::Stepping => {
                Some(found.actions().iter().flatten().map(|&(action, _)| action).collect())
            }
            (Some(found), _) => {
                footwork::walk(self.grid, found.states(), found.actions(), &self.remaining())?
            }
        };
        let Some(plan) = plan else { return Ok(Finding::Inconclusive) };
        let toll = self.grid.replay(&plan)?.toll();
        Ok(Finding::Plan(plan, toll))
    }

    /// The heuristic of `method`.
    fn guide(&self, method: Method, gait: Gait, node: &Node) -> Score {
        let Node { state, fates, .. } = node;
        let bounds = &mut self.bounds.borrow_mut();
        let score = match method {
            Method::DepthFirst => bounds.outlook(state, fates).map(|_| Score::ZERO),
            Method::Greedy(estimate) => Some((estimate.of(bounds, state, fates), 0)),
            Method::AStar(estimate) => {
                let toll = estimate.of(bounds, state, fates);
                Some((toll, self.remoteness(node, toll.1)))
            }
            Method::Within(budget) => affordable(bounds, gait, node, budget).map(|outlook| {
                // Where any plan will do, it pays to spare Neo's health. The hasty search does not,
                // so that the two are seldom stuck among the same hopeless fates.
                let is_any_plan = budget == (self.grid.hostages.len() as u32, ANY_KILLS);
                let spares_health = is_any_plan && gait != Gait::Hasty;
                let wear = if spares_health { self.worn(state) + outlook.strikes } else { 0 };
                (Toll::ZERO, self.remoteness(node, outlook.agents + CHORES_PER_WOUND * wear))
            }),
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
        work << 12 | (ticks + 10 * self.worn(state) + 20 * node.fates.collect.count_ones())
    }

    /// The stamina that has gone on kills, or on pills taken in full health.
    fn worn(&self, state: &State) -> u32 {
        self.grid.start().stamina() - state.stamina()
    }
}

/// What is bound to happen, unless it is proven that `budget` cannot be met.
fn affordable(bounds: &mut Bounds<'_>, gait: Gait, node: &Node, budget: Toll) -> Option<Outlook> {
    let Node { state, fates, spent, .. } = node;
    let deaths =
        budget.0.checked_sub(spent.0).filter(|&left| left <= node.undecided().count_ones())?;
    let kills = budget.1.checked_sub(spent.1)?;
    // Without a limit on kills the routes do not depend on the outlook, and refute more cheaply.
    let kills_are_free = budget.1 == ANY_KILLS;
    if kills_are_free && !bounds.allows(state, fates, 0, kills) {
        return None;
    }
    let outlook = bounds.foresee(state, fates);
    if outlook.lost.count_ones() > deaths {
        return None;
    }
    let spare = kills.checked_sub(outlook.turned).filter(|&spare| spare >= outlook.agents)?;
    // A kill that was put off may be made from a side that the barriers do not reckon with.
    let strikes = if gait.is_deferring() { outlook.strikes_on_hostages } else { outlook.strikes };
    let is_possible = strikes <= state.stamina()
        && (kills_are_free || bounds.allows(state, fates, 0, spare))
        && (gait.is_deferring() || bounds.survives(state, fates, &outlook));
    is_possible.then_some(outlook)
}

/// The errands that Neo might survive, with those that get something done last: depth-first search
/// takes the last first, and would otherwise spend his health on every agent in sight.
struct Hopeful<'a, 'b> {
    errands: Errands<'b>,
    planner: &'b Planner<'a>,
}

impl Problem for Hopeful<'_, '_> {
    type State = Node;
    type Action = Errand;
    type Cost = Score;

    fn start(&self) -> Node {
        self.errands.start()
    }

    fn is_goal(&self, node: &Node) -> bool {
        self.errands.is_goal(node)
    }

    fn successors(&self, node: &Node, mut visit: impl FnMut(Errand, Node, Score)) {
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

impl<'a> Dominance for Hopeful<'_, 'a> {
    type Key = <Errands<'a> as Dominance>::Key;

    fn key(&self, node: &Node) -> Self::Key {
        self.errands.key(node)
    }

    fn dominates(&self, better: &Node, worse: &Node) -> bool {
        self.errands.dominates(better, worse)
    }
}
