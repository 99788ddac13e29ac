//! Ends a run on time: at `-t`, Ctrl-C or SIGTERM, whatever it is doing.

use std::io::Stdout;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use quandary::command::internal::on_stop;
use quandary_engine::Cancel;
use quandary_flatzinc::Answer;

/// How long a search has to end by itself, with its statistics. MiniZinc waits 200 ms before it kills a solver.
const GRACE: Duration = Duration::from_millis(100);

/// A switch that a signal or the time limit throws. Reading and building a model never look at it, so if the answer
/// is still open a moment later, it is ended as it stands, and the program with it.
pub fn watch(answer: &Arc<Answer<Stdout>>, timeout: Option<Duration>) -> Cancel {
    let cancel = Cancel::new();
    let (thrown, answer) = (cancel.clone(), answer.clone());
    let stop = move || {
        thrown.cancel();
        thread::sleep(GRACE);
        crate::exit(answer.cut_short().or_else(crate::failed_write));
    };
    if let Some(timeout) = timeout {
        let stop = stop.clone();
        // With no thread to spare, the search still minds its own time limit.
        drop(thread::Builder::new().spawn(move || {
            thread::sleep(timeout);
            stop();
        }));
    }
    on_stop(move |_| stop());
    cancel
}
