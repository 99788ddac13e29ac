//! Bounds on how often each value is taken.

use std::borrow::Borrow;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::constraint::{Constraint, Kind};
use super::distinct::post_elimination;
use super::matching;
use crate::compile::{Compiler, CountedGroup, Occurrences};
use crate::store::Handle;
use crate::variable::{Mistake, ModelError, Var, collect};

/// Each listed value is taken by a number of the variables that lies in its range. Other values are free.
///
/// Over the row variables of [`table_row`](crate::table_row), this counts each row's uses across tables.
///
/// ```
/// # use quandary_engine::*;
/// let mut model = Model::new();
/// let shifts = model.vars(4, 0..3);
/// model.post(cardinality(&shifts, [(0, 2..=2), (1, 1..=4)]));
/// assert_eq!(model.solver()?.count(), 18);
/// # Ok::<(), ModelError>(())
/// ```
pub fn cardinality(
    vars: impl IntoIterator<Item: Borrow<Var>>,
    uses: impl IntoIterator<Item = (i64, RangeInclusive<usize>)>,
) -> Constraint {
    let limits = uses.into_iter().map(|(value, times)| Occurrences {
        value,
        least: *times.start(),
        most: *times.end(),
    });
    let mut limits: Vec<Occurrences> = limits.collect();
    limits.sort_by_cached_key(|limit| limit.value);
    limits.dedup_by(|next, kept| {
        let is_repeat = next.value == kept.value;
        if is_repeat {
            (kept.least, kept.most) = (kept.least.max(next.least), kept.most.min(next.most));
        }
        is_repeat
    });
    Constraint::new(Kind::Cardinality(limits.into()), collect(vars))
}

pub(super) fn post(
    compiler: &mut Compiler,
    views: &[Handle],
    limits: &Arc<[Occurrences]>,
) -> Result<(), ModelError> {
    if limits.iter().any(|limit| limit.least > limit.most.min(views.len())) {
        compiler.clause([]);
        return Ok(());
    }
    compiler.announce_group(CountedGroup { views: views.into(), limits: Some(limits.clone()) });
    if matching::post_incremental(compiler, views, limits) {
        return Ok(());
    }
    post_elimination(compiler, views, Some(limits.clone()));
    if matching::post(compiler, views, limits) {
        return Ok(());
    }
    // Without the matching, the least counts must follow from the greatest.
    let is_listed = |value| limits.binary_search_by_key(&value, |limit| limit.value).is_ok();
    // There may be thousands of variables and of values, so a run of listed values is judged by its ends.
    let is_one_run = limits.windows(2).all(|pair| pair[0].value + 1 == pair[1].value);
    let has_only_listed = |&view| match is_one_run {
        true => is_listed(compiler.min(view)) && is_listed(compiler.max(view)),
        false => compiler.values(view).all(is_listed),
    };
    let is_exact = limits.iter().all(|limit| limit.least == limit.most)
        && limits.iter().map(|limit| limit.most).sum::<usize>() == views.len()
        && views.iter().all(has_only_listed);
    if is_exact || limits.iter().all(|limit| limit.least == 0) {
        return Ok(());
    }
    Err(ModelError::new(Mistake::TooLarge, "it has too many variables and values; split it, or use `count`"))
}
