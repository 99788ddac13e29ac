//! The textbook's problems as puzzles: [`Queens`], and the [`Colouring`] of a graph.
//!
//! ```
//! use quandary_classics::Queens;
//! use quandary_puzzle::{Puzzle, Task};
//!
//! assert_eq!(Queens::read("6".as_bytes())?.run(&Task::count())?.count(), 4);
//! # Ok::<(), quandary_puzzle::Error>(())
//! ```

mod colouring;
mod queens;

pub use colouring::{Colouring, RandomGraphs};
pub use queens::Queens;

/// Appends the values, split by spaces.
fn write_values<P>(_: &P, answer: &[i64], out: &mut String) {
    *out += &Vec::from_iter(answer.iter().map(i64::to_string)).join(" ");
}
