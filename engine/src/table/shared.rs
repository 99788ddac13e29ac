//! A table as a model holds it.

use std::fmt;
use std::sync::Arc;

use super::rows::Rows;
use crate::store::Handle;
use crate::variable::ModelError;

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

    /// A table of small values, row after row. It is much quicker to make than one from [`new`](Self::new).
    pub fn from_bytes(arity: usize, bytes: Vec<u8>) -> Self {
        Table(Rows::from_bytes(arity, bytes).map(Arc::new))
    }

    /// Gives each row a score, for [`Search::good_solutions`](crate::Search::good_solutions) to raise, and
    /// [weights](Self::weighted) to match. The rows must come best first.
    #[must_use]
    pub fn scored(self, scores: &[i32]) -> Self {
        Table(self.0.and_then(|mut rows| Arc::make_mut(&mut rows).score(scores).map(|()| rows)))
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
    /// let vars = model.vars(2, 0..2);
    /// model.post(table(&vars, &words));
    /// assert_eq!(model.solver()?.solve().unwrap().values(&vars), [1, 1]);
    /// # Ok::<(), ModelError>(())
    /// ```
    #[must_use]
    pub fn weighted(mut self, weights: impl IntoIterator<Item = f64>) -> Self {
        if let Ok(rows) = &mut self.0 {
            Arc::make_mut(rows).weigh(weights);
        }
        self
    }

    /// The rows, in their order. A table that was given a row of the wrong length has none.
    pub fn rows(&self) -> impl Iterator<Item = Vec<i64>> + '_ {
        self.0.iter().flat_map(|rows| (0..rows.count).map(|row| rows.row(row)))
    }

    pub(crate) fn len(&self) -> usize {
        self.0.as_ref().map_or(0, |rows| rows.count)
    }

    pub(crate) fn rows_for(&self, views: &[Handle]) -> Result<Arc<Rows>, ModelError> {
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
