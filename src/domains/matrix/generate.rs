//! Random grids.

use super::grid::{Cell, Grid, Hostage, Listing};
use crate::domains::random::Random;

/// A random grid. The same seed always gives the same one, which need not be solvable.
///
/// It has sides of 5 to 15, a capacity of 1 to 4, 3 to 10 hostages with damage 1 to 99, no more
/// pills than hostages, up to 5 pairs of pads, and agents on up to 40% of the cells that are left.
///
/// ```
/// use heurist::domains::matrix::gen_grid;
///
/// assert_eq!(gen_grid(7), gen_grid(7));
/// assert!((3..=10).contains(&gen_grid(7).hostages().len()));
/// ```
#[must_use]
pub fn gen_grid(seed: u64) -> Grid {
    let mut random = Random::new(seed);
    let (rows, columns) = (random.between(5, 15) as u16, random.between(5, 15) as u16);
    let capacity = random.between(1, 4) as u16;
    let mut free: Vec<Cell> = (0..rows * columns).collect();
    random.shuffle(&mut free);
    let mut free = free.into_iter();

    let hostage = |cell, random: &mut Random| Hostage { cell, damage: random.between(1, 99) as u8 };
    let ends: Vec<_> = free.by_ref().take(2).collect();
    let count = random.between(3, 10);
    let hostages = free.by_ref().take(count).map(|cell| hostage(cell, &mut random)).collect();
    let pills = free.by_ref().take(random.between(0, count)).collect();
    let pairs = random.between(0, (free.len() / 2).min(5));
    let pads: Vec<_> = free.by_ref().take(2 * pairs).collect();
    let pads = pads.chunks(2).flat_map(|pair| [(pair[0], pair[1]), (pair[1], pair[0])]).collect();
    let count = random.between(0, free.len() * 2 / 5);
    let agents = free.take(count).collect();
    let (neo, booth) = (ends[0], ends[1]);
    Grid::new(Listing { rows, columns, capacity, neo, booth, agents, pills, pads, hostages })
}
