//! One thread's share of the states, and the two halves of its round.

use alloc::vec::Vec;
use core::{
    iter,
    ops::{Deref, DerefMut},
};

use crate::{
    cost::Cost,
    frontier::{Buckets, Frontier, NodeId},
    heuristic::Heuristic,
    problem::Problem,
    search::{
        Limit,
        best_first::search::Rules,
        kernel::{Context, Expander, Insertion, Interrupt, SearchGraph, Successor, order::ByF},
    },
    store::{MAX_STATES, Node, Store, memory::Allowance},
};

pub(super) type GraphOf<P, T> = SearchGraph<<P as Problem>::State, <P as Problem>::Cost, T>;

/// A value that has its cache lines to itself, so that its thread does not slow down another.
#[repr(align(128))]
pub(super) struct Apart<T>(pub T);

impl<T> Deref for Apart<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> DerefMut for Apart<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

/// The successors for one shard, from one other.
pub(super) type Mailbox<P> = Vec<Successor<<P as Problem>::State, <P as Problem>::Cost>>;

/// The graphs of all shards. A node's parent may lie in any of them, so parents are numbered across
/// all: first the nodes of the serial beginning, and then those of the shards in turn.
pub(super) struct Graphs<'a, P: Problem, T> {
    pub serial: &'a GraphOf<P, T>,
    pub shards: &'a [Apart<GraphOf<P, T>>],
}

impl<P: Problem, T: Store<P>> Graphs<'_, P, T> {
    /// The number across all shards of a shard's `node`, if there are not too many.
    #[inline]
    pub fn number(&self, shard: usize, node: NodeId) -> Option<NodeId> {
        let number =
            self.serial.nodes().len() + node.index().checked_mul(self.shards.len())? + shard;
        (number < MAX_STATES).then_some(NodeId(number as u32))
    }

    #[inline]
    fn node(&self, number: NodeId) -> &Node<P::State, P::Cost> {
        let count = self.shards.len() as u32;
        match number.0.checked_sub(self.serial.nodes().len() as u32) {
            Some(rest) => &self.shards[(rest % count) as usize][NodeId(rest / count)],
            None => &self.serial[number],
        }
    }

    /// The states from a start to `node` of `shard`.
    pub fn path(&self, shard: usize, node: NodeId) -> Vec<P::State> {
        let ancestors = iter::successors(Some(&self.shards[shard][node]), |node| {
            Some(self.node(node.parent()?))
        });
        let mut states: Vec<_> = ancestors.map(|node| node.state().clone()).collect();
        states.reverse();
        states
    }

    /// The shard that owns the state with this `address`. The product spreads an index, and takes
    /// other bits of a hash than the tables do.
    #[inline]
    pub fn owner(&self, address: u64) -> usize {
        let mixed = (address as u32).wrapping_mul(0x9e37_79b9);
        ((u64::from(mixed) * self.shards.len() as u64) >> 32) as usize
    }
}

/// All of a shard but its graph. Like an [`Apart`], it has its own cache lines.
#[repr(align(128))]
pub(super) struct Shard<P: Problem> {
    pub open: Buckets<P::Cost>,
    /// The nodes that it expands next, the best first. They are closed already.
    pub chosen: Vec<NodeId>,
    /// The *f* of the first of those.
    pub lowest: P::Cost,
    /// The cheapest goal that it has taken, until that has been reported.
    pub goal: Option<NodeId>,
    /// One for each shard. After the expansions they are outboxes, and after the exchange inboxes.
    pub mailboxes: Vec<Apart<Mailbox<P>>>,
    expander: Expander<P::State, P::Cost>,
    /// Its share of the memory of the serial beginning.
    inherited_bytes: usize,
}

impl<P: Problem> Shard<P> {
    pub fn new(shards: usize, inherited_bytes: usize) -> Self {
        let (open, chosen, goal, expander) = Default::default();
        Self {
            open,
            chosen,
            lowest: Cost::ZERO,
            goal,
            mailboxes: iter::repeat_with(|| Apart(Vec::new())).take(shards).collect(),
            expander,
            inherited_bytes,
        }
    }

    pub fn mail(&self) -> usize {
        self.mailboxes.iter().map(|mailbox| mailbox.len()).sum()
    }

    /// Expands up to `most` of the chosen nodes. Those that a limit leaves over stay chosen.
    pub fn expand<T: Store<P>>(
        &mut self,
        problem: &P,
        (graphs, own): (&Graphs<'_, P, T>, usize),
        most: usize,
        context: &mut Context<P::Cost>,
    ) -> Result<(), Interrupt> {
        let (graph, store) = (&graphs.shards[own], &graphs.shards[own].registry.store);
        let known_g = |state: &P::State| {
            let owner = &graphs.shards[graphs.owner(store.address(problem, state))];
            owner.find(problem, state).map(|node| owner[node].g())
        };
        let parent_of = |node: NodeId| graph[node].parent().map(|parent| graphs.node(parent));
        let (mut allowance, mut done) =
            (Allowance::of(context.memory.free / graphs.shards.len()), 0);

        let result = self.chosen.iter().take(most).try_for_each(|&node| {
            self.chosen
                .get(done + 8)
                .and_then(|&coming| parent_of(coming))
                .inspect(|it| it.prefetch());
            let (state, g, before) = (graph[node].state(), graph[node].g(), context.stats);
            let (number, back) =
                (graphs.number(own, node).ok_or(Limit::Memory)?, parent_of(node).map(Node::state));
            context.expand_in_graph(problem, state, g, known_g, &mut (), |_, next, _, g| {
                if back != Some(&next) {
                    let (address, owned) =
                        (store.address(problem, &next), problem.owned_bytes(&next));
                    let successor = Successor { node: Node::new(next, g, Some(number)), address };
                    allowance.push(&mut self.mailboxes[graphs.owner(address)], successor, owned);
                }
            })?;
            // The successors that did fit do no harm: they will be duplicates the next time.
            if allowance.is_exceeded {
                return Err(context.out_of_memory(before));
            }
            done += 1;
            Ok(())
        });
        self.chosen.drain(..done);
        match result {
            // The next round has empty mailboxes, so this stops the search only if nothing fits.
            Err(Interrupt::Paused(Limit::Memory)) if done > 0 => Ok(()),
            other => other,
        }
    }

    /// Inserts the mail, with room for `states` in all. If every shard asks for the same room, their
    /// tables grow in the same round, and none waits for another to rehash.
    pub fn deliver<T: Store<P>>(
        &mut self,
        (problem, heuristic, rules): (&P, &impl Heuristic<P>, &Rules<ByF>),
        graph: &mut GraphOf<P, T>,
        states: usize,
        context: &mut Context<P::Cost>,
    ) -> Result<(), Interrupt> {
        let in_mailboxes: usize = self.mailboxes.iter().map(|mailbox| mailbox.capacity()).sum();
        context.memory.fixed = in_mailboxes * size_of::<Successor<P::State, P::Cost>>()
            + self.expander.bytes()
            + self.inherited_bytes;
        context.set_aside(self.open.bytes(), Buckets::<P::Cost>::BYTES_PER_ENTRY);
        graph.reserve(problem, states.saturating_sub(graph.nodes().len()), context)?;

        for mailbox in &mut self.mailboxes {
            let mut mail = mailbox.drain(..);
            while mail.len() > 0 {
                for successor in self.expander.receive(problem, &mut mail, graph) {
                    let insertion =
                        graph.insert(problem, heuristic, successor, context, &mut ())?;
                    if let Insertion::Opened { node, g, h, .. } = insertion {
                        self.open.push(
                            node,
                            rules.priority(node, g, h, || problem.is_goal(graph[node].state())),
                        );
                    }
                }
            }
        }
        context.note_frontier(self.open.len());
        Ok(())
    }

    /// Chooses up to `most` of the best open nodes, and sets goals apart.
    pub fn choose<T: Store<P>>(
        &mut self,
        (problem, heuristic, rules): (&P, &impl Heuristic<P>, &Rules<ByF>),
        graph: &mut GraphOf<P, T>,
        most: usize,
        incumbent: P::Cost,
    ) {
        let estimate =
            |graph: &GraphOf<P, T>, node: NodeId| heuristic.estimate(problem, graph[node].state());
        // What a pause has left over competes with the new nodes.
        for node in self.chosen.drain(..) {
            graph.reopen(node);
            self.open
                .push(node, rules.priority(node, graph[node].g(), estimate(graph, node), || false));
        }
        // To take a large share of a short list would expand many nodes before their *g* is final.
        let most = most.min(1 + self.open.len() / 8);
        while self.chosen.is_empty() && !self.open.is_empty() {
            let taken = iter::from_fn(|| self.open.pop()).take(most);
            self.chosen.extend(taken.inspect(|&node| graph[node].prefetch()));
            self.chosen.retain(|&node| {
                let is_open = graph.is_open(node);
                let is_goal = is_open && problem.is_goal(graph[node].state());
                if is_goal && self.goal.is_none_or(|goal| graph[node].g() < graph[goal].g()) {
                    self.goal = Some(node);
                }
                graph.close(node);
                is_open && !is_goal
            });
        }
        self.lowest = self
            .chosen
            .first()
            .map_or(Cost::INFINITY, |&best| graph[best].g().plus(estimate(graph, best)));
        if self.lowest >= incumbent && incumbent < Cost::INFINITY {
            self.chosen.clear();
            self.open.clear();
        }
    }
}
