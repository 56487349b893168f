//! The lines that some files put above a maze: its size, and then a start and a goal.

use crate::domains::{
    ParseErrorKind,
    maze::{Grid, ParseError, Point},
    text::Span,
};

/// A line that states two sides in either order, or the one side of a square.
#[derive(Clone, Copy, Debug)]
pub(super) struct Size<'a> {
    pub line: Span<'a>,
    sides: [usize; 2],
}

impl<'a> Size<'a> {
    pub fn read(line: Span<'a>) -> Option<Self> {
        let sides = match numbers(line)?[..] {
            [side] => [side; 2],
            [first, second] => [first, second],
            _ => return None,
        };
        (!sides.contains(&0)).then_some(Self { line, sides: sides.map(|side| side as usize) })
    }

    pub fn fits(self, rows: usize, columns: usize) -> bool {
        self.sides == [rows, columns] || self.sides == [columns, rows]
    }

    /// Whether it has two numbers, and is more than two cells that lack the rest of their row.
    pub fn is_evident(self) -> bool {
        self.line.fields().count() == 2 && self.sides != [1, 1]
    }

    /// Refuses a maze of another size.
    pub fn check(self, rows: usize, columns: usize) -> Result<(), ParseError> {
        if self.fits(rows, columns) {
            return Ok(());
        }
        let expected = format!("a row, or the size of the maze below it (`{rows} {columns}`)");
        Err(self.line.error(ParseErrorKind::Inconsistent, expected))
    }

    /// The points that the start and goal `lines` under this size name on `grid`.
    ///
    /// They are a row and a column. A file that gives the width first may also mean x and y, so
    /// there the points are taken only if just one reading lies within the maze.
    pub fn ends(self, lines: [PointLine<'_>; 2], grid: &Grid) -> Result<[Point; 2], ParseError> {
        let is_inside = |point: &Point| grid.terrain(*point).is_some();
        let stated = lines.map(|line| line.point);
        let swapped = stated.map(|point| Point::new(point.column(), point.row()));
        let may_be_swapped = self.sides[0] != grid.rows() as usize && swapped.iter().all(is_inside);
        match lines.iter().find(|line| !is_inside(&line.point)) {
            Some(_) if may_be_swapped => Ok(swapped),
            Some(outside) => {
                let last = Point::new(grid.rows() - 1, grid.columns() - 1);
                let expected = format!("a row and a column from 0,0 to {last}");
                Err(outside.line.error(ParseErrorKind::OutOfRange, expected))
            }
            None if may_be_swapped && swapped != stated => {
                let expected = "the rows first, since the points below could also be x and y";
                Err(self.line.error(ParseErrorKind::Ambiguous, expected))
            }
            None => Ok(stated),
        }
    }
}

/// A line of two numbers.
#[derive(Clone, Copy, Debug)]
pub(super) struct PointLine<'a> {
    pub line: Span<'a>,
    point: Point,
}

impl<'a> PointLine<'a> {
    pub fn read(line: Span<'a>) -> Option<Self> {
        let [row, column] = numbers(line)?[..] else { return None };
        Some(Self { line, point: Point::new(row, column) })
    }
}

/// The first three fields, if they are whole numbers. `01` is not one: it is two cells.
fn numbers(line: Span<'_>) -> Option<Vec<u32>> {
    let fields = line.trim_matches(|symbol| "()[]".contains(symbol)).fields();
    let number = |field: Span<'_>| match field.as_str().as_bytes() {
        [b'0', b'0'..=b'9', ..] => None,
        _ => field.number("a number", 0..=u32::MAX).ok(),
    };
    fields.take(3).map(number).collect()
}
