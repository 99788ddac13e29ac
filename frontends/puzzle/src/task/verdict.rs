//! What a search found out about a puzzle, apart from its answers.

use std::fmt;
use std::time::Duration;

use quandary_engine::{Stats, StopCause};

use crate::task::verb::Verb;
use crate::{Diagnosis, Status};

/// All of an outcome but its answers.
#[derive(Clone, Debug)]
pub(crate) struct Verdict {
    pub(crate) status: Status,
    pub(crate) count: u64,
    pub(crate) complete: bool,
    /// Whether the model has an objective, so that its solution is the best that was found.
    pub(crate) is_optimised: bool,
    pub(crate) stopped: Option<StopCause>,
    pub(crate) stats: Stats,
    pub(crate) time: Duration,
    /// Why there is no solution, or why the puzzle is invalid.
    pub(crate) reason: Option<String>,
    pub(crate) diagnosis: Option<Box<Diagnosis>>,
    /// What to change, where there is no solution.
    pub(crate) advice: crate::Advice,
    /// For JSON, an object with what the puzzle says of its only answer; or no text.
    pub(crate) assessment: String,
    /// The parts of the file that may state a rule, and were not read.
    pub(crate) unread: Vec<String>,
    /// What those parts, and a solution stored in the file, mean for the status.
    pub(crate) note: Option<String>,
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
            is_optimised: false,
            stopped,
            stats,
            time,
            reason: None,
            diagnosis: None,
            advice: crate::Advice::default(),
            assessment: String::new(),
            unread: Vec::new(),
            note: None,
        }
    }

    /// The verdict on finding nothing, at no cost.
    pub(crate) fn unsearched(verb: Verb) -> Self {
        Self::new(verb, 0, None, Stats::default(), Duration::ZERO)
    }

    pub(crate) fn invalid(error: &dyn fmt::Display) -> Self {
        Self {
            status: Status::Invalid,
            complete: false,
            reason: Some(error.to_string()),
            ..Self::unsearched(Verb::Solve)
        }
    }
}
