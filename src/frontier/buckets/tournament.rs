//! A tournament among a few hundred entries, each packed into one word.
//!
//! Each round holds the winners, the lowest words, of the heats of the round before. Filing or
//! taking an entry replays one heat of each round in straight code. Unlike in a heap or in lists,
//! no branch depends on a key, and such branches are where a small search loses its time.

use alloc::boxed::Box;
use core::{hint::select_unpredictable, mem};

use crate::frontier::NodeId;

const HEAT: usize = 8;
const SEATS: usize = HEAT.pow(3);

// A word holds a key, then a rank among equal keys, then the entry's seat in the first round.
const RANK_SHIFT: u32 = SEATS.ilog2();
const KEY_SHIFT: u32 = 32;
/// The upper half of the ranks stands for ties. The lower half sorts the nodes with a tie of zero,
/// the newest first, which is what carries a greedy search across a plateau.
const TIES: u32 = 1 << (KEY_SHIFT - RANK_SHIFT - 1);

/// The word of a vacant seat, which loses to every entry.
const VACANT: u64 = u64::MAX;

#[derive(Clone, Debug)]
struct Rounds {
    first: [u64; SEATS],
    second: [u64; SEATS / HEAT],
    last: [u64; HEAT],
    /// The node in each taken seat, and in each vacated one the seat that was vacated before it.
    seated: [u32; SEATS],
}

impl Rounds {
    #[cold]
    fn vacant() -> Box<Self> {
        Box::new(Self {
            first: [VACANT; SEATS],
            second: [VACANT; SEATS / HEAT],
            last: [VACANT; HEAT],
            seated: [u32::MAX; SEATS],
        })
    }
}

#[derive(Clone, Debug)]
pub(super) struct Tournament {
    rounds: Option<Box<Rounds>>,
    winner: u64,
    /// The seat that was vacated last.
    vacated: u32,
    /// How many seats are taken or vacated. The others have not been touched.
    used: usize,
    len: usize,
}

impl Tournament {
    pub fn new() -> Self {
        Self { rounds: None, winner: VACANT, vacated: 0, used: 0, len: 0 }
    }

    #[inline(always)]
    pub fn fits(&self, key: u64, tie: u32) -> bool {
        key < VACANT >> KEY_SHIFT && tie < TIES && self.len < SEATS
    }

    /// Files an entry that fits.
    #[inline(always)]
    pub fn push(&mut self, key: u64, tie: u32, node: NodeId) {
        let rounds = &mut **self.rounds.get_or_insert_with(Rounds::vacant);
        let none_vacated = self.len == self.used;
        let seat = select_unpredictable(none_vacated, self.used, self.vacated as usize) % SEATS;
        self.used += usize::from(none_vacated);
        self.len += 1;
        self.vacated = mem::replace(&mut rounds.seated[seat], node.0);

        let rank = if tie == 0 { !node.0 % TIES } else { TIES + tie };
        let word = key << KEY_SHIFT | u64::from(rank) << RANK_SHIFT | seat as u64;
        rounds.first[seat] = word;
        let (second, last) = (seat / HEAT, seat / HEAT / HEAT);
        for winner in [&mut rounds.second[second], &mut rounds.last[last], &mut self.winner] {
            *winner = word.min(*winner);
        }
    }

    /// The lowest key and its tie, which mean nothing if there is no entry.
    #[inline(always)]
    pub fn lowest(&self) -> (u64, u32) {
        (self.winner >> KEY_SHIFT, (self.winner as u32 >> RANK_SHIFT).saturating_sub(TIES))
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<NodeId> {
        let rounds = self.rounds.as_deref_mut().filter(|_| self.len > 0)?;
        let seat = self.winner as usize % SEATS;
        let node = mem::replace(&mut rounds.seated[seat], self.vacated);
        (self.vacated, self.len) = (seat as u32, self.len - 1);

        // Each heat is replayed without the winner of the one before, so that none has to wait.
        let (second, last) = (seat / HEAT, seat / HEAT / HEAT);
        let of_first = replay_without(&mut rounds.first, seat);
        let of_second = replay_without(&mut rounds.second, second).min(of_first);
        self.winner = replay_without(&mut rounds.last, last).min(of_second);
        (rounds.second[second], rounds.last[last]) = (of_first, of_second);
        Some(NodeId(node))
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn clear(&mut self) {
        if let Some(rounds) = &mut self.rounds {
            rounds.first[..self.used].fill(VACANT);
            rounds.second[..self.used.div_ceil(HEAT)].fill(VACANT);
            rounds.last.fill(VACANT);
        }
        (self.winner, self.used, self.len) = (VACANT, 0, 0);
    }

    pub fn bytes(&self) -> usize {
        self.rounds.as_deref().map_or(0, size_of_val)
    }
}

/// Vacates `place` in a round, and returns the winner of that heat.
#[inline(always)]
fn replay_without(round: &mut [u64], place: usize) -> u64 {
    round[place] = VACANT;
    let [a, b, c, d, e, f, g, h]: [u64; HEAT] = round.as_chunks().0[place / HEAT];
    a.min(b).min(c.min(d)).min(e.min(f).min(g.min(h)))
}
