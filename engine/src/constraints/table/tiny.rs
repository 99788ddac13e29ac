//! A table of at most 64 rows over a few values, which is quicker to go through whole than to update.

use super::reasons::{ROWS_DIED, VALUES_DIED};
use super::support::TableUse;
use crate::filter::Filter;
use crate::processor::with_bit_instructions;
use crate::store::{Domains, Lit, Narrowed, Past, Store, ones};

/// For each internal value of a letter, the rows that have it.
#[derive(Clone)]
struct Letter<const VALUES: usize> {
    var: u32,
    supports: [u64; VALUES],
}

#[derive(Clone)]
pub(super) struct Tiny<const VALUES: usize> {
    letters: Box<[Letter<VALUES>]>,
    table: TableUse,
}

impl<const VALUES: usize> Tiny<VALUES> {
    pub fn accepts(table: &TableUse, domains: &Domains) -> bool {
        table.row.is_small()
            && table.letters.len() <= 64
            && table.letters.iter().all(|letter| letter.is_word() && domains.word(letter.var) >> VALUES == 0)
    }

    pub fn new(table: TableUse) -> Self {
        let letters = table.letters.iter().enumerate().map(|(column, letter)| {
            let supports = std::array::from_fn(|value| table.first_rows_with(column, value as i64));
            Letter { var: letter.var, supports }
        });
        Tiny { letters: letters.collect(), table }
    }

    #[inline(always)]
    fn filter(&self, store: &mut Store) -> Narrowed {
        let spelled = self.letters.iter().fold(!0, |rows, letter| {
            let word = store.word(letter.var);
            rows & (0..VALUES)
                .fold(0, |union, at| union | letter.supports[at] & (word >> at & 1).wrapping_neg())
        });
        store.imply(Lit::within(self.table.row.var, spelled), ROWS_DIED)?;
        let live = store.word(self.table.row.var);
        let unsupported = |letter: &Letter<VALUES>| {
            (0..VALUES).fold(0, |mask, at| mask | u64::from(letter.supports[at] & live == 0) << at)
        };
        let losers = self.letters.iter().rfold(0, |losers, letter| {
            losers << 1 | u64::from(store.word(letter.var) & unsupported(letter) != 0)
        });
        for at in ones(losers) {
            let letter = &self.letters[at];
            store.imply(Lit::within(letter.var, !unsupported(letter)), at as u64 * 4 + VALUES_DIED)?;
        }
        Ok(())
    }
}

impl<const VALUES: usize> Filter for Tiny<VALUES> {
    fn propagate(&mut self, store: &mut Store) -> Narrowed {
        with_bit_instructions(
            #[inline(always)]
            || self.filter(store),
        )
    }

    fn explain(&mut self, lit: Lit, hint: u64, past: Past, reason: &mut Vec<Lit>) {
        self.table.explain(lit, hint, past, reason);
    }
}
