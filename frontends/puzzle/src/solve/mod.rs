//! Puts one puzzle to the engine: for its outcome, step by step, or for its effort alone.

pub(crate) mod any;
pub(crate) mod benchmark;
pub(crate) mod outcome;
pub(crate) mod replay;
pub(crate) mod search;
pub(crate) mod session;
mod unread;
