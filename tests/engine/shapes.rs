//! Large regular problems whose states and costs count what the engine does with them.

use std::{
    cell::Cell,
    cmp::Ordering,
    hash::{Hash, Hasher},
};

use heurist::{Cost, Heuristic, Problem, problem::Reversible};

thread_local! {
    static WORK: Cell<u64> = const { Cell::new(0) };
}

fn count<T>(result: T) -> T {
    WORK.set(WORK.get() + 1);
    result
}

/// What `work` returns, and how often it hashed, compared, cloned or added a state or a cost.
pub fn work_of<T>(work: impl FnOnce() -> T) -> (T, u64) {
    let before = WORK.get();
    (work(), WORK.get() - before)
}

#[derive(Debug, Eq)]
pub struct State(pub u64);

impl Clone for State {
    fn clone(&self) -> Self {
        count(Self(self.0))
    }
}

impl PartialEq for State {
    fn eq(&self, other: &Self) -> bool {
        count(self.0 == other.0)
    }
}

impl Hash for State {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        count(self.0).hash(hasher);
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Length(pub u32);

impl PartialOrd for Length {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        count(self.0.partial_cmp(&other.0))
    }
}

impl Cost for Length {
    const ZERO: Self = Self(0);
    const INFINITY: Self = Self(u32::MAX);
    const RANK_BITS: Option<u32> = Some(32);

    fn try_add(self, other: Self) -> Option<Self> {
        count(self.0.try_add(other.0).map(Self))
    }

    fn minus(self, other: Self) -> Self {
        Self(self.0.minus(other.0))
    }

    fn scale(self, factor: f64) -> Self {
        Self(self.0.scale(factor))
    }

    fn to_f64(self) -> f64 {
        self.0.into()
    }

    fn rank(self) -> u64 {
        self.0.into()
    }
}

/// Each starts at 0. The finite ones end at their last state, and their steps go both ways.
#[derive(Clone, Copy, Debug)]
pub enum Shape {
    Line(u64),
    /// The centre is 0, and there are this many leaves.
    Star(u64),
    /// An open grid with this side.
    Square(u64),
    /// An endless tree with four children and costs from 1 to 1,000. Another leads to the goal.
    Tree,
}

impl Shape {
    fn goal(self) -> u64 {
        match self {
            Self::Line(last) | Self::Star(last) => last,
            Self::Square(side) => side * side - 1,
            Self::Tree => u64::MAX,
        }
    }

    #[inline(never)]
    fn neighbours(self, at: u64, visit: &mut dyn FnMut((), State, Length)) {
        let mut step = |exists: bool, to: u64| {
            if exists {
                visit((), State(to), Length(1));
            }
        };
        match self {
            Self::Line(last) => [(at < last, at + 1), (at > 0, at.wrapping_sub(1))]
                .into_iter()
                .for_each(|(a, b)| step(a, b)),
            Self::Star(leaves) if at == 0 => (1..=leaves).for_each(|leaf| step(true, leaf)),
            Self::Star(_) => step(true, 0),
            Self::Square(side) => {
                step(at % side + 1 < side, at + 1);
                step(at / side + 1 < side, at + side);
                step(!at.is_multiple_of(side), at.wrapping_sub(1));
                step(at >= side, at.wrapping_sub(side));
            }
            Self::Tree => (1..=4).for_each(|child| {
                let child = (at ^ at >> 31).wrapping_add(child).wrapping_mul(0x9e37_79b9_7f4a_7c15);
                visit((), State(child), Length(1 + (child >> 40) as u32 % 1000));
            }),
        }
    }
}

impl Problem for Shape {
    type State = State;
    type Action = ();
    type Cost = Length;

    fn start(&self) -> State {
        State(0)
    }

    fn is_goal(&self, state: &State) -> bool {
        state.0 == self.goal()
    }

    fn successors(&self, state: &State, mut visit: impl FnMut((), State, Length)) {
        self.neighbours(state.0, &mut visit);
    }

    fn min_step_cost(&self) -> Length {
        Length(1)
    }
}

impl Reversible for Shape {
    fn goals(&self, mut visit: impl FnMut(State)) {
        visit(State(self.goal()));
    }

    fn predecessors(&self, state: &State, mut visit: impl FnMut((), State, Length)) {
        self.neighbours(state.0, &mut visit);
    }
}

/// The exact distance to the goal, or from the start; on the tree, zero.
#[derive(Clone, Copy)]
pub struct Distance(bool);

pub const BOTH_WAYS: [Distance; 2] = [Distance(true), Distance(false)];

impl Heuristic<Shape> for Distance {
    fn estimate(&self, shape: &Shape, &State(at): &State) -> Length {
        let end = if self.0 { shape.goal() } else { 0 };
        Length(match *shape {
            Shape::Line(_) => at.abs_diff(end),
            Shape::Star(_) if at != end => u64::from(at != 0) + u64::from(end != 0),
            Shape::Square(side) => {
                (at % side).abs_diff(end % side) + (at / side).abs_diff(end / side)
            }
            Shape::Star(_) | Shape::Tree => 0,
        } as u32)
    }
}
