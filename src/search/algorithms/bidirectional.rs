//! Searches from both ends at once.

use alloc::vec::Vec;
use core::fmt;

use crate::{
    cost::{self, Cost, coarse_rank},
    frontier::{NodeId, Priority},
    heuristic::{self, Heuristic, Zero},
    problem::{Problem, ProblemRef, Reversed, Reversible},
    search::{
        Event, Limit, Observer, Search, SearchError,
        context::{Context, Drive, Progress, estimated_starts},
        tree::{self, Filed, Offer, Tree},
    },
};

/// Breadth-first search from both ends, a whole level at a time on the side with fewer nodes.
///
/// | | |
/// |---|---|
/// | Complete | Yes |
/// | Optimal | As [`bfs`](crate::bfs) |
/// | Time | The states within half the plan's length of either end |
/// | Memory | The same |
///
/// Choose it over `bfs` whenever the problem is [`Reversible`]. Under a
/// [`max_cost`](Search::max_cost) it is [`bidirectional_ucs`].
///
/// ```
/// use heurist::{bidirectional_bfs, problem};
///
/// let hops = |&n: &i32| [(n - 2, 1), (n + 2, 1), (n - 5, 1), (n + 5, 1)];
/// let ladder = problem::from_fn(0, hops, |&n| n == 19).reversible([19], hops);
/// assert_eq!(bidirectional_bfs(&ladder).run()?.cost(), Some(5));
/// # Ok::<(), heurist::SearchError>(())
/// ```
pub fn bidirectional_bfs<P, R>(problem: R) -> Search<R, Bidirectional<P>>
where
    P: Reversible,
    R: ProblemRef<Problem = P>,
{
    Search::new(problem, Bidirectional::new(Rule::Levels, Zero, Zero))
}

/// Uniform-cost search from both ends. It stops when the two frontiers' costs add up to the best
/// plan's, and not where they first meet.
///
/// | | |
/// |---|---|
/// | Complete | As [`ucs`](crate::ucs) |
/// | Optimal | Yes |
/// | Time | The states within about half the optimum of either end |
/// | Memory | The same |
///
/// Choose it over `ucs` whenever the problem is [`Reversible`].
///
/// ```
/// use heurist::{bidirectional_ucs, problem};
///
/// let hops = |&n: &i32| [(n - 1, 7), (n + 1, 7), (n - 2, 12), (n + 2, 12)];
/// let road = problem::from_fn(0, hops, |&n| n == 2).reversible([2], hops);
/// assert_eq!(bidirectional_ucs(&road).run()?.cost(), Some(12));
/// # Ok::<(), heurist::SearchError>(())
/// ```
pub fn bidirectional_ucs<P, R>(problem: R) -> Search<R, Bidirectional<P>>
where
    P: Reversible,
    R: ProblemRef<Problem = P>,
{
    Search::new(problem, Bidirectional::new(Rule::Costs, Zero, Zero))
}

/// A* from both ends that meets in the middle: each side sorts by the greater of *g + h* and *2g*.
///
/// `to_goal` is the usual heuristic. `from_start` estimates the cost from the start *to* a state.
///
/// | | |
/// |---|---|
/// | Complete | As [`astar`](crate::astar) |
/// | Optimal | If both heuristics are admissible; they need not be consistent |
/// | Time | No state beyond half the optimum is expanded on either side |
/// | Memory | The states reached |
///
/// Choose it over `astar` when the heuristics are weak; with strong ones, A* expands fewer states.
///
/// ```
/// use heurist::{bidirectional_astar, heuristic, problem};
///
/// let hops = |&n: &i32| [(n - 1, 1), (n + 1, 1)];
/// let line = problem::from_fn(0, hops, |&n| n == 9).reversible([9], hops);
/// let distance = |to: i32| heuristic::from_fn(move |n: &i32| n.abs_diff(to));
/// assert_eq!(bidirectional_astar(&line, distance(9), distance(0)).run()?.cost(), Some(9));
/// # Ok::<(), heurist::SearchError>(())
/// ```
pub fn bidirectional_astar<P, R, H, B>(
    problem: R,
    to_goal: H,
    from_start: B,
) -> Search<R, Bidirectional<P, H, B>>
where
    P: Reversible,
    R: ProblemRef<Problem = P>,
    H: Heuristic<P>,
    B: Heuristic<P>,
{
    Search::new(problem, Bidirectional::new(Rule::Middle, to_goal, from_start))
}

/// The algorithm behind [`bidirectional_bfs`], [`bidirectional_ucs`] and [`bidirectional_astar`].
pub struct Bidirectional<P: Problem, H = Zero, B = Zero> {
    to_goal: H,
    from_start: B,
    first_rule: Rule,
    rule: Rule,
    trees: [Tree<P::State, P::Cost>; 2],
    /// For each side, the successors that wait for room in its tree.
    offers: [Vec<Offer<P::State, P::Cost>>; 2],
    /// The side that is working through a level, and how many nodes it had when that began.
    level: (usize, usize),
    /// The cheapest meeting: its cost, and its node on each side until it has been reported.
    best: (P::Cost, Option<[NodeId; 2]>),
}

const FORWARD: usize = 0;
const BACKWARD: usize = 1;

/// Which node is expanded next, and when the search may stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Rule {
    Levels,
    Costs,
    Middle,
}

impl Rule {
    fn priority<C: Cost>(self, node: NodeId, cost: C, estimate: C) -> Priority<C> {
        match self {
            Self::Levels => Priority { key: C::ZERO, tie: node.0 },
            Self::Costs => Priority { key: cost, tie: 0 },
            Self::Middle => {
                Priority { key: cost.plus(cost::max(cost, estimate)), tie: coarse_rank(estimate) }
            }
        }
    }
}

impl<P: Reversible, H: Heuristic<P>, B: Heuristic<P>> Bidirectional<P, H, B> {
    fn new(rule: Rule, to_goal: H, from_start: B) -> Self {
        Self {
            to_goal,
            from_start,
            first_rule: rule,
            rule,
            trees: [Tree::new(), Tree::new()],
            offers: [Vec::new(), Vec::new()],
            level: (FORWARD, 0),
            best: (Cost::INFINITY, None),
        }
    }

    fn restart(
        &mut self,
        problem: &P,
        rule: Rule,
        context: &mut Context<P::Cost>,
    ) -> Result<(), SearchError> {
        (self.rule, self.level, self.best) = (rule, (FORWARD, 0), (Cost::INFINITY, None));
        self.trees = [Tree::new(), Tree::new()];
        let (mut starts, mut goals) = (Vec::new(), Vec::new());
        estimated_starts(problem, &self.to_goal, context, |start, estimate| {
            starts.push(Offer::start(start, estimate));
        })?;
        let from_start = heuristic::from_fn(|state| self.from_start.estimate(problem, state));
        estimated_starts(&Reversed::new(problem), &from_start, context, |goal, estimate| {
            goals.push(Offer::start(goal, estimate));
        })?;
        self.offers = [starts, goals];
        Ok(())
    }

    /// Files the offers of `side`, and looks for each in the other tree. False if there is no room.
    fn file(
        &mut self,
        problem: &P,
        side: usize,
        context: &mut Context<P::Cost>,
        observer: &mut impl Observer<P::State, P::Cost>,
    ) -> bool {
        let [forward, backward] = &mut self.trees;
        let (tree, other) = if side == FORWARD { (forward, backward) } else { (backward, forward) };
        let offers = &mut self.offers[side];
        if !tree.make_room(problem, offers.len(), (other.bytes(problem), 0), context) {
            return false;
        }
        for offer in offers.drain(..) {
            let Offer { cost, estimate, .. } = offer;
            let replaces = self.rule != Rule::Levels;
            let (Filed::Opened(id) | Filed::Improved(id)) =
                tree::file((&mut tree.registry, problem), offer, replaces, context, observer)
            else {
                continue;
            };
            tree.push(id, self.rule.priority(id, cost, estimate), estimate);
            if let Some(twin) = other.registry.get(problem, &tree.registry[id].state)
                && let Ok(Some(total)) = context.extend(cost, other.registry[twin].cost)
                && total < self.best.0
                && context.admits(total)
            {
                self.best = (total, Some(if side == FORWARD { [id, twin] } else { [twin, id] }));
            }
        }
        context.note_frontier(tree.open_len() + other.open_len());
        true
    }

    /// The plan through the cheapest meeting, if that is news.
    fn take_plan(&mut self) -> Option<Vec<P::State>> {
        let [forward, backward] = self.best.1.take()?;
        let mut states = self.trees[FORWARD].registry.path(forward);
        let onwards = self.trees[BACKWARD].registry.lineage(backward).skip(1);
        states.extend(onwards.map(|node| node.state.clone()));
        Some(states)
    }

    /// The side to expand, and a cost that no plan but the best one found goes below.
    fn choose(&mut self, problem: &P, tops: [NodeId; 2]) -> (usize, P::Cost) {
        let [forward, backward] = &self.trees;
        let (ahead, behind) =
            (&forward.registry[tops[FORWARD]], &backward.registry[tops[BACKWARD]]);
        let smaller = usize::from(backward.open_len() < forward.open_len());
        match self.rule {
            Rule::Levels => {
                if tops[self.level.0].index() >= self.level.1 {
                    self.level = (smaller, self.trees[smaller].registry.len());
                }
                (self.level.0, Cost::ZERO)
            }
            Rule::Costs => (smaller, ahead.cost.plus(behind.cost)),
            Rule::Middle => {
                let key = |cost, estimate| self.rule.priority(NodeId(0), cost, estimate).key;
                let ahead = key(ahead.cost, self.to_goal.estimate(problem, &ahead.state));
                let behind = key(behind.cost, self.from_start.estimate(problem, &behind.state));
                if behind < ahead { (BACKWARD, behind) } else { (FORWARD, ahead) }
            }
        }
    }
}

impl<P: Reversible, H: Heuristic<P>, B: Heuristic<P>> Drive<P> for Bidirectional<P, H, B> {
    fn begin(&mut self, problem: &P, context: &mut Context<P::Cost>) -> Result<(), SearchError> {
        // Short paths may break a cost bound that cheap ones would keep.
        let by_cost = self.first_rule == Rule::Levels && context.is_bounded();
        self.restart(problem, if by_cost { Rule::Costs } else { self.first_rule }, context)
    }

    fn advance<O: Observer<P::State, P::Cost>>(
        &mut self,
        problem: &P,
        context: &mut Context<P::Cost>,
        observer: &mut O,
    ) -> Result<Progress<P::State>, SearchError> {
        let reversed = Reversed::new(problem);
        loop {
            for side in [FORWARD, BACKWARD] {
                if !self.offers[side].is_empty() && !self.file(problem, side, context, observer) {
                    return Ok(Progress::Paused(Limit::Memory));
                }
            }
            if let Some(states) = self.take_plan() {
                if self.rule != Rule::Levels {
                    return Ok(Progress::Improved(states));
                }
                context.prove_steps(problem, states.len() - 1);
                return Ok(Progress::Solved(states));
            }

            let [Some(forward), Some(backward)] = self.trees.each_mut().map(Tree::top) else {
                if self.rule == Rule::Levels && context.least_overflow.take().is_some() {
                    self.restart(problem, Rule::Costs, context)?;
                    continue;
                }
                return Ok(Progress::Exhausted);
            };
            let (side, bound) = self.choose(problem, [forward, backward]);
            if bound >= self.best.0 && self.best.0 < Cost::INFINITY {
                return Ok(Progress::Exhausted);
            }
            context.prove(bound);
            if let Err(limit) = context.check() {
                return Ok(Progress::Paused(limit));
            }

            let (tree, offers) = (&mut self.trees[side], &mut self.offers[side]);
            let top = [forward, backward][side];
            tree.close(top);
            let node = &tree.registry[top];
            observer.observe(Event::Expanded { state: &node.state, cost: node.cost });
            let (from, keep) = ((&tree.registry, top), |_, offer| offers.push(offer));
            if side == FORWARD {
                tree::expand((problem, &self.to_goal), from, true, context, keep)?;
            } else {
                let from_start =
                    heuristic::from_fn(|state| self.from_start.estimate(problem, state));
                tree::expand((&reversed, &from_start), from, true, context, keep)?;
            }
        }
    }

    fn partial(&self, _: &P) -> Option<Vec<P::State>> {
        self.trees[FORWARD].nearest.path(&self.trees[FORWARD].registry)
    }
}

impl<P: Problem, H, B> fmt::Debug for Bidirectional<P, H, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Bidirectional").field("rule", &self.rule).finish_non_exhaustive()
    }
}
