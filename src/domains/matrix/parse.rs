//! Reading a grid string.

use std::collections::HashMap;

use super::grid::{Cell, Grid, Hostage, Listing};
use crate::domains::{
    ParseError,
    ParseErrorKind::{Duplicate, Inconsistent, Missing, TooLarge},
    text::{Lines, Span, Text, Title, is_space},
};

const FIELDS: [&str; 8] = [
    "the size",
    "the capacity",
    "Neo's cell",
    "the booth's cell",
    "the agent list",
    "the pill list",
    "the pad list",
    "the hostage list",
];

impl Grid {
    /// Reads `M,N;C;NeoX,NeoY;BoothX,BoothY;agents;pills;pads;hostages`.
    ///
    /// Spaces and line breaks may stand between numbers, and a final `;` may follow. So may the
    /// quotes and `+` signs of a string that was pasted from source code.
    ///
    /// # Errors
    ///
    /// If the text is malformed, two things share a cell, a pad lacks its way back, there is no
    /// hostage, or one of the `MAX_` limits is passed.
    ///
    /// ```
    /// use heurist::domains::matrix::Grid;
    ///
    /// assert!(Grid::parse("5,5; 2; 3,4; 1,2; ; ; ;\n2,2,91;").is_ok());
    /// let error = Grid::parse("5,5;2;3,4;1,2;3,4;;;2,2,91").unwrap_err();
    /// assert_eq!((error.line(), error.column()), (Some(1), Some(15)));
    /// ```
    pub fn parse(input: impl AsRef<[u8]>) -> Result<Self, ParseError> {
        Ok(Self::read(input.as_ref())?.0)
    }

    pub(super) fn read(input: &[u8]) -> Result<(Self, Option<Title>), ParseError> {
        let text = Text::decode(input, Self::MAX_BYTES)?;
        let [size, capacity, neo, booth, agents, pills, pads, hostages] = split(text.data())?;

        let sides = 1..=Self::MAX_SIDE as u16;
        let [rows, columns] = size.single()?;
        let rows = rows.number("a number of rows", sides.clone())?;
        let columns = columns.number("a number of columns", sides)?;
        let [capacity] = capacity.single()?;
        let capacity = capacity.number("a capacity", 0..=u16::MAX)?;

        let mut board = Board { rows, columns, taken: HashMap::new() };
        let neo = board.take(neo.single()?, "Neo")?;
        let booth = board.take(booth.single()?, "the booth")?;
        let agents = board.take_all(agents.groups(Self::MAX_AGENTS)?, "an agent")?;
        let pills = board.take_all(pills.groups(Self::MAX_PILLS)?, "a pill")?;
        let pads = board.take_pads(pads.groups(Self::MAX_SIDE * Self::MAX_SIDE)?)?;
        if hostages.numbers.is_empty() {
            return Err(hostages.place.unexpected("at least one hostage"));
        }
        let hostage = |&[x, y, damage]: &[Span<'_>; 3]| {
            let cell = board.take([x, y], "a hostage")?;
            Ok(Hostage { cell, damage: damage.number("a hostage's damage", 0..=99)? })
        };
        let hostages = hostages.groups(Self::MAX_HOSTAGES)?.iter().map(hostage);
        let hostages = hostages.collect::<Result<_, ParseError>>()?;
        let listing =
            Listing { rows, columns, capacity, neo, booth, agents, pills, pads, hostages };
        Ok((Self::new(listing), text.data().title()))
    }
}

/// What lies between two semicolons.
struct Field<'a> {
    name: &'static str,
    place: Span<'a>,
    numbers: Vec<Span<'a>>,
}

impl<'a> Field<'a> {
    fn single<const N: usize>(&self) -> Result<[Span<'a>; N], ParseError> {
        let plural = if N == 1 { "" } else { "s" };
        let numbers = self.numbers.as_slice();
        numbers.try_into().map_err(|_| self.miscounted(&format!("{N} number{plural}")))
    }

    fn groups<const N: usize>(&self, most: usize) -> Result<&[[Span<'a>; N]], ParseError> {
        match self.numbers.as_chunks() {
            (groups, []) if groups.len() <= most => Ok(groups),
            (groups, []) => {
                let expected = format!("at most {most} entries in {}", self.name);
                Err(groups[most][0].locate(ParseError::new(TooLarge, expected, groups.len())))
            }
            _ => Err(self.miscounted(&format!("a multiple of {N} numbers"))),
        }
    }

    fn miscounted(&self, wanted: &str) -> ParseError {
        let expected = format!("{wanted} in {}", self.name);
        let error = ParseError::new(Inconsistent, expected, self.numbers.len());
        self.numbers.first().unwrap_or(&self.place).locate(error)
    }
}

/// Cuts the text into its eight fields, whatever lines they are spread over.
fn split(mut lines: Lines<'_>) -> Result<[Field<'_>; 8], ParseError> {
    const MOST_NUMBERS: usize = 4 * Grid::MAX_SIDE * Grid::MAX_SIDE;
    let is_filler = |character| is_space(character) || "\"'“”+".contains(character);

    let first = lines.require("a grid")?;
    let mut fields = vec![Field { name: FIELDS[0], place: first.slice(0..0), numbers: Vec::new() }];
    let (mut end, mut after_number) = (first, false);
    for line in std::iter::once(first).chain(lines.with_separator_lines()) {
        end = line.end();
        for token in tokens(line, is_filler) {
            let count = fields.len().min(FIELDS.len());
            let is_past_end = fields.len() > count;
            let Field { name, numbers, .. } = &mut fields[count - 1];
            match token.as_str() {
                ";" | "," if is_past_end => {}
                _ if is_past_end => return Err(token.unexpected("the end of the grid")),
                ";" => {
                    let name = FIELDS.get(count).copied().unwrap_or_default();
                    fields.push(Field { name, place: token.end(), numbers: Vec::new() });
                }
                "," if after_number => {}
                "," => return Err(token.unexpected(format!("a number in {name}"))),
                _ if numbers.len() == MOST_NUMBERS => {
                    return Err(token.error(TooLarge, format!("the end of {name}")));
                }
                _ => numbers.push(token),
            }
            after_number = !matches!(token.as_str(), ";" | ",");
        }
    }
    fields.truncate(FIELDS.len());
    fields.try_into().map_err(|fields: Vec<_>| {
        let expected =
            "8 fields between semicolons (size;capacity;Neo;booth;agents;pills;pads;hostages)";
        end.locate(ParseError::new(Missing, expected, fields.len()))
    })
}

/// Each comma, each semicolon, and each run of anything else but filler.
fn tokens(line: Span<'_>, is_filler: impl Fn(char) -> bool) -> impl Iterator<Item = Span<'_>> {
    let mut rest = line;
    std::iter::from_fn(move || {
        let text = rest.as_str();
        let start = text.find(|character| !is_filler(character))?;
        let length = text[start..].find(|it| matches!(it, ',' | ';') || is_filler(it));
        let end = length.map_or(text.len(), |length| start + length.max(1));
        let token = rest.slice(start..end);
        rest = rest.slice(end..text.len());
        Some(token)
    })
}

/// The cells that have been given out so far.
struct Board {
    rows: u16,
    columns: u16,
    taken: HashMap<Cell, &'static str>,
}

impl Board {
    fn cell(&self, [x, y]: [Span<'_>; 2], owner: &str) -> Result<Cell, ParseError> {
        let row = x.number(format_args!("the row of {owner}"), 0..=self.rows - 1)?;
        let column = y.number(format_args!("the column of {owner}"), 0..=self.columns - 1)?;
        Ok(row * self.columns + column)
    }

    fn take(&mut self, place: [Span<'_>; 2], owner: &'static str) -> Result<Cell, ParseError> {
        let cell = self.cell(place, owner)?;
        let Some(other) = self.taken.insert(cell, owner) else { return Ok(cell) };
        let found = format!("that two objects share a cell: {other} is at {}", self.name(cell));
        Err(place[0].locate(ParseError::new(Duplicate, format!("a free cell for {owner}"), found)))
    }

    fn take_all(
        &mut self,
        places: &[[Span<'_>; 2]],
        owner: &'static str,
    ) -> Result<Vec<Cell>, ParseError> {
        places.iter().map(|&place| self.take(place, owner)).collect()
    }

    fn take_pads(&mut self, entries: &[[Span<'_>; 4]]) -> Result<Vec<(Cell, Cell)>, ParseError> {
        let mut pads = Vec::with_capacity(entries.len());
        for &[x, y, to_x, to_y] in entries {
            pads.push((self.take([x, y], "a pad")?, self.cell([to_x, to_y], "a pad")?));
        }
        let partners: HashMap<_, _> = pads.iter().copied().collect();
        for (&(pad, partner), entry) in pads.iter().zip(entries) {
            let (from, to) = (self.name(pad), self.name(partner));
            let found = match partners.get(&partner) {
                _ if pad == partner => format!("a pad at {from} that leads to itself"),
                Some(&back) if back == pad => continue,
                _ => format!("{from},{to} without {to},{from}"),
            };
            let expected = "pads in pairs, listed in both directions";
            return Err(entry[0].locate(ParseError::new(Inconsistent, expected, found)));
        }
        Ok(pads)
    }

    fn name(&self, cell: Cell) -> String {
        format!("{},{}", cell / self.columns, cell % self.columns)
    }
}
