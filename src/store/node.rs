//! A stored state.

use super::memory;
use crate::frontier::NodeId;

const CLOSED: u32 = 1 << 31;
const NO_PARENT: u32 = CLOSED - 1;

/// Node numbers share 32 bits with a flag, and one of them means "no parent".
pub(crate) const MAX_STATES: usize = NO_PARENT as usize;

/// A state with the best known path to it. See [`SearchGraph`](crate::search::kernel::SearchGraph).
#[derive(Clone, Debug)]
pub struct Node<S, C> {
    pub(crate) state: S,
    pub(crate) g: C,
    /// The parent's number, and in the top bit whether the node is closed.
    link: u32,
}

impl<S, C: Copy> Node<S, C> {
    /// The cost of the best known path to the state.
    #[inline]
    pub fn g(&self) -> C {
        self.g
    }
}

impl<S, C> Node<S, C> {
    /// An open node.
    #[inline]
    pub(crate) fn new(state: S, g: C, parent: Option<NodeId>) -> Self {
        Self { state, g, link: parent.map_or(NO_PARENT, |parent| parent.0) }
    }

    /// The state.
    #[inline]
    pub fn state(&self) -> &S {
        &self.state
    }

    /// The node before this one on the best known path; `None` at a start.
    #[inline]
    pub fn parent(&self) -> Option<NodeId> {
        Some(self.link & !CLOSED).filter(|&parent| parent != NO_PARENT).map(NodeId)
    }

    /// Whether the node needs no expansion unless a cheaper path to it turns up.
    #[inline]
    pub fn is_closed(&self) -> bool {
        self.link & CLOSED != 0
    }

    #[inline]
    pub(crate) fn close(&mut self) {
        self.link |= CLOSED;
    }

    /// Gives the node another path, and opens it.
    #[inline]
    pub(crate) fn set_path(&mut self, g: C, parent: Option<NodeId>) {
        (self.g, self.link) = (g, parent.map_or(NO_PARENT, |parent| parent.0));
    }

    pub(crate) fn reopen(&mut self) {
        self.link &= !CLOSED;
    }

    /// Starts loading the node into the cache.
    #[inline]
    pub(crate) fn prefetch(&self) {
        memory::prefetch(&self.link);
    }
}
