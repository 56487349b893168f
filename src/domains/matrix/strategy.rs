//! The choice of a strategy, and of what a step of its search is.

#[cfg(doc)]
use super::{Estimate, Grid};
use crate::domains::names::named;

/// How to solve a grid: the assignment's eight strategies, and the one to use.
///
/// Each runs on either [`Model`], and is complete on both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Strategy {
    /// `BF`: any plan; on single actions, one with the fewest. For small grids.
    BreadthFirst,
    /// `DF`: any plan.
    DepthFirst,
    /// `ID`: any plan; on single actions, one with the fewest. For small grids.
    IterativeDeepening,
    /// `UC`: the optimum. For small grids.
    UniformCost,
    /// `GR1`: any plan, by greedy search with [`Estimate::Workload`].
    Greedy1,
    /// `GR2`: any plan, by greedy search with [`Estimate::Strain`].
    Greedy2,
    /// `AS1`: the optimum, by A* with [`Estimate::Deadlines`].
    AStar1,
    /// `AS2`: the optimum, by A* with [`Estimate::Routes`].
    AStar2,
    /// `anytime`: a plan at once, better ones as it goes, and then the proof. It stops after 60
    /// seconds unless it is given another time limit.
    #[default]
    Anytime,
}

named!(Strategy {
    BreadthFirst => "BF",
    DepthFirst => "DF",
    IterativeDeepening => "ID",
    UniformCost => "UC",
    Greedy1 => "GR1",
    Greedy2 => "GR2",
    AStar1 => "AS1",
    AStar2 => "AS2",
    Anytime => "anytime",
});

impl Strategy {
    /// The model that [`Grid::solve`] runs it on: single actions for `BF`, `ID` and `UC`, and
    /// macro actions for the others.
    #[must_use]
    pub fn default_model(self) -> Model {
        match self {
            Self::BreadthFirst | Self::IterativeDeepening | Self::UniformCost => Model::Actions,
            _ => Model::Macro,
        }
    }
}

/// What a step of the search is. Counts of nodes can be compared only within one model.
///
/// ```
/// use heurist::domains::matrix::{Model, Strategy};
///
/// assert_eq!(Model::ALL.iter().map(|model| model.name()).collect::<Vec<_>>(), ["actions", "macro"]);
/// assert_eq!("macro".parse::<Model>()?, Strategy::AStar1.default_model());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Model {
    /// `actions`: one action.
    Actions,
    /// `macro`: a shortest walk, and then a `carry`, `drop`, `takePill` or `kill`.
    Macro,
}

named!(Model { Actions => "actions", Macro => "macro" });
