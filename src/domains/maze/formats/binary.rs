//! Reading a maze of zeros and ones.

use super::{
    Contents, cells,
    header::{PointLine, Size},
    read_rows,
};
use crate::domains::{
    ParseErrorKind,
    maze::{Grid, Moves, ParseError, Terrain},
    text::{Comments, Lines, Span, Text, first_value, is_mostly_words, is_size},
};

const CELL: &str = "`0` (clear) or `1` (blocked)";

pub(super) fn read(text: &Text<'_>) -> Result<Contents, ParseError> {
    let mut rows = text.lines(Comments::SlashesAndHash).without_title(is_title);
    let header = header(&mut rows)?;
    let first = rows.clone().require("a row of `0` and `1`")?;
    if !first.as_str().contains(|symbol: char| symbol.is_ascii_digit()) {
        return Err(first.unexpected("a row of `0` and `1`, or a drawing with `#` for its walls"));
    }
    let cell = |symbol, place: Span<'_>, _| match symbol {
        '0' => Ok(Terrain::Land),
        '1' => Ok(Terrain::Wall),
        ',' | ';' => Err(place.slice(0..0).unexpected(CELL)),
        _ => Err(place.unexpected(CELL)),
    };
    let (columns, terrain) = if has_decimals(first) {
        read_rows(rows.clone(), decimals, None, cell)?
    } else {
        read_rows(rows.clone(), cells, None, cell)?
    };
    header.map_or(Ok(()), |(size, _)| size.check(terrain.len() / columns, columns))?;

    let grid = Grid::new(columns, Moves::Orthogonal, terrain);
    let ends = match header {
        Some((size, Some(lines))) => size.ends(lines, &grid),
        _ => {
            let expected = "lines with the size, the start and the goal";
            Err(first.locate(ParseError::new(ParseErrorKind::Missing, expected, "the first row")))
        }
    };
    Ok(Contents { grid, title: rows.title(), ends })
}

type Header<'a> = (Size<'a>, Option<[PointLine<'a>; 2]>);

/// Takes the size off `lines`, and the start and the goal under it. The last line is certainly a
/// row, so it shows what else can be one.
fn header<'a>(lines: &mut Lines<'a>) -> Result<Option<Header<'a>>, ParseError> {
    let Some(size) = lines.peek().and_then(Size::read) else { return Ok(None) };
    let (below, last) = lines.clone().enumerate().last().unwrap_or((0, size.line));
    let width = if has_decimals(last) { decimals(last).count() } else { cells(last).count() };
    let is_row = |line: Span<'_>| {
        let is_cell = |(symbol, _)| matches!(symbol, '0' | '1');
        match has_decimals(line) {
            true => decimals(line).all(is_cell) && decimals(line).count() == width,
            false => cells(line).all(is_cell) && cells(line).count() == width,
        }
    };
    if is_row(size.line) || !(size.is_evident() || size.fits(below, width)) {
        return Ok(None);
    }
    lines.next();

    // In a maze that is two cells wide, only the number of lines tells a point from a row.
    let has_room = size.fits(below.saturating_sub(2), width);
    let start = lines.peek().and_then(PointLine::read).filter(|it| has_room || !is_row(it.line));
    let Some(start) = start.filter(|_| !size.fits(below, width)) else {
        return Ok(Some((size, None)));
    };
    lines.next();
    let expected =
        format!("the goal's row and column, after the start on line {}", start.line.line());
    let line = lines.require(&expected)?;
    let goal = PointLine::read(line).ok_or_else(|| line.unexpected(expected))?;
    Ok(Some((size, Some([start, goal]))))
}

fn has_decimals(row: Span<'_>) -> bool {
    row.as_str().contains(['.', 'e', 'E'])
}

/// `111 top` and `111top` begin as a row does. `1st maze`, `10x10 maze` and `12 rooms` do not.
fn is_title(line: Span<'_>, below: Span<'_>) -> bool {
    let value = first_value(line);
    let rest = value.trim_start_matches(['0', '1']);
    let has_cells = value.len() - rest.len() >= cells(below).take(2).count()
        && !rest.starts_with(|next: char| next.is_ascii_digit())
        && !is_size(value);
    !has_cells && !matches!(value.parse(), Ok(0.0 | 1.0_f64)) && is_mostly_words(line, below)
}

/// Cells as numerical libraries save them: `1.0`, or `0.000000000000000000e+00`.
fn decimals(row: Span<'_>) -> impl Iterator<Item = (char, Span<'_>)> {
    row.fields().map(|field| match field.as_str().parse::<f64>() {
        Ok(0.0) => ('0', field),
        Ok(1.0) => ('1', field),
        _ => ('?', field),
    })
}
