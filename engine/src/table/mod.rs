//! Tables of allowed rows, indexed for the propagators and heuristics that read them.

mod automaton;
mod posted;
mod rows;
mod shared;

pub use automaton::Automaton;
pub(crate) use posted::{MOST_ROWS_SCANNED, PostedTable};
pub(crate) use rows::Column;
pub use shared::Table;
