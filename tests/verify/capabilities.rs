use heurist::{
    Heuristic, Problem,
    heuristic::Incremental,
    problem::{Dominance, InPlace, Indexed, Reversible},
    verify::{Obstacle, Verdict, VerdictOf, Verifier},
};

use crate::refuted;

/// A walk between places 0 and 9, on which each step burns fuel. It has every capability, and at
/// most one bug.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Trip {
    Sound,
    HighMinimum,
    SmallCount,
    IndexIgnoresFuel,
    BackwardActions,
    InventedPredecessor,
    MissingGoal,
    FalseGoal,
    MissingMove,
    CheapMove,
    PrunesOnward,
    UndoKeepsFuel,
    MemoStartsHigh,
    MemoDriftsLate,
    LessFuelDominates,
    AnyPlaceDominates,
    NothingDominates,
}

type State = (i8, u8);
const TANK: u8 = 12;

impl Problem for Trip {
    type State = State;
    type Action = i8;
    type Cost = u32;

    fn start(&self) -> State {
        (4, TANK)
    }

    fn is_goal(&self, state: &State) -> bool {
        state.0 == 9
    }

    /// Steps to the right are free, so that plans differ in their length alone.
    fn successors(&self, &(place, fuel): &State, mut visit: impl FnMut(i8, State, u32)) {
        for way in [-1, 1] {
            if fuel > 0 && (0..10).contains(&(place + way)) {
                visit(way, (place + way, fuel - 1), u32::from(way < 0));
            }
        }
    }

    fn min_step_cost(&self) -> u32 {
        u32::from(*self == Self::HighMinimum)
    }
}

impl Indexed for Trip {
    fn state_count(&self) -> usize {
        if *self == Self::SmallCount { 124 } else { 130 }
    }

    fn index(&self, &(place, fuel): &State) -> usize {
        place as usize + if *self == Self::IndexIgnoresFuel { 0 } else { 10 * usize::from(fuel) }
    }
}

impl Reversible for Trip {
    fn goals(&self, visit: impl FnMut(State)) {
        let fuels = if *self == Self::MissingGoal { 2 } else { 0 }..=TANK;
        fuels
            .map(|fuel| (9, fuel))
            .chain((*self == Self::FalseGoal).then_some((8, 0)))
            .for_each(visit);
    }

    fn predecessors(&self, &(place, fuel): &State, mut visit: impl FnMut(i8, State, u32)) {
        for way in [-1, 1].into_iter().filter(|way| (0..10).contains(&(place - way))) {
            let action = if *self == Self::BackwardActions { -way } else { way };
            visit(action, (place - way, fuel + 1), u32::from(way < 0));
        }
        if *self == Self::InventedPredecessor {
            visit(0, (place, fuel + 1), 1);
        }
    }
}

impl InPlace for Trip {
    type Move = i8;

    fn moves(&self, state: &State, last: Option<i8>, mut visit: impl FnMut(i8, u32)) {
        self.successors(state, |way, _, cost| match self {
            Self::MissingMove if way < 0 => {}
            // Turning round burns fuel, so it does not lead back to the same state.
            Self::PrunesOnward if last == Some(-way) => {}
            Self::CheapMove => visit(way, 0),
            _ => visit(way, cost),
        });
    }

    fn apply(&self, state: &mut State, way: i8) {
        *state = (state.0 + way, state.1 - 1);
    }

    fn undo(&self, state: &mut State, way: i8) {
        *state = (state.0 - way, state.1 + u8::from(*self != Self::UndoKeepsFuel));
    }
}

impl Dominance for Trip {
    type Key = i8;

    fn key(&self, state: &State) -> i8 {
        if *self == Self::AnyPlaceDominates { 0 } else { state.0 }
    }

    fn dominates(&self, better: &State, worse: &State) -> bool {
        match self {
            Self::LessFuelDominates => better.1 <= worse.1,
            Self::AnyPlaceDominates => better.1 as i8 + better.0 >= 9,
            Self::NothingDominates => false,
            _ => better.1 >= worse.1,
        }
    }
}

struct Fuel;

impl Heuristic<Trip> for Fuel {
    fn estimate(&self, _: &Trip, state: &State) -> u32 {
        state.1.into()
    }
}

impl Incremental<Trip> for Fuel {
    /// The fuel, and the number of updates.
    type Memo = (u32, u32);

    fn memo(&self, trip: &Trip, state: &State) -> (u32, u32) {
        (u32::from(state.1) + u32::from(*trip == Trip::MemoStartsHigh), 0)
    }

    fn update(&self, trip: &Trip, _: &State, &(fuel, updates): &(u32, u32), _: i8) -> (u32, u32) {
        (fuel - u32::from(*trip != Trip::MemoDriftsLate || updates < 2), updates + 1)
    }

    fn value(&self, memo: &(u32, u32)) -> u32 {
        memo.0
    }
}

fn all_checks(verifier: &Verifier<'_, Trip>) -> [VerdictOf<Trip>; 6] {
    [
        verifier.problem(),
        verifier.indexed(),
        verifier.reversible(),
        verifier.in_place(),
        verifier.incremental(Fuel),
        verifier.dominance(),
    ]
}

#[test]
fn sound_capabilities_pass() {
    all_checks(&Verifier::new(&Trip::Sound)).iter().for_each(Verdict::assert_proven);
    for verdict in all_checks(&Verifier::new(&Trip::Sound).max_states(10)) {
        assert!(matches!(verdict, Verdict::Sampled { .. }), "{verdict}");
    }
}

#[test]
fn each_bug_is_caught_by_one_check_exhaustively_and_on_samples() {
    let complaints = [
        (Trip::HighMinimum, "less than `min_step_cost`"),
        (Trip::SmallCount, "not below `state_count`"),
        (Trip::IndexIgnoresFuel, "the same `index`"),
        (Trip::BackwardActions, "`predecessors` leaves out a step"),
        (Trip::InventedPredecessor, "`predecessors` gives a step"),
        (Trip::MissingGoal, "`goals` leaves out a goal"),
        (Trip::FalseGoal, "`is_goal` rejects"),
        (Trip::MissingMove, "`moves` leaves out a step"),
        (Trip::CheapMove, "`moves` gives a step"),
        (Trip::PrunesOnward, "`moves` leaves out a step"),
        (Trip::UndoKeepsFuel, "`undo` does not take back"),
        (Trip::MemoStartsHigh, "moved to:  []"),
        (Trip::MemoDriftsLate, "the memo's `value`"),
        (Trip::LessFuelDominates, "`dominates` one with a better plan"),
        (Trip::AnyPlaceDominates, "`dominates` one with a better plan"),
    ];
    for (trip, complaint) in complaints {
        for max_states in [1000, 10] {
            let verdicts = all_checks(&Verifier::new(&trip).max_states(max_states));
            let failed: Vec<_> = verdicts.into_iter().filter(|verdict| !verdict.passed()).collect();
            let [verdict] =
                <[_; 1]>::try_from(failed).unwrap_or_else(|all| panic!("{trip:?}: {all:?}"));
            let message = refuted(verdict).to_string();
            assert!(message.contains(complaint), "{trip:?}: {message}");
        }
    }
}

#[test]
fn a_relation_that_never_holds_is_unchecked() {
    for max_states in [1000, 10] {
        let verdict = Verifier::new(&Trip::NothingDominates).max_states(max_states).dominance();
        assert!(matches!(verdict, Verdict::Unchecked(Obstacle::NoDominance)), "{verdict}");
    }
}
