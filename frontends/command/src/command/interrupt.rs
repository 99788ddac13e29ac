//! Ctrl-C and SIGTERM: the run is asked to stop, and is ended for it if it is deep in work that cannot.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU8, Ordering};
use std::thread;
use std::time::Duration;

use quandary_engine::Cancel;

use super::console::Console;
use super::{draft, signals};

/// How long a run has to hand in the answers that it holds.
pub(super) const GRACE: Duration = Duration::from_millis(300);

/// The exit code of the signal that came, or 0.
static CODE: AtomicU8 = AtomicU8::new(0);
static IS_WINDING_UP: AtomicBool = AtomicBool::new(false);

/// A switch that the first signal throws.
pub(super) fn watch_for(console: &Arc<Console>) -> Cancel {
    let (cancel, console) = (Cancel::new(), Arc::downgrade(console));
    let thrown = cancel.clone();
    signals::on_stop(move |code| {
        CODE.store(code, Ordering::Relaxed);
        thrown.cancel();
        thread::sleep(GRACE);
        if let Some(console) = console.upgrade().filter(|_| !IS_WINDING_UP.load(Ordering::Relaxed)) {
            let notes = draft::rescue();
            console.end_progress();
            notes.iter().for_each(|note| console.note(note));
            std::process::exit(code.into());
        }
    });
    cancel
}

/// Says that the searches are over, so that a signal waits while their results are written.
pub(super) fn wind_up() {
    IS_WINDING_UP.store(true, Ordering::Relaxed);
}

/// The exit code of the signal that stopped the run, if one did.
pub(super) fn exit_code() -> Option<u8> {
    Some(CODE.load(Ordering::Relaxed)).filter(|&code| code != 0)
}
