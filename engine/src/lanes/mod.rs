//! The lane kernel: SIMD search for small all-different models, with one search in each 16-bit lane.
//!
//! It accepts up to 256 variables whose values span at most 16, under `all_different` and sums of its variables.
//!
//! The state is one vector per variable, whose lanes are bit masks of values. Propagation is a branch-free *round*
//! over all lanes. Lanes that stall or fail wait; when enough do, the state is transposed so that each lane's row
//! can be copied to and from its stack in a few moves, and they guess, backtrack or take the next instance.

mod ahead;
mod backends;
mod blocks;
mod choose;
mod host;
mod kernel;
mod lane;
mod plan;
mod round;
mod rules;
mod service;
mod sums;
mod vector;

pub(crate) use backends::Kernel;
pub(crate) use host::{HandOver, Host, Next};
pub(crate) use plan::{Chunk, Plan};
pub(crate) use vector::Simd;
