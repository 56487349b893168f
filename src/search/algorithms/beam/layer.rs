//! One depth of a beam, and the expansion of its nodes on one thread or many.

use alloc::vec::Vec;
use core::ops::Range;

use crate::{
    cost::Cost,
    frontier::NodeId,
    heuristic::Heuristic,
    problem::Problem,
    search::{
        Observer, SearchError,
        kernel::{Context, Interrupt, SearchGraph},
        threads::Serial,
    },
    store::{Store, memory::Allowance},
};

type Task<'a, P, H, D> =
    (&'a P, &'a H, &'a SearchGraph<<P as Problem>::State, <P as Problem>::Cost, D>);

/// A successor that competes for a place in the next layer.
pub(super) struct Candidate<S, C> {
    pub state: S,
    pub g: C,
    pub h: C,
    pub parent: Option<NodeId>,
}

impl<S, C: Cost> Candidate<S, C> {
    #[inline]
    pub fn f(&self) -> C {
        self.g.plus(self.h)
    }
}

pub(super) struct Layer<S, C> {
    pub nodes: Vec<NodeId>,
    /// The successors of all nodes in their order, once all are expanded.
    pub successors: Successors<S, C>,
    chunks: Vec<Chunk<S, C>>,
}

pub(super) struct Successors<S, C> {
    /// Those that are no goals.
    pub candidates: Vec<Candidate<S, C>>,
    pub cheapest_goal: Option<Candidate<S, C>>,
}

/// A part of a layer, which one thread expands.
#[expect(missing_debug_implementations, reason = "public only to appear in a sealed trait")]
pub struct Chunk<S, C> {
    unexpanded: Range<usize>,
    successors: Successors<S, C>,
    /// What its candidates may take, also while they are moved.
    allowance: Allowance,
}

impl<S: Clone + Eq, C: Cost> Layer<S, C> {
    pub fn new() -> Self {
        Self { nodes: Vec::new(), successors: Successors::new(), chunks: Vec::new() }
    }

    /// Becomes the layer before the first: it has no nodes, and its successors are the starts.
    pub fn restart<P: Problem<State = S, Cost = C>>(
        &mut self,
        problem: &P,
        heuristic: &impl Heuristic<P>,
        context: &mut Context<C>,
    ) -> Result<(), Interrupt> {
        *self = Self::new();
        let candidates = &mut self.successors.candidates;
        let mut allowance = Allowance::of(context.meter.memory_limit());
        context.starts(problem, heuristic, |_, state, h| {
            let owned = problem.owned_bytes(&state);
            allowance.push(candidates, Candidate { state, g: C::ZERO, h, parent: None }, owned);
        })?;
        if allowance.is_exceeded {
            return Err(context.out_of_memory(context.stats));
        }
        Ok(self.successors.screen(0, problem, context)?)
    }

    /// Divides the nodes into `count` chunks.
    pub fn divide(&mut self, count: usize) {
        let chunk = || Chunk {
            unexpanded: 0..0,
            successors: Successors::new(),
            allowance: Allowance::of(0),
        };
        self.chunks.resize_with(count, chunk);
        let bound = |index: usize| (self.nodes.len().div_ceil(count) * index).min(self.nodes.len());
        for (index, chunk) in self.chunks.iter_mut().enumerate() {
            chunk.unexpanded = bound(index)..bound(index + 1);
        }
    }

    /// Expands the nodes that are left, and gathers their successors.
    pub fn expand<P: Problem<State = S, Cost = C>, H, D: Store<P>, T: ExpandsChunks<P, H, D>>(
        &mut self,
        task: Task<'_, P, H, D>,
        context: &mut Context<C>,
        observer: &mut impl Observer<S, C>,
    ) -> Result<(), Interrupt> {
        let free = context.meter.memory_limit().saturating_sub(task.2.bytes());
        // The other half is for the list in which the candidates are gathered.
        let max_bytes = free / 2 / self.chunks.len().max(1);
        for Chunk { successors, allowance, .. } in &mut self.chunks {
            let owned = successors.candidates.iter().map(|it| task.0.owned_bytes(&it.state)).sum();
            *allowance = Allowance::of(max_bytes.saturating_sub(owned));
        }
        T::expand(&mut self.chunks, &self.nodes, task, context, observer)?;

        let count = self.chunks.iter().map(|chunk| chunk.successors.candidates.len()).sum();
        if self.successors.candidates.try_reserve_exact(count).is_err() {
            return Err(context.out_of_memory(context.stats));
        }
        for Chunk { successors, .. } in &mut self.chunks {
            self.successors.candidates.append(&mut successors.candidates);
            successors
                .cheapest_goal
                .take()
                .into_iter()
                .for_each(|goal| self.successors.offer_goal(goal));
        }
        Ok(())
    }

    pub fn bytes(&self) -> usize {
        let all = self.chunks.iter().map(|chunk| &chunk.successors).chain([&self.successors]);
        all.map(|successors| successors.candidates.capacity()).sum::<usize>()
            * size_of::<Candidate<S, C>>()
            + self.nodes.capacity() * size_of::<NodeId>()
    }
}

impl<S, C: Cost> Successors<S, C> {
    fn new() -> Self {
        Self { candidates: Vec::new(), cheapest_goal: None }
    }

    /// Of the candidates from `first` on, drops the dead ends and those that the context does not
    /// admit, and sets the goals apart.
    #[inline]
    fn screen<P: Problem<State = S, Cost = C>>(
        &mut self,
        first: usize,
        problem: &P,
        context: &mut Context<C>,
    ) -> Result<(), SearchError> {
        let mut kept = first;
        for index in first..self.candidates.len() {
            let candidate = &self.candidates[index];
            if !candidate.h.is_valid() {
                return Err(SearchError::InvalidEstimate);
            }
            if candidate.h != C::INFINITY && context.admits(candidate.f()) {
                self.candidates.swap(kept, index);
                kept += 1;
            }
        }
        self.candidates.truncate(kept);
        for goal in
            self.candidates.extract_if(first.., |candidate| problem.is_goal(&candidate.state))
        {
            self.cheapest_goal = Some(cheaper(self.cheapest_goal.take(), goal));
        }
        Ok(())
    }

    fn offer_goal(&mut self, goal: Candidate<S, C>) {
        self.cheapest_goal = Some(cheaper(self.cheapest_goal.take(), goal));
    }
}

fn cheaper<S, C: Cost>(kept: Option<Candidate<S, C>>, new: Candidate<S, C>) -> Candidate<S, C> {
    kept.filter(|kept| kept.g <= new.g).unwrap_or(new)
}

impl<S: Clone + Eq, C: Cost> Chunk<S, C> {
    fn expand<P: Problem<State = S, Cost = C>, H: Heuristic<P>>(
        &mut self,
        nodes: &[NodeId],
        (problem, heuristic, graph): Task<'_, P, H, impl Store<P>>,
        context: &mut Context<C>,
        observer: &mut impl Observer<S, C>,
    ) -> Result<(), Interrupt> {
        for &node in &nodes[self.unexpanded.clone()] {
            let candidates = &mut self.successors.candidates;
            let (before, first) = (context.stats, candidates.len());
            let grandparent = graph[node].parent().map(|parent| &graph[parent].state);
            graph.expand(problem, node, context, observer, |_, state, _, g| {
                if grandparent != Some(&state) {
                    let h = heuristic.estimate(problem, &state);
                    let owned = problem.owned_bytes(&state);
                    let candidate = Candidate { state, g, h, parent: Some(node) };
                    self.allowance.push(candidates, candidate, owned);
                }
            })?;
            if self.allowance.is_exceeded {
                candidates.truncate(first);
                return Err(context.out_of_memory(before));
            }
            self.successors.screen(first, problem, context)?;
            self.unexpanded.start += 1;
        }
        Ok(())
    }
}

/// The threads that expand a layer.
pub trait ExpandsChunks<P: Problem, H, D> {
    /// Into how many chunks a layer of `len` nodes is divided.
    fn chunks(len: usize) -> usize;

    /// Expands what is left of each chunk.
    fn expand(
        chunks: &mut [Chunk<P::State, P::Cost>],
        nodes: &[NodeId],
        task: Task<'_, P, H, D>,
        context: &mut Context<P::Cost>,
        observer: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<(), Interrupt>;
}

impl<P: Problem, H: Heuristic<P>, D: Store<P>> ExpandsChunks<P, H, D> for Serial {
    fn chunks(_: usize) -> usize {
        1
    }

    fn expand(
        chunks: &mut [Chunk<P::State, P::Cost>],
        nodes: &[NodeId],
        task: Task<'_, P, H, D>,
        context: &mut Context<P::Cost>,
        observer: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<(), Interrupt> {
        chunks.iter_mut().try_for_each(|chunk| chunk.expand(nodes, task, context, observer))
    }
}

#[cfg(feature = "parallel")]
impl<P, H, D> ExpandsChunks<P, H, D> for crate::search::threads::Parallel
where
    P: Problem<State: Send + Sync> + Sync,
    H: Heuristic<P> + Sync,
    D: Store<P> + Sync,
{
    /// There are several for each thread, so that a slow one holds nobody up, but none is so small
    /// that handing it over costs more than it saves.
    fn chunks(len: usize) -> usize {
        (len / 128).clamp(1, 4 * rayon::current_num_threads())
    }

    fn expand(
        chunks: &mut [Chunk<P::State, P::Cost>],
        nodes: &[NodeId],
        task: Task<'_, P, H, D>,
        context: &mut Context<P::Cost>,
        _: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<(), Interrupt> {
        use rayon::prelude::*;

        // The layer in which the expansion limit falls stays on one thread, to meet it exactly.
        let left: usize = chunks.iter().map(|chunk| chunk.unexpanded.len()).sum();
        if chunks.len() < 2 || context.meter.remaining(context.stats.expanded) < left as u64 {
            return <Serial as ExpandsChunks<P, H, D>>::expand(
                chunks,
                nodes,
                task,
                context,
                &mut (),
            );
        }
        let shared = &*context;
        let (tallies, results): (Vec<_>, Vec<_>) = (chunks.par_iter_mut())
            .map(|chunk| {
                let mut fork = shared.fork(1);
                let result = chunk.expand(nodes, task, &mut fork, &mut ());
                (fork.into_tally(), result)
            })
            .unzip();
        context.join(tallies);
        results.into_iter().fold(Ok(()), Interrupt::merge)
    }
}
