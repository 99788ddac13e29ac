//! A queue of propagators that fit in a few words as one bitset, where waking all who listen is a single OR.

use std::array::from_fn;
use std::hint::select_unpredictable;
use std::sync::Arc;

use super::rank::{BY_SIZE, Event, RANKS, Rank, Subscription};

pub(super) const MOST_WORDS: usize = 4;

#[inline(always)]
fn both<const WORDS: usize>(a: [u64; WORDS], b: [u64; WORDS]) -> [u64; WORDS] {
    from_fn(|at| a[at] & b[at])
}

#[inline(always)]
fn is_empty<const WORDS: usize>(set: [u64; WORDS]) -> bool {
    set.iter().fold(0, |any, word| any | word) == 0
}

/// The first propagator of the set, or `usize::MAX`.
#[inline(always)]
fn first<const WORDS: usize>(set: [u64; WORDS]) -> usize {
    let in_word = |later, at: usize| {
        select_unpredictable(set[at] != 0, at * 64 + set[at].trailing_zeros() as usize, later)
    };
    (0..WORDS).rfold(usize::MAX, in_word)
}

#[derive(Clone, Debug)]
pub(super) struct Few<const WORDS: usize> {
    waiting: [u64; WORDS],
    /// Who listens to each variable and event.
    listeners: Arc<[[u64; WORDS]]>,
    ranks: [[u64; WORDS]; RANKS],
    /// For each rank, its propagators after the one that ran last.
    next_in_turn: [[u64; WORDS]; RANKS],
}

impl<const WORDS: usize> Few<WORDS> {
    /// Nothing if there are too many propagators, or some are ranked by size.
    pub fn new(subscriptions: &[Subscription], ranks: &[Rank], variables: usize) -> Option<Self> {
        if ranks.len() > 64 * WORDS || ranks.iter().any(|rank| rank.index() == BY_SIZE) {
            return None;
        }
        let insert =
            |set: &mut [u64; WORDS], propagator: usize| set[propagator / 64] |= 1 << (propagator % 64);
        let (mut listeners, mut by_rank) = (vec![[0; WORDS]; 3 * variables], [[0; WORDS]; RANKS]);
        for &(var, event, propagator) in subscriptions {
            let own = &mut listeners[3 * var as usize..][event as usize..=Event::Fixed as usize];
            own.iter_mut().for_each(|set| insert(set, propagator as usize));
        }
        ranks
            .iter()
            .enumerate()
            .for_each(|(propagator, rank)| insert(&mut by_rank[rank.index()], propagator));
        Some(Few { waiting: [0; WORDS], listeners: listeners.into(), ranks: by_rank, next_in_turn: by_rank })
    }

    #[inline(always)]
    pub fn wake(&mut self, news: usize) {
        let woken = self.listeners[news];
        self.waiting = from_fn(|at| self.waiting[at] | woken[at]);
    }

    pub fn push(&mut self, propagator: u32) {
        self.waiting[propagator as usize / 64] |= 1 << (propagator % 64);
    }

    #[inline(always)]
    pub fn pop(&mut self, cells: &[u64], first_entailed: usize) -> Option<u32> {
        let entailed = &cells[first_entailed..][..WORDS];
        let awake = from_fn(|at| self.waiting[at] & !entailed[at]);
        let rank = self.ranks.iter().position(|&rank| !is_empty(both(awake, rank)))?;
        let (in_turn, any) =
            (first(both(awake, self.next_in_turn[rank])), first(both(awake, self.ranks[rank])));
        let propagator = select_unpredictable(in_turn != usize::MAX, in_turn, any);
        let (word, bit) = (propagator / 64 % WORDS, 1_u64 << (propagator % 64));
        let after = from_fn(|at| {
            u64::from(at > word).wrapping_neg() | (u64::from(at == word) * (bit << 1).wrapping_neg())
        });
        self.next_in_turn[rank] = both(self.ranks[rank], after);
        self.remove(propagator as u32);
        Some(propagator as u32)
    }

    #[inline(always)]
    pub fn remove(&mut self, propagator: u32) {
        self.waiting[propagator as usize / 64 % WORDS] &= !(1 << (propagator % 64));
    }

    pub fn clear(&mut self) {
        self.waiting = [0; WORDS];
    }

    pub fn forget_turns(&mut self) {
        self.next_in_turn = self.ranks;
    }
}
