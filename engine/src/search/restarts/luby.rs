//! Restarts after 1, 1, 2, 1, 1, 2, 4… units of failures (Luby, Sinclair and Zuckerman).

use super::rule::RestartRule;

pub(super) struct Luby {
    unit: u64,
    round: u64,
    /// The failures that are left in this round.
    left: u64,
}

/// Term `index` of the sequence, from 1.
fn luby(mut index: u64) -> u64 {
    while !(index + 1).is_power_of_two() {
        index -= (1 << index.ilog2()) - 1;
    }
    index.div_ceil(2)
}

impl RestartRule for Luby {
    fn new(first: u64) -> Self {
        Luby { unit: first, round: 1, left: first }
    }

    fn on_failure(&mut self) {
        self.left = self.left.saturating_sub(1);
    }

    fn take_due(&mut self) -> bool {
        let is_due = self.left == 0;
        if is_due {
            self.round += 1;
            self.left = self.unit.saturating_mul(luby(self.round));
        }
        is_due
    }
}
