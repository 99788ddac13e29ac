//! All-different, and the choice among its propagators.

mod bounds;
mod elimination;
mod except;
mod hidden_singles;
mod masks;

use std::borrow::Borrow;

use indexmap::IndexSet;

pub(super) use elimination::post_elimination;
pub use except::all_different_except;
pub(super) use except::post_except;

use super::constraint::{Constraint, Kind};
use super::matching;
use crate::compile::{Compiler, CountedGroup, Occurrences};
use crate::consistency::Consistency;
use crate::store::{Domains, Handle};
use crate::variable::{Domain, Var, collect};

/// Domain consistency follows the values of the variables that have at most this many.
const MOST_VALUES_MATCHED: u64 = 4096;

/// No two of the variables are equal.
///
/// A fixed value leaves the other variables. If every value must be used, one with a single place goes there.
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
    all_different_with(vars, Consistency::Forward)
}

/// [`all_different`], with more deduction at a greater cost.
///
/// ```
/// # use quandary_engine::*;
/// let mut model = Model::new();
/// let mut pigeons = model.vars(20, 1..=19);
/// pigeons.push(model.var(1..=100));
/// model.post(all_different_with(&pigeons, Consistency::Bounds));
/// let mut solver = model.solver()?;
/// assert_eq!((solver.count(), solver.stats().decisions), (0, 0));
/// # Ok::<(), ModelError>(())
/// ```
pub fn all_different_with(
    vars: impl IntoIterator<Item: Borrow<Var>>,
    consistency: Consistency,
) -> Constraint {
    Constraint::new(Kind::AllDifferent(consistency), collect(vars))
}

/// Posts a constraint that says nothing else, so that the heuristics may count on its values.
pub(super) fn post_group(compiler: &mut Compiler, views: &[Handle], consistency: Consistency) {
    compiler.announce_group(CountedGroup { views: views.into(), limits: None });
    post(compiler, views, consistency);
}

pub(super) fn post(compiler: &mut Compiler, views: &[Handle], consistency: Consistency) {
    if views.len() < 2 {
        return;
    } else if views.iter().any(|view| !view.is_small()) && repeated(views).next().is_some() {
        compiler.clause([]);
    }
    if let Some(start) = common_window(compiler, views).filter(|_| views.len() <= 64) {
        masks::post(compiler, views, start);
    } else {
        post_elimination(compiler, views, None);
        hidden_singles::post(compiler, views);
    }
    let consistency = if compiler.is_strong { Consistency::Domain } else { consistency };
    let is_modest = |view: &Handle| compiler.size(*view) <= MOST_VALUES_MATCHED;
    let has_wide = !views.iter().all(is_modest);
    if consistency == Consistency::Domain && views.len() > 2 {
        let values: Domain =
            views.iter().copied().filter(is_modest).flat_map(|view| compiler.values(view)).collect();
        let limits = values.values().map(|value| Occurrences { value, least: 0, most: 1 });
        matching::post(compiler, views, &Vec::from_iter(limits));
    }
    if consistency == Consistency::Bounds || consistency == Consistency::Domain && has_wide {
        bounds::post(compiler, views);
    }
}

/// Each view that has come before. A search would refute its differing from itself one value at a time.
fn repeated(views: &[Handle]) -> impl Iterator<Item = Handle> {
    let mut seen = IndexSet::new();
    views.iter().copied().filter(move |view| !seen.insert((view.var, view.scale, view.offset)))
}

/// The least value of the views, if each is one word and all fit in the 64 values from there.
pub(crate) fn common_window(domains: &Domains, views: &[Handle]) -> Option<i64> {
    let start = views.iter().map(|view| view.offset).min()?;
    views.iter().all(|&view| view.is_word() && domains.max(view).abs_diff(start) < 64).then_some(start)
}
