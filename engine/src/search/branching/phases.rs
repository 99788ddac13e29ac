//! The values that the search returns to after backtracking.

use crate::compile::Compiled;
use crate::store::{Handle, Store};

/// The furthest assignment is forgotten after this many restarts, so that a dead end cannot hold the search.
const RESTARTS_PER_TARGET: u64 = 8;

/// All values are internal ones.
#[derive(Clone, Default)]
pub(super) struct Phases {
    /// The value that each variable last had; empty unless an order needs it.
    saved: Vec<Option<i64>>,
    /// The values of the best solution, or before one, of the furthest assignments that had no conflict.
    targets: Vec<Option<i64>>,
    cheap: Vec<(u32, i64)>,
    /// How many changes the furthest assignment had; the greatest number once there is a best solution.
    furthest: usize,
    restarts: u64,
}

impl Phases {
    pub fn clear(&mut self) {
        self.saved.clear();
        self.targets.clear();
        (self.furthest, self.restarts) = (0, 0);
    }

    pub fn enable(&mut self, variables: usize) {
        self.saved.resize(variables, None);
        self.targets.resize(variables, None);
    }

    /// Leaves the saved values as the only guide.
    pub fn forget_targets(&mut self) {
        if std::mem::take(&mut self.furthest) > 0 || self.restarts > 0 {
            self.targets.fill(None);
        }
        self.restarts = 0;
    }

    /// Forgets all but the cheap values.
    pub fn forget(&mut self) {
        self.targets.fill(None);
        self.saved.fill(None);
        self.cheap.iter().for_each(|&(var, value)| self.saved[var as usize] = Some(value));
    }

    /// Starts each term of the objective that has had no value at its cheapest.
    pub fn prefer_cheap(&mut self, Compiled { costs, declared, .. }: &Compiled) {
        let cheapest = |view: Handle| {
            if view.scale > 0 { declared.internal_min(view) } else { declared.internal_max(view) }
        };
        self.cheap = costs.terms.iter().map(|term| (term.0.var, cheapest(term.0))).collect();
        self.cheap.iter().for_each(|&(var, value)| _ = self.saved[var as usize].get_or_insert(value));
    }

    /// Takes over the saved values of the first `common` variables.
    pub fn inherit(&mut self, old: &Phases, common: usize) {
        self.saved.iter_mut().zip(&old.saved).take(common).for_each(|(saved, old)| *saved = *old);
    }

    pub fn is_enabled(&self) -> bool {
        !self.saved.is_empty()
    }

    pub fn saved(&self, var: u32) -> Option<i64> {
        *self.saved.get(var as usize)?
    }

    /// The variable's value in the best solution. Before one: its target, if wanted and possible, or its saved value.
    pub fn preferred(&self, store: &Store, var: u32, wants_target: bool) -> Option<i64> {
        let target = *self.targets.get(var as usize)?;
        match target {
            None => self.saved(var),
            Some(value) if wants_target && store.has(var, value) || self.furthest == usize::MAX => target,
            _ => self.saved(var).or(target),
        }
    }

    #[inline]
    pub fn save(&mut self, store: &Store, var: u32) {
        if let Some(value) = store.value(store.plain(var)) {
            self.saved[var as usize] = Some(value);
        }
    }

    /// Takes the assignment before the conflict's level as the target, if it got further than any other.
    pub fn on_conflict(&mut self, store: &Store) {
        let length = store.log.changes.partition_point(|change| (change.level as usize) < store.level());
        if length <= self.furthest {
            return;
        }
        self.furthest = length;
        for (time, change) in store.log.changes[..length].iter().enumerate() {
            let var = change.lit.var;
            if store.log.history(var).next().is_some_and(|(latest, _)| latest == time)
                && let Some(value) = store.value(store.plain(var))
            {
                self.targets[var as usize] = Some(value);
            }
        }
    }

    pub fn on_improvement(&mut self, values: impl Iterator<Item = Option<i64>>) {
        self.targets.clear();
        self.targets.extend(values);
        self.enable(self.targets.len());
        self.furthest = usize::MAX;
    }

    pub fn on_restart(&mut self) {
        self.restarts += 1;
        if self.restarts.is_multiple_of(RESTARTS_PER_TARGET) && self.furthest != usize::MAX {
            self.furthest = 0;
        }
    }
}
