//! Beam search, and its anytime form that widens.

mod layer;

use alloc::vec::Vec;
use core::{cmp::Ordering, fmt, marker::PhantomData};

use self::layer::{Candidate, ExpandsChunks, Layer, Successors};
use crate::{
    cost::{self, Cost},
    heuristic::{self, Heuristic},
    problem::{Problem, ProblemRef},
    search::{
        Limit, Observer, Search, SearchError,
        kernel::{Algorithm, Context, Insertion, Interrupt, Progress, SearchGraph, Successor},
        options::WithDominance,
        threads::Serial,
    },
    store::{Hashed, Pareto, Store},
};

/// Beam search: breadth-first, keeping at each depth the `width` states of lowest *g + h*.
///
/// | | |
/// |---|---|
/// | Complete | No: having dropped states and found no plan, it ends with [`Limit::Width`] |
/// | Optimal | Only if the report says so; it ends at the first depth that holds a goal, unless it [maximises](crate::maximize) |
/// | Time | `width` times the plan's length |
/// | Memory | The same |
///
/// Choose it for a good plan in a space that is far too large for A*.
///
/// ```
/// use heurist::{beam, heuristic, problem};
///
/// let line = problem::from_fn(0, |&x| [(x - 1, 1), (x + 1, 1)], |&x| x == 20);
/// let distance = heuristic::from_fn(|x: &i32| x.abs_diff(20));
/// assert_eq!(beam(&line, distance, 1).run()?.cost(), Some(20));
/// # Ok::<(), heurist::SearchError>(())
/// ```
pub fn beam<P, R, H>(problem: R, heuristic: H, width: usize) -> Search<R, Beam<P, H>>
where
    P: Problem,
    R: ProblemRef<Problem = P>,
    H: Heuristic<P>,
{
    Search::new(problem, Beam::new(heuristic, width, false))
}

/// Anytime beam search: [`beam`] again and again, from `width` and twice as wide each time, only
/// for plans that beat the last. See [`Search::plans`].
///
/// | | |
/// |---|---|
/// | Complete | On finite spaces |
/// | Optimal | With an admissible heuristic, once it ends; before that, it gives a lower bound |
/// | Time | Twice that of the widest beam |
/// | Memory | That of the widest beam |
///
/// Choose it for the best plan that a deadline allows in a very large space.
///
/// ```
/// use heurist::{anytime_beam, heuristic::Zero, problem};
///
/// let toll_road = problem::from_fn(0, |&n| [(n + 1, 1), (n + 4, 9)], |&n| n == 4);
/// let report = anytime_beam(&toll_road, Zero, 1).run()?;
/// assert_eq!((report.cost(), report.is_optimal()), (Some(4), true));
/// # Ok::<(), heurist::SearchError>(())
/// ```
pub fn anytime_beam<P, R, H>(problem: R, heuristic: H, width: usize) -> Search<R, Beam<P, H>>
where
    P: Problem,
    R: ProblemRef<Problem = P>,
    H: Heuristic<P>,
{
    Search::new(problem, Beam::new(heuristic, width, true))
}

/// The algorithm behind [`beam`] and [`anytime_beam`]. `T` marks the threads, and `D` is the store.
pub struct Beam<P: Problem, H, T = Serial, D = Hashed> {
    heuristic: H,
    first_width: usize,
    widens: bool,
    width: usize,
    /// How many layers this iteration has kept, or `None` before it has begun.
    depth: Option<usize>,
    /// The least *g + h* that this iteration has dropped for want of width.
    least_dropped: Option<P::Cost>,
    graph: SearchGraph<P::State, P::Cost, D>,
    layer: Layer<P::State, P::Cost>,
    threads: PhantomData<T>,
}

/// Options of the beam searches.
#[cfg(feature = "parallel")]
impl<P: Problem, R: ProblemRef<Problem = P>, H, D: Default, O> Search<R, Beam<P, H, Serial, D>, O> {
    /// Generates and estimates each layer's successors on the threads of the current `rayon` pool.
    ///
    /// The plans are those of the serial search. The observer does not hear of expansions.
    pub fn parallel(self) -> Search<R, Beam<P, H, crate::search::threads::Parallel, D>, O>
    where
        P: Sync,
        H: Sync,
        P::State: Send + Sync,
    {
        self.reconfigure(|serial| Beam::new(serial.heuristic, serial.first_width, serial.widens))
    }
}

impl<P: Problem, H, T> WithDominance for Beam<P, H, T> {
    type Output = Beam<P, H, T, Pareto>;

    fn with_dominance(self) -> Self::Output {
        Beam::new(self.heuristic, self.first_width, self.widens)
    }
}

impl<P: Problem, H, T, D: Default> Beam<P, H, T, D> {
    fn new(heuristic: H, width: usize, widens: bool) -> Self {
        Self {
            heuristic,
            first_width: width,
            widens,
            width,
            depth: None,
            least_dropped: None,
            graph: SearchGraph::default(),
            layer: Layer::new(),
            threads: PhantomData,
        }
    }
}

impl<P: Problem, H, T, D: Store<P>> Beam<P, H, T, D> {
    /// The path to the cheapest goal that the last layer led to, if it beats the best plan.
    fn take_best_goal(&mut self, context: &Context<P::Cost>) -> Option<Vec<P::State>> {
        let goal = self
            .layer
            .successors
            .cheapest_goal
            .take()
            .filter(|goal| goal.g < context.incumbent())?;
        let mut path = goal.parent.map_or_else(Vec::new, |parent| self.graph.path(parent));
        path.push(goal.state);
        Some(path)
    }

    /// Makes the best candidates the next layer, and drops the others.
    fn select(
        &mut self,
        problem: &P,
        context: &mut Context<P::Cost>,
        observer: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<(), Interrupt> {
        let Self {
            graph,
            layer: Layer { nodes, successors: Successors { candidates, .. }, .. },
            ..
        } = self;
        nodes.clear();
        candidates.retain(|candidate| context.admits(candidate.f()));
        while nodes.len() < self.width && !candidates.is_empty() {
            // Duplicates take no place, so places are left after the first round. Later rounds sort
            // more candidates than they need, so that there are few rounds.
            let (free, is_first) = (self.width - nodes.len(), nodes.is_empty());
            let count = if is_first { free } else { free.saturating_mul(4).saturating_add(64) };
            let rest = candidates.len().saturating_sub(count);
            if rest > 0 {
                candidates.select_nth_unstable_by(rest, best_last);
            }
            if !is_first {
                candidates[rest..].sort_unstable_by(best_last);
            }
            while nodes.len() < self.width && candidates.len() > rest {
                if let Some(coming) = candidates.iter().rev().nth(16) {
                    let store = &graph.registry.store;
                    store.prefetch(store.address(problem, &coming.state));
                }
                let Some(Candidate { state, g, h, parent }) = candidates.pop() else { break };
                let (successor, known_h) =
                    (Successor::new(state, g, parent), heuristic::from_fn(|_| h));
                let insertion = graph.insert(problem, &known_h, successor, context, observer)?;
                if let Insertion::Opened { node, was_open: false, .. } = insertion {
                    nodes.push(node);
                }
            }
            // The store has closed the nodes that later ones dominate.
            nodes.retain(|&node| D::EXACT || graph.is_open(node));
        }
        for dropped in candidates.drain(..) {
            let is_duplicate = || {
                graph.find(problem, &dropped.state).is_some_and(|node| graph[node].g <= dropped.g)
            };
            if self.least_dropped.is_none_or(|least| dropped.f() < least) && !is_duplicate() {
                self.least_dropped = Some(dropped.f());
            }
        }
        nodes.iter().for_each(|&node| graph.close(node));
        context.note_frontier(nodes.len());
        Ok(())
    }
}

#[inline]
fn best_last<S, C: Cost>(a: &Candidate<S, C>, b: &Candidate<S, C>) -> Ordering {
    (b.f(), b.h).partial_cmp(&(a.f(), a.h)).unwrap_or(Ordering::Equal)
}

impl<P, H, T, D> Algorithm<P> for Beam<P, H, T, D>
where
    P: Problem,
    H: Heuristic<P>,
    T: ExpandsChunks<P, H, D>,
    D: Store<P> + Default,
{
    fn begin(
        &mut self,
        _: &P,
        _: &mut Context<P::Cost>,
        _: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<(), Interrupt> {
        (self.width, self.depth) = (self.first_width, None);
        if self.width == 0 { Err(SearchError::InvalidWidth.into()) } else { Ok(()) }
    }

    fn advance(
        &mut self,
        problem: &P,
        context: &mut Context<P::Cost>,
        observer: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<Progress<P::State>, Interrupt> {
        loop {
            let Some(depth) = self.depth else {
                self.graph = SearchGraph::default();
                self.layer.restart(problem, &self.heuristic, context)?;
                (self.depth, self.least_dropped) = (Some(0), None);
                context.begin_iteration(observer);
                continue;
            };
            self.layer.expand::<P, H, D, T>(
                (problem, &self.heuristic, &self.graph),
                context,
                observer,
            )?;

            // Every plan runs through a successor, or through a state that was dropped.
            let Successors { candidates, cheapest_goal } = &self.layer.successors;
            let bounds = candidates
                .iter()
                .map(Candidate::f)
                .chain(cheapest_goal.as_ref().map(|goal| goal.g));
            context.prove(bounds.fold(self.least_dropped.unwrap_or(Cost::INFINITY), cost::min));
            let count = self.width.min(candidates.len());
            if let Some(path) = self.take_best_goal(context) {
                return Ok(if self.widens || problem.favours_long_plans() {
                    Progress::Improved { path }
                } else {
                    Progress::Solved { path }
                });
            }

            // A narrow beam can descend for ever where a wider one would not, so its depth is capped.
            let max_depth = self.width.saturating_mul(64).max(1024);
            let is_too_deep = self.widens && self.least_dropped.is_some() && depth > max_depth;
            if count == 0 || is_too_deep {
                let incumbent = context.incumbent();
                let may_beat_best = |f| f < incumbent || incumbent == Cost::INFINITY;
                if !is_too_deep && !self.least_dropped.is_some_and(may_beat_best) {
                    return Ok(Progress::Exhausted);
                }
                if !self.widens {
                    return Ok(Progress::GaveUp(Limit::Width));
                }
                (self.width, self.depth) = (self.width.saturating_mul(2), None);
                continue;
            }

            context.set_aside(self.layer.bytes(), 0);
            let Successors { candidates, .. } = &self.layer.successors;
            context.memory.fixed = candidates.iter().map(|it| problem.owned_bytes(&it.state)).sum();
            self.graph.reserve(problem, count, context)?;
            self.select(problem, context, observer)?;
            self.layer.divide(T::chunks(self.layer.nodes.len()));
            self.depth = Some(depth + 1);
        }
    }

    fn partial(&self, _: &P) -> Option<Vec<P::State>> {
        self.graph.partial_path()
    }
}

impl<P: Problem, H, T, D> fmt::Debug for Beam<P, H, T, D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Beam").field("width", &self.width).finish_non_exhaustive()
    }
}
