//! Mazes of walls and clear cells.

use std::fmt::{self, Write};

use super::{Contents, MAX_BYTES, binary, drawn};
use crate::domains::{
    grid::{UnionFind, points},
    maze::{Direction, Grid, Moves, ParseError, Point, Terrain},
    random::Random,
    text::{Text, Title, text_form},
};

/// A maze of walls and clear cells, with four moves of cost 1. It is read in two forms, and prints
/// in the first.
///
/// - Rows of `0` (clear) and `1` (blocked), separated by spaces, tabs, commas or semicolons, or not
///   at all. A line with the size may come first, and after it one each for a start and a goal.
/// - A drawing, with `#` for a wall and a space or `.` for a clear cell. `S`, `O` or `A` may mark a
///   start, and `G`, `E` or `B` a goal.
///
/// ```
/// use heurist::domains::maze::{Maze, Point};
///
/// let maze = Maze::parse("0,1,0\r\n0,0,0\r\n")?;
/// assert!(!maze.grid().is_open(Point::new(0, 1)));
/// assert_eq!(maze.to_string(), "0 1 0\n0 0 0");
/// assert_eq!(Maze::parse("S#E\n   ")?, maze);
/// # Ok::<(), heurist::domains::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Maze {
    grid: Grid,
}

/// The share of a generated maze's spare walls that are opened, to give it loops.
const SHORTCUTS: f64 = 0.08;

impl Maze {
    /// Reads a maze.
    ///
    /// # Errors
    ///
    /// If a cell is unknown, the rows disagree with each other or with the stated size, a drawing
    /// can be read in two ways, or the input passes [`MAX_BYTES`] or [`Grid::MAX_CELLS`].
    pub fn parse(input: impl AsRef<[u8]>) -> Result<Self, ParseError> {
        Ok(Self::read(input.as_ref())?.0)
    }

    /// Reads the start and the goal of the maze in `input`: the marks of a drawing, or the two
    /// lines under the size of a 0/1 maze. Either may be a wall in a 0/1 maze.
    ///
    /// ```
    /// use heurist::domains::maze::{Maze, Point};
    ///
    /// let ends = [Point::new(0, 0), Point::new(1, 2)];
    /// assert_eq!(Maze::parse_ends("S##\n  E")?, ends);
    /// assert_eq!(Maze::parse_ends("2 3\n0 0\n1 2\n011\n000")?, ends);
    /// # Ok::<(), heurist::domains::ParseError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`parse`](Self::parse), and unless the input names one start and one goal within the
    /// maze.
    pub fn parse_ends(input: impl AsRef<[u8]>) -> Result<[Point; 2], ParseError> {
        contents(input.as_ref())?.ends
    }

    fn read(input: &[u8]) -> Result<(Self, Option<Title>), ParseError> {
        let Contents { grid, title, .. } = contents(input)?;
        Ok((Self { grid }, title))
    }

    /// A maze of corridors with some loops, in which all clear cells are connected, the four
    /// corners among them. The same arguments always give the same maze.
    ///
    /// # Errors
    ///
    /// If it would have no cells, or more than [`Grid::MAX_CELLS`].
    pub fn generate(rows: u32, columns: u32, seed: u64) -> Result<Self, ParseError> {
        Grid::area(rows as usize, columns as usize)?;
        // Rooms lie on even coordinates. Kruskal's algorithm opens the doors between them.
        let (high, wide) = (rows.div_ceil(2), columns.div_ceil(2));
        let room = |point: Point| point.row * wide + point.column;
        let mut doors: Vec<_> = points(high, wide)
            .flat_map(|from| [Direction::East, Direction::South].map(|way| (from, from.step(way))))
            .filter(|(_, to)| to.row < high && to.column < wide)
            .map(|(from, to)| Point::new(from.row + to.row, from.column + to.column))
            .collect();
        let mut random = Random::new(seed);
        random.shuffle(&mut doors);

        let mut rooms = UnionFind::new(high * wide);
        let mut open = vec![false; rows as usize * columns as usize];
        for Point { row, column } in doors {
            let before = room(Point::new(row / 2, column / 2));
            let after = room(Point::new(row.div_ceil(2), column.div_ceil(2)));
            open[(row * columns + column) as usize] =
                rooms.union(before, after) || random.chance(SHORTCUTS);
        }
        let grid = Grid::from_fn(rows, columns, Moves::Orthogonal, |point| {
            // A side of even length repeats its last line, so that the corners stay clear.
            let (row, column) = (point.row.min(2 * high - 2), point.column.min(2 * wide - 2));
            let is_room = row % 2 == 0 && column % 2 == 0;
            let clear = is_room || open[(row * columns + column) as usize];
            if clear { Terrain::Land } else { Terrain::Wall }
        })?;
        Ok(Self { grid })
    }

    /// Its walls and moves.
    #[must_use]
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Its walls and moves, by value.
    #[must_use]
    pub fn into_grid(self) -> Grid {
        self.grid
    }
}

fn contents(input: &[u8]) -> Result<Contents, ParseError> {
    let text = Text::decode(input, MAX_BYTES)?;
    if drawn::is_drawing(&text) { drawn::read(&text) } else { binary::read(&text) }
}

impl fmt::Display for Maze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.grid.write_rows(f, " ", |line, _, terrain| {
            line.write_char(if terrain == Terrain::Wall { '1' } else { '0' })
        })
    }
}

text_form!(Maze);
