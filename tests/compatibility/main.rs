//! The two promises of `docs/compatibility.md`: the release's documented programs and scripts work, and its files open.
#![cfg(unix)]

mod programs;
mod shell;
mod transcripts;
