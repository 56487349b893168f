//! Strongly connected components, by Kosaraju's algorithm.

use alloc::{vec, vec::Vec};

use super::{BuildError, arcs::Arcs, job::Job};
use crate::{cost::Cost, search::postorder::postorder};

const UNASSIGNED: usize = usize::MAX;

/// The component of each state, and the size of each component.
pub(super) fn strong_components<C: Cost>(
    into: &Arcs<C>,
    out_of: &Arcs<C>,
    job: &mut Job<'_>,
) -> Result<(Vec<usize>, Vec<usize>), BuildError> {
    let size = into.size();
    job.hold(size.saturating_mul(3 * size_of::<usize>()))?;
    job.check(0, size.saturating_mul(6 * size_of::<usize>()))?;
    let (mut component, mut sizes, mut stack) = (vec![UNASSIGNED; size], Vec::new(), Vec::new());
    // Among the states that are left, only its own component leads to the one that finished last.
    for root in postorder(0..size, |state| neighbours(out_of, state)).into_iter().rev() {
        let mut members = 0;
        stack.push(root);
        while let Some(state) = stack.pop() {
            if component[state] == UNASSIGNED {
                component[state] = sizes.len();
                members += 1;
                stack.extend(neighbours(into, state));
            }
        }
        sizes.extend((members > 0).then_some(members));
    }
    Ok((component, sizes))
}

fn neighbours<C: Cost>(arcs: &Arcs<C>, state: usize) -> impl Iterator<Item = usize> {
    arcs.at(state).iter().filter(|arc| arc.1 != C::INFINITY).map(|arc| arc.0)
}
