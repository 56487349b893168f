//! The numberings are bijections, in the order that they state.

use heurist::precomputed::{Placements, Subsets};

#[test]
fn placements_are_numbered_in_lexicographic_order() {
    for (cells, tokens) in [(0_u8, 0), (1, 1), (5, 5), (7, 3), (64, 2)] {
        let mut all = vec![Vec::new()];
        for _ in 0..tokens {
            let longer = all.iter().flat_map(|head| {
                (0..cells)
                    .filter(|cell| !head.contains(cell))
                    .map(|cell| [head, &[cell][..]].concat())
            });
            all = longer.collect();
        }
        let placements = Placements::new(cells.into(), tokens).unwrap();
        assert_eq!(placements.count(), all.len());
        for (rank, placement) in all.iter().enumerate() {
            let mut read = vec![0; tokens];
            placements.unrank(rank, &mut read);
            assert_eq!((placements.rank(placement), &read), (rank, placement));
        }
    }
}

#[test]
fn subsets_are_numbered_in_ascending_order() {
    for (cells, tokens) in [(0, 0), (4, 0), (6, 6), (13, 9), (16, 8)] {
        let all: Vec<_> = (0..1_u64 << cells).filter(|set| set.count_ones() == tokens).collect();
        let subsets = Subsets::new(cells, tokens as usize).unwrap();
        assert_eq!(subsets.count(), all.len());
        for (rank, &subset) in all.iter().enumerate() {
            assert_eq!((subsets.rank(subset), subsets.unrank(rank)), (rank, subset));
        }
    }
    let pairs = Subsets::new(64, 2).unwrap();
    assert_eq!((pairs.rank(0b11 << 62), pairs.unrank(2015)), (2015, 0b11 << 62));
}

#[test]
fn impossible_sizes_are_refused() {
    assert_eq!([(3, 4), (65, 1), (64, 20)].map(|(n, k)| Placements::new(n, k)), [None; 3]);
    assert_eq!([(3, 4), (65, 1)].map(|(n, k)| Subsets::new(n, k)), [None, None]);
}
