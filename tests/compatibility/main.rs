//! What `docs/compatibility.md` promises, as an outsider's programs, scripts and files.
//!
//! Every later release must pass these files unedited. So they pin nothing that may change, and share nothing with
//! the other tests. Add files for new features; never change or remove one that is here.

mod brancher;
mod built_in;
mod model;
mod observer;
mod propagator;
mod puzzle_type;
#[cfg(unix)]
mod shell;
#[cfg(unix)]
mod transcripts;
