//! The order in which nodes are contracted.
//!
//! Each round takes some of the least important nodes, no two of which are neighbours. Their
//! shortcuts are found on the unchanged graph, so threads can share that work and give the same
//! result as one. Importance is updated lazily: a node that turns out to be more important than
//! was thought is put back.

use alloc::vec::Vec;
use core::mem;

use super::{
    remaining::{Link, Links, Remaining},
    witness::{Shortcut, WitnessSearch},
};
use crate::{
    cost::Cost,
    precomputed::{
        BuildError,
        job::{Job, filled},
    },
};

/// A round considers one in so many of the remaining nodes.
const SHARE: usize = 8;
/// A node with more paths of two arcs through it stays in the core. This bounds the work for a node.
const MAX_PAIRS: usize = 128 * 128;
/// The witness searches' share of work for each arc of the graph, which keeps the time linear. Real
/// road networks have needed 50 to 350. A large grid with equal costs uses it up, and keeps a core.
const MAX_SCANS_PER_ARC: u64 = 1000;
/// About how many paths of two arcs are examined between two checks of the limits.
const BATCH_PAIRS: usize = 1 << 14;
/// The weight of a node's level in its importance, beside its growth.
const LEVEL_WEIGHT: f32 = 0.2;
/// A node's growth can fall when a neighbour is contracted. It is then lowered by this factor, so
/// that the node comes up early enough for the growth to be computed again.
const DISCOUNT: f32 = 0.7;

/// Contracts as much of `graph` as pays. Returns the contracted nodes in order, and then the core.
pub(super) fn contract<C: Cost>(
    graph: &mut Remaining<C>,
    job: &mut Job<'_>,
) -> Result<(Vec<u32>, Vec<u32>), BuildError> {
    let size = graph.links.len();
    // The words are for the lists of nodes, here and in a round.
    let per_node = size_of::<Node>() + 4 * size_of::<u64>();
    job.hold(size.saturating_mul(per_node + job.threads() * WitnessSearch::<C>::BYTES_PER_NODE))?;
    let workers = (0..job.threads()).map(|_| Worker::new(size)).collect::<Result<_, _>>()?;
    let mut contraction = Contraction { graph, nodes: filled(size, Node::default)?, workers };
    let mut order = Vec::with_capacity(size);
    let mut remaining: Vec<u32> = (0..size as u32).collect();

    job.begin(size);
    // Contraction thins out a road network. Where it multiplies the arcs, there is no hierarchy.
    let max_arcs = 2 * contraction.graph.arcs;
    let max_scanned = MAX_SCANS_PER_ARC * (contraction.graph.arcs as u64).max(100_000);
    let mut tidied = 0;
    while contraction.graph.arcs <= max_arcs
        && contraction.workers.iter().map(|it| it.search.scanned).sum::<u64>() + tidied
            <= max_scanned
        && let Some((selected, threshold)) = contraction.select(&remaining)
    {
        let (contracted, shortcuts) = contraction.evaluate(&selected, threshold, job)?;
        tidied += contraction.apply(&contracted, shortcuts);
        remaining.retain(|&node| contraction.nodes[node as usize].status != Status::Contracted);
        job.advance(contracted.len());
        order.extend(contracted);
    }
    job.advance(remaining.len());
    Ok((order, remaining))
}

/// What the contraction knows about a node.
#[derive(Clone, Copy, Default)]
struct Node {
    /// One more than the highest level among its contracted neighbours.
    level: u32,
    /// An estimate of the [`growth`] that contracting it would cause.
    growth: f32,
    /// Whether the growth has been computed since its arcs last changed. Such a node is never put
    /// back, so every round makes progress.
    is_current: bool,
    status: Status,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Status {
    #[default]
    Waiting,
    Selected,
    /// It is a neighbour of a selected node.
    Blocked,
    Contracted,
}

impl Node {
    /// The level spreads the contractions evenly, which keeps the hierarchy shallow.
    fn importance(self) -> f32 {
        LEVEL_WEIGHT * self.level as f32 + self.growth
    }
}

/// The arcs that a contraction adds over those that it removes, and the same ratio of their steps.
fn growth<C>(removed: &Links<C>, added: &[Shortcut<C>]) -> f32 {
    let removed = removed.outgoing.iter().chain(&removed.incoming);
    let arcs = added.len() as f32 / removed.clone().count().max(1) as f32;
    let steps_added: f32 = added.iter().map(|(_, link)| link.steps as f32).sum();
    let steps_removed: f32 = removed.map(|link| link.steps as f32).sum();
    2.0 * arcs + steps_added / steps_removed.max(1.0)
}

struct Contraction<'a, C> {
    graph: &'a mut Remaining<C>,
    nodes: Vec<Node>,
    workers: Vec<Worker<C>>,
}

impl<C: Cost> Contraction<'_, C> {
    /// Selects the nodes of a round, in ascending order, and the importance that they may have.
    fn select(&mut self, remaining: &[u32]) -> Option<(Vec<u32>, f32)> {
        let Self { graph, nodes, .. } = self;
        let mut candidates = Vec::with_capacity(remaining.len());
        for &node in remaining {
            nodes[node as usize].status = Status::Waiting;
            if graph.links[node as usize].pairs() <= MAX_PAIRS {
                // Floats that are not negative sort as their bits do.
                candidates.push((nodes[node as usize].importance().to_bits(), node));
            }
        }
        let last = candidates.len().checked_sub(1)? / SHARE;
        let (before, &mut (threshold, _), _) = candidates.select_nth_unstable(last);
        before.sort_unstable();

        let mut selected = Vec::new();
        for &(_, node) in &candidates[..=last] {
            if nodes[node as usize].status == Status::Waiting {
                nodes[node as usize].status = Status::Selected;
                let neighbours = graph.links[node as usize].neighbours();
                neighbours.for_each(|neighbour| nodes[neighbour].status = Status::Blocked);
                selected.push(node);
            }
        }
        selected.sort_unstable();
        Some((selected, f32::from_bits(threshold)))
    }

    /// Finds those of the `selected` nodes that are within the `threshold`, and their shortcuts.
    fn evaluate(
        &mut self,
        mut selected: &[u32],
        threshold: f32,
        job: &mut Job<'_>,
    ) -> Result<(Vec<u32>, Vec<Shortcut<C>>), BuildError> {
        // A shortcut waits in a list and then joins two more, and each of these lists may double.
        let bytes_per_shortcut = 2 * (size_of::<Shortcut<C>>() + 2 * size_of::<Link<C>>());
        let Self { graph, nodes, workers } = self;
        let (mut contracted, mut shortcuts) = (Vec::new(), Vec::new());
        // The round ends early rather than more than double the graph.
        while !selected.is_empty() && shortcuts.len() <= graph.arcs {
            let batch = take_batch(&mut selected, &graph.links);
            let parts = batch.chunks(batch.len().div_ceil(workers.len()));
            let mut tasks: Vec<_> = workers.iter_mut().zip(parts).collect();
            job.for_each(&mut tasks, |(worker, part)| {
                part.iter().for_each(|&node| worker.evaluate(&graph.links, nodes, node, threshold));
            });

            let mut expanded = 0;
            for (worker, _) in tasks {
                worker.put_back.drain(..).for_each(|(node, known)| nodes[node as usize] = known);
                contracted.append(&mut worker.contracted);
                shortcuts.append(&mut worker.shortcuts);
                expanded += mem::take(&mut worker.search.expanded);
            }
            job.check(expanded, graph.bytes + shortcuts.len() * bytes_per_shortcut)?;
        }
        Ok((contracted, shortcuts))
    }

    /// Replaces the `contracted` nodes by their `shortcuts`. Returns the work that tidying took, in
    /// the unit of the witness searches.
    fn apply(&mut self, contracted: &[u32], shortcuts: Vec<Shortcut<C>>) -> u64 {
        let Self { graph, nodes, .. } = self;
        shortcuts.into_iter().for_each(|(from, link)| graph.add(from, link));
        let mut changed = Vec::new();
        for &node in contracted {
            let (level, links) = (nodes[node as usize].level, &graph.links[node as usize]);
            nodes[node as usize].status = Status::Contracted;
            graph.arcs -= links.outgoing.len();
            for neighbour in links.neighbours() {
                nodes[neighbour].level = nodes[neighbour].level.max(level + 1);
                // Unblocking a neighbour keeps it from being listed twice.
                if mem::take(&mut nodes[neighbour].status) == Status::Blocked {
                    changed.push(neighbour);
                }
            }
        }
        // An arc is sorted twice, which takes about as long as eight looks at it.
        let work =
            changed.iter().map(|&node| 8 * graph.links[node].neighbours().count() as u64).sum();
        for node in changed {
            graph.tidy(node, |other| nodes[other as usize].status != Status::Contracted);
            nodes[node].growth *= DISCOUNT;
            nodes[node].is_current = false;
        }
        work
    }
}

/// Takes the first of `nodes`, and as many more as make up a batch.
fn take_batch<'a, C>(nodes: &mut &'a [u32], graph: &[Links<C>]) -> &'a [u32] {
    let mut pairs = 0;
    let last = nodes.iter().position(|&node| {
        pairs += graph[node as usize].pairs() + 1;
        pairs >= BATCH_PAIRS
    });
    let batch;
    (batch, *nodes) = nodes.split_at(last.map_or(nodes.len(), |last| last + 1));
    batch
}

/// One thread's search, and its results for a batch.
struct Worker<C> {
    search: WitnessSearch<C>,
    contracted: Vec<u32>,
    shortcuts: Vec<Shortcut<C>>,
    put_back: Vec<(u32, Node)>,
}

impl<C: Cost> Worker<C> {
    fn new(nodes: usize) -> Result<Self, BuildError> {
        let search = WitnessSearch::new(nodes)?;
        Ok(Self { search, contracted: Vec::new(), shortcuts: Vec::new(), put_back: Vec::new() })
    }

    fn evaluate(&mut self, graph: &[Links<C>], nodes: &[Node], node: u32, threshold: f32) {
        let may_vanish = |other| other < node && nodes[other as usize].status == Status::Selected;
        let (known, before) = (nodes[node as usize], self.shortcuts.len());
        self.search.shortcuts(graph, node, may_vanish, &mut self.shortcuts);

        let growth = growth(&graph[node as usize], &self.shortcuts[before..]);
        let updated = Node { growth, is_current: true, ..known };
        if known.is_current || updated.importance() <= threshold {
            self.contracted.push(node);
        } else {
            self.shortcuts.truncate(before);
            self.put_back.push((node, updated));
        }
    }
}
