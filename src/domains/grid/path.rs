//! From single steps to waypoints.

use std::{cmp::Ordering, iter};

use super::{
    cells::Grid,
    geometry::{Direction, Point},
};

/// The cells that some steps pass through.
///
/// ```
/// use heurist::Limits;
/// use heurist::domains::grid::{Grid, Moves, Navigator, Path, Point, Terrain};
///
/// let mut navigator = Navigator::new(Grid::from_fn(3, 8, Moves::Octile, |_| Terrain::Land)?);
/// let (from, to) = (Point::new(0, 0), Point::new(2, 7));
/// let path = Path::new(from, navigator.solve(from, to, &Limits::new())?.actions());
/// assert_eq!(path.points().len(), 8);
/// assert_eq!(path.turning_points(), [from, Point::new(2, 2), to]);
/// assert_eq!(path.straightened(navigator.grid()), [from, to]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Path {
    points: Vec<Point>,
}

impl Path {
    /// The path that takes `steps` from `start`.
    #[must_use]
    pub fn new(start: Point, steps: &[Direction]) -> Self {
        let later = steps.iter().scan(start, |point, &step| {
            *point = point.step(step);
            Some(*point)
        });
        Self { points: iter::once(start).chain(later).collect() }
    }

    /// Every cell in order, both ends included.
    #[must_use]
    pub fn points(&self) -> &[Point] {
        &self.points
    }

    /// Both ends, and the cells between them where the direction changes.
    #[must_use]
    pub fn turning_points(&self) -> Vec<Point> {
        let offset = |index: usize| {
            let (from, to) = (self.points.get(index.checked_sub(1)?)?, self.points.get(index)?);
            Some((to.row.wrapping_sub(from.row), to.column.wrapping_sub(from.column)))
        };
        let turns = |&index: &usize| index == 0 || offset(index) != offset(index + 1);
        (0..self.points.len()).filter(turns).map(|index| self.points[index]).collect()
    }

    /// Waypoints for a unit that can move at any angle, joined by lines of sight.
    ///
    /// A line between two centres replaces a part of the path if it crosses cells only as legal
    /// steps would, and enters none that weighs more than the lightest of that part. So the result
    /// is no longer than the path, though it need not be the best path at any angle.
    #[must_use]
    pub fn straightened(&self, grid: &Grid) -> Vec<Point> {
        let (mut rest, mut waypoints) = (&self.points[..], vec![self.points[0]]);
        while rest.len() > 1 {
            // Doubling and then bisecting finds a far waypoint without trying every cell.
            let (mut seen, mut hidden) = (1, rest.len());
            while seen + 1 < hidden {
                let next = match hidden == rest.len() {
                    true => (2 * seen).min(hidden - 1),
                    false => seen.midpoint(hidden),
                };
                *(if is_shortcut(grid, &rest[..=next]) { &mut seen } else { &mut hidden }) = next;
            }
            rest = &rest[seen..];
            waypoints.push(rest[0]);
        }
        waypoints
    }
}

/// Whether the line between the ends of `part` may replace it.
fn is_shortcut(grid: &Grid, part: &[Point]) -> bool {
    let (mut point, end) = (part[0], part[part.len() - 1]);
    let Some(Some(lightest)) = part[1..].iter().map(|&cell| grid.weight(cell)).min() else {
        return false;
    };
    let vertical = if end.row < point.row { Direction::North } else { Direction::South };
    let horizontal = if end.column < point.column { Direction::West } else { Direction::East };
    let rows = u64::from(end.row.abs_diff(point.row));
    let columns = u64::from(end.column.abs_diff(point.column));

    let (mut rows_crossed, mut columns_crossed) = (0, 0);
    while point != end {
        // The line crosses its k-th row border at the fraction (k + 1/2) / rows of its length.
        let order = ((2 * rows_crossed + 1) * columns).cmp(&((2 * columns_crossed + 1) * rows));
        let can = |from: Point, way| grid.exits(from).has(way);
        let via = |first, second| can(point, first) && can(point.step(first), second);
        let is_legal = match order {
            Ordering::Less => can(point, vertical),
            Ordering::Greater => can(point, horizontal),
            // It passes exactly through a corner.
            Ordering::Equal => {
                grid.moves().allows_diagonal(via(vertical, horizontal), via(horizontal, vertical))
            }
        };
        if order.is_le() {
            (point, rows_crossed) = (point.step(vertical), rows_crossed + 1);
        }
        if order.is_ge() {
            (point, columns_crossed) = (point.step(horizontal), columns_crossed + 1);
        }
        if !is_legal || grid.weight(point) > Some(lightest) {
            return false;
        }
    }
    true
}
