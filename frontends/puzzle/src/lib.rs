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
//! Another crate adds a verb, such as `hint`, as a [`CustomVerb`].
//!
//! # The modules
//!
//! Each one imports only those above it. The one exception is that the provided methods of [`Puzzle`], such as `read`
//! and `solve`, lead to the code that is generic over it.
//!
//! | Module | Job |
//! |---|---|
//! | `text` | Bytes to text, and text that is safe to show |
//! | `board` | Cells, boards, clues and broken rules |
//! | `error` | What can go wrong |
//! | `input` | Files, forms, flags and records |
//! | `puzzle` | The trait, and the types in it |
//! | `trace` | A search's steps as events on the board |
//! | `task` | Questions, their limits and their verdicts; players' grids |
//! | `sketch` | Boards and charts as shapes and texts, and those as SVG |
//! | `output` | Each output form |
//! | `diagnose` | Clashes, ambiguities and mistakes |
//! | `solve` | One puzzle put to the engine |
//! | `generate` | Making puzzles |
//! | `candidates` | What each cell can still be |
//! | `batch` | Whole files of any kind, on many threads |

mod batch;
mod board;
mod candidates;
mod diagnose;
mod error;
mod generate;
mod input;
mod output;
mod puzzle;
mod sketch;
mod solve;
mod task;
pub mod text;
mod trace;

pub use batch::kinds::{Kind, Kinds};
pub use batch::puzzles::Puzzles;
pub use batch::sheet::Sheet;
pub use batch::{Run, Sink, Summary};
pub use board::clue::{Clue, Violation};
pub use board::{Board, Cell, Drawing, Gantt, Graph, Ink, Place, Ruling, Shape, Vertex};
pub use candidates::{Candidates, CandidatesVerb};
pub use error::{Error, InputError};
pub use generate::{Generator, Thinner};
pub use input::Input;
pub use input::flag::Flag;
pub use input::form::{Fit, Form};
pub use input::options::Options;
pub use input::record::Record;
pub use input::source::Source;
pub use output::counters::Counters;
pub use output::figure::Figure;
pub use puzzle::Puzzle;
pub use puzzle::codec::LineCodec;
pub use puzzle::format::{Export, Format};
pub use puzzle::notes::{Bearing, Extra, Notes};
pub use puzzle::parts::{Advice, Assessment, Parts, WordSlot};
pub use puzzle::reference::PuzzleRef;
pub use puzzle::status::Status;
pub use quandary_engine::Random;
pub use sketch::{Colour, Element, Label, Nib, Pen, Point, Sketch};
pub use solve::any::AnyPuzzle;
pub use solve::benchmark::{Attempt, Benchmark};
pub use solve::outcome::Outcome;
pub use solve::replay::Replay;
pub use solve::session::Session;
pub use task::Task;
pub use task::budget::Budget;
pub use task::custom::{Checked, CustomVerb, Reply, Responder};
pub use task::diagnosis::Diagnosis;
pub use task::player::{PlayerFile, Written};
pub use trace::{Action, Commentary, Entry, Event, Role, Standing};
