//! A hierarchy as a table file whose entries are bytes. Nodes and counts take four bytes each.
//!
//! | Values | Content |
//! |---|---|
//! | 2 | The number of arcs, and the lowest node of the core |
//! | nodes | The number of each node's state |
//! | 2 × nodes + 1 | Where each node's forward and backward arcs begin, and where the last end |
//! | arcs | The other end of each arc, and its cost |
//! | arcs | The node in the middle of each arc, or 2³² − 1 for a step |

use std::path::Path;

use super::graph::{HalfArc, Layout, RankedGraph};
use crate::precomputed::{
    FileError, Storable,
    arcs::{Arcs, Rooted},
    file::{self, Reader},
    fingerprint::Fingerprint,
};

pub(super) fn fingerprint<C: Storable>(name: &str, steps: &Arcs<C>) -> Fingerprint {
    let graph = Rooted { arcs: steps, root: 0 };
    Fingerprint::named(&format!("{name}, hierarchy")).with_states(&graph, 0..steps.size())
}

pub(super) fn write<C: Storable>(
    path: &Path,
    fingerprint: Fingerprint,
    graph: &RankedGraph<C>,
) -> Result<(), FileError> {
    let Layout { states, core, first, arcs } = &graph.layout;
    let mut bytes = Vec::new();
    put(&mut bytes, [arcs.len() as u32, *core].iter().chain(states).chain(first).copied());
    put(&mut bytes, arcs.iter().map(|arc| (arc.node, arc.cost)));
    put(&mut bytes, graph.middles());
    file::save(path, fingerprint, &bytes)
}

/// A file that is intact, but may be anything's.
pub(super) struct Unchecked {
    fingerprint: Fingerprint,
    bytes: Vec<u8>,
}

impl Unchecked {
    pub fn read(path: &Path) -> Result<Self, FileError> {
        let reader = Reader::open(path)?;
        Ok(Self { fingerprint: reader.fingerprint, bytes: reader.entries()? })
    }

    pub fn len(&self) -> usize {
        self.bytes.len()
    }

    /// The hierarchy, if it is that of the graph with `fingerprint`, which has `size` states.
    pub fn check<C: Storable>(
        self,
        fingerprint: Fingerprint,
        size: usize,
    ) -> Result<RankedGraph<C>, FileError> {
        if self.fingerprint != fingerprint {
            return Err(FileError::Foreign);
        }
        decode(&self.bytes, size).ok_or(FileError::Corrupt)
    }
}

fn decode<C: Storable>(mut bytes: &[u8], size: usize) -> Option<RankedGraph<C>> {
    let (count, core) = take::<(u32, u32)>(&mut bytes, 1)?.next()?;
    let states = take(&mut bytes, size)?.collect();
    let first = take(&mut bytes, 2 * size + 1)?.collect();
    let arcs =
        take(&mut bytes, count as usize)?.map(|(node, cost)| HalfArc { node, cost }).collect();
    let middles: Vec<u32> = take(&mut bytes, count as usize)?.collect();
    RankedGraph::complete(Layout { states, core, first, arcs }, &middles)
        .filter(|_| bytes.is_empty())
}

fn put<T: Storable>(bytes: &mut Vec<u8>, values: impl Iterator<Item = T>) {
    for value in values {
        let end = bytes.len();
        bytes.resize(end + T::BYTES, 0);
        value.write(&mut bytes[end..]);
    }
}

fn take<'a, T: Storable>(
    bytes: &mut &'a [u8],
    count: usize,
) -> Option<impl Iterator<Item = T> + use<'a, T>> {
    Some(bytes.split_off(..count.checked_mul(T::BYTES)?)?.chunks_exact(T::BYTES).map(T::read))
}
