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
    let mut sweep = Sweep {
        abstraction,
        distances: filled(size, || A::Cost::INFINITY)?,
        settled: filled(words, || 0)?,
        pending: Pending { size, levels: BTreeMap::new(), bytes: 0 },
        unsettled: size,
        fixed_bytes,
    };
    let mut steps = Vec::new();
    abstraction.goals(|goal| steps.push((A::Cost::ZERO, goal)));
    sweep.pending.extend(steps)?;
    while let Some((distance, level)) = sweep.pending.pop() {
        let unsettled = sweep.unsettled;
        match level {
            Level::List(list) => sweep.settle_list(distance, &list, job)?,
            Level::Bitmap(bitmap) => sweep.settle_bitmap(distance, &bitmap, job)?,
        }
        // Sums that overflow are filed under infinity. They matter only if nothing else got there.
        if distance >= A::Cost::INFINITY && sweep.unsettled < unsettled {
            return Err(BuildError::Overflow);
        }
    }
    job.advance(sweep.unsettled);
    Ok(sweep.distances)
}

struct Sweep<'a, A: Abstraction> {
    abstraction: &'a A,
    distances: Vec<A::Cost>,
    /// A bit for each state whose distance is final.
    settled: Vec<usize>,
    pending: Pending<A::Cost>,
    unsettled: usize,
    /// The table, `settled`, and the level in hand.
    fixed_bytes: usize,
}

impl<A: Abstraction + Sync> Sweep<'_, A> {
    fn settle_list(
        &mut self,
        distance: A::Cost,
        list: &[usize],
        job: &mut Job<'_>,
    ) -> Result<(), BuildError> {
        for batch in list.chunks(LIST_BATCH) {
            let mut found = Found::default();
            for &index in batch {
                let (word, bit) = (&mut self.settled[index / WORD], 1 << (index % WORD));
                if *word & bit == 0 {
                    *word |= bit;
                    self.distances[index] = distance;
                    found.expand(self.abstraction, index, distance, &[]);
                }
            }
            self.absorb(found, job)?;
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
                targets: self.pending.bitmaps(),
            };
            let settled = &mut self.settled[start..end];
            let found = batch.run(settled, &mut self.distances[start * WORD..], job);
            chunks =
                (chunks * BITMAP_BATCH / found.expanded.max(1)).clamp(1, (2 * chunks).min(512));
            start = end;
            self.absorb(found, job)?;
        }
        Ok(())
    }

    fn absorb(&mut self, found: Found<A::Cost>, job: &mut Job<'_>) -> Result<(), BuildError> {
        self.unsettled -= found.expanded;
        self.pending.extend(found.steps)?;
        job.advance(found.expanded);
        job.check(found.expanded, self.fixed_bytes + self.pending.bytes)
    }
}

/// A pending level that threads can add to, with its distance.
type Target<'a, C> = (C, &'a [AtomicUsize]);

/// A stretch of the level in hand.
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
    fn run(&self, settled: &mut [usize], table: &mut [A::Cost], job: &Job<'_>) -> Found<A::Cost> {
        #[cfg(feature = "parallel")]
        if job.builder.parallel {
            use rayon::prelude::*;
            let chunks = settled.par_chunks_mut(CHUNK).zip(table.par_chunks_mut(CHUNK * WORD));
            return chunks
                .enumerate()
                .map(|(chunk, (settled, table))| self.settle(chunk * CHUNK, settled, table))
                .reduce(Found::default, Found::join);
        }
        self.settle(0, settled, table)
    }

    fn settle(&self, skip: usize, settled: &mut [usize], table: &mut [A::Cost]) -> Found<A::Cost> {
        let mut found = Found::default();
        let words = settled.iter_mut().zip(table.chunks_mut(WORD));
        for (word, (settled, entries)) in (self.first_word + skip..).zip(words) {
            let mut fresh = self.bitmap[word].load(Relaxed) & !*settled;
            *settled |= fresh;
            while fresh != 0 {
                let bit = fresh.trailing_zeros() as usize;
                fresh &= fresh - 1;
                entries[bit] = self.distance;
                found.expand(self.abstraction, word * WORD + bit, self.distance, &self.targets);
            }
        }
        found
    }
}

/// What some expansions gave, besides the bits that they set.
struct Found<C> {
    expanded: usize,
    /// Distances and states, unchecked.
    steps: Vec<(C, usize)>,
}

impl<C> Default for Found<C> {
    fn default() -> Self {
        Self { expanded: 0, steps: Vec::new() }
    }
}

impl<C: Cost> Found<C> {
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
            // An invalid cost is passed on as it is, to be refused with the other faults.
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

/// The levels that wait, nearest first.
struct Pending<C> {
    size: usize,
    levels: BTreeMap<Valid<C>, Level>,
    bytes: usize,
}

impl<C: Cost> Pending<C> {
    fn extend(&mut self, steps: Vec<(C, usize)>) -> Result<(), BuildError> {
        for (distance, index) in steps {
            if !distance.is_valid() {
                return Err(BuildError::InvalidCost);
            }
            if index >= self.size {
                return Err(BuildError::IndexOutOfRange);
            }
            let level = self.levels.entry(Valid(distance)).or_insert(Level::List(Vec::new()));
            self.bytes -= level.bytes();
            level.insert(index, self.size)?;
            self.bytes += level.bytes();
        }
        Ok(())
    }

    fn pop(&mut self) -> Option<(C, Level)> {
        let (Valid(distance), level) = self.levels.pop_first()?;
        self.bytes -= level.bytes();
        Some((distance, level))
    }

    /// The bitmaps among the nearest levels: few, since each step looks through them.
    fn bitmaps(&self) -> Vec<Target<'_, C>> {
        let nearest = self.levels.iter().take(16);
        nearest
            .filter_map(|(&Valid(distance), level)| match level {
                Level::Bitmap(bitmap) => Some((distance, &bitmap[..])),
                Level::List(_) => None,
            })
            .collect()
    }
}

/// A cost that is not NaN, and so has a total order.
#[derive(PartialEq)]
struct Valid<C>(C);

impl<C: Cost> Eq for Valid<C> {}

impl<C: Cost> PartialOrd for Valid<C> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<C: Cost> Ord for Valid<C> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.partial_cmp(&other.0).unwrap_or(Ordering::Equal)
    }
}
