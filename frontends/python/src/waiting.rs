//! Runs a search on a thread of its own, while Python's thread waits without the interpreter's lock and looks for Ctrl-C.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use pyo3::prelude::*;
use quandary::{Cancel, Limits};

pub(crate) const PAUSE: Duration = Duration::from_millis(20);
const STACK: usize = 16 << 20;

/// The first exception of a signal or of a Python function, which stops the search.
#[derive(Clone, Default)]
pub(crate) struct Alarm(Arc<Mutex<Option<PyErr>>>);

impl Alarm {
    pub(crate) fn raise(&self, error: PyErr) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(error);
    }

    pub(crate) fn is_raised(&self) -> bool {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).is_some()
    }

    pub(crate) fn take(&self) -> PyResult<()> {
        let error = self.0.lock().unwrap_or_else(PoisonError::into_inner).take();
        error.map_or(Ok(()), Err)
    }

    /// Does `work` within the limits that it is given. Whatever it returns, an alarm is the result.
    pub(crate) fn guard<T: Send>(
        &self,
        py: Python<'_>,
        mut limits: Limits,
        work: impl FnOnce(Limits) -> PyResult<T> + Send,
    ) -> PyResult<T> {
        let cancel = limits.cancel.insert(Cancel::new()).clone();
        let result = py.detach(|| {
            thread::scope(|scope| {
                let (running, ended) = mpsc::channel::<()>();
                let worker = thread::Builder::new().stack_size(STACK).spawn_scoped(scope, move || {
                    let _running = running;
                    work(limits)
                })?;
                while ended.recv_timeout(PAUSE) == Err(RecvTimeoutError::Timeout) {
                    Python::attach(|py| py.check_signals()).unwrap_or_else(|error| self.raise(error));
                    if self.is_raised() {
                        cancel.cancel();
                    }
                }
                worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            })
        });
        self.take().and(result)
    }
}
