//! The rules, and the generator.

use std::collections::HashSet;

use heurist::{
    Problem,
    domains::matrix::{Action, Grid, PlanCost, PlanError, gen_grid},
};
use proptest::{collection::vec, prelude::*, sample::Index};

use crate::{SAMPLE, common::seeded, grids, reference::World};

fn replay(grid: &str, plan: &str) -> Result<PlanCost, Option<usize>> {
    let plan: Vec<Action> = plan.split(',').map(|action| action.parse().unwrap()).collect();
    match grid.parse::<Grid>().unwrap().replay(&plan) {
        Ok(replay) => Ok(replay.cost()),
        Err(PlanError::Illegal { step, .. }) => Err(Some(step)),
        Err(_) => Err(None),
    }
}

#[test]
fn the_sample_plan_saves_everyone() {
    assert_eq!(replay(SAMPLE, "up,carry,left,takePill,left,carry,up,drop"), Ok((0, 0)));
    assert_eq!(replay(SAMPLE, "up,carry"), Err(None));
}

#[test]
fn a_hostage_about_to_turn_cannot_be_entered_or_hit() {
    let grid = "2,3;1;0,0;1,2;1,0;;;0,1,98";
    assert_eq!(replay(grid, "right"), Err(Some(1)));
    assert_eq!(replay(grid, "kill,kill,right,right,down"), Ok((1, 2)));
}

#[test]
fn one_who_dies_in_neos_arms_need_not_be_killed() {
    assert_eq!(replay("1,3;1;0,0;0,2;;;;0,1,96", "right,carry,right,drop"), Ok((1, 0)));
    assert_eq!(replay("1,3;1;0,0;0,2;;;;0,1,93", "right,carry,right,drop"), Ok((0, 0)));
}

#[test]
fn the_fifth_kill_is_fatal() {
    assert_eq!(replay(crate::UNSOLVABLE, &["kill,right"; 5].join(",")), Err(Some(9)));
}

#[test]
fn a_replay_shows_each_step() {
    let grid: Grid = "1,4;1;0,0;0,3;;0,2;;0,1,15".parse().unwrap();
    let plan = [
        Action::Right,
        Action::Carry,
        Action::Right,
        Action::TakePill,
        Action::Right,
        Action::Drop,
    ];
    let shown = grid.replay(&plan).unwrap().to_string();
    assert!(shown.contains("Step 1: right\n  .   N+H17   P    TB\n"), "{shown}");
    assert!(shown.contains("Step 4: takePill\n  .     .     N    TB\n"), "{shown}");
    assert!(shown.contains("deaths 0, kills 0, carrying H1\n"), "{shown}");
}

#[test]
fn generated_grids_keep_to_the_assignment() {
    let grids: HashSet<_> = (0..500).map(gen_grid).collect();
    assert_eq!(grids.len(), 500);
    for grid in grids {
        assert!((5..=15).contains(&grid.rows()) && (5..=15).contains(&grid.columns()));
        assert!((1..=4).contains(&grid.capacity()) && (3..=10).contains(&grid.hostages().len()));
        assert!(grid.hostages().all(|(_, damage)| (1..=99).contains(&damage)));
        assert!(grid.pills().len() <= grid.hostages().len());
        assert_eq!(grid.to_string().parse(), Ok(grid));
    }
}

#[test]
fn a_seed_keeps_its_grid() {
    assert_eq!(
        gen_grid(3).to_string(),
        "5,12;4;3,7;0,4;0,8,4,11,3,2,1,4,2,4,2,5,0,0,4,3,3,5,1,9,4,7,3,4,4,9,4,5,3,11,3,8,3,1;;4,10,1,7,1,7,4,10,1,1,1,3,1,3,1,1,2,3,3,6,3,6,2,3,1,5,1,8,1,8,1,5;4,4,7,0,3,72,3,3,7,2,1,45"
    );
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn steps_agree_with_the_plain_rules(seed: u64, choices in vec(any::<Index>(), 120)) {
        let grid = grids::small(seed, 16);
        let (mut state, mut world) = (grid.start(), World::new(&grid));
        for choice in choices {
            let mut steps = Vec::new();
            grid.successors(&state, |action, next, cost| steps.push((action, next, cost)));
            let plain = |&action| Some((action, world.after(&grid, action)?.1));
            let expected: Vec<_> = Action::ALL.iter().filter_map(plain).collect();
            prop_assert_eq!(steps.iter().map(|step| (step.0, step.2)).collect::<Vec<_>>(), expected);
            prop_assert_eq!(grid.is_goal(&state), world.is_goal(&grid));
            if steps.is_empty() {
                break;
            }
            let &(action, next, _) = choice.get(&steps);
            (state, world) = (next, world.after(&grid, action).unwrap().0);
        }
    }
}
