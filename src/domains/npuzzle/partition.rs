//! Ways to share out the tiles among tables.

use crate::domains::names::named;

/// How the tiles are grouped for [`Tables`](super::Tables). Each suits one side, and is named for
/// the sizes of its groups.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Partition {
    /// `4-4`, for 3x3.
    FourFour,
    /// `6-6-3`, for 4x4.
    SixSixThree,
    /// `7-8`, for 4x4.
    SevenEight,
    /// `5-5-5-5-4`, for 5x5.
    Fives,
    /// `6-6-6-6`, for 5x5.
    Sixes,
    /// `4-4-4-4-4-4-4-4-3`, for 6x6.
    Fours,
}

named!(Partition {
    FourFour => "4-4",
    SixSixThree => "6-6-3",
    SevenEight => "7-8",
    Fives => "5-5-5-5-4",
    Sixes => "6-6-6-6",
    Fours => "4-4-4-4-4-4-4-4-3",
});

impl Partition {
    /// The one for `side` that is built in about a second or less, if there is any.
    #[must_use]
    pub fn for_side(side: usize) -> Option<Self> {
        Self::ALL.iter().copied().find(|partition| partition.side() == side)
    }

    /// The side of the boards that it suits.
    #[must_use]
    pub fn side(self) -> usize {
        self.layout().len()
    }

    /// The tiles of each group, numbered by their cells in the goal. The cell of the `blank` is on
    /// the diagonal or above it.
    pub(super) fn groups(self, blank: u8) -> Vec<Vec<u8>> {
        let (side, blank) = (self.side(), usize::from(blank));
        let (mut layout, mut cell) = (self.layout().concat().into_bytes(), 0);
        // The blank goes down the diagonal and then along its row, which keeps the groups compact.
        while cell < blank {
            let next = cell + if cell / side < blank / side { side + 1 } else { 1 };
            layout.swap(cell, next);
            cell = next;
        }
        let group = |letter| layout.iter().zip(0..).filter(move |&(&own, _)| own == letter);
        let groups = (b'a'..).map(|letter| group(letter).map(|(_, tile)| tile).collect());
        groups.take_while(|tiles: &Vec<u8>| !tiles.is_empty()).collect()
    }

    /// A letter for each tile's group. Compact groups see the most conflicts, and a layout that is
    /// unlike its mirror image gains the most from the second look-up.
    #[rustfmt::skip]
    fn layout(self) -> &'static [&'static str] {
        match self {
            Self::FourFour => &[
                ".aa",
                "baa",
                "bbb",
            ],
            Self::SixSixThree => &[
                ".abb",
                "aabb",
                "aabb",
                "accc",
            ],
            Self::SevenEight => &[
                ".bbb",
                "bbbb",
                "aaaa",
                "aaaa",
            ],
            Self::Fives => &[
                ".aabb",
                "aaabb",
                "cccdb",
                "ceedd",
                "ceedd",
            ],
            Self::Sixes => &[
                ".aabb",
                "aaabb",
                "ccabb",
                "ccddd",
                "ccddd",
            ],
            Self::Fours => &[
                ".iaabb",
                "iiaabb",
                "ccddee",
                "ccddee",
                "ffgghh",
                "ffgghh",
            ],
        }
    }
}
