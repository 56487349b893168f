//! Every optimal plan.

mod solutions;

use alloc::vec::Vec;
use core::fmt;

pub use self::solutions::Solutions;
use self::solutions::{Link, Web};
use crate::{
    cost::Cost,
    heuristic::Heuristic,
    problem::{Problem, ProblemRef},
    search::{
        Event, Limit, Observer, Search, SearchError,
        best_first::order::{Cheapest, Order},
        context::{Context, Drive, Progress, estimated_starts},
        tree::{self, Filed, Offer, Tree},
    },
};

/// Finds all optimal plans: run it, then ask for [`solutions`](Search::solutions) or their
/// [count](Search::solution_count).
///
/// A plan visits no state twice and ends at its first goal. Plans that differ only in which of two
/// parallel steps they take are different. Floating-point costs tie only if their sums are equal.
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
    let (tree, web) = (Tree::new(), Web::new());
    Search::new(problem, AllOptimal { heuristic, tree, offers: Vec::new(), web, is_whole: false })
}

/// The algorithm behind [`all_optimal`].
pub struct AllOptimal<P: Problem, H> {
    heuristic: H,
    tree: Tree<P::State, P::Cost>,
    /// The successors that wait for room in the tree.
    offers: Vec<Step<P>>,
    web: Web<P::Action, P::Cost>,
    is_whole: bool,
}

/// An offer, and its action unless it is a start.
type Step<P> = (Option<<P as Problem>::Action>, Offer<<P as Problem>::State, <P as Problem>::Cost>);

/// The results of [`all_optimal`].
impl<P: Problem, R: ProblemRef<Problem = P>, H, O> Search<R, AllOptimal<P, H>, O> {
    /// Yields the optimal plans, making each when it is asked for; none unless a run has solved it.
    pub fn solutions(&self) -> Solutions<'_, P::State, P::Action, P::Cost> {
        let AllOptimal { tree, web, is_whole, .. } = &self.algorithm;
        Solutions::new(&tree.registry, web, *is_whole && self.has_begun())
    }

    /// How many plans [`solutions`](Self::solutions) yields, or `None` if that overflows.
    ///
    /// It takes linear time, except within cycles of zero cost, where it has to try each path.
    pub fn solution_count(&self) -> Option<u128> {
        self.solutions().total()
    }
}

impl<P: Problem, H: Heuristic<P>> AllOptimal<P, H> {
    fn file(
        &mut self,
        problem: &P,
        context: &mut Context<P::Cost>,
        observer: &mut impl Observer<P::State, P::Cost>,
    ) {
        for (action, offer) in self.offers.drain(..) {
            let Offer { cost, estimate, parent, .. } = offer;
            let registry = &mut self.tree.registry;
            let to = match tree::file((registry, problem), offer, true, context, observer) {
                Filed::Opened(id) | Filed::Improved(id) => {
                    self.tree.push(id, Cheapest.priority(id, cost, estimate), estimate);
                    id
                }
                Filed::Tied(id) if parent.is_some() => id,
                Filed::Tied(_) | Filed::Refused => continue,
            };
            let from = parent
                .zip(action)
                .map(|(from, action)| (from, self.tree.registry[from].cost, action));
            self.web.links.push(Link { from, to, cost });
        }
        context.note_frontier(self.tree.open_len());
    }
}

impl<P: Problem, H: Heuristic<P>> Drive<P> for AllOptimal<P, H> {
    fn begin(&mut self, problem: &P, context: &mut Context<P::Cost>) -> Result<(), SearchError> {
        (self.tree, self.web, self.is_whole) = (Tree::new(), Web::new(), false);
        self.offers.clear();
        estimated_starts(problem, &self.heuristic, context, |start, estimate| {
            self.offers.push((None, Offer::start(start, estimate)));
        })
    }

    fn advance<O: Observer<P::State, P::Cost>>(
        &mut self,
        problem: &P,
        context: &mut Context<P::Cost>,
        observer: &mut O,
    ) -> Result<Progress<P::State>, SearchError> {
        loop {
            let web = self.web.bytes();
            if !self.tree.make_room(problem, self.offers.len(), (web, 2 * web), context) {
                return Ok(Progress::Paused(Limit::Memory));
            }
            self.file(problem, context, observer);

            let Some(top) = self.tree.top() else { break };
            let node = &self.tree.registry[top];
            let total = node.cost.plus(self.heuristic.estimate(problem, &node.state));
            let optimum = self.web.goals.first().map(|&goal| self.tree.registry[goal].cost);
            if optimum.is_some_and(|optimum| total > optimum) {
                break;
            }
            context.prove(total);
            if problem.is_goal(&node.state) {
                self.web.goals.push(top);
                self.tree.close(top);
                continue;
            }
            if let Err(limit) = context.check() {
                return Ok(Progress::Paused(limit));
            }
            observer.observe(Event::Expanded { state: &node.state, cost: node.cost });
            self.tree.close(top);
            // Over a step of zero cost, the way back can be part of another optimal plan.
            let from = (&self.tree.registry, top);
            tree::expand((problem, &self.heuristic), from, false, context, |action, offer| {
                self.offers.push((Some(action), offer));
            })?;
        }
        let Some(&goal) = self.web.goals.first() else { return Ok(Progress::Exhausted) };
        self.web.finish(&self.tree.registry);
        self.is_whole = true;
        Ok(Progress::Solved(self.tree.registry.path(goal)))
    }

    fn partial(&self, _: &P) -> Option<Vec<P::State>> {
        self.tree.nearest.path(&self.tree.registry)
    }
}

impl<P: Problem, H> fmt::Debug for AllOptimal<P, H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AllOptimal").field("is_whole", &self.is_whole).finish_non_exhaustive()
    }
}
