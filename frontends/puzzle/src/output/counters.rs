//! A search's effort as JSON members.

use std::time::Duration;

use quandary_engine::Stats;
use serde::Serialize;

/// The counters and the seconds of one search, which serialise alike in a verdict and in a comparison.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Counters {
    decisions: u64,
    undos: u64,
    failures: u64,
    checks: u64,
    revisions: u64,
    propagations: u64,
    restarts: u64,
    seconds: f64,
}

impl Counters {
    /// Those of a search that took this long.
    pub fn new(stats: Stats, time: Duration) -> Self {
        let Stats { decisions, undos, failures, checks, revisions, propagations, restarts, .. } = stats;
        let seconds = time.as_nanos() as f64 / 1e9;
        Self { decisions, undos, failures, checks, revisions, propagations, restarts, seconds }
    }
}
