//! The arithmetic that verifiers share. Each check fails with the cause.

use super::mark::Mark;

pub(crate) fn require(holds: bool, cause: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(cause.to_owned()) }
}

pub(crate) fn adds_up(values: &[i64], wanted: i64) -> Result<(), String> {
    let total: i64 = values.iter().sum();
    if total == wanted { Ok(()) } else { Err(format!("the sum is {total}, not {wanted}")) }
}

/// No two of a mark's cells have the same value.
pub(crate) fn all_differ(mark: &Mark, values: &[i64]) -> Result<(), String> {
    let mut distinct = values.to_vec();
    distinct.sort_unstable();
    distinct.dedup();
    require(distinct.len() == mark.distinct_cells().len(), "a value appears twice")
}
