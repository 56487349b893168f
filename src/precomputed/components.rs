//! Strongly connected components, by Kosaraju's algorithm.

use alloc::{vec, vec::Vec};

use super::{BuildError, arcs::Arcs, job::Job};
use crate::cost::Cost;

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
    for root in postorder(out_of).into_iter().rev() {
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

/// All states, in the order in which a depth-first search finishes them.
fn postorder<C: Cost>(arcs: &Arcs<C>) -> Vec<usize> {
    let (mut is_seen, mut order, mut stack) = (vec![false; arcs.size()], Vec::new(), Vec::new());
    for root in 0..arcs.size() {
        let mut entered = (!is_seen[root]).then_some(root);
        loop {
            if let Some(state) = entered {
                is_seen[state] = true;
                stack.push((state, neighbours(arcs, state)));
            }
            let Some((state, rest)) = stack.last_mut() else { break };
            entered = rest.find(|&next| !is_seen[next]);
            if entered.is_none() {
                order.push(*state);
                stack.pop();
            }
        }
    }
    order
}

fn neighbours<C: Cost>(arcs: &Arcs<C>, state: usize) -> impl Iterator<Item = usize> {
    arcs.at(state).iter().filter(|arc| arc.1 != C::INFINITY).map(|arc| arc.0)
}
