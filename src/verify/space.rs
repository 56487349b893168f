//! The states that the checks look at.

use alloc::vec::Vec;
use core::cell::OnceCell;

use super::{
    Obstacle, Verdict, VerdictOf, Verifier, counterexample::CounterexampleOf, seen::Seen,
    steps::raw_steps, verdict::Coverage, walk::Rng,
};
use crate::{cost::Cost, problem::Problem, search::SolutionOf};

/// What a check found at one state.
pub(super) type Finding<P> = Result<Option<CounterexampleOf<P>>, Obstacle>;

/// A step between two numbered states.
#[derive(Clone, Copy)]
pub(super) struct Edge<C> {
    pub from: u32,
    pub to: u32,
    pub cost: C,
}

/// A state with the cost and the length of its best plan. A dead end's cost is infinite.
pub(super) struct TrueCost<P: Problem> {
    pub state: P::State,
    pub cost: P::Cost,
    pub length: u32,
}

impl<P: Problem> TrueCost<P> {
    pub fn new(state: P::State, plan: Option<&SolutionOf<P>>) -> Self {
        let cost = plan.map_or(P::Cost::INFINITY, |plan| plan.cost());
        Self { state, cost, length: plan.map_or(0, |plan| plan.actions().len() as u32) }
    }

    pub fn is_solvable(&self) -> bool {
        self.cost < P::Cost::INFINITY
    }
}

impl<P: Problem> Clone for TrueCost<P> {
    fn clone(&self) -> Self {
        Self { state: self.state.clone(), ..*self }
    }
}

pub(super) struct Space<P: Problem> {
    /// Breadth-first from the starts, and then along random walks if that did not reach all.
    pub states: Vec<P::State>,
    /// Every step, sorted by where it leads, if `states` holds every reachable state.
    pub edges: Option<Vec<Edge<P::Cost>>>,
    /// The true costs that follow from `edges`, once a check has needed them.
    pub known: OnceCell<Result<Vec<TrueCost<P>>, Obstacle>>,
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
