//! A constraint as plain data: its variables, and a recipe for the filters and clauses that enforce it.

use std::fmt;
use std::sync::Arc;

use super::{ModelError, Var};
use crate::compile::Compiler;
use crate::store::View;

/// Adds filters and clauses, given the views of a constraint's scope.
pub(crate) trait Recipe:
    Fn(&mut Compiler, &[View]) -> Result<(), ModelError> + Send + Sync + 'static
{
}

impl<F: Fn(&mut Compiler, &[View]) -> Result<(), ModelError> + Send + Sync + 'static> Recipe for F {}

/// A relation between variables, ready for [`Model::post`](crate::Model::post). `!` negates it.
///
/// The [crate's front page](crate#constraints) lists the functions that make one.
#[derive(Clone)]
#[must_use = "a constraint does nothing until it is posted"]
pub struct Constraint {
    /// The function that made it, for messages.
    pub(crate) name: &'static str,
    pub(crate) scope: Arc<[Var]>,
    pub(crate) recipe: Arc<dyn Recipe>,
    /// The recipe for its negation, where there is one better than testing full assignments.
    pub(crate) opposite: Option<Arc<dyn Recipe>>,
    /// The most hidden variables that either recipe makes.
    pub(crate) hidden: usize,
    pub(crate) structure: Structure,
}

/// What fast paths and heuristics may know of a constraint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Structure {
    Other,
    /// All that it says is that its variables differ.
    Distinct,
    /// Its last variable numbers this many rows, so its domain should be a bitset from 0.
    Rows(usize),
}

impl Constraint {
    pub(crate) fn new(
        name: &'static str,
        scope: Vec<Var>,
        recipe: impl Fn(&mut Compiler, &[View]) -> Result<(), ModelError> + Send + Sync + 'static,
    ) -> Self {
        let (scope, recipe) = (scope.into(), Arc::new(recipe));
        Constraint { name, scope, recipe, opposite: None, hidden: 0, structure: Structure::Other }
    }

    pub(crate) fn with_opposite(
        self,
        recipe: impl Fn(&mut Compiler, &[View]) -> Result<(), ModelError> + Send + Sync + 'static,
    ) -> Self {
        Constraint { opposite: Some(Arc::new(recipe)), ..self }
    }

    pub(crate) fn with_hidden(self, hidden: usize) -> Self {
        Constraint { hidden, ..self }
    }

    pub(crate) fn with_structure(self, structure: Structure) -> Self {
        Constraint { structure, ..self }
    }
}

impl fmt::Debug for Constraint {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}{:?}", self.name, self.scope)
    }
}

/// A constraint that has been posted, and can be given a label.
#[derive(Clone, Debug)]
pub struct Posted {
    pub(crate) constraint: Constraint,
    pub(crate) label: Option<String>,
}

impl Posted {
    /// Names the constraint in the puzzle's own terms ("row 3"), for errors and diagnoses.
    pub fn label(&mut self, label: impl Into<String>) -> &mut Self {
        self.label = Some(label.into());
        self
    }
}
