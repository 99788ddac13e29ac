//! Lazy clause generation: each conflict is traced through the log to a clause that prevents its return.

mod analysis;
mod minimise;

use analysis::Analysis;
pub(super) use analysis::Verdict;

use crate::compile::Space;
use crate::store::Lit;

/// The database may grow by one part in this many at each reduction, and to this many times its first size.
const GROWTH: usize = 16;
const WORK_PER_LITERAL: u64 = 16;

#[derive(Default)]
pub(super) struct Learning {
    analysis: Analysis,
    /// How many learned clauses there may be before the next reduction, and before any.
    limit: usize,
    greatest_limit: usize,
}

impl Learning {
    pub fn start(&mut self, space: &mut Space, first_limit: usize) {
        space.store.start_log();
        space.clauses.prepare(&space.compiled.declared);
        (self.limit, self.greatest_limit) = (first_limit, first_limit * GROWTH);
    }

    pub fn stop(&mut self, space: &mut Space) {
        space.store.stop_log();
        space.clauses.forget_all_learned();
        space.store.changed.is_kept = space.compiled.clauses.has_watches();
    }

    /// Analyses the conflict. Nothing is learned from one that the levels up to `unlearnable` already imply.
    pub fn analyse(&mut self, space: &mut Space, unlearnable: usize) -> Verdict {
        let verdict = self.analysis.analyse(space, unlearnable);
        space.work += WORK_PER_LITERAL * self.analysis.involved.len() as u64;
        verdict
    }

    /// The literals that took part in the last conflict.
    pub fn involved(&self) -> &[Lit] {
        &self.analysis.involved
    }

    pub fn clause(&self) -> &[Lit] {
        &self.analysis.clause
    }

    pub fn forget_clause(&mut self) {
        self.analysis.clause.clear();
    }

    /// Keeps the clause of the last conflict, after the backjump, and implies its first literal.
    pub fn add_clause(&mut self, Space { clauses, store, .. }: &mut Space, lbd: u32) {
        if clauses.learned_count() >= self.limit && store.failure.is_none() {
            clauses.reduce(store);
            self.limit = (self.limit + self.limit.div_ceil(GROWTH)).min(self.greatest_limit);
        }
        clauses.learn(&self.analysis.clause, lbd, store);
    }

    /// The positions of the assumptions that a conflict rests on, where it rests on no other decision.
    pub fn assumptions_behind(&mut self, space: &mut Space) -> Vec<usize> {
        self.analysis.assumptions_behind(space)
    }
}
