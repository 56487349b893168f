//! Explicit graphs as problems, with references that share nothing with the engine.

use heurist::{
    Cost, Heuristic, Problem, Solution,
    heuristic::Incremental,
    problem::{Dominance, InPlace, Indexed, Reversible},
};
use proptest::{collection::vec, prelude::*};

/// It has no `Ord` and no `Copy`, since the engine may ask for neither.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Place(pub usize);

/// Its actions are the numbers of its edges.
#[derive(Clone, Debug)]
pub struct Graph<C> {
    pub edges: Vec<(usize, usize, C)>,
    pub starts: Vec<usize>,
    pub goals: Vec<usize>,
    /// For each place, the estimates of the way onwards and of the way there.
    pub estimates: Vec<[C; 2]>,
}

pub type Plan<C> = Solution<Place, usize, C>;

impl<C: Cost> Graph<C> {
    /// A graph from `S` to `G` over edges such as `("SA", 2)`, with all estimates zero.
    pub fn lettered(edges: &[(&str, C)]) -> Self {
        let end = |name: &str, end: usize| usize::from(name.as_bytes()[end]);
        Self {
            edges: edges.iter().map(|&(name, cost)| (end(name, 0), end(name, 1), cost)).collect(),
            starts: vec![b'S'.into()],
            goals: vec![b'G'.into()],
            estimates: vec![[C::ZERO; 2]; 128],
        }
    }

    pub fn with_estimate(mut self, letter: char, estimate: C) -> Self {
        self.estimates[letter as usize][0] = estimate;
        self
    }

    pub fn map_costs<D>(&self, convert: impl Fn(C) -> D, infinity: D) -> Graph<D>
    where
        D: Copy,
    {
        let convert = |cost| if cost == C::INFINITY { infinity } else { convert(cost) };
        Graph {
            edges: self.edges.iter().map(|&(from, to, cost)| (from, to, convert(cost))).collect(),
            estimates: self.estimates.iter().map(|both| both.map(convert)).collect(),
            starts: self.starts.clone(),
            goals: self.goals.clone(),
        }
    }

    /// Bellman and Ford's distances from `sources`, over `edges`.
    fn distances(&self, sources: &[usize], edges: &[(usize, usize, C)]) -> Vec<C> {
        let mut distances = vec![C::INFINITY; self.estimates.len()];
        sources.iter().for_each(|&source| distances[source] = C::ZERO);
        for _ in 0..distances.len().min(edges.len()) {
            for &(from, to, cost) in edges {
                if let Some(sum) = distances[from].try_add(cost).filter(|&sum| sum < distances[to])
                {
                    distances[to] = sum;
                }
            }
        }
        distances
    }

    pub fn costs_from_start(&self) -> Vec<C> {
        self.distances(&self.starts, &self.edges)
    }

    pub fn costs_to_goal(&self) -> Vec<C> {
        let reversed: Vec<_> =
            self.edges.iter().map(|&(from, to, cost)| (to, from, cost)).collect();
        self.distances(&self.goals, &reversed)
    }

    pub fn optimum(&self) -> Option<C> {
        let distances = self.costs_from_start();
        let reached = self.goals.iter().map(|&goal| distances[goal]).filter(|&d| d < C::INFINITY);
        reached.min_by(|a, b| a.partial_cmp(b).unwrap())
    }

    pub fn fewest_steps(&self) -> Option<usize> {
        self.map_costs(|_| 1, usize::MAX).optimum()
    }

    /// Panics unless `path` leaves a start, follows its edges and costs what it says.
    pub fn assert_walks(&self, path: &Plan<C>) {
        assert!(self.starts.contains(&path.states()[0].0));
        assert_eq!(path.states().len(), path.actions().len() + 1);
        let mut total = C::ZERO;
        for (pair, &edge) in path.states().windows(2).zip(path.actions()) {
            let (from, to, cost) = self.edges[edge];
            assert_eq!((from, to), (pair[0].0, pair[1].0));
            total = total.try_add(cost).unwrap();
        }
        assert_eq!(total, path.cost());
    }

    pub fn assert_solves(&self, plan: &Plan<C>) {
        self.assert_walks(plan);
        assert!(self.is_goal(plan.states().last().unwrap()));
    }

    /// It is not generic, so that it is not compiled into each search.
    #[inline(never)]
    fn steps_from(&self, place: usize, visit: &mut dyn FnMut(usize, Place, C)) {
        self.edges_from(place).for_each(|(edge, to, cost)| visit(edge, Place(to), cost));
    }

    fn edges_from(&self, place: usize) -> impl Iterator<Item = (usize, usize, C)> {
        let numbered = self.edges.iter().enumerate();
        numbered.filter(move |(_, edge)| edge.0 == place).map(|(n, &(_, to, cost))| (n, to, cost))
    }
}

/// Small graphs with zero costs, parallel edges, loops, several ends and sometimes no path. Their
/// estimates are admissible, but inconsistent, and infinite at some dead ends.
pub fn graphs(max_places: usize, max_cost: u32) -> impl Strategy<Value = Graph<u32>> {
    (1..=max_places).prop_flat_map(move |places| {
        let cost = prop_oneof![1 => Just(0), 2 => Just(1), 5 => 0..=max_cost];
        let ends = || vec(0..places, 1..=if places > 4 { 2 } else { 1 });
        let shares = vec([0..=4_u32, 0..=4], places);
        (vec((0..places, 0..places, cost), 0..=3 * places), ends(), ends(), shares).prop_map(
            |(edges, starts, goals, shares)| {
                let mut graph = Graph { edges, starts, goals, estimates: shares };
                let exact = graph.costs_to_goal().into_iter().zip(graph.costs_from_start());
                for (estimates, (onwards, there)) in graph.estimates.iter_mut().zip(exact) {
                    for (share, exact) in estimates.iter_mut().zip([onwards, there]) {
                        *share = match exact {
                            u32::MAX if *share > 2 => u32::MAX,
                            u32::MAX => *share,
                            _ => exact * *share / 4,
                        };
                    }
                }
                graph
            },
        )
    })
}

impl<C: Cost> Problem for Graph<C> {
    type State = Place;
    type Action = usize;
    type Cost = C;

    fn start(&self) -> Place {
        Place(self.starts[0])
    }

    fn starts(&self, visit: impl FnMut(Place)) {
        self.starts.iter().copied().map(Place).for_each(visit);
    }

    #[inline(never)]
    fn is_goal(&self, place: &Place) -> bool {
        self.goals.contains(&place.0)
    }

    fn successors(&self, place: &Place, mut visit: impl FnMut(usize, Place, C)) {
        self.steps_from(place.0, &mut visit);
    }

    #[inline(never)]
    fn min_step_cost(&self) -> C {
        let costs = self.edges.iter().map(|edge| edge.2);
        costs.reduce(|a, b| if b < a { b } else { a }).unwrap_or(C::ZERO)
    }
}

impl<C: Cost> Indexed for Graph<C> {
    fn state_count(&self) -> usize {
        self.estimates.len()
    }

    fn index(&self, place: &Place) -> usize {
        place.0
    }
}

impl<C: Cost> Dominance for Graph<C> {
    type Key = usize;

    fn key(&self, place: &Place) -> usize {
        place.0 % 3
    }

    #[inline(never)]
    fn dominates(&self, better: &Place, worse: &Place) -> bool {
        let remaining = self.costs_to_goal();
        remaining[better.0] < remaining[worse.0]
    }
}

impl<C: Cost> Reversible for Graph<C> {
    fn goals(&self, visit: impl FnMut(Place)) {
        self.goals.iter().copied().map(Place).for_each(visit);
    }

    fn predecessors(&self, place: &Place, mut visit: impl FnMut(usize, Place, C)) {
        let incoming = self.edges.iter().enumerate().filter(|(_, edge)| edge.1 == place.0);
        incoming.for_each(|(edge, &(from, _, cost))| visit(edge, Place(from), cost));
    }
}

impl<C: Cost> InPlace for Graph<C> {
    type Move = usize;

    fn moves(&self, place: &Place, _: Option<usize>, mut visit: impl FnMut(usize, C)) {
        self.edges_from(place.0).for_each(|(edge, _, cost)| visit(edge, cost));
    }

    fn apply(&self, place: &mut Place, edge: usize) {
        place.0 = self.edges[edge].1;
    }

    fn undo(&self, place: &mut Place, edge: usize) {
        place.0 = self.edges[edge].0;
    }
}

/// One of the graph's two estimates.
#[derive(Clone, Copy)]
pub struct Listed(usize);

pub const TO_GOAL: Listed = Listed(0);
pub const FROM_START: Listed = Listed(1);

impl<C: Cost> Heuristic<Graph<C>> for Listed {
    fn estimate(&self, graph: &Graph<C>, place: &Place) -> C {
        graph.estimates[place.0][self.0]
    }
}

impl<C: Cost> Incremental<Graph<C>> for Listed {
    type Memo = C;

    fn memo(&self, graph: &Graph<C>, place: &Place) -> C {
        self.estimate(graph, place)
    }

    fn update(&self, graph: &Graph<C>, _: &Place, _: &C, edge: usize) -> C {
        self.estimate(graph, &Place(graph.edges[edge].1))
    }

    fn value(&self, &memo: &C) -> C {
        memo
    }
}
