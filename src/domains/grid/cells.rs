//! The terrain and the weight of each cell, and the steps that they allow.

use std::{
    fmt,
    hash::{Hash, Hasher},
};

use super::{
    error::GridError,
    geometry::{Direction, Directions, MAX_CELLS, Point},
    moves::Moves,
};
use crate::domains::{ParseError, ParseErrorKind};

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

/// A rectangle of [`Terrain`], and the [`Moves`] that are allowed on it.
///
/// Each cell also has a weight, which is 1 until it is set. A step costs its length times the
/// weight of the cell that it enters. A grid takes two bytes a cell, and three with weights.
///
/// ```
/// use heurist::domains::grid::{Grid, Moves, Point, Terrain};
///
/// let pillar = Point::new(1, 1);
/// let terrain = |point| if point == pillar { Terrain::Wall } else { Terrain::Land };
/// let mut hall = Grid::from_fn(3, 4, Moves::Octile, terrain)?;
/// assert!(!hall.is_open(pillar));
/// assert_eq!(hall.steps(Point::new(0, 0)).count(), 2);
///
/// hall.set_terrain(pillar, Terrain::Land)?;
/// hall.set_weight(pillar, 4)?;
/// assert_eq!((hall.steps(Point::new(0, 0)).count(), hall.weight(pillar)), (3, Some(4)));
/// assert_eq!(hall.around(pillar).count(), 9);
///
/// let slope = hall.with_weights(|point| 1 + point.row() as u8)?;
/// assert_eq!(slope.weight(pillar), Some(2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Eq)]
pub struct Grid {
    rows: u32,
    columns: u32,
    moves: Moves,
    costs: [u64; 8],
    /// What a step in each direction adds to a cell's index.
    offsets: [isize; 8],
    terrain: Vec<Terrain>,
    /// Each cell's weight less 1, so that fresh zeroed memory is valid. Empty until one is set.
    extra_weights: Vec<u8>,
    /// The greatest weight that any cell has ever had.
    heaviest: u8,
    /// The legal steps out of each cell, so that a search tests no borders, walls or corners.
    exits: Vec<Directions>,
}

impl Grid {
    /// The most cells that a grid may have: 16,384 by 16,384, or any other shape of that area.
    pub const MAX_CELLS: usize = MAX_CELLS;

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
    pub(crate) fn area(rows: usize, columns: usize) -> Result<usize, ParseError> {
        let kind = match rows.saturating_mul(columns) {
            0 => ParseErrorKind::OutOfRange,
            cells @ ..=Self::MAX_CELLS => return Ok(cells),
            _ => ParseErrorKind::TooLarge,
        };
        let expected = format!("a grid of 1 to {} cells", Self::MAX_CELLS);
        Err(ParseError::new(kind, expected, format!("{rows} rows of {columns}")))
    }

    /// `terrain` holds whole rows, of an [`area`](Self::area) that is allowed.
    pub(crate) fn new(columns: usize, moves: Moves, terrain: Vec<Terrain>) -> Self {
        Self {
            rows: (terrain.len() / columns) as u32,
            columns: columns as u32,
            moves,
            costs: std::array::from_fn(|index| moves.cost(Direction::ALL[index]).unwrap_or(0)),
            offsets: std::array::from_fn(|index| {
                let (down, right) = Direction::ALL[index].offset();
                down as isize * columns as isize + right as isize
            }),
            extra_weights: Vec::new(),
            heaviest: 1,
            exits: exits(&terrain, columns, moves),
            terrain,
        }
    }

    /// The same terrain and weights under other rules.
    #[must_use]
    pub fn with_moves(self, moves: Moves) -> Self {
        let Self { columns, terrain, extra_weights, heaviest, .. } = self;
        Self { extra_weights, heaviest, ..Self::new(columns as usize, moves, terrain) }
    }

    /// The same terrain, with the weight that `weight` gives for each point.
    ///
    /// # Errors
    ///
    /// If it gives 0, be it for a wall.
    pub fn with_weights(mut self, mut weight: impl FnMut(Point) -> u8) -> Result<Self, GridError> {
        self.points().try_for_each(|point| self.set_weight(point, weight(point)))?;
        Ok(self)
    }

    /// Changes the terrain of a cell, which keeps its weight.
    ///
    /// # Errors
    ///
    /// If `point` is outside the grid.
    pub fn set_terrain(&mut self, point: Point, terrain: Terrain) -> Result<(), GridError> {
        self.check(point)?;
        let index = self.index(point);
        self.terrain[index] = terrain;
        for cell in self.around(point) {
            let at = |point| self.terrain(point).unwrap_or(Terrain::Wall);
            let is_legal = |&direction: &Direction| {
                let end = cell.step(direction);
                let sides = [Point::new(cell.row, end.column), Point::new(end.row, cell.column)];
                is_step(self.moves, at(cell), sides.map(at), at(end))
            };
            let (index, exits) =
                (self.index(cell), self.moves.directions().filter(is_legal).collect());
            self.exits[index] = exits;
        }
        Ok(())
    }

    /// Changes the weight of a cell.
    ///
    /// # Errors
    ///
    /// If `point` is outside the grid, or `weight` is 0.
    pub fn set_weight(&mut self, point: Point, weight: u8) -> Result<(), GridError> {
        self.check(point)?;
        let (index, extra) = (self.index(point), weight.checked_sub(1));
        let extra = extra.ok_or(GridError::ZeroWeight(point))?;
        if self.extra_weights.is_empty() {
            self.extra_weights = vec![0; self.terrain.len()];
        }
        self.extra_weights[index] = extra;
        self.heaviest = self.heaviest.max(weight);
        Ok(())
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

    /// The weight at `point`, or `None` outside the grid.
    #[inline]
    #[must_use]
    pub fn weight(&self, point: Point) -> Option<u8> {
        self.contains(point).then(|| self.weight_at(self.index(point)))
    }

    /// Whether `point` is inside the grid and no wall.
    #[inline]
    #[must_use]
    pub fn is_open(&self, point: Point) -> bool {
        self.terrain(point).is_some_and(|terrain| terrain != Terrain::Wall)
    }

    /// The direction, the end and the weighted [cost](Moves::cost) of each legal step from `point`.
    #[inline]
    pub fn steps(&self, point: Point) -> impl Iterator<Item = (Direction, Point, u64)> + use<'_> {
        let exits = self.exits(point);
        exits.map(move |direction| {
            (direction, point.step(direction), self.step_cost(point, direction))
        })
    }

    /// `point` and its neighbours within the grid: the cells whose steps an edit there can change.
    pub fn around(&self, point: Point) -> impl Iterator<Item = Point> + use<> {
        let near =
            |middle: u32, end: u32| middle.saturating_sub(1)..end.min(middle.saturating_add(2));
        let columns = near(point.column, self.columns);
        near(point.row, self.rows)
            .flat_map(move |row| columns.clone().map(move |column| Point::new(row, column)))
    }

    /// Calls `visit` with the direction, the origin and the cost of each legal step into `point`.
    #[inline]
    pub(super) fn steps_into(&self, point: Point, mut visit: impl FnMut(Direction, Point, u64)) {
        let Some(weight) = self.weight(point) else { return };
        // Water makes some steps one-way, so each neighbour is asked whether it leads here. An index
        // that wraps round a side finds a cell whose step would leave the grid, and is not legal.
        for direction in self.moves.directions() {
            let origin = self.index_after(self.index(point), direction.opposite());
            if self.exits.get(origin).is_some_and(|exits| exits.has(direction)) {
                let cost = self.cost(direction) * u64::from(weight);
                visit(direction, point.step(direction.opposite()), cost);
            }
        }
    }

    /// A weight that no cell exceeds.
    #[inline]
    pub(super) fn heaviest(&self) -> u8 {
        self.heaviest
    }

    #[inline]
    pub(crate) fn exits(&self, point: Point) -> Directions {
        if self.contains(point) { self.exits[self.index(point)] } else { Directions::NONE }
    }

    #[inline]
    pub(super) fn exits_at(&self, index: usize) -> Directions {
        self.exits[index]
    }

    #[inline]
    pub(super) fn weight_at(&self, index: usize) -> u8 {
        self.extra_weights.get(index).map_or(1, |extra| extra + 1)
    }

    /// The cost of a legal step.
    #[inline]
    pub(super) fn step_cost(&self, from: Point, direction: Direction) -> u64 {
        if self.extra_weights.is_empty() {
            return self.cost(direction);
        }
        let weight = self.weight_at(self.index_after(self.index(from), direction));
        self.cost(direction) * u64::from(weight)
    }

    /// The cost of a step that the moves allow, into a cell of weight 1.
    #[inline]
    pub(crate) fn cost(&self, direction: Direction) -> u64 {
        self.costs[direction as usize]
    }

    #[inline]
    pub(super) fn contains(&self, point: Point) -> bool {
        point.row < self.rows && point.column < self.columns
    }

    /// Refuses a point outside the grid.
    pub(super) fn check(&self, point: Point) -> Result<(), GridError> {
        let last = Point::new(self.rows - 1, self.columns - 1);
        if self.contains(point) { Ok(()) } else { Err(GridError::Outside { point, last }) }
    }

    /// The index of the cell that a legal step leads to.
    #[inline]
    pub(super) fn index_after(&self, index: usize, direction: Direction) -> usize {
        index.wrapping_add_signed(self.offsets[direction as usize])
    }

    /// The place of a point of the grid in reading order.
    #[inline]
    pub(crate) fn index(&self, point: Point) -> usize {
        point.row as usize * self.columns as usize + point.column as usize
    }

    /// Every point in reading order.
    pub(crate) fn points(&self) -> impl Iterator<Item = Point> + use<> {
        points(self.rows, self.columns)
    }

    /// The terrain in reading order.
    pub(crate) fn cells(&self) -> &[Terrain] {
        &self.terrain
    }

    /// Writes a line for each row, with no line end after the last.
    pub(crate) fn write_rows(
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

impl PartialEq for Grid {
    /// A weight that was never set equals one that was set to 1.
    fn eq(&self, other: &Self) -> bool {
        (self.columns, self.moves, &self.terrain) == (other.columns, other.moves, &other.terrain)
            && (0..self.terrain.len()).all(|cell| self.weight_at(cell) == other.weight_at(cell))
    }
}

impl Hash for Grid {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.columns, self.moves, &self.terrain).hash(hasher);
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
pub(crate) fn points(rows: u32, columns: u32) -> impl Iterator<Item = Point> {
    (0..rows).flat_map(move |row| (0..columns).map(move |column| Point::new(row, column)))
}

/// Whether a step is legal. The sides of a straight step are its own two ends.
#[inline]
fn is_step(moves: Moves, from: Terrain, sides: [Terrain; 2], to: Terrain) -> bool {
    let via = |side: Terrain| from.leads_to(side) & side.leads_to(to);
    moves.allows_diagonal(via(sides[0]), via(sides[1]))
}

/// The legal steps out of each cell, found in loops that are simple enough to be vectorised.
fn exits(terrain: &[Terrain], columns: usize, moves: Moves) -> Vec<Directions> {
    let mut exits = vec![Directions::NONE; terrain.len()];
    let row_at = |row: usize| terrain.chunks(columns).nth(row);
    for (row, (own, exits)) in terrain.chunks(columns).zip(exits.chunks_mut(columns)).enumerate() {
        for direction in moves.directions() {
            let (down, right) = direction.offset();
            let Some(next) = row.checked_add_signed(down as isize).and_then(row_at) else {
                continue;
            };
            let (here, there) = (usize::from(right < 0), usize::from(right > 0));
            let ends = own[here..].iter().zip(&next[there..]);
            let sides = own[there..].iter().zip(&next[here..]);
            for (exits, ((from, &to), (&a, &b))) in exits[here..].iter_mut().zip(ends.zip(sides)) {
                *exits = exits.with(direction, is_step(moves, *from, [a, b], to));
            }
        }
    }
    exits
}
