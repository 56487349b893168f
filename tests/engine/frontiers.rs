//! The frontiers on their own, against the standard library's collections.

use std::collections::{BTreeSet, VecDeque};

use heurist::frontier::{Buckets, Fifo, Frontier, NodeId, Priority};
use rand_xoshiro::{
    SplitMix64,
    rand_core::{Rng, SeedableRng},
};

/// Mixes pushes and pops, with keys drawn around the one taken last, against a sorted set.
fn agrees_with_a_sorted_set(next_key: fn(u64, u64) -> u64, ties: u64) {
    let mut random = SplitMix64::seed_from_u64(7);
    let mut buckets = Buckets::<u64>::new();
    for size in [10, 300, 40_000, 700, 100] {
        let (mut priorities, mut expected, mut taken) = (Vec::new(), BTreeSet::new(), 0);
        for turn in 0..3 * size {
            if turn < size || (turn < 2 * size && random.next_u64() % 2 == 0) {
                let key = next_key(taken, random.next_u64());
                let priority = Priority::new(key, (random.next_u64() % ties) as u32);
                expected.insert((priority, priorities.len()));
                buckets.push(NodeId::new(priorities.len() as u32), priority);
                priorities.push(priority);
            }
            if turn >= size || turn % 3 == 0 {
                let lowest = expected.first().map(|&(priority, _)| priority);
                let node = buckets.pop().map(NodeId::index);
                assert_eq!(node.map(|node| priorities[node]), lowest);
                if let Some(node) = node {
                    assert!(expected.remove(&(priorities[node], node)));
                    taken = priorities[node].key();
                }
            }
            assert_eq!(buckets.len(), expected.len());
        }
        assert!(buckets.bytes() < 1 << 23);
        buckets.push(NodeId::new(0), Priority::new(u64::MAX, 0));
        buckets.clear();
    }
}

#[test]
fn sorts_small_keys() {
    agrees_with_a_sorted_set(|taken, random| taken + random % 3, 20);
    agrees_with_a_sorted_set(|_, random| random % 40, 1);
}

#[test]
fn sorts_keys_on_both_sides_of_the_bucket_array() {
    agrees_with_a_sorted_set(|_, random| random % 700, 200);
}

#[test]
fn sorts_priorities_on_both_sides_of_the_tournament() {
    const EDGE: u64 = u32::MAX as u64;
    agrees_with_a_sorted_set(|_, random| EDGE - 1 - random % 5, 1 << 22);
    agrees_with_a_sorted_set(|_, random| EDGE + 1 - random % 200, 2);
    agrees_with_a_sorted_set(|_, random| random % 3, (1 << 22) + (1 << 15));
}

#[test]
fn sorts_many_ties_of_one_key() {
    for ties in [2, 64, 4096, 4097, 5000] {
        agrees_with_a_sorted_set(|taken, random| taken.max(1000) + 1 + random % 9, ties);
    }
}

#[test]
fn without_ties_the_newest_of_equals_is_taken_first() {
    let mut buckets = Buckets::<u32>::new();
    let mut push_and_pop = |nodes: core::ops::Range<u32>| {
        nodes.for_each(|node| buckets.push(NodeId::new(node), Priority::new(5, 0)));
        buckets.pop().map(NodeId::index)
    };
    let taken = [0..3, 3..5, 5..5, 5..5].map(&mut push_and_pop);
    assert_eq!(taken, [2, 4, 3, 1].map(Some));
}

#[test]
fn sorts_huge_and_sparse_keys() {
    agrees_with_a_sorted_set(|_, random| random >> (random % 64), 3);
    agrees_with_a_sorted_set(|_, random| u64::MAX - random % 3, 1 << 32);
    agrees_with_a_sorted_set(|taken, random| taken + random % (1 << 40), 3);
    agrees_with_a_sorted_set(|taken, random| (taken + random % 5000).saturating_sub(99), 9);
}

fn agrees_with_a_plain_queue(mut fifo: impl Frontier<u32>, pops_in_ten: u64) {
    let mut random = SplitMix64::seed_from_u64(3);
    for _ in 0..20 {
        let (mut expected, mut fresh) = (VecDeque::new(), 0..);
        for _ in 0..500 {
            let node = match random.next_u64() % 10 {
                roll if roll < pops_in_ten => {
                    assert_eq!(fifo.pop(), expected.pop_front());
                    continue;
                }
                9 => NodeId::new(random.next_u32() % (fresh.start + 1)),
                _ => NodeId::new(fresh.next().unwrap()),
            };
            fifo.push(node, Priority::new(0_u32, 0));
            expected.push_back(node);
            assert_eq!(fifo.len(), expected.len());
        }
        fifo.clear();
    }
}

#[test]
fn new_and_reopened_nodes_come_out_as_they_went_in() {
    for pops_in_ten in [2, 5, 7] {
        agrees_with_a_plain_queue(Fifo::new(), pops_in_ten);
    }
}

#[test]
fn consecutive_nodes_take_no_memory() {
    let mut fifo = Fifo::new();
    (0..1000).for_each(|node| fifo.push(NodeId::new(node), Priority::new(0_u32, 0)));
    assert_eq!((Frontier::<u32>::len(&fifo), Frontier::<u32>::bytes(&fifo)), (1000, 0));
}
