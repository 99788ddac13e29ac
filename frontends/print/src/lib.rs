//! Prints puzzles of any type: a [`Booklet`] as PDF, or one [`picture`] as PNG.
//!
//! ```
//! use quandary_print::{Booklet, Fonts};
//! use quandary_puzzle::{Puzzle, Sheet, Sketch};
//! use quandary_sudoku::Sudoku;
//!
//! let puzzle = Sudoku::read("1..4..1..1..4.3.".as_bytes())?;
//! let mut sheet = Sheet::default();
//! sheet.puzzle = Some(Sketch::of(&puzzle, None));
//! sheet.solution = Some(Sketch::of(&puzzle, Some(&puzzle.solve()?.answers()[0])));
//!
//! let mut booklet = Booklet::new(Fonts::default()).with_title("Week 1");
//! booklet.add(sheet)?;
//! assert!(booklet.finish()?.starts_with(b"%PDF"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod booklet;
mod fonts;
mod panel;
mod pdf;
mod png;
mod words;

pub use booklet::{Booklet, Paper};
pub use fonts::Fonts;
pub use png::picture;

/// Why something cannot be printed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No font has a shape for this character.
    #[error("no font has the character `{0}` (U+{code:04X}); --font FILE gives one that does", code = u32::from(*.0))]
    Character(char),
    /// A font cannot be read or embedded.
    #[error("expected a TrueType or OpenType font: {0}")]
    Font(String),
    /// The picture cannot be made.
    #[error("cannot draw the picture: {0}")]
    Picture(String),
}
