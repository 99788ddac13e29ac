//! The search: one loop, the parts that it is handed, and the driver that moves work among strategies and threads.

mod account;
mod assumptions;
mod branching;
mod decider;
mod dispatch;
mod driver;
mod in_lanes;
mod learning;
mod objective;
mod observe;
mod own;
mod parallel;
mod path;
mod policy;
mod portfolio;
mod progress;
mod refill;
#[cfg(feature = "optimisation")]
mod relaxation;
mod restarts;
mod settings;
mod shard;
mod stages;
mod textbook;
mod tree;
mod warm_start;

pub use account::{Account, Culprit};
pub(crate) use driver::Driver;
pub(crate) use observe::Guides;
pub use observe::{Brancher, Observer, State, Step};
pub(crate) use parallel::{Visit, explore};
#[cfg(test)]
pub(crate) use policy::Budgets;
pub(crate) use policy::Policy;
pub(crate) use portfolio::race;
pub use progress::Progress;
pub(crate) use refill::{Refiller, each_supported_value};
pub use restarts::Restarts;
pub use settings::{Algorithm, Branch, Preset, Propagation, Settings};
pub(crate) use tree::{Pause, Tree};
