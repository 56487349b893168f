//! Small random grids on which the fine points of the rules matter.

use heurist::domains::matrix::Grid;
use rand_xoshiro::{
    Xoshiro256PlusPlus,
    rand_core::{Rng, SeedableRng},
};

/// A grid of at most `most_cells` cells, rich in dying hostages, pills and pads. One in three is a
/// corridor, where walks are long enough for the healthy to die and agents cannot be avoided.
pub fn small(seed: u64, most_cells: usize) -> Grid {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut below = |bound: usize| (random.next_u64() % bound as u64) as usize;
    let rows = [1, 2, 3, 3, 4, 4][below(6)];
    let columns = (most_cells / rows - below(2)).max(3);
    let mut free = shuffled_cells(rows, columns, &mut below);
    let mut take = |count: usize| free.split_off(free.len().saturating_sub(count));

    let ends = take(2).join(";");
    let mut hostages = take(1 + below(4));
    for hostage in &mut hostages {
        let damage = [90 + below(10), 90 + below(10), 60 + below(40), below(100), below(20)];
        *hostage += &format!(",{}", damage[below(5)]);
    }
    let pills = take(below(4)).join(",");
    let pads = both_ways(&take(2 * below(3)));
    let agents = take(below(most_cells / 2)).join(",");
    let (capacity, hostages) = (1 + below(2), hostages.join(","));
    format!("{rows},{columns};{capacity};{ends};{agents};{pills};{pads};{hostages}")
        .parse()
        .unwrap()
}

/// A grid so full of agents and of hostages about to turn that Neo often lacks the health for it.
pub fn walled(seed: u64) -> Grid {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut below = |bound: usize| (random.next_u64() % bound as u64) as usize;
    let (rows, columns) = [(2, 10), (3, 7), (3, 8), (4, 6), (5, 5)][below(5)];
    let mut free = shuffled_cells(rows, columns, &mut below);
    let mut take = |count: usize| free.split_off(free.len().saturating_sub(count));

    let ends = take(2).join(";");
    let mut hostages = take(2 + below(5));
    for hostage in &mut hostages {
        let damage = [98, 92 + below(8), 80 + below(20), 60 + below(40)];
        *hostage += &format!(",{}", damage[below(4)]);
    }
    let pills = take(below(3)).join(",");
    let pads = both_ways(&take(2 * below(2)));
    let agents = take(rows * columns / 4 + below(rows * columns / 4)).join(",");
    let (capacity, hostages) = (1 + below(2), hostages.join(","));
    format!("{rows},{columns};{capacity};{ends};{agents};{pills};{pads};{hostages}")
        .parse()
        .unwrap()
}

fn shuffled_cells(
    rows: usize,
    columns: usize,
    mut below: impl FnMut(usize) -> usize,
) -> Vec<String> {
    let mut cells: Vec<_> =
        (0..rows * columns).map(|it| format!("{},{}", it / columns, it % columns)).collect();
    (1..cells.len()).for_each(|last| cells.swap(last, below(last + 1)));
    cells
}

/// The pad list that pairs up `cells`.
fn both_ways(cells: &[String]) -> String {
    let pairs = cells.chunks_exact(2).map(|it| format!("{0},{1},{1},{0}", it[0], it[1]));
    pairs.collect::<Vec<_>>().join(",")
}
