//! One puzzle's limits, shared by all the searches that are made for it.

use std::cell::Cell;

use quandary_engine::{Limits, StopCause};

use web_time::Instant;

/// One puzzle's limits, shared by all the searches that are made for it, as a [`Generator`](crate::Generator)'s are.
#[derive(Debug)]
pub struct Budget {
    limits: Limits,
    started: Instant,
    decisions: Cell<u64>,
}

impl Budget {
    /// Starts the clock.
    pub fn start(limits: &Limits) -> Self {
        Self { limits: limits.clone(), started: Instant::now(), decisions: Cell::new(0) }
    }

    /// Counts a search's decisions. Returns whether any are left.
    pub fn spend(&self, decisions: u64) -> bool {
        self.decisions.set(self.decisions.get() + decisions);
        self.limits.decisions.is_none_or(|most| self.decisions.get() < most)
    }

    /// The limits for the next search, which may make `effort` decisions at most.
    ///
    /// # Errors
    /// If the time is up, or the work was cancelled.
    pub fn left(&self, effort: Option<u64>) -> Result<Limits, StopCause> {
        let mut limits = self.limits.clone();
        if limits.cancel.as_ref().is_some_and(|cancel| cancel.is_cancelled()) {
            return Err(StopCause::Cancelled);
        }
        if let Some(timeout) = &mut limits.timeout {
            *timeout = timeout.checked_sub(self.started.elapsed()).ok_or(StopCause::Timeout)?;
        }
        let left = limits.decisions.map(|most| most.saturating_sub(self.decisions.get()));
        limits.decisions = left.into_iter().chain(effort).min();
        Ok(limits)
    }
}
