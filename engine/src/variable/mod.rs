//! The words that models are written in: variables, their domains, literals and linear expressions.

mod domain;
mod error;
mod linear;
mod literal;
mod substitution;
mod var;

pub use domain::Domain;
pub use error::{Mistake, ModelError};
pub use linear::{Linear, sum};
pub use literal::{Literal, Relation};
pub(crate) use substitution::Substitution;
pub use var::Var;
pub(crate) use var::collect;
