//! The grid model behind all three formats.

use std::fmt;

use super::{Direction, Moves, ParseError, Point, geometry::Directions};
use crate::domains::ParseErrorKind;

/// What a cell is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Terrain {
    /// It cannot be entered.
    Wall,
    /// It can be crossed and left, but not entered from land.
    Water,
    /// It can be entered from anywhere.
    Land,
}

impl Terrain {
    /// Whether a straight step is legal. None leads to a variant that is declared earlier.
    #[inline]
    fn leads_to(self, other: Self) -> bool {
        (self != Self::Wall) & (other as u8 >= self as u8)
    }
}

/// A rectangle of [`Terrain`], and the [`Moves`] that are allowed on it. It takes two bytes a cell.
///
/// ```
/// use heurist::domains::maze::{Grid, Moves, Point, Terrain};
///
/// let pillar = Point::new(1, 1);
/// let terrain = |point| if point == pillar { Terrain::Wall } else { Terrain::Land };
/// let hall = Grid::from_fn(3, 4, Moves::Octile, terrain)?;
/// assert!(!hall.is_open(pillar));
/// assert_eq!(hall.steps(Point::new(0, 0)).count(), 2);
/// # Ok::<(), heurist::domains::ParseError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid {
    rows: u32,
    columns: u32,
    moves: Moves,
    costs: [u64; 8],
    terrain: Vec<Terrain>,
    /// The legal steps out of each cell, so that a search tests no borders, walls or corners.
    exits: Vec<Directions>,
}

impl Grid {
    /// The most cells that a grid may have: 16,384 by 16,384, or any other shape of that area.
    pub const MAX_CELLS: usize = 1 << 28;

    /// A grid with the terrain that `terrain` gives for each point.
    ///
    /// # Errors
    ///
    /// If it would have no cells, or more than [`MAX_CELLS`](Self::MAX_CELLS).
    pub fn from_fn(
        rows: u32,
        columns: u32,
        moves: Moves,
        terrain: impl FnMut(Point) -> Terrain,
    ) -> Result<Self, ParseError> {
        let mut cells = Vec::with_capacity(Self::area(rows as usize, columns as usize)?);
        cells.extend(points(rows, columns).map(terrain));
        Ok(Self::new(columns as usize, moves, cells))
    }

    /// The number of cells of a grid of this shape, if that is allowed.
    pub(super) fn area(rows: usize, columns: usize) -> Result<usize, ParseError> {
        let kind = match rows.saturating_mul(columns) {
            0 => ParseErrorKind::OutOfRange,
            cells @ ..=Self::MAX_CELLS => return Ok(cells),
            _ => ParseErrorKind::TooLarge,
        };
        let expected = format!("a grid of 1 to {} cells", Self::MAX_CELLS);
        Err(ParseError::new(kind, expected, format!("{rows} rows of {columns}")))
    }

    /// `terrain` holds whole rows, of an [`area`](Self::area) that is allowed.
    pub(super) fn new(columns: usize, moves: Moves, terrain: Vec<Terrain>) -> Self {
        Self {
            rows: (terrain.len() / columns) as u32,
            columns: columns as u32,
            moves,
            costs: std::array::from_fn(|index| moves.cost(Direction::ALL[index]).unwrap_or(0)),
            exits: exits(&terrain, columns, moves == Moves::Octile),
            terrain,
        }
    }

    /// The same terrain under other rules.
    #[must_use]
    pub fn with_moves(self, moves: Moves) -> Self {
        Self::new(self.columns as usize, moves, self.terrain)
    }

    /// The height.
    #[must_use]
    pub fn rows(&self) -> u32 {
        self.rows
    }

    /// The width.
    #[must_use]
    pub fn columns(&self) -> u32 {
        self.columns
    }

    /// The allowed moves.
    #[must_use]
    pub fn moves(&self) -> Moves {
        self.moves
    }

    /// The terrain at `point`, or `None` outside the grid.
    #[inline]
    #[must_use]
    pub fn terrain(&self, point: Point) -> Option<Terrain> {
        self.contains(point).then(|| self.terrain[self.index(point)])
    }

    /// Whether `point` is inside the grid and no wall.
    #[inline]
    #[must_use]
    pub fn is_open(&self, point: Point) -> bool {
        self.terrain(point).is_some_and(|terrain| terrain != Terrain::Wall)
    }

    /// The direction, the end and the [cost](Moves::cost) of each legal step from `point`.
    #[inline]
    pub fn steps(&self, point: Point) -> impl Iterator<Item = (Direction, Point, u64)> + use<'_> {
        let exits = self.exits(point);
        exits.map(move |direction| (direction, point.step(direction), self.cost(direction)))
    }

    #[inline]
    pub(super) fn exits(&self, point: Point) -> Directions {
        if self.contains(point) { self.exits[self.index(point)] } else { Directions::NONE }
    }

    /// The cost of a step that the moves allow.
    #[inline]
    pub(super) fn cost(&self, direction: Direction) -> u64 {
        self.costs[direction as usize]
    }

    #[inline]
    fn contains(&self, point: Point) -> bool {
        point.row < self.rows && point.column < self.columns
    }

    /// The place of a point of the grid in reading order.
    #[inline]
    pub(super) fn index(&self, point: Point) -> usize {
        point.row as usize * self.columns as usize + point.column as usize
    }

    /// Every point in reading order.
    pub(super) fn points(&self) -> impl Iterator<Item = Point> + use<> {
        points(self.rows, self.columns)
    }

    /// The terrain in reading order.
    pub(super) fn cells(&self) -> &[Terrain] {
        &self.terrain
    }

    /// The exits of each cell in reading order.
    pub(super) fn all_exits(&self) -> &[Directions] {
        &self.exits
    }

    /// Writes a line for each row, with no line end after the last.
    pub(super) fn write_rows(
        &self,
        f: &mut fmt::Formatter<'_>,
        separator: &str,
        mut write_cell: impl FnMut(&mut String, Point, Terrain) -> fmt::Result,
    ) -> fmt::Result {
        let mut line = String::new();
        for (row, cells) in (0..).zip(self.terrain.chunks(self.columns as usize)) {
            line.clear();
            for (column, &terrain) in (0..).zip(cells) {
                line.push_str(if column > 0 { separator } else { "" });
                write_cell(&mut line, Point::new(row, column), terrain)?;
            }
            write!(f, "{}{line}", if row > 0 { "\n" } else { "" })?;
        }
        Ok(())
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Grid")
            .field("rows", &self.rows)
            .field("columns", &self.columns)
            .field("moves", &self.moves)
            .finish_non_exhaustive()
    }
}

/// The points of a rectangle in reading order.
pub(super) fn points(rows: u32, columns: u32) -> impl Iterator<Item = Point> {
    (0..rows).flat_map(move |row| (0..columns).map(move |column| Point::new(row, column)))
}

/// The legal steps out of each cell, found in loops that are simple enough to be vectorised.
fn exits(terrain: &[Terrain], columns: usize, diagonals: bool) -> Vec<Directions> {
    let mut exits = vec![Directions::NONE; terrain.len()];
    let directions = if diagonals { Direction::ALL } else { &Direction::STRAIGHT };
    let row_at = |row: usize| terrain.chunks(columns).nth(row);
    for (row, (own, exits)) in terrain.chunks(columns).zip(exits.chunks_mut(columns)).enumerate() {
        for &direction in directions {
            let (down, right) = direction.offset();
            let Some(next) = row.checked_add_signed(down as isize).and_then(row_at) else {
                continue;
            };
            let (here, there) = (usize::from(right < 0), usize::from(right > 0));
            let ends = own[here..].iter().zip(&next[there..]);
            // Both ways round a diagonal must be legal. A straight step's sides are its own ends.
            let sides = own[there..].iter().zip(&next[here..]);
            for (exits, ((from, &to), (&a, &b))) in exits[here..].iter_mut().zip(ends.zip(sides)) {
                let legal = from.leads_to(a) & a.leads_to(to) & from.leads_to(b) & b.leads_to(to);
                *exits = exits.with(direction, legal);
            }
        }
    }
    exits
}
