//! The signals that both commands handle: those that ask a program to stop, and the one for a file too large.

/// Calls `stop` on a thread of its own at the first Ctrl-C or SIGTERM, with the exit code that shells give for it.
///
/// Programs such as `timeout` send a signal twice, so further ones are ignored, unless `stop` has failed to end the
/// process for a whole second. If no handler can be set, a signal ends the process as usual.
#[cfg(unix)]
pub fn on_stop(stop: impl FnOnce(u8) + Send + 'static) {
    use std::sync::mpsc;
    use std::thread;
    use std::time::Duration;

    use signal_hook::consts::{SIGINT, SIGTERM};
    use signal_hook::iterator::Signals;

    let (send, receive) = mpsc::sync_channel::<Signals>(1);
    let wait = move || {
        let Ok(mut signals) = receive.recv() else { return };
        let Some(code) = signals.forever().next().map(|signal| 128 + signal) else { return };
        let insist = move || {
            thread::sleep(Duration::from_secs(1));
            signals.pending().for_each(drop);
            signals.forever().next();
            signal_hook::low_level::exit(code)
        };
        drop(thread::Builder::new().spawn(insist));
        stop(code as u8);
    };
    // The thread comes first, since signals that nobody waited for would be lost.
    if thread::Builder::new().spawn(wait).is_ok() {
        drop(Signals::new([SIGINT, SIGTERM]).map(|signals| send.send(signals)));
    }
}

/// Calls `stop` on a thread of its own at the first Ctrl-C, with the exit code that shells give for it.
#[cfg(not(unix))]
pub fn on_stop(stop: impl FnOnce(u8) + Send + 'static) {
    let mut stop = Some(stop);
    let _ = ctrlc::set_handler(move || stop.take().into_iter().for_each(|stop| stop(130)));
}

/// Makes a write past `ulimit -f` fail as one to a full disk does, instead of ending the process.
pub fn survive_the_file_size_limit() {
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Default::default());
}
