//! Every algorithm behind one interface, with what each promises.

use heurist::{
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

type Run<'a, P> = Box<dyn FnMut(Limits) -> Result<ReportOf<P>, SearchError> + 'a>;

/// A search that is resumed by each call.
pub struct Entry<'a, P: Problem> {
    pub name: &'static str,
    pub promise: Promise,
    run: Run<'a, P>,
}

impl<'a, P: Problem> Entry<'a, P> {
    pub fn new<A: Algorithm<P> + 'a>(
        name: &'static str,
        promise: Promise,
        mut search: Search<&'a P, A>,
    ) -> Self {
        let run = move |limits| {
            search.set_limits(limits);
            search.run()
        };
        Self { name, promise, run: Box::new(run) }
    }

    pub fn within(&mut self, limits: Limits) -> Result<ReportOf<P>, SearchError> {
        (self.run)(limits)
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
        Optimal: anytime_astar(p, h, 5.0),
        Optimal: fringe(p, h),
        FewestSteps: iddfs(p).transposition_table(1 << 16),
        Optimal: idastar(p, h).transposition_table(1 << 16),
        Optimal: branch_and_bound(p, h).transposition_table(1 << 16),
        Nothing: beam(p, h, 2),
        Optimal: anytime_beam(p, h, 1),
        FewestSteps: bidirectional_bfs(p),
        Optimal: bidirectional_ucs(p),
        Optimal: bidirectional_astar(p, h, back),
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
    ]);
    all
}
