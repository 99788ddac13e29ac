//! The built-in constraints. Each file has the function that makes one, and the propagators that enforce it.
//!
//! To add one, write a file that implements [`Propagator`](crate::Propagator) and has such a function, and list it
//! here. It needs a [`Kind`] of its own only once presolve or a heuristic has to recognise it.

mod arithmetic;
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
mod inverse;
mod lex;
mod linear;
mod logic;
mod matching;
mod member;
mod negated;
mod open;
mod parity;
mod post;
mod predicate;
mod regular;
mod table;

pub use arithmetic::{absolute, product, quotient, remainder};
pub use cage::distinct_sum;
pub use cardinality::cardinality;
pub use circuit::circuit;
pub use constraint::{Constraint, Kind, Test};
pub use count::count;
pub use custom::Custom;
pub(crate) use distinct::common_window;
pub use distinct::{all_different, all_different_with};
pub use element::element;
pub use extremum::{maximum, minimum};
pub use inverse::inverse;
pub use lex::{lex_at_most, lex_less};
pub use logic::{all_of, any_of};
pub use member::member;
pub use parity::odd;
pub use predicate::predicate;
pub use regular::regular;
pub use table::{forbidden, table, table_row};
