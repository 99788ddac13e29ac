//! When the default search follows belief propagation.
//!
//! Beliefs often lead straight to a solution, but cost several times as much for each decision, and are no help in
//! proving that there is none. So once the search has proved hard they get turns with rapid restarts, with a smaller
//! share each time, and none after the first solution.

use crate::search::branching::Beliefs;
use crate::search::policy::{Budgets, Policy};
use crate::search::restarts::{RestartRule, Restarts};
use crate::store::{Domains, Lit};

/// The shortest run between restarts has this share of the first turn's failures.
const RUNS_IN_FIRST_TURN: u64 = 60;

pub(super) struct BeliefTurns {
    /// The beliefs, and the level on whose domains they were formed.
    beliefs: Option<(Beliefs, usize)>,
    is_on: bool,
    /// How many turns beliefs have had. Each is twice as long as the last, and the turns between them three times.
    turns: u32,
    first_turn: u64,
    /// The failures that are left in this turn, of either kind.
    left: u64,
    restarts: Box<dyn RestartRule>,
}

impl BeliefTurns {
    pub fn new(budgets: &Budgets) -> Self {
        let (first_turn, left) = (budgets.belief_failures, budgets.failures_before_beliefs);
        let restarts = Restarts::Luby.rule(first_turn.div_ceil(RUNS_IN_FIRST_TURN));
        BeliefTurns { beliefs: None, is_on: false, turns: 0, first_turn, left, restarts }
    }

    /// Returns whether the failure came in a turn of beliefs.
    pub fn on_failure(&mut self) -> bool {
        self.left = self.left.saturating_sub(1);
        if self.is_on {
            self.restarts.on_failure();
        }
        self.is_on
    }

    /// Whether a turn or a run has ended. The caller must then restart.
    #[inline]
    pub fn take_due(&mut self) -> bool {
        if self.left > 0 {
            return self.is_on && self.restarts.take_due();
        }
        self.is_on ^= true;
        self.turns += u32::from(self.is_on);
        let length = if self.is_on {
            2_u64.saturating_pow(self.turns - 1)
        } else {
            3_u64.saturating_pow(self.turns) - 1
        };
        self.left = length.saturating_mul(self.first_turn);
        true
    }

    /// Beliefs know only the values that were left when they were formed.
    #[inline]
    pub fn on_undo(&mut self, level: usize) {
        self.beliefs.take_if(|beliefs| level < beliefs.1);
    }

    pub fn on_restart(&mut self, policy: &Policy, level: usize, domains: &Domains) {
        if self.is_on && self.beliefs.is_none() {
            let orders = &policy.orders;
            self.beliefs =
                Some((Beliefs::new(&policy.compiled, domains, &orders.branching, orders.seed), level));
        }
    }

    #[inline]
    pub fn choose(&mut self, domains: &Domains) -> Option<Lit> {
        self.beliefs.as_mut().filter(|_| self.is_on)?.0.choose(domains)
    }
}
