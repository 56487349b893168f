//! Which side's turn it is, and when the search may stop.

use alloc::vec::Vec;
use core::{fmt, mem};

use super::{
    directed::{BACKWARD, Directed, FORWARD, TwoWayStore},
    filter::Filter,
    side::{Meeting, Side},
};
use crate::{
    cost::{self, Cost},
    frontier::{Buckets, Fifo, Frontier, NodeId, Priority},
    heuristic::{self, Heuristic, Zero},
    problem::{Problem, Reversible},
    search::{
        Observer, WorkspaceOf,
        best_first::AsWorkspace,
        kernel::{Algorithm, Batching, Context, Interrupt, OpenList, Progress, Reopening},
    },
};

/// The algorithm behind [`bidirectional_bfs`](super::bidirectional_bfs),
/// [`bidirectional_ucs`](super::bidirectional_ucs) and
/// [`bidirectional_astar`](super::bidirectional_astar). `W` is its [`Workspace`](crate::Workspace).
pub struct Bidirectional<P: Problem, H = Zero, B = Zero, W = WorkspaceOf<P>> {
    /// The estimates to a goal, and from a start.
    heuristics: (H, B),
    first_rule: Rule,
    rule: Rule,
    workspace: W,
    /// Whether both sides hold their starts under the present rule.
    has_starts: bool,
    /// The side whose turn it is, and the count of expansions at which that turn ends.
    turn: (usize, u64),
    /// By levels: the rest of the present level, and each side's first node after its last level.
    level: OpenList<Fifo>,
    next_level: [usize; 2],
    filters: [Filter; 2],
    meeting: Meeting<P::Cost>,
}

/// Which node is expanded next, and when the search may stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rule {
    Levels,
    Costs,
    Middle,
}

impl Rule {
    #[inline]
    fn priority<C: Cost>(self, g: C, h: C) -> Priority<C> {
        match self {
            Self::Levels | Self::Costs => Priority::new(g, 0),
            Self::Middle => Priority::by_costs(g.plus(cost::max(g, h)), h),
        }
    }
}

impl<P: Problem, H, B, W> Bidirectional<P, H, B, W> {
    pub(super) fn new(rule: Rule, heuristics: (H, B), workspace: W) -> Self {
        Self {
            heuristics,
            first_rule: rule,
            rule,
            workspace,
            has_starts: false,
            turn: (FORWARD, 0),
            level: OpenList::default(),
            next_level: [0; 2],
            filters: Default::default(),
            meeting: Meeting::NONE,
        }
    }

    pub(super) fn replace_workspace<V>(self, workspace: V) -> Bidirectional<P, H, B, V> {
        Bidirectional::new(self.first_rule, self.heuristics, workspace)
    }
}

/// The estimate of the way that is left for the side with this `direction`.
#[inline]
fn estimate<P: Problem>(
    (to_goal, from_start): &(impl Heuristic<P>, impl Heuristic<P>),
    &Directed { problem, direction }: &Directed<'_, P>,
    state: &P::State,
) -> P::Cost {
    if direction == FORWARD {
        to_goal.estimate(problem, state)
    } else {
        from_start.estimate(problem, state)
    }
}

impl<P, H, B, W> Bidirectional<P, H, B, W>
where
    P: Reversible,
    H: Heuristic<P>,
    B: Heuristic<P>,
    W: AsWorkspace<P::State, P::Cost, Store: TwoWayStore<P>, Frontier = Buckets<P::Cost>>,
{
    fn open_starts(
        &mut self,
        problem: &P,
        context: &mut Context<P::Cost>,
        observer: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<(), Interrupt> {
        let rule = self.rule;
        let (reopening, batching) = match rule {
            Rule::Levels => (Reopening::Never, Batching::Eager),
            Rule::Costs | Rule::Middle => (Reopening::IfCheaper, Batching::All),
        };
        self.workspace.get_mut().prepare(reopening, batching, context);
        let (mut sides, _) = self.workspace.get_mut().sides();
        let mut held = 0;
        for (direction, (graph, open)) in sides.iter_mut().enumerate() {
            let directed = &Directed { problem, direction };
            let heuristic = heuristic::from_fn(|state| estimate(&self.heuristics, directed, state));
            (graph.reopening, context.memory.fixed) = (reopening, held);
            open.clear();
            graph.begin(directed, &heuristic, context, observer, |start, _, h| {
                open.push(start, rule.priority(Cost::ZERO, h));
            })?;
            held = graph.bytes_with(open);
        }

        self.meeting = Meeting::NONE;
        let [(starts, _), (goals, _)] = sides;
        for (goal, node) in (0..).map(NodeId).zip(goals.nodes()) {
            if let Some(start) =
                starts.find(&Directed { problem, direction: FORWARD }, node.state())
            {
                self.meeting.consider([(start, Cost::ZERO), (goal, Cost::ZERO)], context);
            }
        }
        self.filters = Default::default();
        self.level.clear::<P::Cost>();
        (self.has_starts, self.turn, self.next_level) = (true, (FORWARD, 0), [0; 2]);
        Ok(())
    }

    /// The plan through the cheapest meeting, unless it has been reported.
    fn take_plan(&mut self) -> Option<Vec<P::State>> {
        let ends = self.meeting.nodes.take()?;
        let ([(forward, _), (backward, _)], _) = self.workspace.get_mut().sides();
        let mut path = forward.path(ends[FORWARD]);
        path.extend(backward.path(ends[BACKWARD]).into_iter().rev().skip(1));
        Some(path)
    }

    /// Gives the turn to the side whose next level is the smaller, unless that level is empty.
    ///
    /// Nodes are numbered level by level. A turn is a whole level, so that the first meeting is one
    /// with the fewest steps.
    fn begin_level(&mut self, context: &Context<P::Cost>) -> bool {
        let ends = self.workspace.get_mut().sides().0.map(|(graph, _)| graph.nodes().len());
        let [ahead, behind] = [FORWARD, BACKWARD].map(|side| ends[side] - self.next_level[side]);
        let side = usize::from(behind < ahead);
        for node in mem::replace(&mut self.next_level[side], ends[side])..ends[side] {
            self.level.push(NodeId(node as u32), Priority::new(P::Cost::ZERO, 0));
        }
        self.filters[side].reset(ahead.min(behind), context.memory.free / 4);
        self.turn = (side, u64::MAX);
        ahead.min(behind) > 0
    }

    /// Proves the bound that the two best nodes give, and chooses a side, unless the search is over.
    fn begin_turn(&mut self, problem: &P, context: &mut Context<P::Cost>) -> bool {
        let (mut sides, _) = self.workspace.get_mut().sides();
        let keys = [FORWARD, BACKWARD].map(|direction| {
            let (graph, open) = &mut sides[direction];
            let best = &graph[open.best(graph, context)?];
            let h = estimate(&self.heuristics, &Directed { problem, direction }, best.state());
            Some(self.rule.priority(best.g(), h).key)
        });
        let [Some(ahead), Some(behind)] = keys else { return false };
        let sizes = sides.map(|(_, open)| open.frontier.len());
        context.note_frontier(sizes[FORWARD] + sizes[BACKWARD]);

        // No plan but the best one found costs less than `bound`.
        let expanded = context.stats.expanded;
        let (side, length, bound) = if self.rule == Rule::Middle {
            (usize::from(behind < ahead), 1, cost::min(ahead, behind))
        } else {
            // A long turn spares this bookkeeping, and passes the end by at most one part in 32.
            (usize::from(sizes[BACKWARD] < sizes[FORWARD]), 1 + expanded / 32, ahead.plus(behind))
        };
        if bound >= self.meeting.cost && self.meeting.cost < Cost::INFINITY {
            return false;
        }
        if cost::fits(bound) {
            context.prove(bound);
        }
        self.turn = (side, expanded + length);
        true
    }

    /// Goes on with the present turn, to its end or up to a better meeting.
    fn take_turn(
        &mut self,
        problem: &P,
        context: &mut Context<P::Cost>,
        observer: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<(), Interrupt> {
        let (rule, (direction, until)) = (self.rule, self.turn);
        let (mut sides, expander) = self.workspace.get_mut().sides();
        sides.swap(FORWARD, direction);
        let [(graph, open), (other, other_open)] = sides;
        let mut filters = self.filters.each_mut();
        filters.swap(FORWARD, direction);
        context.memory.fixed =
            other.bytes_with(other_open) + filters[0].bytes() + filters[1].bytes();

        let directed = Directed { problem, direction };
        let heuristic = &heuristic::from_fn(|state| estimate(&self.heuristics, &directed, state));
        let (problem, meeting) = (Directed { problem, direction }, &mut self.meeting);
        let side = Side { problem, graph, expander, other, filters, meeting };
        if rule == Rule::Levels {
            side.search(heuristic, &mut self.level, until, context, observer, |_, _, _, _| {})?;
        } else {
            side.search(heuristic, open, until, context, observer, |open, node, g, h| {
                open.push(node, rule.priority(g, h));
            })?;
        }
        self.turn.1 = 0;
        Ok(())
    }
}

impl<P, H, B, W> Algorithm<P> for Bidirectional<P, H, B, W>
where
    P: Reversible,
    H: Heuristic<P>,
    B: Heuristic<P>,
    W: AsWorkspace<P::State, P::Cost, Store: TwoWayStore<P>, Frontier = Buckets<P::Cost>>,
{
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

            let has_turn = match self.rule {
                // A pause has interrupted the present turn.
                _ if context.stats.expanded < self.turn.1 => true,
                Rule::Levels => self.begin_level(context),
                Rule::Costs | Rule::Middle => self.begin_turn(problem, context),
            };
            if has_turn {
                self.take_turn(problem, context, observer)?;
            } else if self.rule == Rule::Levels && context.least_overflow.take().is_some() {
                // Short paths may overflow where cheap ones would not.
                (self.rule, self.has_starts) = (Rule::Costs, false);
            } else {
                return Ok(Progress::Exhausted);
            }
        }
    }

    fn partial(&self, _: &P) -> Option<Vec<P::State>> {
        self.workspace.get().graph.partial_path().filter(|_| self.has_starts)
    }
}

impl<P: Problem, H, B, W> fmt::Debug for Bidirectional<P, H, B, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Bidirectional").field("rule", &self.rule).finish_non_exhaustive()
    }
}
