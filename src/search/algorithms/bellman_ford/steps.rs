//! The steps of the nodes, by number, so that the problem is asked only once for each state.

use alloc::vec::Vec;
use core::{mem, ops::Range};

use crate::{
    cost::Cost,
    frontier::NodeId,
    problem::Problem,
    search::{
        Limit, SearchError,
        kernel::{Context, Interrupt, SearchGraph},
    },
    store::{
        Store,
        memory::{self, Allowance},
    },
};

const UNLISTED: Range<u32> = u32::MAX..u32::MAX;

/// The steps take most of the memory, so a cost of eight bytes is not padded.
#[derive(Clone, Copy)]
#[repr(Rust, packed(4))]
pub(super) struct Step<C> {
    pub to: u32,
    pub cost: C,
}

pub(super) struct Steps<S, C> {
    all: Vec<Step<C>>,
    /// Where the steps of each node are among those.
    places: Vec<Range<u32>>,
    /// The nodes that are being listed, each with the number of its steps.
    batch: Vec<(u32, u32)>,
    /// The states that those steps enter, with the steps' costs.
    successors: Vec<(S, C)>,
    /// The hash or index of each of those states.
    addresses: Vec<u64>,
}

impl<S: Clone + Eq, C: Cost> Steps<S, C> {
    pub const BYTES_PER_NODE: usize = size_of::<Range<u32>>();

    pub fn new() -> Self {
        Self {
            all: Vec::new(),
            places: Vec::new(),
            batch: Vec::new(),
            successors: Vec::new(),
            addresses: Vec::new(),
        }
    }

    /// Makes the list ready for the nodes `0..count`.
    pub fn cover(&mut self, count: usize) {
        memory::resize_large(&mut self.places, count, UNLISTED);
    }

    /// How many steps fit in the memory that is allocated.
    pub fn capacity(&self) -> usize {
        self.all.capacity()
    }

    #[inline]
    pub fn are_listed(&self, node: u32) -> bool {
        self.places[node as usize] != UNLISTED
    }

    /// The steps of `node`, or none if they are not listed yet.
    #[inline]
    pub fn of(&self, node: u32) -> &[Step<C>] {
        let Range { start, end } = self.places[node as usize];
        self.all.get(start as usize..end as usize).unwrap_or_default()
    }

    /// Starts loading the steps of `node`.
    #[inline]
    pub fn prefetch(&self, node: u32) {
        let steps = self.of(node);
        steps.first().into_iter().chain(steps.last()).for_each(|step| memory::prefetch(&step.to));
    }

    /// Lists the steps of those `nodes` that are not listed yet, and stores the states that they
    /// enter. At a limit it lists none.
    pub fn list<P: Problem<State = S, Cost = C>, T: Store<P>>(
        &mut self,
        problem: &P,
        nodes: impl Iterator<Item = u32>,
        graph: &mut SearchGraph<S, C, T>,
        context: &mut Context<C>,
    ) -> Result<(), Interrupt> {
        let unlisted = nodes.filter(|&node| self.places[node as usize] == UNLISTED);
        self.batch.clear();
        self.batch.extend(unlisted.map(|node| (node, 0)));
        self.generate(problem, graph, context)?;

        let (mut start, count) = (self.all.len() as u32, self.successors.len());
        u32::try_from(self.all.len() + count + 1).map_err(|_| Limit::Memory)?;
        graph.reserve(problem, count, context)?;
        memory::reserve_large(&mut self.all, count);
        self.number_successors(problem, graph)?;
        for &(node, count) in &self.batch {
            self.places[node as usize] = start..start + count;
            start += count;
        }
        Ok(())
    }

    /// Asks the problem for the steps of the batch. The loop does nothing else, so that the processor
    /// can run ahead to the next nodes while the problem waits for memory.
    #[inline(never)]
    fn generate<P: Problem<State = S, Cost = C>, T>(
        &mut self,
        problem: &P,
        graph: &SearchGraph<S, C, T>,
        context: &Context<C>,
    ) -> Result<(), Interrupt> {
        let mut allowance = Allowance::of(context.memory.free);
        let mut successors = mem::take(&mut self.successors);
        successors.clear();
        problem.prefetch_states(self.batch.iter().map(|&(node, _)| graph[NodeId(node)].state()));
        for (node, count) in &mut self.batch {
            let before = successors.len();
            let visit = |_, next, cost| {
                if cost != C::INFINITY {
                    let owned = problem.owned_bytes(&next);
                    allowance.push(&mut successors, (next, cost), owned);
                }
            };
            let state = graph[NodeId(*node)].state();
            problem.try_successors(state, visit).map_err(SearchError::Problem)?;
            *count = (successors.len() - before) as u32;
        }
        self.successors = successors;
        if self.successors.iter().any(|(_, cost)| cost.partial_cmp(cost).is_none()) {
            return Err(SearchError::InvalidCost.into());
        }
        if allowance.is_exceeded { Err(Limit::Memory.into()) } else { Ok(()) }
    }

    /// Stores the successors that are new, and appends the steps to them all.
    #[inline(never)]
    fn number_successors<P: Problem<State = S, Cost = C>, T: Store<P>>(
        &mut self,
        problem: &P,
        graph: &mut SearchGraph<S, C, T>,
    ) -> Result<(), SearchError> {
        let Self { all, successors, addresses, .. } = self;
        let store = &graph.registry.store;
        addresses.clear();
        addresses.extend(successors.iter().map(|(state, _)| store.address(problem, state)));
        addresses.iter().for_each(|&address| store.prefetch(address));
        if T::HASHES {
            let guesses = addresses.iter().map(|&address| NodeId(store.guess(address)));
            guesses.filter_map(|guess| graph.get(guess)).for_each(|node| node.prefetch());
        }
        for ((state, cost), &address) in successors.drain(..).zip(&*addresses) {
            all.push(Step { to: graph.intern(problem, state, address)?.0, cost });
        }
        Ok(())
    }
}
