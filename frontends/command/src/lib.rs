//! A fast, generic constraint solver, with Sudoku and fill-in crosswords on top of it.
//!
//! The engine is at the root. State variables and constraints, and iterate over the solutions:
//!
//! ```
//! use quandary::{Model, all_different};
//!
//! let mut model = Model::new();
//! let podium = model.vars(3, 1..=3);
//! model.post(all_different(&podium));
//! assert_eq!(model.compile()?.solver().solutions().count(), 6);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A puzzle is read from any reader, solved, and printed to any writer:
//!
//! ```
//! use quandary::puzzle::{Format, Puzzle};
//! use quandary::sudoku::Sudoku;
//!
//! let puzzle = Sudoku::read("1..4..1..1..4.3.".as_bytes())?;
//! let outcome = puzzle.solve()?;
//! outcome.write(std::io::stdout(), Format::Pretty)?;
//! println!("{} choices undone", outcome.stats().undos);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! To add a type of puzzle, implement [`puzzle::Puzzle`]. The `command` module, behind the default feature
//! of that name, then gives it the whole command line in one call.

#[cfg(feature = "command")]
pub mod command;

#[doc(inline)]
pub use quandary_classics as classics;
#[doc(inline)]
pub use quandary_crossword as crossword;
pub use quandary_engine::*;
#[cfg(feature = "print")]
#[doc(inline)]
pub use quandary_print as print;
#[doc(inline)]
pub use quandary_puzzle as puzzle;
#[doc(inline)]
pub use quandary_steps as steps;
#[doc(inline)]
pub use quandary_sudoku as sudoku;

/// Runs the programs of the guide to modelling.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/modelling.md")]
struct Modelling;

/// Compiles the tutorial's programs.
#[cfg(all(doctest, feature = "command"))]
#[doc = include_str!("../../../docs/tutorial.md")]
struct Tutorial;

/// Runs the programs of the pages on the solver, optimising, constraints and hints.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/solver.md")]
#[doc = include_str!("../../../docs/optimising.md")]
#[doc = include_str!("../../../docs/constraints.md")]
#[doc = include_str!("../../../docs/hints.md")]
struct Guides;
