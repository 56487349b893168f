//! Focal search. It uses public items alone, as an algorithm outside this crate would.

use alloc::{collections::BinaryHeap, vec::Vec};
use core::{cmp::Reverse, fmt};

use crate::{
    Cost, Heuristic, Observer, Problem, Search, SearchError,
    frontier::{Buckets, NodeId, Priority},
    problem::ProblemRef,
    search::kernel::{
        Algorithm, Context, Expander, Insertion, Interrupt, OpenList, Progress, SearchGraph,
        estimate,
    },
};

/// Focal search, or A*ε: among the states whose *g + h* is within `weight` times the lowest, it
/// expands the one with the lowest `guide`.
///
/// `admissible` gives the *h* and so the guarantee. `guide` can be anything that tells how soon a
/// plan will be found, such as the number of steps or conflicts that are left. It marks no dead ends.
///
/// The guide is a [`Heuristic`] too. So it has the problem's cost type, to which a count has to be
/// converted, and it sees the state but not the path. Keep what it needs of the path, such as the
/// conflicts so far, in the state.
///
/// | | |
/// |---|---|
/// | Complete | As [`astar`](crate::astar), if finitely many states are within `weight` times the optimum |
/// | Optimal | Within `weight` times the optimum, whatever the guide |
/// | Time | Little with a good guide; states can be expanded more than once |
/// | Memory | The states reached |
///
/// Choose it over [`weighted_astar`](crate::weighted_astar) when you know something about a state
/// that is no lower bound.
///
/// ```
/// use heurist::{focal, heuristic, problem};
///
/// let road = problem::from_fn(0, |&x| [(x + 1, 2), (x + 10, 25)], |&x| x == 100);
/// let cost_left = heuristic::from_fn(|x: &i32| 2 * x.abs_diff(100));
/// let steps_left = heuristic::from_fn(|x: &i32| x.abs_diff(100));
/// let report = focal(&road, cost_left, steps_left, 1.5).run()?;
/// assert_eq!((report.cost(), report.lower_bound(), report.stats().expanded), (Some(250), 200, 10));
/// # Ok::<(), heurist::SearchError>(())
/// ```
pub fn focal<P, R, H, G>(
    problem: R,
    admissible: H,
    guide: G,
    weight: f64,
) -> Search<R, Focal<P, H, G>>
where
    P: Problem,
    R: ProblemRef<Problem = P>,
    H: Heuristic<P>,
    G: Heuristic<P>,
{
    let (graph, expander, focal) = (SearchGraph::new(), Expander::new(), OpenList::default());
    let (open, waiting) = (ByF::new(), ByF::new());
    Search::new(problem, Focal { admissible, guide, weight, graph, expander, open, waiting, focal })
}

/// The algorithm behind [`focal`].
pub struct Focal<P: Problem, H, G> {
    admissible: H,
    guide: G,
    weight: f64,
    graph: SearchGraph<P::State, P::Cost>,
    expander: Expander<P::State, P::Cost>,
    /// All open nodes.
    open: ByF<P::Cost>,
    /// Those that have not entered the focal list yet.
    waiting: ByF<P::Cost>,
    /// Those that have, sorted by the guide.
    focal: OpenList<Buckets<P::Cost>>,
}

/// Nodes with their *f*, the lowest first. An entry stays when its node is closed.
type ByF<C> = BinaryHeap<Entry<C>>;
type Entry<C> = Reverse<(Priority<C>, NodeId)>;

fn entry<C: Cost>(node: NodeId, f: C) -> Entry<C> {
    Reverse((Priority::new(f, 0), node))
}

impl<P: Problem, H: Heuristic<P>, G: Heuristic<P>> Focal<P, H, G> {
    /// Proves the lowest *f*, and moves the nodes within the weight of it to the focal list.
    ///
    /// Each lowest *f* is a lower bound, so a node that has qualified never has to leave again.
    fn update_focal(
        &mut self,
        problem: &P,
        context: &mut Context<P::Cost>,
    ) -> Result<(), SearchError> {
        while self.open.peek().is_some_and(|&Reverse((_, node))| !self.graph.is_open(node)) {
            self.open.pop();
        }
        let Some(&Reverse((lowest, _))) = self.open.peek() else { return Ok(()) };
        if lowest.key().try_add(Cost::ZERO).is_some() {
            context.prove(lowest.key());
        }
        let threshold = lowest.key().scale(self.weight);
        while let Some(&Reverse((f, node))) = self.waiting.peek()
            && (f.key() <= threshold || f <= lowest)
        {
            self.waiting.pop();
            let guide = estimate(problem, &self.guide, self.graph[node].state())?;
            self.focal.push(node, Priority::by_costs(guide.unwrap_or(Cost::INFINITY), f.key()));
        }
        Ok(())
    }
}

impl<P: Problem, H: Heuristic<P>, G: Heuristic<P>> Algorithm<P> for Focal<P, H, G> {
    fn begin(
        &mut self,
        problem: &P,
        context: &mut Context<P::Cost>,
        observer: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<(), Interrupt> {
        if !(1.0..f64::INFINITY).contains(&self.weight) {
            return Err(SearchError::InvalidWeight.into());
        }
        (self.open, self.waiting, self.focal) = Default::default();
        self.graph.begin(problem, &self.admissible, context, observer, |start, _, h| {
            self.open.push(entry(start, h));
            self.waiting.push(entry(start, h));
        })
    }

    fn advance(
        &mut self,
        problem: &P,
        context: &mut Context<P::Cost>,
        observer: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<Progress<P::State>, Interrupt> {
        loop {
            self.update_focal(problem, context)?;
            let Self { admissible, graph, expander, open, waiting, focal, .. } = self;
            context.note_frontier(open.len());
            let Some(best) = focal.best(graph, context) else {
                return Ok(Progress::exhausted(graph));
            };
            if problem.is_goal(graph[best].state()) {
                return Progress::solved(problem, graph.path(best));
            }

            // All nodes that wait can enter the focal list at once, so they are counted twice.
            let entry_size = size_of::<Entry<P::Cost>>();
            context
                .set_aside((open.capacity() + 2 * waiting.capacity()) * entry_size, 2 * entry_size);
            for successor in expander.expand(problem, best, graph, focal, context, observer)? {
                let insertion = graph.insert(problem, admissible, successor, context, observer)?;
                if let Insertion::Opened { node, g, h, .. } = insertion {
                    open.push(entry(node, g.plus(h)));
                    waiting.push(entry(node, g.plus(h)));
                }
            }
        }
    }

    fn partial(&self, _: &P) -> Option<Vec<P::State>> {
        self.graph.partial_path()
    }
}

impl<P: Problem, H, G> fmt::Debug for Focal<P, H, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Focal").field("weight", &self.weight).finish_non_exhaustive()
    }
}
