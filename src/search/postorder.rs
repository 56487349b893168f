//! Depth-first search of a graph whose states are numbered.

use alloc::{vec, vec::Vec};

/// All states, in the order in which a depth-first search finishes them. `roots` gives each number
/// from zero up once, in the order in which the search is to set out from them.
pub(crate) fn postorder<I: Iterator<Item = usize>>(
    roots: impl ExactSizeIterator<Item = usize>,
    neighbours: impl Fn(usize) -> I,
) -> Vec<usize> {
    let (mut is_seen, mut order, mut stack) = (vec![false; roots.len()], Vec::new(), Vec::new());
    for root in roots {
        let mut entered = (!is_seen[root]).then_some(root);
        loop {
            if let Some(state) = entered {
                is_seen[state] = true;
                stack.push((state, neighbours(state)));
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
