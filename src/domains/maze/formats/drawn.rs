//! Reading a maze that is drawn with `#`, spaces and dots.

use std::iter;

use super::{Contents, begins_with_cells, cells, has_key, header::Size, read_rows};
use crate::domains::{
    ParseErrorKind,
    maze::{Grid, Moves, ParseError, Point, Terrain},
    text::{Comments, Lines, Span, Text, is_letter, is_space},
};

/// The cells that can be seen.
const SYMBOLS: &str = "#.SOAGEB";
const ENDS: [&str; 2] = ["one start (`S`, `O` or `A`)", "one goal (`G`, `E` or `B`)"];

/// The most cells that short rows may leave out, so that a small file cannot make a huge grid.
const MOST_PADDING: usize = 1 << 22;

/// Whether `text` has a drawn row, and no row of numbers but for a size above the drawing. Rows of
/// numbers decide, because `#` begins a comment among them.
pub(super) fn is_drawing(text: &Text<'_>) -> bool {
    let is_drawn = |line: Span<'_>| cells(line).all(|(symbol, _)| SYMBOLS.contains(symbol));
    let mut numeric = text.lines(Comments::SlashesAndHash).filter(|line| is_numeric(*line));
    let (first, second) = (numeric.next(), numeric.next());
    let is_below_size = |row: Span<'_>| match first {
        Some(line) => line.line() < row.line() && Size::read(line).is_some_and(Size::is_evident),
        None => true,
    };
    second.is_none()
        && text.lines(Comments::Slashes).find(|line| is_drawn(*line)).is_some_and(is_below_size)
}

pub(super) fn read(text: &Text<'_>) -> Result<Contents, ParseError> {
    let mut lines = text.lines(Comments::Slashes).without_title(|line, _| is_title(line));
    let size = lines.peek().and_then(Size::read);
    if size.is_some() {
        lines.next();
    }
    if let Some(wind) = lines.clone().find(|line| has_key(*line, "wind")) {
        return Err(wind.unexpected("a row, since only a windy maze has a wind"));
    }

    let drawing = Drawing::new(lines.clone());
    let is_separated = drawing.has_separators()?;
    let (mut marks, mut repeated) = ([None; 2], None);
    let cell = |symbol, place: Span<'_>, point| {
        let end = match symbol {
            '#' => return Ok(Terrain::Wall),
            'S' | 'O' | 'A' => 0,
            'G' | 'E' | 'B' => 1,
            '\t' => return Err(ambiguous(place, "spaces", "a tab, which may be of any width")),
            ',' | ';' if is_separated => {
                return Err(place.slice(0..0).unexpected("a cell, which is `.` if it is clear"));
            }
            _ if symbol == '.' || is_blank(symbol) => return Ok(Terrain::Land),
            _ => return Err(place.unexpected("`#`, `.`, a space, or a mark such as `S` or `G`")),
        };
        if marks[end].replace(point).is_some() && repeated.is_none() {
            let error = ParseError::new(ParseErrorKind::Duplicate, ENDS[end], "a second");
            repeated = Some(place.locate(error));
        }
        Ok(Terrain::Land)
    };
    let (columns, terrain) = match is_separated {
        true => read_rows(lines.clone(), cells, None, cell)?,
        false => drawing.read(cell)?,
    };
    let rows = terrain.len() / columns;
    // A stated width need not count the spaces that trail the drawing.
    if let Some(size) = size.filter(|size| is_separated || !size.fits(rows, drawing.width)) {
        size.check(rows, columns)?;
    }

    lines.by_ref().for_each(drop);
    let ends = match (repeated, marks) {
        (Some(error), _) => Err(error),
        (None, [Some(start), Some(goal)]) => Ok([start, goal]),
        (None, [start, _]) => Err(lines.missing(ENDS[usize::from(start.is_some())])),
    };
    Ok(Contents {
        grid: Grid::new(columns, Moves::Orthogonal, terrain),
        title: lines.title(),
        ends,
    })
}

/// The lines of a drawing, and what holds for all of them.
struct Drawing<'a> {
    lines: Lines<'a>,
    /// The length of the longest row, without its trailing spaces.
    width: usize,
    has_dots: bool,
    /// Whether some space comes before a symbol.
    has_spaces: bool,
}

impl<'a> Drawing<'a> {
    fn new(lines: Lines<'a>) -> Self {
        let rows = || lines.clone().map(|line| visible(line.untrimmed()));
        Self {
            width: rows().map(length).max().unwrap_or(0),
            has_dots: rows().any(|row| row.as_str().contains('.')),
            has_spaces: rows().any(|row| row.as_str().contains(is_blank)),
            lines,
        }
    }

    /// Whether the symbols have separators between them: commas, or white space at the same places
    /// in all rows, as in `# . #`. To read such spaces as cells would open a gap in every wall.
    fn has_separators(&self) -> Result<bool, ParseError> {
        let places = |line: Span<'a>| {
            let symbols = visible(line.untrimmed()).chars().map(|(symbol, _)| symbol).enumerate();
            symbols.filter(|&(_, it)| !is_space(it) && it != '"').map(|(at, _)| at)
        };
        let Some(first) = self.lines.peek() else { return Ok(false) };
        if visible(first).as_str().contains([',', ';']) {
            return Ok(true);
        }
        let mut leading = places(first);
        let (Some(indent), Some(second)) = (leading.next(), leading.next()) else {
            return Ok(false);
        };
        let stride = second - indent;
        let regular = (indent..).step_by(stride).take(2 + leading.count());
        let is_table = stride > 1 && self.lines.clone().all(|row| places(row).eq(regular.clone()));
        let is_one_row = self.lines.clone().nth(1).is_none();
        if is_table && (first.as_str().contains('\t') || self.has_dots && !is_one_row) {
            return Ok(true);
        }
        let is_spaced = |row| places(row).all(|at| at % 2 == indent % 2);
        if first.as_str().starts_with("# # #") && !is_one_row && self.lines.clone().all(is_spaced) {
            let expected = "walls that touch, or a `.` in each clear cell";
            return Err(ambiguous(first, expected, "spaces that may be cells or separators"));
        }
        Ok(false)
    }

    /// Reads a cell from each character, and gives the number of columns and the terrain.
    ///
    /// Editors strip trailing spaces, so a short row is clear up to the drawing's width. Beyond
    /// that width, only the spaces that are really there are clear.
    fn read(
        &self,
        mut cell: impl FnMut(char, Span<'a>, Point) -> Result<Terrain, ParseError>,
    ) -> Result<(usize, Vec<Terrain>), ParseError> {
        let rows = self.all_lines().filter(|line| self.is_row(*line));
        let first = self.lines.clone().require("a row of `#`, `.` and spaces")?;
        let columns = rows.clone().map(length).max().unwrap_or(0);
        let area = Grid::area(rows.clone().count(), columns).map_err(|it| first.locate(it))?;
        if area - rows.clone().map(length).sum::<usize>() > MOST_PADDING {
            let expected = format!("short rows that lack at most {MOST_PADDING} cells in all");
            return Err(first.locate(ParseError::new(ParseErrorKind::TooLarge, expected, "more")));
        }

        let mut terrain = Vec::with_capacity(area);
        for (row, line) in (0..).zip(rows.clone()) {
            for (column, (symbol, place)) in (0..).zip(line.chars()) {
                terrain.push(cell(symbol, place, Point::new(row, column))?);
            }
            let missing = self.width.saturating_sub(length(line));
            terrain.extend(iter::repeat_n(Terrain::Land, missing));
            terrain.resize((row as usize + 1) * columns, Terrain::Wall);
        }
        // Where every clear cell is a dot, no row has lost its spaces.
        if !self.has_dots || self.has_spaces {
            self.check_blank_lines()?;
        } else if let Some(short) = rows.clone().find(|row| length(*row) < self.width) {
            let expected = format!("{} cells, as in the longest row", self.width);
            let error = ParseError::new(ParseErrorKind::Inconsistent, expected, length(short));
            return Err(short.end().locate(error));
        }
        Ok((columns, terrain))
    }

    /// Refuses a blank line that may be a row whose spaces were stripped. It is none if it lies
    /// between rows with walls at both ends, or if there is one after every row.
    fn check_blank_lines(&self) -> Result<(), ParseError> {
        let is_walled = |row| {
            let text = visible(row).trim().as_str();
            text.starts_with('#') && text.ends_with('#')
        };
        let (mut above, mut blank, mut doubtful) = (None, None, None);
        let (mut pairs, mut gaps) = (0, 0);
        for line in self.all_lines() {
            if !self.is_row(line) {
                blank = blank.or(Some(line));
                continue;
            }
            let (previous, gap) = (above.replace(line), blank.take());
            let Some(previous) = previous else { continue };
            (pairs, gaps) = (pairs + 1, gaps + usize::from(gap.is_some()));
            doubtful = doubtful.or(gap.filter(|_| !(is_walled(previous) && is_walled(line))));
        }
        match doubtful.filter(|_| gaps < pairs || pairs == 1) {
            Some(line) => {
                let expected = format!("no blank line here, or a clear row of {} dots", self.width);
                Err(ambiguous(line, expected, "a blank line that may be a row"))
            }
            None => Ok(()),
        }
    }

    /// The cells of each line, blank ones included. Spaces before a comment or a trailing separator
    /// belong to that.
    fn all_lines(&self) -> impl Iterator<Item = Span<'a>> + Clone + use<'a> {
        self.lines.clone().verbatim().filter_map(|line| {
            let text = line.as_str();
            let data = visible(line.slice(0..text.find("//").unwrap_or(text.len())));
            if text.starts_with("```") || data.is_empty() && text.contains("//") {
                return None;
            }
            Some(if text[data.as_str().len()..].chars().all(is_blank) { line } else { data })
        })
    }

    /// A line of nothing but spaces is a row if it is as wide as the drawing.
    fn is_row(&self, line: Span<'_>) -> bool {
        !visible(line).is_empty() || length(line) >= self.width.max(1)
    }
}

fn visible(line: Span<'_>) -> Span<'_> {
    line.without_trailing_separators()
}

fn length(line: Span<'_>) -> usize {
    line.as_str().chars().count()
}

/// Whether `symbol` is a space of one column, be it a non-breaking one.
fn is_blank(symbol: char) -> bool {
    symbol.is_whitespace() && !symbol.is_control()
}

fn is_numeric(line: Span<'_>) -> bool {
    let is_digit = |symbol: char| symbol.is_ascii_digit();
    line.as_str().contains(is_digit)
        && line.chars().all(|(it, _)| is_digit(it) || is_space(it) || ",;\".+-eE()[]".contains(it))
}

/// A title has more of its own characters than a slip of the finger gives, and more than walls.
fn is_title(line: Span<'_>) -> bool {
    let count = |wanted: fn(char) -> bool| line.chars().filter(|it| wanted(it.0)).count();
    let own = count(|it| (is_letter(it) || it.is_ascii_digit()) && !SYMBOLS.contains(it));
    // One `#` before words is a heading or a comment.
    let words = line.slice(usize::from(line.as_str().starts_with('#'))..line.as_str().len());
    own > count(|it| it == '#' || it == '.').max(1)
        && !is_numeric(line)
        && !begins_with_cells(words, SYMBOLS)
}

fn ambiguous(place: Span<'_>, expected: impl std::fmt::Display, found: &str) -> ParseError {
    place.locate(ParseError::new(ParseErrorKind::Ambiguous, expected, found))
}
