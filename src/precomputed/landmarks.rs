//! Estimates from the triangle inequality.

use alloc::{vec, vec::Vec};
use core::{fmt, hash::Hash, hint::select_unpredictable, ops::Deref};

#[cfg(feature = "persist")]
use super::fingerprint::Fingerprint;
use super::{
    BuildError, Builder, Storable,
    arcs::{Arcs, Rooted},
    components::strong_components,
    dijkstra,
    job::{Job, filled},
    numbering::Numbering,
};
use crate::{
    cost::{self, Cost},
    heuristic::Heuristic,
    problem::{Problem, Reversible},
};

/// The distances between a few widely spread states and all others, which bound every other distance.
///
/// For a landmark `L`, a path from `s` to `t` costs at least `d(s, L) - d(t, L)` and at least
/// `d(L, t) - d(L, s)`, or it would be a short cut. So the estimates are admissible, on directed
/// graphs too, and stay so if steps later become costlier or vanish.
///
/// ```
/// use heurist::{Problem, astar, precomputed::Builder, problem::Reversible};
///
/// /// From one stop to another on a one-way ring of a hundred.
/// struct Trip(u32, u32);
/// # impl Problem for Trip {
/// #   type State = u32;
/// #   type Action = ();
/// #   type Cost = u32;
/// #   fn start(&self) -> u32 { self.0 }
/// #   fn is_goal(&self, &stop: &u32) -> bool { stop == self.1 }
/// #   fn successors(&self, stop: &u32, mut visit: impl FnMut((), u32, u32)) {
/// #       visit((), (stop + 1) % 100, 1)
/// #   }
/// # }
/// # impl Reversible for Trip {
/// #   fn goals(&self, mut visit: impl FnMut(u32)) { visit(self.1) }
/// #   fn predecessors(&self, stop: &u32, mut visit: impl FnMut((), u32, u32)) {
/// #       visit((), (stop + 99) % 100, 1)
/// #   }
/// # }
///
/// let landmarks = Builder::new().landmarks("ring", &Trip(0, 0), 4)?;
/// for (from, to, cost) in [(10, 30, 20), (30, 10, 80)] {
///     assert_eq!(astar(&Trip(from, to), landmarks.towards([to])).run()?.cost(), Some(cost));
/// }
/// assert!(landmarks.covers(&99) && landmarks.states().len() == 100);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Landmarks<S, C> {
    states: Numbering<S>,
    count: usize,
    /// For each state and then each landmark: the distance to the landmark, and the one from it.
    distances: Vec<(C, C)>,
}

impl Builder {
    /// Chooses `count` landmarks, each as far as possible from the others; 8 to 16 is usual.
    ///
    /// They cover the states that steps in either direction connect to `problem`'s starts and
    /// goals, and take two costs for each state and landmark. `name` appears in progress reports
    /// and in the cache, where the table is known by a fingerprint of the whole graph.
    ///
    /// # Errors
    ///
    /// Fails at a limit, and if the problem fails or gives an invalid cost. Without a limit, it
    /// never ends on an infinite problem.
    pub fn landmarks<P: Reversible<Cost: Storable>>(
        &self,
        name: &str,
        problem: &P,
        count: usize,
    ) -> Result<Landmarks<P::State, P::Cost>, BuildError> {
        let job = &mut Job::new(self, name);
        let mut seeds = Vec::new();
        problem.starts(|start| seeds.push(start));
        problem.goals(|goal| seeds.push(goal));
        let states = Numbering::explore([seeds], problem, job, |state, found| {
            problem.predecessors(state, |_, earlier, _| found.push(earlier));
            problem
                .try_successors(state, |_, next, _| found.push(next))
                .map_err(BuildError::Problem)
        })?;
        let into = Arcs::of(&states, job, |state, found| {
            problem.predecessors(state, |_, earlier, cost| found.push((earlier, cost)));
            Ok(())
        })?;
        let out_of = Arcs::of(&states, job, |state, found| {
            problem.try_successors(state, |_, next, cost| found.push((next, cost)))
        })?;

        let count = count.min(states.len());
        let build = |job: &mut Job<'_>| choose(&into, &out_of, count, job);
        #[cfg(feature = "persist")]
        let distances = {
            let graph = Rooted { arcs: &into, root: 0 };
            let fingerprint = || {
                let name = format!("{name}, {count} landmarks");
                Fingerprint::named(&name).with_states(&graph, 0..states.len())
            };
            job.cached(states.len().saturating_mul(count), fingerprint, build)?
        };
        #[cfg(not(feature = "persist"))]
        let distances = build(job)?;
        Ok(Landmarks { states, count, distances })
    }
}

/// Picks the landmarks one by one, and returns the table of their distances.
///
/// A landmark says little about states outside its strongly connected component. So the large
/// components share the landmarks in proportion to their sizes, and none is spent on an island.
fn choose<C: Storable>(
    into: &Arcs<C>,
    out_of: &Arcs<C>,
    count: usize,
    job: &mut Job<'_>,
) -> Result<Vec<(C, C)>, BuildError> {
    if count == 0 {
        return Ok(Vec::new());
    }
    let size = into.size();
    job.hold(size.saturating_mul(count + 1).saturating_mul(size_of::<(C, C)>()))?;
    let mut table = filled(size.saturating_mul(count), || (C::ZERO, C::ZERO))?;
    let (component, sizes) = strong_components(into, out_of, job)?;
    let mut placed = vec![0; sizes.len()];
    job.begin(2 * size * (count + 1));
    let mut distances_of = |root| -> Result<_, BuildError> {
        let to = dijkstra::distances(&Rooted { arcs: into, root }, job)?;
        let from = dijkstra::distances(&Rooted { arcs: out_of, root }, job)?;
        Ok(to.into_iter().zip(from))
    };
    // `nearest` holds each state's distance from the nearest landmark. To choose the first landmark,
    // the start stands in for one.
    let mut nearest: Vec<C> = distances_of(0)?.map(|(to, from)| cost::min(to, from)).collect();
    for landmark in 0..count {
        let claim = |state: usize| {
            let (members, placed) = (sizes[component[state]], placed[component[state]]);
            let is_large = members > placed && members > size / (4 * count);
            (if is_large { members / (placed + 1) } else { 0 }, nearest[state])
        };
        let root =
            (0..size).fold(0, |best, each| if claim(each) > claim(best) { each } else { best });
        placed[component[root]] += 1;
        if landmark == 0 {
            nearest.fill(C::INFINITY);
        }
        for (state, (to, from)) in distances_of(root)?.enumerate() {
            table[state * count + landmark] = (to, from);
            nearest[state] = cost::min(nearest[state], cost::min(to, from));
        }
    }
    Ok(table)
}

impl<S: Eq + Hash, C: Cost> Landmarks<S, C> {
    /// The heuristic for reaching any of `goals`. It takes time for each goal and landmark.
    ///
    /// No step leads into or out of the states that are [covered](Self::covers). So a state is a
    /// dead end if it is covered and the goals are not, or the other way round. From one state that
    /// is not covered to another, the estimate is zero.
    pub fn towards(&self, goals: impl IntoIterator<Item = S>) -> Towards<&Self> {
        Towards::new(self, goals)
    }

    /// Whether the landmarks have distances for `state`.
    ///
    /// A build that began on an island covers only that island. Give its problem a start on each
    /// part of the graph that queries will use.
    pub fn covers(&self, state: &S) -> bool {
        self.states.number(state).is_some()
    }

    /// All states that are covered.
    pub fn states(&self) -> &[S] {
        self.states.states()
    }

    #[inline]
    fn row(&self, number: usize) -> &[(C, C)] {
        &self.distances[number * self.count..][..self.count]
    }
}

impl<S, C> fmt::Debug for Landmarks<S, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Landmarks").field("count", &self.count).finish_non_exhaustive()
    }
}

/// The heuristic that [`Landmarks::towards`] makes. `L` is how it holds the landmarks.
#[derive(Clone, Debug)]
pub struct Towards<L> {
    landmarks: L,
    /// The numbers of the goals that are covered.
    goals: Vec<usize>,
    has_other_goals: bool,
    margin: f64,
}

impl<S: Eq + Hash, C: Cost, L: Deref<Target = Landmarks<S, C>>> Towards<L> {
    /// [`Landmarks::towards`] for landmarks in an `Rc` or `Arc`, so that a search can be stored.
    pub fn new(landmarks: L, goals: impl IntoIterator<Item = S>) -> Self {
        let states = &landmarks.states;
        // A sum along a path is rounded at each step, and no path has more steps than there are
        // states. Without this margin, a difference of two sums could exceed the true distance.
        let margin = (1.0 - 2.0 * C::ROUNDING * states.len() as f64).max(f64::MIN_POSITIVE);
        let numbers: Vec<_> = goals.into_iter().map(|goal| states.number(&goal)).collect();
        let has_other_goals = numbers.contains(&None);
        Self { landmarks, goals: numbers.into_iter().flatten().collect(), has_other_goals, margin }
    }

    /// A lower bound on one side of a triangle by its other two: `far - near`, less any rounding.
    #[inline]
    fn difference(&self, far: C, near: C) -> C {
        let lowered = if C::ROUNDING > 0.0 { far.scale(self.margin) } else { far };
        // Both arms are computed, so that the compiler can work on several landmarks at once.
        let is_dead_end = (far >= C::INFINITY) & (near < C::INFINITY);
        select_unpredictable(is_dead_end, C::INFINITY, lowered.minus(near))
    }

    #[inline]
    fn bound(&self, state: &[(C, C)], goal: &[(C, C)]) -> C {
        let bounds =
            state.iter().zip(goal).map(|(&(state_to, state_from), &(goal_to, goal_from))| {
                cost::max(
                    self.difference(state_to, goal_to),
                    self.difference(goal_from, state_from),
                )
            });
        bounds.fold(C::ZERO, cost::max)
    }
}

impl<P: Problem, L: Deref<Target = Landmarks<P::State, P::Cost>>> Heuristic<P> for Towards<L> {
    #[inline]
    fn estimate(&self, _: &P, state: &P::State) -> P::Cost {
        let landmarks = &*self.landmarks;
        let Some(number) = landmarks.states.number(state) else {
            return if self.has_other_goals { Cost::ZERO } else { Cost::INFINITY };
        };
        let row = landmarks.row(number);
        let bounds = self.goals.iter().map(|&goal| self.bound(row, landmarks.row(goal)));
        bounds.fold(P::Cost::INFINITY, cost::min)
    }
}
