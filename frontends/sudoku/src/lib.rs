//! Sudoku of any size and its popular variants, as a [`Puzzle`](quandary_puzzle::Puzzle).
//!
//! ```
//! use quandary_puzzle::{Format, Puzzle};
//! use quandary_sudoku::Sudoku;
//!
//! let puzzle = Sudoku::read("1..4 \n..1.\n.1..\n4.3.".as_bytes())?;
//! let mut text = Vec::new();
//! puzzle.solve()?.write(&mut text, Format::Line)?;
//! assert_eq!(text, b"1324241331424231\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod codec;
mod details;
mod draw;
mod flags;
mod generate;
mod geometry;
mod implied;
mod mark;
mod model;
mod prose;
mod puzzle;
mod read;
mod rule;
mod sudoku;
mod symbols;
mod typing;
mod verify;
mod write;

pub use generate::SudokuGenerator;
pub use sudoku::Sudoku;

/// What only Quandary's own command uses. Like every hidden item, it may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::typing::Typing;
}
