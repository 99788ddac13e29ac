//! Compiling: variables get their places in the store, and constraints become propagators and clauses.

mod compiled;
mod compiler;
#[cfg(feature = "optimisation")]
mod cut;
mod differences;
mod layout;
mod likeness;
mod network;
mod space;

pub(crate) use compiled::{Compiled, Costs, Goal, Objective, Phase};
pub(crate) use compiler::Compiler;
#[cfg(feature = "optimisation")]
pub(crate) use cut::{Cut, Term};
pub(crate) use layout::{Layout, Use, Variables};
pub use likeness::{Families, Likeness};
pub use network::Occurrences;
pub(crate) use network::{ConstraintInfo, CountedGroup, Network};
pub(crate) use space::{Space, WORK_AT_A_TIME};
