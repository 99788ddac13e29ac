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

mod techniques;

mod ladder;

pub use finding::Technique;
pub use rating::Rating;
