//! The best-first loop: take the best nodes, generate their successors, and file those.

use core::{hint::select_unpredictable, mem::needs_drop};

use super::{
    TieBreak,
    batch::{BATCH, BATCH_FROM, is_old_news, sift, take_second, take_tied},
    order::{Order, Proof},
    workspace::{Child, Workspace},
};
use crate::{
    cost::Cost,
    frontier::{Discipline, Frontier, NodeId, Priority},
    heuristic::Heuristic,
    problem::Problem,
    search::{
        Event, Limit, Observer, SearchError,
        context::{Context, estimate, estimated_starts},
    },
    store::{Index, Lookup, Node, Registry},
};

/// The most successors that are filed between two looks at the memory in use.
const AUDIT_EVERY: usize = 4096;

/// The nodes at which a search hands control back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Aim {
    Goal,
    /// None: it explores all that it can reach.
    Nothing,
    /// Each, before it is expanded.
    Everything,
}

/// Where a search stands, beyond what its workspace holds.
#[derive(Clone, Debug)]
pub(super) struct Cursor<C> {
    /// The node that was taken from the frontier last, and that all bounds refer to.
    current: Option<NodeId>,
    /// Whether control was handed back between taking that node and expanding it.
    held: bool,
    /// The node with the lowest estimate, and that estimate.
    nearest: (NodeId, C),
    /// How many more successors can be filed before the memory has to be looked at.
    room: usize,
    /// Whether cheaper paths replace earlier ones even if the order does not call for it.
    reopens: bool,
}

impl<C: Cost> Cursor<C> {
    pub fn new() -> Self {
        let nearest = (NodeId(0), C::INFINITY);
        Self { current: None, held: false, nearest, room: 0, reopens: false }
    }

    pub fn most_promising(&self) -> Option<NodeId> {
        match self.nearest {
            (_, estimate) if estimate == C::INFINITY => None,
            // A heuristic that is zero at the start tells nothing.
            (NodeId(0), estimate) if estimate == C::ZERO => self.current.or(Some(NodeId(0))),
            (node, _) => Some(node),
        }
    }
}

/// What stays the same during a search.
pub(super) struct Sweep<'a, P, H, D> {
    pub problem: &'a P,
    pub heuristic: &'a H,
    pub order: D,
    pub tie_break: TieBreak,
    pub aim: Aim,
}

type Space<P, T, F> = Workspace<<P as Problem>::State, <P as Problem>::Cost, T, F>;

/// Why the loop ended.
pub(super) enum Halt {
    /// It came to a node that it aims at.
    Found(NodeId),
    Limit(Limit),
    Empty,
}

impl<P: Problem, H: Heuristic<P>, D: Order> Sweep<'_, P, H, D> {
    pub fn begin<T: Index<P>, F: Frontier<P::Cost>>(
        &self,
        space: &mut Space<P, T, F>,
        cursor: &mut Cursor<P::Cost>,
        context: &mut Context<P::Cost>,
        reopens: bool,
    ) -> Result<(), SearchError> {
        if matches!(self.order.proof(), Proof::Key(weight) if !(1.0..f64::INFINITY).contains(&weight))
        {
            return Err(SearchError::InvalidWeight);
        }
        *cursor = Cursor { reopens, ..Cursor::new() };
        space.registry.clear(self.problem);
        space.frontier.clear();
        // What an earlier search left allocated must not count against this one.
        let kept = space.registry.bytes(self.problem) + 2 * space.frontier.bytes();
        if kept > context.meter.memory_limit() / 2 {
            space.registry.release(self.problem);
            space.frontier.release();
        }
        space.children.clear();
        space.children.reserve(8);
        estimated_starts(self.problem, self.heuristic, context, |state, _| {
            let address = space.registry.store.address(self.problem, &state);
            space.children.push(Child { node: Node::new(state, Cost::ZERO, None), address });
        })
    }

    pub fn advance<T: Index<P>, F: Frontier<P::Cost>>(
        &self,
        space: &mut Space<P, T, F>,
        cursor: &mut Cursor<P::Cost>,
        context: &mut Context<P::Cost>,
        observer: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<Halt, SearchError> {
        loop {
            let halt = self.run(space, cursor, context, observer)?;
            context.note_bytes(space.registry.bytes(self.problem) + space.frontier.bytes());
            if self.aim != Aim::Goal {
                return Ok(halt);
            }
            // The memory limit may change before the next run.
            cursor.room = 0;
            self.prove(space, cursor, context);
            // A path may have overflowed only because it set out from a dear first find.
            let in_doubt = context.least_overflow.is_some() && !self.reopens(cursor);
            if !(in_doubt && matches!(halt, Halt::Empty)) {
                return Ok(halt);
            }
            context.least_overflow = None;
            self.begin(space, cursor, context, true)?;
        }
    }

    #[inline(never)]
    fn run<T: Index<P>, F: Frontier<P::Cost>>(
        &self,
        space: &mut Space<P, T, F>,
        cursor: &mut Cursor<P::Cost>,
        context: &mut Context<P::Cost>,
        observer: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<Halt, SearchError> {
        let may_batch = self.tie_break == TieBreak::Deepest && self.aim != Aim::Everything;
        let batches_from = if may_batch { BATCH_FROM } else { usize::MAX };
        loop {
            if space.children.len() > cursor.room && !self.make_room(space, cursor, context) {
                return Ok(Halt::Limit(Limit::Memory));
            }
            cursor.room -= space.children.len();
            if let Some(goal) = self.file_children(space, cursor, context, observer)? {
                return Ok(Halt::Found(goal));
            }
            context.note_frontier(space.frontier.len());

            let is_new = !cursor.held;
            let Some(first) = take_next(space, cursor) else { return Ok(Halt::Empty) };
            if is_new && self.stops_at(&space.registry[first].state) {
                cursor.held = true;
                return Ok(Halt::Found(first));
            }
            if let Err(limit) = context.check() {
                cursor.held = true;
                return Ok(Halt::Limit(limit));
            }

            if space.registry.len() >= batches_from {
                // A lookup that would miss the cache waits for the rest of the batch.
                let second = take_second(space, context);
                if second.is_some() || T::HASHES {
                    match self.expand_batch(first, second, space, context, observer)? {
                        Some(goal) => return Ok(Halt::Found(goal)),
                        None => continue,
                    }
                }
            }
            if self.is_in_preorder() {
                self.expand::<false, T, F>(first, space, context, observer)?;
            } else {
                self.expand::<true, T, F>(first, space, context, observer)?;
            }
        }
    }

    /// Expands `first` with the nodes that tie with it. Returns a goal among those.
    #[inline(never)]
    fn expand_batch<T: Index<P>, F: Frontier<P::Cost>>(
        &self,
        first: NodeId,
        second: Option<NodeId>,
        space: &mut Space<P, T, F>,
        context: &mut Context<P::Cost>,
        observer: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<Option<NodeId>, SearchError> {
        let mut batch = [first; BATCH];
        let len =
            second.map_or(1, |second| take_tied(space, context, second, &mut batch, T::HASHES));
        for &node in &batch[..len] {
            if node != first && self.stops_at(&space.registry[node].state) {
                return Ok(Some(node));
            }
            self.expand::<false, T, F>(node, space, context, observer)?;
        }
        sift::<P, T, F>(space);
        Ok(None)
    }

    /// Appends the successors of `parent` to the children. If it `SIFTS`, it leaves out most that
    /// are no news, and otherwise only the state that `parent` came from.
    #[inline(always)]
    fn expand<const SIFTS: bool, T: Index<P>, F>(
        &self,
        parent: NodeId,
        space: &mut Space<P, T, F>,
        context: &mut Context<P::Cost>,
        observer: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<(), SearchError> {
        let (problem, Workspace { registry, children, .. }) = (self.problem, space);
        let (store, nodes) = (&registry.store, registry.nodes.as_slice());
        let node = &registry[parent];
        observer.observe(Event::Expanded { state: &node.state, cost: node.cost });
        let skips_origin = needs_drop::<P::State>() || (T::HASHES && !SIFTS);
        let origin =
            node.parent().filter(|_| skips_origin).map_or(node, |origin| &registry[origin]);
        let (so_far, origin) = (node.cost, &origin.state);

        let (mut generated, mut is_odd) = (0, false);
        let (count, flag) = (&mut generated, &mut is_odd);
        let visit = move |_, state, step: P::Cost| {
            *count += 1;
            let Some(cost) = so_far.try_add(step).filter(|_| step.is_valid()) else {
                return *flag |= step != Cost::INFINITY;
            };
            if needs_drop::<P::State>() && state == *origin {
                return;
            }
            let address = store.address(problem, &state);
            let is_old = match SIFTS {
                true => is_old_news(nodes, store.guess(address), T::HASHES.then_some(&state), cost),
                false => T::HASHES && !needs_drop::<P::State>() && state == *origin,
            };
            if !SIFTS {
                // The origin's slot is never looked at, so it is not worth a cache miss.
                store.prefetch(select_unpredictable(is_old, 0, address));
            }
            // Pushing and cutting off again spares a branch that would be hard to predict.
            let kept = children.len() + usize::from(!is_old);
            children.push(Child { node: Node::new(state, cost, Some(parent)), address });
            children.truncate(kept);
        };
        problem.try_successors(&node.state, visit).map_err(SearchError::Problem)?;
        context.stats.expanded += 1;
        context.stats.generated += generated;
        if is_odd { account_for_odd_steps(problem, registry, parent, context) } else { Ok(()) }
    }

    /// Puts each child that is new or cheaper into the frontier. Returns a goal that ends the search.
    #[inline(always)]
    fn file_children<T: Index<P>, F: Frontier<P::Cost>>(
        &self,
        space: &mut Space<P, T, F>,
        cursor: &mut Cursor<P::Cost>,
        context: &mut Context<P::Cost>,
        observer: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<Option<NodeId>, SearchError> {
        let Workspace { registry, frontier, children } = space;
        let (reopens, bounded) = (self.reopens(cursor), context.is_bounded());
        let in_preorder = self.is_in_preorder();
        if in_preorder {
            children.reverse();
        }
        for Child { node, address } in children.drain(..) {
            let (state, cost, parent) = (&node.state, node.cost, node.parent());
            let lookup = registry.find(self.problem, address, state, cost);
            match lookup {
                Lookup::New(_) => {}
                Lookup::Known(known) if reopens && cost < registry[known].cost => {}
                Lookup::Known(known) if in_preorder && !registry[known].is_closed() => {}
                Lookup::Known(_) | Lookup::Dominated => continue,
                Lookup::OutOfRange => return Err(SearchError::IndexOutOfRange),
            }
            let Some(estimate) = estimate(self.heuristic, self.problem, state)? else { continue };
            if bounded && !context.admits(cost.plus(estimate)) {
                continue;
            }
            let id = match lookup {
                Lookup::New(place) => {
                    observer.observe(Event::Reached { state, cost });
                    registry.insert(self.problem, address, place, node)
                }
                Lookup::Known(known) => {
                    observer.observe(Event::Improved { state, cost });
                    context.stats.reopened += u64::from(registry[known].is_closed());
                    registry[known].reopen(cost, parent);
                    known
                }
                Lookup::Dominated | Lookup::OutOfRange => continue,
            };
            if D::TESTS_EARLY && self.aim == Aim::Goal && self.problem.is_goal(&registry[id].state)
            {
                cursor.current = parent;
                return Ok(Some(id));
            }
            let is_nearer = estimate < cursor.nearest.1;
            cursor.nearest = select_unpredictable(is_nearer, (id, estimate), cursor.nearest);
            frontier.push(id, self.priority(id, &registry[id], estimate));
        }
        Ok(None)
    }

    #[inline(always)]
    fn priority(
        &self,
        id: NodeId,
        node: &Node<P::State, P::Cost>,
        estimate: P::Cost,
    ) -> Priority<P::Cost> {
        let priority = self.order.priority(id, node.cost, estimate);
        match self.tie_break {
            TieBreak::InsertionOrder => Priority { tie: id.0, ..priority },
            // Where the estimate cannot tell a goal from its equals, asking saves expanding them.
            TieBreak::Deepest if D::REOPENS && estimate == Cost::ZERO && self.aim == Aim::Goal => {
                Priority { tie: u32::from(!self.problem.is_goal(&node.state)), ..priority }
            }
            TieBreak::Deepest => priority,
        }
    }

    /// True depth order follows the first successor first, even if it is already waiting.
    #[inline(always)]
    fn is_in_preorder(&self) -> bool {
        D::DIVES && self.aim == Aim::Everything
    }

    /// Whether to hand control back on taking `state` from the frontier.
    #[inline(always)]
    fn stops_at(&self, state: &P::State) -> bool {
        match self.aim {
            Aim::Goal => !D::TESTS_EARLY && self.problem.is_goal(state),
            Aim::Nothing => false,
            Aim::Everything => true,
        }
    }

    #[inline(always)]
    fn reopens(&self, cursor: &Cursor<P::Cost>) -> bool {
        D::REOPENS || cursor.reopens
    }

    #[cold]
    fn make_room<T: Index<P>, F: Frontier<P::Cost>>(
        &self,
        space: &mut Space<P, T, F>,
        cursor: &mut Cursor<P::Cost>,
        context: &mut Context<P::Cost>,
    ) -> bool {
        let (limit, needed) = (context.meter.memory_limit(), space.children.len());
        // The next audit comes soon enough that the frontier can at most double before it.
        let stride = (space.frontier.len() / 4).clamp(64, AUDIT_EVERY).max(needed);
        let elsewhere = 2 * space.frontier.bytes()
            + stride * size_of::<(Priority<P::Cost>, u64)>()
            + space.children.capacity() * size_of::<Child<P::State, P::Cost>>();
        if !space.registry.make_room(self.problem, needed, limit, elsewhere) {
            return false;
        }
        context.note_bytes(space.registry.bytes(self.problem) + space.frontier.bytes());
        let room = space.registry.room(self.problem);
        cursor.room = room.min(if limit == usize::MAX { AUDIT_EVERY.max(needed) } else { stride });
        true
    }

    /// Raises the lower bound to what the order of expansion has shown.
    fn prove<T: Index<P>, F: Frontier<P::Cost>>(
        &self,
        space: &Space<P, T, F>,
        cursor: &Cursor<P::Cost>,
        context: &mut Context<P::Cost>,
    ) {
        let Some(current) = cursor.current else { return };
        match (self.order.proof(), F::DISCIPLINE) {
            (Proof::Key(weight), Discipline::LowestFirst) => {
                let Node { ref state, cost, .. } = space.registry[current];
                let estimate = self.heuristic.estimate(self.problem, state);
                context.prove(self.order.priority(current, cost, estimate).key.scale(1.0 / weight));
            }
            // Dominance and reopening both favour cheap paths over short ones.
            (Proof::Steps, Discipline::LowestFirst | Discipline::OldestFirst)
                if T::EXACT && !cursor.reopens =>
            {
                context.prove_steps(self.problem, space.registry.lineage(current).count());
            }
            _ => {}
        }
    }
}

/// Takes and closes the best open node.
#[inline(always)]
fn take_next<S, C: Cost, T, F: Frontier<C>>(
    space: &mut Workspace<S, C, T, F>,
    cursor: &mut Cursor<C>,
) -> Option<NodeId> {
    if cursor.held {
        cursor.held = false;
        return cursor.current;
    }
    loop {
        let id = space.frontier.pop()?;
        let node = &mut space.registry[id];
        if !node.is_closed() {
            node.close();
            cursor.current = Some(id);
            return Some(id);
        }
    }
}

/// Looks again at the steps from `parent`, one of which was invalid or overflowed.
#[cold]
fn account_for_odd_steps<P: Problem, T: Index<P>>(
    problem: &P,
    registry: &Registry<P::State, P::Cost, T>,
    parent: NodeId,
    context: &mut Context<P::Cost>,
) -> Result<(), SearchError> {
    let (Node { state, cost, .. }, mut valid) = (&registry[parent], true);
    let visit = |_, next, step: P::Cost| {
        valid &= step.is_valid();
        let is_beaten = |known| registry[known].cost <= cost.plus(step);
        if cost.try_add(step).is_none() && !registry.get(problem, &next).is_some_and(is_beaten) {
            context.overflow(*cost, step);
        }
    };
    problem.try_successors(state, visit).map_err(SearchError::Problem)?;
    if valid { Ok(()) } else { Err(SearchError::InvalidCost) }
}
