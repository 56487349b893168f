//! Queries: a search upwards from each end, and the cheapest node at which the two meet.

use alloc::{sync::Arc, vec, vec::Vec};
use core::{borrow::Borrow, fmt, hash::Hash, marker::PhantomData, slice};

use super::{
    graph::Direction,
    route::{RouteError, ShortestPath},
    table::Hierarchy,
    upward::UpwardSearch,
};
use crate::cost::{self, Cost};

/// Answers queries on a [`Hierarchy`], which has more examples. Each thread needs a router of its own.
///
/// It holds the memory of the searches, some 28 bytes a state with `u32` costs, so keep it between
/// queries. `H` is how it holds the hierarchy: by reference, by value, or in an `Rc` or `Arc`.
///
/// ```
/// use heurist::{precomputed::{Builder, RouteError}, problem};
///
/// let ring = problem::from_fn(0, |&n| [((n + 1) % 100, 1_u32)], |_| false);
/// let hierarchy = Builder::new().hierarchy("ring", &ring)?;
/// let mut router = hierarchy.router();
/// let from_nearest_depot = router.path_between(&[10, 60], &[62])?.unwrap();
/// assert_eq!(from_nearest_depot.cost(), 2);
/// assert_eq!(from_nearest_depot.into_states(), [60, 61, 62]);
/// assert_eq!(router.cost_between(&[10, 100], &[62]), Err(RouteError::StartNotCovered(1)));
/// assert!(!router.hierarchy().covers(&100));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Router<S, C, H = Arc<Hierarchy<S, C>>> {
    hierarchy: H,
    forward: UpwardSearch<C>,
    backward: UpwardSearch<C>,
    /// The arcs of a route that are not unpacked yet, and the numbers of its states.
    arcs: Vec<u32>,
    numbers: Vec<u32>,
    /// Where each state was last put in a route, if routes have to be checked for cycles.
    places: Vec<u32>,
    states: PhantomData<fn(&S)>,
}

impl<S: Eq + Hash, C: Cost> Hierarchy<S, C> {
    /// A router that borrows this hierarchy. [`Router::new`] makes one that owns it.
    #[must_use]
    pub fn router(&self) -> Router<S, C, &Self> {
        Router::new(self)
    }
}

impl<S: Eq + Hash, C: Cost, H: Borrow<Hierarchy<S, C>>> Router<S, C, H> {
    /// A router that holds `hierarchy`, so that it can be stored or sent to another thread.
    ///
    /// ```
    /// use heurist::{precomputed::{Builder, Router}, problem};
    /// use std::{sync::Arc, thread};
    ///
    /// let ring = problem::from_fn(0, |&n| [((n + 1) % 100, 1)], |_| false);
    /// let hierarchy = Arc::new(Builder::new().hierarchy("ring", &ring)?);
    /// let mut router: Router<i32, u32> = Router::new(Arc::clone(&hierarchy));
    /// assert_eq!(thread::spawn(move || router.cost(&30, &10)).join().unwrap()?, Some(80));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(hierarchy: H) -> Self {
        let graph = &hierarchy.borrow().graph;
        Self {
            forward: UpwardSearch::new(&graph.layout, Direction::Forward),
            backward: UpwardSearch::new(&graph.layout, Direction::Backward),
            arcs: Vec::new(),
            numbers: Vec::new(),
            places: vec![0; if graph.may_have_free_cycles { graph.nodes.len() } else { 0 }],
            states: PhantomData,
            hierarchy,
        }
    }

    /// The hierarchy that it answers from.
    pub fn hierarchy(&self) -> &Hierarchy<S, C> {
        self.hierarchy.borrow()
    }

    /// The cost of the cheapest path, or `None` if there is no path. It allocates nothing.
    ///
    /// # Errors
    ///
    /// If a state is not covered, or the cost overflows.
    pub fn cost(&mut self, from: &S, to: &S) -> Result<Option<C>, RouteError> {
        self.cost_between(slice::from_ref(from), slice::from_ref(to))
    }

    /// The cheapest path, or `None` if there is none.
    ///
    /// # Errors
    ///
    /// As for [`cost`](Self::cost).
    pub fn path(&mut self, from: &S, to: &S) -> Result<Option<ShortestPath<S, C>>, RouteError>
    where
        S: Clone,
    {
        self.path_between(slice::from_ref(from), slice::from_ref(to))
    }

    /// The least [`cost`](Self::cost) from any of the `starts` to any of the `goals`.
    ///
    /// # Errors
    ///
    /// As for `cost`.
    pub fn cost_between(&mut self, starts: &[S], goals: &[S]) -> Result<Option<C>, RouteError> {
        Ok(self.meet(starts, goals)?.map(|(_, cost)| cost))
    }

    /// The cheapest [`path`](Self::path) from any of the `starts` to any of the `goals`.
    ///
    /// # Errors
    ///
    /// As for [`cost`](Self::cost).
    pub fn path_between(
        &mut self,
        starts: &[S],
        goals: &[S],
    ) -> Result<Option<ShortestPath<S, C>>, RouteError>
    where
        S: Clone,
    {
        let Some((peak, cost)) = self.meet(starts, goals)? else { return Ok(None) };
        self.unpack(peak);
        let all = self.hierarchy().states.states();
        let states = self.numbers.iter().map(|&number| all[number as usize].clone()).collect();
        Ok(Some(ShortestPath { states, cost }))
    }

    /// The cost from each of the `starts` to each of the `goals`, with a row for each start.
    ///
    /// It makes one search for each start and each goal, and not one for each pair. The searches
    /// from the goals leave their costs in a bucket at each node, which those from the starts read.
    ///
    /// # Errors
    ///
    /// If a state is not covered, or one of the costs overflows.
    pub fn table(&mut self, starts: &[S], goals: &[S]) -> Result<Vec<Vec<Option<C>>>, RouteError> {
        let hierarchy = self.hierarchy.borrow();
        let graph = &hierarchy.graph.layout;
        let start_nodes = hierarchy.nodes(starts).map_err(RouteError::StartNotCovered)?;
        let goal_nodes = hierarchy.nodes(goals).map_err(RouteError::GoalNotCovered)?;

        let mut buckets = Vec::new();
        for (column, goal) in goal_nodes.enumerate() {
            self.backward.run(graph, [goal].into_iter(), |node, g| {
                buckets.push((node, column, g));
                C::INFINITY
            });
        }
        buckets.sort_unstable_by_key(|&(node, column, _)| (node, column));

        let row_of = |start| {
            let mut row = vec![None; goals.len()];
            self.forward.run(graph, [start].into_iter(), |node, g| {
                let from_here = &buckets[buckets.partition_point(|entry| entry.0 < node)..];
                for &(_, column, rest) in from_here.iter().take_while(|entry| entry.0 == node) {
                    if row[column].is_none_or(|known| g.plus(rest) < known) {
                        row[column] = Some(g.plus(rest));
                    }
                }
                C::INFINITY
            });
            row.iter().flatten().try_for_each(|&cost| check_overflow(cost)).map(|()| row)
        };
        start_nodes.map(row_of).collect()
    }

    /// The highest node of a cheapest path, and that path's cost.
    fn meet(&mut self, starts: &[S], goals: &[S]) -> Result<Option<(u32, C)>, RouteError> {
        let hierarchy = self.hierarchy.borrow();
        let graph = &hierarchy.graph.layout;
        let starts = hierarchy.nodes(starts).map_err(RouteError::StartNotCovered)?;
        let goals = hierarchy.nodes(goals).map_err(RouteError::GoalNotCovered)?;

        let (mut peak, mut least) = (None, C::INFINITY);
        self.backward.run(graph, goals, |_, _| C::INFINITY);
        self.forward.run(graph, starts, |node, g| {
            if let Some(rest) = self.backward.g(node)
                && g.plus(rest) <= least
            {
                (peak, least) = (Some(node), g.plus(rest));
            }
            least
        });
        peak.map(|peak| check_overflow(least).map(|()| (peak, least))).transpose()
    }

    /// Fills `numbers` with the states of the path on which the last searches met at `peak`.
    fn unpack(&mut self, peak: u32) {
        let Self { forward, backward, arcs, numbers, places, .. } = self;
        let graph = &self.hierarchy.borrow().graph;
        arcs.extend(backward.arcs(&graph.layout, peak));
        arcs.reverse();
        arcs.extend(forward.arcs(&graph.layout, peak));

        numbers.clear();
        let mut append = |number: u32| {
            if let Some(place) = places.get_mut(number as usize) {
                // A state that is on the route already closes a cycle, which is cut out.
                if numbers.get(*place as usize) == Some(&number) {
                    numbers.truncate(*place as usize);
                }
                *place = numbers.len() as u32;
            }
            numbers.push(number);
        };
        let start = forward.ancestors(peak).last().unwrap_or(peak);
        append(graph.layout.states[start as usize]);
        graph.unpack(arcs, append);
    }
}

/// Fails if the sum has saturated.
fn check_overflow<C: Cost>(sum: C) -> Result<(), RouteError> {
    if cost::fits(sum) { Ok(()) } else { Err(RouteError::Overflow) }
}

/// A clone holds the hierarchy in the same way, and has memory of its own for the searches.
impl<S: Eq + Hash, C: Cost, H: Borrow<Hierarchy<S, C>> + Clone> Clone for Router<S, C, H> {
    fn clone(&self) -> Self {
        // Cloned lists would lose the spare capacity that keeps a query from allocating.
        Self::new(self.hierarchy.clone())
    }
}

impl<S, C, H> fmt::Debug for Router<S, C, H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Router").finish_non_exhaustive()
    }
}
