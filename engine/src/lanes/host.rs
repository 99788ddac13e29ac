//! What the kernel asks of whoever gives it work.

use super::plan::{Chunk, Plan};
use super::vector::Simd;
use crate::stats::Stats;

/// What a lane does after a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Next {
    Continue,
    /// Continue, with a new budget of guesses.
    ContinueAfresh,
    /// End the job, which has found enough.
    Finish,
    HandOver,
    /// Return from the run with the lane as it is.
    Pause,
}

/// The subtrees that a lane had yet to search when it gave its job up.
pub(crate) struct HandOver {
    pub(super) rows: Vec<Chunk>,
    /// Whether it was the limit on decisions that ran out, and not the lane's budget.
    pub is_out_of_decisions: bool,
}

impl HandOver {
    /// The rows, the one that the lane would have searched next coming last.
    pub fn frames(&self, plan: &Plan) -> impl Iterator<Item = &[Chunk]> {
        self.rows.chunks(plan.chunks())
    }
}

pub(crate) trait Host {
    /// Whether the jobs are separate instances, to be run in all lanes until none is left.
    const IS_BATCH: bool;

    /// Whether idle lanes may take subtrees from busy ones. If not, an instance keeps the order of one lane.
    fn shares(&self) -> bool {
        false
    }

    /// Whether it wants only the number of solutions, so that they may be counted without being visited.
    fn only_counts(&self) -> bool {
        false
    }

    /// The guesses after which a lane hands its job over, and those after which it must stop.
    fn budgets(&self) -> (u64, u64);

    /// Writes the next job's domains to `row`, which is as long as [`Plan::declared`], and returns its number.
    fn load(&mut self, simd: impl Simd, row: &mut [Chunk]) -> Option<usize>;

    /// Whether [`solved`](Self::solved) reads its row.
    fn wants_rows(&self) -> bool;

    /// The row stands for `count` solutions, which is 1 unless the host [only counts](Self::only_counts).
    fn solved(&mut self, simd: impl Simd, job: usize, row: &[Chunk], count: u64) -> Next;

    /// What the lane that paused the last run does now.
    fn after_pause(&self) -> Next {
        Next::Continue
    }

    fn ended(&mut self, job: usize, effort: Stats, rest: Option<HandOver>);
}
