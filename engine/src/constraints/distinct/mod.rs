//! All-different, and the choice among its filters.

mod bounds;
mod places;
mod quota;
mod word;

use std::borrow::Borrow;

pub(super) use quota::post_quotas;

use super::CountedGroup;
use super::matching::{self, Bounded};
use crate::compile::Compiler;
use crate::model::{Constraint, Domain, Structure, Var, collect};
use crate::store::{Domains, View};

/// Domain consistency follows the values of the variables that have at most this many.
const MOST_VALUES_MATCHED: u64 = 4096;

/// How much [`all_different_with`] deduces. Each level includes those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Strength {
    /// A fixed value leaves the other variables. If every value must be used, one with a single place goes there.
    #[default]
    Value,
    /// Variables that fill a range of values push the bounds of the others out of it.
    Bounds,
    /// Every value that no solution of the constraint uses is removed.
    Domain,
}

/// No two of the variables are equal.
///
/// ```
/// # use quandary_engine::*;
/// let mut model = Model::new();
/// let queens = model.vars(8, 0..8);
/// model.post(all_different(&queens));
/// model.post(all_different(queens.iter().zip(0..).map(|(&q, i)| q + i)));
/// model.post(all_different(queens.iter().zip(0..).map(|(&q, i)| q - i)));
/// assert_eq!(model.solver()?.count(), 92);
/// # Ok::<(), ModelError>(())
/// ```
pub fn all_different(vars: impl IntoIterator<Item: Borrow<Var>>) -> Constraint {
    all_different_with(vars, Strength::Value)
}

/// [`all_different`], with more deduction at a greater cost.
///
/// ```
/// # use quandary_engine::*;
/// let mut model = Model::new();
/// let mut pigeons = model.vars(20, 1..=19);
/// pigeons.push(model.var(1..=100));
/// model.post(all_different_with(&pigeons, Strength::Bounds));
/// let mut solver = model.solver()?;
/// assert_eq!((solver.count(), solver.stats().decisions), (0, 0));
/// # Ok::<(), ModelError>(())
/// ```
pub fn all_different_with(vars: impl IntoIterator<Item: Borrow<Var>>, strength: Strength) -> Constraint {
    let constraint = Constraint::new("all_different", collect(vars), move |compiler, views| {
        compiler.announce_group(CountedGroup { views: views.into(), limits: None });
        post(compiler, views, strength);
        Ok(())
    });
    constraint.with_structure(if strength == Strength::Value {
        Structure::Distinct
    } else {
        Structure::Other
    })
}

pub(super) fn post(compiler: &mut Compiler, views: &[View], strength: Strength) {
    if views.len() < 2 {
        return;
    }
    if let Some(start) = common_window(compiler, views).filter(|_| views.len() <= 64) {
        word::post(compiler, views, start);
    } else {
        post_quotas(compiler, views, None);
        places::post(compiler, views);
    }
    let strength = if compiler.is_strong { Strength::Domain } else { strength };
    let is_modest = |view: &View| compiler.size(view.var) <= MOST_VALUES_MATCHED;
    let has_wide = !views.iter().all(is_modest);
    if strength == Strength::Domain && views.len() > 2 {
        let values: Domain =
            views.iter().copied().filter(is_modest).flat_map(|view| compiler.values(view)).collect();
        let values = values.runs().iter().flat_map(|run| run.0..=run.1);
        matching::post(compiler, views, values.map(|value| Bounded { value, least: 0, most: 1 }).collect());
    }
    if strength == Strength::Bounds || strength == Strength::Domain && has_wide {
        bounds::post(compiler, views);
    }
}

/// The least value of the views, if each is one word and all fit in the 64 values from there.
pub(crate) fn common_window(domains: &Domains, views: &[View]) -> Option<i64> {
    let start = views.iter().map(|view| view.offset).min()?;
    views.iter().all(|&view| view.is_word() && domains.max(view).abs_diff(start) < 64).then_some(start)
}
