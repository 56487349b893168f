//! The engine's types, named and used as a caller would.

use std::{fmt::Debug, hash::RandomState, rc::Rc, sync::Arc, time::Duration};

use heurist::{
    Cost, Heuristic, Problem,
    frontier::{
        BinaryHeap, Buckets, DecreaseKey, Discipline, Fifo, Fringe, Frontier, Lifo, NodeId,
        Priority,
    },
    heuristic,
    heuristic::{Incremental, Zero},
    problem,
    problem::{Dominance, Failure, InPlace, Indexed, Reversed, Reversible},
    search::*,
    store::{Dense, Hashed, Mixed},
};

/// From 0 to 6 by steps of one for 2 and leaps of three for 5: the optimum is 10.
#[derive(Clone, Debug)]
pub struct Stairs;

const MOVES: [(i8, u32); 2] = [(1, 2), (3, 5)];

impl Problem for Stairs {
    type State = i8;
    type Action = i8;
    type Cost = u32;

    fn start(&self) -> i8 {
        0
    }

    fn is_goal(&self, &at: &i8) -> bool {
        at == 6
    }

    fn successors(&self, at: &i8, mut visit: impl FnMut(i8, i8, u32)) {
        self.moves(at, None, |by, cost| visit(by, at + by, cost));
    }

    fn starts(&self, mut visit: impl FnMut(i8)) {
        visit(0);
    }

    fn try_successors(&self, at: &i8, visit: impl FnMut(i8, i8, u32)) -> Result<(), Failure> {
        self.successors(at, visit);
        Ok(())
    }

    fn min_step_cost(&self) -> u32 {
        2
    }
}

impl Indexed for Stairs {
    fn state_count(&self) -> usize {
        7
    }

    fn index(&self, &at: &i8) -> usize {
        at as usize
    }
}

impl Reversible for Stairs {
    fn goals(&self, mut visit: impl FnMut(i8)) {
        visit(6);
    }

    fn predecessors(&self, &at: &i8, mut visit: impl FnMut(i8, i8, u32)) {
        MOVES.iter().filter(|step| step.0 <= at).for_each(|&(by, cost)| visit(by, at - by, cost));
    }
}

impl InPlace for Stairs {
    type Move = i8;

    fn moves(&self, at: &i8, _: Option<i8>, mut visit: impl FnMut(i8, u32)) {
        MOVES.iter().filter(|step| at + step.0 <= 6).for_each(|&(by, cost)| visit(by, cost));
    }

    fn apply(&self, at: &mut i8, by: i8) {
        *at += by;
    }

    fn undo(&self, at: &mut i8, by: i8) {
        *at -= by;
    }
}

impl Dominance for Stairs {
    type Key = i8;

    fn key(&self, at: &i8) -> i8 {
        at % 3
    }

    fn dominates(&self, better: &i8, worse: &i8) -> bool {
        better >= worse
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Left;

impl Heuristic<Stairs> for Left {
    fn estimate(&self, _: &Stairs, &at: &i8) -> u32 {
        6 - at as u32
    }
}

impl Incremental<Stairs> for Left {
    type Memo = u32;

    fn memo(&self, stairs: &Stairs, at: &i8) -> u32 {
        self.estimate(stairs, at)
    }

    fn update(&self, _: &Stairs, _: &i8, memo: &u32, by: i8) -> u32 {
        memo - by as u32
    }

    fn value(&self, &memo: &u32) -> u32 {
        memo
    }
}

/// Runs a search of the algorithm `A`, which must be fit to store and to send to another thread.
fn cost<A: Algorithm<Stairs> + Send + Sync>(search: Search<&Stairs, A>) -> Option<u32> {
    fn storable<T: Debug + Send + Sync>(value: T) -> T {
        value
    }
    let limits = Limits::new().time_limit(Duration::from_secs(600)).memory_limit(1 << 24);
    let search = search.limits(limits).max_expansions(999).cancel_token(CancelToken::new());
    storable(storable(search).max_cost(99).run().unwrap()).cost()
}

#[test]
fn every_algorithm_has_a_name_and_the_one_builder() {
    let p = &Stairs;
    let optimal = [
        cost::<Bfs<Stairs>>(bfs(p)),
        cost::<Ucs<Stairs>>(ucs(p)),
        cost::<Greedy<Stairs, Left>>(greedy(p, Left)),
        cost::<AStar<Stairs, Left>>(astar(p, Left)),
        cost::<WeightedAStar<Stairs, Left>>(weighted_astar(p, Left, 1.0)),
        cost::<WeightedAStar<Stairs, Left>>(anytime_astar(p, Left, 2.0)),
        cost::<FringeSearch<Stairs, Left>>(fringe(p, Left)),
        cost::<DepthFirst<Stairs, Zero>>(depth_limited(p, 2)),
        cost::<DepthFirst<Stairs, Zero, Serial>>(iddfs(p).transposition_table(9)),
        cost::<DepthFirst<Stairs, Left, Parallel>>(branch_and_bound(p, Left).parallel()),
        cost::<DepthFirstInPlace<Stairs, Left>>(idastar(p, Left).in_place()),
        cost::<Beam<Stairs, Left>>(beam(p, Left, 9)),
        cost::<Beam<Stairs, Left, Parallel>>(anytime_beam(p, Left, 1).parallel()),
        cost::<Bidirectional<Stairs>>(bidirectional_bfs(p)),
        cost::<Bidirectional<Stairs>>(bidirectional_ucs(p)),
        cost::<Bidirectional<Stairs, Left, Zero>>(bidirectional_astar(p, Left, Zero)),
        cost::<AllOptimal<Stairs, Left>>(all_optimal(p, Left)),
        cost::<KShortest<Stairs, Left>>(k_shortest(p, Left, 2)),
        cost(ucs(p).hasher(RandomState::new()).dominance().frontier(BinaryHeap::new())),
        cost(ucs(p).dense().frontier(DecreaseKey::new()).tie_break(TieBreak::InsertionOrder)),
        cost(astar(p, heuristic::max(&Left, heuristic::max_of([Box::new(Zero)])))),
    ];
    assert_eq!(optimal, [Some(10); 21]);
    assert!(cost::<Dfs<Stairs>>(dfs(p)).is_some());
    assert_eq!("astar".parse(), Ok(Strategy::AStar));
}

#[test]
fn a_report_gives_all_that_is_known() {
    let report: ReportOf<Stairs> = astar(Rc::new(Stairs), Arc::new(Left)).run().unwrap();
    match report.outcome() {
        Outcome::Solved => assert!(report.is_optimal()),
        Outcome::Unsolvable | Outcome::Stopped(_) => panic!("there is a plan"),
    }
    assert_eq!((report.lower_bound(), report.limit(), report.partial()), (10, None, None));
    let Stats { expanded, generated, reopened, iterations, peak_frontier, peak_bytes, .. } =
        report.stats();
    assert!(expanded < generated && reopened + iterations == 0 && peak_frontier < peak_bytes);
    let solution: SolutionOf<Stairs> = report.into_solution().unwrap();
    assert_eq!(solution.into_parts(), (vec![0, 3, 6], vec![3, 3], 10));
}

#[test]
fn workspaces_have_names() {
    let mut plain: Workspace<i8, u32> = Workspace::new();
    let mut queue: Workspace<i8, u32, Dense, Fifo> = Workspace::dense();
    let stack: Workspace<i8, u32, Hashed<Mixed>, Lifo> = Workspace::default();
    assert_eq!(cost(astar(&Stairs, Left).reuse(&mut plain)), Some(10));
    assert_eq!(cost(bfs(&Stairs).reuse(&mut queue)), Some(10));
    let _: Workspace<i8, u32, Hashed, Lifo> = dfs(&Stairs).reuse(stack).into_workspace();

    let backwards = Reversed::new(&Stairs);
    let distances: Distances<&Reversed<Stairs>> = ucs(&backwards).distances().unwrap();
    assert_eq!(distances.cost(&2), Some(7));
}

/// A cost, a frontier and an observer with only the required items.
#[test]
fn users_can_implement_the_open_traits() {
    #[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
    struct Cents(u16);

    impl Cost for Cents {
        const ZERO: Self = Self(0);
        const INFINITY: Self = Self(u16::MAX);

        fn try_add(self, other: Self) -> Option<Self> {
            self.0.try_add(other.0).map(Self)
        }

        fn minus(self, other: Self) -> Self {
            Self(self.0.minus(other.0))
        }

        fn scale(self, factor: f64) -> Self {
            Self(self.0.scale(factor))
        }

        fn to_f64(self) -> f64 {
            self.0.into()
        }
    }

    struct Wrapped(Buckets<Cents>);

    impl Frontier<Cents> for Wrapped {
        fn push(&mut self, node: NodeId, priority: Priority<Cents>) {
            self.0.push(node, priority);
        }

        fn pop(&mut self) -> Option<NodeId> {
            self.0.pop()
        }

        fn len(&self) -> usize {
            self.0.len()
        }

        fn clear(&mut self) {
            self.0.clear();
        }
    }

    struct Tally(u64);

    impl Observer<u8, Cents> for Tally {
        fn observe(&mut self, event: Event<'_, u8, Cents>) {
            self.0 += u64::from(matches!(event, Event::Expanded { .. }));
        }
    }

    let shop = problem::from_fn(0_u8, |&n| [(n + 1, Cents(3)), (n + 2, Cents(5))], |&n| n == 4);
    let mut tally = Tally(0);
    let report = ucs(&shop).frontier(Wrapped(Buckets::new())).observer(&mut tally).run().unwrap();
    assert_eq!((report.cost(), report.stats().expanded), (Some(Cents(10)), tally.0));
    // A frontier that promises no order proves nothing.
    assert_eq!((Wrapped::DISCIPLINE, report.is_optimal()), (Discipline::Any, false));
}

#[test]
fn a_stored_search_tells_why_it_paused_and_gives_its_workspace_back() {
    let workspace: WorkspaceOf<Stairs, Fringe<u32>> = Workspace::new();
    let mut search = fringe(Box::new(Stairs), Left).reuse(workspace).max_expansions(1);
    assert_eq!(search.report().unwrap().limit(), Some(Limit::NotRun));
    assert_eq!(search.advance().unwrap(), Some(Limit::Expansions));
    assert_eq!((search.is_done(), search.stats().expanded), (false, 1));
    let _: WorkspaceOf<Stairs, Fringe<u32>> = search.into_workspace();
}
