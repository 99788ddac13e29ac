//! Restarts after 1, 2, 3… units of failures.

use super::rule::RestartRule;

pub(super) struct Linear {
    unit: u64,
    cutoff: u64,
    failures: u64,
}

impl RestartRule for Linear {
    fn new(first: u64) -> Self {
        Linear { unit: first, cutoff: first, failures: 0 }
    }

    fn on_failure(&mut self) {
        self.failures += 1;
    }

    fn take_due(&mut self) -> bool {
        let is_due = self.failures >= self.cutoff;
        if is_due {
            (self.cutoff, self.failures) = (self.cutoff.saturating_add(self.unit), 0);
        }
        is_due
    }
}
