//! Which constraints mention which variables, for heuristics and the textbook propagation levels.

use std::ops::Range;
use std::sync::Arc;

use smallvec::SmallVec;

use super::likeness::UnlikeGroup;
use crate::store::{Cause, Handle};
use crate::table::PostedTable;

/// What one posted constraint became.
#[derive(Clone, Debug)]
pub(crate) struct ConstraintInfo {
    /// Its variables, each once.
    pub scope: Box<[u32]>,
    pub propagators: Range<usize>,
    pub clauses: Range<usize>,
    /// The hidden variables that it made.
    pub hidden: Range<u32>,
    /// Whether it is among the tables or the groups.
    pub is_announced: bool,
}

/// How many variables may take a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Occurrences {
    /// The value.
    pub value: i64,
    /// The fewest variables that may take it.
    pub least: usize,
    /// The most.
    pub most: usize,
}

/// A group of variables in which each value is counted, as the heuristics see it.
pub(crate) struct CountedGroup {
    pub views: Box<[Handle]>,
    /// The values that have limits, ascending. Without a list, the variables all differ.
    pub limits: Option<Arc<[Occurrences]>>,
}

impl CountedGroup {
    /// The fewest and the most uses of a value. The variables have this many `values` between them.
    pub fn limits_of(&self, value: i64, values: usize) -> (usize, usize) {
        let Some(limits) = &self.limits else { return (usize::from(values == self.views.len()), 1) };
        let found = limits.binary_search_by_key(&value, |limit| limit.value);
        found.map_or((0, usize::MAX), |at| (limits[at].least, limits[at].most))
    }
}

/// One column of one table.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Column {
    pub table: u32,
    pub at: u32,
    /// The table's row variable.
    pub row: u32,
}

pub(crate) struct Network {
    pub constraints: Vec<ConstraintInfo>,
    /// For each variable, the constraints that mention it, ascending.
    pub constraints_of: Vec<SmallVec<[u32; 4]>>,
    pub tables: Vec<PostedTable>,
    pub groups: Vec<CountedGroup>,
    #[cfg_attr(not(feature = "optimisation"), expect(dead_code))]
    pub unlike: Vec<UnlikeGroup>,
    /// For each variable, where it stands in tables. Empty if there are no tables.
    pub columns_of: Vec<SmallVec<[Column; 2]>>,
    /// Each table's row variable and position, ascending.
    rows: Vec<(u32, usize)>,
}

impl Network {
    pub(super) fn new(
        constraints: Vec<ConstraintInfo>,
        tables: Vec<PostedTable>,
        (groups, unlike): (Vec<CountedGroup>, Vec<UnlikeGroup>),
        variables: usize,
    ) -> Self {
        let mut constraints_of = vec![SmallVec::new(); variables];
        for (index, constraint) in constraints.iter().enumerate() {
            constraint.scope.iter().for_each(|&var| constraints_of[var as usize].push(index as u32));
        }
        let mut columns_of = vec![SmallVec::new(); if tables.is_empty() { 0 } else { variables }];
        for (index, table) in tables.iter().enumerate() {
            for (column, var) in table.vars.iter().enumerate() {
                columns_of[var.var as usize].push(Column {
                    table: index as u32,
                    at: column as u32,
                    row: table.row.var,
                });
            }
        }
        let mut rows: Vec<_> = tables.iter().map(|table| table.row.var).zip(0..).collect();
        rows.sort_unstable();
        Network { constraints, constraints_of, tables, groups, unlike, columns_of, rows }
    }

    /// The first table whose row is this variable.
    pub fn table_with_row(&self, var: u32) -> Option<&PostedTable> {
        let &(row, table) = self.rows.get(self.rows.partition_point(|&(row, _)| row < var))?;
        (row == var).then(|| &self.tables[table])
    }

    /// The constraint that a propagator or a clause of the model belongs to.
    pub fn constraint_behind(&self, cause: Cause) -> Option<usize> {
        let index = match cause {
            Cause::Propagator(propagator) | Cause::Rows(propagator) => self
                .constraints
                .partition_point(|constraint| constraint.propagators.end <= propagator as usize),
            Cause::Clause(clause) => {
                self.constraints.partition_point(|constraint| constraint.clauses.end <= clause as usize)
            }
            _ => return None,
        };
        (index < self.constraints.len()).then_some(index)
    }

    #[inline(always)]
    pub fn columns(&self, var: u32) -> &[Column] {
        self.columns_of.get(var as usize).map_or(&[], |columns| columns)
    }
}
