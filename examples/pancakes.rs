//! A problem of your own in one page: describe it, check a heuristic, and improve it with a table.
//!
//! The pancake puzzle: sort a stack by turning over its top few pancakes, as seldom as possible.

use std::error::Error;

use heurist::{
    Problem, astar, heuristic, precomputed::Builder, problem::Reversible, verify::Verifier,
};

const COUNT: usize = 9;
const SORTED: Stack = [0, 1, 2, 3, 4, 5, 6, 7, 8];

/// The pancakes' sizes, from the top down.
type Stack = [u8; COUNT];

struct Pancakes(Stack);

impl Problem for Pancakes {
    type State = Stack;
    type Action = usize;
    type Cost = u8;

    fn start(&self) -> Stack {
        self.0
    }

    fn is_goal(&self, stack: &Stack) -> bool {
        *stack == SORTED
    }

    fn successors(&self, stack: &Stack, mut visit: impl FnMut(usize, Stack, u8)) {
        for lifted in 2..=COUNT {
            let mut next = *stack;
            next[..lifted].reverse();
            visit(lifted, next, 1);
        }
    }
}

/// Tables are built backwards from the goal. Here that is easy, since a flip undoes itself.
impl Reversible for Pancakes {
    fn goals(&self, mut visit: impl FnMut(Stack)) {
        visit(SORTED);
    }

    fn predecessors(&self, stack: &Stack, visit: impl FnMut(usize, Stack, u8)) {
        self.successors(stack, visit);
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let pancakes = Pancakes([1, 0, 3, 2, 6, 4, 8, 5, 7]);
    let verifier = Verifier::new(&pancakes);

    // A first guess: every misplaced pancake takes a flip. But one flip can place many.
    let misplaced = heuristic::from_fn(|stack: &Stack| {
        stack.iter().zip(&SORTED).filter(|(size, wanted)| size != wanted).count() as u8
    });
    println!("misplaced: {}\n", verifier.admissible(misplaced));

    // A second: neighbours that do not belong together must be parted, and a flip parts one pair.
    let gaps = heuristic::from_fn(|stack: &Stack| {
        stack.windows(2).filter(|pair| pair[0].abs_diff(pair[1]) > 1).count() as u8
    });
    println!("gaps: {}", verifier.admissible(gaps));

    // Solve an easier puzzle in full, in which the four smallest look alike, and look it up.
    let builder = Builder::new();
    let projection = builder.projection(&pancakes, |stack| stack.map(|size| size.max(3)))?;
    let table = builder.pattern_database("large pancakes", projection)?;
    let both = heuristic::max(gaps, &table);
    println!("gaps and table: {}\n", verifier.admissible(both));
    println!("{}\n", verifier.compare(&[("gaps", &gaps), ("table", &table), ("both", &both)])?);

    let solution = astar(&pancakes, both).run()?.into_solution().ok_or("no plan")?;
    println!("{:?} is sorted by the flips {:?}", pancakes.0, solution.actions());
    Ok(())
}
