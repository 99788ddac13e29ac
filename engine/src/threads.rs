//! The one place where threads start: for a search that shares its subtrees, and for a file of many puzzles.
//!
//! Workers wait for each other, so they are scoped threads and not tasks of a pool.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::thread::{self, Scope};

/// Threads that start only as work turns up, so that a small job starts none.
///
/// ```
/// # use quandary_engine::Workers;
/// # use std::sync::atomic::{AtomicU32, Ordering};
/// let done = AtomicU32::new(0);
/// let work = |workers: &Workers| {
///     workers.recruit();
///     done.fetch_add(1, Ordering::Relaxed);
/// };
/// Workers::run(3, work, &work, &|| {});
/// assert_eq!(done.into_inner(), 3);
/// ```
#[derive(Clone, Copy)]
pub struct Workers<'scope, 'env> {
    scope: &'scope Scope<'scope, 'env>,
    job: &'env Job<'env>,
}

struct Job<'a> {
    work: &'a (dyn Fn(&Workers) + Sync),
    on_panic: &'a (dyn Fn() + Sync),
    /// How many more threads may start.
    spare: AtomicUsize,
    panic: Mutex<Option<Box<dyn Any + Send>>>,
}

impl Workers<'_, '_> {
    /// Runs `first` on this thread and `work` on each that is recruited, with at most `threads` in all, and waits for
    /// them.
    ///
    /// # Panics
    /// If one of them does. `on_panic` is called at once, and must wake any that wait for it.
    pub fn run(
        threads: usize,
        first: impl FnOnce(&Workers),
        work: &(dyn Fn(&Workers) + Sync),
        on_panic: &(dyn Fn() + Sync),
    ) {
        let job = Job { work, on_panic, spare: threads.saturating_sub(1).into(), panic: Mutex::default() };
        thread::scope(|scope| Workers { scope, job: &job }.guard(first));
        if let Some(panic) = job.panic.into_inner().unwrap_or_else(PoisonError::into_inner) {
            resume_unwind(panic);
        }
    }

    /// Starts one more thread, unless all have started or the system has none to spare. Says whether it did.
    pub fn recruit(&self) -> bool {
        let (workers, take_one) = (*self, |spare: usize| spare.checked_sub(1));
        self.job.spare.fetch_update(Ordering::Relaxed, Ordering::Relaxed, take_one).is_ok()
            && thread::Builder::new()
                .spawn_scoped(self.scope, move || workers.guard(workers.job.work))
                .is_ok()
    }

    fn guard(self, work: impl FnOnce(&Workers)) {
        if let Err(panic) = catch_unwind(AssertUnwindSafe(|| work(&self))) {
            self.job.panic.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(panic);
            (self.job.on_panic)();
        }
    }
}
