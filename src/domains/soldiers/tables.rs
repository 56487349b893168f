//! Pattern databases in which one squad's soldiers are told apart and the rest look alike.

use std::{fmt, time::Instant};

use super::{
    Rule, Shelter, Soldiers, Walking,
    shelter::{CELLS, SOLDIERS},
};
use crate::{
    Heuristic, Limits,
    domains::memory::less_memory,
    precomputed::{Abstraction, BuildError, Builder, PatternDatabase, Placements, Subsets},
};

const SQUAD_SIZE: usize = 5;
/// The front, the rear, and the two ends, which must pass each other in the hardest starts. A sum
/// of tables for soldiers 1 to 5 and 6 to 9 is much weaker: it misses their making way for others.
const SQUADS: [[u8; SQUAD_SIZE]; 3] = [[1, 2, 3, 4, 5], [5, 6, 7, 8, 9], [1, 2, 3, 8, 9]];

/// The greatest of three pattern databases, of 10,810,800 bytes each.
///
/// Each holds the fewest moves that bring five soldiers to their cells, and the other four to the
/// remaining cells up to 9 in any order. That is admissible because a real plan does this too.
/// On a problem with another [`Rule`] than the tables', the estimate is that of [`Walking`].
///
/// ```no_run
/// use heurist::{Limits, astar, precomputed::Builder};
/// use heurist::domains::soldiers::{Rule, Shelter, Soldiers, Tables};
///
/// let tables = Tables::build(Rule::Step, &Builder::new().cache("tables"), &Limits::new())?;
/// for seed in 0..10 {
///     let soldiers = Soldiers::new(Shelter::generate(seed), Rule::Step);
///     println!("{:?}", astar(&soldiers, &tables).run()?.cost());
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tables {
    rule: Rule,
    squads: Vec<PatternDatabase<Squad>>,
}

impl Tables {
    /// Builds the tables for `rule`, or loads them from the builder's cache.
    ///
    /// `limits` go on top of the builder's.
    ///
    /// # Errors
    ///
    /// If all three together pass the time or the memory of `limits`, or are cancelled.
    pub fn build(rule: Rule, builder: &Builder, limits: &Limits) -> Result<Self, BuildError> {
        let (began, mut tables) = (Instant::now(), Self { rule, squads: Vec::new() });
        for members in SQUADS {
            let left = tables.leave(&limits.after(began.elapsed(), 0)).max_expansions(u64::MAX);
            let name = format!("soldiers-{rule}-{}", members.map(|each| each.to_string()).concat());
            let table =
                builder.clone().limits(left).pattern_database(&name, Squad::new(rule, members))?;
            tables.squads.push(table);
        }
        Ok(tables)
    }

    /// `limits` without the memory that the tables take.
    pub(super) fn leave(&self, limits: &Limits) -> Limits {
        let taken = self.squads.iter().map(|table| table.distances().len()).sum();
        less_memory(limits.clone(), taken)
    }
}

impl Heuristic<Soldiers> for Tables {
    #[inline]
    fn estimate(&self, soldiers: &Soldiers, shelter: &Shelter) -> u32 {
        if soldiers.rule() != self.rule {
            return Walking.estimate(soldiers, shelter);
        }
        self.squads.iter().map(|table| table.distance(shelter)).fold(0, u8::max).into()
    }
}

/// An abstract state is a *crowd*, the set of occupied cells, and an *order*, the squad's places
/// among the nine soldiers read by cell. Moves depend on the crowd alone and shift one place of the
/// order, so both halves of a step are looked up.
#[derive(Clone)]
struct Squad {
    members: [u8; SQUAD_SIZE],
    crowds: Subsets,
    orders: Placements,
    /// The moves of each crowd.
    moves: Vec<Vec<CrowdMove>>,
    /// For each pair of places, what each order becomes when a soldier goes from one to the other.
    reordered: Vec<Vec<u16>>,
}

#[derive(Clone, Copy)]
struct CrowdMove {
    crowd: usize,
    /// The place that is left, times nine, plus the place that is joined.
    pair: usize,
}

impl Squad {
    fn new(rule: Rule, members: [u8; SQUAD_SIZE]) -> Self {
        let crowds = Subsets::new(CELLS, SOLDIERS).expect("nine soldiers fit the shelter");
        let orders = Placements::new(SOLDIERS, SQUAD_SIZE).expect("a squad is among the nine");
        let places_of = |order| {
            let mut places = [0; SQUAD_SIZE];
            orders.unrank(order, &mut places);
            places
        };
        let all_places: Vec<_> = (0..orders.count()).map(places_of).collect();
        let reorder = |pair: usize| {
            let (from, to) = ((pair / SOLDIERS) as u8, (pair % SOLDIERS) as u8);
            let shifted =
                all_places.iter().map(|places| places.map(|place| shift(place, from, to)));
            shifted.map(|places| orders.rank(&places) as u16).collect()
        };
        Self {
            members,
            moves: (0..crowds.count()).map(|crowd| crowd_moves(rule, &crowds, crowd)).collect(),
            reordered: (0..SOLDIERS * SOLDIERS).map(reorder).collect(),
            crowds,
            orders,
        }
    }
}

fn crowd_moves(rule: Rule, crowds: &Subsets, crowd: usize) -> Vec<CrowdMove> {
    let place = |occupied: u16, cell: usize| (occupied & ((1 << cell) - 1)).count_ones() as usize;
    let (before, mut moves) = (crowds.unrank(crowd) as u16, Vec::new());
    rule.moves(before, |from, to| {
        let after = before ^ 1 << from ^ 1 << to;
        let crowd = crowds.rank(after.into());
        moves.push(CrowdMove { crowd, pair: place(before, from) * SOLDIERS + place(after, to) });
    });
    moves
}

/// Where the soldier at `place` is after the one at `from` has left the line and joined it at `to`.
fn shift(place: u8, from: u8, to: u8) -> u8 {
    if place == from {
        return to;
    }
    let closed_up = place - u8::from(place > from);
    closed_up + u8::from(closed_up >= to)
}

impl Abstraction for Squad {
    type State = Shelter;
    type Cost = u8;

    fn size(&self) -> usize {
        self.crowds.count() * self.orders.count()
    }

    #[inline]
    fn index(&self, shelter: &Shelter) -> usize {
        let (mut place_of, mut passed) = ([0; 16], 0);
        for content in shelter.cells() {
            place_of[usize::from(content)] = passed;
            passed += u8::from(content != 0);
        }
        let places = self.members.map(|member| place_of[usize::from(member)]);
        let crowd = self.crowds.rank(shelter.occupied().into());
        crowd * self.orders.count() + self.orders.rank(&places)
    }

    fn goals(&self, mut visit: impl FnMut(usize)) {
        visit(self.index(&Shelter::GOAL));
    }

    /// Every move can be taken back, so the predecessors are the successors.
    #[inline]
    fn predecessors(&self, index: usize, mut visit: impl FnMut(usize, u8)) {
        let (crowd, order) = (index / self.orders.count(), index % self.orders.count());
        for &CrowdMove { crowd, pair } in &self.moves[crowd] {
            visit(crowd * self.orders.count() + usize::from(self.reordered[pair][order]), 1);
        }
    }
}

impl fmt::Debug for Squad {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Squad").field("members", &self.members).finish_non_exhaustive()
    }
}
