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
mod tree;

pub(crate) use driver::{Driver, Guides, Pause};
pub(crate) use parallel::{Visit, explore};
pub(crate) use policy::Policy;
