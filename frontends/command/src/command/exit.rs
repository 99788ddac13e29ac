//! How a run ends: its exit code, a failure that cuts it short, and Ctrl-C.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};

use quandary_engine::Cancel;
use quandary_puzzle::{Error, Status, Summary};

pub(super) const NEGATIVE: u8 = 1;
pub(super) const INVALID: u8 = 2;
pub(super) const UNKNOWN: u8 = 3;
pub(super) const INTERRUPTED: u8 = 130;

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// What ends a run before its last file.
pub(super) enum Failure {
    Write(String, io::Error),
    Other(String),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Other(error.to_string())
    }
}

pub(super) fn exit_code(summary: &Summary) -> u8 {
    let ranked = [
        (Status::Invalid, INVALID),
        (Status::Unknown, UNKNOWN),
        (Status::None, NEGATIVE),
        (Status::Multiple, NEGATIVE),
        (Status::Wrong, NEGATIVE),
    ];
    ranked.into_iter().find(|&(status, _)| summary.count(status) > 0).map_or(0, |(_, code)| code)
}

/// The first Ctrl-C stops the search and keeps the results. A second one is for a run that is stuck.
pub(super) fn cancel_on_interrupt(cancel: Cancel) {
    // If no handler can be set, Ctrl-C still ends the process.
    let _ = ctrlc::set_handler(move || {
        if IS_INTERRUPTED.swap(true, Ordering::Relaxed) {
            std::process::exit(INTERRUPTED.into());
        }
        cancel.cancel();
    });
}

pub(super) fn was_interrupted() -> bool {
    IS_INTERRUPTED.load(Ordering::Relaxed)
}
