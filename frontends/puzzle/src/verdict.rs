//! What a search found out about a puzzle, apart from its answers.

use std::fmt;
use std::time::Duration;

use quandary_engine::{Stats, StopCause};

use crate::verb::Verb;
use crate::{Diagnosis, Status};

/// All of an outcome but its answers.
#[derive(Clone, Debug)]
pub(crate) struct Verdict {
    pub(crate) status: Status,
    pub(crate) count: u64,
    pub(crate) complete: bool,
    pub(crate) stopped: Option<StopCause>,
    pub(crate) stats: Stats,
    pub(crate) time: Duration,
    /// Why there is no solution, or why the puzzle is invalid.
    pub(crate) reason: Option<String>,
    pub(crate) diagnosis: Option<Box<Diagnosis>>,
}

impl Verdict {
    pub(crate) fn new(
        verb: Verb,
        count: u64,
        stopped: Option<StopCause>,
        stats: Stats,
        time: Duration,
    ) -> Self {
        // A search that reached its goal never counts as complete. Whether it happened to have nothing
        // left depends on the strategy, and output must not.
        let complete = stopped.is_none() && count < verb.wanted();
        Self {
            status: verb.status(count, stopped.is_some()),
            count,
            complete,
            stopped,
            stats,
            time,
            reason: None,
            diagnosis: None,
        }
    }

    pub(crate) fn invalid(error: &dyn fmt::Display) -> Self {
        Self {
            status: Status::Invalid,
            complete: false,
            reason: Some(error.to_string()),
            ..Self::new(Verb::Solve, 0, None, Stats::default(), Duration::ZERO)
        }
    }
}
