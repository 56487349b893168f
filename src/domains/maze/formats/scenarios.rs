//! Moving AI `.scen` files.

use std::{fmt, ops::Deref};

use super::{MAX_BYTES, has_key, keyed};
use crate::domains::{
    ParseErrorKind,
    maze::{Grid, ParseError, Point},
    text::{Comments, Span, Text, Title, begins_with_number, text_form},
};

/// The queries of a Moving AI scenario file, in order. It dereferences to a slice.
///
/// ```
/// use heurist::domains::maze::{Point, Scenarios};
///
/// let scenarios = Scenarios::parse("version 1\n0 arena.map 49 49 1 11 4 12 3.41421")?;
/// assert_eq!(scenarios[0].start(), Point::new(11, 1));
/// assert_eq!(scenarios[0].length(), 3.41421);
/// # Ok::<(), heurist::domains::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Scenarios(Vec<Scenario>);

/// One query on a [`GameMap`](super::GameMap), with its published length.
#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    bucket: u32,
    map: Box<str>,
    width: u32,
    height: u32,
    start: Point,
    goal: Point,
    length: f64,
}

impl Scenarios {
    /// The most scenarios that a file may hold.
    pub const MAX_COUNT: usize = 1 << 22;

    /// Reads a scenario file.
    ///
    /// # Errors
    ///
    /// If the version is not 1, a row does not have its nine fields, a point is outside the size
    /// that its row states, or the input passes [`MAX_BYTES`] or [`MAX_COUNT`](Self::MAX_COUNT).
    pub fn parse(input: impl AsRef<[u8]>) -> Result<Self, ParseError> {
        Ok(Self::read(input.as_ref())?.0)
    }

    /// Reads a scenario file that is meant for `grid`.
    ///
    /// # Errors
    ///
    /// As for [`parse`](Self::parse), and if a row states another size than that of `grid`.
    pub fn parse_for(input: impl AsRef<[u8]>, grid: &Grid) -> Result<Self, ParseError> {
        Ok(Self::parse_for_with_title(input, grid)?.0)
    }

    /// As [`parse_for`](Self::parse_for), with the [`Title`] that it skipped.
    ///
    /// ```
    /// use heurist::domains::maze::{Maze, Scenarios};
    ///
    /// let text = "Short trips\nversion 1\n0 hall.map 2 1 0 0 1 0 1";
    /// let (scenarios, title) = Scenarios::parse_for_with_title(text, Maze::parse("00")?.grid())?;
    /// assert_eq!((scenarios.len(), title.unwrap().text()), (1, "Short trips"));
    /// # Ok::<(), heurist::domains::ParseError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`parse_for`](Self::parse_for).
    pub fn parse_for_with_title(
        input: impl AsRef<[u8]>,
        grid: &Grid,
    ) -> Result<(Self, Option<Title>), ParseError> {
        Self::read_for(input.as_ref(), Some(grid))
    }

    fn read(input: &[u8]) -> Result<(Self, Option<Title>), ParseError> {
        Self::read_for(input, None)
    }

    fn read_for(input: &[u8], grid: Option<&Grid>) -> Result<(Self, Option<Title>), ParseError> {
        let text = Text::decode(input, MAX_BYTES)?;
        let mut lines = text
            .lines(Comments::SlashesAndHash)
            .without_title(|line, below| has_key(below, "version") && !begins_with_number(line));
        let version = keyed(&mut lines, "version", "1")?;
        if !matches!(version.as_str(), "1" | "1.0") {
            return Err(version.unexpected("version 1 or 1.0"));
        }
        if let Some(surplus) = lines.clone().nth(Self::MAX_COUNT) {
            let expected = format!("at most {} scenarios", Self::MAX_COUNT);
            return Err(surplus.locate(ParseError::new(
                ParseErrorKind::TooLarge,
                expected,
                "more",
            )));
        }
        let title = lines.title();
        Ok((Self(lines.map(|line| Scenario::read(line, grid)).collect::<Result<_, _>>()?), title))
    }
}

impl Deref for Scenarios {
    type Target = [Scenario];

    fn deref(&self) -> &[Scenario] {
        &self.0
    }
}

impl Scenario {
    fn read(line: Span<'_>, grid: Option<&Grid>) -> Result<Self, ParseError> {
        let line = line.without_trailing_separators();
        // Between tabs, a map's name may hold spaces.
        let Some(fields) = nine(line.split(|c| c == '\t')).or_else(|| nine(line.fields())) else {
            let expected =
                "nine fields (bucket, map, width, height, two points as x and y, length)";
            let found = line.fields().count();
            return Err(line.locate(ParseError::new(
                ParseErrorKind::Inconsistent,
                expected,
                found,
            )));
        };
        let [bucket, map, width, height, start_x, start_y, goal_x, goal_y, length] = fields;
        let side = |field: Span<'_>, name: &str, real: Option<u32>| {
            let stated = field.number(format_args!("the {name}"), 1..=Grid::MAX_CELLS as u32)?;
            match real.filter(|&real| real != stated) {
                Some(real) => {
                    Err(field
                        .error(ParseErrorKind::Inconsistent, format!("the map's {name}, {real}")))
                }
                None => Ok(stated),
            }
        };
        let width = side(width, "width", grid.map(Grid::columns))?;
        let height = side(height, "height", grid.map(Grid::rows))?;
        let point = |x: Span<'_>, y: Span<'_>| {
            let column = x.number("an x", 0..=width - 1)?;
            Ok::<_, ParseError>(Point::new(y.number("a y", 0..=height - 1)?, column))
        };
        let published =
            length.as_str().parse().ok().filter(|value| (0.0..f64::MAX).contains(value));
        Ok(Self {
            bucket: bucket.number("a bucket", 0..=u32::MAX)?,
            map: map.as_str().into(),
            width,
            height,
            start: point(start_x, start_y)?,
            goal: point(goal_x, goal_y)?,
            length: published.ok_or_else(|| length.unexpected("a length, such as 4.41421"))?,
        })
    }

    /// Its group of queries of about the same length.
    #[must_use]
    pub fn bucket(&self) -> u32 {
        self.bucket
    }

    /// The name of its map, which is seldom a usable path.
    #[must_use]
    pub fn map(&self) -> &str {
        &self.map
    }

    /// Where the path begins.
    #[must_use]
    pub fn start(&self) -> Point {
        self.start
    }

    /// Where the path ends.
    #[must_use]
    pub fn goal(&self) -> Point {
        self.goal
    }

    /// The published length of the shortest path. It is rounded, at worst to two decimals.
    #[must_use]
    pub fn length(&self) -> f64 {
        self.length
    }
}

/// The fields, if there are exactly nine and none is empty.
fn nine<'a>(fields: impl Iterator<Item = Span<'a>>) -> Option<[Span<'a>; 9]> {
    let fields: [Span<'a>; 9] = fields.take(10).collect::<Vec<_>>().try_into().ok()?;
    fields.iter().all(|field| !field.is_empty()).then_some(fields)
}

impl fmt::Display for Scenarios {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("version 1")?;
        for Scenario { bucket, map, width, height, start, goal, length } in &self.0 {
            write!(f, "\n{bucket}\t{map}\t{width}\t{height}\t{}\t{}", start.column, start.row)?;
            write!(f, "\t{}\t{}\t{length}", goal.column, goal.row)?;
        }
        Ok(())
    }
}

text_form!(Scenarios);
