//! Union-find, and the connected components of a grid.

use std::collections::BTreeSet;

use super::{Grid, Route, Terrain};

/// Disjoint sets of the numbers below a count, with path halving.
#[derive(Clone, Debug)]
pub(super) struct UnionFind {
    parents: Vec<u32>,
}

impl UnionFind {
    pub fn new(count: u32) -> Self {
        Self { parents: (0..count).collect() }
    }

    /// Adds a set of one new member.
    fn add(&mut self) -> u32 {
        let member = self.parents.len() as u32;
        self.parents.push(member);
        member
    }

    fn find(&mut self, mut member: u32) -> u32 {
        while self.parents[member as usize] != member {
            let grandparent = self.parents[self.parents[member as usize] as usize];
            self.parents[member as usize] = grandparent;
            member = grandparent;
        }
        member
    }

    /// Merges the sets of two members, and says whether they were apart.
    pub fn union(&mut self, first: u32, second: u32) -> bool {
        let (first, second) = (self.find(first), self.find(second));
        self.parents[first.max(second) as usize] = first.min(second);
        first != second
    }
}

/// The connected areas of equal terrain, which tell without a search whether a path exists.
///
/// A diagonal step is legal only where two straight ones are, so it connects nothing new.
#[derive(Clone, Debug)]
pub(super) struct Components {
    labels: Vec<u32>,
    /// The pairs of a water and a land component that touch. No other step leaves one.
    shores: BTreeSet<(u32, u32)>,
}

impl Components {
    /// Labels the runs of equal terrain in each row, and merges them with the runs above.
    pub fn of(grid: &Grid) -> Self {
        let (cells, columns) = (grid.cells(), grid.columns() as usize);
        let (mut sets, mut labels) = (UnionFind::new(1), Vec::with_capacity(cells.len()));
        for run in cells.chunks(columns).flat_map(|row| row.chunk_by(Terrain::eq)) {
            let label = if run[0] == Terrain::Wall { 0 } else { sets.add() };
            if let (1.., Some(mut above)) = (label, labels.len().checked_sub(columns)) {
                for touching in cells[above..above + run.len()].chunk_by(Terrain::eq) {
                    if touching[0] == run[0] {
                        sets.union(label, labels[above]);
                    }
                    above += touching.len();
                }
            }
            labels.resize(labels.len() + run.len(), label);
        }
        labels.iter_mut().for_each(|label| *label = sets.find(*label));

        let mut shores = BTreeSet::new();
        for (point, _) in grid.points().zip(cells).filter(|(_, cell)| **cell == Terrain::Water) {
            let ends = grid.steps(point).map(|(_, end, _)| grid.index(end));
            let land = ends.filter(|&end| cells[end] == Terrain::Land);
            shores.extend(land.map(|end| (labels[grid.index(point)], labels[end])));
        }
        Self { labels, shores }
    }

    /// The memory of the labels, beside which the shores are few.
    pub fn bytes_for(grid: &Grid) -> usize {
        grid.cells().len() * size_of::<u32>()
    }

    /// Whether no path leads from the start of `route` to its goal.
    pub fn separate(&self, &Route { grid, start, goal, .. }: &Route<'_>) -> bool {
        let ends = (self.labels[grid.index(start)], self.labels[grid.index(goal)]);
        ends.0 != ends.1 && !self.shores.contains(&ends)
    }
}
