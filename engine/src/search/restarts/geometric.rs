//! Restarts after a number of failures that grows by a factor each time.

use super::rule::RestartRule;

pub(super) struct Geometric {
    cutoff: u64,
    /// How much of itself is added to it.
    rate: f64,
    failures: u64,
}

impl RestartRule for Geometric {
    fn new(first: u64) -> Self {
        Geometric { cutoff: first, rate: 0.2, failures: 0 }
    }

    fn set_growth(&mut self, factor: f64) {
        self.rate = factor - 1.0;
    }

    fn on_failure(&mut self) {
        self.failures += 1;
    }

    fn take_due(&mut self) -> bool {
        let is_due = self.failures >= self.cutoff;
        if is_due {
            (self.cutoff, self.failures) = (
                self.cutoff.saturating_add(((self.cutoff as f64 * self.rate - 1e-6).ceil() as u64).max(1)),
                0,
            );
        }
        is_due
    }
}
