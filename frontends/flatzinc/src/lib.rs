//! FlatZinc, the language that MiniZinc hands to its solvers, translated to the Quandary engine.
//!
//! This crate serves the command `fzn-quandary`, and as [`FlatZinc`] the verbs of `quandary`.
//! Its API may change in any release.
//!
//! ```
//! use quandary_flatzinc::{Options, solve};
//!
//! let text = "var 1..9: x :: output_var; constraint int_times(x, x, 49); solve satisfy;";
//! let mut answer = Vec::new();
//! solve(text, &Options::default(), &mut answer, |warning| eprintln!("{warning}"))?;
//! assert_eq!(answer, b"x = 7;\n----------\n");
//! # Ok::<(), quandary_flatzinc::Error>(())
//! ```

// `read` posts a file to a model, which the engine presolves. `bounds` makes it finite, and `run` searches it.
mod answer;
mod bounds;
mod error;
mod library;
mod lines;
mod output;
mod power;
mod puzzle;
mod read;
mod run;
mod search;
mod value;

pub use answer::Answer;
pub use error::Error;
pub use library::library;
pub use puzzle::FlatZinc;
pub use run::{Options, Remark, solve, solve_into};
