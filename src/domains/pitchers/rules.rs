//! States and steps.

use std::fmt;

use super::Pitchers;
use crate::Problem;

/// Something that holds water. It prints as the pitcher's number, or as `inf`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Vessel {
    /// A pitcher, numbered from 0 in the order of the capacities.
    Pitcher(u8),
    /// The pitcher of infinite capacity.
    Tank,
}

/// A step. It prints as `fill 0`, `empty 0` or `pour 0 inf`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Action {
    /// Fills the pitcher of this number from the tap.
    Fill(u8),
    /// Pours all of a vessel away.
    Empty(Vessel),
    /// Pours the first vessel into the second, until the one is empty or the other is full.
    Pour(Vessel, Vessel),
}

/// What each vessel holds.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Water {
    pitchers: Box<[u64]>,
    /// Wider than a pitcher, because a plan may gather many of the largest before giving back.
    tank: u128,
}

impl Water {
    /// What each pitcher holds.
    #[must_use]
    pub fn pitchers(&self) -> &[u64] {
        &self.pitchers
    }

    /// What the tank holds.
    #[must_use]
    pub fn tank(&self) -> u128 {
        self.tank
    }

    fn amount(&self, vessel: Vessel) -> Option<u128> {
        match vessel {
            Vessel::Pitcher(number) => {
                self.pitchers.get(usize::from(number)).map(|&held| held.into())
            }
            Vessel::Tank => Some(self.tank),
        }
    }

    /// The vessel must exist and have room for `amount`.
    fn set(&mut self, vessel: Vessel, amount: u128) {
        match vessel {
            Vessel::Pitcher(number) => self.pitchers[usize::from(number)] = amount as u64,
            Vessel::Tank => self.tank = amount,
        }
    }
}

impl Pitchers {
    /// Takes a step, and tells whether it moved any water. If not, or if it names a pitcher that
    /// is not there, nothing changes.
    ///
    /// ```
    /// use heurist::{Problem, domains::pitchers::{Action, Pitchers, Vessel::Pitcher}};
    ///
    /// let pitchers = Pitchers::new([5, 3], 2)?;
    /// let mut water = pitchers.start();
    /// assert!(pitchers.apply(&mut water, Action::Fill(0)));
    /// assert!(pitchers.apply(&mut water, Action::Pour(Pitcher(0), Pitcher(1))));
    /// assert_eq!(water.pitchers(), [2, 3]);
    /// # Ok::<(), heurist::domains::ParseError>(())
    /// ```
    pub fn apply(&self, water: &mut Water, action: Action) -> bool {
        let Some(moved) = self.flow(water, action) else { return false };
        let (source, receiver) = action.ends();
        if let Some((source, held)) = source.and_then(|from| Some((from, water.amount(from)?))) {
            water.set(source, held - moved);
        }
        if let Some((receiver, held)) = receiver.and_then(|to| Some((to, water.amount(to)?))) {
            water.set(receiver, held + moved);
        }
        true
    }

    /// How many pitchers are neither empty nor full.
    pub(super) fn partly_full(&self, water: &Water) -> usize {
        let held = water.pitchers.iter().zip(self.capacities());
        held.filter(|&(content, &capacity)| (1..capacity).contains(content)).count()
    }

    /// Whether `water` has a content for each pitcher: one of another instance may not.
    pub(super) fn could_hold(&self, water: &Water) -> bool {
        water.pitchers.len() == self.capacities().len()
    }

    /// How much water `action` would move, if any.
    fn flow(&self, water: &Water, action: Action) -> Option<u128> {
        let (source, receiver) = action.ends();
        let supply = source.map_or(Some(u128::MAX), |from| water.amount(from))?;
        let room = match receiver {
            Some(to @ Vessel::Pitcher(number)) => {
                u128::from(*self.capacities().get(usize::from(number))?)
                    .checked_sub(water.amount(to)?)?
            }
            Some(Vessel::Tank) | None => u128::MAX,
        };
        Some(supply.min(room)).filter(|&moved| moved > 0 && source != receiver)
    }
}

impl Action {
    /// Where the water comes from and where it goes, with `None` for the tap and the drain.
    fn ends(self) -> (Option<Vessel>, Option<Vessel>) {
        match self {
            Self::Fill(number) => (None, Some(Vessel::Pitcher(number))),
            Self::Empty(from) => (Some(from), None),
            Self::Pour(from, to) => (Some(from), Some(to)),
        }
    }
}

impl Problem for Pitchers {
    type State = Water;
    type Action = Action;
    type Cost = u64;

    fn start(&self) -> Water {
        Water { pitchers: vec![0; self.capacities().len()].into(), tank: 0 }
    }

    fn is_goal(&self, water: &Water) -> bool {
        water.tank == self.target().into()
    }

    fn successors(&self, water: &Water, mut visit: impl FnMut(Action, Water, u64)) {
        let numbers = 0..self.capacities().len() as u8;
        let vessels = || numbers.clone().map(Vessel::Pitcher).chain([Vessel::Tank]);
        let pours = vessels().flat_map(|from| vessels().map(move |to| Action::Pour(from, to)));
        let actions =
            numbers.clone().map(Action::Fill).chain(vessels().map(Action::Empty)).chain(pours);
        for action in actions.filter(|&action| self.flow(water, action).is_some()) {
            let mut next = water.clone();
            self.apply(&mut next, action);
            visit(action, next, 1);
        }
    }

    fn min_step_cost(&self) -> u64 {
        1
    }
}

impl fmt::Display for Vessel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Pitcher(number) => number.fmt(f),
            Self::Tank => f.pad("inf"),
        }
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fill(number) => write!(f, "fill {number}"),
            Self::Empty(vessel) => write!(f, "empty {vessel}"),
            Self::Pour(from, to) => write!(f, "pour {from} {to}"),
        }
    }
}
