//! Sudoku in ipuz, the open format for puzzle programs.

mod read;
mod write;

pub(super) use read::{is_signature, read};
pub(super) use write::write;
