//! A closure as a constraint, for a few variables.

use std::borrow::Borrow;
use std::sync::Arc;

use indexmap::IndexSet;

use super::combinations::{each_combination, tabulate};
use super::constraint::{Constraint, Kind, Test};
use super::table;
use crate::compile::Compiler;
use crate::propagator::{Narrowing, Propagator, Reason, Scope};
use crate::store::{Event, Handle, Narrowed, Priority};
use crate::variable::{ModelError, Var, collect};

/// The closure accepts the variables' values. It must give the same answer each time that it is asked.
///
/// With up to 4,096 combinations of values it becomes a table. With more, it waits until that few are left.
///
/// ```
/// # use quandary_engine::*;
/// let mut model = Model::new();
/// let sides = model.vars(3, 1..=15);
/// model.post(predicate(&sides, |s| s[0] < s[1] && s[0] * s[0] + s[1] * s[1] == s[2] * s[2]));
/// assert_eq!(model.solver()?.count(), 4);
/// # Ok::<(), ModelError>(())
/// ```
pub fn predicate(
    vars: impl IntoIterator<Item: Borrow<Var>>,
    test: impl Fn(&[i64]) -> bool + Send + Sync + 'static,
) -> Constraint {
    Constraint::new(Kind::Predicate(Test(Arc::new(test))), collect(vars))
}

/// Requires that the test gives the answer `wanted`.
pub(super) fn post(
    compiler: &mut Compiler,
    views: &[Handle],
    test: &Test,
    wanted: bool,
) -> Result<(), ModelError> {
    if let Some(allowed) = tabulate(compiler, views, |values| test.accepts(values) == wanted) {
        return table::post(compiler, views, &allowed, None);
    }
    compiler.add(GenerateAndTest { views: views.into(), test: test.clone(), wanted });
    Ok(())
}

#[derive(Clone)]
struct GenerateAndTest {
    views: Box<[Handle]>,
    test: Test,
    wanted: bool,
}

impl Propagator for GenerateAndTest {
    type Handles = ();

    fn attach(&self, scope: &mut Scope) {
        scope.wake_on(&self.views, Event::Domain);
        scope.set_priority(Priority::Low);
        scope.set_idempotent();
    }

    fn propagate(&self, _: &(), domains: &mut Narrowing) -> Narrowed {
        let mut supported = IndexSet::new();
        let is_tried = each_combination(domains, &self.views, |values| {
            if self.test.accepts(values) == self.wanted {
                supported.extend(values.iter().copied().enumerate());
            }
        });
        for (at, &view) in self.views.iter().enumerate().filter(|_| is_tried) {
            let gone: Vec<i64> =
                domains.values(view).filter(|&value| !supported.contains(&(at, value))).collect();
            gone.into_iter().try_for_each(|value| domains.imply(view.is_not(value), at))?;
        }
        Ok(())
    }

    fn explain(&self, _: &(), reason: &mut Reason) {
        let own = reason.hint();
        self.views.iter().enumerate().filter(|&(at, _)| at != own).for_each(|(_, &view)| reason.blame(view));
    }
}
