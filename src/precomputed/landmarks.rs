//! Estimates from the triangle inequality.

use alloc::{vec, vec::Vec};
use core::{fmt, hash::Hash, ops::Deref};

#[cfg(feature = "persist")]
use super::fingerprint::Fingerprint;
use super::{
    Abstraction, BuildError, Builder, Storable, dijkstra,
    job::{Job, filled},
    numbering::Numbering,
};
use crate::{
    cost::{self, Cost},
    heuristic::Heuristic,
    problem::{Failure, Problem, Reversible},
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
        let states = Numbering::explore(seeds, job, |state, found| {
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
fn choose<C: Storable>(
    into: &Arcs<C>,
    out_of: &Arcs<C>,
    count: usize,
    job: &mut Job<'_>,
) -> Result<Vec<(C, C)>, BuildError> {
    if count == 0 {
        return Ok(Vec::new());
    }
    let size = into.starts.len() - 1;
    job.hold(size.saturating_mul(count + 1).saturating_mul(size_of::<(C, C)>()))?;
    let mut table = filled(size.saturating_mul(count), || (C::ZERO, C::ZERO))?;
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
        let root =
            (0..size).fold(0, |best, each| if nearest[each] > nearest[best] { each } else { best });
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

/// The steps of a graph in one direction: those of state `i` are at `starts[i]..starts[i + 1]`.
struct Arcs<C> {
    starts: Vec<usize>,
    arcs: Vec<(usize, C)>,
}

impl<C: Cost> Arcs<C> {
    fn of<S: Eq + Hash>(
        states: &Numbering<S>,
        job: &mut Job<'_>,
        neighbours: impl Fn(&S, &mut Vec<(S, C)>) -> Result<(), Failure>,
    ) -> Result<Self, BuildError> {
        let (mut starts, mut arcs, mut found) = (vec![0], Vec::new(), Vec::new());
        for state in (0..).map_while(|number| states.state(number)) {
            neighbours(state, &mut found).map_err(BuildError::Problem)?;
            arcs.extend(found.iter().filter_map(|(end, cost)| Some((states.number(end)?, *cost))));
            starts.push(arcs.len());
            job.hold(size_of::<usize>() + found.len() * size_of::<(usize, C)>())?;
            found.clear();
        }
        Ok(Self { starts, arcs })
    }
}

/// A graph whose one goal is `root`.
struct Rooted<'a, C> {
    arcs: &'a Arcs<C>,
    root: usize,
}

impl<C: Storable> Abstraction for Rooted<'_, C> {
    type State = usize;
    type Cost = C;

    fn size(&self) -> usize {
        self.arcs.starts.len() - 1
    }

    fn index(&self, &state: &usize) -> usize {
        state
    }

    fn goals(&self, mut visit: impl FnMut(usize)) {
        visit(self.root);
    }

    fn predecessors(&self, index: usize, mut visit: impl FnMut(usize, C)) {
        let Arcs { starts, arcs } = self.arcs;
        arcs[starts[index]..starts[index + 1]].iter().for_each(|&(end, cost)| visit(end, cost));
    }
}

impl<S: Eq + Hash, C: Cost> Landmarks<S, C> {
    /// The heuristic for reaching any of `goals`. It takes time for each goal and landmark.
    ///
    /// It estimates zero if the state or one of the goals is not among those covered.
    pub fn towards(&self, goals: impl IntoIterator<Item = S>) -> Towards<&Self> {
        Towards::new(self, goals)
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
    /// The numbers of the goals, if all are covered.
    goals: Option<Vec<usize>>,
    margin: f64,
}

impl<S: Eq + Hash, C: Cost, L: Deref<Target = Landmarks<S, C>>> Towards<L> {
    /// [`Landmarks::towards`] for landmarks in an `Rc` or `Arc`, so that a search can be stored.
    pub fn new(landmarks: L, goals: impl IntoIterator<Item = S>) -> Self {
        let states = &landmarks.states;
        // A sum along a path is rounded at each step, and no path has more steps than there are
        // states. Without this margin, a difference of two sums could exceed the true distance.
        let margin = (1.0 - 2.0 * C::ROUNDING * states.len() as f64).max(f64::MIN_POSITIVE);
        let goals = goals.into_iter().map(|goal| states.number(&goal)).collect();
        Self { landmarks, goals, margin }
    }

    /// A lower bound on one side of a triangle by its other two: `far - near`, less any rounding.
    #[inline]
    fn difference(&self, far: C, near: C) -> C {
        if far <= near {
            C::ZERO
        } else if far >= C::INFINITY {
            C::INFINITY
        } else if C::ROUNDING > 0.0 {
            far.scale(self.margin).minus(near)
        } else {
            far.minus(near)
        }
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
        let (Some(number), Some(goals)) = (landmarks.states.number(state), &self.goals) else {
            return P::Cost::ZERO;
        };
        let row = landmarks.row(number);
        let bounds = goals.iter().map(|&goal| self.bound(row, landmarks.row(goal)));
        bounds.fold(P::Cost::INFINITY, cost::min)
    }
}
