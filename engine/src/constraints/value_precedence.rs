//! Values that first appear in a given order, which breaks the symmetry between them.

use std::borrow::Borrow;

use super::constraint::{Constraint, Kind};
use crate::compile::Compiler;
use crate::store::Handle;
use crate::variable::{ModelError, Var, collect};

/// No variable takes one of the `values` unless an earlier variable takes the one before it in that list.
///
/// ```
/// # use quandary_engine::*;
/// let mut model = Model::new();
/// let teams = model.vars(4, 1..=4);
/// model.post(value_precede_chain(1..=4, &teams));
/// assert_eq!(model.solver()?.count(), 15);
/// # Ok::<(), ModelError>(())
/// ```
pub fn value_precede_chain(
    values: impl IntoIterator<Item = i64>,
    vars: impl IntoIterator<Item: Borrow<Var>>,
) -> Constraint {
    Constraint::new(Kind::ValuePrecedence(values.into_iter().collect()), collect(vars))
}

/// After each variable, a hidden one says how many of the values have appeared. Clauses tie its bounds to the last's.
pub(super) fn post(compiler: &mut Compiler, views: &[Handle], values: &[i64]) -> Result<(), ModelError> {
    let mut before = Handle::constant(0);
    for (position, view) in views.iter().enumerate() {
        let after = compiler.hidden(0..=values.len().min(position + 1) as i64)?;
        for (rank, &value) in (0..).zip(values) {
            compiler.clause([view.is_not(value), before.at_least(rank)]);
            if rank <= position as i64 {
                compiler.clause([view.is_not(value), after.above(rank)]);
                compiler.clause([before.at_most(rank), after.above(rank)]);
                compiler.clause([after.at_most(rank), before.at_least(rank)]);
                compiler.clause([after.at_most(rank), before.above(rank), view.is(value)]);
            }
        }
        before = after;
    }
    Ok(())
}
