//! Constraints given as lists of rows.

mod compact;
mod reasons;
mod rows;
mod spelling;
mod support;
mod tiny;

use std::borrow::Borrow;
use std::fmt;
use std::sync::Arc;

use indexmap::IndexSet;
use rows::Rows;
pub(crate) use support::TableUse;

use super::linear::post_equal;
use super::predicate;
use crate::compile::Compiler;
use crate::model::{Constraint, ModelError, Structure, Var, collect};
use crate::store::{Form, View};

/// Rows of values, indexed once and shared by every constraint that uses them. Clones are cheap.
///
/// ```
/// # use quandary_engine::*;
/// let beats = Table::new(2, [[0, 2], [1, 0], [2, 1]]);
/// let mut model = Model::new();
/// let hands = model.vars(3, 0..3);
/// for pair in hands.windows(2) {
///     model.post(table(pair, &beats));
/// }
/// assert_eq!(model.solver()?.count(), 3);
/// # Ok::<(), ModelError>(())
/// ```
#[derive(Clone)]
pub struct Table(Result<Arc<Rows>, ModelError>);

impl Table {
    /// A table whose rows each have `arity` values. A row of another length is reported on compiling.
    pub fn new(arity: usize, rows: impl IntoIterator<Item: AsRef<[i64]>>) -> Self {
        Table(Rows::new(arity, rows).map(Arc::new))
    }

    /// Makes the count-based search lean towards rows of greater weight. The solutions stay the same.
    ///
    /// There is one positive weight for each row, and a row without one weighs 1. A row that weighs twice as much
    /// as another counts as two such rows. Large tables are weighed 64 rows at a time, so sort them by weight.
    ///
    /// ```
    /// # use quandary_engine::*;
    /// let words = Table::new(2, [[0, 0], [1, 1]]).weighted([1.0, 1000.0]);
    /// let mut model = Model::new();
    /// let letters = model.vars(2, 0..2);
    /// model.post(table(&letters, &words));
    /// assert_eq!(model.solver()?.solve().unwrap().values(&letters), [1, 1]);
    /// # Ok::<(), ModelError>(())
    /// ```
    #[must_use]
    pub fn weighted(mut self, weights: impl IntoIterator<Item = f64>) -> Self {
        if let Ok(rows) = &mut self.0 {
            Arc::make_mut(rows).weigh(weights);
        }
        self
    }

    fn len(&self) -> usize {
        self.0.as_ref().map_or(0, |rows| rows.count)
    }

    fn rows_for(&self, views: &[View]) -> Result<Arc<Rows>, ModelError> {
        let rows = self.0.clone()?;
        if rows.columns.len() != views.len() {
            let (variables, columns) = (views.len(), rows.columns.len());
            let advice =
                format!("it has {variables} variables but its table has {columns} columns; make them equal");
            return Err(ModelError::bad_argument(advice));
        }
        Ok(rows)
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Table").field("rows", &self.len()).finish()
    }
}

/// The variables spell a row of the table. See [`Table`] for an example.
pub fn table(vars: impl IntoIterator<Item: Borrow<Var>>, rows: &Table) -> Constraint {
    let (allowed, barred) = (rows.clone(), rows.clone());
    Constraint::new("table", collect(vars), move |compiler, views| post(compiler, views, &allowed, None))
        .with_opposite(move |compiler, views| post_forbidden(compiler, views, &barred))
        .with_hidden(1)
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
    Constraint { name: "forbidden", ..!table(vars, rows) }
}

/// The variables spell row number `row` of the table, counting from 0.
///
/// A `row` made by `model.var(0..rows)` costs nothing: its domain is the set of rows that are left.
///
/// ```
/// # use quandary_engine::*;
/// let words = Table::new(2, [[0, 1], [1, 0], [1, 1]]);
/// let mut model = Model::new();
/// let (letters, rows) = (model.vars(3, 0..2), model.vars(2, 0..3));
/// model.post(table_row(&letters[..2], &words, rows[0]));
/// model.post(table_row(&letters[1..], &words, rows[1]));
/// model.post(all_different(&rows));
/// assert_eq!(model.solver()?.count(), 4);
/// # Ok::<(), ModelError>(())
/// ```
pub fn table_row(
    vars: impl IntoIterator<Item: Borrow<Var>>,
    rows: &Table,
    row: impl Into<Var>,
) -> Constraint {
    let (mut scope, count, rows) = (collect(vars), rows.len(), rows.clone());
    scope.push(row.into());
    let recipe = move |compiler: &mut Compiler, views: &[View]| {
        let (letters, row) = views.split_at(views.len() - 1);
        post(compiler, letters, &rows, Some(row[0]))
    };
    Constraint::new("table_row", scope, recipe).with_hidden(1).with_structure(Structure::Rows(count))
}

/// Adds a table, with at most one hidden variable.
pub(super) fn post(
    compiler: &mut Compiler,
    letters: &[View],
    table: &Table,
    row: Option<View>,
) -> Result<(), ModelError> {
    let rows = table.rows_for(letters)?;
    if rows.count == 0 {
        compiler.clause([]);
        return Ok(());
    }
    let is_bitset_of_rows = |row: &View| {
        let words = match &compiler.forms[row.var as usize] {
            Form::Small => 1,
            Form::Bits(bits) => bits.words as usize,
            Form::Interval(_) => 0,
        };
        (row.scale, row.offset, words) == (1, 0, rows.words)
            && compiler.max(*row) < rows.count as i64
            && letters.iter().all(|letter| letter.var != row.var)
    };
    let live = match row.filter(is_bitset_of_rows) {
        Some(row) => row,
        None => compiler.hidden_rows(rows.count)?,
    };
    if let Some(row) = row.filter(|&row| row != live) {
        post_equal(compiler, row, live);
    }
    compact::post(compiler, TableUse { letters: letters.into(), row: live, rows });
    Ok(())
}

fn post_forbidden(compiler: &mut Compiler, views: &[View], table: &Table) -> Result<(), ModelError> {
    let rows = table.rows_for(views)?;
    let barred: IndexSet<Vec<i64>> = (0..rows.count).map(|row| rows.row(row)).collect();
    if let Some(allowed) = predicate::tabulate(compiler, views, |values| !barred.contains(values)) {
        return post(compiler, views, &allowed, None);
    }
    for row in &barred {
        compiler.clause(views.iter().zip(row).map(|(view, &value)| view.is_not(value)));
    }
    Ok(())
}
