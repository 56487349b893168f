//! Moving AI `.map` files.

use std::fmt::{self, Write};

use super::{MAX_BYTES, begins_with_cells, cells, has_key, keyed, read_rows};
use crate::domains::{
    ParseErrorKind,
    maze::{Grid, Moves, ParseError, Terrain},
    random::Random,
    text::{Comments, Lines, Span, Text, Title, text_form},
};

/// A map in the format of the Moving AI benchmarks, with [octile](Moves::Octile) moves.
///
/// `.`, `G` and `S` are land, `@`, `O` and `T` are walls, and `W` is water, in either letter
/// case. Only that much is kept, so a map prints with `.`, `@` and `W`.
///
/// ```
/// use heurist::domains::maze::{GameMap, Point, Terrain};
///
/// let map = GameMap::parse("type octile\nheight 2\nwidth 3\nmap\n..T\nW..\n")?;
/// assert_eq!(map.grid().terrain(Point::new(1, 0)), Some(Terrain::Water));
/// # Ok::<(), heurist::domains::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct GameMap {
    grid: Grid,
}

/// A generated map has one building for this many cells.
const CELLS_PER_BUILDING: usize = 400;
const LONGEST_BUILDING: usize = 20;

impl GameMap {
    /// Reads a map.
    ///
    /// # Errors
    ///
    /// If the header is wrong, the rows do not agree with it, a cell is unknown, or the input
    /// passes [`MAX_BYTES`] or [`Grid::MAX_CELLS`].
    pub fn parse(input: impl AsRef<[u8]>) -> Result<Self, ParseError> {
        Ok(Self::read(input.as_ref())?.0)
    }

    fn read(input: &[u8]) -> Result<(Self, Option<Title>), ParseError> {
        let text = Text::decode(input, MAX_BYTES)?;
        let mut lines = text.lines(Comments::SlashesAndHash).without_title(|line, below| {
            has_key(below, "type") && !begins_with_cells(line, ".GS@OTW")
        });
        let (height, width) = header(&mut lines)?;
        let expected = format!("{height} rows, as the header says");
        let rows = lines.clone().take(height);
        if lines.nth(height - 1).is_none() {
            let error =
                ParseError::new(ParseErrorKind::Inconsistent, &expected, rows.clone().count());
            return Err(rows.last().map_or(lines.missing(expected), |row| row.end().locate(error)));
        }
        if let Some(surplus) = lines.next() {
            let error = ParseError::new(ParseErrorKind::Inconsistent, expected, "more");
            return Err(surplus.locate(error));
        }
        let (_, terrain) = read_rows(rows, cells, Some(width), |symbol, place, _| match symbol {
            '.' | 'G' | 'S' | 'g' | 's' => Ok(Terrain::Land),
            '@' | 'O' | 'T' | 'o' | 't' => Ok(Terrain::Wall),
            'W' | 'w' => Ok(Terrain::Water),
            _ => Err(place.unexpected("one of `.`, `G`, `S`, `@`, `O`, `T` and `W`")),
        })?;
        Ok((Self { grid: Grid::new(width, Moves::Octile, terrain) }, lines.title()))
    }

    /// Whether `input` begins as a map does, which tells it from the other formats.
    pub fn has_header(input: impl AsRef<[u8]>) -> bool {
        Text::decode(input.as_ref(), MAX_BYTES).is_ok_and(|text| {
            // One such line may be the title of another format.
            let is_keyed =
                |line: &Span<'_>| ["type", "height", "width"].iter().any(|key| has_key(*line, key));
            text.lines(Comments::SlashesAndHash).take(4).filter(is_keyed).count() > 1
        })
    }

    /// Open ground with rectangular buildings on about a quarter of it. Some of the ground may be
    /// shut in. The same arguments always give the same map.
    ///
    /// # Errors
    ///
    /// If it would have no cells, or more than [`Grid::MAX_CELLS`].
    pub fn generate(rows: u32, columns: u32, seed: u64) -> Result<Self, ParseError> {
        let (rows, columns) = (rows as usize, columns as usize);
        let mut terrain = vec![Terrain::Land; Grid::area(rows, columns)?];
        let mut random = Random::new(seed);
        for _ in 0..terrain.len().div_ceil(CELLS_PER_BUILDING) {
            let [down, across] = [rows, columns].map(|side| {
                let length = random.between(1, LONGEST_BUILDING.min(side.div_ceil(2)));
                let first = random.between(0, side - length);
                first..first + length
            });
            for row in down {
                terrain[row * columns..][across.clone()].fill(Terrain::Wall);
            }
        }
        Ok(Self { grid: Grid::new(columns, Moves::Octile, terrain) })
    }

    /// Its terrain and moves.
    #[must_use]
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Its terrain and moves, by value.
    #[must_use]
    pub fn into_grid(self) -> Grid {
        self.grid
    }
}

/// Reads the four lines of the header, and gives the height and the width.
fn header(lines: &mut Lines<'_>) -> Result<(usize, usize), ParseError> {
    let kind = keyed(lines, "type", "octile")?;
    if !has_key(kind, "octile") {
        return Err(kind.unexpected("the type `octile`"));
    }
    let height = keyed(lines, "height", "512")?.number("the height", 1..=Grid::MAX_CELLS)?;
    let stated_width = keyed(lines, "width", "512")?;
    let width = stated_width.number("the width", 1..=Grid::MAX_CELLS)?;
    Grid::area(height, width).map_err(|error| stated_width.locate(error))?;
    let line = lines.require("the line `map`")?;
    if !has_key(line, "map") || line.fields().count() > 1 {
        return Err(line.unexpected("the line `map`"));
    }
    Ok((height, width))
}

impl fmt::Display for GameMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "type octile\nheight {}\nwidth {}\nmap",
            self.grid.rows(),
            self.grid.columns()
        )?;
        self.grid.write_rows(f, "", |line, _, terrain| {
            line.write_char(match terrain {
                Terrain::Land => '.',
                Terrain::Wall => '@',
                Terrain::Water => 'W',
            })
        })
    }
}

text_form!(GameMap);
