//! One side of a bidirectional search, and where it meets the other.

use super::{
    directed::{Directed, TwoWayStore},
    filter::Filter,
};
use crate::{
    cost::Cost,
    frontier::{Frontier, NodeId},
    heuristic::Heuristic,
    problem::{Problem, Reversible},
    search::{
        Observer,
        kernel::{Context, Expander, Insertion, Interrupt, OpenList, SearchGraph},
    },
};

/// The cheapest state that both sides have reached.
pub(super) struct Meeting<C> {
    pub cost: C,
    /// Its node on each side, until the plan through it has been reported.
    pub nodes: Option<[NodeId; 2]>,
}

impl<C: Cost> Meeting<C> {
    pub const NONE: Self = Self { cost: C::INFINITY, nodes: None };

    /// Considers the plan through a state that has this node and *g* on each side.
    #[cold]
    pub fn consider(&mut self, [forward, backward]: [(NodeId, C); 2], context: &mut Context<C>) {
        match forward.1.try_add(backward.1) {
            Some(cost) if cost < self.cost && context.admits(cost) => {
                *self = Self { cost, nodes: Some([forward.0, backward.0]) };
            }
            Some(_) => {}
            None => context.note_overflow(forward.1, backward.1),
        }
    }
}

/// The side whose turn it is.
pub(super) struct Side<'a, P: Problem, T> {
    pub problem: Directed<'a, P>,
    pub graph: &'a mut SearchGraph<P::State, P::Cost, T>,
    pub expander: &'a mut Expander<P::State, P::Cost>,
    pub other: &'a SearchGraph<P::State, P::Cost, T>,
    /// The filters of this side's and the other side's newest level. Only levels use them.
    pub filters: [&'a mut Filter; 2],
    pub meeting: &'a mut Meeting<P::Cost>,
}

impl<'a, P: Reversible, T: TwoWayStore<P>> Side<'a, P, T> {
    /// Expands the nodes of `open` until it is empty, there is a better meeting, or the search has
    /// made `until` expansions. Calls `opened` with each node that is opened, its *g* and its *h*.
    #[inline(never)]
    pub fn search<F: Frontier<P::Cost>>(
        self,
        heuristic: &impl Heuristic<Directed<'a, P>>,
        open: &mut OpenList<F>,
        until: u64,
        context: &mut Context<P::Cost>,
        observer: &mut impl Observer<P::State, P::Cost>,
        opened: impl Fn(&mut OpenList<F>, NodeId, P::Cost, P::Cost),
    ) -> Result<(), Interrupt> {
        let Self { ref problem, graph, expander, other, filters: [filter, other_filter], meeting } =
            self;
        while context.stats.expanded < until
            && meeting.nodes.is_none()
            && let Some(best) = open.best(graph, context)
        {
            let successors = expander.expand(problem, best, graph, open, context, observer)?;
            for successor in successors {
                let address = successor.address;
                let may_meet = other_filter.may_hold(address);
                let twin = if may_meet { other.find_twin(problem, &successor) } else { None };
                let insertion = graph.insert(problem, heuristic, successor, context, observer)?;
                if let Insertion::Opened { node, g, h, .. } = insertion {
                    filter.insert(address);
                    opened(open, node, g, h);
                    if let Some(twin) = twin {
                        let mut ends = [(twin, other[twin].g()); 2];
                        ends[problem.direction] = (node, g);
                        meeting.consider(ends, context);
                    }
                }
            }
        }
        Ok(())
    }
}
