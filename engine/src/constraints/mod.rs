//! The built-in constraints. Each file has the function that makes one, and the propagators that enforce it.
//!
//! To add one, write a file that implements [`Propagator`](crate::Propagator) and has such a function, and list it
//! here. It needs a [`Kind`] of its own only once presolve or a heuristic has to recognise it.

mod arithmetic;
mod bin_packing;
mod cage;
mod cardinality;
mod circuit;
mod combinations;
mod constraint;
mod count;
mod custom;
mod distinct;
mod element;
mod extremum;
mod graph;
mod inverse;
mod lex;
mod linear;
mod logic;
mod matching;
mod member;
mod negated;
mod nvalue;
mod open;
mod parity;
mod post;
mod predicate;
mod regular;
mod scheduling;
mod table;
mod unlike;
mod value_precedence;
mod weighted_count;

pub use arithmetic::{absolute, product, quotient, remainder};
pub use bin_packing::bin_packing;
pub use cage::distinct_sum;
pub(crate) use cage::sets_with_sum;
pub use cardinality::cardinality;
pub use circuit::{circuit, subcircuit};
pub use constraint::{Comparisons, Constraint, Kind, Test};
pub use count::count;
pub use custom::Custom;
pub(crate) use distinct::common_window;
pub use distinct::{all_different, all_different_except, all_different_with};
pub use element::element;
pub use extremum::{maximum, minimum};
pub use graph::{Graph, Topology, connected, path, tree};
pub use inverse::inverse;
pub use lex::{lex_at_most, lex_less};
pub use logic::{all_of, any_of};
pub use member::member;
pub use nvalue::nvalue;
pub use parity::odd;
pub use predicate::predicate;
pub use regular::{mdd, regular};
pub use scheduling::{Interval, cumulative, diffn, disjunctive};
pub use table::{forbidden, table, table_row};
pub use unlike::all_unlike;
pub use value_precedence::value_precede_chain;
