//! The search tree that a solver draws when it is asked to.

use std::hash::Hash;

use crate::{Cost, Observer, search::SearchTree};

/// The tree of a solver's latest search in Graphviz DOT, or nothing if none is wanted.
///
/// Searches get a `dyn Observer` in both cases, so that each is compiled once.
#[derive(Debug)]
pub(super) struct Drawing {
    max_nodes: Option<usize>,
    dot: Option<String>,
}

impl Drawing {
    /// Records nothing.
    pub fn unwanted() -> Self {
        Self { max_nodes: None, dot: None }
    }

    /// Runs `solve` with a drawing of at most `max_nodes` nodes, and returns that with its result.
    pub fn of<T, E>(
        max_nodes: usize,
        solve: impl FnOnce(&mut Self) -> Result<T, E>,
    ) -> Result<(T, String), E> {
        let mut drawing = Self { max_nodes: Some(max_nodes), dot: None };
        let result = solve(&mut drawing)?;
        let empty = || "digraph search {\n  label=\"No search was run\";\n}\n".to_owned();
        Ok((result, drawing.dot.unwrap_or_else(empty)))
    }

    pub fn is_wanted(&self) -> bool {
        self.max_nodes.is_some()
    }

    /// Runs `search` with an observer. Its tree replaces that of any earlier search.
    pub fn record<S: Clone + Eq + Hash, C: Cost, T>(
        &mut self,
        label: impl Fn(&S) -> String,
        search: impl FnOnce(&mut dyn Observer<S, C>) -> T,
    ) -> T {
        self.record_with_costs(label, |g| format!("{g:?}"), search)
    }

    /// [`record`](Self::record), with each *g* as `cost` writes it.
    pub fn record_with_costs<S: Clone + Eq + Hash, C: Cost, T>(
        &mut self,
        label: impl Fn(&S) -> String,
        cost: impl Fn(C) -> String,
        search: impl FnOnce(&mut dyn Observer<S, C>) -> T,
    ) -> T {
        let (mut tree, mut nothing) = (self.new_tree(), ());
        let result = search(match &mut tree {
            Some(tree) => tree,
            None => &mut nothing,
        });
        if let Some(tree) = tree {
            self.draw(&tree, label, cost);
        }
        result
    }

    /// A recorder for one search, if a drawing is wanted.
    pub fn new_tree<S: Clone + Eq + Hash, C: Cost>(&self) -> Option<SearchTree<S, C>> {
        self.max_nodes.map(SearchTree::new)
    }

    /// Replaces the drawing with one of `tree`.
    pub fn draw<S: Clone + Eq + Hash, C: Cost>(
        &mut self,
        tree: &SearchTree<S, C>,
        label: impl Fn(&S) -> String,
        cost: impl Fn(C) -> String,
    ) {
        self.dot = Some(tree.dot_with_costs(label, cost).to_string());
    }
}
