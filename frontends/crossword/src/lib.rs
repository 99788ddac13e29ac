//! Crosswords: a grid of slots, and either a list of words that is used up exactly or a dictionary to draw on.
//!
//! ```
//! use quandary_crossword::Crossword;
//! use quandary_puzzle::{Format, Puzzle};
//!
//! let text = "____\n_##_\n____\n\nfrog, fan, gem, norm";
//! let crossword = Crossword::read(text.as_bytes())?;
//! let outcome = crossword.solve()?;
//! let mut printed = Vec::new();
//! outcome.write(&mut printed, Format::Plain)?;
//! assert_eq!(printed, b"frog\na##e\nnorm\n");
//!
//! let slot = crossword.slots()[1];
//! assert_eq!(slot.to_string(), "1 down");
//! assert_eq!(crossword.entry(slot, &outcome.answers()[0]).as_deref(), Some("fan"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod advice;
mod alphabet;
mod asking;
mod blocks;
mod crossing;
mod crossword;
mod details;
mod dictionary;
mod draw;
mod exchange;
mod extras;
mod fault;
mod generate;
mod grid;
mod html;
mod limits;
mod listing;
mod model;
mod obstacle;
mod outline;
mod preface;
mod puzzle;
mod read;
mod report;
mod slot;
mod ties;
mod verify;
mod wording;
mod words;
mod write;

pub use crossing::crossing;
pub use crossword::Crossword;
pub use generate::CrosswordGenerator;
pub use slot::{Direction, Slot};
