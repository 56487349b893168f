//! The Matrix problem's names, old and new.

use heurist::domains::matrix::{self, Action, Grid, PlanCost};

#[test]
#[expect(deprecated)]
fn a_plan_has_its_cost_under_both_names() {
    let grid: Grid = "1,3;1;0,0;0,2;;;;0,1,96".parse().unwrap();
    let replay = grid.replay(&[Action::Right, Action::Carry, Action::Right, Action::Drop]).unwrap();
    let (cost, toll): (PlanCost, matrix::Toll) = (replay.cost(), replay.toll());
    assert_eq!((cost, toll), ((1, 0), (1, 0)));
}
