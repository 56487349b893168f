//! Disjoint sets, and the connected components of a grid.

use super::{Grid, Route, Terrain};

/// A union-find structure over the numbers below its length.
#[derive(Clone, Debug, Default)]
pub(super) struct Partition {
    parents: Vec<u32>,
}

impl Partition {
    pub fn of_singletons(count: u32) -> Self {
        Self { parents: (0..count).collect() }
    }

    /// Adds a set of one new member.
    fn add(&mut self) -> u32 {
        let member = self.parents.len() as u32;
        self.parents.push(member);
        member
    }

    fn root(&mut self, mut member: u32) -> u32 {
        while self.parents[member as usize] != member {
            let grandparent = self.parents[self.parents[member as usize] as usize];
            self.parents[member as usize] = grandparent;
            member = grandparent;
        }
        member
    }

    /// Merges the sets of two members, and says whether they were apart.
    pub fn join(&mut self, first: u32, second: u32) -> bool {
        let (first, second) = (self.root(first), self.root(second));
        self.parents[first.max(second) as usize] = first.min(second);
        first != second
    }
}

/// Tells without a search that two points are not connected.
///
/// A diagonal step needs both its side cells, so it connects nothing that straight steps do not.
#[derive(Clone, Debug)]
pub(super) struct Components {
    /// For paths that begin on land, which never leave it.
    land: Vec<u32>,
    /// For paths that begin in water; empty if there is none.
    open: Vec<u32>,
}

impl Components {
    pub fn of(grid: &Grid) -> Self {
        let wet = grid.cells().contains(&Terrain::Water);
        Self {
            land: label(grid, |terrain| terrain == Terrain::Land),
            open: if wet { label(grid, |terrain| terrain != Terrain::Wall) } else { Vec::new() },
        }
    }

    /// The memory that [`of`](Self::of) will take. Finding out takes linear time.
    pub fn bytes_for(grid: &Grid) -> usize {
        let layers = 1 + usize::from(grid.cells().contains(&Terrain::Water));
        layers * grid.cells().len() * size_of::<u32>()
    }

    pub fn bytes(&self) -> usize {
        (self.land.len() + self.open.len()) * size_of::<u32>()
    }

    /// Whether the ends of `route` are in different components.
    pub fn separate(&self, &Route { grid, start, goal, .. }: &Route<'_>) -> bool {
        let on_land = grid.terrain(start) == Some(Terrain::Land);
        let labels = if on_land { &self.land } else { &self.open };
        labels[grid.index(start)] != labels[grid.index(goal)]
    }
}

/// Gives connected `member` cells the same number and all others 0, by joining each row's runs of
/// members to the runs above.
fn label(grid: &Grid, member: impl Fn(Terrain) -> bool) -> Vec<u32> {
    let columns = grid.columns() as usize;
    let mut runs = Partition::of_singletons(1);
    let mut labels = Vec::with_capacity(grid.cells().len());
    for row in grid.cells().chunks(columns) {
        for run in row.chunk_by(|&left, &right| member(left) == member(right)) {
            let label = if member(run[0]) { runs.add() } else { 0 };
            if let (1.., Some(above)) = (label, labels.len().checked_sub(columns)) {
                for touching in labels[above..above + run.len()].chunk_by(u32::eq) {
                    if touching[0] != 0 {
                        runs.join(label, touching[0]);
                    }
                }
            }
            labels.resize(labels.len() + run.len(), label);
        }
    }
    labels.iter_mut().for_each(|label| *label = runs.root(*label));
    labels
}
