//! Why a table dropped rows or values, in terms of its variables wherever they can say it.

use smallvec::{SmallVec, smallvec};

use crate::bits::{bit, ones};
use crate::propagator::Reason;
use crate::store::{Handle, Lit, Op, Past};
use crate::table::PostedTable;

/// A hint is a column times 4, plus one of these.
pub(super) const ROWS_DIED: usize = 0;
pub(super) const VALUES_DIED: usize = 1;
pub(super) const NOT_IN_COLUMN: usize = 2;

type Words = SmallVec<[u64; 16]>;

impl PostedTable {
    /// Adds reasons why none of these rows was live. The first that is left is blamed on its first value that had
    /// gone, which accounts for all rows with that value.
    fn explain_dead(&self, mut dead: Words, past: Past, reason: &mut Vec<Lit>) {
        let PostedTable { vars, row, rows } = self;
        dead.iter_mut().zip(past.root().bitset(row.var).0).for_each(|(word, at_root)| *word &= at_root);
        // A small variable's values as they were, and those of them that are blamed.
        let word_of = |var: &Handle| (if var.is_small() { past.word(var.var) } else { 0 }, 0);
        let mut small: SmallVec<[(u64, u64); 16]> = vars.iter().map(word_of).collect();
        for word in 0..dead.len() {
            while let Some(first) = ones(dead[word]).next().map(|at| word * 64 + at) {
                let is_gone = |&at: &usize| match (vars[at], rows.cell(first, at)) {
                    (var, value) if var.is_small() => small[at].0 & var.internal(value).map_or(0, bit) == 0,
                    (var, value) => !past.contains(var, value),
                };
                dead[word] &= dead[word] - 1;
                let Some(at) = (0..vars.len()).find(is_gone) else {
                    reason.push(row.is_not(first as i64));
                    continue;
                };
                let (var, column, value) = (vars[at], &rows.columns[at], rows.cell(first, at));
                let support = |value| column.code(value).map(|code| &rows.support(column, code)[word..]);
                let fixed = (!var.is_small()).then(|| past.min(var)).filter(|&min| min == past.max(var));
                // One literal says all that a large variable has lost, once it is fixed.
                let (support, flip) = (support(fixed.unwrap_or(value)), if fixed.is_some() { 0 } else { !0 });
                let rest = dead[word..].iter_mut().enumerate();
                rest.for_each(|(at, word)| *word &= support.map_or(0, |support| support[at]) ^ flip);
                match fixed {
                    Some(value) => reason.push(var.is(value)),
                    None if var.is_small() => small[at].1 |= var.internal(value).map_or(0, bit),
                    None => reason.push(var.is_not(value)),
                }
            }
        }
        let blamed = vars.iter().zip(small).filter(|(_, (_, blamed))| *blamed != 0);
        reason.extend(blamed.map(|(var, (_, blamed))| Lit::within(var.var, !blamed)));
    }

    pub(super) fn explain(&self, reason: &mut Reason) {
        let (PostedTable { vars, row, rows }, lit, hint) = (self, reason.lit(), reason.hint());
        let ((past, reason), at) = (reason.split(), hint / 4);
        let (column, var) = (&rows.columns[at], vars[at]);
        match hint % 4 {
            NOT_IN_COLUMN if column.is_narrow || lit.op == Op::IsNot => {}
            NOT_IN_COLUMN => past.describe(var.var, reason),
            ROWS_DIED if row.is_small() => self.explain_dead(smallvec![!lit.data], past, reason),
            ROWS_DIED if lit == Lit::FALSE => self.explain_dead(smallvec![!0; rows.words], past, reason),
            ROWS_DIED => {
                // `lit` holds a word of dropped rows, but not which word: cite the variable's losses as a whole.
                past.describe(var.var, reason);
            }
            _ => {
                let mut dead: Words = smallvec![0; rows.words];
                let codes = match lit.op {
                    Op::IsNot => column.code(var.external(lit.value())).map_or(0..0, |code| code..code + 1),
                    _ => 0..column.values.len(),
                };
                for (code, value) in codes.map(|code| (code, column.values[code])) {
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
