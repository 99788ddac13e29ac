//! What a diagnosis may spend. Effort is counted, and never time, so that each run gives the same reasons.
//!
//! A unit of work is about what it takes to look at one variable of one constraint.

use std::cell::Cell;

use quandary_engine::{Limits, Solver};

/// What is allowed unless a timeout says how long to go on: a few seconds' worth.
const CEILING: u64 = 250_000_000;
/// A grid of more cells than this gets a third of it. Each unit takes longer there, and more would seldom finish.
const LARGE_GRID: usize = 1_000;
/// What the last step of a diagnosis gets, whatever the others have spent.
const RESERVE: u64 = 25_000_000;
/// What compiling costs for each unit of a model's size, and what starting a search does.
const COMPILING: u64 = 16;
const STARTING: u64 = 2;
const DECISION: u64 = 50;
const DEAD_END: u64 = 300;

pub(super) struct Work {
    left: Cell<u64>,
}

impl Work {
    pub(super) fn within(limits: &Limits, cells: usize) -> Self {
        let ceiling = if cells > LARGE_GRID { CEILING / 3 } else { CEILING };
        let asked = limits.decisions.unwrap_or(0).saturating_mul(DECISION + DEAD_END);
        Self { left: if limits.timeout.is_some() { u64::MAX } else { ceiling.saturating_add(asked) }.into() }
    }

    pub(super) fn is_spent(&self) -> bool {
        self.left.get() == 0
    }

    /// Allows some more for a last step, if the others have left little.
    pub(super) fn top_up(&self) {
        self.left.set(self.left.get().max(RESERVE));
    }

    /// How many decisions are left, at the cost that each had in the solver's latest search.
    pub(super) fn decisions_left(&self, solver: &Solver) -> u64 {
        self.left.get() / (searching(solver) / (solver.stats().decisions + 1)).max(DECISION)
    }

    /// Pays for a solver that was compiled from a model of this many constraints, with some of them left out.
    pub(super) fn pay_for_compiling(&self, solver: &Solver, constraints: usize) {
        self.pay(COMPILING * (solver.size().0 + constraints as u64));
    }

    /// Pays for the solver's latest search.
    pub(super) fn pay_for_search(&self, solver: &Solver) {
        self.pay(STARTING * solver.size().0 + searching(solver));
    }

    fn pay(&self, work: u64) {
        self.left.set(self.left.get().saturating_sub(work));
    }
}

fn searching(solver: &Solver) -> u64 {
    let (stats, (size, run)) = (solver.stats(), solver.size());
    // Choosing a guess looks over a part of the model.
    stats.decisions * (DECISION + size / 16) + stats.failures * DEAD_END + stats.propagations * run
}
