//! A table as posted, and the counts of its live rows that guide the count-based search.

use std::sync::Arc;

use indexmap::IndexSet;

use super::rows::Rows;
use crate::bits::ones;
use crate::processor::with_bit_instructions;
use crate::store::{Domains, Handle};

/// With at most this many live rows, going through them beats intersecting bitsets.
pub(crate) const MOST_ROWS_SCANNED: u64 = 48;

#[derive(Clone)]
pub(crate) struct PostedTable {
    pub vars: Arc<[Handle]>,
    /// The variable whose domain is the set of live rows.
    pub row: Handle,
    pub rows: Arc<Rows>,
}

impl PostedTable {
    /// The total weight of the live rows that give a column's variable this internal value.
    pub fn support(&self, domains: &Domains, column: usize, internal: i64) -> f64 {
        let (rows, value) = (&*self.rows, self.vars[column].external(internal));
        let Some(code) = rows.columns[column].code(value) else { return 0.0 };
        let (support, (words, index)) =
            (rows.support(&rows.columns[column], code), domains.bitset(self.row.var));
        let common = index.iter().map(|&at| (at as usize, words[at as usize] & support[at as usize]));
        if rows.weights.is_empty() {
            return with_bit_instructions(
                #[inline(always)]
                || common.fold(0, |count, (_, word)| count + word.count_ones()),
            )
            .into();
        }
        // Whole multiples of a small unit add up to the same total in any order.
        let units = |weight: f32| (f64::from(weight) * 1024.0).ceil();
        if domains.size(self.row) <= 8 * MOST_ROWS_SCANNED {
            common.flat_map(|(at, word)| ones(word).map(move |bit| units(rows.weights[at * 64 + bit]))).sum()
        } else {
            common.map(|(at, word)| f64::from(word.count_ones()) * units(rows.word_weights[at])).sum()
        }
    }

    /// Those of the first 64 rows that give a column's variable this internal value.
    pub fn first_rows_with(&self, column: usize, internal: i64) -> u64 {
        let (value, column) = (self.vars[column].external(internal), &self.rows.columns[column]);
        column.code(value).map_or(0, |code| self.rows.support(column, code)[0])
    }

    /// Whether the variables settle the row.
    pub fn has_distinct_rows(&self) -> bool {
        (0..self.rows.count).map(|row| self.rows.row(row)).collect::<IndexSet<_>>().len() == self.rows.count
    }
}
