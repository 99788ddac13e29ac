//! One task put to many puzzles, for its effort and not its answers.

use std::time::Duration;

use quandary_engine::Stats;

use crate::solve::search::Searcher;
use crate::{AnyPuzzle, Error, Status, Task};

/// Measures one [`Task`] on puzzle after puzzle. It keeps their shapes compiled, so that its times are those of
/// the searches alone.
pub struct Benchmark {
    task: Task,
    searcher: Searcher,
    /// The kind whose shapes the searcher holds.
    kind: &'static str,
}

/// How one search ended, and what it cost.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Attempt {
    /// The verdict.
    pub status: Status,
    /// The counters.
    pub stats: Stats,
    /// The time of the search, without reading and compiling.
    pub time: Duration,
}

impl Benchmark {
    /// A benchmark that has yet to compile anything.
    pub fn new(task: Task) -> Self {
        Self { task, searcher: Searcher::default(), kind: "" }
    }

    /// Runs the task, and verifies the first answers without the engine.
    ///
    /// # Errors
    /// If the settings cannot serve the puzzle, its model is faulty, or an answer is wrong.
    pub fn attempt(&mut self, puzzle: &AnyPuzzle) -> Result<Attempt, Error> {
        if std::mem::replace(&mut self.kind, puzzle.kind()) != puzzle.kind() {
            self.searcher = Searcher::default();
        }
        let verdict = puzzle.0.search(&mut self.searcher, &self.task)?;
        Ok(Attempt { status: verdict.status, stats: verdict.stats, time: verdict.time })
    }
}
