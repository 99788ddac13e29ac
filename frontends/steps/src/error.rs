//! Why there is no hint, no way to the solution or no rating.

use quandary_engine::StopCause;

use crate::ladder::Ladder;

/// Why a [`Coach`](crate::Coach) has nothing to give.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The puzzle has no solution.
    #[error("the puzzle has no solution")]
    NoSolution,
    /// The puzzle has several solutions, so reasoning cannot finish it.
    #[error("the puzzle has several solutions")]
    SeveralSolutions,
    /// The puzzle's file may state a rule that was not read. This says what.
    #[error("{0}")]
    Unread(String),
    /// The model is faulty or has an objective, or a limit was reached, which is
    /// [`Stopped`](quandary_puzzle::Error::Stopped).
    #[error(transparent)]
    Puzzle(#[from] quandary_puzzle::Error),
    /// No technique finds a step.
    #[error("no technique finds a step here")]
    Stuck,
}

impl Error {
    /// Why a ladder has found no step.
    pub(crate) fn stuck(ladder: &Ladder) -> Self {
        if ladder.solution.is_some() { Self::Stuck } else { Self::SeveralSolutions }
    }
}

impl From<StopCause> for Error {
    fn from(cause: StopCause) -> Self {
        Self::Puzzle(quandary_puzzle::Error::Stopped(cause))
    }
}
