//! A search's effort as JSON members.

use std::time::Duration;

use quandary_engine::Stats;
use serde::ser::{Serialize, SerializeMap, Serializer};

/// The counters and the seconds of one search, which serialise alike in a verdict and in a comparison.
#[derive(Clone, Copy, Debug)]
pub struct Counters {
    pub(super) counts: [(&'static str, u64); 7],
    pub(super) seconds: f64,
}

impl Counters {
    /// Those of a search that took this long.
    #[inline]
    pub fn new(stats: Stats, time: Duration) -> Self {
        let counts = [
            ("decisions", stats.decisions),
            ("undos", stats.undos),
            ("failures", stats.failures),
            ("checks", stats.checks),
            ("revisions", stats.revisions),
            ("propagations", stats.propagations),
            ("restarts", stats.restarts),
        ];
        Self { counts, seconds: time.as_nanos() as f64 / 1e9 }
    }
}

impl Serialize for Counters {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut members = serializer.serialize_map(None)?;
        self.counts.iter().try_for_each(|(name, count)| members.serialize_entry(name, count))?;
        members.serialize_entry("seconds", &self.seconds)?;
        members.end()
    }
}
