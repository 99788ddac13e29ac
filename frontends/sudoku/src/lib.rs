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

// Imports run one way. Each module uses only those that are named after it:
//
//   puzzle, typing, generate, codec    the `Puzzle` trait and the other public jobs
//   formats                            text to Sudoku and back, one module for each format
//   extras, prose, flags               what words and options add to a puzzle
//   model, verify, draw                a Sudoku as constraints, as arithmetic and as a picture
//   sudoku, details, rule_set          the data
//   rules                              one file for each rule, and their list
//   text, symbols, geometry            slices of input, alphabets and the shapes of grids
mod codec;
mod details;
mod draw;
mod extras;
mod flags;
mod formats;
mod generate;
mod geometry;
mod model;
mod modern;
mod prose;
mod puzzle;
mod rule_set;
mod rules;
mod sudoku;
mod symbols;
mod text;
mod typing;
mod verify;

pub use generate::SudokuGenerator;
pub use sudoku::Sudoku;

/// What only Quandary's own command uses. Like every hidden item, it may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::typing::Typing;
}

/// Collects a set without the sort that `collect` would compile anew for each type of iterator, which the page pays for.
fn set_of<T: Ord>(items: impl IntoIterator<Item = T>) -> std::collections::BTreeSet<T> {
    let mut set = std::collections::BTreeSet::new();
    set.extend(items);
    set
}
