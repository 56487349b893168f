//! The windy maze.

use std::fmt::{self, Write};

use super::{MAX_BYTES, begins_with_cells, cells, has_key, keyed, read_rows};
use crate::domains::{
    ParseErrorKind,
    maze::{Grid, Maze, Moves, ParseError, Point, Route, Terrain, Wind},
    random::Random,
    text::{Comments, Span, Text, Title, is_letter, text_form},
};

/// A maze with a start, a goal, and a [`Wind`] that sets the cost of each direction.
///
/// It is written with `.` for clear, `#` for a wall, `O` or `S` for the start and `G` for the
/// goal. A last line such as `wind east` is needed unless the wind comes from the south.
///
/// ```
/// use heurist::domains::maze::{Distance, Wind, WindyMaze};
/// use heurist::astar;
///
/// let maze: WindyMaze = "O.G".parse()?;
/// assert_eq!(astar(&maze.route(), Distance::Manhattan).run()?.cost(), Some(4));
/// let maze = maze.with_wind(Wind::West);
/// assert_eq!(astar(&maze.route(), Distance::Manhattan).run()?.cost(), Some(2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct WindyMaze {
    grid: Grid,
    start: Point,
    goal: Point,
    wind: Wind,
}

const STANDARD: &str = "\
.O.....
..####.
..#..#.
.##.G#.
....##.
.......";

const START: &str = "one start, `O`";
const GOAL: &str = "one goal, `G`";

impl WindyMaze {
    /// The maze of the assignment.
    #[must_use]
    pub fn standard() -> Self {
        Self::parse(STANDARD).expect("the standard maze is well formed")
    }

    /// Reads a windy maze.
    ///
    /// # Errors
    ///
    /// If a cell is unknown, the rows differ in length, there is not exactly one start and one
    /// goal, or the input passes [`MAX_BYTES`] or [`Grid::MAX_CELLS`].
    pub fn parse(input: impl AsRef<[u8]>) -> Result<Self, ParseError> {
        Ok(Self::read(input.as_ref())?.0)
    }

    fn read(input: &[u8]) -> Result<(Self, Option<Title>), ParseError> {
        let text = Text::decode(input, MAX_BYTES)?;
        let mut lines = text.lines(Comments::Slashes).without_title(is_title);
        let first = lines.clone().require("a row of `.` and `#`")?;
        let is_row = move |line: &Span<'_>| line.line() == first.line() || !has_key(*line, "wind");

        let (mut start, mut goal) = (None, None);
        let rows = lines.clone().take_while(is_row);
        let (columns, terrain) = read_rows(rows, cells, None, |symbol, place, point| {
            let (end, expected) = match symbol {
                '.' => return Ok(Terrain::Land),
                '#' => return Ok(Terrain::Wall),
                'O' | 'S' => (&mut start, START),
                'G' => (&mut goal, GOAL),
                _ => return Err(place.unexpected("`.`, `#`, `O` (the start) or `G` (the goal)")),
            };
            end.replace(point).map_or(Ok(Terrain::Land), |_| {
                Err(place.locate(ParseError::new(ParseErrorKind::Duplicate, expected, "a second")))
            })
        })?;

        lines.nth(terrain.len() / columns - 1);
        let start = start.ok_or_else(|| lines.missing(START))?;
        let goal = goal.ok_or_else(|| lines.missing(GOAL))?;
        let mut wind = Wind::default();
        if lines.peek().is_some() {
            let name = keyed(&mut lines, "wind", "east")?;
            wind = name.as_str().parse().map_err(|error| name.locate(error))?;
        }
        let title = lines.title();
        lines.finish()?;
        Ok((
            Self { grid: Grid::new(columns, Moves::Windy(wind), terrain), start, goal, wind },
            title,
        ))
    }

    /// A [generated maze](Maze::generate) with a random wind, and a start and a goal that are
    /// connected. The same arguments always give the same maze.
    ///
    /// # Errors
    ///
    /// If it would have fewer than two cells, or more than [`Grid::MAX_CELLS`].
    pub fn generate(rows: u32, columns: u32, seed: u64) -> Result<Self, ParseError> {
        if (rows, columns) == (1, 1) {
            let expected = "room for a start and a goal";
            return Err(ParseError::new(ParseErrorKind::OutOfRange, expected, "one cell"));
        }
        let grid = Maze::generate(rows, columns, seed)?.into_grid();
        let mut random = Random::new(!seed);
        let wind = Wind::ALL[random.below(Wind::ALL.len())];
        // The corners are clear, so there are always two points to find.
        let mut open_point = |taken: Option<Point>| loop {
            let [row, column] = [rows, columns].map(|side| random.below(side as usize) as u32);
            let point = Point::new(row, column);
            if grid.is_open(point) && taken != Some(point) {
                break point;
            }
        };
        let start = open_point(None);
        let goal = open_point(Some(start));
        Ok(Self { grid: grid.with_moves(Moves::Windy(wind)), start, goal, wind })
    }

    /// The same maze in another wind.
    #[must_use]
    pub fn with_wind(self, wind: Wind) -> Self {
        Self { grid: self.grid.with_moves(Moves::Windy(wind)), wind, ..self }
    }

    /// Its walls and moves.
    #[must_use]
    pub fn grid(&self) -> &Grid {
        &self.grid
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

    /// The way from its start to its goal, as a problem.
    #[must_use]
    pub fn route(&self) -> Route<'_> {
        Route { grid: &self.grid, start: self.start, goal: self.goal, explored: None }
    }
}

/// A title has more letters of its own than cells, and more than a slip of the finger gives.
fn is_title(line: Span<'_>, below: Span<'_>) -> bool {
    const CELLS: &str = ".#OSG";
    // One `#` before words is a heading or a comment, unless a single wall makes a whole row.
    let is_heading = line.as_str().starts_with('#') && cells(below).count() > 1;
    if begins_with_cells(line.slice(usize::from(is_heading)..line.as_str().len()), CELLS) {
        return false;
    }
    let is_cell = |symbol| CELLS.contains(symbol);
    let letters = cells(line).filter(|&(symbol, _)| is_letter(symbol) && !is_cell(symbol));
    // One letter in a line as long as a row is a slip.
    let allowed = usize::from(cells(line).count() == cells(below).count());
    letters.count() > cells(line).filter(|&(symbol, _)| is_cell(symbol)).count().max(allowed)
}

impl fmt::Display for WindyMaze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.grid.write_rows(f, "", |line, point, terrain| {
            line.write_char(match terrain {
                Terrain::Wall => '#',
                _ if point == self.start => 'O',
                _ if point == self.goal => 'G',
                _ => '.',
            })
        })?;
        if self.wind == Wind::default() { Ok(()) } else { write!(f, "\nwind {}", self.wind) }
    }
}

text_form!(WindyMaze);
