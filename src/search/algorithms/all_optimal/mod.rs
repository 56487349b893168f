//! Every optimal plan.

mod links;
mod solutions;

use alloc::vec::Vec;
use core::fmt;

use self::links::{Link, Links};
pub use self::solutions::Solutions;
use crate::{
    cost::{self, Cost},
    frontier::{Buckets, NodeId, Priority},
    heuristic::Heuristic,
    problem::{Problem, ProblemRef},
    search::{
        Observer, Search,
        kernel::{
            Algorithm, Context, Insertion, Interrupt, OpenList, Progress, SearchGraph, Successor,
        },
    },
    store::memory::Allowance,
};

/// Finds all optimal plans: run it, then ask for [`solutions`](Search::solutions) or their
/// [count](Search::solution_count).
///
/// A plan visits no state twice and ends at its first goal. Plans that differ only in which of two
/// parallel steps they take are different. Floating-point sums tie if they differ by no more than
/// [`Cost::ROUNDING`] for each of their steps.
///
/// | | |
/// |---|---|
/// | Complete | As [`astar`](crate::astar) |
/// | Optimal | With an admissible heuristic |
/// | Time | The states with *g + h* up to and including the optimum |
/// | Memory | Those states, their successors, and the steps that tie; not the plans |
///
/// ```
/// use heurist::{all_optimal, heuristic::Zero, problem};
///
/// let blocks = problem::from_fn((0, 0), |&(x, y)| [((x + 1, y), 1), ((x, y + 1), 1)], |&at| at == (9, 9));
/// let mut search = all_optimal(&blocks, Zero);
/// assert!(search.run()?.is_optimal());
/// assert_eq!(search.solution_count(), Some(48_620));
/// assert!(search.solutions().take(3).all(|solution| solution.cost() == 18));
/// # Ok::<(), heurist::SearchError>(())
/// ```
pub fn all_optimal<P, R, H>(problem: R, heuristic: H) -> Search<R, AllOptimal<P, H>>
where
    P: Problem,
    R: ProblemRef<Problem = P>,
    H: Heuristic<P>,
{
    Search::new(problem, AllOptimal::new(heuristic))
}

/// The algorithm behind [`all_optimal`].
pub struct AllOptimal<P: Problem, H> {
    heuristic: H,
    graph: SearchGraph<P::State, P::Cost>,
    open: OpenList<Buckets<P::Cost>>,
    /// The steps out of the node that is being expanded.
    steps: Vec<(P::Action, P::State, P::Cost)>,
    links: Links<P::Action, P::Cost>,
    cheapest_goal: Option<NodeId>,
    is_finished: bool,
}

/// The results of [`all_optimal`].
impl<P: Problem, R: ProblemRef<Problem = P>, H, O> Search<R, AllOptimal<P, H>, O> {
    /// Yields the optimal plans, making each when it is asked for; none unless a run has solved it.
    pub fn solutions(&self) -> Solutions<'_, P::State, P::Action, P::Cost> {
        let AllOptimal { graph, links, is_finished, .. } = self.algorithm();
        Solutions::new(graph, links, *is_finished && self.has_begun())
    }

    /// How many plans [`solutions`](Self::solutions) yields, or `None` if that overflows.
    ///
    /// It takes linear time, except within cycles of zero cost, where it has to follow each plan.
    pub fn solution_count(&self) -> Option<u128> {
        self.solutions().total()
    }
}

impl<P: Problem, H: Heuristic<P>> AllOptimal<P, H> {
    fn new(heuristic: H) -> Self {
        let (graph, open, steps) = Default::default();
        Self {
            heuristic,
            graph,
            open,
            steps,
            links: Links::new(),
            cheapest_goal: None,
            is_finished: false,
        }
    }

    /// Expands `from` as A* does, but keeps each step that ties with the best path to its state.
    fn expand(
        &mut self,
        problem: &P,
        from: NodeId,
        context: &mut Context<P::Cost>,
        observer: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<(), Interrupt> {
        let Self { heuristic, graph, open, steps, links, .. } = self;
        let (before, mut allowance) = (context.stats, Allowance::of(context.memory.free));
        steps.clear();
        graph.expand(problem, from, context, observer, |action, state, cost, _| {
            let owned = problem.owned_bytes(&state);
            allowance.push(steps, (action, state, cost), owned);
        })?;
        context.set_aside(links.bytes(), Links::<P::Action, P::Cost>::BYTES_PER_SUCCESSOR);
        let others =
            || (open.memory(), steps.capacity() * size_of::<(P::Action, P::State, P::Cost)>());
        if allowance.is_exceeded
            || graph.reserve_beside(problem, steps.len(), others, context).is_err()
        {
            return Err(context.out_of_memory(before));
        }

        graph.close(from);
        let from_g = graph[from].g;
        for (action, state, cost) in steps.drain(..) {
            let successor = Successor::new(state, from_g.plus(cost), Some(from));
            let to = match graph.insert(problem, heuristic, successor, context, observer)? {
                Insertion::Opened { node, g, h, .. } => {
                    open.push(node, Priority::by_costs(g.plus(h), h));
                    links.set_parent(node, from);
                    node
                }
                Insertion::Duplicate(node) if links.ties(graph, node, from_g.plus(cost), from) => {
                    node
                }
                Insertion::Duplicate(_) | Insertion::Pruned => continue,
            };
            links.all.push(Link { from, to, action, cost, from_g, number: links.all.len() });
        }
        Ok(())
    }

    /// Whether a path to `node` with this *f* costs more than the optimum, even with rounding.
    fn is_past_optimum(&self, node: NodeId, f: P::Cost) -> bool {
        self.cheapest_goal.is_some_and(|goal| {
            let steps = f64::from(self.links.depth(goal)) + f64::from(self.links.depth(node)) + 2.0;
            let optimum = self.graph[goal].g;
            f > cost::max(optimum, optimum.scale(1.0 + P::Cost::ROUNDING * steps))
        })
    }
}

impl<P: Problem, H: Heuristic<P>> Algorithm<P> for AllOptimal<P, H> {
    fn begin(
        &mut self,
        problem: &P,
        context: &mut Context<P::Cost>,
        observer: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<(), Interrupt> {
        (self.open, self.steps, self.cheapest_goal, self.is_finished) = Default::default();
        self.links = Links::new();
        self.graph.begin(problem, &self.heuristic, context, observer, |start, _, h| {
            self.open.push(start, Priority::by_costs(h, h));
        })
    }

    fn advance(
        &mut self,
        problem: &P,
        context: &mut Context<P::Cost>,
        observer: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<Progress<P::State>, Interrupt> {
        while let Some(best) = self.open.best(&self.graph, context) {
            let (state, g) = (&self.graph[best].state, self.graph[best].g);
            let f = g.plus(self.heuristic.estimate(problem, state));
            if self.is_past_optimum(best, f) {
                break;
            }
            // Once a goal has been taken, the lowest f bounds only the other plans.
            if self.cheapest_goal.is_none() && cost::fits(f) {
                context.prove(f);
            }
            if problem.is_goal(state) {
                self.cheapest_goal =
                    self.cheapest_goal.filter(|&goal| self.graph[goal].g <= g).or(Some(best));
                self.links.goals.push(best);
                self.graph.close(best);
            } else {
                self.expand(problem, best, context, observer)?;
            }
        }
        let Some(goal) = self.cheapest_goal else { return Ok(Progress::Exhausted) };
        self.links.finish(&self.graph, goal);
        self.is_finished = true;
        Ok(Progress::Solved { path: self.graph.path(goal) })
    }

    fn partial(&self, _: &P) -> Option<Vec<P::State>> {
        self.graph.partial_path()
    }
}

impl<P: Problem, H> fmt::Debug for AllOptimal<P, H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AllOptimal").field("is_finished", &self.is_finished).finish_non_exhaustive()
    }
}
