//! A move table for pattern databases that rank the occupied cells and the tokens' order apart.

use crate::precomputed::Placements;

/// The most tokens in an order. Their orders are numbered by a `u16`.
pub(super) const MAX_TOKENS: usize = 8;

/// The place of `cell` among the `occupied` cells, which are a bit each.
pub(super) fn place(occupied: u64, cell: usize) -> usize {
    (occupied & ((1 << cell) - 1)).count_ones() as usize
}

/// What each of `orders` becomes when the piece on the `from`th of `places` occupied cells moves,
/// and is then on the `to`th. The entry is at `(from * places + to) * orders.count() + order`.
pub(super) fn reorderings(orders: Placements, places: usize) -> Vec<u16> {
    let mut table = vec![0; places * places * orders.count()];
    for order in 0..orders.count() {
        let mut before = [0; MAX_TOKENS];
        orders.unrank(order, &mut before);
        for row in 0..places * places {
            let (from, to) = ((row / places) as u8, (row % places) as u8);
            let after = before.map(|place| {
                let without = place - u8::from(place > from);
                if place == from { to } else { without + u8::from(without >= to) }
            });
            table[row * orders.count() + order] = orders.rank(&after) as u16;
        }
    }
    table
}
