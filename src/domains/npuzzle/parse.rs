//! Reading boards.

use std::ops::Range;

use super::{Board, ParseError};
use crate::domains::{
    ParseErrorKind,
    text::{Comments, Span, Text, Title, begins_with_number, first_value, is_mostly_words},
};

/// One more than a board has, which is enough to refuse a longer line.
const ENOUGH_FIELDS: usize = 257;

impl Board {
    /// The longest input that [`parse`](Self::parse) reads.
    pub const MAX_BYTES: usize = 1 << 16;
    /// The longest input that [`parse_batch`](Self::parse_batch) reads.
    pub const MAX_BATCH_BYTES: usize = 1 << 24;

    /// Reads a board: a row on each line, or all on one line with or without `/` between rows.
    ///
    /// The blank is `0`, `_`, or a gap whose place the layout shows. A size line, such as `3` or
    /// `3 3`, may come first, and then each tile may also have a line to itself.
    ///
    /// # Errors
    ///
    /// Fails, with the line and column, on anything else; a missing or repeated tile is named.
    pub fn parse(input: impl AsRef<[u8]>) -> Result<Self, ParseError> {
        Ok(Self::read(input.as_ref())?.0)
    }

    pub(super) fn read(input: &[u8]) -> Result<(Self, Option<Title>), ParseError> {
        let text = Text::decode(input, Self::MAX_BYTES)?;
        let mut lines = text.lines(Comments::SlashesAndHash).without_title(is_title);
        let title = lines.title();
        let first = lines.require("a row of tiles")?;
        let rest: Vec<_> = lines.collect();
        // If the rows are one short, what looked like a title was a row with a slip in it.
        let all: Vec<_> = text.lines(Comments::SlashesAndHash).collect();
        if all.len() > 2 && all.iter().all(|line| line.fields().count() == all.len()) {
            return Ok((from_rows(&all)?, None));
        }
        let board = match size(first) {
            _ if rest.is_empty() => from_line(first),
            Some(size) if !may_be_a_row(first, &rest) => from_sized(size, &rest),
            _ => from_rows(&[&[first], &rest[..]].concat()),
        };
        Ok((board?, title))
    }

    /// Reads a board from each line. Of a table with headings, it reads the column `tiles`.
    ///
    /// # Errors
    ///
    /// Fails on the first line that is no board, and if there is none.
    pub fn parse_batch(input: impl AsRef<[u8]>) -> Result<Vec<Self>, ParseError> {
        Ok(Self::parse_batch_with_title(input)?.0)
    }

    /// As [`parse_batch`](Self::parse_batch), with the [`Title`] that it skipped.
    ///
    /// ```
    /// use heurist::domains::npuzzle::Board;
    ///
    /// let (boards, title) = Board::parse_batch_with_title("Easy ones\n1 2 0 3\n1 0 3 2")?;
    /// assert_eq!((boards.len(), title.unwrap().text()), (2, "Easy ones"));
    /// # Ok::<(), heurist::domains::ParseError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`parse_batch`](Self::parse_batch).
    pub fn parse_batch_with_title(
        input: impl AsRef<[u8]>,
    ) -> Result<(Vec<Self>, Option<Title>), ParseError> {
        let text = Text::decode(input.as_ref(), Self::MAX_BATCH_BYTES)?;
        let is_delimiter = |character| matches!(character, '\t' | ',' | ';');
        let tiles_column = |line: Span<'_>| {
            let mut headings = line.untrimmed().split(is_delimiter).map(unquoted);
            let column = headings.position(|name| name.as_str().eq_ignore_ascii_case("tiles"))?;
            (line.split(is_delimiter).count() > 1).then_some(column)
        };
        let mut lines = text.lines(Comments::SlashesAndHash).without_title(|line, below| {
            let is_above_headings = tiles_column(below).is_some() && !begins_with_tile(line);
            tiles_column(line).is_none() && (is_above_headings || is_title(line, below))
        });
        let column = lines.peek().and_then(tiles_column);
        if column.is_some() {
            lines.next();
        }
        lines.clone().require("a board")?;
        let board = |line: Span<'_>| match column {
            Some(column) => {
                let field = line.untrimmed().split(is_delimiter).nth(column);
                from_line(unquoted(field.ok_or_else(|| line.end().unexpected("the tiles"))?))
            }
            None => from_line(line),
        };
        let title = lines.title();
        Ok((lines.map(board).collect::<Result<_, _>>()?, title))
    }
}

fn is_title(line: Span<'_>, below: Span<'_>) -> bool {
    !begins_with_tile(line) && is_mostly_words(line, below)
}

/// A year is too large for a tile, so a title may begin with one.
fn begins_with_tile(line: Span<'_>) -> bool {
    let value = first_value(line);
    is_blank(value)
        || (begins_with_number(line) && !value.parse().is_ok_and(|number: u64| number > 999))
}

fn unquoted(span: Span<'_>) -> Span<'_> {
    span.trim_matches(|character| character == '"')
}

/// The rows and the columns that `line` gives, if it has the form `3`, `3 3` or `3 x 3`.
fn size(line: Span<'_>) -> Option<[Span<'_>; 2]> {
    let size = match line.fields().take(4).collect::<Vec<_>>()[..] {
        [side] => [side; 2],
        [rows, columns] => [rows, columns],
        [rows, by, columns] if matches!(by.as_str(), "x" | "X" | "×") => [rows, columns],
        _ => return None,
    };
    size.into_iter().all(begins_with_number).then_some(size)
}

/// Whether `line`, which has the form of a size line, may rather be the first row of a board.
fn may_be_a_row(line: Span<'_>, below: &[Span<'_>]) -> bool {
    let cells: Vec<_> = line.fields().map(Span::as_str).collect();
    match (&cells[..], below) {
        // A 3x3 board may have two tiles and a gap in its first row, and any board may have a slip.
        ([one, other], _) if one != other => below.len() < 3 || one.parse() != Ok(below.len()),
        (_, [second]) => second.fields().count() <= 2,
        _ => false,
    }
}

/// The board in the `lines` below a size line, which it must agree with.
fn from_sized([height, width]: [Span<'_>; 2], lines: &[Span<'_>]) -> Result<Board, ParseError> {
    let side = height.number("the side of the board", Board::SIDES)?;
    if width.number("the side of the board", Board::SIDES)? != side {
        let expected = format!("{side} again, since a board is square");
        return Err(width.error(ParseErrorKind::Inconsistent, expected));
    }
    let disagreement = |expected: String, found: usize| {
        let expected = format!("{expected} below this size line");
        Err(height.locate(ParseError::new(ParseErrorKind::Inconsistent, expected, found)))
    };
    let cells: Vec<_> = lines.iter().flat_map(|&line| cells_of(line)).collect();
    if lines.len() == side {
        from_rows(lines)
    } else if lines.len() != 1 && lines.len() != cells.len() {
        disagreement(format!("{side} rows"), lines.len())
    } else if cells.len() == side * side {
        from_cells(&cells)
    } else {
        disagreement(format!("{} cells", side * side), cells.len())
    }
}

fn cells_of(line: Span<'_>) -> impl Iterator<Item = Span<'_>> {
    line.split(|character| character == '/').flat_map(Span::fields)
}

fn from_line(line: Span<'_>) -> Result<Board, ParseError> {
    let cells: Vec<_> = cells_of(line).take(ENOUGH_FIELDS).collect();
    cells.iter().try_for_each(|&cell| tile(cell).map(drop))?;
    Board::check_count(cells.len()).map_err(|error| line.locate(error))?;
    from_cells(&cells)
}

fn from_rows(lines: &[Span<'_>]) -> Result<Board, ParseError> {
    let side = lines.len();
    if let Some(extra) = lines.get(*Board::SIDES.end()) {
        return Err(extra.error(ParseErrorKind::TooLarge, "at most 16 rows"));
    }
    let mut rows: Vec<Vec<_>> = lines.iter().map(|line| line.fields().collect()).collect();
    let tiles: Vec<u8> = rows.iter().flatten().map(|&cell| tile(cell)).collect::<Result<_, _>>()?;
    let gapped = rows.iter().position(|row| row.len() + 1 == side).filter(|_| !tiles.contains(&0));
    if let Some(odd) = (0..side).find(|&row| rows[row].len() != side && Some(row) != gapped) {
        let expected = format!("{side} cells in each of the {side} rows");
        let error = ParseError::new(ParseErrorKind::Inconsistent, expected, rows[odd].len());
        return Err(lines[odd].locate(error));
    }
    if let Some(short) = gapped {
        let (line, mut row) = (lines[short], rows.remove(short));
        let gap = find_gap(line, &row, &rows).ok_or_else(|| {
            line.error(ParseErrorKind::Ambiguous, "0 for the blank, or columns that show its place")
        })?;
        row.insert(gap, line.end());
        rows.insert(short, row);
    }
    from_cells(&rows.concat())
}

fn from_cells(cells: &[Span<'_>]) -> Result<Board, ParseError> {
    let tiles: Vec<u8> = cells.iter().map(|&cell| tile(cell)).collect::<Result<_, _>>()?;
    match Board::first_fault(&tiles) {
        Some((cell, error)) => Err(cells[cell].locate(error)),
        None => Ok(Board { tiles }),
    }
}

fn tile(cell: Span<'_>) -> Result<u8, ParseError> {
    if cell.is_empty() || is_blank(cell.as_str()) { Ok(0) } else { cell.number("a tile", 0..=255) }
}

fn is_blank(value: &str) -> bool {
    matches!(value, "_" | "__" | "___")
}

/// The column of the cell that `row` lacks, if the layout of the `full` rows leaves no doubt.
fn find_gap(line: Span<'_>, row: &[Span<'_>], full: &[Vec<Span<'_>>]) -> Option<usize> {
    let lines = || full.iter().map(|row| row[0].untrimmed());
    let has_inner_marks = |line: Span<'_>| marks(line.without_trailing_separators()) > 0;
    if lines().chain([line]).any(has_inner_marks) {
        // Anywhere but at the end, a gap would have shown as an empty field.
        let of_a_full_row = lines().map(marks).fold(row.len(), usize::max);
        return (marks(line) >= of_a_full_row).then_some(row.len());
    }
    let whole = line.untrimmed().as_str().trim_end_matches([',', ';']);
    let is_packed = |row: &Vec<Span<'_>>| excesses(row).all(|excess| excess == 0);
    if !full.iter().all(is_packed) {
        return gap_between_columns(row, full);
    }
    let wide: Vec<_> = excesses(row).enumerate().filter(|&(_, excess)| excess > 0).collect();
    match wide[..] {
        [(column, _)] => Some(column),
        [] => {
            let starts_alike = |other: &Vec<Span<'_>>| {
                row.iter().zip(other).all(|(a, b)| a.columns().start == b.columns().start)
            };
            (whole.ends_with(char::is_whitespace) || full.iter().all(starts_alike))
                .then_some(row.len())
        }
        _ => None,
    }
}

/// How many commas and semicolons there are.
fn marks(text: Span<'_>) -> usize {
    text.as_str().matches([',', ';']).count()
}

/// For each cell, how many characters stand before it beyond one separator.
fn excesses(row: &[Span<'_>]) -> impl Iterator<Item = usize> {
    let mut expected = 0;
    row.iter().map(move |cell| {
        let before = |(_, place): &(char, Span<'_>)| place.end() != cell.slice(0..0);
        let start = match cell.columns().start {
            0 => 0,
            _ => cell.untrimmed().chars().take_while(before).count() + 1,
        };
        let excess = start.saturating_sub(expected);
        expected = start + cell.as_str().chars().count() + 1;
        excess
    })
}

/// In a layout of separate columns, the only one that has none of `row`'s cells in it.
fn gap_between_columns(row: &[Span<'_>], full: &[Vec<Span<'_>>]) -> Option<usize> {
    let extent = |column: usize| {
        let cells = full.iter().map(|row| row[column].columns());
        cells.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))
    };
    let extents: Vec<Range<usize>> = (0..=row.len()).map(extent).collect::<Option<_>>()?;
    if extents.windows(2).any(|pair| pair[0].end >= pair[1].start) {
        return None;
    }
    let fits = |&gap: &usize| {
        row.iter().enumerate().all(|(index, cell)| {
            let (cell, extent) = (cell.columns(), &extents[index + usize::from(index >= gap)]);
            cell.start < extent.end && extent.start < cell.end
        })
    };
    let mut gaps = (0..=row.len()).filter(fits);
    gaps.next().filter(|_| gaps.next().is_none())
}
