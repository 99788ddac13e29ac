//! The few kinds of constraint that FlatZinc's many built-ins come down to.

use std::rc::Rc;

use quandary_engine::{Automaton, Consistency};

use crate::set::Set;
use crate::term::Term;

/// A constraint of the file.
pub(crate) struct Item {
    pub line: usize,
    pub rule: Rule,
    /// Whether the rule must be broken instead.
    pub is_negated: bool,
    pub guard: Guard,
    /// The propagation that an annotation asks for.
    pub consistency: Consistency,
}

/// When an item applies. Only the rules down to [`Rule::Odd`] are ever guarded or negated.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Guard {
    Always,
    /// The item holds if this Boolean does.
    If(Term),
    /// The item holds exactly when this Boolean does.
    Iff(Term),
}

pub(crate) enum Rule {
    /// The terms add up to zero.
    Zero(Vec<Term>),
    /// The terms add up to zero or less.
    AtMostZero(Vec<Term>),
    Member(Term, Set),
    /// One of the Booleans is true.
    Any(Vec<Term>),
    /// An odd number of the Booleans are true.
    Odd(Vec<Term>),
    /// The last term is this function of the others.
    Function(Function, Vec<Term>),
    Global(Global, Vec<Term>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Function {
    Absolute,
    Product,
    Quotient,
    Remainder,
    Power,
    Minimum,
    Maximum,
    /// The first argument picks one of the others, counting from 0.
    Element,
    /// How many of the other arguments equal the first.
    Count,
}

pub(crate) enum Global {
    AllDifferent,
    /// The rows, one after another.
    Table(Rc<[i64]>),
    Regular(Automaton),
    /// Counting from 0.
    Circuit,
    /// Of the first so many terms and the rest, counting from 0.
    Inverse(usize),
    /// Values, each with its least and greatest number of uses.
    Cardinality(Vec<[i64; 3]>),
    /// The first `split` terms come before the rest.
    Lex {
        split: usize,
        is_strict: bool,
    },
}

impl Rule {
    pub fn terms_mut(&mut self) -> &mut [Term] {
        match self {
            Rule::Member(term, _) => std::slice::from_mut(term),
            Rule::Zero(terms)
            | Rule::AtMostZero(terms)
            | Rule::Any(terms)
            | Rule::Odd(terms)
            | Rule::Function(_, terms)
            | Rule::Global(_, terms) => terms,
        }
    }
}
