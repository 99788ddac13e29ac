//! Why a step of the search removed what it did.

use std::sync::Arc;

use crate::bits::ones;
use crate::compile::Compiled;
use crate::store::{Cause, Failure, Lit, Op};
use crate::variable::{Domain, Var};

/// What ruled a value out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Culprit {
    /// The one at this position of [`Model::constraints`](crate::Model::constraints).
    Constraint(usize),
    /// A clause that the search has learned.
    Learned,
}

/// The causes in one [accounted step](crate::Solver::accounted_step).
pub struct Account {
    compiled: Arc<Compiled>,
    pub(super) changes: Vec<(Lit, Cause)>,
    pub(super) failure: Option<Failure>,
    pub(super) clause: Vec<Lit>,
}

impl Account {
    pub(crate) fn new(compiled: Arc<Compiled>) -> Self {
        Account { compiled, changes: Vec::new(), failure: None, clause: Vec::new() }
    }

    /// Whether constraints removed anything.
    pub fn has_removals(&self) -> bool {
        !self.changes.is_empty()
    }

    /// What removed a value in this step. It is `None` if a guess did, or nothing.
    ///
    /// # Panics
    /// If the variable belongs to another model.
    pub fn culprit(&self, var: Var, value: i64) -> Option<Culprit> {
        let view = self.compiled.variables.expect(var);
        let change =
            self.changes.iter().find(|(lit, _)| lit.var == view.var && view.is_refused_by(*lit, value))?;
        self.culprit_of(change.1)
    }

    /// The cause of each removal, in the order in which they happened.
    pub fn culprits(&self) -> impl Iterator<Item = Culprit> {
        self.changes.iter().filter_map(|change| self.culprit_of(change.1))
    }

    /// At a dead end: the variable that had no value left, and what took its last, as far as either is known.
    pub fn conflict(&self) -> (Option<Var>, Option<Culprit>) {
        self.failure.map_or((None, None), |failure| (self.var(failure.lit), self.culprit_of(failure.cause)))
    }

    /// The clause that was learned, if any: one of its variables must take one of the values beside it. `None` stands
    /// for a variable that a constraint made for itself.
    pub fn learned(&self) -> impl ExactSizeIterator<Item = Option<(Var, Domain)>> {
        self.clause.iter().map(|&lit| {
            let (var, variables) = (self.var(lit)?, &self.compiled.variables);
            let declared = self.compiled.declared.word(lit.var);
            let value = |bit: usize| variables.origin(lit.var).wrapping_add(bit as i64);
            Some(match lit.op {
                Op::In => (var, ones(lit.data & declared).map(value).collect()),
                _ => (var, Domain::accepted_by(variables.literal(lit))),
            })
        })
    }

    fn var(&self, lit: Lit) -> Option<Var> {
        self.compiled.vars().contains(&lit.var).then(|| self.compiled.variables.var(lit.var))
    }

    fn culprit_of(&self, cause: Cause) -> Option<Culprit> {
        let constraint = self.compiled.network.constraint_behind(cause).map(Culprit::Constraint);
        constraint.or(matches!(cause, Cause::Clause(_)).then_some(Culprit::Learned))
    }
}
