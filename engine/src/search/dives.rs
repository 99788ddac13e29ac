//! When the default search follows beliefs.
//!
//! Beliefs often lead straight to a solution, but cost several times as much for each decision, and are no help in
//! proving that there is none. So once the search has proved hard they get turns of short dives, with a smaller share
//! each time, and none after the first solution.

use super::Policy;
use super::restarts::Schedule;
use crate::heuristics::Beliefs;
use crate::settings::Restarts;
use crate::stats::Stats;
use crate::store::{Domains, Lit};

/// The shortest dive has this share of the first turn's failures.
const DIVES_IN_FIRST_TURN: u64 = 10;

#[derive(Clone)]
pub(super) struct Dives {
    beliefs: Option<Beliefs>,
    pub is_on: bool,
    /// How many turns beliefs have had. Each is twice as long as the last, and the turns between them three times.
    turns: u32,
    /// The failures at which this turn, of either kind, ends.
    turn_end: u64,
    /// The failures at which this dive ends.
    schedule: Schedule,
}

impl Dives {
    pub fn new(policy: &Policy) -> Self {
        let schedule =
            Schedule::new(Restarts::Luby, policy.budgets.diving_failures.div_ceil(DIVES_IN_FIRST_TURN));
        Dives {
            beliefs: None,
            is_on: false,
            turns: 0,
            turn_end: policy.budgets.failures_before_diving,
            schedule,
        }
    }

    pub fn on_failure(&mut self) {
        self.schedule.on_failure();
    }

    /// Whether a turn or a dive has ended. The caller must then restart.
    #[inline]
    pub fn take_due(&mut self, policy: &Policy, stats: &Stats) -> bool {
        if stats.failures < self.turn_end {
            return self.is_on && self.schedule.take_due();
        }
        self.is_on ^= true;
        self.turns += u32::from(self.is_on);
        let length = if self.is_on {
            2_u64.saturating_pow(self.turns - 1)
        } else {
            3_u64.saturating_pow(self.turns) - 1
        };
        self.turn_end = stats.failures.saturating_add(length.saturating_mul(policy.budgets.diving_failures));
        true
    }

    /// Forms the first beliefs, on the domains at the root.
    pub fn on_restart(&mut self, policy: &Policy, root: &Domains) {
        if self.is_on && self.beliefs.is_none() {
            self.beliefs = Some(Beliefs::new(&policy.compiled, root, &policy.branching, policy.seed));
        }
    }

    /// The next decision, during a turn of beliefs.
    #[inline]
    pub fn choose(&mut self, domains: &Domains) -> Option<Lit> {
        self.beliefs.as_mut().filter(|_| self.is_on)?.choose(domains)
    }
}
