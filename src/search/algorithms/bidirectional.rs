//! Searches from both ends at once.

use alloc::vec::Vec;
use core::fmt;

use crate::{
    cost::{self, Cost},
    frontier::{Buckets, Frontier, NodeId, Priority},
    heuristic::{self, Heuristic, Zero},
    problem::{Failure, Problem, ProblemRef, Reversible},
    search::{
        Observer, Search,
        kernel::{
            Algorithm, Context, Expander, Insertion, Interrupt, OpenList, Progress, Reopening,
            SearchGraph,
        },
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

/// MM, the A* from both ends that meets in the middle: each side sorts by the greater of *g + h*
/// and *2g*.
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
    /// The estimates to a goal, and from a start.
    heuristics: (H, B),
    first_rule: Rule,
    rule: Rule,
    sides: [Side<P::State, P::Cost>; 2],
    expander: Expander<P::State, P::Cost>,
    /// Whether both sides hold their starts under the present rule.
    has_starts: bool,
    /// The side that is working through a level, and how many nodes it had when that began.
    level: (usize, usize),
    meeting: Meeting<P::Cost>,
}

const FORWARD: usize = 0;
const BACKWARD: usize = 1;

struct Side<S, C> {
    graph: SearchGraph<S, C>,
    open: OpenList<Buckets<C>>,
}

/// The cheapest state that both sides have reached.
struct Meeting<C> {
    cost: C,
    /// Its node on each side, until the plan through it has been reported.
    nodes: Option<[NodeId; 2]>,
}

impl<C: Cost> Meeting<C> {
    const NONE: Self = Self { cost: C::INFINITY, nodes: None };

    /// Considers the plan through `node` of `side`, if the `other` side has reached its `state` too.
    fn consider<P: Problem<Cost = C>>(
        &mut self,
        problem: &P,
        (side, node, state, g): (usize, NodeId, &P::State, C),
        other: &SearchGraph<P::State, C>,
        context: &mut Context<C>,
    ) {
        let Some(twin) = other.find(problem, state) else { return };
        match g.try_add(other[twin].g) {
            Some(cost) if cost < self.cost && context.admits(cost) => {
                let nodes = if side == FORWARD { [node, twin] } else { [twin, node] };
                *self = Self { cost, nodes: Some(nodes) };
            }
            Some(_) => {}
            None => context.note_overflow(g, other[twin].g),
        }
    }
}

/// Which node is expanded next, and when the search may stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Rule {
    Levels,
    Costs,
    Middle,
}

impl Rule {
    fn priority<C: Cost>(self, node: NodeId, g: C, h: C) -> Priority<C> {
        match self {
            Self::Levels => Priority::new(C::ZERO, node.0),
            Self::Costs => Priority::new(g, 0),
            Self::Middle => Priority::by_costs(g.plus(cost::max(g, h)), h),
        }
    }
}

/// The problem as one side sees it. Both sides share this type, and so one copy of the code.
struct Directed<'a, P> {
    problem: &'a P,
    side: usize,
}

impl<P: Reversible> Problem for Directed<'_, P> {
    type State = P::State;
    type Action = P::Action;
    type Cost = P::Cost;

    fn start(&self) -> P::State {
        self.problem.start()
    }

    fn starts(&self, visit: impl FnMut(P::State)) {
        if self.side == FORWARD { self.problem.starts(visit) } else { self.problem.goals(visit) }
    }

    /// The search ends where the sides meet.
    fn is_goal(&self, _: &P::State) -> bool {
        false
    }

    fn successors(&self, state: &P::State, visit: impl FnMut(P::Action, P::State, P::Cost)) {
        let _ = self.try_successors(state, visit);
    }

    #[inline]
    fn try_successors(
        &self,
        state: &P::State,
        visit: impl FnMut(P::Action, P::State, P::Cost),
    ) -> Result<(), Failure> {
        if self.side == FORWARD {
            return self.problem.try_successors(state, visit);
        }
        self.problem.predecessors(state, visit);
        Ok(())
    }
}

impl<P: Reversible, H: Heuristic<P>, B: Heuristic<P>> Bidirectional<P, H, B> {
    fn new(rule: Rule, to_goal: H, from_start: B) -> Self {
        Self {
            heuristics: (to_goal, from_start),
            first_rule: rule,
            rule,
            sides: [(); 2].map(|()| Side { graph: SearchGraph::new(), open: OpenList::default() }),
            expander: Expander::new(),
            has_starts: false,
            level: (FORWARD, 0),
            meeting: Meeting::NONE,
        }
    }

    fn estimate(
        (to_goal, from_start): &(H, B),
        problem: &P,
        side: usize,
        state: &P::State,
    ) -> P::Cost {
        if side == FORWARD {
            to_goal.estimate(problem, state)
        } else {
            from_start.estimate(problem, state)
        }
    }

    fn open_starts(
        &mut self,
        problem: &P,
        context: &mut Context<P::Cost>,
        observer: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<(), Interrupt> {
        let (rule, mut held) = (self.rule, 0);
        for (side, Side { graph, open }) in self.sides.iter_mut().enumerate() {
            *open = OpenList::default();
            graph.reopening =
                if rule == Rule::Levels { Reopening::Never } else { Reopening::IfCheaper };
            context.memory.fixed = held;
            let heuristic =
                heuristic::from_fn(|state| Self::estimate(&self.heuristics, problem, side, state));
            graph.begin(
                &Directed { problem, side },
                &heuristic,
                context,
                observer,
                |start, _, h| {
                    open.push(start, rule.priority(start, Cost::ZERO, h));
                },
            )?;
            held = graph.bytes() + open.memory().peak_within(0);
        }
        (self.has_starts, self.level, self.meeting) = (true, (FORWARD, 0), Meeting::NONE);
        let [forward, backward] = &self.sides;
        for (goal, node) in (0..).map(NodeId).zip(backward.graph.nodes()) {
            self.meeting.consider(
                problem,
                (BACKWARD, goal, &node.state, node.g),
                &forward.graph,
                context,
            );
        }
        Ok(())
    }

    /// Expands `node` of `side`, and looks for each of its successors on the other side.
    fn expand(
        &mut self,
        problem: &P,
        (side, node): (usize, NodeId),
        context: &mut Context<P::Cost>,
        observer: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<(), Interrupt> {
        let [forward, backward] = &mut self.sides;
        let (Side { graph, open }, other) =
            if side == FORWARD { (forward, backward) } else { (backward, forward) };
        let directed = &Directed { problem, side };
        let heuristic =
            heuristic::from_fn(|state| Self::estimate(&self.heuristics, problem, side, state));
        context.memory.fixed = other.graph.bytes() + other.open.memory().peak_within(0);
        for successor in self.expander.expand(directed, node, graph, open, context, observer)? {
            let insertion = graph.insert(directed, &heuristic, successor, context, observer)?;
            if let Insertion::Opened { node, g, h, .. } = insertion {
                open.push(node, self.rule.priority(node, g, h));
                self.meeting.consider(
                    problem,
                    (side, node, &graph[node].state, g),
                    &other.graph,
                    context,
                );
            }
        }
        context.note_frontier(open.frontier.len() + other.open.frontier.len());
        Ok(())
    }

    /// The plan through the cheapest meeting, unless it has been reported.
    fn take_plan(&mut self) -> Option<Vec<P::State>> {
        let [forward, backward] = self.meeting.nodes.take()?;
        let mut path = self.sides[FORWARD].graph.path(forward);
        path.extend(self.sides[BACKWARD].graph.path(backward).into_iter().rev().skip(1));
        Some(path)
    }

    /// Given the `best` node of each side: the side to expand, and a cost that no plan but the best
    /// one found goes below.
    fn choose_side(&mut self, problem: &P, best: [NodeId; 2]) -> (usize, P::Cost) {
        let [forward, backward] = &self.sides;
        let smaller = usize::from(backward.open.frontier.len() < forward.open.frontier.len());
        let node = |side: usize| &self.sides[side].graph[best[side]];
        match self.rule {
            Rule::Levels => {
                if best[self.level.0].index() >= self.level.1 {
                    self.level = (smaller, self.sides[smaller].graph.nodes().len());
                }
                (self.level.0, Cost::ZERO)
            }
            Rule::Costs => (smaller, node(FORWARD).g.plus(node(BACKWARD).g)),
            Rule::Middle => {
                let [ahead, behind] = [FORWARD, BACKWARD].map(|side| {
                    let h = Self::estimate(&self.heuristics, problem, side, &node(side).state);
                    self.rule.priority(best[side], node(side).g, h).key
                });
                if behind < ahead { (BACKWARD, behind) } else { (FORWARD, ahead) }
            }
        }
    }
}

impl<P: Reversible, H: Heuristic<P>, B: Heuristic<P>> Algorithm<P> for Bidirectional<P, H, B> {
    fn begin(
        &mut self,
        _: &P,
        context: &mut Context<P::Cost>,
        _: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<(), Interrupt> {
        // Short paths may break a cost bound that cheap ones would keep.
        let by_cost = self.first_rule == Rule::Levels && context.is_bounded();
        (self.rule, self.has_starts) = (if by_cost { Rule::Costs } else { self.first_rule }, false);
        Ok(())
    }

    fn advance(
        &mut self,
        problem: &P,
        context: &mut Context<P::Cost>,
        observer: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<Progress<P::State>, Interrupt> {
        loop {
            if !self.has_starts {
                self.open_starts(problem, context, observer)?;
            }
            if let Some(path) = self.take_plan() {
                if self.rule != Rule::Levels {
                    return Ok(Progress::Improved { path });
                }
                context.prove_steps(problem, path.len() - 1);
                return Ok(Progress::Solved { path });
            }

            let best = self.sides.each_mut().map(|side| side.open.best(&side.graph, context));
            let [Some(forward), Some(backward)] = best else {
                // Likewise, short paths may overflow where cheap ones would not.
                if self.rule == Rule::Levels && context.least_overflow.take().is_some() {
                    (self.rule, self.has_starts) = (Rule::Costs, false);
                    continue;
                }
                return Ok(Progress::Exhausted);
            };
            let (side, bound) = self.choose_side(problem, [forward, backward]);
            if bound >= self.meeting.cost && self.meeting.cost < Cost::INFINITY {
                return Ok(Progress::Exhausted);
            }
            if bound.try_add(Cost::ZERO).is_some() {
                context.prove(bound);
            }
            self.expand(problem, (side, [forward, backward][side]), context, observer)?;
        }
    }

    fn partial(&self, _: &P) -> Option<Vec<P::State>> {
        self.sides[FORWARD].graph.partial_path()
    }
}

impl<P: Problem, H, B> fmt::Debug for Bidirectional<P, H, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Bidirectional").field("rule", &self.rule).finish_non_exhaustive()
    }
}
