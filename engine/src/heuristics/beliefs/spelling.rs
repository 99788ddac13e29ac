//! The messages of a table: a row weighs as its letters do together, and a letter as the rows that spell it.

use super::TEMPER;
use super::odds::{Octet, Odds, bits, bounded, lanes, send, sum};
use crate::constraints::TableUse;
use crate::store::{Domains, is_single, ones};

/// With more columns than this, the product of a row's letters could leave the range of a float.
const MOST_COLUMNS: usize = 32;

/// One value of one letter.
#[derive(Clone, Copy)]
struct Use {
    rows: u64,
    doubt: f32,
}

#[derive(Clone)]
pub(super) struct Spelling {
    row: u32,
    row_doubts: Box<[Octet]>,
    /// For each letter that is open at the root, its variable and where its uses start.
    letters: Vec<(u32, usize)>,
    uses: Vec<Use>,
}

impl Spelling {
    pub fn accepts(table: &TableUse) -> bool {
        table.row.is_small()
            && table.letters.len() <= MOST_COLUMNS
            && table.letters.iter().all(|letter| letter.is_small())
    }

    pub fn new(table: &TableUse, root: &Domains, odds: &Odds) -> Self {
        let (mut letters, mut uses) = (Vec::new(), Vec::new());
        for (column, letter) in
            table.letters.iter().enumerate().filter(|&(_, &letter)| !root.is_fixed(letter))
        {
            letters.push((letter.var, uses.len()));
            let values = 0..=root.internal_max(*letter);
            uses.extend(values.map(|value| Use { rows: table.first_rows_with(column, value), doubt: 1.0 }));
        }
        Spelling { row: table.row.var, row_doubts: odds.of(table.row.var).into(), letters, uses }
    }

    #[inline(always)]
    pub fn update(&mut self, domains: &Domains, odds: &mut Odds) {
        match self.row_doubts.len() {
            _ if is_single(domains.word(self.row)) => {}
            1 => self.update_in::<1>(domains, odds),
            2 => self.update_in::<2>(domains, odds),
            3 | 4 => self.update_in::<4>(domains, odds),
            _ => self.update_in::<8>(domains, odds),
        }
    }

    /// The rows fit in `OCTETS`, which then stay in registers.
    #[inline(always)]
    fn update_in<const OCTETS: usize>(&mut self, domains: &Domains, odds: &mut Odds) {
        let live = domains.word(self.row);
        let open = self
            .letters
            .iter()
            .rfold(0, |open, &(var, _)| open << 1 | u64::from(!is_single(domains.word(var))));
        let mut by_letters = [[0.0; 8]; OCTETS];
        (0..OCTETS).for_each(|byte| by_letters[byte] = bits(live, byte));
        for (var, first) in ones(open).map(|at| self.letters[at]) {
            let (mut factors, odds) = ([[0.0; 8]; OCTETS], odds.of(var).as_flattened());
            for value in ones(domains.word(var)) {
                let Use { rows, doubt } = self.uses[first + value];
                let weight = odds[value] * doubt;
                for (byte, factor) in factors.iter_mut().enumerate() {
                    let spells = bits(rows, byte);
                    *factor = lanes(|at| factor[at] + weight * spells[at]);
                }
            }
            for (product, factor) in by_letters.iter_mut().zip(factors) {
                *product = lanes(|at| product[at] * factor[at]);
            }
        }

        let (mut weights, mut totals, row_odds) = ([[0.0; 8]; OCTETS], [0.0; 8], odds.of_mut(self.row));
        for (((weight, by_letters), odds), doubts) in
            weights.iter_mut().zip(&by_letters).zip(&*row_odds).zip(&self.row_doubts)
        {
            *weight = lanes(|at| by_letters[at] * odds[at] * doubts[at]);
            totals = lanes(|at| totals[at] + weight[at]);
        }
        let total = sum(totals);
        for (byte, ((odds, doubts), by_letters)) in
            row_odds.iter_mut().zip(&mut self.row_doubts).zip(by_letters).enumerate()
        {
            let wanted = lanes(|at| total / by_letters[at] - TEMPER * odds[at] * doubts[at]);
            send(odds, doubts, bits(live, byte), wanted);
        }

        for (var, first) in ones(open).map(|at| self.letters[at]) {
            let odds = odds.of_mut(var).as_flattened_mut();
            for value in ones(domains.word(var)) {
                let (own, mut support) = (&mut self.uses[first + value], [0.0; 8]);
                for (byte, weight) in weights.iter().enumerate() {
                    let spells = bits(own.rows, byte);
                    support = lanes(|at| support[at] + weight[at] * spells[at]);
                }
                let weight = odds[value] * own.doubt;
                own.doubt = bounded(weight * total / sum(support));
                odds[value] = weight / own.doubt;
            }
        }
    }
}
