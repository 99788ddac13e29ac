//! The one trait by which constraints remove values, the built-in ones and yours alike.

mod attached;
mod contract;
mod narrowing;
mod reason;
mod scope;

pub(crate) use attached::{Blueprint, Guards, Prototype, Running};
pub use contract::Propagator;
pub use narrowing::Narrowing;
pub use reason::{Hint, Reason};
pub(crate) use scope::{Declarations, Placement, Summary};
pub use scope::{Memo, Scope};
