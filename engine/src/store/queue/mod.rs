//! The propagators that are waiting to run. Lower ranks go first, and within a rank they take turns by number.

mod few;
mod many;
mod rank;

use few::{Few, MOST_WORDS};
use many::Many;
pub use rank::{Event, Priority};
pub(crate) use rank::{Rank, Subscription};

#[derive(Clone, Debug)]
enum Sets {
    Word(Few<1>),
    Few(Few<MOST_WORDS>),
    Many(Many),
    /// Nothing is woken.
    Muted,
}

/// Clones share the tables of who listens to what.
#[derive(Clone, Debug)]
pub(crate) struct Queue {
    sets: Sets,
    /// The first of the trailed cells that have a bit for each propagator that is entailed.
    first_entailed: usize,
}

impl Queue {
    /// An empty queue for propagators of these ranks, which adds the trailed cells that it needs.
    pub fn new(
        subscriptions: &[Subscription],
        ranks: Vec<Rank>,
        variables: usize,
        cells: &mut Vec<u64>,
    ) -> Self {
        let first_entailed = cells.len();
        cells.resize(first_entailed + ranks.len().div_ceil(64).max(MOST_WORDS), 0);
        let sets = (Few::new(subscriptions, &ranks, variables).map(Sets::Word))
            .or_else(|| Few::new(subscriptions, &ranks, variables).map(Sets::Few))
            .unwrap_or_else(|| Sets::Many(Many::new(subscriptions, ranks, variables)));
        Queue { sets, first_entailed }
    }

    /// A queue that ignores all news.
    pub fn muted(&self) -> Self {
        Queue { sets: Sets::Muted, first_entailed: self.first_entailed }
    }

    pub fn is_muted(&self) -> bool {
        matches!(self.sets, Sets::Muted)
    }

    /// The cell and the bit that say that a propagator is entailed.
    #[inline]
    pub fn entailment(&self, propagator: u32) -> (usize, u64) {
        (self.first_entailed + propagator as usize / 64, 1 << (propagator % 64))
    }

    #[inline(always)]
    pub fn wake(&mut self, cells: &[u64], var: u32, event: Event) {
        let news = var as usize * 3 + event as usize;
        match &mut self.sets {
            Sets::Word(few) => few.wake(news),
            Sets::Few(few) => few.wake(news),
            Sets::Many(many) => many.wake(&cells[self.first_entailed..], news),
            Sets::Muted => {}
        }
    }

    pub fn push(&mut self, cells: &[u64], propagator: u32) {
        match &mut self.sets {
            Sets::Word(few) => few.push(propagator),
            Sets::Few(few) => few.push(propagator),
            Sets::Many(many) => many.push(&cells[self.first_entailed..], propagator),
            Sets::Muted => {}
        }
    }

    /// Takes the next propagator to run.
    #[inline(always)]
    pub fn pop(&mut self, cells: &[u64]) -> Option<u32> {
        match &mut self.sets {
            Sets::Word(few) => few.pop(cells, self.first_entailed),
            Sets::Few(few) => few.pop(cells, self.first_entailed),
            Sets::Many(many) => many.pop(cells),
            Sets::Muted => None,
        }
    }

    /// Takes a propagator out, after a run that has dealt with its own changes.
    #[inline(always)]
    pub fn remove(&mut self, propagator: u32) {
        match &mut self.sets {
            Sets::Word(few) => few.remove(propagator),
            Sets::Few(few) => few.remove(propagator),
            Sets::Many(many) => many.remove(propagator),
            Sets::Muted => {}
        }
    }

    #[inline]
    pub fn clear(&mut self) {
        match &mut self.sets {
            Sets::Word(few) => few.clear(),
            Sets::Few(few) => few.clear(),
            Sets::Many(many) => many.clear(),
            Sets::Muted => {}
        }
    }

    /// Clears the queue and its turns, so that the next search does not depend on the last.
    pub fn reset(&mut self) {
        self.clear();
        match &mut self.sets {
            Sets::Word(few) => few.forget_turns(),
            Sets::Few(few) => few.forget_turns(),
            Sets::Many(many) => many.forget_turns(),
            Sets::Muted => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    const EVENTS: [Event; 3] = [Event::Domain, Event::Bounds, Event::Fixed];
    const PRIORITIES: [Priority; 3] = [Priority::High, Priority::Normal, Priority::Low];

    #[test]
    fn queues_of_every_size_run_propagators_by_rank_and_in_turn() {
        for propagators in [1, 7, 64, 65, 200, 256, 257, 5000] {
            let mut random = Random::seeded(propagators as u64);
            let mut below = |bound: usize| random.below_u64(bound as u64) as usize;
            let ranks: Vec<usize> = (0..propagators).map(|_| below(3)).collect();
            let subscriptions: Vec<Subscription> = (0..propagators as u32)
                .map(|propagator| (below(50) as u32, EVENTS[below(3)], propagator))
                .collect();
            let (mut cells, by_priority) =
                (Vec::new(), ranks.iter().map(|&rank| Rank::Fixed(PRIORITIES[rank])));
            let mut queue = Queue::new(&subscriptions, by_priority.collect(), 50, &mut cells);
            let entailed = below(2 * propagators);
            if entailed < propagators {
                let (slot, bit) = queue.entailment(entailed as u32);
                cells[slot] |= bit;
            }
            let (mut waiting, mut next) = (std::collections::BTreeSet::new(), [0; 3]);
            for _ in 0..100 {
                let (var, event) = (below(50) as u32, EVENTS[below(3)]);
                queue.wake(&cells, var, event);
                let woken = subscriptions.iter().filter(|&&(own, wanted, _)| own == var && wanted <= event);
                waiting.extend(
                    woken
                        .map(|&(.., propagator)| propagator as usize)
                        .filter(|&propagator| propagator != entailed),
                );
                for _ in 0..below(3 + propagators / 30) {
                    let due = waiting.iter().copied().min_by_key(|&at| (ranks[at], at < next[ranks[at]], at));
                    assert_eq!(
                        queue.pop(&cells),
                        due.map(|propagator| propagator as u32),
                        "{propagators} propagators"
                    );
                    if let Some(propagator) = due {
                        waiting.remove(&propagator);
                        next[ranks[propagator]] = propagator + 1;
                    }
                }
            }
        }
    }
}
