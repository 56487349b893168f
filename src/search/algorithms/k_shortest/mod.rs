//! The k cheapest plans without loops, by Yen's algorithm with Lawler's partition.

mod class;

use alloc::{collections::BTreeMap, vec::Vec};
use core::{fmt, mem};

use self::class::{Class, Route, RouteRef, Suffix, WithPrefix};
use crate::{
    cost::{self, Cost},
    frontier::Priority,
    heuristic::Heuristic,
    problem::{Problem, ProblemRef},
    search::{
        AStar, BestFirst, Limit, Observer, Search, SearchError, Solution, SolutionOf, Workspace,
        kernel::{Algorithm, Context, Interrupt, Progress, order::ByF},
    },
    store::Registry,
};

/// Finds the `k` cheapest plans: run it, then ask for its [`solutions`](Search::solutions).
///
/// A plan visits no state twice and ends at its first goal. Plans that differ only in which of two
/// parallel steps they take are different. The report holds the cheapest, and is solved once there
/// are `k` or no more whose cost fits the type; a `k` of zero counts as one.
///
/// | | |
/// |---|---|
/// | Complete | On finite spaces, or under a [`max_cost`](Search::max_cost) |
/// | Optimal | With an admissible heuristic |
/// | Time | One A* search for each step of each plan; up to exponential where the second part of a pair overflows |
/// | Memory | One A* search, and `k` plans |
///
/// ```
/// use heurist::{heuristic::Zero, k_shortest, problem};
///
/// let hops = |&n: &u32| [(n + 1, 2), (n + 2, 3)].into_iter().filter(|hop| hop.0 <= 3);
/// let problem = problem::from_fn(0, hops, |&n| n == 3);
/// let mut search = k_shortest(&problem, Zero, 10);
/// assert!(search.run()?.is_optimal());
/// assert_eq!(search.solutions().map(|plan| plan.cost()).collect::<Vec<_>>(), [5, 5, 6]);
/// # Ok::<(), heurist::SearchError>(())
/// ```
pub fn k_shortest<P, R, H>(problem: R, heuristic: H, k: usize) -> Search<R, KShortest<P, H>>
where
    P: Problem,
    R: ProblemRef<Problem = P>,
    H: Heuristic<P>,
{
    let astar = BestFirst::new(ByF, WithPrefix(heuristic), Workspace::new());
    Search::new(problem, KShortest { k: k.max(1), astar, partition: Partition::new() })
}

/// The algorithm behind [`k_shortest`].
pub struct KShortest<P: Problem, H> {
    k: usize,
    astar: AStar<P, WithPrefix<H>>,
    partition: Partition<P>,
}

/// The results of [`k_shortest`].
impl<P: Problem, R: ProblemRef<Problem = P>, H, O> Search<R, KShortest<P, H>, O> {
    /// The plans that have been found so far, the cheapest first.
    pub fn solutions(&self) -> impl ExactSizeIterator<Item = SolutionOf<P>> {
        let found =
            if self.has_begun() { self.algorithm().partition.found.as_slice() } else { &[] };
        found.iter().map(|plan| plan.solution())
    }
}

/// Every plan has been found, or else belongs to exactly one class that is unsearched or a candidate.
struct Partition<P: Problem> {
    found: Vec<Route<P>>,
    /// The last of these is being searched.
    unsearched: Vec<Class<P>>,
    /// The searched classes by their least cost, and among equals in the order of their search.
    candidates: BTreeMap<(Priority<P::Cost>, u64), Candidate<P>>,
    searches: u64,
    /// Whether any candidate has been `Doubtful`, so that their number is not that of their plans.
    had_doubt: bool,
    /// The memory of all routes that are found or are candidates.
    bytes: usize,
    /// The lower bound and the overflow of the first search, the only one that covers every plan.
    proven: Option<(P::Cost, Option<P::Cost>)>,
    starts: Registry<P::State, P::Cost>,
    /// The states of one route, for finding their places in it.
    places: Registry<P::State, P::Cost>,
    /// The number of that route, if it is a found plan.
    numbered: Option<usize>,
}

enum Candidate<P: Problem> {
    /// The class owns its route, which is its cheapest plan.
    Plan(Class<P>),
    /// The second part of a pair overflowed in the search. A* keeps only the cheapest path to each
    /// state, so it may have dropped a costlier one that fits. The class has to be split instead.
    Doubtful(Class<P>),
}

impl<P: Problem> Candidate<P> {
    fn class(&self) -> &Class<P> {
        let (Self::Plan(class) | Self::Doubtful(class)) = self;
        class
    }
}

impl<P: Problem> Partition<P> {
    fn new() -> Self {
        let (found, candidates, starts, places) = Default::default();
        let unsearched = [Class::after(Route::empty())].into();
        let (searches, had_doubt, bytes, proven, numbered) = Default::default();
        Self {
            found,
            unsearched,
            candidates,
            searches,
            had_doubt,
            bytes,
            proven,
            starts,
            places,
            numbered,
        }
    }

    fn suffix<'a>(&'a self, problem: &'a P, class: &'a Class<P>) -> Suffix<'a, P> {
        let route = class.route(&self.found);
        Suffix { problem, class, route, starts: &self.starts, places: &self.places }
    }

    /// Makes `places` describe the route of the class that comes next, and tells the context what
    /// memory is held. That class is the last unsearched one, or else the first candidate.
    fn number(&mut self, problem: &P, context: &mut Context<P::Cost>) -> Result<(), Limit> {
        let first_candidate = || self.candidates.values().next().map(Candidate::class);
        let Some(class) = self.unsearched.last().or_else(first_candidate) else { return Ok(()) };
        let route = class.route(&self.found);
        let number = if let RouteRef::Found(number) = class.route { Some(number) } else { None };
        let lists = self.found.capacity() * size_of::<Route<P>>()
            + self.unsearched.capacity() * size_of::<Class<P>>();
        let held = self.bytes + self.starts.bytes() + 3 * lists;
        if number.is_none() || number != self.numbered {
            self.numbered = None;
            self.places.clear(problem);
            let max_bytes = context.memory.free.max(self.places.bytes());
            for state in &route.states {
                self.places.intern(problem, state.clone(), max_bytes).ok_or(Limit::Memory)?;
            }
            self.numbered = number;
        }
        // The rest is for building the next candidate, and for a node of the B-tree.
        context.memory.fixed = held + self.places.bytes() + 4 * route.bytes() + 1024;
        Ok(())
    }

    /// Makes a candidate of `class`, whose search found `path` and met this least `overflow`.
    fn add_candidate(
        &mut self,
        problem: &P,
        class: Class<P>,
        path: Option<Vec<P::State>>,
        overflow: Option<P::Cost>,
    ) -> Result<(), Interrupt> {
        let suffix = self.suffix(problem, &class);
        let prefix_cost = suffix.route.cost_of(class.shared);
        let (mut route, mut doubt) = (None, overflow.map(|least| prefix_cost.plus(least)));
        if let Some(path) = path {
            let (states, steps, cost) = Solution::through(&suffix, path)?.into_parts();
            route = suffix.route(states, steps)?;
            if route.is_none() {
                doubt = Some(cost::min(prefix_cost.plus(cost), doubt.unwrap_or(Cost::INFINITY)));
            }
        }
        let cost = route.as_ref().map_or(Cost::INFINITY, |route| route.cost_of(route.states.len()));
        // If a number or the first part of a pair overflowed, so would every costlier path.
        let doubt =
            doubt.filter(|&least| least < cost && least.to_f64() < P::Cost::INFINITY.to_f64());
        let (key, candidate) = match (doubt, route) {
            (Some(least), _) => (least, Candidate::Doubtful(class)),
            (None, Some(route)) => {
                (cost, Candidate::Plan(Class { route: RouteRef::Owned(route.into()), ..class }))
            }
            (None, None) => return Ok(()),
        };
        self.had_doubt |= doubt.is_some();
        self.searches += 1;
        self.bytes += candidate.class().bytes(&self.found);
        self.candidates.insert((Priority::new(key, 0), self.searches), candidate);
        Ok(())
    }

    /// Drops the candidates that cannot be among the `k` cheapest plans.
    fn trim(&mut self, k: usize) {
        while !self.had_doubt && self.found.len() + self.candidates.len() > k {
            let surplus = self.candidates.pop_last();
            self.bytes -= surplus.map_or(0, |(_, it)| it.class().bytes(&self.found));
        }
    }

    /// Accepts the plan of `class`, and divides the class's other plans by where they leave it.
    fn accept(&mut self, Class { route, shared, mut barred }: Class<P>) {
        let RouteRef::Owned(route) = route else { return };
        for shared in (shared..route.states.len()).rev() {
            self.unsearched.push(Class {
                route: RouteRef::Found(self.found.len()),
                shared,
                barred: [route.choices[shared].0].into(),
            });
        }
        if let Some(first) = self.unsearched.last_mut() {
            first.barred.append(&mut barred);
            first.barred.sort();
        }
        self.found.push(*route);
    }
}

impl<P: Problem, H: Heuristic<P>> KShortest<P, H> {
    /// Searches the last unsearched class, and makes a candidate of it. False if there is none.
    fn search_class(
        &mut self,
        problem: &P,
        context: &mut Context<P::Cost>,
        observer: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<bool, Interrupt> {
        let partition = &mut self.partition;
        if partition.unsearched.is_empty() {
            return Ok(false);
        }
        partition.number(problem, context)?;
        let suffix =
            partition.suffix(problem, &partition.unsearched[partition.unsearched.len() - 1]);
        let progress = self.astar.advance(&suffix, context, observer);
        if let Some((lower_bound, _)) = partition.proven {
            context.lower_bound = lower_bound;
        }
        let path = if let Progress::Solved { path } = progress? { Some(path) } else { None };
        self.astar.begin(&suffix, context, observer)?;

        let overflow = mem::take(&mut context.least_overflow);
        partition.proven.get_or_insert((context.lower_bound, overflow));
        if let Some(class) = partition.unsearched.pop() {
            partition.add_candidate(problem, class, path, overflow)?;
        }
        partition.trim(self.k);
        Ok(true)
    }
}

impl<P: Problem, H: Heuristic<P>> Algorithm<P> for KShortest<P, H> {
    fn begin(
        &mut self,
        problem: &P,
        context: &mut Context<P::Cost>,
        observer: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<(), Interrupt> {
        self.partition = Partition::new();
        let (starts, mut fits) = (&mut self.partition.starts, true);
        problem.starts(|start| {
            fits = fits && starts.intern(problem, start, context.memory.free / 4).is_some()
        });
        if !fits {
            return Err(Limit::Memory.into());
        }
        self.astar.begin(
            &self.partition.suffix(problem, &self.partition.unsearched[0]),
            context,
            observer,
        )
    }

    fn advance(
        &mut self,
        problem: &P,
        context: &mut Context<P::Cost>,
        observer: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<Progress<P::State>, Interrupt> {
        while self.partition.found.len() < self.k {
            while self.search_class(problem, context, observer)? {}
            let partition = &mut self.partition;
            if let Some((_, Candidate::Doubtful(_))) = partition.candidates.first_key_value() {
                partition.number(problem, context)?;
            }
            match partition.candidates.pop_first() {
                Some((_, Candidate::Plan(class))) => partition.accept(class),
                Some((_, Candidate::Doubtful(class))) => {
                    partition.bytes -= class.bytes(&partition.found);
                    partition.unsearched = partition.suffix(problem, &class).split()?;
                }
                None => break,
            }
        }
        context.least_overflow = self.partition.proven.and_then(|(_, overflow)| overflow);
        let best = self.partition.found.first();
        Ok(best.map_or(Progress::Exhausted, |best| Progress::Solved { path: best.states.clone() }))
    }

    fn partial(&self, problem: &P) -> Option<Vec<P::State>> {
        match self.partition.found.first() {
            Some(best) => Some(best.states.clone()),
            // The searches after a split set out from the middle of a path.
            None if self.partition.had_doubt => None,
            None => {
                self.astar.partial(&self.partition.suffix(problem, &Class::after(Route::empty())))
            }
        }
    }

    /// The plan has its own steps, since the cheapest between its states may overflow.
    fn replay(&self, problem: &P, path: Vec<P::State>) -> Result<SolutionOf<P>, SearchError> {
        self.partition
            .found
            .first()
            .map_or_else(|| Solution::through(problem, path), |best| Ok(best.solution()))
    }
}

impl<P: Problem, H> fmt::Debug for KShortest<P, H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("KShortest").field("k", &self.k).finish_non_exhaustive()
    }
}
