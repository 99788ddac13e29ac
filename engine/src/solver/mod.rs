//! The public questions: solutions, counts, cores, deductions and supported values.

mod batch;
mod clash;
mod cores;
mod deduced;
mod edits;
mod explain;
mod incremental;
mod listing;
mod query;
mod repair;
mod scored;
mod state;
mod stopped;
mod supported;
#[cfg(test)]
mod tests;

pub use batch::{Batch, BatchOutcome};
pub use clash::Clash;
pub use cores::{Answer, Core};
pub use deduced::Deduced;
pub use explain::{Deduction, Origin};
pub use listing::IntoSolutions;
pub use query::{Search, Solutions};
pub use state::Solver;
pub use stopped::Stopped;
