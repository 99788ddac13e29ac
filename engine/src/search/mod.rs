//! The search: one tree at a time, and the driver that moves an instance's work among strategies and threads.

mod dives;
mod driver;
mod escalation;
mod opening;
mod parallel;
mod policy;
mod restarts;
mod shard;
#[cfg(test)]
mod tests;
mod textbook;
mod tree;

pub(crate) use driver::{Driver, Guides, Pause};
pub(crate) use parallel::{Visit, explore};
pub(crate) use policy::Policy;
pub(crate) use textbook::Textbook;
pub(crate) use tree::Level;

/// A part of the search space: the assignments that satisfy all of these literals.
pub(crate) type Cube = Vec<crate::store::Lit>;
