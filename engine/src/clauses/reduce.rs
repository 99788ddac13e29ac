//! Which learned clauses to keep: those of low LBD, and those that have lately been of use.

use super::{Clause, Clauses};
use crate::store::{Cause, Store};

/// Clauses over at most this many levels are kept for as long as there is room.
const GLUE: u32 = 2;

impl Clauses {
    /// Notes that a cause, if it is a clause, has taken part in a conflict.
    #[inline]
    pub fn note_use(&mut self, cause: Cause) {
        if let Cause::Clause(clause) = cause {
            self.clauses[clause as usize].last_used = self.learned;
        }
    }

    /// Forgets the less useful half of the learned clauses, sparing those that are reasons now.
    pub fn reduce(&mut self, store: &Store) {
        let mut is_reason = bitvec::bitvec![0; self.clauses.len()];
        for change in &store.log.changes {
            if let Cause::Clause(clause) = change.cause {
                is_reason.set(clause as usize, true);
            }
        }
        let recent = self.learned.saturating_sub(self.learned_count() as u64 / 4);
        let mut doomed: Vec<usize> = (self.first_learned..self.clauses.len())
            .filter(|&id| self.clauses[id].lbd > 0 && !is_reason[id])
            .collect();
        doomed.sort_by_cached_key(|&id| {
            let Clause { lbd, last_used, .. } = self.clauses[id];
            (lbd > GLUE, last_used < recent, lbd, !last_used)
        });
        self.forget(doomed.split_off(doomed.len() / 2));
    }

    pub fn forget_all_learned(&mut self) {
        self.forget(
            (self.first_learned..self.clauses.len()).filter(|&id| self.clauses[id].lbd > 0).collect(),
        );
    }

    fn forget(&mut self, doomed: Vec<usize>) {
        for id in doomed {
            self.clauses[id] = Clause::default();
            self.free.push(id as u32);
        }
        self.watches.retain(|clause| !self.clauses[clause as usize].lits.is_empty());
    }
}
