//! The steps of the nodes, by number, so that the problem is asked only once for each state.

use alloc::vec::Vec;

use super::tree::{Label, Tree};
use crate::{
    cost::Cost,
    frontier::NodeId,
    heuristic::Zero,
    problem::Problem,
    search::{
        Limit, SearchError,
        kernel::{Context, Insertion, Interrupt, SearchGraph, Successor},
    },
    store::{
        Node, Store,
        memory::{self, Allowance},
    },
};

pub(super) struct Steps<S, C> {
    /// The node that each step enters, and its cost.
    pub all: Vec<(u32, C)>,
    /// The nodes that are being listed, each with the end of its steps among the `successors`.
    batch: Vec<(u32, usize)>,
    /// The *g* of each is the cost of its step.
    successors: Vec<Successor<S, C>>,
}

impl<S: Clone + Eq, C: Cost> Steps<S, C> {
    pub fn new() -> Self {
        Self { all: Vec::new(), batch: Vec::new(), successors: Vec::new() }
    }

    #[inline]
    pub fn of(&self, label: &Label<C>) -> &[(u32, C)] {
        &self.all[label.steps.start as usize..label.steps.end as usize]
    }

    /// Asks the problem for the steps of `nodes`, and stores the states that are new. Doing so for
    /// several nodes at once lets their cache misses overlap.
    pub fn list<P: Problem<State = S, Cost = C>, T: Store<P>>(
        &mut self,
        problem: &P,
        nodes: impl Iterator<Item = u32>,
        (graph, tree): (&mut SearchGraph<S, C, T>, &mut Tree<C>),
        context: &mut Context<C>,
    ) -> Result<(), Interrupt> {
        let Self { all, batch, successors } = self;
        let (mut allowance, mut has_nan) = (Allowance::of(context.memory.free), false);
        let store = &graph.registry.store;
        batch.clear();
        successors.clear();
        for node in nodes.filter(|&node| !tree[node].is_listed) {
            let visit = |_, next, cost: C| {
                has_nan |= cost.partial_cmp(&cost).is_none();
                if cost != C::INFINITY {
                    let (address, owned) =
                        (store.address(problem, &next), problem.owned_bytes(&next));
                    store.prefetch(address);
                    allowance.push(
                        successors,
                        Successor { node: Node::new(next, cost, None), address },
                        owned,
                    );
                }
            };
            problem
                .try_successors(graph[NodeId(node)].state(), visit)
                .map_err(SearchError::Problem)?;
            batch.push((node, successors.len()));
        }
        if has_nan {
            return Err(SearchError::InvalidCost.into());
        }
        for successor in successors.iter().filter(|_| T::HASHES) {
            graph.get(NodeId(store.guess(successor.address))).inspect(|node| node.prefetch());
        }

        // A node also has a place in the queue, and one in the stack behind a cycle.
        let (per_node, per_step) =
            (size_of::<Label<C>>() + 2 * size_of::<u32>(), size_of::<(u32, C)>());
        context.set_aside(
            tree.0.capacity() * per_node + all.capacity() * per_step,
            per_node + per_step,
        );
        if allowance.is_exceeded || u32::try_from(all.len() + successors.len()).is_err() {
            return Err(Limit::Memory.into());
        }
        graph.reserve(problem, successors.len(), context)?;

        memory::reserve_large(all, successors.len());
        memory::reserve_large(&mut tree.0, successors.len());
        let (first, mut start) = (all.len(), all.len() as u32);
        for mut successor in successors.drain(..) {
            let cost = core::mem::replace(&mut successor.node.g, C::ZERO);
            let next = match graph.insert(problem, &Zero, successor, context, &mut ())? {
                Insertion::Duplicate(known) => known,
                Insertion::Opened { node: new, .. } => {
                    tree.0.push(Label::UNREACHED);
                    new
                }
                // There is room, and no estimate or bound prunes, so this cannot happen.
                Insertion::Pruned => return Err(SearchError::MissingStep.into()),
            };
            all.push((next.0, cost));
        }
        for &(node, end) in &*batch {
            (tree[node].steps, tree[node].is_listed) = (start..(first + end) as u32, true);
            start = tree[node].steps.end;
        }
        Ok(())
    }
}
