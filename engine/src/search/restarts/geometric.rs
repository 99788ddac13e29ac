//! Restarts after a number of failures that grows by a fifth each time.

use super::rule::RestartRule;

pub(super) struct Geometric {
    cutoff: u64,
    failures: u64,
}

impl RestartRule for Geometric {
    fn new(first: u64) -> Self {
        Geometric { cutoff: first, failures: 0 }
    }

    fn on_failure(&mut self) {
        self.failures += 1;
    }

    fn take_due(&mut self) -> bool {
        let is_due = self.failures >= self.cutoff;
        if is_due {
            (self.cutoff, self.failures) = (self.cutoff.saturating_add(self.cutoff.div_ceil(5)), 0);
        }
        is_due
    }
}
