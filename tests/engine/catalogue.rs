//! Every algorithm behind one interface, with what each promises. A new algorithm joins all tests
//! of the catalogue by one line in [`algorithms`].

use heurist::{
    frontier::{BinaryHeap, Buckets, Discipline, Fifo, Fringe, Frontier, Lifo, NodeId, Priority},
    problem::Reversible,
    search::{Algorithm, ReportOf},
    *,
};

use crate::{
    graph::{FROM_START, Graph, TO_GOAL},
    grid::{Grid, both_ways},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Promise {
    Optimal,
    FewestSteps,
    /// Within twice the optimum.
    Double,
    AnyPlan,
    /// It may miss a plan.
    Nothing,
}

trait Resumable<P: Problem> {
    fn advance(&mut self, limits: Limits) -> Result<Option<Limit>, SearchError>;
    fn report(&self) -> Result<ReportOf<P>, SearchError>;
}

impl<P: Problem, A: Algorithm<P>> Resumable<P> for Search<&P, A> {
    fn advance(&mut self, limits: Limits) -> Result<Option<Limit>, SearchError> {
        self.set_limits(limits);
        self.advance()
    }

    fn report(&self) -> Result<ReportOf<P>, SearchError> {
        self.report()
    }
}

/// A search that is resumed by each call.
pub struct Entry<'a, P: Problem> {
    pub name: &'static str,
    pub promise: Promise,
    search: Box<dyn Resumable<P> + 'a>,
}

impl<'a, P: Problem> Entry<'a, P> {
    #[inline(never)]
    pub fn new<A: Algorithm<P> + 'a>(
        name: &'static str,
        promise: Promise,
        search: Search<&'a P, A>,
    ) -> Self {
        Self { name, promise, search: Box::new(search) }
    }

    /// Runs without making a report, and returns the limit that paused it.
    pub fn advance(&mut self, limits: Limits) -> Option<Limit> {
        self.search.advance(limits).unwrap_or_else(|error| panic!("{}: {error}", self.name))
    }

    pub fn stats(&self) -> Stats {
        self.search.report().unwrap().stats()
    }

    pub fn within(&mut self, limits: Limits) -> Result<ReportOf<P>, SearchError> {
        self.search.advance(limits)?;
        self.search.report()
    }

    pub fn run(&mut self) -> ReportOf<P> {
        self.within(Limits::new()).unwrap_or_else(|error| panic!("{}: {error}", self.name))
    }
}

macro_rules! entries {
    ($max_cost:expr; $($promise:ident: $search:expr,)*) => {
        vec![$(Entry::new(stringify!($search), Promise::$promise, $search.max_cost($max_cost))),*]
    };
}
pub(crate) use entries;

/// Each algorithm once, with the transposition table where it has one.
pub fn algorithms<'a, P, H>(p: &'a P, [h, back]: [H; 2], max_cost: P::Cost) -> Vec<Entry<'a, P>>
where
    P: Reversible,
    H: Heuristic<P> + Copy + 'a,
{
    entries![max_cost;
        FewestSteps: bfs(p),
        AnyPlan: dfs(p),
        Optimal: ucs(p),
        AnyPlan: greedy(p, h),
        Optimal: astar(p, h),
        Double: weighted_astar(p, h, 2.0),
        Optimal: anytime_astar(p, h, 4.7),
        Double: focal(p, h, back, 1.9),
        Optimal: fringe(p, h),
        FewestSteps: iddfs(p).transposition_table(1 << 16),
        Optimal: idastar(p, h).transposition_table(1 << 16),
        Optimal: branch_and_bound(p, h).transposition_table(1 << 16),
        Nothing: beam(p, h, 2),
        Optimal: anytime_beam(p, h, 1),
        FewestSteps: bidirectional_bfs(p),
        Optimal: bidirectional_ucs(p),
        Optimal: bidirectional_astar(p, h, back),
        Optimal: dstar_lite(p, |_, _, _| Cost::ZERO),
        Optimal: flow_field(p),
        Optimal: bellman_ford(p),
        Optimal: all_optimal(p, h),
        Optimal: k_shortest(p, h, 3),
    ]
}

/// The [`algorithms`] that never give up.
pub fn complete(grid: &Grid<u32>) -> Vec<Entry<'_, Grid<u32>>> {
    let mut all = algorithms(grid, both_ways(grid), u32::MAX);
    all.retain(|entry| entry.promise != Promise::Nothing);
    all
}

/// The [`algorithms`], and the depth-first ones with little or no table, which suit small graphs.
pub fn on_graph<C: Cost>(g: &Graph<C>, max_cost: C) -> Vec<Entry<'_, Graph<C>>> {
    let mut all = algorithms(g, [TO_GOAL, FROM_START], max_cost);
    all.extend(entries![max_cost;
        AnyPlan: depth_limited(g, 1000),
        AnyPlan: depth_limited(g, 1000).transposition_table(100),
        FewestSteps: iddfs(g),
        FewestSteps: iddfs(g).transposition_table(3),
        Optimal: idastar(g, TO_GOAL),
        Optimal: idastar(g, TO_GOAL).transposition_table(3),
        Optimal: idastar(g, TO_GOAL).in_place(),
        Optimal: branch_and_bound(g, TO_GOAL),
        Optimal: idastar(g, TO_GOAL).dominance(),
        Optimal: branch_and_bound(g, TO_GOAL).transposition_table(3).dominance(),
        Optimal: anytime_beam(g, TO_GOAL, 1).dominance(),
        FewestSteps: bidirectional_bfs(g).dense(),
        Optimal: bidirectional_ucs(g).dense(),
    ]);
    all
}

/// The best-first algorithms, on each frontier and in each store.
pub fn on_every_frontier_and_store<C: Cost>(g: &Graph<C>) -> Vec<Entry<'_, Graph<C>>> {
    let mut all = Vec::new();
    on_frontier::<C, 0>(g, &mut all, || Boxed::of(Buckets::new()));
    on_frontier::<C, 0>(g, &mut all, || Boxed::of(BinaryHeap::new()));
    #[cfg(feature = "priority-queue")]
    on_frontier::<C, 0>(g, &mut all, || Boxed::of(frontier::DecreaseKey::new()));
    on_frontier::<C, 1>(g, &mut all, || Boxed::of(Fifo::new()));
    on_frontier::<C, 2>(g, &mut all, || Boxed::of(Lifo::new()));
    on_frontier::<C, 3>(g, &mut all, || Boxed::of(Fringe::new()));
    all
}

fn on_frontier<'g, C: Cost, const D: usize>(
    g: &'g Graph<C>,
    all: &mut Vec<Entry<'g, Graph<C>>>,
    frontier: fn() -> Boxed<C, D>,
) {
    use Discipline::{LowestFirst, OldestFirst, Threshold};
    use Promise::{AnyPlan, Double, FewestSteps, Optimal};

    let on = |disciplines: [Discipline; 2], promise| {
        if disciplines.contains(&DISCIPLINES[D]) { promise } else { AnyPlan }
    };
    let sorted = |promise| on([LowestFirst, Threshold], promise);
    macro_rules! in_each_store {
        ($($promise:expr => $search:expr,)*) => {$(
            let search = || $search.frontier(frontier());
            // Dominance prefers cheap paths to short ones.
            let pruned = if $promise == FewestSteps { AnyPlan } else { $promise };
            all.push(Entry::new(concat!(stringify!($search), ", hashed"), $promise, search()));
            all.push(Entry::new(concat!(stringify!($search), ", dense"), $promise, search().dense()));
            all.push(Entry::new(concat!(stringify!($search), ", dominance"), pruned, search().dominance()));
        )*};
    }
    in_each_store! {
        on([LowestFirst, OldestFirst], FewestSteps) => bfs(g),
        AnyPlan => dfs(g),
        AnyPlan => greedy(g, TO_GOAL),
        sorted(Optimal) => ucs(g),
        sorted(Optimal) => astar(g, TO_GOAL),
        sorted(Optimal) => astar(g, TO_GOAL).tie_break(TieBreak::InsertionOrder),
        sorted(Double) => weighted_astar(g, TO_GOAL, 1.1),
        AnyPlan => weighted_astar(g, TO_GOAL, f64::MAX),
        sorted(Optimal) => anytime_astar(g, TO_GOAL, 1.7),
    }
}

const DISCIPLINES: [Discipline; 4] =
    [Discipline::LowestFirst, Discipline::OldestFirst, Discipline::Any, Discipline::Threshold];

/// Any frontier with the `D`th discipline. Sharing a type spares compiling each search many times.
struct Boxed<C, const D: usize>(Box<dyn Queue<C>>);

impl<C: Cost, const D: usize> Boxed<C, D> {
    fn of<F: Frontier<C> + 'static>(frontier: F) -> Self {
        assert_eq!(F::DISCIPLINE, DISCIPLINES[D]);
        Self(Box::new(frontier))
    }
}

/// The required part of [`Frontier`], which can be a trait object.
trait Queue<C> {
    fn add(&mut self, node: NodeId, priority: Priority<C>);
    fn take(&mut self) -> Option<NodeId>;
    fn entries(&self) -> usize;
    fn empty(&mut self);
}

impl<C: Cost, F: Frontier<C>> Queue<C> for F {
    fn add(&mut self, node: NodeId, priority: Priority<C>) {
        self.push(node, priority);
    }

    fn take(&mut self) -> Option<NodeId> {
        self.pop()
    }

    fn entries(&self) -> usize {
        self.len()
    }

    fn empty(&mut self) {
        self.clear();
    }
}

impl<C: Cost, const D: usize> Frontier<C> for Boxed<C, D> {
    const DISCIPLINE: Discipline = DISCIPLINES[D];

    fn push(&mut self, node: NodeId, priority: Priority<C>) {
        self.0.add(node, priority);
    }

    fn pop(&mut self) -> Option<NodeId> {
        self.0.take()
    }

    fn len(&self) -> usize {
        self.0.entries()
    }

    fn clear(&mut self) {
        self.0.empty();
    }
}
