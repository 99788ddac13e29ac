//! Chains: what follows from supposing that a candidate is true, or that it is false.
//!
//! A true candidate makes false all that are weakly linked to it, and a set with one candidate left makes that true.
//! A chain is rated by its kind and by its number of statements.

mod graph;

mod trace;

mod proof;
mod telling;

pub(crate) mod forcing;
pub(crate) mod linear;
mod shortlist;
