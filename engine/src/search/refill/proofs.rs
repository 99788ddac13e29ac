//! Which rows of one table occur in some solution. Most differ from a known solution only near that table.

use std::ops::ControlFlow;

use super::{ATTEMPTS, Refilled, Refiller};
use crate::limits::StopCause;
use crate::solution::Solution;

/// The failures that the first search of the whole model may take for one row. Each further one gets four times as many.
const FIRST_FAILURES: u64 = 200;

/// Visits a solution for each row of a table that has one, the better scores first, and of equals those that are
/// quicker to prove. `known` is any solution.
pub(crate) fn each_supported_value(
    refiller: &mut Refiller<'_>,
    (table, mut known): (usize, Solution),
    visit: &mut dyn FnMut(&Solution) -> ControlFlow<()>,
) -> Result<(), StopCause> {
    let (row, rows) = (refiller.row(table), refiller.compiled.network.tables[table].rows.clone());
    let live = Vec::from_iter(refiller.tree.store().values(row));
    let level =
        |value: i64| rows.levels.as_ref().map(|levels| levels.partition_point(|own| own.1 <= value as usize));
    for tied in live.chunk_by(|&a, &b| level(a) == level(b)) {
        let mut waiting = tied.to_vec();
        // Each round is for the rows that the last left open.
        for round in 0.. {
            for value in std::mem::take(&mut waiting) {
                let wanted = [row.is(value)];
                let mut refilled = Refilled::Open;
                if let Some(&(count, failures)) =
                    ATTEMPTS.get(2 + round).filter(|_| refiller.open.contains(&table))
                {
                    let freed = refiller.around(table, count);
                    refilled = refiller.refill(&known, &freed, &wanted, failures)?;
                }
                if !matches!(refilled, Refilled::Solved(_)) {
                    let failures = FIRST_FAILURES.saturating_mul(4_u64.saturating_pow(round as u32));
                    refilled = refiller.solve(&wanted, failures)?;
                }
                match refilled {
                    Refilled::Solved(solution) if visit(&solution).is_break() => return Ok(()),
                    Refilled::Solved(solution) => known = solution,
                    Refilled::Impossible => {}
                    Refilled::Open => waiting.push(value),
                }
            }
            if waiting.is_empty() {
                break;
            }
        }
    }
    Ok(())
}
