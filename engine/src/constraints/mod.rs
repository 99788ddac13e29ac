//! The built-in constraints. Each file has the function that makes one, and the filter that enforces it.

mod arithmetic;
mod cage;
mod cardinality;
mod circuit;
mod count;
mod counted;
mod distinct;
mod element;
mod extremum;
mod inverse;
mod lex;
mod linear;
mod logic;
mod matching;
mod open;
mod predicate;
mod regular;
mod table;

pub use arithmetic::{absolute, product, quotient, remainder};
pub use cage::distinct_sum;
pub use cardinality::cardinality;
pub use circuit::circuit;
pub use count::count;
pub(crate) use counted::CountedGroup;
pub(crate) use distinct::common_window;
pub use distinct::{Strength, all_different, all_different_with};
pub use element::element;
pub use extremum::{maximum, minimum};
pub use inverse::inverse;
pub use lex::{lex_at_most, lex_less};
pub(crate) use logic::Guarded;
pub use logic::{all_of, any_of};
pub use predicate::predicate;
pub use regular::{Automaton, regular};
pub(crate) use table::TableUse;
pub use table::{Table, forbidden, table, table_row};
