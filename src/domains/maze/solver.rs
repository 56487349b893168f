//! Answering many queries on one grid.

use std::sync::atomic::AtomicBool;

use super::{Answer, Distance, Grid, JumpMap, Method, Picture, Point, Route, SolveError, tree};
use crate::{
    Event, Heuristic, Limit, Limits, Observer, Workspace, astar,
    domains::{
        self,
        drawing::Drawing,
        grid::{Components, Direction, JumpProblem, JumpTable, Node},
        memory::less_memory,
    },
    heuristic,
    search::Strategy,
    store::Dense,
};

/// What a search found, at its cost in whole numbers.
type Found = Result<domains::Answer<Direction, u64>, SolveError>;

/// Finds paths on one grid, and keeps its memory and tables from one query to the next.
///
/// It uses jump point search where moves are octile and A* elsewhere, with the
/// [octile distance](Distance::Octile). On an octile grid, a pair of points in different
/// components is answered without a search. The first query builds the tables for that and for the
/// jumps, in linear time. They count against the memory limit, and not against the time limit.
///
/// ```
/// use heurist::domains::maze::{GameMap, Point, Solver};
/// use heurist::{Limits, search::Strategy};
///
/// let map: GameMap = "type octile\nheight 2\nwidth 3\nmap\n...\n@..".parse()?;
/// let (start, goal, limits) = (Point::new(0, 0), Point::new(1, 2), Limits::new());
/// let by_jumps = Solver::new(map.grid()).solve(start, goal, &limits)?;
/// let by_steps = Solver::new(map.grid()).method(Strategy::Ucs).solve(start, goal, &limits)?;
/// assert_eq!(by_jumps.cost(), by_steps.cost());
/// assert_eq!(by_jumps.actions().len(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Solver<'g> {
    grid: &'g Grid,
    method: Method,
    distance: Distance,
    components: Option<Components>,
    jump_map: Option<JumpMap<'g>>,
    steps: Workspace<Point, u64, Dense>,
    jumps: Workspace<Node, u64>,
}

impl<'g> Solver<'g> {
    /// A solver for `grid`.
    pub fn new(grid: &'g Grid) -> Self {
        let jumps_suit = Method::Jps.suits(grid.moves());
        Self {
            grid,
            method: if jumps_suit { Method::Jps } else { Strategy::AStar.into() },
            distance: Distance::default(),
            components: None,
            jump_map: None,
            steps: Workspace::dense(),
            jumps: Workspace::new(),
        }
    }

    /// Chooses the [`Method`], or the [`Strategy`].
    pub fn method(self, method: impl Into<Method>) -> Self {
        Self { method: method.into(), ..self }
    }

    /// Chooses the heuristic of the informed methods.
    pub fn heuristic(self, distance: Distance) -> Self {
        Self { distance, ..self }
    }

    /// Finds a path from `start` to `goal`. There is none if either is a wall.
    ///
    /// # Errors
    ///
    /// If an endpoint is outside the grid, or the method or the heuristic does not suit its moves.
    #[inline]
    pub fn solve(
        &mut self,
        start: Point,
        goal: Point,
        limits: &Limits,
    ) -> Result<Answer, SolveError> {
        self.answer([start, goal], limits, None, Self::search)
    }

    /// [`solve`](Self::solve), with the first `max_nodes` nodes of its search as Graphviz DOT: see
    /// [`SearchTree`](crate::search::SearchTree). Those of jump point search are the jump points.
    ///
    /// ```
    /// use heurist::Limits;
    /// use heurist::domains::maze::{Maze, Point, Solver};
    ///
    /// let (maze, start, goal) = (Maze::parse("000")?, Point::new(0, 0), Point::new(0, 2));
    /// let (_, dot) = Solver::new(maze.grid()).solve_with_tree(start, goal, &Limits::new(), 100)?;
    /// assert!(dot.contains(r"0,1\nh = 1\ng = 1, #2"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for `solve`.
    #[inline]
    pub fn solve_with_tree(
        &mut self,
        start: Point,
        goal: Point,
        limits: &Limits,
        max_nodes: usize,
    ) -> Result<(Answer, String), SolveError> {
        Drawing::of(max_nodes, |drawing| {
            self.answer([start, goal], limits, None, |solver, route, limits| {
                solver.record(route, limits, drawing)
            })
        })
    }

    /// [`solve`](Self::solve), with a picture of the search.
    ///
    /// # Errors
    ///
    /// As for `solve`.
    #[inline]
    pub fn draw(
        &mut self,
        start: Point,
        goal: Point,
        limits: &Limits,
    ) -> Result<(Answer, Picture<'g>), SolveError> {
        let explored: Vec<_> = self.grid.cells().iter().map(|_| AtomicBool::new(false)).collect();
        let answer = self.answer([start, goal], limits, Some(&explored), Self::search)?;
        let explored = explored.into_iter().map(AtomicBool::into_inner).collect();
        let picture = Picture::new(self.grid, explored, start, goal, answer.actions());
        Ok((answer, picture))
    }

    /// Checks the question, and calls `search` unless that settles it.
    #[inline]
    fn answer(
        &mut self,
        [start, goal]: [Point; 2],
        limits: &Limits,
        explored: Option<&[AtomicBool]>,
        search: impl FnOnce(&mut Self, Route<'_>, Limits) -> Found,
    ) -> Result<Answer, SolveError> {
        let (grid, moves) = (self.grid, self.grid.moves());
        if !self.method.suits(moves) {
            return Err(SolveError::NotOctile);
        }
        if moves.is_octile() && self.distance == Distance::Manhattan {
            return Err(SolveError::Inadmissible);
        }
        let route = match Route::new(grid, start, goal) {
            Err(SolveError::Wall(_)) => return Ok(Answer::unsolvable()),
            route => Route { explored, ..route? },
        };
        // A picture's flags are a byte a cell.
        let taken = self.table_bytes() + explored.map_or(0, <[_]>::len);
        if limits.memory().is_some_and(|memory| memory < taken) {
            return Ok(Answer::stopped(Limit::Memory, 0.0));
        }
        if moves.is_octile()
            && !self
                .components
                .get_or_insert_with(|| Components::of(grid))
                .connect(grid, start, goal)
        {
            return Ok(Answer::unsolvable());
        }
        let limited = self.components.as_ref().filter(|_| limits.memory().is_some());
        let taken = taken + limited.map_or(0, Components::extra_bytes);
        let answer = search(self, route, less_memory(limits.clone(), taken))?;
        Ok(answer.map_cost(|cost| moves.length(cost)))
    }

    /// The memory of the tables that the method needs, whether they are built yet or not.
    fn table_bytes(&self) -> usize {
        let components = if self.grid.moves().is_octile() { Components::BYTES_PER_CELL } else { 0 };
        let jumps = if self.method == Method::Jps { JumpTable::BYTES_PER_CELL } else { 0 };
        (components + jumps) * self.grid.cells().len()
    }

    #[inline]
    fn search(&mut self, route: Route<'_>, limits: Limits) -> Found {
        match self.method {
            Method::Jps => self.jump(route, limits, ()),
            Method::Steps(domains::Method::Plain(Strategy::AStar)) => {
                let search = astar(&route, self.distance).reuse(&mut self.steps);
                Ok(search.limits(limits).run()?.into())
            }
            Method::Steps(method) => self.step(method, route, limits, &mut ()),
        }
    }

    /// [`search`](Self::search), with an observer for `drawing`.
    #[inline]
    fn record(&mut self, route: Route<'_>, limits: Limits, drawing: &mut Drawing) -> Found {
        let distance = Some(self.distance);
        match self.method {
            Method::Jps => tree::record(
                drawing,
                route,
                distance,
                |node: &Node| node.point,
                |tree| self.jump(route, limits, tree),
            ),
            Method::Steps(method) => {
                let distance = distance.filter(|_| method.is_informed());
                tree::record(drawing, route, distance, Point::clone, |tree| {
                    self.step(method, route, limits, tree)
                })
            }
        }
    }

    /// The observer is a trait object, so that each method is compiled once.
    #[inline]
    fn step(
        &self,
        method: domains::Method,
        route: Route<'_>,
        limits: Limits,
        observer: &mut dyn Observer<Point, u64>,
    ) -> Found {
        let distance = self.distance;
        let from_start = heuristic::from_fn(|&to| distance.between(route.grid, route.start, to));
        Ok(method.run(&route, distance, from_start, limits, observer)?.into())
    }

    #[inline]
    fn jump(
        &mut self,
        route: Route<'_>,
        limits: Limits,
        mut observer: impl Observer<Node, u64>,
    ) -> Found {
        let map = match &mut self.jump_map {
            Some(map) => map,
            unbuilt => unbuilt.insert(JumpMap::new(self.grid)?),
        };
        let (problem, distance) = (map.by_cell(&route), self.distance);
        let estimate = heuristic::from_fn(|node: &Node| distance.estimate(&route, &node.point));
        let search = astar(&problem, estimate).reuse(&mut self.jumps).limits(limits);
        let mut search = search.on_event(|event| {
            if let Event::Expanded { state, .. } = event {
                route.mark_explored(state.point);
            }
            observer.observe(event);
        });
        Ok(JumpProblem::answer(self.grid.moves(), search.run()?))
    }
}
