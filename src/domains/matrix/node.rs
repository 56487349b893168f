//! The nodes of the macro-action search: a state of the game, and what the search has decided.

use super::{
    grid::Grid,
    rules::{Action, PlanCost, State},
    sets::Set,
};
use crate::Cost;

/// What a search has decided in advance for each hostage. A commitment's cost is charged at once,
/// and a step that breaks it is pruned. The bounds then know who has to be reached in time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Commitments {
    /// Those who must reach the booth alive. They cost nothing.
    pub rescue: Set,
    /// Those who must be picked up alive, and may then die. Each costs a death, even if it lives.
    pub collect: Set,
    /// Those who must turn and be killed. Each costs a death and a kill.
    pub abandon: Set,
}

impl Commitments {
    pub fn decided(&self) -> Set {
        self.must_not_turn() | self.abandon
    }

    pub fn must_not_turn(&self) -> Set {
        self.rescue | self.collect
    }
}

/// Time and health that a path has left unused, and in which a kill could have been made for free.
/// Only the [relaxation of lazy kills](super::lazy_kills) keeps it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Slack {
    /// The ticks spent standing still.
    pub ticks: i16,
    /// The pills taken in full health.
    pub wounds: i16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Node {
    pub state: State,
    pub commitments: Commitments,
    /// The cost of the path. It is part of the node so that a heuristic can apply a cost bound.
    pub g: PlanCost,
    pub slack: Slack,
}

impl Node {
    /// The waiting hostages for whom there is no commitment.
    pub fn undecided(&self) -> Set {
        self.state.waiting & !self.commitments.decided()
    }

    /// The three ways to commit to the weakest undecided hostage.
    pub fn commit(&self) -> [Self; 3] {
        let (one, old) = (1 << self.undecided().trailing_zeros(), self.commitments);
        [
            (Commitments { abandon: old.abandon | one, ..old }, (1, 1)),
            (Commitments { collect: old.collect | one, ..old }, (1, 0)),
            (Commitments { rescue: old.rescue | one, ..old }, (0, 0)),
        ]
        .map(|(commitments, cost)| Self { commitments, g: self.g.plus(cost), ..*self })
    }

    /// The child in which Neo has walked to `ready`, and `action` has led from there to `state`
    /// with so many `kills`. There is none if that breaks a commitment.
    pub fn child(
        &self,
        grid: &Grid,
        ready: &State,
        action: Action,
        mut state: State,
        kills: u32,
    ) -> Option<Self> {
        let Commitments { rescue, collect, abandon } = self.commitments;
        let delivered = if action == Action::Drop { ready.carried } else { 0 };
        let picked_up = if action == Action::Carry { grid.hostage_in(state.neo) } else { 0 };
        let died = self.state.living() & !state.living() & !delivered;
        let (rescue, uncollected) = (rescue & !delivered, collect & !picked_up);
        if died & (rescue | uncollected) != 0 || picked_up & abandon != 0 {
            return None;
        }
        // A collected hostage is already charged as dead, so its damage no longer matters.
        state.carried &= !collect;
        let unkilled = abandon & (state.waiting | state.turned);
        // The deaths and kills that a commitment has paid for are not charged again.
        let deaths = (died & !self.commitments.decided()).count_ones();
        let kills = kills - (abandon ^ unkilled).count_ones();
        let commitments = Commitments { rescue, collect: uncollected, abandon: unkilled };
        Some(Self { state, commitments, g: self.g.plus((deaths, kills)), slack: self.slack })
    }
}
