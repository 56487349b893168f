//! Plain A*, as another crate would write it on the public kernel.

use heurist::{
    Cost, Heuristic, Observer, Problem, Search,
    frontier::{Buckets, Priority},
    search::kernel::*,
};

pub fn astar<P: Problem, H: Heuristic<P>>(problem: &P, heuristic: H) -> Search<&P, AStar<P, H>> {
    let (graph, open, expander) = (SearchGraph::new(), OpenList::default(), Expander::batched());
    Search::new(problem, AStar { heuristic, graph, open, expander })
}

pub struct AStar<P: Problem, H> {
    heuristic: H,
    graph: SearchGraph<P::State, P::Cost>,
    open: OpenList<Buckets<P::Cost>>,
    expander: Expander<P::State, P::Cost>,
}

impl<P: Problem, H: Heuristic<P>> Algorithm<P> for AStar<P, H> {
    fn begin(
        &mut self,
        problem: &P,
        context: &mut Context<P::Cost>,
        observer: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<(), Interrupt> {
        let Self { heuristic, graph, open, .. } = self;
        open.clear();
        graph.begin(problem, heuristic, context, observer, |start, _, h| {
            open.push(start, Priority::by_costs(h, h));
        })
    }

    fn advance(
        &mut self,
        problem: &P,
        context: &mut Context<P::Cost>,
        observer: &mut impl Observer<P::State, P::Cost>,
    ) -> Result<Progress<P::State>, Interrupt> {
        let Self { heuristic, graph, open, expander } = self;
        while let Some(node) = open.best(graph, context) {
            if problem.is_goal(graph[node].state()) {
                context.prove(graph[node].g());
                return Progress::solved(problem, graph.path(node));
            }
            for successor in expander.expand(problem, node, graph, open, context, observer)? {
                let insertion = graph.insert(problem, heuristic, successor, context, observer)?;
                if let Insertion::Opened { node, g, h, .. } = insertion {
                    open.push(node, Priority::by_costs(g.plus(h), h));
                }
            }
        }
        Ok(Progress::exhausted(graph))
    }
}
