//! The heuristics that need no table.

use super::{
    Rule, Shelter, Soldiers,
    rules::{CORRIDOR, entrance},
    shelter::CELLS,
};
use crate::Heuristic;

/// The number of soldiers who are not in their cells.
///
/// It is admissible under both rules, because each of them must move and a move takes only one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Displaced;

impl Heuristic<Soldiers> for Displaced {
    #[inline]
    fn estimate(&self, _: &Soldiers, shelter: &Shelter) -> u32 {
        shelter.displaced()
    }
}

/// The moves that the soldiers would need if each had the shelter to himself.
///
/// It is admissible because the others can only be in the way. With steps it is the summed walking
/// distance; with slides, one move gets anywhere, so it equals [`Displaced`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Walking;

impl Heuristic<Soldiers> for Walking {
    #[inline]
    fn estimate(&self, soldiers: &Soldiers, shelter: &Shelter) -> u32 {
        match soldiers.rule() {
            Rule::Step => walking_distance(*shelter),
            Rule::Slide => shelter.displaced(),
        }
    }
}

#[inline]
pub(super) fn walking_distance(shelter: Shelter) -> u32 {
    let way_home = |cell: usize| match usize::from(shelter.at(cell)) {
        0 => 0,
        soldier => entrance(cell).abs_diff(soldier - 1) + usize::from(cell >= CORRIDOR),
    };
    (0..CELLS).map(way_home).sum::<usize>() as u32
}

/// What [`Walking`] would give for `from` if `to` were the goal.
pub(super) fn moves_between(rule: Rule, from: Shelter, to: Shelter) -> u32 {
    let mut cell_of = [0; CELLS];
    (0..CELLS).for_each(|cell| cell_of[usize::from(to.at(cell))] = cell);
    let moves = |here: usize| match (cell_of[usize::from(from.at(here))], rule) {
        (there, _) if there == here => 0,
        (_, Rule::Slide) => 1,
        (there, Rule::Step) => {
            let recesses = usize::from(here >= CORRIDOR) + usize::from(there >= CORRIDOR);
            entrance(here).abs_diff(entrance(there)) + recesses
        }
    };
    (0..CELLS).filter(|&cell| from.at(cell) != 0).map(moves).sum::<usize>() as u32
}
