//! The growth of a search graph within the memory limit.

use alloc::vec::Vec;
use core::mem::needs_drop;

use super::{Context, SearchGraph, memory::Lists};
use crate::{
    cost::Cost,
    frontier::NodeId,
    problem::Problem,
    search::Limit,
    store::{Slots, Store, memory},
};

impl<S: Clone + Eq, C: Cost, T: Slots> SearchGraph<S, C, T> {
    /// The memory that is allocated.
    pub fn bytes(&self) -> usize {
        self.registry.bytes()
    }

    /// Makes room for `count` more states, beside what the algorithm has
    /// [set aside](Context::set_aside).
    ///
    /// # Errors
    ///
    /// [`Limit::Memory`], if that would pass the limit or the allocator refuses.
    #[inline]
    pub fn reserve<P: Problem<State = S, Cost = C>>(
        &mut self,
        problem: &P,
        count: usize,
        context: &mut Context<C>,
    ) -> Result<(), Limit>
    where
        T: Store<P>,
    {
        self.reserve_beside(problem, count, || (Lists::default(), 0), context)
    }

    /// [`reserve`](Self::reserve), beside the `others`: an open list, and the bytes of a buffer.
    #[inline]
    pub(in crate::search) fn reserve_beside<P: Problem<State = S, Cost = C>>(
        &mut self,
        problem: &P,
        count: usize,
        others: impl FnOnce() -> (Lists, usize),
        context: &mut Context<C>,
    ) -> Result<(), Limit>
    where
        T: Store<P>,
    {
        if count > context.memory.until_audit || count > self.capacity - self.nodes().len() {
            self.audit(problem, count, others(), context)?;
        }
        context.memory.until_audit -= count;
        Ok(())
    }

    /// Adds up all memory of the search, and grows the graph if `count` more states need that.
    #[cold]
    #[inline(never)]
    pub(super) fn audit<P: Problem<State = S, Cost = C>>(
        &mut self,
        problem: &P,
        count: usize,
        (open_list, buffer): (Lists, usize),
        context: &mut Context<C>,
    ) -> Result<(), Limit>
    where
        T: Store<P>,
    {
        let (limit, account) = (context.meter.memory_limit(), &mut context.memory);
        // Audits are far enough apart to cost little time, and close enough to waste little room.
        let per_state = self.registry.most_owned;
        let stride = (self.nodes().len() / 16).clamp(128, 1024).min(limit / 1024);
        // Before the first state is stored, nothing is known of what states own.
        let is_unknown = needs_drop::<S>() && self.nodes().is_empty();
        let stride = if is_unknown { 0 } else { stride };
        let stride = stride.min(limit / 32 / per_state.max(1)).max(count);
        let peak = account.lists.peak_within(stride).saturating_add(open_list.peak_within(stride));
        let in_lists = account.lists.bytes.saturating_add(open_list.bytes);
        let fixed = account.fixed + buffer;
        let to_own = per_state.saturating_mul(stride).saturating_add(self.owned_by_path(problem));
        let outside_graph = peak.saturating_add(fixed).saturating_add(to_own);
        if outside_graph.saturating_add(self.bytes()) > limit {
            return Err(Limit::Memory);
        }

        // A list that cannot grow aborts the program, so its share of the heap is tried beforehand,
        // and is held while the graph takes its own. With a memory limit there is no such trial, since
        // the caller has said that the heap has that much.
        let headroom = peak - in_lists;
        let needs_trial = self.registry.room() < count || headroom > account.largest_trial;
        let _held = if needs_trial && limit == usize::MAX {
            let held =
                memory::try_hold(headroom.saturating_add(headroom / 4)).ok_or(Limit::Memory)?;
            account.largest_trial = held.capacity();
            held
        } else {
            Vec::new()
        };
        let has_room = self.registry.make_room(problem, count, limit, outside_graph);
        self.capacity = self.nodes().len() + self.registry.room();
        if !has_room {
            return Err(Limit::Memory);
        }
        (account.until_audit, account.committed) = (stride, outside_graph + self.bytes());
        account.measure_free(limit);
        context.note_bytes(self.bytes() + in_lists + fixed);
        Ok(())
    }

    /// An estimate of what the report's copy of a path will own. In a depth-first search that path
    /// holds a large share of all states. Its share is measured ever more rarely, in linear time.
    fn owned_by_path<P: Problem<State = S, Cost = C>>(&mut self, problem: &P) -> usize {
        let (owned, (all, _)) = (self.registry.owned, self.path_share);
        if owned > all.saturating_add(all / 8) {
            let path = self.ancestors(NodeId(self.nodes().len().saturating_sub(1) as u32));
            let sizes = path.map(|node| problem.owned_bytes(node.state()));
            self.path_share = (owned, sizes.fold(0, usize::saturating_add));
        }
        self.path_share.1.saturating_add(self.path_share.1 / 8)
    }
}
