//! A warm start: the first guesses are the values that the model suggests, until they lead to a solution or fail often.

use crate::store::{Domains, Lit};

const MOST_FAILURES: u64 = 100;

#[derive(Default)]
pub(super) struct WarmStart {
    /// Each suggestion before this one was settled when it was last looked at.
    next: usize,
    failures: u64,
}

impl WarmStart {
    pub fn on_failure(&mut self) {
        self.failures += 1;
    }

    pub fn end(&mut self) {
        self.failures = MOST_FAILURES;
    }

    pub fn on_undo(&mut self) {
        self.next = 0;
    }

    #[inline]
    pub fn choose(&mut self, suggestions: &[Lit], domains: &Domains) -> Option<Lit> {
        while let Some(&lit) = suggestions.get(self.next).filter(|_| self.failures < MOST_FAILURES) {
            self.next += 1;
            if !domains.holds(lit) && !domains.fails(lit) {
                return Some(lit);
            }
        }
        None
    }
}
