//! Restarts when the latest clauses are worse than usual, by their LBD: Glucose's rule, with moving averages.

use super::rule::RestartRule;

/// How many clauses the two averages span.
const RECENT: f64 = 32.0;
const USUAL: f64 = 4096.0;
/// The recent average must be this many times the usual one.
const MARGIN: f64 = 1.1;

pub(super) struct Lbd {
    recent: f64,
    usual: f64,
    clauses: f64,
    /// The failures that must come between two restarts, and how many of them are left.
    gap: u64,
    left: u64,
}

impl RestartRule for Lbd {
    fn new(first: u64) -> Self {
        Lbd { recent: 0.0, usual: 0.0, clauses: 0.0, gap: first.div_ceil(2), left: first }
    }

    fn needs_learning(&self) -> bool {
        true
    }

    fn on_failure(&mut self) {
        self.left = self.left.saturating_sub(1);
    }

    fn on_clause(&mut self, lbd: u32) {
        self.clauses += 1.0;
        self.recent += (f64::from(lbd) - self.recent) / self.clauses.min(RECENT);
        self.usual += (f64::from(lbd) - self.usual) / self.clauses.min(USUAL);
    }

    fn take_due(&mut self) -> bool {
        let is_due = self.left == 0 && self.recent > MARGIN * self.usual;
        if is_due {
            self.left = self.gap;
        }
        is_due
    }
}
