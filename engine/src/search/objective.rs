//! Branch and bound: after each solution, the rest of the search must do better.
//!
//! Where better solutions come with no trouble, each is likely to be only a little better. So the search then first
//! guesses that it can gain much more, and doubles that step for as long as it can.

use crate::compile::Objective;
use crate::solution::Solution;
use crate::store::{Cause, Domains, Handle, Lit, Store};

/// A solution came with no trouble if it took fewer failures than this, and a probe is given up after as many.
const FEW_FAILURES: u64 = 50;
/// So many easy solutions in a row start the probing.
const EASY_STREAK: u32 = 3;

/// A value of the objective, with its sign turned if it is maximised, so that less is better.
pub(crate) type Cost = i128;

impl Objective<Handle> {
    pub fn cost(self, value: i64) -> Cost {
        if self.is_maximised { -Cost::from(value) } else { value.into() }
    }

    pub fn cost_of(self, solution: &Solution) -> Cost {
        self.cost(self.var.external(solution.internal(self.var.var)))
    }

    pub fn value(self, cost: Cost) -> i64 {
        (if self.is_maximised { -cost } else { cost }).clamp(i64::MIN.into(), i64::MAX.into()) as i64
    }

    /// The literal that the cost is less than this.
    pub fn below(self, cost: Cost) -> Lit {
        if self.cost(self.value(cost)) < cost {
            return Lit::TRUE;
        }
        if self.is_maximised { self.var.above(self.value(cost)) } else { self.var.below(self.value(cost)) }
    }

    pub fn least_cost(self, domains: &Domains) -> Cost {
        self.cost(if self.is_maximised { domains.max(self.var) } else { domains.min(self.var) })
    }
}

#[derive(Default)]
pub(super) struct Bound {
    /// The cost to beat, and the literal that says so.
    best: Option<(Cost, Lit)>,
    /// No better solution costs less.
    pub least: Option<Cost>,
    /// How much the next solution is hoped to gain, beyond the 1 that it must.
    step: Cost,
    streak: u32,
    /// Since the last solution.
    failures: u64,
}

impl Bound {
    /// Requires less than this cost from now on.
    pub fn tighten(&mut self, objective: Objective<Handle>, cost: Cost) {
        if self.best.is_none_or(|best| cost < best.0) {
            self.best = Some((cost, objective.below(cost)));
        }
    }

    /// Hears of a solution of this search's own. Returns whether to probe for a much better one. A search whose
    /// solutions are good from the start `bisects` the gap at once.
    pub fn on_solution(&mut self, objective: Objective<Handle>, cost: Cost, bisects: bool) -> bool {
        let gain = self.best.map_or(0, |best| best.0 - cost);
        self.streak = if std::mem::take(&mut self.failures) < FEW_FAILURES { self.streak + 1 } else { 0 };
        self.step = match self.streak {
            _ if bisects => Cost::MAX,
            EASY_STREAK.. => 2 * gain,
            _ => 0,
        };
        self.tighten(objective, cost);
        self.step > 0
    }

    /// Returns whether a probe has just been given up.
    pub fn on_failure(&mut self) -> bool {
        self.failures += 1;
        self.failures >= FEW_FAILURES && std::mem::take(&mut self.step) > 0
    }

    /// The first decision, during probing. It goes no more than halfway to the least cost.
    pub fn probe(&self, objective: Objective<Handle>, domains: &Domains) -> Option<Lit> {
        let (best, _) = self.best.filter(|_| self.step > 0)?;
        Some(objective.below(best - self.step.min((best - objective.least_cost(domains)) / 2)))
    }

    /// Asserts the bound again, after undoing has taken it back.
    #[inline]
    pub fn impose(&self, store: &mut Store) {
        if let Some((_, bound)) = self.best {
            store.assert(bound, Cause::Fact);
        }
    }
}
