//! A queue of any number of propagators, as one bitset for each rank. A change wakes up to 64 propagators at a stroke.

use std::sync::Arc;

use smallvec::SmallVec;

use super::rank::{BY_SIZE, Event, RANKS, Rank, Subscription};
use crate::bits::ones;

/// Filters of one rank whose numbers fall in one word.
#[derive(Clone, Copy, Debug)]
struct Listeners {
    rank: u32,
    word: u32,
    mask: u64,
}

/// The waiting propagators of one rank. They take turns, in the order of their numbers.
#[derive(Clone, Debug, Default)]
struct Waiting {
    words: Vec<u64>,
    /// A bit for each word that is not zero.
    summary: Vec<u64>,
    /// Where the search for the next turn starts.
    cursor: usize,
}

/// The first set bit at or after `from`.
#[inline(always)]
fn next_bit(words: &[u64], from: usize) -> Option<usize> {
    let (index, first) = (from / 64, words.get(from / 64)? & !0 << (from % 64));
    let (index, word) = if first != 0 {
        (index, first)
    } else {
        (index + 1..).zip(&words[index + 1..]).map(|(at, &word)| (at, word)).find(|found| found.1 != 0)?
    };
    Some(index * 64 + word.trailing_zeros() as usize)
}

impl Waiting {
    #[inline(always)]
    fn next(&self) -> Option<usize> {
        if let [only] = self.words[..] {
            let from_cursor = only.rotate_right(self.cursor as u32).trailing_zeros() as usize;
            return (only != 0).then_some((self.cursor + from_cursor) % 64);
        }
        let (index, own) = (self.cursor / 64, self.words[self.cursor / 64] & !0 << (self.cursor % 64));
        if own != 0 {
            return Some(index * 64 + own.trailing_zeros() as usize);
        }
        let index = next_bit(&self.summary, index + 1).or_else(|| next_bit(&self.summary, 0))?;
        Some(index * 64 + self.words[index].trailing_zeros() as usize)
    }

    #[inline(always)]
    fn remove(&mut self, propagator: usize) {
        let word = &mut self.words[propagator / 64];
        *word &= !(1 << (propagator % 64));
        self.summary[propagator / 4096] &= !(u64::from(*word == 0) << (propagator / 64 % 64));
    }
}

#[derive(Clone, Debug)]
pub(super) struct Many {
    /// Where the listeners to each variable and event start.
    starts: Arc<[u32]>,
    listeners: Arc<[Listeners]>,
    ranks: Arc<[Rank]>,
    waiting: [Waiting; RANKS],
    /// A bit for each rank that may have a propagator waiting.
    occupied: u32,
}

impl Many {
    pub fn new(subscriptions: &[Subscription], ranks: Vec<Rank>, variables: usize) -> Self {
        let mut by_var = vec![SmallVec::<[_; 4]>::new(); variables];
        for &(var, event, propagator) in subscriptions {
            by_var[var as usize].push((ranks[propagator as usize].index() as u32, propagator, event));
        }
        let (mut starts, mut listeners) = (vec![0], Vec::<Listeners>::new());
        for mut own in by_var {
            own.sort_unstable();
            for event in [Event::Domain, Event::Bounds, Event::Fixed] {
                let start = listeners.len();
                for &(rank, propagator, _) in own.iter().filter(|&&(.., wanted)| wanted <= event) {
                    let (word, mask) = (propagator / 64, 1 << (propagator % 64));
                    match listeners[start..].last_mut() {
                        Some(last) if (last.rank, last.word) == (rank, word) => last.mask |= mask,
                        _ => listeners.push(Listeners { rank, word, mask }),
                    }
                }
                starts.push(listeners.len() as u32);
            }
        }
        let words = ranks.len() / 64 + 1;
        let waiting = Waiting { words: vec![0; words], summary: vec![0; words.div_ceil(64)], cursor: 0 };
        let waiting = std::array::from_fn(|_| waiting.clone());
        Many { starts: starts.into(), listeners: listeners.into(), ranks: ranks.into(), waiting, occupied: 0 }
    }

    #[inline(never)]
    pub fn wake(&mut self, entailed: &[u64], news: usize) {
        for at in self.starts[news]..self.starts[news + 1] {
            self.add(entailed, self.listeners[at as usize]);
        }
    }

    pub fn push(&mut self, entailed: &[u64], propagator: u32) {
        let rank = self.ranks[propagator as usize].index() as u32;
        self.add(entailed, Listeners { rank, word: propagator / 64, mask: 1 << (propagator % 64) });
    }

    #[inline(always)]
    fn add(&mut self, entailed: &[u64], Listeners { rank, word, mask }: Listeners) {
        let (waiting, word) = (&mut self.waiting[rank as usize % RANKS], word as usize);
        let woken = mask & !entailed[word];
        waiting.words[word] |= woken;
        waiting.summary[word / 64] |= u64::from(woken != 0) << (word % 64);
        self.occupied |= 1 << (rank % 32);
    }

    #[inline(always)]
    pub fn pop(&mut self, cells: &[u64]) -> Option<u32> {
        while self.occupied != 0 {
            let rank = self.occupied.trailing_zeros() as usize % RANKS;
            let Some(next) = self.waiting[rank].next() else {
                self.occupied &= !(1 << rank);
                continue;
            };
            let propagator = if rank == BY_SIZE { self.smallest(cells, next) } else { next };
            self.waiting[rank].remove(propagator);
            self.waiting[rank].cursor = propagator + 1;
            return Some(propagator as u32);
        }
        None
    }

    /// The table with the fewest live rows, among those that wait near `next`.
    fn smallest(&self, cells: &[u64], next: usize) -> usize {
        const WORDS_AROUND: usize = 4;
        let words =
            self.waiting[BY_SIZE].words.iter().enumerate().skip((next / 64).saturating_sub(WORDS_AROUND));
        let near =
            words.take(2 * WORDS_AROUND).flat_map(|(index, &word)| ones(word).map(move |at| index * 64 + at));
        let size = |&propagator: &usize| match self.ranks[propagator] {
            Rank::BySize { size_slot } => cells[size_slot as usize],
            Rank::Fixed(_) => 0,
        };
        near.min_by_key(size).unwrap_or(next)
    }

    #[inline(always)]
    pub fn remove(&mut self, propagator: u32) {
        self.waiting[self.ranks[propagator as usize].index() % RANKS].remove(propagator as usize);
    }

    #[inline]
    pub fn clear(&mut self) {
        for rank in ones(std::mem::take(&mut self.occupied).into()) {
            let Waiting { words, summary, .. } = &mut self.waiting[rank % RANKS];
            for (index, summary) in summary.iter_mut().enumerate() {
                ones(std::mem::take(summary)).for_each(|at| words[index * 64 + at] = 0);
            }
        }
    }

    pub fn forget_turns(&mut self) {
        self.waiting.iter_mut().for_each(|waiting| waiting.cursor = 0);
    }
}
