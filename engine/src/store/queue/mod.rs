//! The filters that are waiting to run. Lower ranks go first, and within a rank they take turns by number.

mod few;
mod many;

use few::{Few, MOST_WORDS};
use many::Many;

/// The change to a variable that wakes a propagator. Each kind includes those after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Event {
    /// Any value was removed.
    Domain,
    /// The minimum or the maximum moved.
    Bounds,
    /// One value is left.
    Fixed,
}

/// How soon a propagator runs, once woken. Cheaper ones go first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Priority {
    /// For constant work.
    High,
    /// For one pass over the scope.
    #[default]
    Normal,
    /// For anything dearer.
    Low,
}

/// Where a filter waits.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Rank {
    Fixed(Priority),
    /// Between normal and low, by the size of a large variable: a table with fewer live rows runs sooner.
    BySize {
        size_slot: u32,
    },
}

const RANKS: usize = 4;
const BY_SIZE: usize = 2;

impl Rank {
    fn index(self) -> usize {
        match self {
            Rank::Fixed(priority) => [0, 1, BY_SIZE + 1][priority as usize],
            Rank::BySize { .. } => BY_SIZE,
        }
    }
}

/// A variable, the event that wakes a filter, and that filter.
type Subscription = (u32, Event, u32);

#[derive(Clone, Debug)]
enum Sets {
    Word(Few<1>),
    Few(Few<MOST_WORDS>),
    Many(Many),
}

/// Clones share the tables of who listens to what.
#[derive(Clone, Debug)]
pub(crate) struct Queue {
    sets: Sets,
    /// The first of the trailed cells that have a bit for each filter that has retired.
    first_retired: usize,
}

impl Queue {
    /// An empty queue for filters of these ranks, which adds the trailed cells that it needs.
    pub fn new(
        subscriptions: &[Subscription],
        ranks: Vec<Rank>,
        variables: usize,
        cells: &mut Vec<u64>,
    ) -> Self {
        let first_retired = cells.len();
        cells.resize(first_retired + ranks.len().div_ceil(64).max(MOST_WORDS), 0);
        let sets = (Few::new(subscriptions, &ranks, variables).map(Sets::Word))
            .or_else(|| Few::new(subscriptions, &ranks, variables).map(Sets::Few))
            .unwrap_or_else(|| Sets::Many(Many::new(subscriptions, ranks, variables)));
        Queue { sets, first_retired }
    }

    /// The cell and the bit that say that a filter has retired.
    #[inline]
    pub fn retirement(&self, filter: u32) -> (usize, u64) {
        (self.first_retired + filter as usize / 64, 1 << (filter % 64))
    }

    #[inline(always)]
    pub fn wake(&mut self, cells: &[u64], var: u32, event: Event) {
        let news = var as usize * 3 + event as usize;
        match &mut self.sets {
            Sets::Word(few) => few.wake(news),
            Sets::Few(few) => few.wake(news),
            Sets::Many(many) => many.wake(&cells[self.first_retired..], news),
        }
    }

    pub fn push(&mut self, cells: &[u64], filter: u32) {
        match &mut self.sets {
            Sets::Word(few) => few.push(filter),
            Sets::Few(few) => few.push(filter),
            Sets::Many(many) => many.push(&cells[self.first_retired..], filter),
        }
    }

    /// Takes the next filter to run.
    #[inline(always)]
    pub fn pop(&mut self, cells: &[u64]) -> Option<u32> {
        match &mut self.sets {
            Sets::Word(few) => few.pop(cells, self.first_retired),
            Sets::Few(few) => few.pop(cells, self.first_retired),
            Sets::Many(many) => many.pop(cells),
        }
    }

    /// Takes a filter out, after a run that has dealt with its own changes.
    #[inline(always)]
    pub fn remove(&mut self, filter: u32) {
        match &mut self.sets {
            Sets::Word(few) => few.remove(filter),
            Sets::Few(few) => few.remove(filter),
            Sets::Many(many) => many.remove(filter),
        }
    }

    #[inline]
    pub fn clear(&mut self) {
        match &mut self.sets {
            Sets::Word(few) => few.clear(),
            Sets::Few(few) => few.clear(),
            Sets::Many(many) => many.clear(),
        }
    }

    /// Clears the queue and its turns, so that the next search does not depend on the last.
    pub fn reset(&mut self) {
        self.clear();
        match &mut self.sets {
            Sets::Word(few) => few.forget_turns(),
            Sets::Few(few) => few.forget_turns(),
            Sets::Many(many) => many.forget_turns(),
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
    fn queues_of_every_size_run_filters_by_rank_and_in_turn() {
        for filters in [1, 7, 64, 65, 200, 256, 257, 5000] {
            let mut random = Random::seeded(filters as u64);
            let mut below = |bound: usize| random.below_u64(bound as u64) as usize;
            let ranks: Vec<usize> = (0..filters).map(|_| below(3)).collect();
            let subscriptions: Vec<Subscription> =
                (0..filters as u32).map(|filter| (below(50) as u32, EVENTS[below(3)], filter)).collect();
            let (mut cells, by_priority) = (Vec::new(), ranks.iter().map(|&rank| PRIORITIES[rank].into()));
            let mut queue = Queue::new(&subscriptions, by_priority.collect(), 50, &mut cells);
            let retired = below(2 * filters);
            if retired < filters {
                let (slot, bit) = queue.retirement(retired as u32);
                cells[slot] |= bit;
            }
            let (mut waiting, mut next) = (std::collections::BTreeSet::new(), [0; 3]);
            for _ in 0..100 {
                let (var, event) = (below(50) as u32, EVENTS[below(3)]);
                queue.wake(&cells, var, event);
                let woken = subscriptions.iter().filter(|&&(own, wanted, _)| own == var && wanted <= event);
                waiting
                    .extend(woken.map(|&(.., filter)| filter as usize).filter(|&filter| filter != retired));
                for _ in 0..below(3 + filters / 30) {
                    let due = waiting.iter().copied().min_by_key(|&at| (ranks[at], at < next[ranks[at]], at));
                    assert_eq!(queue.pop(&cells), due.map(|filter| filter as u32), "{filters} filters");
                    if let Some(filter) = due {
                        waiting.remove(&filter);
                        next[ranks[filter]] = filter + 1;
                    }
                }
            }
        }
    }
}
