//! Absolute value, product, quotient and remainder: tables when small, and bounds otherwise.

mod product;

use super::combinations::each_combination;
use super::constraint::{Constraint, Kind};
use super::{extremum, linear, table};
use crate::compile::Compiler;
use crate::store::Handle;
use crate::table::Table;
use crate::variable::{ModelError, Relation, Var};

/// A function with more combinations of arguments than this is filtered by its bounds.
const MOST_ROWS: u64 = 1024;

type Compiling = Result<(), ModelError>;

/// `result` is the absolute value of `var`.
///
/// ```
/// # use quandary_engine::*;
/// let mut model = Model::new();
/// let (a, b) = (model.var(1..=5), model.var(1..=5));
/// let difference = model.define(a - b);
/// model.post(absolute(difference, 3));
/// assert_eq!(model.solver()?.count(), 4);
/// # Ok::<(), ModelError>(())
/// ```
pub fn absolute(var: impl Into<Var>, result: impl Into<Var>) -> Constraint {
    Constraint::new(Kind::Absolute, [var.into(), result.into()])
}

/// `result` is `a * b`.
///
/// ```
/// # use quandary_engine::*;
/// let mut model = Model::new();
/// let (a, b) = (model.var(2..=1000), model.var(2..=1000));
/// model.post(product(a, b, 391));
/// assert_eq!(model.solver()?.count(), 2);
/// # Ok::<(), ModelError>(())
/// ```
pub fn product(a: impl Into<Var>, b: impl Into<Var>, result: impl Into<Var>) -> Constraint {
    Constraint::new(Kind::Product, [a.into(), b.into(), result.into()])
}

/// `result` is `a / b`, rounded towards zero as in Rust. `b` cannot be 0.
///
/// ```
/// # use quandary_engine::*;
/// let mut model = Model::new();
/// let result = model.var(-9..=9);
/// model.post(quotient(-7, 2, result));
/// assert_eq!(model.solver()?.solve().unwrap().value(result), -3);
/// # Ok::<(), ModelError>(())
/// ```
pub fn quotient(a: impl Into<Var>, b: impl Into<Var>, result: impl Into<Var>) -> Constraint {
    Constraint::new(Kind::Quotient, [a.into(), b.into(), result.into()])
}

/// `result` is `a % b`, which has the sign of `a` as in Rust. `b` cannot be 0.
///
/// ```
/// # use quandary_engine::*;
/// let mut model = Model::new();
/// let eggs = model.var(1..=5000);
/// for (group, left) in [(3, 2), (5, 3), (7, 2)] {
///     model.post(remainder(eggs, group, left));
/// }
/// model.minimise(eggs);
/// assert_eq!(model.solver()?.best().unwrap().value(eggs), 23);
/// # Ok::<(), ModelError>(())
/// ```
pub fn remainder(a: impl Into<Var>, b: impl Into<Var>, result: impl Into<Var>) -> Constraint {
    Constraint::new(Kind::Remainder, [a.into(), b.into(), result.into()])
}

pub(super) fn post_absolute(compiler: &mut Compiler, views: &[Handle]) -> Compiling {
    post_table(compiler, views, |values| values[0].checked_abs()).unwrap_or_else(|| {
        compiler.clause([views[1].at_least(0)]);
        let opposite = negated(compiler, views[0])?;
        extremum::post::<true>(compiler, (views[1], &[views[0], opposite]));
        Ok(())
    })
}

pub(super) fn post_product(compiler: &mut Compiler, views: &[Handle]) -> Compiling {
    post_table(compiler, views, |values| values[0].checked_mul(values[1])).unwrap_or_else(|| {
        product::post(compiler, views[0], views[1], views[2]);
        Ok(())
    })
}

pub(super) fn post_quotient(compiler: &mut Compiler, views: &[Handle]) -> Compiling {
    post_table(compiler, views, |values| values[0].checked_div(values[1])).unwrap_or_else(|| {
        let largest = magnitude(compiler, views[0])?.min(magnitude(compiler, views[1])?);
        let rest = compiler.hidden(-largest..=largest)?;
        post_division(compiler, views[0], views[1], views[2], rest)
    })
}

pub(super) fn post_remainder(compiler: &mut Compiler, views: &[Handle]) -> Compiling {
    let apply = |values: &[i64]| (values[1] != 0).then(|| values[0].wrapping_rem(values[1]));
    post_table(compiler, views, apply).unwrap_or_else(|| {
        let largest = magnitude(compiler, views[0])?;
        let times = compiler.hidden(-largest..=largest)?;
        post_division(compiler, views[0], views[1], times, views[2])
    })
}

/// Posts that the last view is `apply` of the others, as a table, unless that would be large.
fn post_table(
    compiler: &mut Compiler,
    views: &[Handle],
    apply: fn(&[i64]) -> Option<i64>,
) -> Option<Compiling> {
    let (&result, arguments) = views.split_last()?;
    let combinations = arguments.iter().fold(1_u64, |rows, &view| rows.saturating_mul(compiler.size(view)));
    if arguments.iter().any(|view| !view.is_small()) || combinations > MOST_ROWS {
        return None;
    }
    let mut rows = Vec::new();
    let is_square = matches!(arguments, [a, b] if a == b);
    each_combination(compiler, arguments, |values| {
        let value = apply(values)
            .filter(|&value| compiler.contains(result, value) && (!is_square || values[0] == values[1]));
        rows.extend(value.map(|value| [values, &[value]].concat()));
    });
    Some(table::post(compiler, views, &Table::new(views.len(), rows), None))
}

fn magnitude(compiler: &Compiler, view: Handle) -> Result<i64, ModelError> {
    let largest = compiler.min(view).unsigned_abs().max(compiler.max(view).unsigned_abs());
    i64::try_from(largest).map_err(|_| ModelError::overflow())
}

fn negated(compiler: &Compiler, view: Handle) -> Result<Handle, ModelError> {
    magnitude(compiler, view)?;
    let (scale, offset) =
        view.scale.checked_neg().zip(view.offset.checked_neg()).ok_or_else(ModelError::overflow)?;
    Ok(Handle { scale, offset, ..view })
}

/// `a = b * times + rest`, where `rest` has the sign of `a` and is smaller in size than `b`.
fn post_division(compiler: &mut Compiler, a: Handle, b: Handle, times: Handle, rest: Handle) -> Compiling {
    let multiple = compiler.hidden(compiler.min(a).min(0)..=compiler.max(a).max(0))?;
    compiler.clause([b.is_not(0)]);
    product::post(compiler, b, times, multiple);
    linear::post(compiler, &[multiple, rest], &[a], Relation::Is, 0)?;
    for part in [multiple, rest] {
        compiler.clause([a.below(0), part.at_least(0)]);
        compiler.clause([a.above(0), part.at_most(0)]);
    }
    for (sign, size) in [(b.above(0), b), (b.below(0), negated(compiler, b)?)] {
        compiler.when(sign, |compiler| {
            linear::post(compiler, &[size], &[rest], Relation::AtLeast, 1)?;
            linear::post(compiler, &[size, rest], &[], Relation::AtLeast, 1)
        })?;
    }
    Ok(())
}
