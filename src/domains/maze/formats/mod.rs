//! The file formats, each an instance with a parser, a printer and a generator.

mod binary;
mod drawn;
mod game_map;
mod header;
mod plain;
mod point;
mod scenarios;
mod windy;

pub use game_map::GameMap;
pub use plain::Maze;
pub use scenarios::{Scenario, Scenarios};
pub use windy::WindyMaze;

use super::{Grid, ParseError, Point, Terrain};
use crate::domains::{
    ParseErrorKind,
    text::{Lines, Span, Title, first_value, is_space},
};

/// The most bytes that any of the parsers reads: 1 GiB.
pub const MAX_BYTES: usize = 1 << 30;

/// What the file of a [`Maze`] holds, in either of its forms.
struct Contents {
    grid: Grid,
    title: Option<Title>,
    /// The start and the goal. A fault in them does not matter to a caller with points of its own.
    ends: Result<[Point; 2], ParseError>,
}

/// Reads rows of cells, and gives their width and their terrain.
///
/// `cells` cuts a row into symbols, `cell` knows what they mean, and `width` is given if a header
/// has stated it. The area is checked before any row is stored.
fn read_rows<'a, Cells: Iterator<Item = (char, Span<'a>)>>(
    rows: impl Iterator<Item = Span<'a>> + Clone,
    cells: impl Fn(Span<'a>) -> Cells,
    width: Option<usize>,
    mut cell: impl FnMut(char, Span<'a>, Point) -> Result<Terrain, ParseError>,
) -> Result<(usize, Vec<Terrain>), ParseError> {
    let first = rows.clone().next();
    let columns = width.or(first.map(|row| cells(row).count())).unwrap_or(0);
    let area = Grid::area(rows.clone().count(), columns);
    area.map_err(|error| first.into_iter().fold(error, |error, row| row.locate(error)))?;

    // It grows with the rows that are really there, whatever the first one promises.
    let mut terrain = Vec::new();
    for (row, line) in (0..).zip(rows) {
        let mut found = cells(line);
        for (column, (symbol, place)) in (0..).zip(found.by_ref().take(columns)) {
            terrain.push(cell(symbol, place, Point::new(row, column))?);
        }
        let (read, surplus) = (terrain.len() - row as usize * columns, found.next());
        if read < columns || surplus.is_some() {
            let source = if width.is_some() { "the header says" } else { "in the first row" };
            let expected = format!("{columns} cells, as {source}");
            let error =
                ParseError::new(ParseErrorKind::Inconsistent, expected, cells(line).count());
            return Err(surplus.map_or(line.end(), |(_, place)| place).locate(error));
        }
    }
    terrain.shrink_to_fit();
    Ok((columns, terrain))
}

/// The characters of a row that are not separators or a spreadsheet's quotes. A comma or semicolon
/// with no cell before it is kept, so that it is refused instead of shifting the row.
fn cells(row: Span<'_>) -> impl Iterator<Item = (char, Span<'_>)> {
    let mut after_cell = false;
    row.without_trailing_separators().chars().filter(move |&(symbol, _)| match symbol {
        ',' | ';' => !std::mem::take(&mut after_cell),
        _ if symbol == '"' || is_space(symbol) => false,
        _ => {
            after_cell = true;
            true
        }
    })
}

/// Whether `line` begins with the word `key`, in any letter case.
fn has_key(line: Span<'_>, key: &str) -> bool {
    line.fields().next().is_some_and(|word| word.as_str().eq_ignore_ascii_case(key))
}

/// Reads the next line as `key` and one value, which `example` shows.
fn keyed<'a>(lines: &mut Lines<'a>, key: &str, example: &str) -> Result<Span<'a>, ParseError> {
    let expected = format!("a line such as `{key} {example}`");
    let line = lines.require(&expected)?;
    match line.fields().take(3).collect::<Vec<_>>()[..] {
        [_, value] if has_key(line, key) => Ok(value),
        _ => Err(line.unexpected(expected)),
    }
}

/// Whether `line` begins as a row of the `symbols` does. A word may begin with those of them that
/// are letters, as `Small` does with the start's `S`.
fn begins_with_cells(line: Span<'_>, symbols: &str) -> bool {
    let value = first_value(line);
    let rest = value.trim_start_matches(|symbol| symbols.contains(symbol));
    let leading = &value[..value.len() - rest.len()];
    !leading.is_empty() && (rest.is_empty() || !leading.chars().all(char::is_alphabetic))
}
