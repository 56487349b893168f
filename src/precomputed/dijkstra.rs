//! The distance of every state of an abstraction from its goals.
//!
//! This is Dijkstra's algorithm, a whole level of equally distant states at a time. A large level
//! is a bit for each state. Scattered writes then touch only that bitmap, which is small enough to
//! stay in the cache, while the table itself is filled in order, a chunk for each thread.

use alloc::{collections::BTreeMap, vec::Vec};
use core::{
    cmp::Ordering,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

use super::{
    Abstraction, BuildError,
    job::{Job, filled},
};
use crate::cost::Cost;

const WORD: usize = usize::BITS as usize;
/// The words of a bitmap that one thread takes at a time.
const CHUNK: usize = 64;
/// About how many expansions lie between two checks of the limits.
const BITMAP_BATCH: usize = 1 << 16;
const LIST_BATCH: usize = 1 << 10;

/// Each state's distance, and [`Cost::INFINITY`] where no goal can be reached.
pub(super) fn distances<A: Abstraction + Sync>(
    abstraction: &A,
    job: &mut Job<'_>,
) -> Result<Vec<A::Cost>, BuildError> {
    let size = abstraction.size();
    let words = size.div_ceil(WORD);
    let fixed_bytes = size.saturating_mul(size_of::<A::Cost>()).saturating_add(size / 4);
    job.check(0, fixed_bytes)?;
    let mut search = Dijkstra {
        abstraction,
        distances: filled(size, || A::Cost::INFINITY)?,
        settled: filled(words, || 0)?,
        open: OpenList { size, levels: BTreeMap::new(), bytes: 0 },
        unsettled: size,
        fixed_bytes,
    };
    let mut steps = Vec::new();
    abstraction.goals(|goal| steps.push((A::Cost::ZERO, goal)));
    search.open.extend(steps)?;
    while let Some((distance, level)) = search.open.pop() {
        let unsettled = search.unsettled;
        match level {
            Level::List(list) => search.settle_list(distance, &list, job)?,
            Level::Bitmap(bitmap) => search.settle_bitmap(distance, &bitmap, job)?,
        }
        // A sum that overflows is infinite. That is an error only if it is the best path to a state.
        if distance >= A::Cost::INFINITY && search.unsettled < unsettled {
            return Err(BuildError::Overflow);
        }
    }
    job.advance(search.unsettled);
    Ok(search.distances)
}

struct Dijkstra<'a, A: Abstraction> {
    abstraction: &'a A,
    distances: Vec<A::Cost>,
    /// A bit for each state whose distance is final.
    settled: Vec<usize>,
    open: OpenList<A::Cost>,
    unsettled: usize,
    /// The table, `settled`, and the level that is being settled.
    fixed_bytes: usize,
}

impl<A: Abstraction + Sync> Dijkstra<'_, A> {
    fn settle_list(
        &mut self,
        distance: A::Cost,
        list: &[usize],
        job: &mut Job<'_>,
    ) -> Result<(), BuildError> {
        for batch in list.chunks(LIST_BATCH) {
            let mut expansions = Expansions::default();
            for &index in batch {
                let (word, bit) = (&mut self.settled[index / WORD], 1 << (index % WORD));
                if *word & bit == 0 {
                    *word |= bit;
                    self.distances[index] = distance;
                    expansions.expand(self.abstraction, index, distance, &[]);
                }
            }
            self.insert(expansions, job)?;
        }
        Ok(())
    }

    fn settle_bitmap(
        &mut self,
        distance: A::Cost,
        bitmap: &[AtomicUsize],
        job: &mut Job<'_>,
    ) -> Result<(), BuildError> {
        let (mut start, mut chunks) = (0, 1);
        while start < bitmap.len() {
            let end = bitmap.len().min(start + chunks * CHUNK);
            let batch = Batch {
                abstraction: self.abstraction,
                distance,
                bitmap,
                first_word: start,
                targets: self.open.bitmaps(),
            };
            let settled = &mut self.settled[start..end];
            let expansions = batch.run(settled, &mut self.distances[start * WORD..], job);
            // The next batch aims at `BITMAP_BATCH` expansions, and at most doubles in length.
            chunks = (chunks * BITMAP_BATCH / expansions.expanded.max(1))
                .clamp(1, (2 * chunks).min(512));
            start = end;
            self.insert(expansions, job)?;
        }
        Ok(())
    }

    fn insert(
        &mut self,
        expansions: Expansions<A::Cost>,
        job: &mut Job<'_>,
    ) -> Result<(), BuildError> {
        self.unsettled -= expansions.expanded;
        self.open.extend(expansions.steps)?;
        job.advance(expansions.expanded);
        job.check(expansions.expanded, self.fixed_bytes + self.open.bytes)
    }
}

/// A level of the open list that threads can add to, with its distance.
type Target<'a, C> = (C, &'a [AtomicUsize]);

/// A range of words in the bitmap of the level that is being settled.
struct Batch<'a, A: Abstraction> {
    abstraction: &'a A,
    distance: A::Cost,
    bitmap: &'a [AtomicUsize],
    first_word: usize,
    targets: Vec<Target<'a, A::Cost>>,
}

impl<A: Abstraction + Sync> Batch<'_, A> {
    /// Both slices begin at the batch's first word, and `settled` ends with its last.
    #[cfg_attr(not(feature = "parallel"), allow(unused_variables))]
    fn run(
        &self,
        settled: &mut [usize],
        table: &mut [A::Cost],
        job: &Job<'_>,
    ) -> Expansions<A::Cost> {
        #[cfg(feature = "parallel")]
        if job.builder.parallel {
            use rayon::prelude::*;
            let chunks = settled.par_chunks_mut(CHUNK).zip(table.par_chunks_mut(CHUNK * WORD));
            return chunks
                .enumerate()
                .map(|(chunk, (settled, table))| self.settle(chunk * CHUNK, settled, table))
                .reduce(Expansions::default, Expansions::join);
        }
        self.settle(0, settled, table)
    }

    fn settle(
        &self,
        skip: usize,
        settled: &mut [usize],
        table: &mut [A::Cost],
    ) -> Expansions<A::Cost> {
        let mut expansions = Expansions::default();
        let words = settled.iter_mut().zip(table.chunks_mut(WORD));
        for (word, (settled, entries)) in (self.first_word + skip..).zip(words) {
            let mut fresh = self.bitmap[word].load(Relaxed) & !*settled;
            *settled |= fresh;
            while fresh != 0 {
                let bit = fresh.trailing_zeros() as usize;
                fresh &= fresh - 1;
                entries[bit] = self.distance;
                expansions.expand(
                    self.abstraction,
                    word * WORD + bit,
                    self.distance,
                    &self.targets,
                );
            }
        }
        expansions
    }
}

/// The result of some expansions, apart from the bits that they set in bitmaps.
struct Expansions<C> {
    expanded: usize,
    /// The distances and states that no bitmap took. They have not been validated yet.
    steps: Vec<(C, usize)>,
}

impl<C> Default for Expansions<C> {
    fn default() -> Self {
        Self { expanded: 0, steps: Vec::new() }
    }
}

impl<C: Cost> Expansions<C> {
    #[inline]
    fn expand<A>(&mut self, abstraction: &A, index: usize, distance: C, targets: &[Target<'_, C>])
    where
        A: Abstraction<Cost = C>,
    {
        self.expanded += 1;
        let size = abstraction.size();
        abstraction.predecessors(index, |earlier, cost| {
            if cost >= C::INFINITY {
                return;
            }
            // An invalid cost is passed on as it is, so that `OpenList::extend` refuses it.
            let total = if cost.is_valid() { distance.plus(cost) } else { cost };
            match targets.iter().find(|(level, _)| *level == total) {
                Some((_, bitmap)) if earlier < size => mark(bitmap, earlier),
                _ => self.steps.push((total, earlier)),
            }
        });
    }

    #[cfg(feature = "parallel")]
    fn join(mut self, mut other: Self) -> Self {
        self.expanded += other.expanded;
        self.steps.append(&mut other.steps);
        self
    }
}

#[inline]
fn mark(bitmap: &[AtomicUsize], index: usize) {
    let (word, bit) = (&bitmap[index / WORD], 1 << (index % WORD));
    // Most states are reached several times, and a read is cheaper than a locked write.
    if word.load(Relaxed) & bit == 0 {
        word.fetch_or(bit, Relaxed);
    }
}

/// The states that were reached at one distance. Some are settled already.
enum Level {
    List(Vec<usize>),
    Bitmap(Vec<AtomicUsize>),
}

impl Level {
    fn bytes(&self) -> usize {
        match self {
            Self::List(list) => list.capacity() * size_of::<usize>(),
            Self::Bitmap(bitmap) => size_of_val(&bitmap[..]),
        }
    }

    fn insert(&mut self, index: usize, size: usize) -> Result<(), BuildError> {
        match self {
            Self::Bitmap(bitmap) => mark(bitmap, index),
            Self::List(list) if list.len() < LIST_BATCH.max(size / 512) => list.push(index),
            Self::List(list) => {
                let bitmap = filled(size.div_ceil(WORD), AtomicUsize::default)?;
                list.iter().chain([&index]).for_each(|&each| mark(&bitmap, each));
                *self = Self::Bitmap(bitmap);
            }
        }
        Ok(())
    }
}

/// The levels that have not been settled yet, by distance.
struct OpenList<C> {
    size: usize,
    levels: BTreeMap<OrderedCost<C>, Level>,
    bytes: usize,
}

impl<C: Cost> OpenList<C> {
    fn extend(&mut self, steps: Vec<(C, usize)>) -> Result<(), BuildError> {
        for (distance, index) in steps {
            if !distance.is_valid() {
                return Err(BuildError::InvalidCost);
            }
            if index >= self.size {
                return Err(BuildError::IndexOutOfRange);
            }
            let level = self.levels.entry(OrderedCost(distance)).or_insert(Level::List(Vec::new()));
            self.bytes -= level.bytes();
            level.insert(index, self.size)?;
            self.bytes += level.bytes();
        }
        Ok(())
    }

    fn pop(&mut self) -> Option<(C, Level)> {
        let (OrderedCost(distance), level) = self.levels.pop_first()?;
        self.bytes -= level.bytes();
        Some((distance, level))
    }

    /// The bitmaps among the nearest levels. They must be few, since each step looks through them.
    fn bitmaps(&self) -> Vec<Target<'_, C>> {
        let nearest = self.levels.iter().take(16);
        nearest
            .filter_map(|(&OrderedCost(distance), level)| match level {
                Level::Bitmap(bitmap) => Some((distance, &bitmap[..])),
                Level::List(_) => None,
            })
            .collect()
    }
}

/// A cost that is not NaN, and so has a total order.
#[derive(PartialEq)]
struct OrderedCost<C>(C);

impl<C: Cost> Eq for OrderedCost<C> {}

impl<C: Cost> PartialOrd for OrderedCost<C> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<C: Cost> Ord for OrderedCost<C> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.partial_cmp(&other.0).unwrap_or(Ordering::Equal)
    }
}
