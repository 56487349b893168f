//! The default hasher, on keys with the patterns that states have.

use std::hash::{BuildHasher, Hash};

use heurist::store::Mixed;
use rand_xoshiro::{
    SplitMix64,
    rand_core::{Rng, SeedableRng},
};

const KEYS: u64 = 1 << 18;

/// How many groups from home the keys end up on average, in a table like the store's at its
/// fullest: the high bits choose a group of eight slots, and three slots in four are taken.
fn mean_displacement<K: Hash>(keys: impl Iterator<Item = K>) -> f64 {
    let groups = KEYS / 6;
    let mut at_home = vec![0_u64; groups as usize];
    for key in keys {
        let hash = <Mixed>::default().hash_one(key);
        at_home[(((hash >> 32) * groups) >> 32) as usize] += 1;
    }
    let passed_on = at_home.iter().scan(0, |excess, count| {
        *excess = u64::saturating_sub(*excess + count, 8);
        Some(*excess)
    });
    passed_on.sum::<u64>() as f64 / KEYS as f64
}

/// The `n`th ordering of sixteen tiles, four bits each.
fn packed_board(mut n: u64) -> u64 {
    let mut tiles: [u64; 16] = std::array::from_fn(|tile| tile as u64);
    for place in 0..16 {
        let choices = 16 - place as u64;
        tiles.swap(place, place + (n % choices) as usize);
        n /= choices;
    }
    tiles.iter().fold(0, |board, tile| board << 4 | tile)
}

#[test]
fn patterned_keys_probe_no_further_than_random_ones() {
    let mut random = SplitMix64::seed_from_u64(1);
    let allowed = 1.1 * mean_displacement((0..KEYS).map(|_| random.next_u64()));
    assert!(allowed < 0.2);
    assert!(mean_displacement((0..KEYS).map(packed_board)) < allowed);
    assert!(mean_displacement((0..KEYS).map(|n| (n as i32 >> 9, n as i32 & 511))) < allowed);
    for shift in (0..=44).step_by(4) {
        let found = mean_displacement((0..KEYS).map(|n| n << shift));
        assert!(found < allowed, "{found} for keys shifted by {shift}");
    }
}
