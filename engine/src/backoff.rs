//! Lets optional work that keeps coming to nothing be done ever less often.

/// One more turn is skipped for so many tries in a row that were in vain, up to a limit.
const TRIES_PER_SKIP: u32 = 8;
const MOST_SKIPPED: u32 = 64;

#[derive(Clone, Copy, Default)]
pub(crate) struct Backoff {
    in_vain: u32,
    skipped: u32,
}

impl Backoff {
    /// Whether to try this time. If so, [`report`](Self::report) comes next.
    #[inline]
    pub fn is_due(&mut self) -> bool {
        self.skipped += 1;
        self.skipped > (self.in_vain / TRIES_PER_SKIP).min(MOST_SKIPPED)
    }

    pub fn report(&mut self, was_of_use: bool) {
        (self.in_vain, self.skipped) = (if was_of_use { 0 } else { self.in_vain.saturating_add(1) }, 0);
    }
}
