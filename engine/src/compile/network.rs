//! Which constraints mention which variables, for heuristics and the textbook propagation levels.

use std::ops::Range;

use smallvec::SmallVec;

use crate::constraints::{CountedGroup, TableUse};
use crate::store::Cause;

/// What one posted constraint became.
#[derive(Clone, Debug)]
pub(crate) struct Part {
    /// Its variables, each once.
    pub scope: Box<[u32]>,
    pub filters: Range<usize>,
    pub clauses: Range<usize>,
    /// Whether it is among the tables or the groups.
    pub is_announced: bool,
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
    pub parts: Vec<Part>,
    /// For each variable, the parts that mention it, ascending.
    pub parts_of: Vec<SmallVec<[u32; 4]>>,
    pub tables: Vec<TableUse>,
    pub groups: Vec<CountedGroup>,
    /// For each variable, where it stands in tables. Empty if there are no tables.
    pub columns_of: Vec<SmallVec<[Column; 2]>>,
    /// Each table's row variable and position, ascending.
    rows: Vec<(u32, usize)>,
}

impl Network {
    pub(super) fn new(
        parts: Vec<Part>,
        tables: Vec<TableUse>,
        groups: Vec<CountedGroup>,
        variables: usize,
    ) -> Self {
        let mut parts_of = vec![SmallVec::new(); variables];
        for (index, part) in parts.iter().enumerate() {
            part.scope.iter().for_each(|&var| parts_of[var as usize].push(index as u32));
        }
        let mut columns_of = vec![SmallVec::new(); if tables.is_empty() { 0 } else { variables }];
        for (index, table) in tables.iter().enumerate() {
            for (column, letter) in table.letters.iter().enumerate() {
                columns_of[letter.var as usize].push(Column {
                    table: index as u32,
                    at: column as u32,
                    row: table.row.var,
                });
            }
        }
        let mut rows: Vec<_> = tables.iter().map(|table| table.row.var).zip(0..).collect();
        rows.sort_unstable();
        Network { parts, parts_of, tables, groups, columns_of, rows }
    }

    /// The first table whose row is this variable.
    pub fn table_with_row(&self, var: u32) -> Option<&TableUse> {
        let &(row, table) = self.rows.get(self.rows.partition_point(|&(row, _)| row < var))?;
        (row == var).then(|| &self.tables[table])
    }

    /// The part that a filter or a clause of the model belongs to.
    pub fn part_behind(&self, cause: Cause) -> Option<usize> {
        let index = match cause {
            Cause::Filter(filter) => self.parts.partition_point(|part| part.filters.end <= filter as usize),
            Cause::Clause(clause) => self.parts.partition_point(|part| part.clauses.end <= clause as usize),
            _ => return None,
        };
        (index < self.parts.len()).then_some(index)
    }

    #[inline(always)]
    pub fn columns(&self, var: u32) -> &[Column] {
        self.columns_of.get(var as usize).map_or(&[], |columns| columns)
    }
}
