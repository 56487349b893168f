//! A table of an abstraction's distances, as a heuristic.

use alloc::{string::String, vec::Vec};
use core::fmt;
#[cfg(feature = "persist")]
use std::path::Path;

use super::{Abstraction, BuildError, Builder, dijkstra, job::Job};
#[cfg(feature = "persist")]
use super::{FileError, file, fingerprint::Fingerprint};
use crate::{cost::Cost, heuristic::Heuristic, problem::Problem};

/// The exact distances of an [`Abstraction`], as a heuristic for the real problem.
///
/// It is admissible and consistent, because every real plan maps to an abstract plan that costs no
/// more. A state whose abstract state reaches no goal is a dead end. See [`Abstraction`] and
/// [`Projection`](super::Projection) for examples.
#[derive(Clone)]
pub struct PatternDatabase<A: Abstraction> {
    abstraction: A,
    name: String,
    distances: Vec<A::Cost>,
}

impl Builder {
    /// Solves `abstraction` for all its states, in time proportional to its steps.
    ///
    /// Besides the table, that takes three bits a state if all steps cost the same.
    ///
    /// `name` appears in progress reports and identifies a saved table, together with a fingerprint
    /// of the abstraction: its size, its goals, and the steps into 65,536 of its states. If you
    /// change a larger abstraction in only a few places, change the name too.
    ///
    /// # Errors
    ///
    /// Fails at a limit, and if the abstraction gives an invalid cost or index. A table of a
    /// [`Projection`](super::Projection) also fails if it is found to lose a real step.
    pub fn pattern_database<A: Abstraction + Sync>(
        &self,
        name: &str,
        abstraction: A,
    ) -> Result<PatternDatabase<A>, BuildError> {
        let mut job = Job::new(self, name);
        let build = |job: &mut Job<'_>| {
            job.begin(abstraction.size());
            dijkstra::distances(&abstraction, job)
        };
        #[cfg(feature = "persist")]
        let distances =
            job.cached(abstraction.size(), || Fingerprint::sampled(name, &abstraction), build)?;
        #[cfg(not(feature = "persist"))]
        let distances = build(&mut job)?;
        abstraction.check_table(&distances, &mut job)?;
        Ok(PatternDatabase { abstraction, name: name.into(), distances })
    }
}

impl<A: Abstraction> PatternDatabase<A> {
    /// The abstract distance from `state` to a goal, or [`Cost::INFINITY`] if there is no way.
    ///
    /// Nothing is known about a state whose index is out of range, so it gets zero.
    #[inline]
    pub fn distance(&self, state: &A::State) -> A::Cost {
        self.distances.get(self.abstraction.index(state)).copied().unwrap_or(A::Cost::ZERO)
    }

    /// The distances of all abstract states, by index.
    pub fn distances(&self) -> &[A::Cost] {
        &self.distances
    }

    /// What the table was built for.
    pub fn abstraction(&self) -> &A {
        &self.abstraction
    }

    /// The name that the table was built under.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Writes the table to `path`, which holds either its old content or the whole table at all
    /// times. A symbolic link is followed. [`Builder::cache`] does this for you.
    ///
    /// # Errors
    ///
    /// Fails if the file cannot be written.
    #[cfg(feature = "persist")]
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        let fingerprint = Fingerprint::sampled(&self.name, &self.abstraction);
        file::save(path.as_ref(), fingerprint, &self.distances)
    }

    /// Reads the table that was built for `name` and `abstraction`, and saved to `path`.
    ///
    /// # Errors
    ///
    /// Fails if the file is unreadable, damaged, or holds anything but that table.
    #[cfg(feature = "persist")]
    pub fn load(name: &str, abstraction: A, path: impl AsRef<Path>) -> Result<Self, FileError> {
        let fingerprint = Fingerprint::sampled(name, &abstraction);
        let distances = file::load(path.as_ref(), fingerprint, abstraction.size())?;
        Ok(Self { abstraction, name: name.into(), distances })
    }
}

impl<P, A> Heuristic<P> for PatternDatabase<A>
where
    P: Problem,
    A: Abstraction<State = P::State, Cost: Into<P::Cost>>,
{
    #[inline]
    fn estimate(&self, _: &P, state: &P::State) -> P::Cost {
        let distance = self.distance(state);
        if distance < A::Cost::INFINITY { distance.into() } else { P::Cost::INFINITY }
    }
}

impl<A: Abstraction> fmt::Debug for PatternDatabase<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PatternDatabase")
            .field("name", &self.name)
            .field("entries", &self.distances.len())
            .finish_non_exhaustive()
    }
}
