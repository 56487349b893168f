//! The Matrix problem's names, old and new.

use heurist::{
    Limits,
    domains::matrix::{self, Action, Answer, Estimate, Grid, Model, PlanCost, Strategy},
    search,
};

#[test]
#[expect(deprecated)]
fn a_plan_has_its_cost_under_both_names() {
    let grid: Grid = "1,3;1;0,0;0,2;;;;0,1,96".parse().unwrap();
    let replay = grid.replay(&[Action::Right, Action::Carry, Action::Right, Action::Drop]).unwrap();
    let (cost, toll): (PlanCost, matrix::Toll) = (replay.cost(), replay.toll());
    assert_eq!((cost, toll), ((1, 0), (1, 0)));
}

#[test]
fn a_strategy_runs_on_either_model_and_can_be_drawn() {
    let (grid, limits): (Grid, _) = ("1,3;1;0,0;0,2;;;;0,1,50".parse().unwrap(), Limits::new());
    assert_eq!(Strategy::UniformCost.default_model(), Model::Actions);
    let answer: Answer = grid.solve_on(Model::Macro, Strategy::UniformCost, &limits).unwrap();
    let svg: String = grid.replay(answer.actions()).unwrap().svg();
    assert!(svg.starts_with("<svg"));

    let trees: [(Answer, String); 2] = [
        grid.solve_with_tree(Model::Actions, Strategy::AStar1, &limits, 100).unwrap(),
        grid.solve_by_with_tree(search::Strategy::AStar, Estimate::Routes, &limits, 100).unwrap(),
    ];
    for (answer, dot) in trees {
        assert_eq!(answer.cost(), Some((0, 0)));
        assert!(dot.contains("digraph"));
    }
}

#[test]
fn the_generator_takes_a_density() {
    let empty: Grid = matrix::gen_grid_with_density(7, 0.0).unwrap();
    assert_eq!(empty.agents().len(), 0);
}

#[test]
fn a_model_has_a_name() {
    assert!(Model::ALL.iter().all(|model| model.name().parse().ok() == Some(*model)));
}
