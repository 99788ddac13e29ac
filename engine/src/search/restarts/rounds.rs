//! Restarts after a number of failures that depends on the round alone: 1, 2, 3… units, or a caller's own.

use std::sync::Arc;

use super::rule::RestartRule;

pub(crate) type Cutoffs = Arc<dyn Fn(u64) -> u64 + Send + Sync>;

pub(crate) struct Rounds {
    cutoffs: Cutoffs,
    round: u64,
    /// The failures before the next restart.
    left: u64,
}

impl Rounds {
    pub fn with(cutoffs: Cutoffs) -> Self {
        Rounds { left: cutoffs(0).max(1), round: 0, cutoffs }
    }
}

impl RestartRule for Rounds {
    fn new(first: u64) -> Self {
        Rounds::with(Arc::new(move |round| first.saturating_mul(round + 1)))
    }

    fn on_failure(&mut self) {
        self.left = self.left.saturating_sub(1);
    }

    fn take_due(&mut self) -> bool {
        let is_due = self.left == 0;
        if is_due {
            self.round += 1;
            self.left = (self.cutoffs)(self.round).max(1);
        }
        is_due
    }
}
