//! The steps of a finite problem, between the numbers of its states.

use alloc::{vec, vec::Vec};
use core::hash::Hash;

use super::{Abstraction, BuildError, Storable, job::Job, numbering::Numbering};
use crate::{cost::Cost, problem::Failure};

/// The steps of a graph in one direction: those of state `i` are at `starts[i]..starts[i + 1]`.
pub(super) struct Arcs<C> {
    starts: Vec<usize>,
    arcs: Vec<(usize, C)>,
}

impl<C: Cost> Arcs<C> {
    pub fn of<S: Eq + Hash>(
        states: &Numbering<S>,
        job: &mut Job<'_>,
        neighbours: impl Fn(&S, &mut Vec<(S, C)>) -> Result<(), Failure>,
    ) -> Result<Self, BuildError> {
        let (mut starts, mut arcs, mut found) = (vec![0], Vec::new(), Vec::new());
        for state in (0..).map_while(|number| states.state(number)) {
            neighbours(state, &mut found).map_err(BuildError::Problem)?;
            arcs.extend(found.iter().filter_map(|(end, cost)| Some((states.number(end)?, *cost))));
            starts.push(arcs.len());
            // A list that doubles has its old block and its new one at once.
            job.check(0, 3 * (size_of_val(&starts[..]) + size_of_val(&arcs[..])))?;
            found.clear();
        }
        starts.shrink_to_fit();
        arcs.shrink_to_fit();
        job.hold(size_of_val(&starts[..]) + size_of_val(&arcs[..]))?;
        Ok(Self { starts, arcs })
    }

    /// The number of states.
    pub fn size(&self) -> usize {
        self.starts.len() - 1
    }

    /// The other end and the cost of each step at `state`.
    pub fn at(&self, state: usize) -> &[(usize, C)] {
        &self.arcs[self.starts[state]..self.starts[state + 1]]
    }
}

/// A graph whose one goal is `root`.
pub(super) struct Rooted<'a, C> {
    pub arcs: &'a Arcs<C>,
    pub root: usize,
}

impl<C: Storable> Abstraction for Rooted<'_, C> {
    type State = usize;
    type Cost = C;

    fn size(&self) -> usize {
        self.arcs.size()
    }

    fn index(&self, &state: &usize) -> usize {
        state
    }

    fn goals(&self, mut visit: impl FnMut(usize)) {
        visit(self.root);
    }

    fn predecessors(&self, index: usize, mut visit: impl FnMut(usize, C)) {
        self.arcs.at(index).iter().for_each(|&(end, cost)| visit(end, cost));
    }
}
