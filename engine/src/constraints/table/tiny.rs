//! A table of at most 64 rows over a few values, which is quicker to go through whole than to update.

use super::reasons::{ROWS_DIED, VALUES_DIED};
use crate::bits::ones;
use crate::propagator::{Narrowing, Propagator, Reason, Scope};
use crate::store::{Domains, Event, Lit, Narrowed};
use crate::table::PostedTable;

/// For each internal value of a variable, the rows that have it.
#[derive(Clone)]
struct Supports<const VALUES: usize> {
    var: u32,
    supports: [u64; VALUES],
}

#[derive(Clone)]
pub(super) struct Tiny<const VALUES: usize> {
    columns: Box<[Supports<VALUES>]>,
    table: PostedTable,
}

impl<const VALUES: usize> Tiny<VALUES> {
    pub fn accepts(table: &PostedTable, domains: &Domains) -> bool {
        table.row.is_small()
            && table.vars.len() <= 64
            && table.vars.iter().all(|var| var.is_word() && domains.word(var.var) >> VALUES == 0)
    }

    pub fn new(table: PostedTable) -> Self {
        let columns = table.vars.iter().enumerate().map(|(column, var)| {
            let supports = std::array::from_fn(|value| table.first_rows_with(column, value as i64));
            Supports { var: var.var, supports }
        });
        Tiny { columns: columns.collect(), table }
    }

    #[inline(always)]
    fn filter(&self, domains: &mut Narrowing) -> Narrowed {
        let spelled = self.columns.iter().fold(!0, |rows, column| {
            let word = domains.word(column.var);
            rows & (0..VALUES)
                .fold(0, |union, at| union | column.supports[at] & (word >> at & 1).wrapping_neg())
        });
        domains.imply(Lit::within(self.table.row.var, spelled), ROWS_DIED)?;
        let live = domains.word(self.table.row.var);
        let unsupported = |column: &Supports<VALUES>| {
            (0..VALUES).fold(0, |mask, at| mask | u64::from(column.supports[at] & live == 0) << at)
        };
        let losers = self.columns.iter().rfold(0, |losers, column| {
            losers << 1 | u64::from(domains.word(column.var) & unsupported(column) != 0)
        });
        for at in ones(losers) {
            let column = &self.columns[at];
            domains.imply(Lit::within(column.var, !unsupported(column)), at * 4 + VALUES_DIED)?;
        }
        Ok(())
    }
}

impl<const VALUES: usize> Propagator for Tiny<VALUES> {
    type Handles = ();

    fn attach(&self, scope: &mut Scope) {
        scope.wake_on(&self.table.vars, Event::Domain);
        scope.wake_on(&[self.table.row], Event::Domain);
        scope.set_idempotent();
    }

    #[inline(always)]
    fn propagate(&self, _: &(), domains: &mut Narrowing) -> Narrowed {
        domains.with_bit_instructions(
            #[inline(always)]
            |domains| self.filter(domains),
        )
    }

    fn explain(&self, _: &(), reason: &mut Reason) {
        self.table.explain(reason);
    }
}
