//! The checks of the capabilities that restate a problem's steps or a heuristic's estimates.

use alloc::{collections::BTreeMap, vec::Vec};

use super::{
    Fault, Verdict, VerdictOf, Verifier,
    counterexample::{CounterexampleOf, FaultOf},
    rounding::agree,
    seen::Seen,
    space::Finding,
    walk::{Dice, Step, StepOf, is_open, steps},
};
use crate::{
    heuristic::Incremental,
    problem::{InPlace, Indexed, Problem, Reversible},
};

/// How many moves a memo is carried through. What its value does not show may go wrong later.
const MEMO_MOVES: u32 = 4;

impl<P: Indexed> Verifier<'_, P> {
    /// Checks that each state's [index](Indexed::index) is in range and its own.
    pub fn indexed(&self) -> VerdictOf<P> {
        let count = self.problem.state_count();
        let mut owners = BTreeMap::new();
        self.check_each(|state| {
            let index = self.problem.index(state);
            let owner = owners.entry(index).or_insert_with(|| state.clone());
            let fault = if index >= count {
                Some(Fault::IndexOutOfRange { index, count })
            } else {
                (owner != state).then(|| Fault::SharedIndex { index, other: owner.clone() })
            };
            Ok(fault.map(|fault| fault.at(state.clone())))
        })
    }
}

impl<P: Reversible<Action: PartialEq>> Verifier<'_, P> {
    /// Checks that [`predecessors`](Reversible::predecessors) gives the steps of `successors`, with
    /// the same actions and costs, and that [`goals`](Reversible::goals) agrees with `is_goal`.
    pub fn reversible(&self) -> VerdictOf<P> {
        Verdict::of(|| {
            let mut listed = Vec::new();
            self.problem.goals(|goal| listed.push(goal));
            if let Some(state) = listed.iter().find(|state| !self.problem.is_goal(state)) {
                let found = Fault::GoalMismatch { is_goal: false }.at(state.clone());
                return Ok(self.space()?.coverage().verdict(Some(found), 1));
            }
            let goals = Seen::of(self.problem, &listed)?;
            Ok(self.check_each(|state| {
                if self.problem.is_goal(state) && goals.equal_to(state).is_none() {
                    return Ok(Some(Fault::GoalMismatch { is_goal: true }.at(state.clone())));
                }
                self.check_predecessors(state)
            }))
        })
    }

    fn check_predecessors(&self, state: &P::State) -> Finding<P> {
        let method = "predecessors";
        let is_mirrored = |step: &StepOf<P>, mirrors: Vec<StepOf<P>>| {
            mirrors.iter().any(|mirror| {
                mirror.next == *state
                    && mirror.action == step.action
                    && agree(mirror.cost, step.cost, 0)
            })
        };
        for step in steps(self.problem, state)? {
            if !is_mirrored(&step, self.steps_back(&step.next)) {
                let fault = Fault::MissingStep { method, next: step.next, cost: step.cost };
                return Ok(Some(fault.at(state.clone())));
            }
        }
        for back in self.steps_back(state) {
            if !is_mirrored(&back, steps(self.problem, &back.next)?) {
                let fault = Fault::ExtraStep { method, next: state.clone(), cost: back.cost };
                return Ok(Some(fault.at(back.next)));
            }
        }
        Ok(None)
    }

    fn steps_back(&self, state: &P::State) -> Vec<StepOf<P>> {
        let mut steps = Vec::new();
        self.problem
            .predecessors(state, |action, next, cost| steps.push(Step { action, next, cost }));
        steps.retain(|step| is_open(step.cost));
        steps
    }
}

/// A move with its cost and the state that it leads to.
type Made<P> = (<P as InPlace>::Move, <P as Problem>::Cost, <P as Problem>::State);

impl<P: InPlace> Verifier<'_, P> {
    /// Checks that [`moves`](InPlace::moves) and `apply` give the steps of `successors`, save the
    /// one back to the state before, and that `undo` restores the state.
    pub fn in_place(&self) -> VerdictOf<P> {
        self.check_each(|state| {
            if let Some(found) = self.check_moves(state, None)? {
                return Ok(Some(found));
            }
            for (step, _, next) in self.make_moves(state, None) {
                let mut undone = next.clone();
                self.problem.undo(&mut undone, step);
                if undone != *state {
                    return Ok(Some(Fault::BadUndo { next, undone }.at(state.clone())));
                }
                if let Some(found) = self.check_moves(&next, Some((step, state)))? {
                    return Ok(Some(found));
                }
            }
            Ok(None)
        })
    }

    /// Checks that a memo's value is the plain estimate: when it is new, after each possible move,
    /// and after a few random moves more.
    pub fn incremental(&self, heuristic: impl Incremental<P>) -> VerdictOf<P> {
        let mut dice = Dice(self.seed);
        self.check_each(|state| {
            let mut follow = |first| self.follow_memo(&heuristic, state, first, &mut dice);
            let mut moves = self.make_moves(state, None).into_iter();
            let fault = follow(None).or_else(|| moves.find_map(|first| follow(Some(first))));
            Ok(fault.map(|fault| fault.at(state.clone())))
        })
    }

    /// Compares the moves out of `state` with its steps, given the move and the state before it.
    fn check_moves(&self, state: &P::State, arrival: Option<(P::Move, &P::State)>) -> Finding<P> {
        let (last, before) = arrival.unzip();
        let (made, steps) = (self.make_moves(state, last), steps(self.problem, state)?);
        let same = |(_, cost, next): &Made<P>, step: &StepOf<P>| {
            *next == step.next && agree(*cost, step.cost, 0)
        };
        let found =
            |fault: FaultOf<P>| -> Option<CounterexampleOf<P>> { Some(fault.at(state.clone())) };
        let method = "moves";
        if let Some((_, cost, next)) =
            made.iter().find(|one| !steps.iter().any(|step| same(one, step)))
        {
            return Ok(found(Fault::ExtraStep { method, next: next.clone(), cost: *cost }));
        }
        let mut onward = steps.into_iter().filter(|step| Some(&step.next) != before);
        let missing = onward.find(|step| !made.iter().any(|one| same(one, step)));
        Ok(missing
            .and_then(|Step { next, cost, .. }| found(Fault::MissingStep { method, next, cost })))
    }

    fn follow_memo(
        &self,
        heuristic: &impl Incremental<P>,
        start: &P::State,
        first: Option<Made<P>>,
        dice: &mut Dice,
    ) -> Option<FaultOf<P>> {
        let (mut memo, mut path) = (heuristic.memo(self.problem, start), Vec::new());
        let mut upcoming = first;
        for moves in 0..=MEMO_MOVES {
            let state = path.last().unwrap_or(start);
            let (value, estimate) =
                (heuristic.value(&memo), heuristic.estimate(self.problem, state));
            if !agree(value, estimate, moves) {
                return Some(Fault::IncrementalMismatch { path, value, estimate });
            }
            let (step, _, next) = upcoming?;
            memo = heuristic.update(self.problem, state, &memo, step);
            let choices = self.make_moves(&next, Some(step));
            let choice = dice.below(choices.len());
            upcoming = choices.into_iter().nth(choice);
            path.push(next);
        }
        None
    }

    fn make_moves(&self, state: &P::State, last: Option<P::Move>) -> Vec<Made<P>> {
        let mut made = Vec::new();
        self.problem.moves(state, last, |step, cost| {
            if is_open(cost) {
                let mut next = state.clone();
                self.problem.apply(&mut next, step);
                made.push((step, cost, next));
            }
        });
        made
    }
}
