//! A contest on states that are strings.

use heurist::{bfs, problem};
use pathfinding::prelude as peer;

use crate::contest::{Contest, Work};

/// The words that reversing a prefix makes.
fn flips(word: &str) -> impl Iterator<Item = String> + use<> {
    let word = word.to_owned();
    (2..=word.len()).map(move |len| {
        let mut next = String::with_capacity(word.len());
        next.extend(word[..len].chars().rev());
        next + &word[len..]
    })
}

pub fn ladders() -> Contest {
    let (start, is_goal) = (|| String::from("algorithm"), |word: &String| word == "aghilmort");
    let by_peer = move || {
        Work::counted(|n| {
            Some(peer::bfs(&start(), |word| n.count(flips(word)), is_goal)?.len() - 1)
        })
    };
    let by_heurist = move || {
        let steps = |word: &String| flips(word).map(|next| (next, 1_u32));
        Work::of(bfs(&problem::from_fn(start(), steps, is_goal)).run())
    };
    Contest::default().enter("pathfinding", by_peer).enter("heurist", by_heurist).with_memory()
}
