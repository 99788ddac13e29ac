//! List scheduling: the first guesses start each interval as early as it can go, in the order of time. That gives a
//! tight schedule in one descent, where guesses by activity give a loose one that is improved a little at a time.

use crate::store::{Domains, Handle, Lit};

const MOST_FAILURES: u64 = 100;
/// Each guess reads every start, so more than these are left to the usual search.
const MOST_STARTS: usize = 4000;

#[derive(Default)]
pub(super) struct Dispatch {
    failures: u64,
}

impl Dispatch {
    pub fn on_failure(&mut self) {
        self.failures += 1;
    }

    pub fn is_on(&self, starts: &[Handle]) -> bool {
        self.failures < MOST_FAILURES && (1..=MOST_STARTS).contains(&starts.len())
    }

    /// Of those that can start first, the one that can wait least.
    pub fn choose(&self, starts: &[Handle], domains: &Domains) -> Option<Lit> {
        let open = starts.iter().filter(|&&start| !domains.is_fixed(start));
        let first = open.min_by_key(|&&start| (domains.min(start), domains.max(start)))?;
        Some(first.at_most(domains.min(*first)))
    }
}
