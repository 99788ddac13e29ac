//! One task for many puzzles, one at a time.

use std::marker::PhantomData;

use crate::solve::search::Searcher;
use crate::{Error, Outcome, Puzzle, Task};

/// Does what [`Puzzle::run`] does, but compiles a model only once for all puzzles of its [shape](Puzzle::shape).
pub struct Session<P> {
    task: Task,
    searcher: Searcher,
    kind: PhantomData<fn(&P)>,
}

impl<P: Puzzle> Session<P> {
    /// A session for this task.
    pub fn new(task: Task) -> Self {
        Self { task, searcher: Searcher::default(), kind: PhantomData }
    }

    /// The task.
    pub fn task(&self) -> &Task {
        &self.task
    }

    /// Does the task.
    ///
    /// # Errors
    /// As for [`Puzzle::run`].
    pub fn run<'p>(&mut self, puzzle: &'p P) -> Result<Outcome<'p, P>, Error> {
        Outcome::of(puzzle, &self.task, &mut self.searcher)
    }
}
