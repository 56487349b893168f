//! Slow solvers that share no code with the library.

use std::collections::{HashMap, HashSet};

/// The contents after `action`, which is written as in the JSON output. The tank comes last.
pub fn after(capacities: &[u64], contents: &[u128], action: &str) -> Vec<u128> {
    let words: Vec<_> = action.split(' ').collect();
    let vessel = |at: usize| words[at].parse().unwrap_or(capacities.len());
    let capacity = |at| capacities.get(vessel(at)).map_or(u128::MAX, |&finite| finite.into());
    let mut next = contents.to_vec();
    match words[0] {
        "fill" => next[vessel(1)] = capacities[vessel(1)].into(),
        "empty" => next[vessel(1)] = 0,
        _ => {
            let moved = next[vessel(1)].min(capacity(2) - next[vessel(2)]);
            next[vessel(1)] -= moved;
            next[vessel(2)] += moved;
        }
    }
    next
}

/// What the tank holds after `plan`.
pub fn replay(capacities: &[u64], plan: impl IntoIterator<Item: ToString>) -> u128 {
    let start = vec![0; capacities.len() + 1];
    plan.into_iter().fold(start, |now, action| after(capacities, &now, &action.to_string()))
        [capacities.len()]
}

/// The fewest steps to each amount in the tank that takes at most `depth`, by breadth-first search.
pub fn exhaustive(capacities: &[u64], depth: u64) -> HashMap<u128, u64> {
    let tank = capacities.len();
    let mut actions: Vec<_> = (0..tank).map(|pitcher| format!("fill {pitcher}")).collect();
    for from in 0..=tank {
        actions.push(format!("empty {from}"));
        actions.extend((0..=tank).filter(|&to| to != from).map(|to| format!("pour {from} {to}")));
    }
    let mut level = vec![vec![0; tank + 1]];
    let (mut seen, mut fewest) = (HashSet::new(), HashMap::from([(0, 0)]));
    for steps in 1..=depth {
        let next = level
            .iter()
            .flat_map(|now| actions.iter().map(|action| after(capacities, now, action)));
        level = next.filter(|contents| seen.insert(contents.clone())).collect();
        for contents in &level {
            fewest.entry(contents[tank]).or_insert(steps);
        }
    }
    fewest
}

/// The integer program's optimum for each amount up to `most`, by a table over all partial sums.
///
/// Loads can be ordered so that each goes towards the target, which bounds the partial sums.
pub fn tabulated(capacities: &[u64], most: usize) -> Vec<Option<u64>> {
    let capacities: Vec<usize> = capacities.iter().map(|&capacity| capacity as usize).collect();
    let margin = capacities.iter().sum::<usize>() + capacities.iter().max().unwrap();
    let mut least = vec![u64::MAX / 2; most + 2 * margin + 1];
    least[margin] = 0;
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for &capacity in &capacities {
            let pairs = (capacity..least.len()).map(|high| (high - capacity, high));
            for (from, to) in pairs.clone().chain(pairs.rev().map(|(low, high)| (high, low))) {
                changed |= least[from] + 2 < least[to];
                least[to] = least[to].min(least[from] + 2);
            }
        }
    }
    // Each pitcher may keep one load, which takes a single step.
    for &capacity in &capacities {
        for high in capacity..least.len() {
            least[high - capacity] = least[high - capacity].min(least[high] + 1);
        }
    }
    least[margin..=margin + most]
        .iter()
        .map(|&steps| (steps < u64::MAX / 2).then_some(steps))
        .collect()
}

/// The integer program's optimum if that is at most `most`, by meeting in the middle.
pub fn enumerated(capacities: &[u64], target: u64, most: u64) -> Option<u64> {
    let sums = |half: &[u64]| {
        half.iter().fold(HashMap::from([(0_i128, 0)]), |sums, &capacity| {
            let mut wider = HashMap::new();
            for (sum, spent) in sums {
                for steps in 0..=most - spent {
                    let loads = if steps % 2 == 0 {
                        i128::from(steps / 2)
                    } else {
                        -i128::from(steps / 2) - 1
                    };
                    let least = wider.entry(sum + loads * i128::from(capacity)).or_insert(most);
                    *least = (spent + steps).min(*least);
                }
            }
            wider
        })
    };
    let (left, right) = capacities.split_at(capacities.len() / 2);
    let (left, right) = (sums(left), sums(right));
    let totals = left
        .iter()
        .filter_map(|(sum, spent)| Some(spent + right.get(&(i128::from(target) - sum))?));
    totals.min().filter(|&total| total <= most)
}
