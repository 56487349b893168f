//! What the ranks do together: exchanging bytes, and agreeing to stop.
//!
//! Every call here is collective. Between two of them a rank never returns on its own: it holds its
//! error, limit or panic in a [`Cluster`] and tells the others at the next exchange.

use std::{
    any::Any,
    cell::Cell,
    fmt, mem,
    panic::{self, AssertUnwindSafe},
    rc::Rc,
    thread,
};

use heurist::{Limit, SearchError, search::kernel::Interrupt};
use mpi::{
    Count,
    datatype::{Partition, PartitionMut},
    topology::SimpleCommunicator,
    traits::{Communicator, CommunicatorCollectives},
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

/// The error of another rank, as [`SearchError::downcast`] gives it. That rank has the original.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("rank {rank} failed: {message}")]
#[non_exhaustive]
pub struct RankError {
    /// The lowest rank that failed.
    pub rank: usize,
    /// Its error, with the causes.
    pub message: String,
}

/// One rank's part of a search, as of the end of the last run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Share {
    /// The states that it stores; none in IDA*.
    pub states: u64,
    /// Its expansions.
    pub expanded: u64,
    /// The bytes that it has sent to other ranks.
    pub bytes_sent: u64,
    /// The exchanges that it has taken part in, which is the same for all ranks.
    pub exchanges: u64,
}

/// Why a rank wants all to stop.
#[derive(Clone, Debug, Serialize, Deserialize)]
enum Halt {
    Paused(Limit),
    Failed(String),
}

enum Trouble {
    Interrupt(Interrupt),
    Panic(Box<dyn Any + Send>),
}

pub(crate) struct Cluster<'a> {
    world: &'a SimpleCommunicator,
    pub rank: usize,
    pub size: usize,
    pub share: Share,
    trouble: Option<Trouble>,
    /// Whether the other ranks have been told of the present panic.
    is_panic_known: Rc<Cell<bool>>,
}

/// Ends all ranks if it is dropped by a panic that they have not been told of. They would wait for
/// this rank for ever, and it would wait for them to finalise MPI.
pub(crate) struct AbortOnPanic<'a>(&'a SimpleCommunicator, Rc<Cell<bool>>);

impl Drop for AbortOnPanic<'_> {
    fn drop(&mut self) {
        if thread::panicking() && !self.1.take() {
            self.0.abort(101);
        }
    }
}

/// What each rank has said in an exchange.
pub(crate) struct Exchange<H> {
    pub headers: Vec<H>,
    /// The limit that the lowest rank has met, if any has met one.
    pub limit: Option<Limit>,
}

impl<'a> Cluster<'a> {
    pub fn new(world: &'a SimpleCommunicator) -> Self {
        let (rank, size) = (world.rank() as usize, world.size() as usize);
        Self {
            world,
            rank,
            size,
            share: Share::default(),
            trouble: None,
            is_panic_known: Rc::default(),
        }
    }

    pub fn abort_on_panic(&self) -> AbortOnPanic<'a> {
        AbortOnPanic(self.world, Rc::clone(&self.is_panic_known))
    }

    /// Does `work` unless this rank is in trouble already, and keeps what goes wrong for the next
    /// exchange.
    pub fn attempt<T>(&mut self, work: impl FnOnce() -> Result<T, Interrupt>) -> Option<T> {
        if self.trouble.is_some() {
            return None;
        }
        // The panic is resumed after the exchange, so nobody sees the state that it leaves.
        let trouble = match panic::catch_unwind(AssertUnwindSafe(work)) {
            Ok(Ok(value)) => return Some(value),
            Ok(Err(interrupt)) => Trouble::Interrupt(interrupt),
            Err(payload) => Trouble::Panic(payload),
        };
        self.trouble = Some(trouble);
        None
    }

    /// Sends `header` to every rank, with that rank's entry of `bodies`, which are emptied. The
    /// bodies that arrive are appended to `inbox`.
    ///
    /// If any rank has failed, this fails on all of them.
    pub fn exchange<H: Serialize + DeserializeOwned>(
        &mut self,
        header: &H,
        bodies: &mut [Vec<u8>],
        inbox: &mut Vec<u8>,
    ) -> Result<Exchange<H>, SearchError> {
        let mut head = Vec::new();
        if let Err(error) = encode(&mut head, &(self.halt(), header)) {
            self.fail(error, &mut head)?;
        }
        // MPI counts in 32 bits, and each rank must be able to receive from all at once.
        let longest = bodies.iter().map(Vec::len).max().unwrap_or(0);
        if head.len() + longest > Count::MAX as usize / self.size {
            bodies.iter_mut().for_each(Vec::clear);
            self.fail(SearchError::Problem("a message is too large for MPI".into()), &mut head)?;
        }
        let (mut outgoing, mut lengths) = (Vec::new(), Vec::new());
        for rank in 0..self.size {
            let before = outgoing.len();
            outgoing.extend_from_slice(&head);
            bodies.get_mut(rank).into_iter().for_each(|body| outgoing.append(body));
            lengths.push((outgoing.len() - before) as Count);
        }
        self.share.bytes_sent += (outgoing.len() - lengths[self.rank] as usize) as u64;
        self.share.exchanges += 1;
        let (incoming, lengths) = self.all_to_all(&outgoing, &lengths);

        let trouble = self.trouble.take();
        match trouble {
            Some(Trouble::Panic(payload)) => {
                self.is_panic_known.set(true);
                panic::resume_unwind(payload)
            }
            Some(Trouble::Interrupt(Interrupt::Failed(error))) => return Err(error),
            Some(Trouble::Interrupt(Interrupt::Paused(_))) | None => {}
        }
        let (mut exchange, mut rest) =
            (Exchange { headers: Vec::new(), limit: None }, &incoming[..]);
        for (rank, length) in lengths.into_iter().enumerate() {
            let mut message;
            (message, rest) = rest.split_at(length as usize);
            match decode(&mut message)? {
                Some(Halt::Failed(message)) => {
                    return Err(SearchError::Problem(RankError { rank, message }.into()));
                }
                Some(Halt::Paused(limit)) => exchange.limit = exchange.limit.or(Some(limit)),
                None => {}
            }
            exchange.headers.push(decode(&mut message)?);
            inbox.extend_from_slice(message);
        }
        Ok(exchange)
    }

    /// Gives every rank's `value` to all.
    pub fn gather<H: Serialize + DeserializeOwned>(
        &mut self,
        value: &H,
    ) -> Result<Exchange<H>, SearchError> {
        self.exchange(value, &mut [], &mut Vec::new())
    }

    fn halt(&self) -> Option<Halt> {
        Some(match self.trouble.as_ref()? {
            Trouble::Interrupt(Interrupt::Paused(limit)) => Halt::Paused(*limit),
            Trouble::Interrupt(Interrupt::Failed(error)) => {
                let causes =
                    std::iter::successors(Some::<&dyn std::error::Error>(error), |it| it.source());
                Halt::Failed(causes.map(ToString::to_string).collect::<Vec<_>>().join(": "))
            }
            Trouble::Panic(_) => Halt::Failed("it panicked".into()),
        })
    }

    /// Replaces `head` by word of this `error`, or of an earlier failure.
    fn fail(&mut self, error: SearchError, head: &mut Vec<u8>) -> Result<(), SearchError> {
        if !matches!(self.halt(), Some(Halt::Failed(_))) {
            self.trouble = Some(Trouble::Interrupt(error.into()));
        }
        head.clear();
        encode(head, &self.halt())
    }

    fn all_to_all(&self, outgoing: &[u8], lengths: &[Count]) -> (Vec<u8>, Vec<Count>) {
        let offsets = |lengths: &[Count]| -> Vec<Count> {
            lengths.iter().scan(0, |sum, length| Some(mem::replace(sum, *sum + length))).collect()
        };
        let mut arriving: Vec<Count> = vec![0; self.size];
        self.world.all_to_all_into(lengths, &mut arriving[..]);
        let mut incoming = vec![0_u8; arriving.iter().sum::<Count>() as usize];
        self.world.all_to_all_varcount_into(
            &Partition::new(outgoing, lengths, offsets(lengths)),
            &mut PartitionMut::new(&mut incoming[..], &arriving[..], offsets(&arriving)),
        );
        (incoming, arriving)
    }
}

impl fmt::Debug for Cluster<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "rank {} of {}", self.rank, self.size)
    }
}

/// Appends `value` to `bytes`.
#[inline]
pub(crate) fn encode(bytes: &mut Vec<u8>, value: &impl Serialize) -> Result<(), SearchError> {
    *bytes = postcard::to_extend(value, mem::take(bytes)).map_err(unsendable)?;
    Ok(())
}

/// Takes one value off the front of `bytes`.
#[inline]
pub(crate) fn decode<T: DeserializeOwned>(bytes: &mut &[u8]) -> Result<T, SearchError> {
    let value;
    (value, *bytes) = postcard::take_from_bytes(bytes).map_err(unsendable)?;
    Ok(value)
}

#[cold]
fn unsendable(error: postcard::Error) -> SearchError {
    SearchError::Problem(
        format!("a state or a cost cannot be sent through `postcard`: {error}").into(),
    )
}
