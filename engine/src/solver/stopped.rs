//! The error of a search that hit a limit.

use crate::limits::StopCause;
use crate::search::Progress;
use crate::solution::Solution;

/// A search hit a limit before it could answer.
#[derive(Clone, Debug, thiserror::Error)]
#[error("the search stopped because {cause}")]
pub struct Stopped {
    pub(crate) cause: StopCause,
    pub(crate) found: u64,
    pub(crate) best: Option<Solution>,
    pub(crate) progress: Option<Progress>,
}

impl Stopped {
    pub(crate) fn new(cause: StopCause, found: u64) -> Self {
        Stopped { cause, found, best: None, progress: None }
    }

    /// Which limit it was.
    pub fn cause(&self) -> StopCause {
        self.cause
    }

    /// How many solutions had been found.
    pub fn found(&self) -> u64 {
        self.found
    }

    /// With an objective, how good the best solution was, and how good one can be.
    pub fn progress(&self) -> Option<Progress> {
        self.progress
    }

    /// After [`Search::best`](crate::Search::best), the best solution that had been found.
    pub fn best(&self) -> Option<&Solution> {
        self.best.as_ref()
    }
}
