//! Contests on the 15-puzzle.

use std::{hint::black_box, time::Duration};

use heurist::{frontier::BinaryHeap, *};
use pathfinding::prelude as peer;

use crate::{
    Setup,
    common::puzzle::{Board, DISTANCE, Manhattan, NEIGHBOURS, Puzzle, Tiles, scrambled},
    contest::{Contest, Work, share},
    outside,
};

pub fn add_contests(add: &mut impl FnMut(&str, Setup)) {
    add("tiles-astar-u64", Box::new(|| best_first::<u64>(share(large()))));
    add("tiles-astar-array", Box::new(|| best_first::<Tiles>(share(large()))));
    add("tiles-astar-vec", Box::new(|| best_first::<Vec<u8>>(share(medium()))));
    add("tiles-bfs", Box::new(breadth_first));
    add("tiles-ucs", Box::new(uniform_cost));
    add("tiles-idastar", Box::new(deepening));
    add("tiles-kernel", Box::new(on_the_kernel));
    add("tiles-frontiers", Box::new(frontiers));
    add("tiles-overhead-astar", Box::new(|| overhead(|puzzle| astar(puzzle, Manhattan))));
    add("tiles-overhead-idastar", Box::new(|| overhead(|p| idastar(p, Manhattan).in_place())));
    #[cfg(feature = "parallel")]
    add("tiles-parallel-idastar", Box::new(parallel));
    #[cfg(feature = "parallel")]
    crate::threads::add_contests(add);
}

/// The boards that these seeds scramble.
fn boards(seeds: &[u64]) -> Vec<Tiles> {
    seeds.iter().map(|&seed| scrambled(100, seed)).collect()
}

/// The first three seeds whose boards take A* one to five million expansions.
pub fn large() -> Vec<Tiles> {
    boards(&[3, 5, 33])
}

/// The first twelve whose boards take it 50,000 to 400,000.
fn medium() -> Vec<Tiles> {
    boards(&[1, 8, 11, 13, 18, 19, 22, 25, 32, 38, 40, 44])
}

/// Does `work` on each board.
fn on_each<B: Board>(
    boards: &'static [Tiles],
    work: impl Fn(&Puzzle<B>) -> Work,
) -> impl Fn() -> Work {
    move || boards.iter().map(|&tiles| work(&Puzzle::new(black_box(tiles)))).sum()
}

fn steps<B: Board>(board: &B) -> impl Iterator<Item = (B, u32)> + use<B> {
    board.clone().neighbours().map(|next| (next, 1))
}

fn best_first<B: Board>(boards: &'static [Tiles]) -> Contest {
    let by_peer = |p: &Puzzle<B>| {
        Work::counted(|n| {
            Some(peer::astar(&p.start, |b| n.count(steps(b)), B::manhattan, |b| p.is_goal(b))?.1)
        })
    };
    Contest::default()
        .enter("pathfinding", on_each(boards, by_peer))
        .enter("heurist", on_each::<B>(boards, |p| Work::of(astar(p, Manhattan).run())))
        .with_memory()
}

fn shallow() -> &'static [Tiles] {
    share([1, 2].map(|seed| scrambled(21, seed)))
}

fn breadth_first() -> Contest {
    let by_peer = |p: &Puzzle<u64>| {
        Work::counted(|n| {
            Some(peer::bfs(&p.start, |b| n.count(b.neighbours()), |b| p.is_goal(b))?.len() - 1)
        })
    };
    Contest::default()
        .enter("pathfinding", on_each(shallow(), by_peer))
        .enter("heurist", on_each::<u64>(shallow(), |p| Work::of(bfs(p).run())))
        .with_memory()
}

fn uniform_cost() -> Contest {
    let by_peer = |p: &Puzzle<u64>| {
        Work::counted(|n| {
            Some(peer::dijkstra(&p.start, |b| n.count(steps(b)), |b| p.is_goal(b))?.1)
        })
    };
    Contest::default()
        .enter("pathfinding", on_each(shallow(), by_peer))
        .enter("heurist", on_each::<u64>(shallow(), |p| Work::of(ucs(p).run())))
        .with_memory()
}

fn deepening() -> Contest {
    let boards = share(medium());
    let by_peer = |p: &Puzzle<u64>| {
        Work::counted(|n| {
            Some(
                peer::idastar(&p.start, |b| n.count(steps(b)), u64::manhattan, |b| p.is_goal(b))?.1,
            )
        })
    };
    Contest::default()
        .enter("pathfinding", on_each(boards, by_peer))
        .enter("heurist", on_each::<u64>(boards, |p| Work::of(idastar(p, Manhattan).run())))
        .enter("in place", on_each(boards, |p| Work::of(idastar(p, Manhattan).in_place().run())))
        .enter("by hand", on_each::<Tiles>(boards, |p| by_hand(p.start)))
}

/// IDA* for this puzzle alone, after Korf: recursive, in place, and with an incremental estimate.
/// It tries the moves in the engine's order, so that both expand the same nodes.
fn by_hand(mut tiles: Tiles) -> Work {
    fn descend(
        tiles: &mut Tiles,
        blank: u8,
        back: u8,
        left: u8,
        slack: u8,
        count: &mut u64,
    ) -> bool {
        if left == 0 {
            return true;
        }
        *count += 1;
        for &from in NEIGHBOURS[usize::from(blank % 16)] {
            if from == back {
                continue;
            }
            let (source, target) = (usize::from(from % 16), usize::from(blank % 16));
            let tile = tiles[source];
            let distance = &DISTANCE[usize::from(tile % 16)];
            let next = left + distance[target] - distance[source];
            let Some(slack) = slack.checked_sub(next + 1 - left) else { continue };
            tiles[target] = tile;
            if descend(tiles, from, blank, next, slack, count) {
                return true;
            }
            tiles[source] = tile;
        }
        false
    }
    let (blank, estimate, mut expanded) = (tiles.blank() as u8, tiles.manhattan() as u8, 0);
    let solves = |&slack: &u8| descend(&mut tiles, blank, 16, estimate, slack, &mut expanded);
    let slack = (0..=80).step_by(2).find(solves).expect("no board takes over 80 moves");
    Work { cost: (estimate + slack).into(), expanded }
}

fn on_the_kernel() -> Contest {
    let boards = share(medium());
    Contest::default()
        .enter("astar", on_each::<u64>(boards, |p| Work::of(astar(p, Manhattan).run())))
        .enter("outside", on_each::<u64>(boards, |p| Work::of(outside::astar(p, Manhattan).run())))
}

fn frontiers() -> Contest {
    let boards = share(medium());
    let heap = |p: &Puzzle<u64>| Work::of(astar(p, Manhattan).frontier(BinaryHeap::new()).run());
    let contest = Contest::default()
        .enter("buckets", on_each::<u64>(boards, |p| Work::of(astar(p, Manhattan).run())))
        .enter("binary heap", on_each(boards, heap))
        .enter("fringe", on_each::<u64>(boards, |p| Work::of(fringe(p, Manhattan).run())));
    #[cfg(feature = "priority-queue")]
    let contest = contest.enter(
        "decrease-key",
        on_each::<u64>(boards, |p| {
            Work::of(astar(p, Manhattan).frontier(frontier::DecreaseKey::new()).run())
        }),
    );
    contest.with_memory()
}

fn overhead<A: search::Algorithm<Puzzle<u64>> + 'static>(
    search: fn(&Puzzle<u64>) -> Search<&Puzzle<u64>, A>,
) -> Contest {
    let boards = share(medium());
    let limits = Limits::new()
        .time_limit(Duration::from_secs(3600))
        .max_expansions(1 << 40)
        .memory_limit(4 << 30)
        .cancel_token(CancelToken::new());
    let on_plans = |event: Event<'_, u64, u32>| {
        if let Event::Solved { cost, .. } = event {
            black_box(cost);
        }
    };
    Contest::default()
        .enter("plain", on_each(boards, move |p| Work::of(search(p).run())))
        .enter(
            "all limits",
            on_each(boards, move |p| Work::of(search(p).limits(limits.clone()).run())),
        )
        .enter(
            "idle observer",
            on_each(boards, move |p| Work::of(search(p).on_event(on_plans).run())),
        )
}

/// Both stop short of the optimum, so that they expand the same tree.
#[cfg(feature = "parallel")]
fn parallel() -> Contest {
    let puzzle = share(Puzzle::<u64>::new(large()[2]));
    let bound = Work::of(idastar(puzzle, Manhattan).in_place().run()).cost as u32 - 1;
    let search = move || idastar(puzzle, Manhattan).in_place().max_cost(bound);
    Contest::default()
        .enter("serial", move || Work::of(search().run()))
        .enter("parallel", move || Work::of(search().parallel().run()))
        .by_wall_clock()
}
