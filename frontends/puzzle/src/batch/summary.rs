//! The totals of a run.

use quandary_engine::{Stats, Strategy};

use crate::Status;

/// How many puzzles a [`Run`](crate::Run) has printed, with which verdicts, and at what effort.
#[derive(Clone, Debug, Default)]
pub struct Summary {
    statuses: [u64; Status::ALL.len()],
    strategies: Vec<Strategy>,
    stats: Stats,
    pub(super) bytes: u64,
}

impl Summary {
    /// The number of puzzles, invalid ones included.
    pub fn puzzles(&self) -> u64 {
        self.statuses.iter().sum()
    }

    /// The number of puzzles with this verdict.
    pub fn count(&self, status: Status) -> u64 {
        self.statuses[status as usize]
    }

    /// The verdicts that occurred, each with its number of puzzles.
    pub fn statuses(&self) -> impl Iterator<Item = (Status, u64)> {
        Status::ALL.into_iter().zip(self.statuses).filter(|&(_, count)| count > 0)
    }

    /// The counters of all the searches, added up.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// The strategies that ran, in order of first use.
    pub fn strategies(&self) -> &[Strategy] {
        &self.strategies
    }

    /// About how many bytes of input the puzzles took, for a progress bar.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    #[inline]
    pub(super) fn record(&mut self, status: Status, stats: Stats) {
        self.statuses[status as usize] += 1;
        self.stats += stats;
        self.note(stats.strategy);
    }

    #[inline]
    fn note(&mut self, strategy: Strategy) {
        // `Auto` is the default of counters that no search filled in.
        if strategy != Strategy::Auto && !self.strategies.contains(&strategy) {
            self.strategies.push(strategy);
        }
    }

    pub(super) fn add(&mut self, other: &Self) {
        for (total, count) in self.statuses.iter_mut().zip(other.statuses) {
            *total += count;
        }
        other.strategies.iter().for_each(|&strategy| self.note(strategy));
        self.stats += other.stats;
        self.bytes += other.bytes;
    }
}
