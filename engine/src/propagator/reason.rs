//! What a propagator may read and blame while it explains.

use super::{Handle, Wiring};
use crate::store::{Lit, Past};

/// A removal or a failure to explain, and the facts that are blamed for it.
///
/// It shows the domains as they were on entry to that call of [`propagate`](super::Propagator::propagate), and only
/// what was true then can be blamed.
pub struct Reason<'a> {
    pub(super) past: Past<'a>,
    pub(super) wiring: &'a Wiring,
    pub(super) subject: Option<Handle>,
    pub(super) lit: Lit,
    pub(super) out: &'a mut Vec<Lit>,
}

impl Reason<'_> {
    /// The variable that lost values, or `None` for a call of [`fail`](super::Narrowing::fail).
    pub fn subject(&self) -> Option<Handle> {
        self.subject
    }

    /// Whether the facts must rule this value out for the [`subject`](Self::subject).
    pub fn rules_out(&self, value: i64) -> bool {
        self.subject.is_some_and(|subject| self.wiring.view(subject).is_refused_by(self.lit, value))
    }

    /// The least value on entry.
    pub fn min(&self, var: Handle) -> i64 {
        self.past.min(self.wiring.view(var))
    }

    /// The greatest value on entry.
    pub fn max(&self, var: Handle) -> i64 {
        self.past.max(self.wiring.view(var))
    }

    /// Whether `value` was left on entry.
    pub fn contains(&self, var: Handle, value: i64) -> bool {
        self.past.contains(self.wiring.view(var), value)
    }

    /// Blames a variable's whole domain.
    pub fn blame(&mut self, var: Handle) {
        self.past.describe(self.wiring.view(var).var, self.out);
    }

    /// Blames every variable's whole domain.
    pub fn blame_all(&mut self) {
        self.wiring.views.iter().for_each(|view| self.past.describe(view.var, self.out));
    }

    /// Blames a variable's being at least its minimum.
    pub fn blame_min(&mut self, var: Handle) {
        self.out.push(self.wiring.view(var).at_least(self.min(var)));
    }

    /// Blames a variable's being at most its maximum.
    pub fn blame_max(&mut self, var: Handle) {
        self.out.push(self.wiring.view(var).at_most(self.max(var)));
    }

    /// Blames a variable's lack of `value`. Nothing is blamed if it had that value.
    pub fn blame_absence(&mut self, var: Handle, value: i64) {
        self.out.extend(Some(self.wiring.view(var).is_not(value)).filter(|&lit| self.past.holds(lit)));
    }
}
