//! A class of plans in Lawler's partition, and the search for its cheapest as a problem of its own.

use alloc::{boxed::Box, vec::Vec};

use crate::{
    cost::Cost,
    heuristic::Heuristic,
    problem::{Failure, Problem},
    search::{SearchError, Solution, SolutionOf},
    store::Registry,
};

/// A path from a start, with what it takes to tell parallel steps apart.
pub(super) struct Route<P: Problem> {
    pub states: Vec<P::State>,
    actions: Vec<P::Action>,
    /// For each state, its number among the starts or among the successors of the one before, and
    /// the cost of the path to it.
    pub choices: Vec<(usize, P::Cost)>,
    /// The memory that the states own.
    owned: usize,
}

impl<P: Problem> Route<P> {
    pub fn empty() -> Self {
        Self { states: Vec::new(), actions: Vec::new(), choices: Vec::new(), owned: 0 }
    }

    /// The cost of the path through its first `states` states.
    pub fn cost_of(&self, states: usize) -> P::Cost {
        self.choices[..states].last().map_or(Cost::ZERO, |&(_, g)| g)
    }

    pub fn solution(&self) -> SolutionOf<P> {
        Solution::new(self.states.clone(), self.actions.clone(), self.cost_of(self.states.len()))
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>()
            + self.owned
            + self.states.capacity() * size_of::<P::State>()
            + self.actions.capacity() * size_of::<P::Action>()
            + self.choices.capacity() * size_of::<(usize, P::Cost)>()
    }
}

/// How a class holds its route. Many classes share that of a found plan, and an `Arc` would let
/// the search be `Send` only if the states were also `Sync`.
pub(super) enum RouteRef<P: Problem> {
    /// The plan with this number among those that have been found.
    Found(usize),
    Owned(Box<Route<P>>),
}

/// The plans that share the first `shared` states of a route, and go on by no `barred` choice.
pub(super) struct Class<P: Problem> {
    pub route: RouteRef<P>,
    pub shared: usize,
    /// These are sorted.
    pub barred: Vec<usize>,
}

impl<P: Problem> Class<P> {
    /// The class of all plans that begin with the whole of `route`.
    pub fn after(route: Route<P>) -> Self {
        Self {
            shared: route.states.len(),
            route: RouteRef::Owned(Box::new(route)),
            barred: Vec::new(),
        }
    }

    pub fn route<'a>(&'a self, found: &'a [Route<P>]) -> &'a Route<P> {
        match &self.route {
            RouteRef::Found(number) => &found[*number],
            RouteRef::Owned(route) => route,
        }
    }

    /// Its memory, as if it shared its route with no other, and with its entry in a B-tree.
    pub fn bytes(&self, found: &[Route<P>]) -> usize {
        3 * size_of::<Self>()
            + self.route(found).bytes()
            + self.barred.capacity() * size_of::<usize>()
    }
}

/// The problem of finishing a plan of `class`, without returning to a state that it shares.
pub(super) struct Suffix<'a, P: Problem> {
    pub problem: &'a P,
    pub class: &'a Class<P>,
    pub route: &'a Route<P>,
    /// The problem's starts without repeats, and the states of the class's route, both in order.
    pub starts: &'a Registry<P::State, P::Cost>,
    pub places: &'a Registry<P::State, P::Cost>,
}

/// A step's number among the successors, its action and its cost.
type Step<P> = (usize, <P as Problem>::Action, <P as Problem>::Cost);

impl<P: Problem> Suffix<'_, P> {
    fn last_shared(&self) -> Option<&P::State> {
        self.route.states[..self.class.shared].last()
    }

    /// The shared states followed by the suffix `states`, or `None` if the cost overflows.
    pub fn route(
        &self,
        states: Vec<P::State>,
        steps: Vec<Step<P>>,
    ) -> Result<Option<Route<P>>, SearchError> {
        let (route, shared) = (self.route, self.class.shared);
        let before = shared.saturating_sub(1);
        let states = [&route.states[..before], &states].concat();
        let (mut actions, mut choices) =
            (Vec::with_capacity(states.len()), Vec::with_capacity(states.len()));
        actions.extend_from_slice(&route.actions[..before]);
        choices.extend_from_slice(&route.choices[..shared]);
        if shared == 0 {
            let start = states.first().and_then(|start| self.starts.get(self.problem, start));
            choices.push((start.ok_or(SearchError::MissingStep)?.index(), Cost::ZERO));
        }
        let mut g = route.cost_of(shared);
        for (choice, action, cost) in steps {
            let Some(sum) = g.try_add(cost) else { return Ok(None) };
            g = sum;
            actions.push(action);
            choices.push((choice, g));
        }
        let owned = states.iter().map(|state| self.problem.owned_bytes(state)).sum();
        Ok(Some(Route { states, actions, choices, owned }))
    }

    /// Divides the class by the next state and the step to it.
    pub fn split(&self) -> Result<Vec<Class<P>>, SearchError> {
        let mut suffixes = Vec::new();
        match self.last_shared() {
            None => self.starts(|start| suffixes.push(([start].into(), Vec::new()))),
            Some(last) => {
                let visit =
                    |step, next, _| suffixes.push(([last.clone(), next].into(), [step].into()));
                self.try_successors(last, visit).map_err(SearchError::Problem)?;
            }
        }
        let routes = suffixes
            .into_iter()
            .filter_map(|(states, steps)| self.route(states, steps).transpose());
        routes.map(|route| route.map(Class::after)).collect()
    }
}

impl<P: Problem> Problem for Suffix<'_, P> {
    type State = P::State;
    type Action = Step<P>;
    type Cost = P::Cost;

    fn start(&self) -> P::State {
        self.last_shared().cloned().unwrap_or_else(|| self.problem.start())
    }

    fn starts(&self, mut visit: impl FnMut(P::State)) {
        if let Some(state) = self.last_shared() {
            return visit(state.clone());
        }
        let numbered = self.starts.nodes.iter().enumerate();
        let allowed =
            numbered.filter(|(choice, _)| self.class.barred.binary_search(choice).is_err());
        allowed.for_each(|(_, start)| visit(start.state.clone()));
    }

    fn is_goal(&self, state: &P::State) -> bool {
        self.problem.is_goal(state)
    }

    #[inline]
    fn owned_bytes(&self, state: &P::State) -> usize {
        self.problem.owned_bytes(state)
    }

    fn successors(&self, state: &P::State, visit: impl FnMut(Step<P>, P::State, P::Cost)) {
        let _ = self.try_successors(state, visit);
    }

    fn try_successors(
        &self,
        state: &P::State,
        mut visit: impl FnMut(Step<P>, P::State, P::Cost),
    ) -> Result<(), Failure> {
        let barred =
            if self.last_shared() == Some(state) { self.class.barred.as_slice() } else { &[] };
        let mut choice = 0;
        self.problem.try_successors(state, |action, next, cost| {
            let place = self.places.get(self.problem, &next);
            let is_shared = place.is_some_and(|place| place.index() < self.class.shared);
            if !is_shared && barred.binary_search(&choice).is_err() {
                visit((choice, action, cost), next, cost);
            }
            choice += 1;
        })
    }
}

/// A heuristic with the cost of the shared steps added, so that cost bounds apply to whole plans.
pub(super) struct WithPrefix<H>(pub H);

impl<P: Problem, H: Heuristic<P>> Heuristic<Suffix<'_, P>> for WithPrefix<H> {
    fn estimate(&self, suffix: &Suffix<'_, P>, state: &P::State) -> P::Cost {
        let h = self.0.estimate(suffix.problem, state);
        if h.is_valid() { suffix.route.cost_of(suffix.class.shared).plus(h) } else { h }
    }
}
