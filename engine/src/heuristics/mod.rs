//! Which variable to branch on, and which value to try.

mod activity;
mod beliefs;
mod chooser;
mod company;
mod neighbours;
mod phases;
mod ranking;
mod value_order;
mod var_order;
mod weights;

pub(crate) use beliefs::Beliefs;
pub(crate) use chooser::{Chooser, Cursor, Level, Orders, Situation};
pub use value_order::ValueOrder;
pub use var_order::VarOrder;
