//! Why a table dropped rows or values, in terms of its variables wherever they can say it.

use crate::bits::{bits_from, ones, shift_down};
use crate::propagator::Reason;
use crate::store::{Lit, Op, Past};
use crate::table::PostedTable;

/// A hint is a column times 4, plus one of these.
pub(super) const ROWS_DIED: usize = 0;
pub(super) const VALUES_DIED: usize = 1;
pub(super) const NOT_IN_COLUMN: usize = 2;

impl PostedTable {
    /// Adds reasons why none of these rows was live.
    fn explain_dead(&self, mut dead: Vec<u64>, past: Past, reason: &mut Vec<Lit>) {
        let PostedTable { vars, row, rows } = self;
        dead.iter_mut().zip(past.root().bitset(row.var).0).for_each(|(word, at_root)| *word &= at_root);
        let mut busy: Vec<usize> = (0..dead.len()).filter(|&at| dead[at] != 0).collect();
        for (column, &var) in rows.columns.iter().zip(vars.iter()) {
            // Takes the rows that have this code off the list, if there are any and `is_gone` agrees.
            let mut accounts_for = |code: usize, is_gone: &dyn Fn() -> bool| {
                let support = rows.support(column, code);
                let is_cause = busy.iter().any(|&at| dead[at] & support[at] != 0) && is_gone();
                if is_cause {
                    busy.retain(|&at| {
                        dead[at] &= !support[at];
                        dead[at] != 0
                    });
                }
                is_cause
            };
            if column.is_narrow && var.is_word() {
                let gone = !past.window(var, column.values[0]) & !bits_from(column.values.len() as i64);
                let blamed = ones(gone)
                    .fold(0, |blamed, code| blamed | u64::from(accounts_for(code, &|| true)) << code);
                reason.push(Lit::within(
                    var.var,
                    !shift_down(blamed, var.offset.saturating_sub(column.values[0])),
                ));
                continue;
            }
            let (min, start) = (past.min(var), reason.len());
            let is_fixed = min == past.max(var);
            for (code, &value) in column.values.iter().enumerate() {
                if accounts_for(code, &|| if is_fixed { value != min } else { !past.contains(var, value) }) {
                    // One literal says all that a fixed variable has lost.
                    reason.truncate(if is_fixed { start } else { reason.len() });
                    reason.push(if is_fixed { var.is(min) } else { var.is_not(value) });
                }
            }
        }
        reason.extend(
            busy.iter().flat_map(|&at| ones(dead[at]).map(move |bit| row.is_not((at * 64 + bit) as i64))),
        );
    }

    pub(super) fn explain(&self, reason: &mut Reason) {
        let (PostedTable { vars, row, rows }, lit, hint) = (self, reason.lit(), reason.hint());
        let ((past, reason), at) = (reason.split(), hint / 4);
        let (column, var) = (&rows.columns[at], vars[at]);
        match hint % 4 {
            NOT_IN_COLUMN if column.is_narrow || lit.op == Op::IsNot => {}
            NOT_IN_COLUMN => past.describe(var.var, reason),
            ROWS_DIED if row.is_small() => self.explain_dead(vec![!lit.data], past, reason),
            ROWS_DIED if lit == Lit::FALSE => self.explain_dead(vec![!0; rows.words], past, reason),
            ROWS_DIED => {
                // `lit` holds a word of dropped rows, but not which word: cite the variable's losses as a whole.
                past.describe(var.var, reason);
            }
            _ => {
                let mut dead = vec![0; rows.words];
                for (code, &value) in column.values.iter().enumerate() {
                    if var.is_refused_by(lit, value) {
                        dead.iter_mut()
                            .zip(rows.support(column, code))
                            .for_each(|(word, support)| *word |= support);
                    }
                }
                if row.is_small() {
                    reason.push(Lit::within(row.var, !dead[0]));
                } else {
                    self.explain_dead(dead, past, reason);
                }
            }
        }
    }
}
