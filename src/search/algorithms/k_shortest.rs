//! The k cheapest plans without loops, by Yen's algorithm with Lawler's partition.

use alloc::vec::Vec;
use core::fmt;

use crate::{
    cost::{self, Cost},
    heuristic::Heuristic,
    problem::{Failure, Problem, ProblemRef},
    search::{
        AStar, BestFirst, Limit, Observer, Search, SearchError, Solution, SolutionOf, Workspace,
        best_first::order::Cheapest,
        context::{Context, Drive, Progress},
    },
    store::{Index, Lookup, Node, Registry},
};

/// Finds the `k` cheapest plans: run it, then ask for its [`solutions`](Search::solutions).
///
/// A plan visits no state twice and ends at its first goal. Plans that differ only in which of two
/// parallel steps they take are different. The report holds the cheapest, and is solved once there
/// are `k` or no more whose cost fits the type; a `k` of zero counts as one.
///
/// | | |
/// |---|---|
/// | Complete | On finite spaces, or under a [`max_cost`](Search::max_cost) |
/// | Optimal | With an admissible heuristic |
/// | Time | One A* search for each step of each plan |
/// | Memory | One A* search, and `k` plans, which the memory limit does not see |
///
/// ```
/// use heurist::{heuristic::Zero, k_shortest, problem};
///
/// let hops = |&n: &u32| [(n + 1, 2), (n + 2, 3)].into_iter().filter(|hop| hop.0 <= 3);
/// let problem = problem::from_fn(0, hops, |&n| n == 3);
/// let mut search = k_shortest(&problem, Zero, 10);
/// assert!(search.run()?.is_optimal());
/// assert_eq!(search.solutions().map(|plan| plan.cost()).collect::<Vec<_>>(), [5, 5, 6]);
/// # Ok::<(), heurist::SearchError>(())
/// ```
pub fn k_shortest<P, R, H>(problem: R, heuristic: H, k: usize) -> Search<R, KShortest<P, H>>
where
    P: Problem,
    R: ProblemRef<Problem = P>,
    H: Heuristic<P>,
{
    let astar = BestFirst::new(Cheapest, OfDetours(heuristic), Workspace::new());
    let (found, candidates, places) = (Vec::new(), Vec::new(), Registry::default());
    Search::new(problem, KShortest { k: k.max(1), astar, found, candidates, places, fork: 0 })
}

/// The algorithm behind [`k_shortest`].
pub struct KShortest<P: Problem, H> {
    k: usize,
    astar: AStar<P, OfDetours<H>>,
    found: Vec<Plan<P>>,
    /// The best plan of each class that is left, the cheapest last.
    candidates: Vec<Plan<P>>,
    /// The states of the plan found last, numbered by their place in it.
    places: Registry<P::State, P::Cost>,
    /// How many states the detour that is being searched shares with that plan.
    fork: usize,
}

/// A plan as the cheapest of a class: those that share its first `fork` states and steps, and go on
/// by none of the `barred` choices.
struct Plan<P: Problem> {
    solution: SolutionOf<P>,
    /// For each state, its number among the starts or among the successors of the one before.
    choices: Vec<usize>,
    /// The cost of each step.
    steps: Vec<P::Cost>,
    fork: usize,
    barred: Vec<usize>,
}

/// The results of [`k_shortest`].
impl<P: Problem, R: ProblemRef<Problem = P>, H, O> Search<R, KShortest<P, H>, O> {
    /// The plans that have been found so far, the cheapest first.
    pub fn solutions(&self) -> impl ExactSizeIterator<Item = SolutionOf<P>> {
        let found = if self.has_begun() { self.algorithm.found.as_slice() } else { &[] };
        found.iter().map(|plan| plan.solution.clone())
    }
}

/// The problem of leaving `plan` after `fork` states, never to return to one of them.
struct Detour<'a, P: Problem> {
    problem: &'a P,
    plan: Option<&'a Plan<P>>,
    places: &'a Registry<P::State, P::Cost>,
    fork: usize,
    /// The cost of the shared steps.
    so_far: P::Cost,
    barred: Vec<usize>,
}

impl<'a, P: Problem> Detour<'a, P> {
    fn new(
        problem: &'a P,
        plan: Option<&'a Plan<P>>,
        places: &'a Registry<P::State, P::Cost>,
        fork: usize,
    ) -> Self {
        let (mut barred, mut so_far) = (Vec::new(), P::Cost::ZERO);
        if let Some(plan) = plan {
            barred.push(plan.choices[fork]);
            barred.extend(plan.barred.iter().filter(|_| fork == plan.fork));
            so_far =
                plan.steps[..fork.saturating_sub(1)].iter().fold(so_far, |sum, &c| sum.plus(c));
        }
        Self { problem, plan, places, fork, barred, so_far }
    }

    fn last_shared(&self) -> Option<&P::State> {
        self.plan?.solution.states().get(self.fork.checked_sub(1)?)
    }

    fn all_starts(&self) -> Vec<P::State> {
        let mut starts = Vec::new();
        self.problem.starts(|start| starts.push(start));
        starts
    }

    /// The whole plan that ends with `path`, or `None` if its cost overflows.
    fn complete(self, path: Vec<P::State>) -> Result<Option<Plan<P>>, SearchError> {
        let (path, onwards, _) = Solution::through(&self, path)?.into_parts();
        let shared = self.fork.saturating_sub(1);
        let (mut states, mut actions, mut choices, mut steps) = match self.plan {
            Some(Plan { solution, choices, steps, .. }) if self.fork > 0 => (
                solution.states()[..shared].to_vec(),
                solution.actions()[..shared].to_vec(),
                choices[..self.fork].to_vec(),
                steps[..shared].to_vec(),
            ),
            _ => {
                let start = self.all_starts().iter().position(|start| Some(start) == path.first());
                (Vec::new(), Vec::new(), start.into_iter().collect(), Vec::new())
            }
        };
        states.extend(path);
        for (choice, action, cost) in onwards {
            choices.push(choice);
            actions.push(action);
            steps.push(cost);
        }
        if choices.len() != states.len() {
            return Err(SearchError::MissingStep);
        }
        let cost = steps.iter().try_fold(P::Cost::ZERO, |sum, &step| sum.try_add(step));
        let solution = cost.map(|cost| Solution::new(states, actions, cost));
        let Self { fork, barred, .. } = self;
        Ok(solution.map(|solution| Plan { solution, choices, steps, fork, barred }))
    }
}

impl<P: Problem> Problem for Detour<'_, P> {
    type State = P::State;
    type Action = (usize, P::Action, P::Cost);
    type Cost = P::Cost;

    fn start(&self) -> P::State {
        self.last_shared().cloned().unwrap_or_else(|| self.problem.start())
    }

    fn starts(&self, mut visit: impl FnMut(P::State)) {
        if let Some(state) = self.last_shared() {
            return visit(state.clone());
        }
        // Compared as states, since a start may be listed twice.
        let starts = self.all_starts();
        let is_barred =
            |start: &P::State| self.barred.iter().any(|&n| starts.get(n) == Some(start));
        starts.iter().filter(|start| !is_barred(start)).cloned().for_each(visit);
    }

    fn is_goal(&self, state: &P::State) -> bool {
        self.problem.is_goal(state)
    }

    fn successors(&self, state: &P::State, visit: impl FnMut(Self::Action, P::State, P::Cost)) {
        let _ = self.try_successors(state, visit);
    }

    fn try_successors(
        &self,
        state: &P::State,
        mut visit: impl FnMut(Self::Action, P::State, P::Cost),
    ) -> Result<(), Failure> {
        let barred = if self.last_shared() == Some(state) { self.barred.as_slice() } else { &[] };
        let mut choice = 0;
        self.problem.try_successors(state, |action, next, cost| {
            let place = self.places.get(self.problem, &next);
            if !barred.contains(&choice) && place.is_none_or(|place| place.index() >= self.fork) {
                visit((choice, action, cost), next, cost);
            }
            choice += 1;
        })
    }
}

/// A heuristic with the shared steps' cost added, so that cost bounds apply to whole plans.
struct OfDetours<H>(H);

impl<P: Problem, H: Heuristic<P>> Heuristic<Detour<'_, P>> for OfDetours<H> {
    fn estimate(&self, detour: &Detour<'_, P>, state: &P::State) -> P::Cost {
        let estimate = self.0.estimate(detour.problem, state);
        if estimate.is_valid() { detour.so_far.plus(estimate) } else { estimate }
    }
}

impl<P: Problem, H: Heuristic<P>> KShortest<P, H> {
    /// Accepts `plan`, whose detours are searched next. False if there is no room.
    fn accept(&mut self, problem: &P, plan: Plan<P>) -> bool {
        self.places.clear(problem);
        let has_room = self.places.make_room(problem, plan.choices.len(), usize::MAX, 0);
        for state in plan.solution.states().iter().filter(|_| has_room) {
            let address = self.places.store.address(problem, state);
            if let Lookup::New(place) = self.places.find(problem, address, state, Cost::ZERO) {
                self.places.insert(
                    problem,
                    address,
                    place,
                    Node::new(state.clone(), Cost::ZERO, None),
                );
            }
        }
        self.fork = plan.fork;
        self.found.push(plan);
        has_room
    }
}

impl<P: Problem, H: Heuristic<P>> Drive<P> for KShortest<P, H> {
    fn begin(&mut self, problem: &P, context: &mut Context<P::Cost>) -> Result<(), SearchError> {
        self.found.clear();
        self.candidates.clear();
        self.fork = 0;
        self.astar.begin(&Detour::new(problem, None, &self.places, 0), context)
    }

    fn advance<O: Observer<P::State, P::Cost>>(
        &mut self,
        problem: &P,
        context: &mut Context<P::Cost>,
        observer: &mut O,
    ) -> Result<Progress<P::State>, SearchError> {
        loop {
            let detour = Detour::new(problem, self.found.last(), &self.places, self.fork);
            let progress = self.astar.advance(&detour, context, observer)?;
            if let Some(best) = self.found.first() {
                // What the search has proven about the detours does not hold for the best plan.
                context.lower_bound = cost::min(context.lower_bound, best.solution.cost());
            }
            let path = match progress {
                Progress::Solved(path) => Some(path),
                Progress::Exhausted => None,
                stopped => return Ok(stopped),
            };
            self.astar.begin(&detour, context)?;
            if let Some(plan) = path.map(|path| detour.complete(path)).transpose()?.flatten() {
                let cost = plan.solution.cost();
                let place = self.candidates.partition_point(|other| other.solution.cost() > cost);
                self.candidates.insert(place, plan);
                let surplus = self.candidates.len().saturating_sub(self.k - self.found.len());
                self.candidates.drain(..surplus);
            }

            self.fork += 1;
            if self.found.last().is_some_and(|plan| self.fork < plan.choices.len()) {
                continue;
            }
            let Some(plan) = self.candidates.pop() else { break };
            if !self.accept(problem, plan) {
                return Ok(Progress::GaveUp(Limit::Memory));
            }
            if self.found.len() == self.k {
                break;
            }
        }
        let best = self.found.first().map(|best| best.solution.states().to_vec());
        Ok(best.map_or(Progress::Exhausted, Progress::Solved))
    }

    fn partial(&self, problem: &P) -> Option<Vec<P::State>> {
        match self.found.first() {
            Some(best) => Some(best.solution.states().to_vec()),
            None => self.astar.partial(&Detour::new(problem, None, &self.places, 0)),
        }
    }
}

impl<P: Problem, H> fmt::Debug for KShortest<P, H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("KShortest").field("k", &self.k).finish_non_exhaustive()
    }
}
