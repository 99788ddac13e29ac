//! Branch and bound: after each solution, the rest of the search must do better.

use crate::compile::Objective;
use crate::store::{Cause, Handle, Lit, Store};

impl Objective<Handle> {
    /// The literal that the objective is better than `value`.
    pub fn improves_on(self, value: i64) -> Lit {
        if self.is_maximised { self.var.above(value) } else { self.var.below(value) }
    }
}

/// What a solution must meet to be better than the last.
#[derive(Default)]
pub(super) struct Bound(Option<Lit>);

impl Bound {
    pub fn tighten(&mut self, objective: Objective<Handle>, solved: &Store) {
        self.0 = Some(objective.improves_on(solved.min(objective.var)));
    }

    /// Asserts the bound again, after undoing has taken it back.
    #[inline]
    pub fn impose(&self, store: &mut Store) {
        if let Some(bound) = self.0 {
            store.assert(bound, Cause::Fact);
        }
    }
}
