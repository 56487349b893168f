//! Beam search, and its anytime form that widens.

mod layer;

use alloc::vec::Vec;
use core::{cmp::Ordering, fmt, marker::PhantomData};

use self::layer::{Layer, Spreader};
use crate::{
    cost::{self, Cost},
    heuristic::Heuristic,
    problem::{Problem, ProblemRef},
    search::{
        Limit, Observer, Search, SearchError,
        context::{Context, Drive, Progress},
        threads::Serial,
        tree::{self, Filed, Nearest, Offer},
    },
    store::{Index, Registry},
};

/// Beam search: breadth-first, keeping at each depth the `width` states of lowest *g + h*.
///
/// | | |
/// |---|---|
/// | Complete | No: having dropped states and found no plan, it ends with [`Limit::Width`] |
/// | Optimal | Only if the report says so; it ends at the first depth that holds a goal |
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
/// | Time | Twice that of the widest pass |
/// | Memory | That of the widest pass |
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

/// The algorithm behind [`beam`] and [`anytime_beam`].
pub struct Beam<P: Problem, H, T = Serial> {
    heuristic: H,
    first_width: usize,
    widens: bool,
    width: usize,
    /// How many layers this pass has kept, or `None` before it has begun.
    depth: Option<usize>,
    /// The least *g + h* that this pass has dropped for want of width.
    least_dropped: Option<P::Cost>,
    registry: Registry<P::State, P::Cost>,
    layer: Layer<P::State, P::Cost>,
    nearest: Nearest<P::Cost>,
    threads: PhantomData<T>,
}

/// Options of the beam searches.
#[cfg(feature = "parallel")]
impl<P: Problem, R: ProblemRef<Problem = P>, H, O> Search<R, Beam<P, H>, O> {
    /// Generates and estimates each layer's successors on the threads of the current `rayon` pool.
    ///
    /// The plans are those of the serial search. The observer does not hear of expansions.
    pub fn parallel(self) -> Search<R, Beam<P, H, crate::search::threads::Parallel>, O>
    where
        P: Sync,
        H: Sync,
        P::State: Send + Sync,
    {
        self.reconfigure(|serial| Beam::new(serial.heuristic, serial.first_width, serial.widens))
    }
}

impl<P: Problem, H, T> Beam<P, H, T> {
    fn new(heuristic: H, width: usize, widens: bool) -> Self {
        Self {
            heuristic,
            first_width: width,
            widens,
            width,
            depth: None,
            least_dropped: None,
            registry: Registry::default(),
            layer: Layer::new(),
            nearest: Nearest::NONE,
            threads: PhantomData,
        }
    }

    /// The path to the cheapest goal that the last layer led to, if it beats the best plan.
    fn take_best_goal(&mut self, context: &Context<P::Cost>) -> Option<Vec<P::State>> {
        let goal = self.layer.take_goal().filter(|goal| goal.cost < context.incumbent)?;
        let mut path = goal.parent.map_or_else(Vec::new, |parent| self.registry.path(parent));
        path.push(goal.state);
        Some(path)
    }

    /// Makes the best offers the next layer.
    fn select(
        &mut self,
        problem: &P,
        context: &mut Context<P::Cost>,
        observer: &mut impl Observer<P::State, P::Cost>,
    ) {
        let Self { registry, layer: Layer { nodes, offers, .. }, .. } = self;
        nodes.clear();
        offers.retain(|offer| context.admits(offer.total()));
        while nodes.len() < self.width && !offers.is_empty() {
            // Repeats take no place, so some are left after the first round. Later rounds take a
            // surplus, in order, so that there are few of them.
            let (free, is_first) = (self.width - nodes.len(), nodes.is_empty());
            let count = if is_first { free } else { free.saturating_mul(4).saturating_add(64) };
            let rest = offers.len().saturating_sub(count);
            if rest > 0 {
                offers.select_nth_unstable_by(rest, best_last);
            }
            if !is_first {
                offers[rest..].sort_unstable_by(best_last);
            }
            while nodes.len() < self.width && offers.len() > rest {
                if let Some(coming) = offers.iter().rev().nth(16) {
                    Index::<P>::prefetch(
                        &registry.store,
                        registry.store.address(problem, &coming.state),
                    );
                }
                let Some(offer) = offers.pop() else { break };
                let estimate = offer.estimate;
                if let Filed::Opened(id) =
                    tree::file((registry, problem), offer, true, context, observer)
                {
                    self.nearest.consider(id, estimate);
                    nodes.push(id);
                }
            }
        }
        for offer in offers.drain(..) {
            let is_news = || {
                registry.get(problem, &offer.state).is_none_or(|id| offer.cost < registry[id].cost)
            };
            if self.least_dropped.is_none_or(|least| offer.total() < least) && is_news() {
                self.least_dropped = Some(offer.total());
            }
        }
        nodes.iter().for_each(|&node| registry[node].close());
        context.note_frontier(nodes.len());
    }
}

#[inline]
fn best_last<S, C: Cost>(a: &Offer<S, C>, b: &Offer<S, C>) -> Ordering {
    (b.total(), b.estimate).partial_cmp(&(a.total(), a.estimate)).unwrap_or(Ordering::Equal)
}

impl<P: Problem, H: Heuristic<P>, T: Spreader<P, H>> Drive<P> for Beam<P, H, T> {
    fn begin(&mut self, _: &P, _: &mut Context<P::Cost>) -> Result<(), SearchError> {
        (self.width, self.depth) = (self.first_width, None);
        if self.width == 0 { Err(SearchError::InvalidWidth) } else { Ok(()) }
    }

    fn advance<O: Observer<P::State, P::Cost>>(
        &mut self,
        problem: &P,
        context: &mut Context<P::Cost>,
        observer: &mut O,
    ) -> Result<Progress<P::State>, SearchError> {
        loop {
            let Some(depth) = self.depth else {
                self.registry = Registry::default();
                self.layer.restart(problem, &self.heuristic, context)?;
                (self.depth, self.least_dropped, self.nearest) = (Some(0), None, Nearest::NONE);
                context.begin_pass(observer);
                continue;
            };
            let task = (problem, &self.heuristic, &self.registry);
            if let Some(limit) = self.layer.expand::<P, H, T>(task, context, observer)? {
                return Ok(Progress::Paused(limit));
            }

            // Every plan runs through an offer, or through a state that was dropped.
            let dropped = self.least_dropped.unwrap_or(Cost::INFINITY);
            context.prove(self.layer.totals().fold(dropped, cost::min));
            if let Some(path) = self.take_best_goal(context) {
                return Ok(if self.widens {
                    Progress::Improved(path)
                } else {
                    Progress::Solved(path)
                });
            }

            // A narrow beam can wander for ever, where a wider one would not.
            let patience = self.width.saturating_mul(64).max(1024);
            let is_lost = self.widens && self.least_dropped.is_some() && depth > patience;
            if self.layer.offers.is_empty() || is_lost {
                match self.least_dropped {
                    Some(least)
                        if least < context.incumbent || context.incumbent == Cost::INFINITY => {}
                    _ if is_lost => {}
                    _ => return Ok(Progress::Exhausted),
                }
                if !self.widens {
                    return Ok(Progress::GaveUp(Limit::Width));
                }
                (self.width, self.depth) = (self.width.saturating_mul(2), None);
                continue;
            }

            let (extra, elsewhere) = (self.width.min(self.layer.offers.len()), self.layer.bytes());
            if !self.registry.make_room(problem, extra, context.meter.memory_limit(), 2 * elsewhere)
            {
                return Ok(Progress::Paused(Limit::Memory));
            }
            context.note_bytes(self.registry.bytes(problem) + elsewhere);
            self.select(problem, context, observer);
            self.layer.share_out(T::shares(self.layer.nodes.len()));
            self.depth = Some(depth + 1);
        }
    }

    fn partial(&self, _: &P) -> Option<Vec<P::State>> {
        self.nearest.path(&self.registry)
    }
}

impl<P: Problem, H, T> fmt::Debug for Beam<P, H, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Beam").field("width", &self.width).finish_non_exhaustive()
    }
}
