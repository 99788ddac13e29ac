//! All-different, but for some values that any number of variables may take. There is a propagator for each variable.

use std::borrow::Borrow;
use std::sync::Arc;

use super::repeated;
use crate::compile::Compiler;
use crate::constraints::constraint::{Constraint, Kind};
use crate::constraints::member;
use crate::propagator::{Narrowing, Propagator, Scope};
use crate::store::{Event, Handle, Narrowed, Priority};
use crate::variable::{Domain, Var, collect};

/// No two of the variables are equal, unless their value is among the `exempt`.
///
/// ```
/// # use quandary_engine::*;
/// let mut model = Model::new();
/// let desks = model.vars(3, 0..=2);
/// model.post(all_different_except(&desks, [0]));
/// assert_eq!(model.solver()?.count(), 13);
/// # Ok::<(), ModelError>(())
/// ```
pub fn all_different_except(
    vars: impl IntoIterator<Item: Borrow<Var>>,
    exempt: impl Into<Domain>,
) -> Constraint {
    Constraint::new(Kind::AllDifferentExcept(exempt.into()), collect(vars))
}

#[derive(Clone)]
struct Except {
    shared: Arc<(Box<[Handle]>, Domain)>,
    own: usize,
}

pub(in crate::constraints) fn post_except(compiler: &mut Compiler, views: &[Handle], exempt: &Domain) {
    for view in repeated(views) {
        member::post_outside(compiler, view, &exempt.complement());
    }
    let shared = Arc::new((Box::from(views), exempt.clone()));
    (0..views.len()).for_each(|own| compiler.add(Except { shared: shared.clone(), own }));
}

impl Propagator for Except {
    type Handles = ();

    fn attach(&self, scope: &mut Scope) {
        scope.wake_on(&[self.shared.0[self.own]], Event::Fixed);
        scope.set_priority(Priority::High);
        scope.set_idempotent();
    }

    fn propagate(&self, _: &(), domains: &mut Narrowing) -> Narrowed {
        let (views, exempt) = &*self.shared;
        let Some(value) = domains.value(views[self.own]).filter(|&value| !exempt.contains(value)) else {
            return Ok(());
        };
        let hint = domains.note(|_, reason| reason.push(views[self.own].is(value)));
        (0..views.len())
            .filter(|&at| at != self.own)
            .try_for_each(|at| domains.imply(views[at].is_not(value), hint))
    }
}
