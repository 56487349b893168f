//! The order in which a search reaches the squares of a windy maze.

use std::fmt::{self, Write};

use super::{Answer, Distance, Grid, Picture, Point, Route, SolveError, Terrain, WindyMaze, tree};
use crate::{
    Event, Limits, SearchError, TieBreak, astar, dfs,
    domains::{self, drawing::Drawing, memory::less_memory},
    search::ReportOf,
};

/// A search on a [`WindyMaze`], with the squares numbered as they first entered its frontier.
///
/// It prints as the maze, with `##` for a wall and `[]` for a square that has no label.
///
/// ```
/// use heurist::Limits;
/// use heurist::domains::maze::{Distance, Labelling, WindyMaze};
///
/// let maze: WindyMaze = ".OG\n.#.".parse()?;
/// let labelling = Labelling::astar(&maze, Distance::Manhattan, &Limits::new())?;
/// assert_eq!(labelling.to_string(), "01 00 02\n[] ## []");
/// assert_eq!(labelling.answer().cost(), Some(2.0));
///
/// let (_, by_astar) = Labelling::astar_with_tree(&maze, Distance::Manhattan, &Limits::new(), 100)?;
/// let (_, by_dfs) = Labelling::dfs_with_tree(&maze, &Limits::new(), 100)?;
/// assert!(by_astar.contains("digraph") && by_dfs.contains("digraph"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Labelling<'g> {
    maze: &'g WindyMaze,
    labels: Labels<'g>,
    answer: Answer,
}

#[derive(Clone, Debug)]
struct Labels<'g> {
    grid: &'g Grid,
    /// One more than each cell's label, and zero for none: untouched zeros take no memory.
    of_cell: Vec<u32>,
    count: u32,
}

impl Labels<'_> {
    fn add(&mut self, point: Point) {
        self.count += 1;
        self.of_cell[self.grid.index(point)] = self.count;
    }
}

impl<'g> Labelling<'g> {
    /// Observes [`dfs`], which takes the newest label first and labels no square twice.
    ///
    /// # Errors
    ///
    /// If the search fails.
    #[inline]
    pub fn dfs(maze: &'g WindyMaze, limits: &Limits) -> Result<Self, SolveError> {
        Self::by_dfs(maze, limits, &mut Drawing::unwanted())
    }

    /// [`dfs`](Self::dfs), with a tree as from [`solve_with_tree`](super::Solver::solve_with_tree).
    ///
    /// # Errors
    ///
    /// If the search fails.
    #[inline]
    pub fn dfs_with_tree(
        maze: &'g WindyMaze,
        limits: &Limits,
        max_nodes: usize,
    ) -> Result<(Self, String), SolveError> {
        Drawing::of(max_nodes, |drawing| Self::by_dfs(maze, limits, drawing))
    }

    /// Observes [`astar`], which takes the lowest *f* first, and among equals the smallest label.
    ///
    /// # Errors
    ///
    /// If the search fails.
    #[inline]
    pub fn astar(
        maze: &'g WindyMaze,
        distance: Distance,
        limits: &Limits,
    ) -> Result<Self, SolveError> {
        Self::by_astar(maze, distance, limits, &mut Drawing::unwanted())
    }

    /// [`astar`](Self::astar), with a tree as from
    /// [`solve_with_tree`](super::Solver::solve_with_tree).
    ///
    /// # Errors
    ///
    /// If the search fails.
    #[inline]
    pub fn astar_with_tree(
        maze: &'g WindyMaze,
        distance: Distance,
        limits: &Limits,
        max_nodes: usize,
    ) -> Result<(Self, String), SolveError> {
        Drawing::of(max_nodes, |drawing| Self::by_astar(maze, distance, limits, drawing))
    }

    #[inline]
    fn by_dfs(
        maze: &'g WindyMaze,
        limits: &Limits,
        drawing: &mut Drawing,
    ) -> Result<Self, SolveError> {
        Self::observe(maze, None, limits, drawing, |limits, observe| {
            dfs(&maze.route()).dense().limits(limits).on_event(observe).run()
        })
    }

    #[inline]
    fn by_astar(
        maze: &'g WindyMaze,
        distance: Distance,
        limits: &Limits,
        drawing: &mut Drawing,
    ) -> Result<Self, SolveError> {
        let route = maze.route();
        let search = astar(&route, distance).dense().tie_break(TieBreak::InsertionOrder);
        Self::observe(maze, Some(distance), limits, drawing, |limits, observe| {
            search.limits(limits).on_event(observe).run()
        })
    }

    /// Runs `search`, whose events go to the labels and to `drawing`.
    fn observe(
        maze: &'g WindyMaze,
        distance: Option<Distance>,
        limits: &Limits,
        drawing: &mut Drawing,
        search: impl FnOnce(
            Limits,
            &mut dyn FnMut(Event<'_, Point, u64>),
        ) -> Result<ReportOf<Route<'g>>, SearchError>,
    ) -> Result<Self, SolveError> {
        let grid = maze.grid();
        let mut labels = Labels { grid, of_cell: vec![0; grid.cells().len()], count: 0 };
        let left = less_memory(limits.clone(), size_of_val(&labels.of_cell[..]));
        let report = tree::record(drawing, maze.route(), distance, Point::clone, |tree| {
            search(left, &mut |event| {
                if let Event::Reached { state, .. } = event {
                    labels.add(*state);
                }
                tree.observe(event);
            })
        });
        let answer = domains::Answer::from(report?).map_cost(|cost| grid.moves().length(cost));
        Ok(Self { maze, labels, answer })
    }

    /// The label of a square, if the search reached it. The start has 0.
    #[must_use]
    pub fn label(&self, point: Point) -> Option<u32> {
        let Labels { grid, of_cell, .. } = &self.labels;
        grid.terrain(point).and_then(|_| of_cell[grid.index(point)].checked_sub(1))
    }

    /// What the search found.
    pub fn answer(&self) -> &Answer {
        &self.answer
    }

    /// A picture in which the labelled squares count as explored.
    #[must_use]
    pub fn picture(&self) -> Picture<'g> {
        let Self { maze, labels, answer } = self;
        let explored = labels.of_cell.iter().map(|&label| label > 0).collect();
        Picture::new(maze.grid(), explored, maze.start(), maze.goal(), answer.actions())
    }
}

impl fmt::Display for Labelling<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.labels.count.saturating_sub(1).max(10).ilog10() as usize + 1;
        self.labels.grid.write_rows(f, " ", |line, point, terrain| match self.label(point) {
            Some(label) => write!(line, "{label:0width$}"),
            None if terrain == Terrain::Wall => write!(line, "{:#<width$}", ""),
            None => write!(line, "[{:>1$}", "]", width - 1),
        })
    }
}
