//! Whether given hostages can be fetched in time, if only distances, capacity and pills count.
//!
//! This is a routing problem with deadlines. It is solved by a memoised recursion over the next
//! stop, pruned by the bounds of [`Tours`]. A "no" holds for every plan whose walks are no shorter
//! than the given legs.

use std::rc::Rc;

use super::{
    distances::{Legs, Row},
    memo::Memo,
    tours::{Job, Tours},
};
use crate::{
    domains::matrix::{
        grid::{FULL_LIFE, Grid},
        rules::Clock,
        sets::{Set, has, members},
    },
    search::Budget,
};

/// The work, in steps of the recursion, after which it pays to tune a new table of tours.
const WORK_PER_TUNING: u32 = 10_000;
/// The work after which one query is given up, and answered with a yes.
const WORK_PER_QUERY: u32 = 400_000;
/// The work between two checks of the limits.
const WORK_PER_CHECK: u32 = 1024;
const MOST_TABLES: usize = 24;
/// How many choices of a table are cached.
const CHOICES: usize = 1 << 12;
/// More ticks than any clock shows.
const ENDLESS: i16 = 2000;

/// By how much a job fails: it has no chance unless this much less has elapsed, *or* the ceiling is
/// this much higher. One failure thus answers the same job for a whole range of clocks.
#[derive(Clone, Copy, Debug)]
struct Shortfall {
    elapsed: i16,
    ceiling: i16,
}

impl Shortfall {
    const INFINITE: Self = Self { elapsed: ENDLESS, ceiling: ENDLESS };

    /// The ticks to spare if a hostage who began with `life` must live for `ticks` more.
    #[inline]
    fn check(clock: Clock, life: i16, ticks: i16) -> Result<i16, Self> {
        match clock.left(life) - ticks - 1 {
            spare @ 0.. => Ok(spare),
            lack if clock.ceiling < life - clock.elapsed => {
                Err(Self { ceiling: -lack, ..Self::INFINITE })
            }
            lack => Err(Self { elapsed: -lack, ..Self::INFINITE }),
        }
    }

    fn min(self, other: Self) -> Self {
        Self { elapsed: self.elapsed.min(other.elapsed), ceiling: self.ceiling.min(other.ceiling) }
    }
}

/// What is known of one job from one point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Entry {
    /// The job, the point and the id of the legs, which is never 0.
    key: (Job, u8, u32),
    /// It can be done at this clock, or any that is no later.
    succeeds: Clock,
    /// It cannot be done if more than this has elapsed and the ceiling is below this.
    fails: Clock,
}

impl Entry {
    fn new(key: (Job, u8, u32)) -> Self {
        let succeeds = Clock { elapsed: -ENDLESS, ceiling: ENDLESS };
        Self { key, succeeds, fails: Clock { elapsed: ENDLESS, ceiling: -ENDLESS } }
    }
}

/// A direct-mapped cache that grows to a limit. A new entry replaces whichever has its slot.
#[derive(Debug)]
struct Cache {
    slots: Vec<Entry>,
    added: usize,
    most: usize,
}

impl Cache {
    fn blank(slots: usize) -> Vec<Entry> {
        vec![Entry::new(Default::default()); slots]
    }

    fn slot(&self, (job, point, legs): (Job, u8, u32)) -> usize {
        let rest = u32::from_le_bytes([point, job.load, job.least_carried_life, 0]);
        let mix = |hash: u64, word: u32| {
            (hash.rotate_left(26) ^ u64::from(word)).wrapping_mul(0x9E37_79B9_7F4A_7C15)
        };
        let hash = [job.rescue, job.collect, job.pills, legs, rest].into_iter().fold(0, mix);
        (hash >> (u64::BITS - self.slots.len().ilog2())) as usize
    }

    fn get(&self, key: (Job, u8, u32)) -> Entry {
        Some(self.slots[self.slot(key)]).filter(|it| it.key == key).unwrap_or(Entry::new(key))
    }

    fn put(&mut self, entry: Entry) {
        let slot = self.slot(entry.key);
        self.added += usize::from(self.slots[slot].key != entry.key);
        self.slots[slot] = entry;
        let size = self.slots.len();
        if 2 * self.added > size && 4 * size <= self.most {
            for old in std::mem::replace(&mut self.slots, Self::blank(4 * size)) {
                let slot = self.slot(old.key);
                self.slots[slot] = old;
            }
        }
    }
}

#[derive(Debug)]
pub(super) struct Router<'a> {
    grid: &'a Grid,
    cache: Cache,
    /// The first has no multipliers and is valid for all legs. The others were tuned, the newest last.
    tables: Vec<Tours<'a>>,
    most_tables: usize,
    /// The table that was chosen for given legs and hostages.
    chosen: Memo<(u32, Set), usize>,
    stops: Vec<Stop>,
    work_before_tuning: u32,
    budget: Budget,
    /// The steps of the recursion so far.
    pub work: u64,
}

impl<'a> Router<'a> {
    /// `shortest` must be no longer than any legs that are asked about.
    pub fn new(grid: &'a Grid, shortest: Rc<Legs>, memory: usize, budget: Budget) -> Self {
        let most = memory / 2 / size_of::<Entry>();
        let cache = Cache { slots: Cache::blank(256), added: 0, most };
        let plain = Tours::new(grid, shortest);
        let most_tables = (memory / 4 / plain.bytes()).clamp(2, MOST_TABLES);
        let (tables, chosen, stops) = (vec![plain], Memo::new(CHOICES), Vec::new());
        let work_before_tuning = WORK_PER_TUNING / 4;
        Self {
            grid,
            cache,
            tables,
            most_tables,
            chosen,
            stops,
            work_before_tuning,
            budget,
            work: 0,
        }
    }

    /// Whether `job` may be possible from a cell whose distances are `from`.
    ///
    /// When enough work has gone by, the query is broken off, and retried with a table tuned to it.
    pub fn allows(&mut self, job: Job, clock: Clock, legs: &Rc<Legs>, from: &Row) -> bool {
        let Some(deadline) = job.least_life(self.grid) else { return true };
        let nearest = (0..legs.rows.len()).min_by_key(|&point| from[point]).unwrap_or_default();
        let mut work = self.work_before_tuning;
        for is_retry in [false, true] {
            let table = self.best_table(&job, nearest, legs);
            let mut query = Query {
                grid: self.grid,
                legs,
                tours: &self.tables[table],
                cache: &mut self.cache,
                stops: &mut self.stops,
                work_left: work,
                budget: &self.budget,
            };
            let verdict = query.branch(job, deadline, clock, from);
            self.work += u64::from(work - query.work_left);
            if is_retry || query.work_left > 0 {
                self.work_before_tuning = if is_retry { WORK_PER_TUNING } else { query.work_left };
                return verdict.is_ok();
            }
            if self.budget.interrupted().is_some() {
                break;
            }
            if self.tables.len() == self.most_tables {
                self.tables.remove(1);
            }
            self.tables.push(Tours::tuned(self.grid, Rc::clone(legs), &job, nearest));
            self.chosen = Memo::new(CHOICES);
            work = WORK_PER_QUERY;
        }
        true
    }

    /// The table that is valid for `legs` and bounds `job` most tightly, or did so for a job with
    /// the same hostages.
    fn best_table(&mut self, job: &Job, from: usize, legs: &Legs) -> usize {
        let key = (legs.id, job.rescue | job.collect);
        self.chosen.get(&key).unwrap_or_else(|| {
            let lateness = |&table: &usize| {
                let mut worst = i16::MIN;
                self.tables[table]
                    .deadlines(job, from, |life, ticks| worst = worst.max(ticks - life));
                worst
            };
            let valid =
                (0..self.tables.len()).filter(|&it| self.tables[it].legs.never_exceed(legs));
            let best = valid.max_by_key(lateness).unwrap_or(0);
            self.chosen.insert(key, best)
        })
    }
}

/// A next stop, and how things stand after it.
#[derive(Clone, Copy, Debug)]
struct Stop {
    point: usize,
    job: Job,
    deadline: i16,
    clock: Clock,
    /// The ticks to spare, by the bound of the tours.
    spare: i16,
}

/// The recursion for one call of [`Router::allows`].
struct Query<'a> {
    grid: &'a Grid,
    legs: &'a Legs,
    tours: &'a Tours<'a>,
    cache: &'a mut Cache,
    /// The stops that are open at each level of the recursion.
    stops: &'a mut Vec<Stop>,
    /// When this runs out, everything counts as possible and nothing more is recorded.
    work_left: u32,
    budget: &'a Budget,
}

impl Query<'_> {
    fn look_up_or_branch(&mut self, stop: Stop) -> Result<(), Shortfall> {
        let Stop { point, job, deadline, clock, .. } = stop;
        let mut entry = self.cache.get((job, point as u8, self.legs.id));
        let elapsed = clock.elapsed - entry.fails.elapsed;
        let ceiling = entry.fails.ceiling - clock.ceiling;
        if elapsed > 0 && ceiling > 0 {
            return Err(Shortfall { elapsed, ceiling });
        }
        if self.work_left == 0 || clock.is_no_later_than(entry.succeeds) {
            return Ok(());
        }
        let must_stop =
            self.work_left.is_multiple_of(WORK_PER_CHECK) && self.budget.interrupted().is_some();
        self.work_left = if must_stop { 0 } else { self.work_left - 1 };
        let verdict = self.branch(job, deadline, clock, &self.legs.rows[point]);
        match verdict {
            Ok(()) if self.work_left == 0 => return verdict,
            Ok(()) => entry.succeeds = clock,
            Err(Shortfall { elapsed, ceiling }) => {
                entry.fails =
                    Clock { elapsed: clock.elapsed - elapsed, ceiling: clock.ceiling + ceiling };
            }
        }
        self.cache.put(entry);
        verdict
    }

    /// Tries each next stop, the one with the most time to spare first.
    fn branch(
        &mut self,
        job: Job,
        deadline: i16,
        clock: Clock,
        from: &Row,
    ) -> Result<(), Shortfall> {
        let hostages = self.grid.hostages.len();
        let has_room = usize::from(job.load) < self.grid.capacity();
        let pickups = if has_room { job.rescue | job.collect } else { 0 };
        let booth = u64::from(job.load > 0) << self.legs.booth();
        let base = self.stops.len();
        let mut least = Shortfall::INFINITE;
        for point in members(u64::from(pickups) | u64::from(job.pills) << hostages | booth) {
            match self.stop_at(point, from[point].into(), job, deadline, clock) {
                Ok(Some(stop)) => self.stops.push(stop),
                Ok(None) => {
                    self.stops.truncate(base);
                    return Ok(());
                }
                Err(shortfall) => least = least.min(shortfall),
            }
        }
        self.stops[base..].sort_unstable_by_key(|stop| (stop.spare, !from[stop.point]));
        while self.stops.len() > base
            && let Some(stop) = self.stops.pop()
        {
            let Err(mut shortfall) = self.look_up_or_branch(stop) else {
                self.stops.truncate(base);
                return Ok(());
            };
            // No clock has a ceiling above a full life, so raising it cannot help that far.
            if stop.clock.ceiling + shortfall.ceiling > FULL_LIFE {
                shortfall.ceiling = ENDLESS;
            }
            least = least.min(shortfall);
        }
        Err(least)
    }

    /// The stop at `point` after a `walk`, or `None` if it completes the job.
    #[inline]
    fn stop_at(
        &self,
        point: usize,
        walk: i16,
        mut job: Job,
        deadline: i16,
        clock: Clock,
    ) -> Result<Option<Stop>, Shortfall> {
        Shortfall::check(clock, deadline, walk)?;
        let hostages = self.grid.hostages.len();
        let clock = if point < hostages {
            if has(job.rescue, point) {
                let life = self.grid.life(point);
                job.least_carried_life =
                    job.carried_life().map_or(life, |least| least.min(life)) as u8;
            }
            job.rescue &= !(1 << point);
            job.collect &= !(1 << point);
            job.load += 1;
            clock.after(walk + 1)
        } else if point == self.legs.booth() {
            (job.load, job.least_carried_life) = (0, 0);
            clock.after(walk + 1)
        } else {
            job.pills ^= 1 << (point - hostages);
            clock.after(walk).after_pill()
        };
        let Some(deadline) = job.least_life(self.grid) else { return Ok(None) };
        // Each hostage's time is limited by its own life and by the ceiling, so both are checked.
        // The first check passes a life of 0, because `lateness` has each life subtracted already.
        let (mut lateness, mut longest) = (-ENDLESS, -ENDLESS);
        self.tours.deadlines(&job, point, |life, ticks| {
            (lateness, longest) = (lateness.max(ticks - life), longest.max(ticks));
        });
        let by_lives = Shortfall::check(Clock { ceiling: ENDLESS, ..clock }, 0, lateness)?;
        let by_ceiling = Shortfall::check(clock, ENDLESS, longest)?;
        Ok(Some(Stop { point, job, deadline, clock, spare: by_lives.min(by_ceiling) }))
    }
}
