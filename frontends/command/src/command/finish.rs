//! How well a run went, which decides the name that its files get.

use quandary_puzzle::{Status, Summary};

/// From the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Finish {
    /// The file takes its name.
    Whole,
    /// The run is over, but not all is well: the file takes its name, and the earlier one is kept beside it.
    Flawed,
    /// Each puzzle has its line, but the work is not done: the file takes its name only if that is free.
    Undecided,
    /// The run stopped short: the file is named as partial.
    Cut,
    /// There is nothing to keep.
    Void,
}

impl Finish {
    /// Of a run that went through all its records, of which so many were puzzles and so many were not.
    pub(super) fn of_records(good: u64, bad: u64) -> Self {
        match (good, bad) {
            (_, 0) => Self::Whole,
            (0, _) => Self::Void,
            _ if bad > good => Self::Undecided,
            _ => Self::Flawed,
        }
    }

    /// Of the searches in a run.
    pub(super) fn of(summary: &Summary) -> Self {
        let bad = summary.count(Status::Invalid);
        let finish = Self::of_records(summary.puzzles() - bad, bad);
        finish.at_best(Self::Undecided, summary.count(Status::Unknown) > 0)
    }

    /// No better than `limit`, if that `applies`.
    pub(super) fn at_best(self, limit: Self, applies: bool) -> Self {
        if applies { self.max(limit) } else { self }
    }
}
