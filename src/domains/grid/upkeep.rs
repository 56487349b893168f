//! When, and for how long, a navigator works on its landmarks.
//!
//! Edits and queries earn *credit*, which is counted in cells that a landmark may visit. So the
//! upkeep takes a bounded share of the time, however the map changes.

use super::{
    landmarks::{Landmarks, Scratch},
    map::{Map, Revision},
};
use crate::{Limit, Limits, Stats, search::Budget};

/// An edit earns about as much work as it takes itself. Then a map that is filled in cell by cell
/// has its landmarks measured again by the next query.
const CREDIT_PER_EDIT: i64 = 32;

/// An edit repairs a landmark at once in up to this many cells.
const CELLS_PER_EDIT: u64 = 32;

/// The cells of one search, which bound its memory, and those between two looks at the clock.
const CELLS_PER_SEARCH: u64 = 1 << 15;
const CELLS_PER_TIMED_SEARCH: u64 = 1 << 10;

/// Each search first looks at all dirty cells, so it visits at least this many for each of them.
const CELLS_PER_DIRTY_CELL: u64 = 4;

#[derive(Default)]
pub(super) struct Upkeep {
    /// It is negative after a search that took more than there was.
    credit: i64,
    scratch: Scratch,
}

impl Upkeep {
    #[inline]
    pub fn after_edit(&mut self, map: &mut Map) {
        self.credit += CREDIT_PER_EDIT;
        for (lane, dirty) in map.landmarks.dirty_cells().into_iter().enumerate() {
            // A landmark with more dirty cells than one edit makes has been left for later.
            if (1..=9).contains(&dirty) {
                self.repair(map, lane, CELLS_PER_EDIT);
            }
        }
    }

    pub fn after_query(&mut self, work: Stats) {
        self.credit += work.expanded as i64;
    }

    /// Works on the landmarks that there are. Credit is not saved up once they are in order.
    #[inline]
    pub fn spend_credit(&mut self, map: &mut Map, limits: &Limits) {
        let Ok(credit) = u64::try_from(self.credit) else { return };
        let mut budget = Budget::start(limits.clone().max_expansions(credit));
        self.credit = match self.work(map, &mut budget, Landmarks::outdated) {
            Some(_) => self.credit - budget.spent().expanded as i64,
            None => 0,
        };
    }

    #[inline]
    pub fn prepare(&mut self, map: &mut Map, limits: &Limits) -> Option<Limit> {
        let bytes = map.landmarks.bytes_to_allocate(&map.grid);
        if limits.memory().is_some_and(|memory| memory < bytes) {
            return Some(Limit::Memory);
        }
        self.work(map, &mut Budget::start(limits.clone()), |it| it.missing().or(it.outdated()))
    }

    /// Repairs the dirty landmarks, the least dirty first, and places those that are `wanted`.
    #[inline]
    fn work(
        &mut self,
        map: &mut Map,
        budget: &mut Budget,
        wanted: fn(&Landmarks) -> Option<usize>,
    ) -> Option<Limit> {
        let mut has_worked = false;
        loop {
            let lanes = map.landmarks.dirty_cells().into_iter().zip(0..);
            let (dirty, lane) = match lanes.filter(|&(dirty, _)| dirty > 0).min() {
                Some(least) => least,
                None => (0, wanted(&map.landmarks)?),
            };
            // However short the time is, a call does one piece, so that the next one gets further.
            match budget.exhausted() {
                Some(Limit::Time) if !has_worked => {}
                Some(limit) => return Some(limit),
                None => {}
            }
            has_worked = true;
            if dirty == 0 {
                if map.landmarks.missing() != Some(lane) {
                    map.revision = Revision::default();
                }
                map.landmarks.place(&map.grid, &map.components, lane);
                continue;
            }
            let left = budget.left();
            let most =
                if left.time().is_some() { CELLS_PER_TIMED_SEARCH } else { CELLS_PER_SEARCH };
            let cells = left.expansions().map_or(most, |left| left.min(most));
            match self.repair(map, lane, cells.max(CELLS_PER_DIRTY_CELL * dirty as u64)) {
                Some(work) => budget.spend(work),
                None => return Some(Limit::Memory),
            }
        }
    }

    #[inline]
    fn repair(&mut self, map: &mut Map, lane: usize, cells: u64) -> Option<Stats> {
        map.landmarks.repair((&map.grid, &map.jumps), lane, cells, &mut self.scratch)
    }
}
