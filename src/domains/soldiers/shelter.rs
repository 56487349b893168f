//! Who stands where: the state, its text form and its generator.

use std::fmt;

use crate::domains::{
    ParseError, ParseErrorKind,
    random::Random,
    text::{Span, Text, Title, text_form},
};

pub(super) const CELLS: usize = 13;
pub(super) const SOLDIERS: usize = 9;

/// The contents of cells 1 to 13, each a soldier from 1 to 9 or else 0.
///
/// Its text is those thirteen digits in order, with or without separators.
///
/// ```
/// use heurist::domains::soldiers::Shelter;
///
/// let shelter: Shelter = "0000235689147".parse()?;
/// assert_eq!(shelter, Shelter::B);
/// assert_eq!(shelter.to_string(), "0 0 0 0 2 3 5 6 8 9 1 4 7");
/// assert_eq!(shelter.displaced(), 9);
/// # Ok::<(), heurist::domains::ParseError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Shelter(
    /// Four bits for each cell, the first cell's lowest.
    u64,
);

impl Shelter {
    /// Each soldier in the cell of his number.
    pub const GOAL: Self = Self::pack([1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 0, 0, 0]);
    /// Dudeney's start: soldier 1 has to get past all the others.
    pub const A: Self = Self::pack([0, 2, 3, 4, 5, 6, 7, 8, 9, 1, 0, 0, 0]);
    /// An easy start, although no soldier is in his cell.
    pub const B: Self = Self::pack([0, 0, 0, 0, 2, 3, 5, 6, 8, 9, 1, 4, 7]);
    /// The longest text that [`parse`](Self::parse) reads.
    pub const MAX_BYTES: usize = 1 << 16;

    /// The shelter with these contents.
    ///
    /// # Errors
    ///
    /// Unless each soldier is there once and the other cells hold 0.
    pub fn new(cells: [u8; CELLS]) -> Result<Self, ParseError> {
        for cell in 0..CELLS {
            admit(&cells[..cell], cells[cell])?;
        }
        match (1..=SOLDIERS as u8).find(|soldier| !cells.contains(soldier)) {
            Some(absent) => {
                let found = format!("no soldier {absent}");
                Err(ParseError::new(ParseErrorKind::Missing, "all nine soldiers", found))
            }
            None => Ok(Self::pack(cells)),
        }
    }

    /// Reads a shelter from one line of text [as people save it](crate::domains), or from one line
    /// for each cell. Other line breaks are refused: a drawing has the recesses above the corridor.
    ///
    /// # Errors
    ///
    /// Unless there are thirteen digits that [`new`](Self::new) accepts.
    pub fn parse(input: impl AsRef<[u8]>) -> Result<Self, ParseError> {
        Ok(Self::read(input.as_ref())?.0)
    }

    fn read(input: &[u8]) -> Result<(Self, Option<Title>), ParseError> {
        let text = Text::decode(input, Self::MAX_BYTES)?;
        let mut lines = text.data();
        let first = lines.require("the contents of the 13 cells")?;
        let mut cells = Vec::with_capacity(CELLS);
        read_cells(first, &mut cells)?;
        let (is_column, mut last) = (cells.len() == 1, first);
        while let Some(line) = lines.peek().filter(|_| is_column && cells.len() < CELLS) {
            read_cells(line, &mut cells)?;
            last = lines.next().unwrap_or(line);
        }
        let count = cells.len();
        let cells = cells.try_into().map_err(|_| {
            let expected = "the contents of 13 cells on one line, with 0 for an empty cell";
            last.end().locate(ParseError::new(
                ParseErrorKind::Missing,
                expected,
                format!("only {count}"),
            ))
        })?;
        lines.finish()?;
        Ok((Self::new(cells).map_err(|error| first.locate(error))?, text.data().title()))
    }

    /// Any of the 259,459,200 arrangements with equal chance, the same for the same seed.
    #[must_use]
    pub fn generate(seed: u64) -> Self {
        let mut cells = Self::GOAL.cells();
        Random::new(seed).shuffle(&mut cells);
        Self::pack(cells)
    }

    /// The contents of cells 1 to 13.
    #[must_use]
    pub fn cells(self) -> [u8; CELLS] {
        std::array::from_fn(|cell| self.at(cell))
    }

    /// How many soldiers are not in their own cells.
    #[must_use]
    pub fn displaced(self) -> u32 {
        (0..SOLDIERS).map(|cell| u32::from(self.at(cell) != Self::GOAL.at(cell))).sum()
    }

    const fn pack(cells: [u8; CELLS]) -> Self {
        let (mut bits, mut cell) = (0, 0);
        while cell < CELLS {
            bits |= (cells[cell] as u64) << (4 * cell);
            cell += 1;
        }
        Self(bits)
    }

    /// The content of a cell. Cells count from 0 here and in every other private method.
    #[inline]
    pub(super) fn at(self, cell: usize) -> u8 {
        (self.0 >> (4 * cell)) as u8 & 0xF
    }

    /// A bit for each cell that holds a soldier.
    #[inline]
    pub(super) fn occupied(self) -> u16 {
        (0..CELLS).fold(0, |bits, cell| bits | u16::from(self.at(cell) != 0) << cell)
    }

    /// The shelter after the soldier in `from` has gone to the empty cell `to`.
    #[inline]
    pub(super) fn moved(self, from: usize, to: usize) -> Self {
        let soldier = u64::from(self.at(from));
        Self(self.0 ^ soldier << (4 * from) ^ soldier << (4 * to))
    }
}

/// Checks that `content` may follow the `earlier` cells.
fn admit(earlier: &[u8], content: u8) -> Result<(), ParseError> {
    if usize::from(content) > SOLDIERS {
        Err(ParseError::new(ParseErrorKind::OutOfRange, "a soldier from 1 to 9, or 0", content))
    } else if content != 0 && earlier.contains(&content) {
        let found = format!("soldier {content} again");
        Err(ParseError::new(ParseErrorKind::Duplicate, "each soldier once", found))
    } else {
        Ok(())
    }
}

fn read_cells(line: Span<'_>, cells: &mut Vec<u8>) -> Result<(), ParseError> {
    // Digits are run together throughout or not at all, so that `10` is never read as two cells.
    let mut fields: Vec<_> = line.fields().take(CELLS + 1).collect();
    if let [digits] = fields[..]
        && digits.as_str().len() > 2
        && !digits.as_str().contains('.')
    {
        fields = digits.chars().map(|(_, digit)| digit).take(CELLS + 1).collect();
    }
    for field in fields {
        if cells.len() == CELLS {
            return Err(field.unexpected("no more than 13 cells"));
        }
        let content = field.number("a soldier or 0", 0..=SOLDIERS as u8)?;
        admit(cells, content).map_err(|error| field.locate(error))?;
        cells.push(content);
    }
    Ok(())
}

impl fmt::Display for Shelter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.at(0))?;
        (1..CELLS).try_for_each(|cell| write!(f, " {}", self.at(cell)))
    }
}

impl fmt::Debug for Shelter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Shelter({self})")
    }
}

text_form!(Shelter);
