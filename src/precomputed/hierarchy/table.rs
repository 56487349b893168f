//! A hierarchy: building it, and what it says about itself.

use alloc::vec::Vec;
use core::{fmt, hash::Hash};
#[cfg(feature = "persist")]
use std::path::Path;

#[cfg(feature = "persist")]
use super::saved;
use super::{
    contraction::contract,
    graph::RankedGraph,
    remaining::{NO_MIDDLE, Remaining},
};
#[cfg(feature = "persist")]
use crate::precomputed::{FileError, fingerprint::Fingerprint};
use crate::{
    cost::Cost,
    precomputed::{BuildError, Builder, Storable, arcs::Arcs, job::Job, numbering::Numbering},
    problem::Problem,
    search::Limit,
};

/// A contraction hierarchy: a graph with added shortcuts, on which a query takes microseconds.
///
/// The states are removed one by one, the least important first, and shortcuts keep the distances
/// between the others. Some cheapest path between any two states then climbs to one important state
/// and descends from it, so a [`Router`](super::Router) searches only upwards from both ends.
///
/// The answers are exact. Float costs are added in another order than along the path, so they can
/// differ from a search's by rounding. A hierarchy never changes, and threads can share it.
///
/// ```
/// use heurist::{precomputed::Builder, problem};
///
/// // On a one-way ring of a hundred stops, the express leaves from every tenth.
/// let rides = |&stop: &u32| {
///     let express = (stop % 10 == 0).then_some(("express", (stop + 10) % 100, 4));
///     express.into_iter().chain([("local", (stop + 1) % 100, 1)])
/// };
/// let ring = problem::from_fn(0, rides, |_| false);
/// let hierarchy = Builder::new().hierarchy("ring", &ring)?;
///
/// let mut router = hierarchy.router();
/// assert_eq!(router.cost(&30, &10)?, Some(32));
/// let route = router.path(&9, &21)?.unwrap();
/// assert_eq!(route.states(), [9, 10, 20, 21]);
/// assert_eq!(route.actions(&ring)?, ["local", "express", "local"]);
/// assert_eq!(router.cost_between(&[5, 48], &[50, 70])?, Some(2));
/// assert_eq!(router.table(&[0, 1], &[2, 10])?, [[Some(2), Some(4)], [Some(1), Some(9)]]);
/// assert!(router.cost(&0, &100).is_err() && !hierarchy.covers(&100));
///
/// assert_eq!((hierarchy.states().len(), hierarchy.core_size()), (100, 0));
/// println!("{} shortcuts, {} bytes", hierarchy.shortcut_count(), hierarchy.bytes());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Hierarchy<S, C> {
    pub(super) states: Numbering<S>,
    pub(super) graph: RankedGraph<C>,
    #[cfg(feature = "persist")]
    fingerprint: Fingerprint,
}

impl Builder {
    /// Contracts the graph of all states that `problem`'s starts reach. Its goals play no part.
    ///
    /// On a road network that takes about linear time. A graph without a hierarchy, such as a
    /// puzzle's, keeps an uncontracted [core](Hierarchy::core_size), where queries are no faster
    /// than [`ucs`](crate::ucs). `name` appears in progress reports and identifies a saved
    /// hierarchy, together with a fingerprint of the whole graph.
    ///
    /// # Errors
    ///
    /// Fails at a limit, and if the problem fails or gives an invalid cost. Without a limit, it
    /// never ends on an infinite problem.
    pub fn hierarchy<P: Problem<Cost: Storable>>(
        &self,
        name: &str,
        problem: &P,
    ) -> Result<Hierarchy<P::State, P::Cost>, BuildError> {
        let job = &mut Job::new(self, name);
        let (states, steps) = explore(problem, job)?;
        #[cfg(feature = "persist")]
        {
            let fingerprint = saved::fingerprint(name, &steps);
            let graph = job.through_cache(
                fingerprint,
                |path| saved::Unchecked::read(path)?.check(fingerprint, states.len()),
                |job| build(&steps, job),
                |path, graph| saved::write(path, fingerprint, graph),
            )?;
            job.check(0, graph.bytes())?;
            Ok(Hierarchy { states, graph, fingerprint })
        }
        #[cfg(not(feature = "persist"))]
        Ok(Hierarchy { states, graph: build(&steps, job)? })
    }
}

type Explored<P> = (Numbering<<P as Problem>::State>, Arcs<<P as Problem>::Cost>);

/// Numbers the states that the starts reach, and lists the steps that are not blocked.
fn explore<P: Problem>(problem: &P, job: &mut Job<'_>) -> Result<Explored<P>, BuildError> {
    let mut starts = Vec::new();
    problem.starts(|start| starts.push(start));
    // Taking one start at a time gives close numbers to close states, even if all are starts.
    let states = Numbering::explore(
        starts.into_iter().map(|start| [start]),
        problem,
        job,
        |state, found| {
            let mut all_valid = true;
            let visit = |_, next, cost: P::Cost| {
                all_valid &= cost.is_valid();
                found.extend((cost != Cost::INFINITY).then_some(next));
            };
            problem.try_successors(state, visit).map_err(BuildError::Problem)?;
            if all_valid { Ok(()) } else { Err(BuildError::InvalidCost) }
        },
    )?;
    let steps = Arcs::of(&states, job, |state, found| {
        problem.try_successors(state, |_, next, cost| {
            found.extend((cost != Cost::INFINITY).then_some((next, cost)));
        })
    })?;
    Ok((states, steps))
}

fn build<C: Cost>(steps: &Arcs<C>, job: &mut Job<'_>) -> Result<RankedGraph<C>, BuildError> {
    let mut graph = Remaining::new(steps, job)?;
    let (order, core) = contract(&mut graph, job)?;
    // The flat arrays are smaller than the lists that they are copied from.
    job.check(0, graph.bytes.saturating_mul(2))?;
    RankedGraph::new(&graph, order, core).ok_or(BuildError::Stopped(Limit::Memory))
}

impl<S: Eq + Hash, C: Cost> Hierarchy<S, C> {
    /// Whether queries may name `state`.
    pub fn covers(&self, state: &S) -> bool {
        self.states.number(state).is_some()
    }

    /// All states that are covered.
    pub fn states(&self) -> &[S] {
        self.states.states()
    }

    /// How many shortcuts it has. A road network needs about as many as it has steps, or fewer.
    pub fn shortcut_count(&self) -> usize {
        self.graph.parts.iter().filter(|parts| parts[0] != NO_MIDDLE).count()
    }

    /// How many states were not contracted, because that would have taken too many shortcuts.
    pub fn core_size(&self) -> usize {
        self.states.len() - self.graph.layout.core as usize
    }

    /// The memory that it has allocated, without what the states themselves own.
    pub fn bytes(&self) -> usize {
        self.states.bytes() + self.graph.bytes()
    }

    /// The nodes of `states`, or the index of the first one that has none.
    pub(super) fn nodes(&self, states: &[S]) -> Result<impl Iterator<Item = u32>, usize> {
        let node = |state| Some(self.graph.nodes[self.states.number(state)?]);
        match states.iter().position(|state| !self.covers(state)) {
            Some(index) => Err(index),
            None => Ok(states.iter().filter_map(node)),
        }
    }
}

/// Files. [`Builder::cache`] saves and loads for you.
#[cfg(feature = "persist")]
impl<S: Eq + Hash, C: Storable> Hierarchy<S, C> {
    /// Writes the hierarchy to `path`, which holds either its old content or the whole hierarchy
    /// at all times. A symbolic link is followed.
    ///
    /// ```
    /// use heurist::{precomputed::{Builder, Hierarchy}, problem};
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("ring.table");
    ///
    /// let ring = problem::from_fn(0, |&n| [((n + 1) % 100, 1_u32)], |_| false);
    /// Builder::new().hierarchy("ring", &ring)?.save(&path)?;
    /// assert_eq!(Hierarchy::load("ring", &ring, &path)?.router().cost(&30, &10)?, Some(80));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        saved::write(path.as_ref(), self.fingerprint, &self.graph)
    }

    /// Reads the hierarchy that was built for `name` and `problem`, and saved to `path`.
    ///
    /// The file holds no states, so they are listed again from the problem, whose starts and steps
    /// must come in the same order as they did then. Nothing is contracted.
    ///
    /// # Errors
    ///
    /// Fails if the file is unreadable, damaged, or holds anything but that hierarchy, and if the
    /// problem fails.
    pub fn load<P: Problem<State = S, Cost = C>>(
        name: &str,
        problem: &P,
        path: impl AsRef<Path>,
    ) -> Result<Self, FileError> {
        let file = saved::Unchecked::read(path.as_ref())?;
        // A problem with more states than the file has bytes is another one, and may be infinite.
        let builder = Builder::new().limits(crate::Limits::new().max_expansions(file.len() as u64));
        let (states, steps) = match explore(problem, &mut Job::new(&builder, name)) {
            Err(BuildError::Stopped(Limit::Expansions)) => return Err(FileError::Foreign),
            other => other.map_err(FileError::Problem)?,
        };
        let fingerprint = saved::fingerprint(name, &steps);
        Ok(Self { graph: file.check(fingerprint, states.len())?, states, fingerprint })
    }
}

impl<S, C> fmt::Debug for Hierarchy<S, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Hierarchy")
            .field("states", &self.graph.nodes.len())
            .field("arcs", &self.graph.parts.len())
            .finish_non_exhaustive()
    }
}
