//! Limits on a search.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use web_time::Instant;

/// When a search gives up. There are no limits by default.
///
/// ```
/// # use quandary_engine::*;
/// let mut model = Model::new();
/// model.vars(30, 1..=9);
/// let mut limits = Limits::default();
/// limits.decisions = Some(1000);
/// let stopped = model.solver()?.search().limits(&limits).count().unwrap_err();
/// assert_eq!(stopped.cause(), StopCause::Decisions);
/// # Ok::<(), ModelError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Limits {
    /// The time from the start of the search.
    pub timeout: Option<Duration>,
    /// The most decisions to make. It keeps a search on one thread, so that it always stops at the same place.
    pub decisions: Option<u64>,
    /// A switch that another thread can throw.
    pub cancel: Option<Cancel>,
}

/// A switch that stops each search whose [`Limits`] hold a clone of it.
#[derive(Clone, Default)]
pub struct Cancel {
    is_thrown: Arc<AtomicBool>,
    condition: Option<Arc<dyn Fn() -> bool + Send + Sync>>,
}

impl Cancel {
    /// A switch that has not been thrown.
    pub fn new() -> Self {
        Self::default()
    }

    /// A switch that also throws itself once `condition` holds, for a host with no second thread, such as a browser.
    /// A search asks many times a second.
    ///
    /// ```
    /// # use quandary_engine::*;
    /// let mut model = Model::new();
    /// model.vars(30, 1..=9);
    /// let (mut limits, start) = (Limits::default(), std::time::Instant::now());
    /// limits.cancel = Some(Cancel::when(move || start.elapsed().as_millis() > 5));
    /// assert_eq!(model.solver()?.search().limits(&limits).count().unwrap_err().cause(), StopCause::Cancelled);
    /// # Ok::<(), ModelError>(())
    /// ```
    pub fn when(condition: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Cancel { condition: Some(Arc::new(condition)), ..Self::default() }
    }

    /// Throws the switch, for good.
    pub fn cancel(&self) {
        self.is_thrown.store(true, Ordering::Relaxed);
    }

    /// Whether the switch has been thrown.
    pub fn is_cancelled(&self) -> bool {
        if self.condition.as_ref().is_some_and(|condition| condition()) {
            self.cancel();
        }
        self.is_thrown.load(Ordering::Relaxed)
    }
}

impl fmt::Debug for Cancel {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Cancel").field(&self.is_thrown).finish()
    }
}

/// The limit that stopped a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StopCause {
    /// [`Limits::timeout`].
    #[error("its time ran out")]
    Timeout,
    /// [`Limits::decisions`].
    #[error("it reached its limit of decisions")]
    Decisions,
    /// [`Limits::cancel`], or an [`Observer`](crate::Observer).
    #[error("it was cancelled")]
    Cancelled,
}

/// The limits that come from outside a running search.
#[derive(Clone)]
pub(crate) struct Deadline {
    end: Option<Instant>,
    cancel: Option<Cancel>,
}

impl Deadline {
    pub fn start(limits: &Limits) -> Self {
        Deadline {
            end: limits.timeout.and_then(|timeout| Instant::now().checked_add(timeout)),
            cancel: limits.cancel.clone(),
        }
    }

    /// What is left of the limits that this was started from, after so many decisions.
    pub fn left_of(&self, limits: &Limits, decisions: u64) -> Limits {
        Limits {
            timeout: self.end.map(|end| end.saturating_duration_since(Instant::now())),
            decisions: limits.decisions.map(|most| most.saturating_sub(decisions)),
            cancel: self.cancel.clone(),
        }
    }

    #[inline]
    pub fn cause(&self) -> Option<StopCause> {
        if self.cancel.as_ref().is_some_and(Cancel::is_cancelled) {
            return Some(StopCause::Cancelled);
        }
        self.end.filter(|&end| Instant::now() >= end).map(|_| StopCause::Timeout)
    }
}
