//! A tournament tree for a few hundred entries, each packed into one word.
//!
//! The tree has three levels and eight children to a node, and each inner node holds the minimum of
//! its children. A push or a pop updates one node of each level in straight code. Unlike in a heap,
//! no branch depends on a key, and such branches are where a small search loses its time.

use alloc::boxed::Box;
use core::{hint::select_unpredictable, mem};

use crate::frontier::NodeId;

const ARITY: usize = 8;
const LEAVES: usize = ARITY.pow(3);

// A word holds a key, then a rank among equal keys, then the number of the entry's leaf.
const RANK_SHIFT: u32 = LEAVES.ilog2();
const KEY_SHIFT: u32 = 32;
/// The upper half of the ranks stands for ties. The lower half sorts the nodes with a tie of zero,
/// the newest first, which is what carries a greedy search across a plateau.
const TIES: u32 = 1 << (KEY_SHIFT - RANK_SHIFT - 1);

/// The word of a vacant leaf, which is greater than every entry.
const VACANT: u64 = u64::MAX;

#[derive(Clone, Debug)]
struct Levels {
    leaves: [u64; LEAVES],
    middle: [u64; LEAVES / ARITY],
    top: [u64; ARITY],
    /// The node in each taken leaf. The vacated leaves form a linked list here.
    nodes: [u32; LEAVES],
}

impl Levels {
    #[cold]
    fn vacant() -> Box<Self> {
        Box::new(Self {
            leaves: [VACANT; LEAVES],
            middle: [VACANT; LEAVES / ARITY],
            top: [VACANT; ARITY],
            nodes: [u32::MAX; LEAVES],
        })
    }
}

#[derive(Clone, Debug)]
pub(super) struct Tournament {
    levels: Option<Box<Levels>>,
    minimum: u64,
    /// The leaf that was vacated last.
    vacated: u32,
    /// How many leaves are taken or vacated. The others have not been touched.
    used: usize,
    len: usize,
}

impl Tournament {
    pub fn new() -> Self {
        Self { levels: None, minimum: VACANT, vacated: 0, used: 0, len: 0 }
    }

    #[inline]
    pub fn fits(&self, key: u64, tie: u32) -> bool {
        key < VACANT >> KEY_SHIFT && tie < TIES && self.len < LEAVES
    }

    /// Adds an entry that fits.
    #[inline]
    pub fn push(&mut self, key: u64, tie: u32, node: NodeId) {
        let levels = &mut **self.levels.get_or_insert_with(Levels::vacant);
        let none_vacated = self.len == self.used;
        let leaf = select_unpredictable(none_vacated, self.used, self.vacated as usize) % LEAVES;
        self.used += usize::from(none_vacated);
        self.len += 1;
        self.vacated = mem::replace(&mut levels.nodes[leaf], node.0);

        let rank = if tie == 0 { !node.0 % TIES } else { TIES + tie };
        let word = key << KEY_SHIFT | u64::from(rank) << RANK_SHIFT | leaf as u64;
        levels.leaves[leaf] = word;
        let (middle, top) = (leaf / ARITY, leaf / ARITY / ARITY);
        for minimum in [&mut levels.middle[middle], &mut levels.top[top], &mut self.minimum] {
            *minimum = word.min(*minimum);
        }
    }

    /// The lowest key and its tie, which mean nothing if there is no entry.
    #[inline]
    pub fn lowest(&self) -> (u64, u32) {
        (self.minimum >> KEY_SHIFT, (self.minimum as u32 >> RANK_SHIFT).saturating_sub(TIES))
    }

    // Without the forced inline, search on a road graph takes 2.0% more instructions.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn pop(&mut self) -> Option<NodeId> {
        let levels = self.levels.as_deref_mut().filter(|_| self.len > 0)?;
        let leaf = self.minimum as usize % LEAVES;
        let node = mem::replace(&mut levels.nodes[leaf], self.vacated);
        (self.vacated, self.len) = (leaf as u32, self.len - 1);

        // Each minimum is taken without the one below it, so that the three do not wait for each other.
        let (middle, top) = (leaf / ARITY, leaf / ARITY / ARITY);
        let of_leaves = minimum_without(&mut levels.leaves, leaf);
        let of_middle = minimum_without(&mut levels.middle, middle).min(of_leaves);
        // While few leaves are in use, they all lie under the first node of the top level.
        let has_one_top = self.used <= ARITY * ARITY;
        self.minimum = if has_one_top {
            of_middle
        } else {
            minimum_without(&mut levels.top, top).min(of_middle)
        };
        (levels.middle[middle], levels.top[top]) = (of_leaves, of_middle);
        Some(NodeId(node))
    }

    /// The node of the lowest entry, which means nothing if there is no entry.
    #[inline]
    pub fn peek(&self) -> Option<NodeId> {
        Some(NodeId(self.levels.as_deref()?.nodes[self.minimum as usize % LEAVES]))
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn clear(&mut self) {
        if let Some(levels) = &mut self.levels {
            levels.leaves[..self.used].fill(VACANT);
            levels.middle[..self.used.div_ceil(ARITY)].fill(VACANT);
            levels.top.fill(VACANT);
        }
        (self.minimum, self.used, self.len) = (VACANT, 0, 0);
    }

    pub fn bytes(&self) -> usize {
        self.levels.as_deref().map_or(0, size_of_val)
    }
}

/// Vacates `place` in a level, and returns the minimum of its siblings.
#[inline]
fn minimum_without(level: &mut [u64], place: usize) -> u64 {
    level[place] = VACANT;
    let [a, b, c, d, e, f, g, h]: [u64; ARITY] = level.as_chunks().0[place / ARITY];
    a.min(b).min(c.min(d)).min(e.min(f).min(g.min(h)))
}
