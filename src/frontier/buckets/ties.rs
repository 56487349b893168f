//! Sorting the entries of one key by their ties.

use alloc::vec::Vec;
use core::{cmp::Reverse, mem};

const DIGIT_BITS: u32 = 6;
const DIGITS: usize = 1 << DIGIT_BITS;
/// From this many entries, two passes of counting are quicker than comparing.
const COUNTED_FROM: usize = 48;

/// Sorts words by their high halves, the lowest last. It ignores the nodes in the low halves, so
/// that equal ties take a single pass.
#[inline(never)]
pub(super) fn sort_ties(entries: &mut Vec<u64>) {
    let tie = |entry: &u64| (entry >> 32) as u32;
    // A list gives the newest entry first, and it should be taken first.
    entries.reverse();
    let len = entries.len();
    if len >= COUNTED_FROM {
        let (lowest, highest) = entries
            .iter()
            .map(tie)
            .fold((u32::MAX, 0), |(low, high), tie| (low.min(tie), high.max(tie)));
        if lowest == highest {
            return;
        }
        if highest - lowest < DIGITS.pow(2) as u32 {
            entries.resize(2 * len, 0);
            let (sorted, spare) = entries.split_at_mut(len);
            sort_by_digit(sorted, spare, |entry| highest - tie(entry));
            sort_by_digit(spare, sorted, |entry| (highest - tie(entry)) >> DIGIT_BITS);
            return entries.truncate(len);
        }
    }
    entries.sort_unstable_by_key(|entry| Reverse(tie(entry)));
}

/// Copies entries in the order of their `number`'s last digit, and keeps that of equal ones.
#[inline]
fn sort_by_digit(from: &[u64], to: &mut [u64], number: impl Fn(&u64) -> u32) {
    let digit = |entry| number(entry) as usize % DIGITS;
    let mut places = [0; DIGITS];
    from.iter().for_each(|entry| places[digit(entry)] += 1);
    places.iter_mut().fold(0, |before, place| before + mem::replace(place, before));
    for entry in from {
        let place = &mut places[digit(entry)];
        to[*place] = *entry;
        *place += 1;
    }
}
