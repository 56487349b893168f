//! Additive pattern databases.

use std::{fmt, sync::Arc};

use super::{
    Manhattan, Partition, Puzzle, Slide, State,
    grid::{Grid, MAX_CELLS},
    pattern::{Pattern, Zones},
};
use crate::{
    Heuristic, Limit, Limits,
    heuristic::Incremental,
    precomputed::{BuildError, Builder, PatternDatabase},
    search::Budget,
};

const MAX_GROUPS: usize = 9;

/// For each group of a [`Partition`], a table of the fewest moves that its own tiles must make.
///
/// Their sum is admissible because a move takes one tile, which is in one group. A reflection
/// that keeps the blank's home gives a board that needs as many moves, so the greater of the two
/// sums is admissible too. On a board of another side, or for a goal that has the blank in another
/// kind of place, the estimate is [`Manhattan`]'s.
///
/// ```
/// use heurist::domains::npuzzle::{Goal, Partition, Puzzle, Tables};
/// use heurist::{Limits, idastar, precomputed::Builder};
///
/// let tables = Tables::build(Partition::FourFour, &Builder::new(), &Limits::new())?;
/// let puzzle = Puzzle::<1>::new(&"8 6 7 / 2 5 4 / 3 0 1".parse()?, Goal::BlankLast).unwrap();
/// assert_eq!(idastar(&puzzle, &tables).in_place().run()?.cost(), Some(31));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Tables {
    partition: Partition,
    side: u8,
    blank: u8,
    tables: Arc<[PatternDatabase<Pattern>]>,
    /// The table of each tile.
    groups: [u8; MAX_CELLS],
    bytes: usize,
}

/// What [`Tables`] remember of a state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Lookups {
    /// Each table's entry for the board, and for its mirror image.
    entries: [[u8; MAX_GROUPS]; 2],
    pub(super) sums: [u16; 2],
}

impl Tables {
    /// Builds the tables, or loads them from `builder`'s cache. They serve every goal that has the
    /// blank in a corner; [`Solver::prepare`](super::Solver::prepare) makes those for any other.
    ///
    /// `limits` go on top of the builder's. Their time and memory count for all the tables together.
    ///
    /// # Errors
    ///
    /// Fails at a limit.
    #[inline]
    pub fn build(
        partition: Partition,
        builder: &Builder,
        limits: &Limits,
    ) -> Result<Self, BuildError> {
        Self::build_for(&Grid::new(partition.side(), 0), partition, builder, limits)
    }

    #[inline]
    pub(super) fn build_for(
        grid: &Grid,
        partition: Partition,
        builder: &Builder,
        limits: &Limits,
    ) -> Result<Self, BuildError> {
        let (mut budget, &Grid { side, blank, .. }) = (Budget::start(limits.clone()), grid);
        let place = if blank == 0 { String::new() } else { format!(" blank {blank}") };
        let (mut tables, mut groups, mut bytes) = (Vec::new(), [0; MAX_CELLS], 0);
        let mut shared: Option<Arc<Zones>> = None;
        for tiles in partition.groups(blank) {
            let zones = match shared.filter(|zones| zones.tile_count == tiles.len()) {
                Some(zones) => zones,
                None => {
                    let zones = Zones::new(grid, tiles.len());
                    let zones = zones.ok_or(BuildError::Stopped(Limit::Memory))?;
                    budget.reserve(zones.bytes());
                    bytes += zones.bytes();
                    Arc::new(zones)
                }
            };
            shared = Some(Arc::clone(&zones));
            tiles.iter().for_each(|&tile| groups[usize::from(tile)] = tables.len() as u8);

            let builder = builder.clone().limits(budget.left());
            let name = format!("npuzzle {partition}{place} part {}", tables.len() + 1);
            let table = builder.pattern_database(&name, Pattern { tiles, blank, zones })?;
            budget.reserve(table.distances().len());
            bytes += table.distances().len();
            tables.push(table);
        }
        Ok(Self { partition, side, blank, tables: tables.into(), groups, bytes })
    }

    /// What the tables were built for.
    #[must_use]
    pub fn partition(&self) -> Partition {
        self.partition
    }

    /// About how much memory they take. Clones share it.
    #[must_use]
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    #[inline]
    pub(super) fn suit(&self, grid: &Grid) -> bool {
        (self.side, self.blank) == (grid.side, grid.blank)
    }

    /// One table's entry for the board that has each tile on `cell_of(tile)`.
    #[inline]
    fn entry(&self, group: usize, cell_of: impl Fn(u8) -> u8) -> &u8 {
        let table = &self.tables[group];
        &table.distances()[table.abstraction().locate(cell_of(self.blank), cell_of)]
    }
}

#[inline]
fn mirror<const WORDS: usize>(grid: &Grid, state: &State<WORDS>) -> impl Fn(u8) -> u8 {
    |tile| grid.mirrored(state.cell(grid.mirrored(tile)))
}

impl Lookups {
    #[inline]
    fn set(&mut self, view: usize, group: usize, entry: u8) {
        let old = std::mem::replace(&mut self.entries[view][group], entry);
        self.sums[view] = self.sums[view] + u16::from(entry) - u16::from(old);
    }
}

impl<const WORDS: usize> Heuristic<Puzzle<WORDS>> for Tables {
    #[inline]
    fn estimate(&self, puzzle: &Puzzle<WORDS>, state: &State<WORDS>) -> u32 {
        Incremental::<Puzzle<WORDS>>::value(self, &self.memo(puzzle, state))
    }
}

impl<const WORDS: usize> Incremental<Puzzle<WORDS>> for Tables {
    type Memo = Lookups;

    fn memo(&self, puzzle: &Puzzle<WORDS>, state: &State<WORDS>) -> Lookups {
        let mut lookups = Lookups::default();
        if !self.suit(&puzzle.grid) {
            return Lookups { sums: [Manhattan.estimate(puzzle, state) as u16; 2], ..lookups };
        }
        for group in 0..self.tables.len() {
            lookups.set(0, group, *self.entry(group, |tile| state.cell(tile)));
            lookups.set(1, group, *self.entry(group, mirror(&puzzle.grid, state)));
        }
        lookups
    }

    /// For every group but the moved tile's, the blank stays within its zone.
    #[inline]
    fn update(
        &self,
        puzzle: &Puzzle<WORDS>,
        state: &State<WORDS>,
        lookups: &Lookups,
        slide: Slide,
    ) -> Lookups {
        let (grid, mut next, mut lookups) = (&puzzle.grid, *state, *lookups);
        next.swap([slide.tile, grid.blank], slide.from, slide.to);
        if !self.suit(grid) {
            return self.memo(puzzle, &next);
        }
        let group_of = |tile| usize::from(self.groups[usize::from(tile)]);
        let (direct, mirrored) = (group_of(slide.tile), group_of(grid.mirrored(slide.tile)));
        // Both entries are found before either is read, so that their cache misses overlap.
        let entries =
            (self.entry(direct, |tile| next.cell(tile)), self.entry(mirrored, mirror(grid, &next)));
        lookups.set(0, direct, *entries.0);
        lookups.set(1, mirrored, *entries.1);
        lookups
    }

    #[inline]
    fn value(&self, lookups: &Lookups) -> u32 {
        lookups.sums[0].max(lookups.sums[1]).into()
    }
}

impl fmt::Debug for Tables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tables").field("partition", &self.partition).finish_non_exhaustive()
    }
}
