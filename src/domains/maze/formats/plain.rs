//! Mazes of zeros and ones.

use std::fmt::{self, Write};

use super::{MAX_BYTES, cells, read_rows};
use crate::domains::{
    maze::{
        Direction, Grid, Moves, ParseError, Point, Terrain, components::UnionFind, grid::points,
    },
    random::Random,
    text::{Comments, Span, Text, Title, first_value, is_mostly_words, is_size, text_form},
};

/// A maze of `0` (clear) and `1` (blocked), with four moves of cost 1.
///
/// Cells are separated by spaces, tabs, commas or semicolons, or not at all.
///
/// ```
/// use heurist::domains::maze::{Maze, Point};
///
/// let maze = Maze::parse("0,1,0\r\n0,0,0\r\n")?;
/// assert!(!maze.grid().is_open(Point::new(0, 1)));
/// assert_eq!(maze.to_string(), "0 1 0\n0 0 0");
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
    /// If a cell is neither `0` nor `1`, the rows differ in length, or the input passes
    /// [`MAX_BYTES`] or [`Grid::MAX_CELLS`].
    pub fn parse(input: impl AsRef<[u8]>) -> Result<Self, ParseError> {
        Ok(Self::read(input.as_ref())?.0)
    }

    fn read(input: &[u8]) -> Result<(Self, Option<Title>), ParseError> {
        const CELL: &str = "`0` (clear) or `1` (blocked)";
        let text = Text::decode(input, MAX_BYTES)?;
        let rows = text.lines(Comments::SlashesAndHash).without_title(is_title);
        let title = rows.title();
        let first = rows.clone().require("a row of `0` and `1`")?;
        let cell = |symbol, place: Span<'_>, _| match symbol {
            '0' => Ok(Terrain::Land),
            '1' => Ok(Terrain::Wall),
            ',' | ';' => Err(place.slice(0..0).unexpected(CELL)),
            _ => Err(place.unexpected(CELL)),
        };
        let (columns, terrain) = if first.as_str().contains(['.', 'e', 'E']) {
            read_rows(rows, decimals, None, cell)?
        } else {
            read_rows(rows, cells, None, cell)?
        };
        Ok((Self { grid: Grid::new(columns, Moves::Orthogonal, terrain) }, title))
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

impl fmt::Display for Maze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.grid.write_rows(f, " ", |line, _, terrain| {
            line.write_char(if terrain == Terrain::Wall { '1' } else { '0' })
        })
    }
}

text_form!(Maze);
