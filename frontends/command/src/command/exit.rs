//! How a run ends: its exit code, or a failure that cuts it short.

use std::io;

use quandary_puzzle::{Error, Status, Summary};

pub(super) const NEGATIVE: u8 = 1;
pub(super) const INVALID: u8 = 2;
pub(super) const UNKNOWN: u8 = 3;
pub(super) const INTERRUPTED: u8 = 130;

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
