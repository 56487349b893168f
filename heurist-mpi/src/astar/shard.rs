//! One rank's share of the states.

use std::{hash::BuildHasher, iter};

use heurist::{
    Cost, Heuristic, Problem,
    frontier::{Buckets, Frontier, NodeId, Priority},
    search::kernel::{Context, Expander, Insertion, Interrupt, SearchGraph, Successor},
    store::Mixed,
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::cluster::{Cluster, decode, encode};

/// A round ends once the outboxes hold about this much in all, which also bounds what arrives.
const MAX_MAIL: usize = 4 << 20;

/// Where a node is stored.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Address {
    pub rank: u32,
    pub node: u32,
}

/// The parent of a start.
const NOWHERE: Address = Address { rank: u32::MAX, node: 0 };

/// The *h* and *g* of a node, and its place.
pub(super) type Nearest<C> = ((C, C), Address);

/// A successor, with its *g* and its parent.
type Message<P> = (<P as Problem>::State, <P as Problem>::Cost, Address);

pub(super) struct Shard<P: Problem> {
    rank: u32,
    pub graph: SearchGraph<P::State, P::Cost>,
    /// The graph's own links cannot lead to another rank.
    parents: Vec<Address>,
    open: Buckets<P::Cost>,
    /// The best open node, once it has been taken from the list.
    best: Option<NodeId>,
    expander: Expander<P::State, P::Cost>,
    has_starts: bool,
    /// The messages for each rank, those that have arrived, and those that are ready to insert.
    pub outboxes: Vec<Vec<u8>>,
    pub inbox: Vec<u8>,
    messages: Vec<Message<P>>,
    /// The cheapest goal that any rank is known to have taken.
    pub goal: Option<(P::Cost, Address)>,
    /// The node with the lowest *h*, and among those with the lowest *g*.
    pub nearest: Option<Nearest<P::Cost>>,
}

/// The rank that owns `state`. The hasher has no seed, so all processes of a program agree. The
/// second mix keeps the choice apart from the state's slot in that rank's table.
#[inline]
fn owner(state: &impl std::hash::Hash, ranks: usize) -> usize {
    let mixed = (<Mixed>::default().hash_one(state) as u32).wrapping_mul(0x9e37_79b9);
    ((u64::from(mixed) * ranks as u64) >> 32) as usize
}

impl<P: Problem<State: Serialize + DeserializeOwned, Cost: Serialize + DeserializeOwned>> Shard<P> {
    pub fn new(cluster: &Cluster<'_>) -> Self {
        let (graph, parents, open, best, expander, has_starts, inbox, messages, goal, nearest) =
            Default::default();
        let (rank, outboxes) = (cluster.rank as u32, vec![Vec::new(); cluster.size]);
        Self {
            rank,
            graph,
            parents,
            open,
            best,
            expander,
            has_starts,
            outboxes,
            inbox,
            messages,
            goal,
            nearest,
        }
    }

    pub fn parent(&self, node: u32) -> Option<Address> {
        Some(self.parents[node as usize]).filter(|parent| parent.rank != NOWHERE.rank)
    }

    /// Inserts all messages, and returns the lowest *f* that can still beat the goal. A pause leaves
    /// the messages for the next call.
    pub fn deliver(
        &mut self,
        problem: &P,
        heuristic: &impl Heuristic<P>,
        context: &mut Context<P::Cost>,
    ) -> Result<Option<P::Cost>, Interrupt> {
        self.read_inbox(problem)?;
        let mail = self.inbox.capacity() + self.outboxes.iter().map(Vec::capacity).sum::<usize>();
        let lists = self.open.bytes()
            + size_of::<Address>() * self.parents.capacity()
            + size_of::<Message<P>>() * self.messages.capacity();
        context.set_aside(mail + lists, size_of::<Address>() + Buckets::<P::Cost>::BYTES_PER_ENTRY);
        self.graph.reserve(problem, self.messages.len(), context)?;

        // A successor's "parent" is the number of its message, which has the true one.
        let senders: Vec<_> = self.messages.iter().map(|message| message.2).collect();
        let successor =
            |(number, (state, g, _))| Successor::new(state, g, Some(NodeId::new(number)));
        let mut successors = (0..senders.len() as u32).zip(self.messages.drain(..)).map(successor);
        while successors.len() > 0 {
            for mut successor in self.expander.receive(problem, &mut successors, &self.graph) {
                let parent =
                    successor.take_parent().map_or(NOWHERE, |number| senders[number.index()]);
                let insertion =
                    self.graph.insert(problem, heuristic, successor, context, &mut ())?;
                let Insertion::Opened { node, g, h, .. } = insertion else { continue };
                self.parents.resize(self.graph.nodes().len(), NOWHERE);
                self.parents[node.index()] = parent;
                self.open.push(node, Priority::by_costs(g.plus(h), h));
                if self.nearest.is_none_or(|(least, _)| (h, g) < least) {
                    self.nearest =
                        Some(((h, g), Address { rank: self.rank, node: node.index() as u32 }));
                }
            }
        }
        drop(successors);
        context.note_frontier(self.open.len());
        Ok(self.lowest(problem, heuristic))
    }

    fn read_inbox(&mut self, problem: &P) -> Result<(), Interrupt> {
        if !self.has_starts {
            problem.starts(|start| {
                if owner(&start, self.outboxes.len()) == self.rank as usize {
                    self.messages.push((start, Cost::ZERO, NOWHERE));
                }
            });
            self.has_starts = true;
        }
        let mut bytes = &self.inbox[..];
        while !bytes.is_empty() {
            self.messages.push(decode(&mut bytes)?);
        }
        self.inbox.clear();
        Ok(())
    }

    fn lowest(&mut self, problem: &P, heuristic: &impl Heuristic<P>) -> Option<P::Cost> {
        let f = |graph: &SearchGraph<_, P::Cost>, node: NodeId| {
            graph[node].g().plus(heuristic.estimate(problem, graph[node].state()))
        };
        // A node that the last round has left over competes with the new ones.
        if let Some(node) = self.best.take() {
            self.open.push(node, Priority::new(f(&self.graph, node), 0));
        }
        self.best = iter::from_fn(|| self.open.pop()).find(|&node| self.graph.is_open(node));
        let lowest = f(&self.graph, self.best?);
        if self.goal.is_some_and(|(cost, _)| cost <= lowest) {
            self.open.clear();
            self.best = None;
        }
        self.best.map(|_| lowest)
    }

    /// Expands up to `most` of the best nodes, and sorts their successors by owner.
    pub fn expand(
        &mut self,
        problem: &P,
        most: u64,
        context: &mut Context<P::Cost>,
    ) -> Result<(), Interrupt> {
        // To take a large share of a short list would expand many nodes before their *g* is final.
        let most = most.min(1 + self.open.len() as u64 / 8);
        let (ranks, mut is_full) = (self.outboxes.len(), false);
        for _ in 0..most {
            self.best = self.best.or_else(|| {
                iter::from_fn(|| self.open.pop()).find(|&node| self.graph.is_open(node))
            });
            let Some(node) = self.best.filter(|_| !is_full) else { break };
            let (g, parent) =
                (self.graph[node].g(), Address { rank: self.rank, node: node.index() as u32 });
            if !problem.is_goal(self.graph[node].state()) {
                let mut result = Ok(());
                self.graph.expand(problem, node, context, &mut (), |_, next, _, g| {
                    let rank = owner(&next, ranks);
                    if rank == self.rank as usize {
                        self.messages.push((next, g, parent));
                    } else if result.is_ok() {
                        result = encode(&mut self.outboxes[rank], &(next, g, parent));
                        is_full |= self.outboxes[rank].len() > MAX_MAIL / ranks;
                    }
                })?;
                result?;
            } else if self.goal.is_none_or(|(cost, _)| g < cost) {
                self.goal = Some((g, parent));
            }
            self.graph.close(node);
            self.best = None;
        }
        Ok(())
    }
}
