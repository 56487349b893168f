//! Finding the states that the checks look at, and running a check on each.

use alloc::vec::Vec;
use core::cell::OnceCell;

use super::{
    Obstacle, Verdict, VerdictOf, Verifier,
    seen::Seen,
    space::{Edge, Finding, Space},
    steps::raw_steps,
    walk::Rng,
};
use crate::problem::Problem;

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

    /// A sample of a space that is too large. States that were reached but not expanded are left
    /// out, which keeps a check's work near that of exploring, however wide the branching is.
    fn sample(&self, nearest: &[P::State]) -> Result<Space<P>, Obstacle> {
        let mut seen = Seen::of(self.problem, nearest)?;
        let (roots, mut rng) = (self.roots(), Rng(self.seed));
        for _ in 0..self.samples {
            for state in rng.walk_from_any(self.problem, &roots)? {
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
