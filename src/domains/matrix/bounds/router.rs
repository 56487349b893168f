//! Whether given hostages can be fetched in time, if only distances, capacity and pills count.
//!
//! It is a memoised recurrence over the order of stops. A "no" holds for every plan whose walks are
//! no shorter than the given legs. A "yes" only means that this bound cannot say no.

use std::rc::Rc;

use super::{
    super::{
        Grid,
        grid::FULL_LIFE,
        rules::Clock,
        sets::{Set, has, members},
    },
    Memo, Watch,
    distances::{Legs, Row},
    tours::Tours,
};

/// The work, in jobs split up, after which it pays to tune a new table of tours.
const WORK_PER_TUNING: u32 = 10_000;
/// The work after which one question is given up, and answered with a yes.
const WORK_PER_QUESTION: u32 = 400_000;
/// The work between two looks at the limits.
const WORK_PER_LOOK: u32 = 1024;
const MOST_TABLES: usize = 24;
/// More ticks than any clock shows.
const ENDLESS: i16 = 2000;

/// What remains to be done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Job {
    /// Those to be brought to the booth alive.
    pub rescue: Set,
    /// Those to be picked up alive.
    pub collect: Set,
    pub pills: Set,
    pub load: u8,
    /// The least life among those carried who must arrive alive, or 0 if there are none.
    pub carried: u8,
}

impl Job {
    pub fn carried_life(&self) -> Option<i16> {
        (self.carried > 0).then_some(self.carried.into())
    }

    /// The least life among those who must still live, if anyone must.
    #[inline]
    fn due(&self, grid: &Grid) -> Option<i16> {
        let waiting = members(self.rescue | self.collect).next().map(|weakest| grid.life(weakest));
        waiting.into_iter().chain(self.carried_life()).min()
    }
}

/// How much earlier the clock would have to be, *or* how much higher the ceiling, to have a chance.
#[derive(Clone, Copy, Debug)]
struct Shortfall {
    elapsed: i16,
    ceiling: i16,
}

impl Shortfall {
    const HOPELESS: Self = Self { elapsed: ENDLESS, ceiling: ENDLESS };

    /// The ticks to spare if `life` must outlast `ticks` more.
    #[inline]
    fn check(clock: Clock, life: i16, ticks: i16) -> Result<i16, Self> {
        match clock.left(life) - ticks - 1 {
            spare @ 0.. => Ok(spare),
            lack if clock.ceiling < life - clock.elapsed => {
                Err(Self { ceiling: -lack, ..Self::HOPELESS })
            }
            lack => Err(Self { elapsed: -lack, ..Self::HOPELESS }),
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

/// A table of entries that grows to a limit. A new entry replaces whichever has its slot.
#[derive(Debug)]
struct Entries {
    slots: Vec<Entry>,
    added: usize,
    most: usize,
}

impl Entries {
    fn blank(slots: usize) -> Vec<Entry> {
        vec![Entry::new(Default::default()); slots]
    }

    fn slot(&self, (job, point, legs): (Job, u8, u32)) -> usize {
        let rest = u32::from_le_bytes([point, job.load, job.carried, 0]);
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
    entries: Entries,
    /// The first has no rewards and fits all legs. The others were tuned, the newest last.
    tables: Vec<Tours<'a>>,
    most_tables: usize,
    /// The table that was chosen for given legs and hostages.
    chosen: Memo<(u32, Set), usize>,
    options: Vec<Stop>,
    work_before_tuning: u32,
    watch: Watch,
    /// The jobs that have been split up.
    pub work: u64,
}

impl<'a> Router<'a> {
    /// `shortest` must be no longer than any legs that are asked about.
    pub fn new(grid: &'a Grid, shortest: Rc<Legs>, memory: usize, watch: Watch) -> Self {
        let most = memory / 2 / size_of::<Entry>();
        let entries = Entries { slots: Entries::blank(256), added: 0, most };
        let plain = Tours::new(grid, shortest);
        let most_tables = (memory / 4 / plain.bytes()).clamp(2, MOST_TABLES);
        let work_before_tuning = WORK_PER_TUNING / 4;
        Self {
            grid,
            entries,
            tables: vec![plain],
            most_tables,
            chosen: Memo::new(1 << 12),
            options: Vec::new(),
            work_before_tuning,
            watch,
            work: 0,
        }
    }

    /// Whether `job` may be possible from a cell whose distances are `from`.
    pub fn allows(&mut self, job: Job, clock: Clock, legs: &Rc<Legs>, from: &Row) -> bool {
        let Some(due) = job.due(self.grid) else { return true };
        let nearest = (0..legs.rows.len()).min_by_key(|&point| from[point]).unwrap_or_default();
        let mut work = self.work_before_tuning;
        for is_retry in [false, true] {
            let table = self.best_table(&job, nearest, legs);
            let mut question = Question {
                grid: self.grid,
                legs,
                tours: &self.tables[table],
                entries: &mut self.entries,
                options: &mut self.options,
                work,
                watch: &self.watch,
            };
            let verdict = question.split(job, due, clock, from);
            self.work += u64::from(work - question.work);
            if is_retry || question.work > 0 {
                self.work_before_tuning = if is_retry { WORK_PER_TUNING } else { question.work };
                return verdict.is_ok();
            }
            if self.watch.has_run_out() {
                break;
            }
            if self.tables.len() == self.most_tables {
                self.tables.remove(1);
            }
            self.tables.push(Tours::tuned(self.grid, Rc::clone(legs), &job, nearest));
            self.chosen.clear();
            work = WORK_PER_QUESTION;
        }
        true
    }

    /// The table that is valid for `legs` and is hardest on `job`, or was on one like it.
    fn best_table(&mut self, job: &Job, from: usize, legs: &Legs) -> usize {
        let key = (legs.id, job.rescue | job.collect);
        self.chosen.get(&key).unwrap_or_else(|| {
            let lateness = |&table: &usize| {
                let mut worst = i16::MIN;
                self.tables[table]
                    .demands(job, from, |life, ticks| worst = worst.max(ticks - life));
                worst
            };
            let valid =
                (0..self.tables.len()).filter(|&it| self.tables[it].legs.never_exceed(legs));
            let best = valid.max_by_key(lateness).unwrap_or(0);
            self.chosen.insert(key, best);
            best
        })
    }
}

/// A next stop, and how things stand after it.
#[derive(Clone, Copy, Debug)]
struct Stop {
    point: usize,
    job: Job,
    due: i16,
    clock: Clock,
    spare: i16,
}

struct Question<'a> {
    grid: &'a Grid,
    legs: &'a Legs,
    tours: &'a Tours<'a>,
    entries: &'a mut Entries,
    /// The stops that are open at each level of the recursion.
    options: &'a mut Vec<Stop>,
    /// When this runs out, everything counts as possible and nothing more is recorded.
    work: u32,
    watch: &'a Watch,
}

impl Question<'_> {
    fn recall_or_split(&mut self, stop: Stop) -> Result<(), Shortfall> {
        let Stop { point, job, due, clock, .. } = stop;
        let mut entry = self.entries.get((job, point as u8, self.legs.id));
        let elapsed = clock.elapsed - entry.fails.elapsed;
        let ceiling = entry.fails.ceiling - clock.ceiling;
        if elapsed > 0 && ceiling > 0 {
            return Err(Shortfall { elapsed, ceiling });
        }
        if self.work == 0 || clock.is_no_later_than(entry.succeeds) {
            return Ok(());
        }
        let must_stop = self.work.is_multiple_of(WORK_PER_LOOK) && self.watch.has_run_out();
        self.work = if must_stop { 0 } else { self.work - 1 };
        let verdict = self.split(job, due, clock, &self.legs.rows[point]);
        match verdict {
            Ok(()) if self.work == 0 => return verdict,
            Ok(()) => entry.succeeds = clock,
            Err(Shortfall { elapsed, ceiling }) => {
                entry.fails =
                    Clock { elapsed: clock.elapsed - elapsed, ceiling: clock.ceiling + ceiling };
            }
        }
        self.entries.put(entry);
        verdict
    }

    /// Tries each next stop, the one with the most time to spare first.
    fn split(&mut self, job: Job, due: i16, clock: Clock, from: &Row) -> Result<(), Shortfall> {
        let hostages = self.grid.hostages.len();
        let has_room = usize::from(job.load) < self.grid.capacity();
        let pickups = if has_room { job.rescue | job.collect } else { 0 };
        let booth = u64::from(job.load > 0) << (self.legs.rows.len() - 1);
        let base = self.options.len();
        let mut least = Shortfall::HOPELESS;
        for point in members(u64::from(pickups) | u64::from(job.pills) << hostages | booth) {
            match self.stop_at(point, from[point].into(), job, due, clock) {
                Ok(Some(stop)) => self.options.push(stop),
                Ok(None) => {
                    self.options.truncate(base);
                    return Ok(());
                }
                Err(shortfall) => least = least.min(shortfall),
            }
        }
        self.options[base..].sort_unstable_by_key(|stop| (stop.spare, !from[stop.point]));
        while self.options.len() > base
            && let Some(stop) = self.options.pop()
        {
            let Err(mut shortfall) = self.recall_or_split(stop) else {
                self.options.truncate(base);
                return Ok(());
            };
            if stop.clock.ceiling + shortfall.ceiling > FULL_LIFE {
                shortfall.ceiling = ENDLESS;
            }
            least = least.min(shortfall);
        }
        Err(least)
    }

    /// The stop at `point`, or `None` if it ends the job.
    #[inline]
    fn stop_at(
        &self,
        point: usize,
        walk: i16,
        mut job: Job,
        due: i16,
        clock: Clock,
    ) -> Result<Option<Stop>, Shortfall> {
        Shortfall::check(clock, due, walk)?;
        let hostages = self.grid.hostages.len();
        let clock = if point < hostages {
            if has(job.rescue, point) {
                let life = self.grid.life(point);
                job.carried = job.carried_life().map_or(life, |least| least.min(life)) as u8;
            }
            job.rescue &= !(1 << point);
            job.collect &= !(1 << point);
            job.load += 1;
            clock.after(walk + 1)
        } else if point + 1 == self.legs.rows.len() {
            (job.load, job.carried) = (0, 0);
            clock.after(walk + 1)
        } else {
            job.pills ^= 1 << (point - hostages);
            clock.after(walk).after_pill()
        };
        let Some(due) = job.due(self.grid) else { return Ok(None) };
        let (mut latest, mut longest) = (-ENDLESS, -ENDLESS);
        self.tours.demands(&job, point, |life, ticks| {
            (latest, longest) = (latest.max(ticks - life), longest.max(ticks));
        });
        let by_lives = Shortfall::check(Clock { ceiling: ENDLESS, ..clock }, 0, latest)?;
        let by_ceiling = Shortfall::check(clock, ENDLESS, longest)?;
        Ok(Some(Stop { point, job, due, clock, spare: by_lives.min(by_ceiling) }))
    }
}
