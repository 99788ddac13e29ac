//! The JSON of f-puzzles, the editor in which most variant Sudokus are set, and which SudokuPad reads too.

mod read;
mod sudokupad;
mod write;

pub(super) use read::{is_signature, read};
pub(super) use write::write;
