//! Random grids.

use super::grid::{Cell, Grid, Hostage, Listing};
use crate::domains::{ParseError, ParseErrorKind, random::Random};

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
    generate(seed, |free, random| random.between(0, free * 2 / 5))
}

/// The grid of [`gen_grid`], but with agents on the share `density` of the cells that are left.
///
/// # Errors
///
/// If `density` is not from 0 to 1.
///
/// ```
/// use heurist::domains::matrix::{gen_grid, gen_grid_with_density};
///
/// let crowded = gen_grid_with_density(7, 0.9)?;
/// assert!(crowded.agents().len() > gen_grid(7).agents().len());
/// assert!(crowded.hostages().eq(gen_grid(7).hostages()));
/// # Ok::<(), heurist::domains::ParseError>(())
/// ```
pub fn gen_grid_with_density(seed: u64, density: f64) -> Result<Grid, ParseError> {
    if !(0.0..=1.0).contains(&density) {
        return Err(ParseError::new(ParseErrorKind::OutOfRange, "a density from 0 to 1", density));
    }
    Ok(generate(seed, |free, _| (density * free as f64).round() as usize))
}

/// `agents_on` says how many of so many free cells get an agent.
fn generate(seed: u64, agents_on: impl FnOnce(usize, &mut Random) -> usize) -> Grid {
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
    let count = agents_on(free.len(), &mut random);
    let agents = free.take(count).collect();
    let (neo, booth) = (ends[0], ends[1]);
    Grid::new(Listing { rows, columns, capacity, neo, booth, agents, pills, pads, hostages })
}
