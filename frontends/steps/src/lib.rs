//! Solves any puzzle as a person does: a step at a time, the easiest first, each with its reason.
//!
//! It knows no puzzle. It reads groups of distinct values from a model, and the techniques are statements about those.
//!
//! ```
//! use quandary_puzzle::Puzzle;
//! use quandary_steps::Coach;
//! use quandary_sudoku::Sudoku;
//!
//! let coach = Coach::new(&Sudoku::read("1..4..1..1..4.3.".as_bytes())?)?;
//! for step in coach.steps()? {
//!     println!("{}", step?);
//! }
//! assert!(coach.rate()?.rating.tenths() < 20);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Coach`] answers for one puzzle, and [`Coaches`] makes many quickly. [`HintVerb`], [`StepsVerb`] and [`RateVerb`]
//! serve whole files, as the command does.

// Each group of modules uses only those above it.

mod bits;
mod candidate;
mod rating;
mod wording;

mod grade;
mod structure;

mod position;

mod finding;

mod rules;
mod techniques;

mod ladder;

mod conclusion;
mod difficulty;
mod effort;
mod error;
mod friendly;
mod mistakes;
mod shapes;
mod stage;

mod step;

mod hint;
mod path;

mod coach;
mod picture;

mod graded;
mod verbs;

pub use coach::{Coach, Coaches};
pub use difficulty::Difficulty;
pub use error::Error;
pub use finding::Technique;
pub use grade::Grade;
pub use graded::{Graded, RatingRange};
pub use hint::Hint;
pub use path::Steps;
pub use picture::{Overlay, Part, Walkthrough};
pub use rating::Rating;
pub use stage::Stage;
pub use step::{Mark, Step};
pub use verbs::{GradeVerb, HintVerb, RateVerb, StepsVerb};
