//! What a search tells a restart rule, and asks of it.

/// A restart drops the finished part of the tree, and clauses are forgotten. So a rule must now and then allow a long
/// run: with a constant cutoff, a search that has to prove something may never end.
pub(crate) trait RestartRule: Send {
    /// The rule at the start of a search, which is not to restart before `first` failures.
    fn new(first: u64) -> Self
    where
        Self: Sized;

    /// Sets by what factor, above 1, its cutoff grows, if it has such a factor.
    fn set_growth(&mut self, _factor: f64) {}

    /// Whether it would never restart without learned clauses.
    fn needs_learning(&self) -> bool {
        false
    }

    fn on_failure(&mut self);

    /// Hears of a learned clause, by how many decision levels it involves: its LBD.
    fn on_clause(&mut self, _lbd: u32) {}

    /// Whether to restart before the next decision. If so, the next round begins.
    fn take_due(&mut self) -> bool;
}

pub(super) struct Never;

impl RestartRule for Never {
    fn new(_: u64) -> Self {
        Never
    }

    fn on_failure(&mut self) {}

    fn take_due(&mut self) -> bool {
        false
    }
}
