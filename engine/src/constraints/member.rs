//! A variable that lies in a constant set.

use super::constraint::{Constraint, Kind};
use crate::compile::Compiler;
use crate::store::Handle;
use crate::variable::{Domain, Var};

/// A gap in a set is ruled out value by value up to this size, and by its ends beyond.
const WIDEST_LISTED_GAP: u64 = 8;

/// The variable takes one of these values.
///
/// ```
/// # use quandary_engine::*;
/// let mut model = Model::new();
/// let (day, is_open) = (model.var(1..=7), model.bool());
/// model.post(member(day, [1, 3, 5]).iff(is_open));
/// assert_eq!(model.solver()?.assume([is_open.is(0)]).count(), 4);
/// # Ok::<(), ModelError>(())
/// ```
pub fn member(var: impl Into<Var>, values: impl Into<Domain>) -> Constraint {
    Constraint::new(Kind::Member(values.into()), [var.into()])
}

/// Requires that the view has none of these values.
pub(super) fn post_outside(compiler: &mut Compiler, view: Handle, barred: &Domain) {
    for &(low, high) in barred.runs() {
        if high.abs_diff(low) < WIDEST_LISTED_GAP {
            (low..=high).for_each(|value| compiler.clause([view.is_not(value)]));
        } else {
            let below = (low > compiler.min(view)).then(|| view.below(low));
            let above = (high < compiler.max(view)).then(|| view.above(high));
            compiler.clause(below.into_iter().chain(above));
        }
    }
}
