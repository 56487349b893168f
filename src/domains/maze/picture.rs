//! Drawing a search, as text and as SVG.

use std::{
    collections::HashMap,
    fmt::{self, Write},
};

use super::{Direction, Grid, Point, Terrain};

/// The walls, the explored cells and the path of a search. [`Solver::draw`](super::Solver::draw)
/// makes one.
///
/// As text it has `#` for a wall, `~` for water, `.` for an explored cell, `S` and `G` for the
/// ends, and one of `< ^ > v / \` where the path leaves a cell.
///
/// ```
/// use heurist::Limits;
/// use heurist::domains::maze::{Maze, Point, Solver};
///
/// let maze: Maze = "0 1 0\n0 0 0".parse()?;
/// let mut solver = Solver::new(maze.grid());
/// let (_, picture) = solver.draw(Point::new(0, 0), Point::new(0, 2), &Limits::new())?;
/// assert_eq!(picture.to_string(), "S#G\n>>^");
/// assert!(picture.svg().to_string().starts_with("<svg"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Picture<'g> {
    grid: &'g Grid,
    explored: Vec<bool>,
    queries: Vec<Query>,
}

#[derive(Clone, Debug)]
struct Query {
    start: Point,
    goal: Point,
    steps: Vec<Direction>,
}

impl<'g> Picture<'g> {
    pub(super) fn new(
        grid: &'g Grid,
        explored: Vec<bool>,
        start: Point,
        goal: Point,
        steps: &[Direction],
    ) -> Self {
        Self { grid, explored, queries: vec![Query { start, goal, steps: steps.to_vec() }] }
    }

    /// Adds the explored cells and the paths of another search on the same grid.
    pub fn overlay(&mut self, other: Self) {
        self.explored.iter_mut().zip(other.explored).for_each(|(own, theirs)| *own |= theirs);
        self.queries.extend(other.queries);
    }

    /// The picture as an SVG document.
    #[must_use]
    pub fn svg(&self) -> impl fmt::Display {
        Svg(self)
    }
}

impl fmt::Display for Picture<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const ARROWS: [char; 8] = ['<', '^', '>', 'v', '\\', '/', '\\', '/'];
        let mut marks = HashMap::new();
        for query in &self.queries {
            let mut point = query.start;
            for &step in &query.steps {
                marks.insert(point, ARROWS[step as usize]);
                point = point.step(step);
            }
        }
        marks.extend(self.queries.iter().flat_map(|query| [(query.start, 'S'), (query.goal, 'G')]));
        self.grid.write_rows(f, "", |line, point, terrain| {
            line.write_char(match (marks.get(&point), terrain) {
                (Some(&mark), _) => mark,
                (None, Terrain::Wall) => '#',
                (None, _) if self.explored[self.grid.index(point)] => '.',
                (None, Terrain::Water) => '~',
                (None, Terrain::Land) => ' ',
            })
        })
    }
}

/// The longer side of an SVG picture, in pixels, unless cells would be too small or too large.
const PIXELS: u32 = 800;
const LARGEST_CELL: u32 = 48;

const GROUND: &str = "#fbfaf6";
const WALL: &str = "#2b3240";
const WATER: &str = "#7cc4e8";
const EXPLORED: &str = "#ffd98a";
const PATH: &str = "#d6336c";
const START: &str = "#2f9e44";
const GOAL: &str = "#1c64d8";

/// One unit is one cell, and whole coordinates are the centres of cells.
struct Svg<'p, 'g>(&'p Picture<'g>);

impl fmt::Display for Svg<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Picture { grid, explored, queries } = self.0;
        let (rows, columns) = (grid.rows(), grid.columns());
        // A frame of wall, one cell thick, shows where the grid ends on any background.
        let (high, wide) = (rows + 2, columns + 2);
        let cell = (PIXELS / high.max(wide)).clamp(1, LARGEST_CELL);
        write!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-1.5 -1.5 {wide} {high}""#)?;
        writeln!(f, r#" width="{}" height="{}" role="img">"#, wide * cell, high * cell)?;
        writeln!(
            f,
            "<title>A search: explored cells in yellow, and the path from green to blue</title>"
        )?;

        writeln!(f, r#"<g shape-rendering="crispEdges">"#)?;
        writeln!(f, r#"<path fill="{WALL}" d="M-1.5-1.5h{wide}v{high}h-{wide}z"/>"#)?;
        writeln!(f, r#"<path fill="{GROUND}" d="M-.5-.5h{columns}v{rows}h-{columns}z"/>"#)?;
        self.layer(f, WATER, grid.cells(), Terrain::Water)?;
        self.layer(f, EXPLORED, explored, true)?;
        self.layer(f, WALL, grid.cells(), Terrain::Wall)?;
        writeln!(f, "</g>")?;

        // On a large grid, marks grow beyond their cells so that they can still be seen.
        let stroke = (f64::from(high.max(wide)) / 300.0).max(0.4);
        for Query { start, steps, .. } in queries {
            write!(f, r#"<path fill="none" stroke="{PATH}" stroke-width="{stroke:.2}""#)?;
            write!(f, r#" stroke-linejoin="round" d="M{} {}"#, start.column, start.row)?;
            for run in steps.chunk_by(Direction::eq) {
                let ((down, right), length) = (run[0].offset(), run.len() as i32);
                write!(f, "l{} {}", right * length, down * length)?;
            }
            writeln!(f, r#""/>"#)?;
        }
        let radius = if cell < LARGEST_CELL / 2 { 2.2 * stroke } else { stroke };
        for (end, colour) in
            queries.iter().flat_map(|query| [(query.start, START), (query.goal, GOAL)])
        {
            let Point { row, column } = end;
            writeln!(f, r#"<circle cx="{column}" cy="{row}" r="{radius:.2}" fill="{colour}"/>"#)?;
        }
        write!(f, "</svg>")
    }
}

impl Svg<'_, '_> {
    /// Paints the cells that equal `wanted`, with one stroke for each run of them in a row.
    fn layer<T: PartialEq>(
        &self,
        f: &mut fmt::Formatter<'_>,
        colour: &str,
        cells: &[T],
        wanted: T,
    ) -> fmt::Result {
        for (row, cells) in cells.chunks(self.0.grid.columns() as usize).enumerate() {
            // A path for each row keeps attributes short: XML parsers refuse very long ones.
            let Some(last) = cells.iter().rposition(|cell| *cell == wanted) else { continue };
            write!(f, r#"<path stroke="{colour}" d="M-.5 {row}"#)?;
            for run in cells[..=last].chunk_by(|a, b| (*a == wanted) == (*b == wanted)) {
                if run[0] == wanted {
                    write!(f, "h{}", run.len())?
                } else {
                    write!(f, "m{} 0", run.len())?
                }
            }
            writeln!(f, r#""/>"#)?;
        }
        Ok(())
    }
}
