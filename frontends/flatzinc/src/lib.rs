//! FlatZinc, the language that MiniZinc hands to its solvers, translated to the Quandary engine.
//!
//! This crate serves the command `fzn-quandary`. Its API may change in any release.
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

// A file is read into a few kinds of `rule`, which `simplify` thins out and `bounds` makes finite. `translate`
// turns them into a model, and `run` searches it.
mod answer;
mod bounds;
mod error;
mod library;
mod output;
mod read;
mod rule;
mod run;
mod search;
mod set;
mod simplify;
mod term;
mod translate;
mod value;
mod variables;

pub use answer::Answer;
pub use error::Error;
pub use library::library;
pub use run::{Options, Remark, solve, solve_into};
