//! Seeded random graphs, which are the same on every rank.

use heurist::{
    Cost, Heuristic, Problem,
    problem::{Reversed, Reversible},
    ucs,
};

pub fn dice(mut seed: u64) -> impl FnMut(usize) -> usize {
    move |bound| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (seed >> 33) as usize % bound
    }
}

/// It has zero costs, loops, parallel steps, two starts and two goals.
pub struct Graph<C> {
    steps: Vec<Vec<(usize, C)>>,
    starts: [usize; 2],
    goals: [usize; 2],
    /// They are admissible, but not consistent.
    estimates: Vec<C>,
}

impl<C: Cost> Graph<C> {
    pub fn random(seed: u64, size: usize, cost: fn(usize) -> C) -> Self {
        let mut roll = dice(seed);
        let steps = (0..size)
            .map(|_| (0..roll(5)).map(|_| (roll(size), cost(roll(9)))).collect())
            .collect();
        let [starts, goals] = [(); 2].map(|()| [roll(size), roll(size)]);
        let mut graph = Self { steps, starts, goals, estimates: Vec::new() };
        let reversed = Reversed::new(&graph);
        let exact = ucs(&reversed).distances().unwrap();
        let estimate = |node| {
            exact.cost(&node).map_or(C::ZERO, |cost| [C::ZERO, cost.scale(0.5), cost][roll(3)])
        };
        graph.estimates = (0..size).map(estimate).collect();
        graph
    }
}

impl<C: Cost> Problem for Graph<C> {
    type State = usize;
    type Action = ();
    type Cost = C;

    fn start(&self) -> usize {
        self.starts[0]
    }

    fn starts(&self, visit: impl FnMut(usize)) {
        self.starts.into_iter().for_each(visit);
    }

    fn is_goal(&self, node: &usize) -> bool {
        self.goals.contains(node)
    }

    fn successors(&self, &node: &usize, mut visit: impl FnMut((), usize, C)) {
        self.steps[node].iter().for_each(|&(next, cost)| visit((), next, cost));
    }
}

impl<C: Cost> Reversible for Graph<C> {
    fn goals(&self, visit: impl FnMut(usize)) {
        self.goals.into_iter().for_each(visit);
    }

    fn predecessors(&self, &node: &usize, mut visit: impl FnMut((), usize, C)) {
        for (earlier, steps) in self.steps.iter().enumerate() {
            steps.iter().filter(|step| step.0 == node).for_each(|step| visit((), earlier, step.1));
        }
    }
}

#[derive(Clone, Copy)]
pub struct Listed;

impl<C: Cost> Heuristic<Graph<C>> for Listed {
    fn estimate(&self, graph: &Graph<C>, &node: &usize) -> C {
        graph.estimates[node]
    }
}
