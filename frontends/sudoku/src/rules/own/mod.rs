//! A setter's own rules, in a small language that is only ever data: it is parsed into trees and tables, and
//! nothing in it can loop, call out or fail.

mod condition;
mod expression;
mod lexer;
pub(crate) mod machine;
pub(crate) mod notation;
mod parser;
mod pattern;

pub(crate) mod follows;
pub(crate) mod pairs;
pub(crate) mod require;

use std::fmt;
use std::sync::Arc;

use condition::Condition;
use expression::Expression;
use machine::{Machine, Moves};

/// The words of one rule, and what they mean. Two are equal if their words are.
pub(crate) struct Own {
    pub(crate) text: String,
    /// The machines that the words name.
    pub(crate) machines: Vec<Arc<Machine>>,
    meaning: Meaning,
}

enum Meaning {
    /// A test of the names `a` and `b`.
    Relation(Expression),
    Moves(Arc<Moves>),
    /// A test of cells, and the same cut up for the model.
    Requirement(Expression, Condition),
}

impl Own {
    /// Whether the words say where the rule holds, so that no cells follow them.
    pub(crate) fn names_its_cells(&self) -> bool {
        matches!(self.meaning, Meaning::Requirement(..))
    }
}

impl PartialEq for Own {
    fn eq(&self, other: &Self) -> bool {
        let sources = |own: &Self| Vec::from_iter(own.machines.iter().map(|machine| machine.source.clone()));
        self.text == other.text && sources(self) == sources(other)
    }
}

impl fmt::Debug for Own {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text.fmt(f)
    }
}
