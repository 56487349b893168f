//! Bidirectional breadth-first search on the towers of Hanoi.

use heurist::{bidirectional_bfs, problem};
use pathfinding::prelude as peer;

use crate::contest::{Contest, Work};

/// The states after each move. A state is the peg of each disc, the smallest first.
fn moves<const PEGS: usize, const DISCS: usize>(
    state: &[u8; DISCS],
) -> impl Iterator<Item = [u8; DISCS]> + use<PEGS, DISCS> {
    let mut top = [DISCS; PEGS];
    (0..DISCS).rev().for_each(|disc| top[usize::from(state[disc])] = disc);
    let (mut next, mut count) = ([*state; 6], 0);
    for from in 0..PEGS {
        for to in (0..PEGS).filter(|&to| top[from] < top[to]) {
            next[count][top[from]] = to as u8;
            count += 1;
        }
    }
    next.into_iter().take(count)
}

pub fn towers<const PEGS: usize, const DISCS: usize>() -> Contest {
    let (start, goal, moves) = ([0; DISCS], [2; DISCS], moves::<PEGS, DISCS>);
    let by_peer = move || {
        Work::counted(|n| {
            let moves = |state: &_| n.count(moves(state));
            Some(peer::bfs_bidirectional(&start, &goal, moves, moves)?.len() - 1)
        })
    };
    let by_heurist = move || {
        let steps = |state: &_| moves(state).map(|next| (next, 1_u32));
        let towers =
            problem::from_fn(start, steps, |state| *state == goal).reversible([goal], steps);
        Work::of(bidirectional_bfs(&towers).run())
    };
    Contest::default().enter("pathfinding", by_peer).enter("heurist", by_heurist)
}
