//! Numberings without gaps, for writing an [`Abstraction`](super::Abstraction).

use alloc::{vec, vec::Vec};

/// Cells are the bits of a `u64`.
const MAX_CELLS: usize = 64;

/// Numbers the ways to put distinct tokens on cells, at most one on each.
///
/// ```
/// use heurist::precomputed::Placements;
///
/// let placements = Placements::new(16, 3).unwrap();
/// assert_eq!(placements.count(), 16 * 15 * 14);
/// let mut cells = [0; 3];
/// placements.unrank(placements.rank(&[9, 0, 4]), &mut cells);
/// assert_eq!(cells, [9, 0, 4]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placements {
    cells: usize,
    tokens: usize,
    count: usize,
}

impl Placements {
    /// `None` for more than 64 cells, more tokens than cells, or more ways than a `usize` counts.
    #[must_use]
    pub fn new(cells: usize, tokens: usize) -> Option<Self> {
        if cells > MAX_CELLS || tokens > cells {
            return None;
        }
        let count = (0..tokens).try_fold(1_usize, |ways, taken| ways.checked_mul(cells - taken))?;
        Some(Self { cells, tokens, count })
    }

    /// How many ways there are.
    #[must_use]
    pub fn count(&self) -> usize {
        self.count
    }

    /// The number of the placement that has token `i` on `cells[i]`, in lexicographic order.
    ///
    /// It means nothing unless each token has a cell of its own.
    #[inline]
    #[must_use]
    pub fn rank(&self, cells: &[u8]) -> usize {
        let mut rank = 0_usize;
        for (token, &cell) in cells.iter().enumerate().take(self.tokens) {
            let taken_below = cells[..token].iter().filter(|&&other| other < cell).count();
            let digit = usize::from(cell).wrapping_sub(taken_below);
            rank = rank.wrapping_mul(self.cells - token).wrapping_add(digit);
        }
        rank
    }

    /// Writes the placement that has number `rank` to `cells`, one for each token.
    #[inline]
    pub fn unrank(&self, mut rank: usize, cells: &mut [u8]) {
        let tokens = self.tokens.min(cells.len());
        for token in (0..tokens).rev() {
            // A digit counts the cells that earlier tokens left free, so later tokens step past it.
            let choices = self.cells - token;
            let cell = (rank % choices) as u8;
            rank /= choices;
            cells[token] = cell;
            for later in &mut cells[token + 1..tokens] {
                *later += u8::from(*later >= cell);
            }
        }
    }
}

/// Numbers the ways to put tokens that look alike on cells. A subset is a bit for each cell.
///
/// ```
/// use heurist::precomputed::Subsets;
///
/// let pairs = Subsets::new(5, 2).unwrap();
/// assert_eq!(pairs.count(), 10);
/// assert_eq!(pairs.rank(0b00011), 0);
/// assert_eq!(pairs.unrank(9), 0b11000);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Subsets {
    /// For each token, and each cell that it may be on, `cell` choose `token + 1`.
    binomials: Vec<[u64; MAX_CELLS]>,
    count: usize,
}

impl Subsets {
    /// `None` for more than 64 cells, more tokens than cells, or more ways than a `usize` counts.
    #[must_use]
    pub fn new(cells: usize, tokens: usize) -> Option<Self> {
        if cells > MAX_CELLS || tokens > cells {
            return None;
        }
        let mut binomials = vec![[0; MAX_CELLS]; tokens];
        // A row of Pascal's triangle, which is taken one row down for each cell.
        let mut row = vec![0_u64; tokens + 1];
        row[0] = 1;
        for cell in 0..cells {
            for (token, binomials) in binomials.iter_mut().enumerate().rev() {
                binomials[cell] = row[token + 1];
                row[token + 1] += row[token];
            }
        }
        binomials.iter_mut().for_each(|binomials| binomials[cells..].fill(u64::MAX));
        Some(Self { binomials, count: row[tokens].try_into().ok()? })
    }

    /// How many ways there are.
    #[must_use]
    pub fn count(&self) -> usize {
        self.count
    }

    /// The number of `subset`, in ascending order. It means nothing unless each token has a bit.
    #[inline]
    #[must_use]
    pub fn rank(&self, mut subset: u64) -> usize {
        let mut rank = 0_u64;
        for binomials in &self.binomials {
            rank = rank.wrapping_add(binomials[subset.trailing_zeros() as usize % MAX_CELLS]);
            subset &= subset.wrapping_sub(1);
        }
        rank as usize
    }

    /// The subset that has number `rank`.
    #[must_use]
    pub fn unrank(&self, rank: usize) -> u64 {
        let (mut rest, mut subset) = (rank.min(self.count - 1) as u64, 0);
        for binomials in self.binomials.iter().rev() {
            let cell = binomials.partition_point(|&binomial| binomial <= rest) - 1;
            rest -= binomials[cell];
            subset |= 1 << cell;
        }
        subset
    }
}
