//! Expanding nodes with equal keys together.
//!
//! A large search waits mostly for memory: for the node, for its parent, for each successor's slot
//! and for the node in that slot. Each of these is requested for a whole batch before the first
//! is used, so that the cache misses overlap and do not queue up.

use core::{hint::select_unpredictable, mem::needs_drop};

use super::workspace::{Child, Workspace};
use crate::{
    cost::Cost,
    frontier::{Frontier, NodeId},
    problem::Problem,
    search::context::Context,
    store::{Index, Node, Registry},
};

/// The most nodes that are expanded together.
pub(super) const BATCH: usize = 32;
/// With fewer states than this the table fits the cache, and batching gains nothing.
pub(super) const BATCH_FROM: usize = 1 << 15;

/// Takes a node that ties with the one just taken, if the limits allow for both.
#[inline(always)]
pub(super) fn take_second<S, C: Cost, T, F: Frontier<C>>(
    space: &mut Workspace<S, C, T, F>,
    context: &Context<C>,
) -> Option<NodeId> {
    if context.meter.until_due(context.stats.expanded) > 1 {
        space.frontier.pop_tied()
    } else {
        None
    }
}

/// Fills `batch` after its first node with the open ones among `second` and the other nodes that
/// tie with it. Returns the batch's length.
#[inline(always)]
pub(super) fn take_tied<S, C: Cost, T, F: Frontier<C>>(
    space: &mut Workspace<S, C, T, F>,
    context: &Context<C>,
    second: NodeId,
    batch: &mut [NodeId; BATCH],
    loads_origins: bool,
) -> usize {
    let allowed = context.meter.until_due(context.stats.expanded).min(BATCH as u64) as usize;
    batch[1] = second;
    let mut taken = 2;
    while taken < allowed {
        let Some(node) = space.frontier.pop_tied() else { break };
        space.registry[node].prefetch();
        batch[taken] = node;
        taken += 1;
    }
    let mut len = 1;
    for index in 1..taken {
        let node = &mut space.registry[batch[index]];
        batch[len] = batch[index];
        len += usize::from(!node.is_closed());
        node.close();
    }
    if loads_origins {
        let origins = batch[..len].iter().filter_map(|&node| space.registry[node].parent());
        origins.for_each(|origin| space.registry[origin].prefetch());
    }
    len
}

/// Drops most of the children that are no news.
#[inline(always)]
pub(super) fn sift<P: Problem, T: Index<P>, F>(space: &mut Workspace<P::State, P::Cost, T, F>) {
    let Workspace { registry: Registry { store, nodes, .. }, children, .. } = space;
    let (all, mut kept) = (children.as_mut_slice(), 0);
    let mut keep_if_news = |all: &mut [Child<P::State, P::Cost>], index: usize, guess| {
        let Node { ref state, cost, .. } = all[index].node;
        let is_old = is_old_news(nodes, guess, T::HASHES.then_some(state), cost);
        if is_small::<P::State>() {
            all[kept] = all[index].clone();
        } else {
            all.swap(kept, index);
        }
        kept += usize::from(!is_old);
    };
    if T::HASHES {
        let mut guesses = [0; 4 * BATCH];
        for first in (0..all.len()).step_by(guesses.len()) {
            let part = &all[first..all.len().min(first + guesses.len())];
            let guesses = &mut guesses[..part.len()];
            for (guess, child) in guesses.iter_mut().zip(part) {
                *guess = store.guess(child.address);
                node_or_first(nodes, *guess).inspect(|node| node.prefetch());
            }
            for (index, &guess) in (first..).zip(&*guesses) {
                keep_if_news(all, index, guess);
            }
        }
    } else {
        // So little is done for each child that the processor overlaps the loads by itself.
        for index in 0..all.len() {
            let guess = store.guess(all[index].address);
            keep_if_news(all, index, guess);
        }
    }
    children.truncate(kept);
}

/// Whether the node `guess` exists and costs at most `cost`, and has `state` if that is in doubt.
#[inline(always)]
pub(super) fn is_old_news<S: Eq, C: Cost>(
    nodes: &[Node<S, C>],
    guess: u32,
    state: Option<&S>,
    cost: C,
) -> bool {
    // Comparing with a node that is known to be wrong is cheaper than a branch, for small states.
    let exists = (guess as usize) < nodes.len();
    (is_small::<S>() || exists)
        && node_or_first(nodes, guess).is_some_and(|node| {
            (node.cost <= cost) & state.map_or(exists, |state| node.state == *state)
        })
}

/// Whether a state is a few words, which are copied and compared in an instruction or two.
const fn is_small<S>() -> bool {
    !needs_drop::<S>() && size_of::<S>() <= 32
}

#[inline(always)]
fn node_or_first<S, C>(nodes: &[Node<S, C>], guess: u32) -> Option<&Node<S, C>> {
    nodes.get(select_unpredictable((guess as usize) < nodes.len(), guess as usize, 0))
}
