//! The [`Puzzle`] trait, and everything that is written once for all puzzles: reading files, solving
//! batches on every core, and printing.
//!
//! A puzzle type reads its text, posts its rules, describes its board and verifies an answer:
//!
//! ```
//! use quandary_engine::{Model, Var, all_different};
//! use quandary_puzzle::{Board, Cell, Format, InputError, Puzzle, Record, Violation};
//!
//! /// A row such as `2.1`, to be completed with each of 1 to its length once.
//! struct Row(Vec<Option<i64>>);
//!
//! impl Puzzle for Row {
//!     const KIND: &'static str = "row";
//!
//!     fn parse(record: &Record<'_>) -> Result<Self, InputError> {
//!         let cells = record.text().split_inclusive(|_| true).map(|cell| match cell {
//!             "." => Ok(None),
//!             _ => cell.parse().map(Some).map_err(|_| record.error(cell, "expected a digit or `.`")),
//!         });
//!         cells.collect::<Result<_, _>>().map(Row)
//!     }
//!
//!     fn board(&self) -> Board {
//!         let mut board = Board::new(1, self.0.len());
//!         for (column, given) in self.0.iter().enumerate() {
//!             if let Some(value) = *given {
//!                 board.give(Cell::new(0, column), value);
//!             }
//!         }
//!         board
//!     }
//!
//!     fn model(&self, model: &mut Model) -> Vec<Var> {
//!         let cells = model.vars(self.0.len(), 1..=self.0.len() as i64);
//!         model.post(all_different(&cells)).label("the row");
//!         cells
//!     }
//!
//!     fn verify(&self, answer: &[i64]) -> Result<(), Violation> {
//!         if self.0.iter().zip(answer).any(|(given, &value)| given.is_some_and(|given| given != value)) {
//!             return Err(Violation::new("the givens", "one was changed"));
//!         }
//!         match (1..=self.0.len() as i64).find(|value| !answer.contains(value)) {
//!             Some(value) => Err(Violation::new("the row", format!("{value} is missing"))),
//!             None => Ok(()),
//!         }
//!     }
//! }
//!
//! let puzzle = Row::read("2.1".as_bytes())?;
//! let outcome = puzzle.solve()?;
//! let mut text = Vec::new();
//! outcome.write(&mut text, Format::Line)?;
//! assert_eq!(text, b"2 3 1\n");
//! assert_eq!(outcome.stats().undos, 0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Input`] reads files of many puzzles, and [`Run`] solves them as the command does. A [`Task`] can also
//! ask for a [`Diagnosis`], or mark an answer. A [`Generator`] makes new puzzles, with a [`Thinner`]'s help.

mod any;
mod batch;
mod board;
mod budget;
mod clock;
mod clue;
mod codec;
mod comment;
mod compile;
mod contender;
mod diagnosis;
mod encoding;
mod error;
mod extra;
mod flag;
mod form;
mod generate;
mod input;
mod inquiry;
mod kinds;
mod memo;
mod options;
mod outcome;
mod output;
mod puzzle;
mod puzzles;
mod record;
mod replay;
mod search;
mod sheet;
mod source;
mod status;
mod task;
pub mod text;
mod unread;
mod verb;
mod verdict;

use any::AnyPuzzle;
use kinds::Kind;

pub use batch::{Run, Sink, Summary};
pub use board::{Board, Cell, Ink, Place, Shape};
pub use budget::Budget;
pub use clue::{Clue, Violation};
pub use codec::LineCodec;
pub use diagnosis::Diagnosis;
pub use error::{Error, InputError};
pub use extra::{Bearing, Extra};
pub use flag::Flag;
pub use form::{Fit, Form};
pub use generate::{Generator, Thinner};
pub use input::Input;
pub use kinds::Kinds;
pub use options::Options;
pub use outcome::Outcome;
pub use output::{Export, Format};
pub use puzzle::Puzzle;
pub use puzzles::Puzzles;
pub use quandary_engine::Random;
pub use record::Record;
pub use replay::{Action, Entry, Event, Replay, Role};
pub use source::Source;
pub use status::Status;
pub use task::Task;

/// What only Quandary's own command and page use. Like every hidden item, it may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::any::AnyPuzzle;
    pub use crate::contender::{Attempt, Contender};
    pub use crate::kinds::Kind;
}
