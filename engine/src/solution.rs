//! A value for each variable.

use std::borrow::Borrow;
use std::fmt;
use std::sync::Arc;

use crate::compile::Compiled;
use crate::store::{Domains, Lit};
use crate::variable::{Literal, Var};

/// An assignment that satisfies every constraint and assumption. It outlives its solver.
#[derive(Clone)]
pub struct Solution {
    compiled: Arc<Compiled>,
    /// The internal value of each of the model's variables.
    values: Box<[i64]>,
}

impl Solution {
    /// `values` are those of the variables from 1.
    pub(crate) fn new(compiled: &Arc<Compiled>, values: impl Iterator<Item = i64>) -> Self {
        Solution { compiled: compiled.clone(), values: std::iter::once(0).chain(values).collect() }
    }

    pub(crate) fn from_domains(compiled: &Arc<Compiled>, domains: &Domains) -> Self {
        Self::new(compiled, compiled.vars().map(|var| domains.internal_min(domains.plain(var))))
    }

    pub(crate) fn internal(&self, var: u32) -> i64 {
        self.values[var as usize]
    }

    /// Whether two are different solutions, and not one with other values for its helpers.
    pub(crate) fn differs_from(&self, other: &Solution) -> bool {
        self.compiled
            .vars()
            .any(|var| self.compiled.distinguishes(var) && self.internal(var) != other.internal(var))
    }

    /// Whether a literal about one of the model's own variables is true.
    pub(crate) fn satisfies(&self, lit: Lit) -> bool {
        lit.accepts(self.internal(lit.var))
    }

    /// The value of a variable or a view.
    ///
    /// # Panics
    /// If the variable belongs to another model.
    #[track_caller]
    pub fn value(&self, var: Var) -> i64 {
        let view = self.compiled.variables.expect(var);
        view.external(self.values[view.var as usize])
    }

    /// The values of some variables, in their order. It panics as [`value`](Self::value) does.
    pub fn values(&self, vars: impl IntoIterator<Item: Borrow<Var>>) -> Vec<i64> {
        vars.into_iter().map(|var| self.value(*var.borrow())).collect()
    }

    /// Whether a literal, or a Boolean variable, is true. It panics as [`value`](Self::value) does.
    #[track_caller]
    pub fn holds(&self, literal: impl Into<Literal>) -> bool {
        let literal = literal.into();
        literal.accepts(self.value(literal.var()))
    }
}

impl fmt::Debug for Solution {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let values =
            self.compiled.vars().map(|var| self.compiled.variables.origin(var) + self.values[var as usize]);
        out.debug_tuple("Solution").field(&values.collect::<Vec<_>>()).finish()
    }
}
