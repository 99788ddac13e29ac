//! Counters of a search's effort.

use std::ops::AddAssign;

use crate::named::named;

named! {
    /// The kind of search. All kinds find the same solutions. Their order, from weaker to stronger, may change.
    #[derive(Default, PartialOrd, Ord)]
    pub enum Strategy {
        /// The cheapest that accepts the model, and then stronger ones as the effort grows.
        #[default]
        Auto = "auto",
        /// Many searches at once in SIMD lanes, for all-different groups and sums over at most 16 values.
        Lanes = "lanes",
        /// Backtracking with propagation, for any model and heuristic.
        General = "general",
        /// The general search with clause learning, backjumping and restarts.
        Learning = "learning",
    }
}

/// The effort of one search. In one release, with one thread and one seed, the counters repeat exactly. Those of a
/// count or a listing that spreads over the lanes also depend on the instruction set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// The strongest strategy that ran, or [`Strategy::Auto`] if none did.
    pub strategy: Strategy,
    /// Guesses. Ruling a failed guess out is not one.
    pub decisions: u64,
    /// Decisions that were taken back, by backtracking, a backjump, a restart or a change of strategy.
    pub undos: u64,
    /// Dead ends.
    pub failures: u64,
    /// Values tested one by one, under [`Propagation::Check`](crate::Propagation::Check) and `Root`. Under an
    /// [`Algorithm`](crate::Algorithm) of the textbook, they are its constraint checks.
    pub checks: u64,
    /// Arcs that such an algorithm revised, in forward checking or AC-3.
    pub revisions: u64,
    /// Runs of a constraint, or rounds of the lane kernel. They compare only within one strategy.
    pub propagations: u64,
    /// Returns to the top of the search, the one that starts learning included.
    pub restarts: u64,
}

impl AddAssign for Stats {
    #[inline]
    fn add_assign(&mut self, other: Stats) {
        self.strategy = self.strategy.max(other.strategy);
        self.decisions += other.decisions;
        self.undos += other.undos;
        self.failures += other.failures;
        self.checks += other.checks;
        self.revisions += other.revisions;
        self.propagations += other.propagations;
        self.restarts += other.restarts;
    }
}
