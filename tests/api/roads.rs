//! Many queries on one graph.

use std::sync::Arc;

use heurist::{
    Workspace, bidirectional_bfs, bidirectional_ucs,
    precomputed::{Builder, FileError, Hierarchy, RouteError, Router, ShortestPath},
    problem::{self, Indexed, Reversible},
};

/// A one-way ring of ten stops.
fn ring(goal: usize) -> impl Reversible<State = usize, Action = (), Cost = u32> + Indexed {
    let forwards = problem::from_fn(0, |&n| [((n + 1) % 10, 2)], move |&n| n == goal);
    forwards.reversible([goal], |&n| [((n + 9) % 10, 2)]).indexed(10, |&n| n)
}

#[test]
fn a_hierarchy_is_built_saved_and_asked() {
    fn is_shareable<T: Send + Sync + 'static>(_: &T) {}

    let file = tempfile::NamedTempFile::new().unwrap();
    Builder::new().hierarchy("ring", &ring(0)).unwrap().save(&file).unwrap();
    let loaded: Result<Hierarchy<usize, u32>, FileError> = Hierarchy::load("ring", &ring(0), &file);
    let hierarchy = Arc::new(loaded.unwrap());
    assert!(hierarchy.covers(&9) && hierarchy.bytes() > 0 && hierarchy.shortcut_count() > 0);
    assert_eq!((hierarchy.states().len(), hierarchy.core_size()), (10, 0));
    assert_eq!(hierarchy.router().cost(&0, &10), Err(RouteError::GoalNotCovered(0)));
    assert_eq!(hierarchy.router().cost(&10, &0), Err(RouteError::StartNotCovered(0)));

    let mut router: Router<usize, u32> = Router::new(hierarchy);
    is_shareable(&router);
    assert_eq!(router.clone().cost(&9, &1), Ok(Some(4)));
    let route: ShortestPath<usize, u32> = router.path(&9, &1).unwrap().unwrap();
    assert_eq!((route.cost(), route.states()), (4, &[9, 0, 1][..]));
    assert_eq!(route.actions(&ring(0)).unwrap().len(), 2);
    assert_eq!(router.cost_between(&[1, 2], &[5, 6]), Ok(Some(6)));
    assert_eq!(router.path_between(&[1, 2], &[3]).unwrap().unwrap().into_states(), [2, 3]);
    assert_eq!(router.table(&[1], &[1, 0]).unwrap(), [[Some(0), Some(18)]]);
    assert!(router.hierarchy().covers(&0));
}

#[test]
fn a_route_that_overflows_is_an_error() {
    let ring = problem::from_fn(0, |&n| [((n + 1) % 4, 100_u8)], |_| false);
    let hierarchy = Builder::new().hierarchy("ring", &ring).unwrap();
    assert_eq!(hierarchy.router().cost(&0, &3), Err(RouteError::Overflow));
}

#[test]
fn a_problem_that_fails_loads_no_hierarchy() {
    let file = tempfile::NamedTempFile::new().unwrap();
    Builder::new().hierarchy("ring", &ring(0)).unwrap().save(&file).unwrap();
    let broken = problem::try_from_fn(0, |_| Err::<[(usize, u32); 0], _>("no map"), |_| false);
    assert!(matches!(Hierarchy::load("ring", &broken, &file), Err(FileError::Problem(_))));
}

#[test]
#[cfg(feature = "petgraph")]
fn a_graph_can_have_more_starts() {
    let roads = petgraph::Graph::<(), u32>::from_edges([(0, 2, 9), (1, 2, 4)]);
    let trip = problem::from_graph(&roads, 0.into(), [2.into()], |edge| *edge.weight());
    assert_eq!(heurist::ucs(&trip.also_from([1.into()])).run().unwrap().cost(), Some(4));
}

#[test]
fn landmarks_say_what_they_cover() {
    let landmarks = Builder::new().landmarks("ring", &ring(0), 2).unwrap();
    assert_eq!(
        (landmarks.states().len(), landmarks.covers(&9), landmarks.covers(&10)),
        (10, true, false)
    );
}

#[test]
fn bidirectional_searches_take_a_workspace() {
    assert_eq!(bidirectional_bfs(&ring(7)).dense().run().unwrap().cost(), Some(14));
    let mut workspace = Workspace::new();
    for goal in [3, 8, 0] {
        let report = bidirectional_ucs(&ring(goal)).reuse(&mut workspace).run().unwrap();
        assert_eq!(report.cost(), Some(2 * goal as u32));
        assert_eq!(
            heurist::ucs(&ring(goal)).reuse(&mut workspace).run().unwrap().cost(),
            report.cost()
        );
    }
}
