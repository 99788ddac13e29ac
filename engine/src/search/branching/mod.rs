//! Which variable to branch on, and which value to try.

mod activity;
mod beliefs;
mod choose;
mod future_degree;
mod heap;
mod heuristics;
mod mode;
mod neighbours;
mod orders;
mod phases;
mod ranking;
mod situation;
mod value_order;
mod var_order;
mod weights;

pub(super) use beliefs::Beliefs;
pub(super) use heuristics::Heuristics;
pub(crate) use mode::Mode;
pub(crate) use orders::Orders;
pub(super) use situation::Situation;
