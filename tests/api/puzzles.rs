//! Other goals for the N-puzzle, and the pictures of the puzzles and mazes.

use std::error::Error;

use heurist::{
    Limits,
    domains::{
        maze::{self, Distance, Labelling, Maze, WindyMaze},
        npuzzle::{self, Board, Goal, Puzzle},
        pitchers::{self, Pitchers},
        soldiers::{self, Rule, Shelter, Soldiers},
    },
};

type Checked = Result<(), Box<dyn Error + Send + Sync>>;

#[test]
fn any_goal() -> Checked {
    let goal: Board = Board::solved(3, Goal::Spiral)?;
    let board: Board = goal.shuffled(1_u64);
    assert!(board.can_reach(&goal) && Puzzle::<1>::with_goal(&board, &goal).is_some());
    let mut solver = npuzzle::Solver::new().goal_board(goal);
    let (answer, dot): (npuzzle::Answer, String) =
        solver.solve_with_tree(&board, &Limits::new(), 9)?;
    let svg: Option<String> = board.svg(answer.actions());
    assert!(answer.is_optimal() && dot.starts_with("digraph") && svg.is_some());
    let other_side = solver.solve(&Board::solved(16, Goal::Spiral)?, &Limits::new());
    assert!(matches!(other_side, Err(npuzzle::SolveError::GoalSide(3, 16))));
    Ok(())
}

#[test]
fn pictures() -> Checked {
    let (instance, limits) = (Soldiers::new(Shelter::B, Rule::Slide), &Limits::new());
    let (answer, solved) = soldiers::Solver::new().solve_with_tree(&instance, limits, 2)?;
    assert!(instance.svg(answer.actions()).is_some());
    let (_, greedy) = instance.best_first_with_tree(limits, 2, |_: Shelter, _: u32| {})?;
    let (_, levels) = instance.levels_with_tree(3, limits, 2, |_: u32, _: Shelter| {})?;
    let (_, poured) =
        pitchers::Solver::new().solve_with_tree(&Pitchers::new([2, 5], 7)?, limits, 2)?;
    assert_eq!([solved, greedy, levels, poured].map(|dot| dot.matches("->").count()), [1; 4]);
    Ok(())
}

#[test]
fn pictures_of_mazes() -> Checked {
    let (drawn, limits) = ("S##\n  E", &Limits::new());
    let ([start, goal], maze) = (Maze::parse_ends(drawn)?, Maze::parse(drawn)?);
    let (_, solved) = maze::Solver::new(maze.grid()).solve_with_tree(start, goal, limits, 2)?;
    let windy: WindyMaze = "O.G".parse()?;
    let (_, by_dfs) = Labelling::dfs_with_tree(&windy, limits, 2)?;
    let (_, by_astar) = Labelling::astar_with_tree(&windy, Distance::Manhattan, limits, 2)?;
    assert_eq!([solved, by_dfs, by_astar].map(|dot| dot.matches("->").count()), [1; 3]);
    Ok(())
}
