//! Lazy clause generation: each conflict is traced through the log to a clause that prevents its return.

mod analysis;
mod locate;

pub(crate) use analysis::{Analysis, Verdict};
pub(crate) use locate::locate;
