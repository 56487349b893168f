//! Pattern databases in which five soldiers are told apart and the rest look alike.

use std::fmt;

use super::{
    Rule, Shelter, Soldiers, Walking,
    shelter::{CELLS, SOLDIERS},
};
use crate::{
    Heuristic, Limits,
    domains::orders::{place, reorderings},
    precomputed::{Abstraction, BuildError, Builder, PatternDatabase, Placements, Subsets},
    search::Budget,
};

const PATTERN_SIZE: usize = 5;
/// The front, the rear, and the two ends, which must pass each other in the hardest starts. A sum
/// of tables for soldiers 1 to 5 and 6 to 9 is much weaker: it misses their making way for others.
const PATTERNS: [[u8; PATTERN_SIZE]; 3] = [[1, 2, 3, 4, 5], [5, 6, 7, 8, 9], [1, 2, 3, 8, 9]];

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
    databases: Vec<PatternDatabase<Pattern>>,
}

impl Tables {
    /// Builds the tables for `rule`, or loads them from the builder's cache.
    ///
    /// `limits` go on top of the builder's.
    ///
    /// # Errors
    ///
    /// If all three together pass the time or the memory of `limits`, or are cancelled.
    #[inline]
    pub fn build(rule: Rule, builder: &Builder, limits: &Limits) -> Result<Self, BuildError> {
        let mut budget = Budget::start(limits.clone().max_expansions(u64::MAX));
        let mut databases = Vec::new();
        for members in PATTERNS {
            let name = format!("soldiers-{rule}-{}", members.map(|each| each.to_string()).concat());
            let builder = builder.clone().limits(budget.left());
            let database = builder.pattern_database(&name, Pattern::new(rule, members))?;
            budget.reserve(database.distances().len());
            databases.push(database);
        }
        Ok(Self { rule, databases })
    }

    pub(super) fn bytes(&self) -> usize {
        self.databases.iter().map(|database| database.distances().len()).sum()
    }
}

impl Heuristic<Soldiers> for Tables {
    #[inline]
    fn estimate(&self, soldiers: &Soldiers, shelter: &Shelter) -> u32 {
        if soldiers.rule() != self.rule {
            return Walking.estimate(soldiers, shelter);
        }
        self.databases.iter().map(|table| table.distance(shelter)).fold(0, u8::max).into()
    }
}

/// An abstract state is an *occupancy*, the set of occupied cells, and an *order*, the members'
/// places among the nine soldiers read by cell. Moves depend on the occupancy alone and shift one
/// place of the order, so both halves of a step are looked up.
#[derive(Clone)]
struct Pattern {
    members: [u8; PATTERN_SIZE],
    occupancies: Subsets,
    orders: Placements,
    /// For each occupancy and move: the next occupancy, and where its row of `reorderings` begins.
    moves: Vec<Vec<(usize, usize)>>,
    reorderings: Vec<u16>,
}

impl Pattern {
    fn new(rule: Rule, members: [u8; PATTERN_SIZE]) -> Self {
        let occupancies = Subsets::new(CELLS, SOLDIERS).expect("nine soldiers fit the shelter");
        let orders = Placements::new(SOLDIERS, PATTERN_SIZE).expect("a pattern is among the nine");
        let mut moves = vec![Vec::new(); occupancies.count()];
        for (occupancy, moves) in moves.iter_mut().enumerate() {
            let before = occupancies.unrank(occupancy);
            rule.moves(before as u16, |from, to| {
                let after = before ^ 1 << from ^ 1 << to;
                let row = place(before, from) * SOLDIERS + place(after, to);
                moves.push((occupancies.rank(after), row * orders.count()));
            });
        }
        Self { members, occupancies, orders, moves, reorderings: reorderings(orders, SOLDIERS) }
    }
}

impl Abstraction for Pattern {
    type State = Shelter;
    type Cost = u8;

    fn size(&self) -> usize {
        self.occupancies.count() * self.orders.count()
    }

    #[inline]
    fn index(&self, shelter: &Shelter) -> usize {
        let (mut place_of, mut passed) = ([0; 16], 0);
        for content in shelter.cells() {
            place_of[usize::from(content)] = passed;
            passed += u8::from(content != 0);
        }
        let places = self.members.map(|member| place_of[usize::from(member)]);
        let occupancy = self.occupancies.rank(shelter.occupied().into());
        occupancy * self.orders.count() + self.orders.rank(&places)
    }

    fn goals(&self, mut visit: impl FnMut(usize)) {
        visit(self.index(&Shelter::GOAL));
    }

    /// Every move can be taken back, so the predecessors are the successors.
    #[inline]
    fn predecessors(&self, index: usize, mut visit: impl FnMut(usize, u8)) {
        let (occupancy, order) = (index / self.orders.count(), index % self.orders.count());
        for &(occupancy, row) in &self.moves[occupancy] {
            visit(occupancy * self.orders.count() + usize::from(self.reorderings[row + order]), 1);
        }
    }
}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pattern").field("members", &self.members).finish_non_exhaustive()
    }
}
