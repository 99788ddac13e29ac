//! The keywords that every search takes.

use std::num::NonZero;
use std::time::Duration;

use pyo3::prelude::*;
use quandary::{Limits, Preset, Settings};

use crate::errors::usage;

/// `quandary.settings.Search`, whose names have been checked.
#[derive(FromPyObject)]
pub(crate) struct Search {
    timeout: Option<f64>,
    max_decisions: Option<u64>,
    threads: Option<usize>,
    pub(crate) shard: Option<(usize, usize)>,
    seed: u64,
    preset: Option<String>,
    var_order: Option<String>,
    value_order: Option<String>,
    propagation: Option<String>,
    restarts: Option<String>,
    learning: Option<bool>,
}

fn named<T: std::str::FromStr<Err: ToString>>(keyword: &str, name: &Option<String>) -> PyResult<Option<T>> {
    let parse = |name: &str| match name {
        "mrv" if keyword == "var_order" => "dom".parse(),
        "lcv" => "least-constraining".parse(),
        name => name.parse(),
    };
    name.as_deref()
        .map(parse)
        .transpose()
        .map_err(|error: T::Err| usage(format!("{keyword}: {}", error.to_string())))
}

impl Search {
    pub(crate) fn limits(&self) -> Limits {
        let mut limits = Limits::default();
        limits.timeout = self.timeout.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        limits.decisions = self.max_decisions;
        limits
    }

    /// All cores, unless the caller has said.
    pub(crate) fn threads(&self) -> usize {
        self.threads.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, NonZero::get))
    }

    pub(crate) fn settings(&self) -> PyResult<Settings> {
        let mut settings = Settings::from(named("preset", &self.preset)?.unwrap_or(Preset::Auto));
        settings.var_order = named("var_order", &self.var_order)?.or(settings.var_order);
        settings.value_order = named("value_order", &self.value_order)?.or(settings.value_order);
        settings.propagation = named("propagation", &self.propagation)?.or(settings.propagation);
        settings.restarts = named("restarts", &self.restarts)?;
        (settings.learning, settings.seed) = (self.learning, self.seed);
        Ok(settings)
    }
}
