//! Making puzzles: the trait for it, and the removal of clues.

mod clues;
mod draft;
mod thinner;

pub(crate) use clues::switches;
pub use thinner::Thinner;

use crate::{Error, Flag, Options, Puzzle, Random, Task};

/// Makes puzzles of one type, for the verb `generate`. Each thread builds its own.
///
/// A puzzle must depend only on the options and on its own [`Random`]. Then a seed gives the same puzzles
/// on any number of threads, and a shorter run is the start of a longer one.
pub trait Generator: Sized + 'static {
    /// What is made. By default it is written in the first of its [`EXPORTS`](Puzzle::EXPORTS) that loses
    /// nothing, and its [`warnings`](crate::Notes::warnings) are shown.
    type Puzzle: Puzzle;

    /// The generator's own flags.
    const FLAGS: &'static [Flag] = &[];

    /// All of its flags. A generator that wraps another adds its own here.
    #[doc(hidden)]
    fn flags() -> &'static [Flag] {
        Self::FLAGS
    }

    /// Prepares to make puzzles. Its searches should obey the task's settings and limits.
    ///
    /// # Errors
    /// [`Error::Usage`] for options that do not go together, or [`Options::error`] for a bad file.
    fn new(options: &Options, task: &Task) -> Result<Self, Error>;

    /// Makes one puzzle from each of `randoms`, in order.
    ///
    /// The first error ends the run. [`Error::Stopped`] says that a limit was reached.
    fn generate(&mut self, randoms: &mut [Random]) -> Vec<Result<Self::Puzzle, Error>>;

    /// One of its puzzles with one more given: the value at position `cell` of the answer, and any others that the
    /// options call for, as a symmetry does. `--difficulty` makes a puzzle easier so. By default it cannot.
    fn with_given(&self, puzzle: &Self::Puzzle, answer: &[i64], cell: usize) -> Option<Self::Puzzle> {
        let _ = (puzzle, answer, cell);
        None
    }

    /// Like [`generate`](Self::generate), but each puzzle differs only a little from this one of its own.
    /// `--difficulty` climbs to high ratings so. By default the puzzles are new.
    fn variations(
        &mut self,
        puzzle: &Self::Puzzle,
        answer: &[i64],
        randoms: &mut [Random],
    ) -> Vec<Result<Self::Puzzle, Error>> {
        let _ = (puzzle, answer);
        self.generate(randoms)
    }

    /// How many puzzles are best made in one call: hundreds, if a [`Thinner`] can work on them in step.
    fn batch_size(&self) -> usize {
        1
    }

    /// How many puzzles to make if the user does not say.
    fn default_count(&self) -> u64 {
        1
    }
}
