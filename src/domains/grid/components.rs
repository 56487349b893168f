//! The connected components of a grid, kept exact under edits.

use std::{
    collections::BTreeSet,
    ops::Range,
    sync::{
        OnceLock,
        atomic::{AtomicU32, Ordering::Relaxed},
    },
};

use super::{
    cells::{Grid, Terrain},
    geometry::{Direction, Point},
    union_find::UnionFind,
};
use crate::{greedy, heuristic, problem};

/// The side of a block. Its cells form at most 256 regions, so a label fits a byte.
const SIDE: u32 = 16;

/// To visit a region takes about as long as to join this many blocks.
const BLOCKS_PER_VISIT: u32 = 8;

/// Tells whether a path exists, without a search of the cells.
///
/// The grid is cut into square blocks, and each block into *regions*: connected cells of equal
/// terrain. The regions are joined into components. An edit labels only its own block again. If that
/// changes how regions touch, queries follow the links between regions instead, until they have
/// taken as long as it takes to join all regions again.
///
/// A diagonal step is legal only where two straight ones are, so it connects nothing new.
#[derive(Debug)]
pub(crate) struct Components {
    /// Each cell's region within its block. It means nothing for a wall.
    labels: Vec<u8>,
    blocks: Vec<Block>,
    joined: OnceLock<Joined>,
    /// How many more regions the queries may visit before all are joined.
    visits_left: AtomicU32,
}

#[derive(Clone, Debug, Default)]
struct Block {
    regions: u32,
    links: Box<[Link]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Region {
    block: u32,
    label: u8,
}

/// A step from the region of a block with the label `from`, to another region.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Link {
    to: Region,
    from: u8,
    /// Whether it leads from water to land, and so cannot be taken back.
    is_one_way: bool,
}

/// The regions of all blocks, numbered in one sequence and joined.
#[derive(Clone, Debug)]
struct Joined {
    first_of_block: Vec<u32>,
    component_of_region: Vec<u32>,
    /// The pairs of a water and a land component that touch. No other step leaves a component.
    shores: BTreeSet<(u32, u32)>,
}

impl Components {
    /// About what they take on a map of corridors, and twice what they take on open ground.
    pub const BYTES_PER_CELL: usize = 2;

    pub fn of(grid: &Grid) -> Self {
        let count = grid.rows().div_ceil(SIDE) * grid.columns().div_ceil(SIDE);
        let mut components = Self {
            labels: vec![0; grid.cells().len()],
            blocks: vec![Block::default(); count as usize],
            joined: OnceLock::new(),
            visits_left: AtomicU32::new(0),
        };
        (0..count).for_each(|block| components.label(grid, block));
        (0..count).for_each(|block| components.link(grid, block));
        components
    }

    /// What they take beyond [`BYTES_PER_CELL`](Self::BYTES_PER_CELL), as where land and water
    /// alternate. It takes a pass over the blocks.
    pub fn extra_bytes(&self) -> usize {
        let links = self.blocks.iter().map(|block| size_of_val(&*block.links)).sum::<usize>();
        let joined = self.joined.get().map_or(0, |joined| {
            size_of_val(&*joined.component_of_region)
                + joined.shores.len() * size_of::<(u32, u32)>()
        });
        (self.labels.len() + links + joined)
            .saturating_sub(Self::BYTES_PER_CELL * self.labels.len())
    }

    /// Follows a change of the terrain at `point`.
    pub fn repair(&mut self, grid: &Grid, point: Point) {
        let (block, was_joined) = (block_of(grid, point), self.joined.get().is_some());
        self.label(grid, block);
        self.link(grid, block);
        let corner = Point::new(point.row / SIDE * SIDE, point.column / SIDE * SIDE);
        for neighbour in Direction::STRAIGHT.map(|direction| corner.advance(direction, SIDE)) {
            if grid.contains(neighbour) {
                self.link(grid, block_of(grid, neighbour));
            }
        }
        if was_joined {
            *self.visits_left.get_mut() = self.blocks.len() as u32 / BLOCKS_PER_VISIT;
        }
    }

    /// Whether a path leads from one point of the grid to another.
    #[inline]
    pub fn connect(&self, grid: &Grid, from: Point, to: Point) -> bool {
        let (Some(from), Some(to)) = (self.region(grid, from), self.region(grid, to)) else {
            return false;
        };
        if self.joined.get().is_none()
            && let Some(is_connected) = self.follow_links(grid, from, to)
        {
            return is_connected;
        }
        let joined = self.joined();
        let (from, to) = (joined.component(from), joined.component(to));
        from == to || joined.shores.contains(&(from, to))
    }

    /// A number that `point` shares with the cells of its component, unless it is a wall.
    pub fn component(&self, grid: &Grid, point: Point) -> Option<u32> {
        Some(self.joined().component(self.region(grid, point)?))
    }

    fn region(&self, grid: &Grid, point: Point) -> Option<Region> {
        let region =
            || Region { block: block_of(grid, point), label: self.labels[grid.index(point)] };
        grid.is_open(point).then(region)
    }

    /// Whether links lead from one region to another, by greedy best-first search. It gives up when
    /// no visits are left.
    #[inline]
    fn follow_links(&self, grid: &Grid, from: Region, to: Region) -> Option<bool> {
        let per_row = grid.columns().div_ceil(SIDE);
        let distance = |&Region { block, .. }: &Region| {
            (block / per_row).abs_diff(to.block / per_row)
                + (block % per_row).abs_diff(to.block % per_row)
        };
        let links = |&Region { block, label }: &Region| {
            let links = self.blocks[block as usize].links.iter();
            links.filter(move |link| link.from == label).map(|link| ((), link.to, 1_u32))
        };
        let regions = problem::from_fn(from, links, |&region| region == to);
        let search = greedy(&regions, heuristic::from_fn(distance));
        let report = search.max_expansions(self.visits_left.load(Relaxed).into()).run().ok()?;
        let visits = report.stats().expanded as u32;
        _ = self
            .visits_left
            .fetch_update(Relaxed, Relaxed, |left| Some(left.saturating_sub(visits)));
        report.limit().is_none().then(|| report.solution().is_some())
    }

    /// Finds the regions of a block, by merging each run of equal terrain with the runs above it.
    fn label(&mut self, grid: &Grid, block: u32) {
        let (rows, columns) = extent(grid, block);
        let (mut sets, mut runs) = (UnionFind::new(0), Vec::new());
        for row in rows.clone() {
            let mut start = grid.index(Point::new(row, columns.start));
            for run in grid.cells()[start..][..columns.len()].chunk_by(Terrain::eq) {
                let cells = start..start + run.len();
                start = cells.end;
                if run[0] == Terrain::Wall {
                    continue;
                }
                let label = sets.add();
                self.labels[cells.clone()].fill(label as u8);
                if row > rows.start {
                    let above = cells.clone().map(|cell| cell - grid.columns() as usize);
                    for cell in above.filter(|&cell| grid.cells()[cell] == run[0]) {
                        sets.union(label, self.labels[cell].into());
                    }
                }
                runs.push(cells);
            }
        }
        // A set's root is its first run, so it is numbered before the others look it up.
        let mut regions = 0;
        for (label, cells) in (0..).zip(&runs) {
            let root = sets.find(label);
            let region =
                if root == label { regions as u8 } else { self.labels[runs[root as usize].start] };
            regions += u32::from(root == label);
            self.labels[cells.clone()].fill(region);
        }
        if std::mem::replace(&mut self.blocks[block as usize].regions, regions) != regions {
            self.joined.take();
        }
    }

    /// Finds the steps that leave the regions of a block.
    fn link(&mut self, grid: &Grid, block: u32) {
        let (rows, columns) = extent(grid, block);
        let is_inner = |place, range: &Range<u32>| range.start < place && place + 1 < range.end;
        let mut links = Vec::new();
        for row in rows.clone() {
            let cells = &grid.cells()[grid.index(Point::new(row, columns.start))..];
            for (column, &terrain) in columns.clone().zip(cells) {
                if terrain != Terrain::Water && is_inner(row, &rows) && is_inner(column, &columns) {
                    continue;
                }
                let point = Point::new(row, column);
                for end in grid.exits(point).straight().map(|direction| point.step(direction)) {
                    let link = Link {
                        from: self.labels[grid.index(point)],
                        to: Region {
                            block: block_of(grid, end),
                            label: self.labels[grid.index(end)],
                        },
                        is_one_way: grid.terrain(end) != Some(terrain),
                    };
                    if (link.is_one_way || link.to.block != block) && links.last() != Some(&link) {
                        links.push(link);
                    }
                }
            }
        }
        links.sort_unstable();
        links.dedup();
        if *self.blocks[block as usize].links != links {
            self.blocks[block as usize].links = links.into();
            self.joined.take();
        }
    }

    fn joined(&self) -> &Joined {
        self.joined.get_or_init(|| {
            let (mut first_of_block, mut count) = (Vec::with_capacity(self.blocks.len()), 0);
            for block in &self.blocks {
                first_of_block.push(count);
                count += block.regions;
            }
            let (mut sets, mut shores) = (UnionFind::new(count), Vec::new());
            for (block, first) in self.blocks.iter().zip(&first_of_block) {
                for link in &block.links {
                    let from = first + u32::from(link.from);
                    let to = first_of_block[link.to.block as usize] + u32::from(link.to.label);
                    if link.is_one_way {
                        shores.push((from, to));
                    } else if from < to {
                        sets.union(from, to);
                    }
                }
            }
            Joined {
                first_of_block,
                component_of_region: (0..count).map(|region| sets.find(region)).collect(),
                shores: shores.iter().map(|&(from, to)| (sets.find(from), sets.find(to))).collect(),
            }
        })
    }
}

impl Clone for Components {
    fn clone(&self) -> Self {
        let (labels, blocks) = (self.labels.clone(), self.blocks.clone());
        Self { labels, blocks, joined: self.joined.clone(), visits_left: AtomicU32::new(0) }
    }
}

impl Joined {
    fn component(&self, Region { block, label }: Region) -> u32 {
        self.component_of_region[self.first_of_block[block as usize] as usize + usize::from(label)]
    }
}

/// The number of the block that holds `point`, in reading order.
fn block_of(grid: &Grid, point: Point) -> u32 {
    point.row / SIDE * grid.columns().div_ceil(SIDE) + point.column / SIDE
}

/// The rows and the columns of a block.
fn extent(grid: &Grid, block: u32) -> (Range<u32>, Range<u32>) {
    let per_row = grid.columns().div_ceil(SIDE);
    let (row, column) = (block / per_row * SIDE, block % per_row * SIDE);
    (row..grid.rows().min(row + SIDE), column..grid.columns().min(column + SIDE))
}
