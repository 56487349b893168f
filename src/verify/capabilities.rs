//! The checks of the capabilities that restate a problem's steps or a heuristic's estimates.

use alloc::{collections::BTreeMap, vec::Vec};

use super::{
    Fault, Obstacle, Verdict, VerdictOf, Verifier,
    counterexample::FaultOf,
    rounding::agree,
    seen::Seen,
    space::Finding,
    steps::{Step, StepCache, StepOf, WorkLimit, steps, unmatched},
    walk::Rng,
};
use crate::{
    cost::Cost,
    heuristic::Incremental,
    problem::{InPlace, Indexed, Problem, Reversible},
};

/// How many moves a memo is updated through: a wrong update may show in its value only later.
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
            let mut caches = [StepCache::new(self.problem)?, StepCache::new(self.problem)?];
            Ok(self.check_each(|state| {
                if self.problem.is_goal(state) && goals.number(state).is_none() {
                    return Ok(Some(Fault::GoalMismatch { is_goal: true }.at(state.clone())));
                }
                self.check_predecessors(state, &mut caches)
            }))
        })
    }

    /// Looks for each step out of `state` among the predecessors of its other end, and for each
    /// step into `state` among the successors of its other end.
    fn check_predecessors(
        &self,
        state: &P::State,
        [forward, backward]: &mut [StepCache<'_, P>; 2],
    ) -> Finding<P> {
        let method = "predecessors";
        for Step { action, next, cost } in steps(self.problem, state)? {
            let reversed = Step { action, next: state.clone(), cost };
            if !backward.contains(&next, &reversed, |next| Ok(self.steps_back(next)))? {
                return Ok(Some(Fault::MissingStep { method, next, cost }.at(state.clone())));
            }
        }
        for Step { action, next: earlier, cost } in self.steps_back(state) {
            let step = Step { action, next: state.clone(), cost };
            if !forward.contains(&earlier, &step, |earlier| steps(self.problem, earlier))? {
                return Ok(Some(Fault::ExtraStep { method, next: step.next, cost }.at(earlier)));
            }
        }
        Ok(None)
    }

    fn steps_back(&self, state: &P::State) -> Vec<StepOf<P>> {
        let mut steps = Vec::new();
        self.problem
            .predecessors(state, |action, next, cost| steps.push(Step { action, next, cost }));
        steps.retain(|step| step.cost != P::Cost::INFINITY);
        steps
    }
}

/// A step whose action is an in-place move.
type MoveOf<P> = Step<<P as Problem>::State, <P as InPlace>::Move, <P as Problem>::Cost>;

impl<P: InPlace> Verifier<'_, P> {
    /// Checks that [`moves`](InPlace::moves) and `apply` give the steps of `successors`, save the
    /// one back to the state before, and that `undo` restores the state.
    ///
    /// A state's moves are checked after each move into it. Where states have hundreds of steps both
    /// in and out, only some of those may be tried, and a pass is then a sampled one.
    pub fn in_place(&self) -> VerdictOf<P> {
        let mut limit = WorkLimit::new();
        let verdict = self.check_each(|state| {
            let moves = self.apply_moves(state, None);
            if let Some(fault) = self.check_moves(state, &moves, None)? {
                return Ok(Some(fault.at(state.clone())));
            }
            for Step { action, next, .. } in moves {
                let mut undone = next.clone();
                self.problem.undo(&mut undone, action);
                if undone != *state {
                    return Ok(Some(Fault::BadUndo { next, undone }.at(state.clone())));
                }
                if limit.allows_listing() {
                    let next_moves = self.apply_moves(&next, Some(action));
                    limit.count(next_moves.len());
                    if let Some(fault) = self.check_moves(&next, &next_moves, Some(state))? {
                        return Ok(Some(fault.at(next)));
                    }
                }
            }
            Ok(None)
        });
        verdict.sampled_if(limit.was_reached)
    }

    /// Checks that a memo's value is the plain estimate: when it is new, after each possible move,
    /// and after a few random moves more.
    pub fn incremental(&self, heuristic: impl Incremental<P>) -> VerdictOf<P> {
        let (mut rng, mut limit) = (Rng(self.seed), WorkLimit::new());
        let mut random_move = |state: &P::State, last| {
            let mut moves = limit.allows_listing().then(|| self.apply_moves(state, Some(last)))?;
            limit.count(moves.len());
            let choice = rng.below(moves.len());
            (choice < moves.len()).then(|| moves.swap_remove(choice))
        };
        let verdict = self.check_each(|state| {
            let mut follow = |first| self.follow_memo(&heuristic, state, first, &mut random_move);
            let mut moves = self.apply_moves(state, None).into_iter();
            let fault = follow(None).or_else(|| moves.find_map(|first| follow(Some(first))));
            Ok(fault.map(|fault| fault.at(state.clone())))
        });
        self.unless_only_dead_ends(&heuristic, verdict)
    }

    /// Compares the `moves` out of `state` with its steps. The step back to `before` may be missing.
    fn check_moves(
        &self,
        state: &P::State,
        moves: &[MoveOf<P>],
        before: Option<&P::State>,
    ) -> Result<Option<FaultOf<P>>, Obstacle> {
        let (steps, method) = (steps(self.problem, state)?, "moves");
        if let Some(Step { next, cost, .. }) = unmatched(moves, &steps).next() {
            return Ok(Some(Fault::ExtraStep { method, next: next.clone(), cost: *cost }));
        }
        let missing = unmatched(&steps, moves).find(|step| Some(&step.next) != before);
        Ok(missing.map(|step| Fault::MissingStep {
            method,
            next: step.next.clone(),
            cost: step.cost,
        }))
    }

    /// Updates a memo through the move `first` and then random ones, and compares it after each.
    fn follow_memo(
        &self,
        heuristic: &impl Incremental<P>,
        start: &P::State,
        first: Option<MoveOf<P>>,
        random_move: &mut impl FnMut(&P::State, P::Move) -> Option<MoveOf<P>>,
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
            let Step { action, next, .. } = upcoming?;
            memo = heuristic.update(self.problem, state, &memo, action);
            upcoming = random_move(&next, action);
            path.push(next);
        }
        None
    }

    fn apply_moves(&self, state: &P::State, last: Option<P::Move>) -> Vec<MoveOf<P>> {
        let mut moves = Vec::new();
        self.problem.moves(state, last, |action, cost| {
            if cost != P::Cost::INFINITY {
                let mut next = state.clone();
                self.problem.apply(&mut next, action);
                moves.push(Step { action, next, cost });
            }
        });
        moves
    }
}
