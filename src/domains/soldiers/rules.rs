//! The shape of the shelter, and the moves in it.

use std::{fmt, iter};

use super::{Shelter, shelter::CELLS};
use crate::{Problem, domains::names::named, problem::Reversible};

pub(super) const CORRIDOR: usize = 10;

/// The corridor cell that `cell` is, or opens onto.
pub(super) const fn entrance(cell: usize) -> usize {
    if cell < CORRIDOR { cell } else { 2 * (cell - CORRIDOR) + 3 }
}

/// For each cell, a bit for each cell beside it.
const NEIGHBOURS: [u16; CELLS] = {
    let (mut neighbours, mut cell) = ([0; CELLS], 1);
    while cell < CELLS {
        let inner = if cell < CORRIDOR { cell - 1 } else { entrance(cell) };
        neighbours[cell] |= 1 << inner;
        neighbours[inner] |= 1 << cell;
        cell += 1;
    }
    neighbours
};

/// How far a soldier goes in one move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// Into an adjacent empty cell.
    #[default]
    Step,
    /// Any distance through empty cells, round corners too, as Dudeney counts.
    Slide,
}

named!(Rule { Step => "step", Slide => "slide" });

impl Rule {
    /// Calls `visit` with the two cells of each move, given a bit for each occupied cell.
    #[inline]
    pub(super) fn moves(self, occupied: u16, mut visit: impl FnMut(usize, usize)) {
        for from in cells_of(occupied) {
            let mut reach = NEIGHBOURS[from] & !occupied;
            let mut frontier = if self == Self::Slide { reach } else { 0 };
            while frontier != 0 {
                frontier = cells_of(frontier).fold(0, |all, cell| all | NEIGHBOURS[cell])
                    & !occupied
                    & !reach;
                reach |= frontier;
            }
            cells_of(reach).for_each(|to| visit(from, to));
        }
    }
}

#[inline]
fn cells_of(mut bits: u16) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let cell = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(cell)
    })
}

/// A soldier's move between two cells, numbered from 1. It prints as `11-4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Move {
    /// The cell that he leaves.
    pub from: u8,
    /// The cell that he ends in.
    pub to: u8,
}

impl Move {
    fn between(from: usize, to: usize) -> Self {
        Self { from: from as u8 + 1, to: to as u8 + 1 }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.from, self.to)
    }
}

/// A start and a rule: the [`Problem`].
///
/// ```
/// use heurist::{astar, domains::soldiers::{Displaced, Rule, Shelter, Soldiers}};
///
/// let sliding = Soldiers::new(Shelter::B, Rule::Slide);
/// assert_eq!(astar(&sliding, Displaced).run()?.cost(), Some(9));
/// # Ok::<(), heurist::SearchError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Soldiers {
    start: Shelter,
    rule: Rule,
}

impl Soldiers {
    /// The problem of getting from `start` to [`Shelter::GOAL`].
    #[must_use]
    pub fn new(start: Shelter, rule: Rule) -> Self {
        Self { start, rule }
    }

    /// How far a soldier goes in one move.
    #[must_use]
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The start and the state after each move of `plan`, up to the first that is not allowed.
    pub fn replay(&self, plan: &[Move]) -> impl Iterator<Item = Shelter> {
        let mut moves = plan.iter();
        iter::successors(Some(self.start), move |shelter| {
            let (wanted, mut found) = (moves.next()?, None);
            self.successors(shelter, |made, next, _| {
                found = found.or((made == *wanted).then_some(next))
            });
            found
        })
    }
}

impl Problem for Soldiers {
    type State = Shelter;
    type Action = Move;
    type Cost = u32;

    fn start(&self) -> Shelter {
        self.start
    }

    #[inline]
    fn is_goal(&self, shelter: &Shelter) -> bool {
        *shelter == Shelter::GOAL
    }

    #[inline]
    fn successors(&self, shelter: &Shelter, mut visit: impl FnMut(Move, Shelter, u32)) {
        self.rule.moves(shelter.occupied(), |from, to| {
            visit(Move::between(from, to), shelter.moved(from, to), 1);
        });
    }

    fn min_step_cost(&self) -> u32 {
        1
    }
}

impl Reversible for Soldiers {
    fn goals(&self, mut visit: impl FnMut(Shelter)) {
        visit(Shelter::GOAL);
    }

    #[inline]
    fn predecessors(&self, shelter: &Shelter, mut visit: impl FnMut(Move, Shelter, u32)) {
        self.successors(shelter, |Move { from, to }, earlier, cost| {
            visit(Move { from: to, to: from }, earlier, cost);
        });
    }
}
