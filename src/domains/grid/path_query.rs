//! A search on a navigator's map that can be kept between frames.

use std::{fmt, sync::Arc};

use super::{
    Answer,
    error::GridError,
    geometry::{Direction, Point},
    jump::{JumpProblem, Node, Offset},
    map::{Ends, Map, Revision},
};
use crate::{
    Heuristic, Limits, Outcome, Problem, Search, SearchError, Stats, Workspace, astar,
    search::AStar,
};

/// A request for a path, with the search that is under way for it.
///
/// [`Navigator::advance`](super::Navigator::advance) works on it. It borrows nothing and holds no
/// copy of the map, so each unit or thread can keep one. Its memory is in proportion to the jump
/// points that it has reached.
///
/// Any edit of the map makes a paused search start afresh. So if edits come more often than it can
/// finish, it never does: see [`restarts`](Self::restarts).
///
/// ```
/// use heurist::{Limits, Outcome};
/// use heurist::domains::grid::{Grid, Moves, Navigator, Point, PathQuery, Terrain};
///
/// let pillars = |at: Point| match (at.row() % 3, at.column() % 3) {
///     (1, 1) => Terrain::Wall,
///     _ => Terrain::Land,
/// };
/// let navigator = Navigator::new(Grid::from_fn(30, 30, Moves::Octile, pillars)?);
/// let mut query = PathQuery::new(Point::new(0, 0), [Point::new(29, 29)]);
/// let each_frame = Limits::new().max_expansions(5);
/// while let Outcome::Stopped(_) = navigator.advance(&mut query, &each_frame)?.outcome() {
///     assert!(!query.partial().is_empty());
/// }
/// assert!(navigator.advance(&mut query, &each_frame)?.is_optimal());
/// assert!(query.stats().expanded > 5);
///
/// query.reset(query.start(), [Point::new(0, 2)]);
/// assert_eq!(navigator.advance(&mut query, &Limits::new())?.cost(), Some(2.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use = "a query does nothing until a navigator advances it"]
pub struct PathQuery {
    start: Point,
    goals: Vec<Point>,
    /// The revision of the map that `search` is for, or `None` if it has to start afresh.
    revision: Option<Revision>,
    search: Option<Search<Box<Detached>, AStar<Detached, Estimate>>>,
    partial: Vec<Direction>,
    restarts: u32,
}

impl PathQuery {
    /// Asks for the cheapest path from `start` to any of `goals`.
    pub fn new(start: Point, goals: impl IntoIterator<Item = Point>) -> Self {
        let goals = goals.into_iter().collect();
        Self { start, goals, revision: None, search: None, partial: Vec::new(), restarts: 0 }
    }

    /// Asks for another path, and keeps the memory of the search.
    pub fn reset(&mut self, start: Point, goals: impl IntoIterator<Item = Point>) {
        *self = Self { search: self.search.take(), ..Self::new(start, goals) };
    }

    /// Where the path begins.
    #[must_use]
    pub fn start(&self) -> Point {
        self.start
    }

    /// The work of its search, over all calls since that last started afresh.
    #[must_use]
    pub fn stats(&self) -> Stats {
        self.revision.as_ref().and(self.search.as_ref()).map_or_else(Stats::default, Search::stats)
    }

    /// How often a change of the map has made its paused search start afresh, since
    /// [`new`](Self::new) or [`reset`](Self::reset).
    ///
    /// Let the limits grow with it, and the query ends however often the map changes.
    ///
    /// ```
    /// use heurist::Limits;
    /// use heurist::domains::grid::{Grid, Moves, Navigator, PathQuery, Point, Terrain};
    ///
    /// let field = Grid::from_fn(30, 30, Moves::Octile, |_| Terrain::Land)?;
    /// let mut navigator = Navigator::new(field.with_weights(|at| 1 + (at.row() * at.column() % 3) as u8)?);
    /// let mut query = PathQuery::new(Point::new(0, 0), [Point::new(29, 29)]);
    /// for frame in 0.. {
    ///     navigator.set_weight(Point::new(9, 9), 4 + frame % 2)?;
    ///     let limits = Limits::new().max_expansions(2 << query.restarts().min(32));
    ///     if navigator.advance(&mut query, &limits)?.limit().is_none() {
    ///         break;
    ///     }
    /// }
    /// assert!((1..10).contains(&query.restarts()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn restarts(&self) -> u32 {
        self.restarts
    }

    /// While a limit has stopped the search: the steps from the start to the cell that seems
    /// nearest to a goal. They need not be part of the best path. Otherwise there are none.
    #[must_use]
    pub fn partial(&self) -> &[Direction] {
        &self.partial
    }

    #[inline]
    pub(super) fn advance(&mut self, map: &Arc<Map>, limits: &Limits) -> Result<Answer, GridError> {
        self.partial.clear();
        let search = match (&mut self.search, &self.revision) {
            (Some(search), Some(own)) if own.is(&map.revision) => search,
            _ => {
                let was_paused = self.revision.take().is_some()
                    && self.search.as_ref().is_some_and(|search| !search.is_done());
                self.restarts = self.restarts.saturating_add(was_paused.into());
                let Some(ends) = map.ends(self.start, &self.goals)? else {
                    return Ok(Answer::unsolvable());
                };
                let memory = self.search.take().map_or_else(Workspace::new, Search::into_workspace);
                self.revision = Some(map.revision.clone());
                self.search
                    .insert(astar(Box::new(Detached { map: None, ends }), Estimate).reuse(memory))
            }
        };
        search.problem_mut().map = Some(Arc::clone(map));
        search.set_limits(limits.clone());
        let report = search.run();
        search.problem_mut().map = None;

        let (report, moves) = (report?, map.grid.moves());
        // The components have shown that there is a path, so its cost has passed the type's range.
        if report.outcome() == Outcome::Unsolvable {
            return Err(SearchError::Overflow.into());
        }
        if let Some(partial) = report.partial() {
            self.partial = JumpProblem::steps(moves, partial.actions());
        }
        Ok(JumpProblem::answer(moves, report).map_cost(|cost| moves.length(cost)))
    }
}

/// A clone asks for the same path. It does not copy the search, which it starts afresh.
impl Clone for PathQuery {
    fn clone(&self) -> Self {
        let (goals, partial) = (self.goals.clone(), self.partial.clone());
        Self { goals, partial, revision: None, search: None, ..*self }
    }
}

impl fmt::Debug for PathQuery {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PathQuery")
            .field("start", &self.start)
            .field("goals", &self.goals)
            .field("restarts", &self.restarts)
            .finish_non_exhaustive()
    }
}

/// A [`JumpProblem`] that holds its map only while it is searched. If it kept the map between
/// frames, an edit would have to copy it.
struct Detached {
    map: Option<Arc<Map>>,
    ends: Ends,
}

impl Detached {
    #[inline]
    fn map(&self) -> &Map {
        self.map.as_ref().expect("the map is attached before each run")
    }
}

impl Problem for Detached {
    type State = Node;
    type Action = Offset;
    type Cost = u64;

    fn start(&self) -> Node {
        self.map().problem(&self.ends).start()
    }

    #[inline]
    fn is_goal(&self, node: &Node) -> bool {
        self.map().problem(&self.ends).is_goal(node)
    }

    #[inline]
    fn successors(&self, node: &Node, mut visit: impl FnMut(Offset, Node, u64)) {
        let map = self.map();
        map.problem(&self.ends).successors(node, |jump, next, cost| {
            map.prefetch(&self.ends, next.point);
            visit(jump, next, cost);
        });
    }
}

struct Estimate;

impl Heuristic<Detached> for Estimate {
    #[inline]
    fn estimate(&self, problem: &Detached, node: &Node) -> u64 {
        problem.map().estimate(&problem.ends, node.point)
    }
}
