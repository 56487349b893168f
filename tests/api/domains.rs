//! The five problems, from text to answer.

use std::{
    error::Error,
    fmt::{Debug, Display},
    str::FromStr,
};

use heurist::{
    Limits, Outcome,
    domains::{ParseError, matrix, maze, npuzzle, pitchers, soldiers},
    search::Strategy,
};

type Checked = Result<(), Box<dyn Error + Send + Sync>>;

/// Reads an instance, whose type must have what all instances have.
fn read<T>(text: &str) -> Result<T, ParseError>
where
    T: FromStr<Err = ParseError> + Display + Clone + Debug + PartialEq + Send + Sync,
{
    let instance: T = text.parse()?;
    assert_eq!(instance.to_string().parse::<T>()?, instance);
    Ok(instance)
}

#[test]
fn matrix() -> Checked {
    let text = "1,3;1;0,0;0,2;;;;0,1,50";
    let grid: matrix::Grid = read(text)?;
    let answer: matrix::Answer = grid.solve(matrix::Strategy::AStar1, &Limits::new())?;
    assert_eq!((answer.outcome(), answer.lower_bound()), (Outcome::Solved, (0, 0)));
    assert_eq!(matrix::answer_line(&answer)?, matrix::solve(text, "AS1", false)?);
    assert!(!grid.replay(answer.actions())?.to_string().is_empty());
    assert_ne!(matrix::gen_grid(1), matrix::gen_grid(2));
    Ok(())
}

#[test]
fn pitchers() -> Checked {
    let instance: pitchers::Pitchers = read("2,5\n7")?;
    assert_eq!(instance, pitchers::Pitchers::new([2, 5], 7)?);
    let solver = pitchers::Solver::new().method(Strategy::Ucs);
    let answer: pitchers::Answer = solver.solve(&instance, &Limits::new())?;
    assert_eq!((answer.cost(), answer.actions().len()), (Some(4), 4));
    Ok(())
}

#[test]
fn npuzzle() -> Checked {
    let board: npuzzle::Board = read("1 2 3 / 4 5 6 / 7 0 8")?;
    let solver = npuzzle::Solver::new().goal(npuzzle::Goal::default()).method(Strategy::IdaStar);
    let answer: npuzzle::Answer = solver.optimal().solve(&board, &Limits::new())?;
    assert_eq!(answer.actions(), [npuzzle::Direction::Right]);
    assert_eq!(npuzzle::Board::generate(5, npuzzle::Goal::default(), 1)?.side(), 5);
    Ok(())
}

#[test]
fn maze() -> Checked {
    let instance: maze::Maze = read("0 0\n1 0")?;
    let mut solver = maze::Solver::new(instance.grid()).heuristic(maze::Distance::Manhattan);
    let answer: maze::Answer =
        solver.solve(maze::Point::new(0, 0), maze::Point::new(1, 1), &Limits::new())?;
    assert_eq!((answer.cost(), answer.is_optimal()), (Some(2.0), true));
    assert_eq!(maze::GameMap::generate(8, 9, 1)?.grid().columns(), 9);
    read::<maze::WindyMaze>(&maze::WindyMaze::standard().to_string())?;
    Ok(())
}

#[test]
fn soldiers() -> Checked {
    let shelter: soldiers::Shelter = read("0000235689147")?;
    let instance = soldiers::Soldiers::new(shelter, soldiers::Rule::Slide);
    let answer: soldiers::Answer = soldiers::Solver::new().solve(&instance, &Limits::new())?;
    assert_eq!((shelter, answer.cost(), answer.limit()), (soldiers::Shelter::B, Some(9), None));
    Ok(())
}
