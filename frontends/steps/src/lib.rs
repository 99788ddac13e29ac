//! Solves any puzzle as a person does: a step at a time, the easiest first, each with its reason.
//!
//! It knows no puzzle. It reads groups of distinct values from a model, and the techniques are statements about those.

// Each group of modules uses only those above it.

mod bits;
mod candidate;
mod rating;
mod wording;

mod structure;

mod position;

mod finding;

mod rules;
mod techniques;

mod ladder;

mod difficulty;
mod error;
mod shapes;
mod step;

mod coach;

pub use coach::{Coach, Coaches, Steps};
pub use difficulty::Difficulty;
pub use error::Error;
pub use finding::Technique;
pub use rating::Rating;
pub use step::{Mark, Step};
