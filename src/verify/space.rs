//! The states that the checks look at.

use alloc::vec::Vec;
use core::cell::OnceCell;

use super::{
    Obstacle, Verdict, VerdictOf, Verifier,
    counterexample::CounterexampleOf,
    exact::Known,
    seen::Seen,
    verdict::Coverage,
    walk::{Dice, raw_steps},
};
use crate::problem::Problem;

/// What a check found at one state.
pub(super) type Finding<P> = Result<Option<CounterexampleOf<P>>, Obstacle>;

/// A step between two numbered states.
#[derive(Clone, Copy)]
pub(super) struct Edge<C> {
    pub from: u32,
    pub to: u32,
    pub cost: C,
}

pub(super) struct Space<P: Problem> {
    /// Breadth-first from the starts, and then along random walks if that did not reach all.
    pub states: Vec<P::State>,
    /// Every step, sorted by where it leads, if `states` holds every reachable state.
    pub edges: Option<Vec<Edge<P::Cost>>>,
    /// The true costs that follow from `edges`, once a check has needed them.
    pub known: OnceCell<Result<Vec<Known<P>>, Obstacle>>,
}

impl<P: Problem> Space<P> {
    pub fn coverage(&self) -> Coverage {
        Coverage { states: self.states.len(), skipped: 0, complete: self.edges.is_some() }
    }
}

impl<P: Problem> Verifier<'_, P> {
    pub(super) fn space(&self) -> Result<&Space<P>, Obstacle> {
        self.space.get_or_init(|| self.explore()).as_ref().map_err(Clone::clone)
    }

    pub(super) fn roots(&self) -> Vec<P::State> {
        let mut roots = Vec::new();
        self.problem.starts(|state| roots.push(state));
        roots.extend_from_slice(&self.other_starts);
        roots
    }

    fn explore(&self) -> Result<Space<P>, Obstacle> {
        let mut seen = Seen::of(self.problem, &self.roots())?;
        let (mut edges, mut expanded) = (Vec::new(), 0);
        while expanded < seen.len() {
            if seen.len() > self.max_states {
                return self.sample(&seen.into_states()[..expanded]);
            }
            for step in raw_steps(self.problem, seen.state(expanded))? {
                let to = seen.add(step.next)? as u32;
                edges.push(Edge { from: expanded as u32, to, cost: step.cost });
            }
            expanded += 1;
        }
        edges.sort_unstable_by_key(|edge| edge.to);
        Ok(Space { states: seen.into_states(), edges: Some(edges), known: OnceCell::new() })
    }

    /// The stand-in for a space that is too large. The unexpanded rim of the exploration is left
    /// out, which keeps a check's work near that of exploring, however wide the branching is.
    fn sample(&self, nearest: &[P::State]) -> Result<Space<P>, Obstacle> {
        let mut seen = Seen::of(self.problem, nearest)?;
        let (roots, mut dice) = (self.roots(), Dice(self.seed));
        for _ in 0..self.samples {
            for state in dice.roam(self.problem, &roots)? {
                seen.add(state)?;
            }
        }
        Ok(Space { states: seen.into_states(), edges: None, known: OnceCell::new() })
    }

    /// Runs a check that needs no true costs on every state of the space.
    pub(super) fn check_each(
        &self,
        mut check: impl FnMut(&P::State) -> Finding<P>,
    ) -> VerdictOf<P> {
        Verdict::of(|| {
            let space = self.space()?;
            let (mut first, mut violations) = (None, 0);
            for state in &space.states {
                if let Some(found) = check(state)? {
                    first.get_or_insert(found);
                    violations += 1;
                }
            }
            Ok(space.coverage().verdict(first, violations))
        })
    }
}
