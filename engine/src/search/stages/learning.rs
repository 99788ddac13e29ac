//! When the default search turns learning on, and off again.
//!
//! Learning starts when the plain search has failed often without a solution. It stays only if it pays: a clause
//! that involves nearly every decision says no more than backtracking knows, and costs several times as much.

/// Learning is judged after this share of the failures that the plain search was allowed.
const TRIAL_SHARE: u64 = 6;
/// It is futile if its clauses involve more than this much of the decisions.
const FUTILE_PERCENT: u64 = 78;
/// After a failed trial the plain search is allowed this many times more.
const PATIENCE_GROWTH: u64 = 128;
/// A model with so many clauses of its own is written for learning, and the plain search makes little of them.
const MANY_CLAUSES: usize = 1000;
/// This many solutions in a row with few failures between them show that learning is no longer needed.
const EASY_STREAK: u64 = 16;
const FEW_FAILURES: u64 = 30;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct LearningSwitch {
    patience: u64,
    /// From this much work on, the search learns for good.
    last_plain_work: u64,
    /// Learning is never found futile.
    is_trusted: bool,
    solutions: u64,
    /// Since the last solution, or since learning stopped.
    failures: u64,
    easy_streak: u64,
    trial: Trial,
}

/// Totals over the conflicts since learning started.
#[derive(Clone, Copy, Debug, Default)]
struct Trial {
    conflicts: u64,
    depths: u64,
    levels_involved: u64,
}

impl LearningSwitch {
    pub fn new(patience: u64, last_plain_work: u64, clauses: usize) -> Self {
        LearningSwitch { patience, last_plain_work, is_trusted: clauses >= MANY_CLAUSES, ..Self::default() }
    }

    pub fn on_failure(&mut self) {
        self.failures += 1;
    }

    pub fn on_solution(&mut self) {
        self.easy_streak = if self.failures < FEW_FAILURES { self.easy_streak + 1 } else { 0 };
        (self.solutions, self.failures) = (self.solutions + 1, 0);
    }

    pub fn on_clause(&mut self, depth: usize, levels_involved: u32) {
        self.trial.conflicts += 1;
        self.trial.depths += depth as u64;
        self.trial.levels_involved += u64::from(levels_involved);
    }

    /// Whether to change between the plain search and learning. The caller must then do so.
    #[inline]
    pub fn take_change(&mut self, is_learning: bool, work: u64) -> bool {
        let is_late = work >= self.last_plain_work;
        if !is_learning {
            let is_stuck =
                is_late || self.failures >= self.patience.saturating_mul(1 + self.solutions.min(50));
            if is_stuck {
                (self.trial, self.easy_streak, self.failures) = (Trial::default(), 0, 0);
            }
            return is_stuck;
        }
        let Trial { conflicts, depths, levels_involved } = self.trial;
        let is_futile = !is_late
            && !self.is_trusted
            && conflicts > self.patience / TRIAL_SHARE
            && 100 * levels_involved > FUTILE_PERCENT * depths;
        if is_futile {
            (self.patience, self.failures) = (self.patience.saturating_mul(PATIENCE_GROWTH), 0);
        }
        is_futile || self.easy_streak >= EASY_STREAK
    }
}
