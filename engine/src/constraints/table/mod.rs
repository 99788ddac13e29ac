//! Constraints given as lists of rows.

mod compact;
mod reasons;
mod tiny;

use std::borrow::Borrow;

use indexmap::IndexSet;

use super::combinations::tabulate;
use super::constraint::{Constraint, Kind};
use super::linear::post_equal;
use crate::compile::Compiler;
use crate::store::{Form, Handle};
use crate::table::{PostedTable, Table};
use crate::variable::{ModelError, Var, collect};

/// The variables spell a row of the table. See [`Table`] for an example.
pub fn table(vars: impl IntoIterator<Item: Borrow<Var>>, rows: &Table) -> Constraint {
    Constraint::new(Kind::Table(rows.clone()), collect(vars))
}

/// The variables spell no row of the table.
///
/// ```
/// # use quandary_engine::*;
/// let mut model = Model::new();
/// let pair = model.vars(2, 0..3);
/// model.post(forbidden(&pair, &Table::new(2, [[0, 0], [2, 1]])));
/// assert_eq!(model.solver()?.count(), 7);
/// # Ok::<(), ModelError>(())
/// ```
pub fn forbidden(vars: impl IntoIterator<Item: Borrow<Var>>, rows: &Table) -> Constraint {
    !table(vars, rows)
}

/// The variables spell row number `row` of the table, counting from 0.
///
/// A `row` made by `model.var(0..rows)` costs nothing: its domain is the set of rows that are left.
///
/// ```
/// # use quandary_engine::*;
/// let words = Table::new(2, [[0, 1], [1, 0], [1, 1]]);
/// let mut model = Model::new();
/// let (vars, rows) = (model.vars(3, 0..2), model.vars(2, 0..3));
/// model.post(table_row(&vars[..2], &words, rows[0]));
/// model.post(table_row(&vars[1..], &words, rows[1]));
/// model.post(all_different(&rows));
/// assert_eq!(model.solver()?.count(), 4);
/// # Ok::<(), ModelError>(())
/// ```
pub fn table_row(
    vars: impl IntoIterator<Item: Borrow<Var>>,
    rows: &Table,
    row: impl Into<Var>,
) -> Constraint {
    Constraint::new(Kind::TableRow(rows.clone()), [collect(vars), vec![row.into()]].concat())
}

/// Adds a table, with at most one hidden variable.
pub(super) fn post(
    compiler: &mut Compiler,
    vars: &[Handle],
    table: &Table,
    row: Option<Handle>,
) -> Result<(), ModelError> {
    let rows = table.rows_for(vars)?;
    if rows.count == 0 {
        compiler.clause([]);
        return Ok(());
    }
    let is_bitset_of_rows = |row: &Handle| {
        let words = match &compiler.forms[row.var as usize] {
            Form::Small => 1,
            Form::Bits(bits) => bits.words as usize,
            Form::Interval(_) => 0,
        };
        (row.scale, row.offset, words) == (1, 0, rows.words)
            && compiler.max(*row) < rows.count as i64
            && vars.iter().all(|var| var.var != row.var)
    };
    let live = match row.filter(is_bitset_of_rows) {
        Some(row) => row,
        None => compiler.hidden_rows(rows.count)?,
    };
    if let Some(row) = row.filter(|&row| row != live) {
        post_equal(compiler, row, live);
    }
    compact::post(compiler, PostedTable { vars: vars.into(), row: live, rows });
    Ok(())
}

pub(super) fn post_forbidden(
    compiler: &mut Compiler,
    views: &[Handle],
    table: &Table,
) -> Result<(), ModelError> {
    let rows = table.rows_for(views)?;
    let barred: IndexSet<Vec<i64>> = (0..rows.count).map(|row| rows.row(row)).collect();
    if let Some(allowed) = tabulate(compiler, views, |values| !barred.contains(values)) {
        return post(compiler, views, &allowed, None);
    }
    for row in &barred {
        compiler.clause(views.iter().zip(row).map(|(view, &value)| view.is_not(value)));
    }
    Ok(())
}
