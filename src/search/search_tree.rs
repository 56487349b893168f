//! Recording the tree of a search, and drawing it with Graphviz.

use alloc::{
    collections::BTreeSet,
    format,
    string::{String, ToString},
    vec,
    vec::Vec,
};
use core::{
    fmt::{self, Write},
    hash::{BuildHasher, Hash},
    mem,
};

use super::{Event, Observer};
use crate::{cost::Cost, store::Mixed};

/// An [`Observer`] that records the search tree, and writes it as Graphviz DOT.
///
/// Each node shows its state, its *g*, and when it was expanded, as `#1`, `#2` and so on. Nodes that
/// were not expanded are dashed, and the plan is bold and red. Of a search in iterations, it keeps
/// the iteration that found the best plan, or else the last.
///
/// ```
/// use heurist::{bfs, problem, search::SearchTree};
///
/// let doubling = problem::from_fn(1, |&n| [(n + 1, 1), (2 * n, 1)], |&n| n == 6);
/// let mut tree = SearchTree::new(100);
/// let _ = bfs(&doubling).observer(&mut tree).run()?;
/// let dot = tree.dot(|n| format!("n = {n}")).to_string();
/// assert!(dot.contains(r#"label="n = 3\ng = 2, #3""#));
/// assert!(tree.node_count() < 100 && !tree.is_truncated());
///
/// let in_hours = tree.dot_with_costs(|n| *n, |g| format!("{g} h")).to_string();
/// assert!(in_hours.contains("g = 2 h"));
/// # Ok::<(), heurist::SearchError>(())
/// ```
#[derive(Clone, Debug)]
pub struct SearchTree<S, C> {
    max_nodes: usize,
    present: Tree<S, C>,
    /// An earlier iteration that holds the best plan.
    solved: Option<Tree<S, C>>,
}

#[derive(Clone, Debug)]
struct Tree<S, C> {
    nodes: Vec<TreeNode<S, C>>,
    /// The hash and the number of each node. A depth-first search has many nodes for one state.
    by_hash: BTreeSet<(u64, usize)>,
    expansions: u64,
    is_truncated: bool,
    plan: Vec<S>,
}

#[derive(Clone, Debug)]
struct TreeNode<S, C> {
    state: S,
    g: C,
    parent: Option<usize>,
    expansions: Vec<u64>,
}

impl<S: Clone + Eq + Hash, C: Cost> SearchTree<S, C> {
    /// Records the first `max_nodes` nodes that are reached.
    #[must_use]
    pub fn new(max_nodes: usize) -> Self {
        Self { max_nodes, present: Tree::new(), solved: None }
    }

    /// How many nodes the drawing has.
    pub fn node_count(&self) -> usize {
        self.drawn().nodes.len()
    }

    /// Whether nodes were left out. The drawing then says so.
    pub fn is_truncated(&self) -> bool {
        self.drawn().is_truncated
    }

    /// The tree in the DOT language. Whatever `label` gives for a state is shown as plain text.
    pub fn dot<L: fmt::Display>(&self, label: impl Fn(&S) -> L) -> impl fmt::Display {
        self.dot_with_costs(label, |g| format!("{g:?}"))
    }

    /// As [`dot`](Self::dot), with each *g* as `cost` writes it, for costs that are fixed-point.
    pub fn dot_with_costs<L: fmt::Display>(
        &self,
        label: impl Fn(&S) -> L,
        cost: impl Fn(C) -> String,
    ) -> impl fmt::Display {
        Dot { tree: self.drawn(), label, cost }
    }

    fn drawn(&self) -> &Tree<S, C> {
        self.solved.as_ref().unwrap_or(&self.present)
    }
}

impl<S: Clone + Eq + Hash, C: Cost> Observer<S, C> for SearchTree<S, C> {
    fn observe(&mut self, event: Event<'_, S, C>) {
        let tree = &mut self.present;
        match event {
            Event::Reached { state, cost, parent } => tree.add(state, cost, parent, self.max_nodes),
            Event::Improved { state, cost, parent } => {
                // A path through a node that was left out cannot be drawn, so the old one stays.
                if let (Some(node), Some(parent)) =
                    (tree.newest(state), parent.and_then(|p| tree.newest(p)))
                {
                    (tree.nodes[node].g, tree.nodes[node].parent) = (cost, Some(parent));
                }
            }
            Event::Expanded { state, cost } => {
                tree.expansions += 1;
                let node = tree.nodes_of(state).find(|&node| tree.nodes[node].g == cost);
                // Once nodes are left out, a repeated expansion may be that of a node left out.
                if let Some(TreeNode { expansions, .. }) = node.map(|node| &mut tree.nodes[node])
                    && (expansions.is_empty() || !tree.is_truncated)
                {
                    expansions.push(tree.expansions);
                }
            }
            Event::Iteration { .. } => {
                let ended = mem::replace(tree, Tree::new());
                if !ended.plan.is_empty() {
                    self.solved = Some(ended);
                }
            }
            Event::Solved { state, cost, states } => {
                // Beam search does not store its goal.
                if tree.newest(state).is_none_or(|node| tree.nodes[node].g > cost) {
                    tree.add(state, cost, states.iter().rev().nth(1), self.max_nodes);
                }
                (tree.plan, self.solved) = (states.to_vec(), None);
            }
        }
    }
}

impl<S: Clone + Eq + Hash, C: Cost> Tree<S, C> {
    fn new() -> Self {
        let (nodes, by_hash, plan) = Default::default();
        Self { nodes, by_hash, expansions: 0, is_truncated: false, plan }
    }

    fn add(&mut self, state: &S, g: C, parent: Option<&S>, max_nodes: usize) {
        if self.nodes.len() >= max_nodes {
            self.is_truncated = true;
            return;
        }
        let parent = parent.and_then(|parent| self.newest(parent));
        self.by_hash.insert((<Mixed>::default().hash_one(state), self.nodes.len()));
        self.nodes.push(TreeNode { state: state.clone(), g, parent, expansions: Vec::new() });
    }

    /// The nodes that have `state`, the newest first.
    fn nodes_of(&self, state: &S) -> impl Iterator<Item = usize> {
        let hash = <Mixed>::default().hash_one(state);
        let alike = self.by_hash.range((hash, 0)..=(hash, usize::MAX)).rev();
        alike.map(|&(_, node)| node).filter(move |&node| self.nodes[node].state == *state)
    }

    fn newest(&self, state: &S) -> Option<usize> {
        self.nodes_of(state).next()
    }

    /// For each node, whether it is on the plan. A bidirectional search has a root at either end.
    fn on_plan(&self) -> Vec<bool> {
        let mut marks = vec![false; self.nodes.len()];
        let mut follow = |plan: &mut dyn Iterator<Item = &S>| {
            let mut parent = None;
            for state in plan {
                // Parallel steps can give a parent several children with one state.
                let children = self.nodes_of(state).filter(|&it| self.nodes[it].parent == parent);
                let g = |node: usize| self.nodes[node].g;
                parent =
                    children.reduce(|best, other| if g(other) <= g(best) { other } else { best });
                let Some(node) = parent else { break };
                marks[node] = true;
            }
        };
        follow(&mut self.plan.iter());
        follow(&mut self.plan.iter().rev());
        marks
    }
}

struct Dot<'a, S, C, F, G> {
    tree: &'a Tree<S, C>,
    label: F,
    cost: G,
}

impl<S: Clone + Eq + Hash, C: Cost, L: fmt::Display, F: Fn(&S) -> L, G: Fn(C) -> String>
    fmt::Display for Dot<'_, S, C, F, G>
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Tree { nodes, is_truncated, .. } = self.tree;
        writeln!(f, "digraph search {{\n  node [shape=box, fontname=monospace];")?;
        if *is_truncated {
            writeln!(f, "  label=\"The first {} nodes of a larger tree\";", nodes.len())?;
        }
        for (number, (node, is_on_plan)) in nodes.iter().zip(self.tree.on_plan()).enumerate() {
            let mut text = (self.label)(&node.state).to_string();
            write!(text, "\ng = {}", (self.cost)(node.g))?;
            node.expansions.iter().try_for_each(|order| write!(text, ", #{order}"))?;
            let style = if node.expansions.is_empty() { "dashed" } else { "solid" };
            let colour = if is_on_plan { "color=red, penwidth=3" } else { "color=black" };
            write!(f, "  n{number} [label=\"")?;
            write_escaped(f, &text)?;
            writeln!(f, "\", style={style}, {colour}];")?;
            if let Some(parent) = node.parent {
                writeln!(f, "  n{parent} -> n{number} [{colour}];")?;
            }
        }
        writeln!(f, "}}")
    }
}

/// Inside quotes, Graphviz gives a meaning to backslashes and to HTML entities.
fn write_escaped(f: &mut fmt::Formatter<'_>, text: &str) -> fmt::Result {
    text.replace("\r\n", "\n").chars().try_for_each(|character| match character {
        '"' | '\\' => write!(f, "\\{character}"),
        '&' => f.write_str("&amp;"),
        '\n' => f.write_str("\\n"),
        // These cannot appear in the SVG that Graphviz makes, so they are spelt out.
        '\0'..'\u{20}' | '\u{fffe}' | '\u{ffff}' => write!(f, "\\{}", character.escape_default()),
        _ => f.write_char(character),
    })
}
