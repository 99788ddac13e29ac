//! The messages of a table: a row weighs as its values do together, and a value as the rows that have it.

use super::TEMPER;
use super::odds::{Octet, Odds, bits, bounded, lanes, send, sum};
use crate::bits::{is_single, ones};
use crate::store::Domains;
use crate::table::PostedTable;

/// With more columns than this, the product of a row's weights could leave the range of a float.
const MOST_COLUMNS: usize = 32;

/// One value of one variable.
#[derive(Clone, Copy)]
struct Use {
    rows: u64,
    inverse: f32,
}

#[derive(Clone)]
pub(super) struct TableFactor {
    row: u32,
    row_inverses: Box<[Octet]>,
    /// Each variable that is open at the root, and where its uses start.
    vars: Vec<(u32, usize)>,
    uses: Vec<Use>,
}

impl TableFactor {
    pub fn accepts(table: &PostedTable) -> bool {
        table.row.is_small()
            && table.vars.len() <= MOST_COLUMNS
            && table.vars.iter().all(|var| var.is_small())
    }

    pub fn new(table: &PostedTable, root: &Domains, odds: &Odds) -> Self {
        let (mut vars, mut uses) = (Vec::new(), Vec::new());
        for (column, var) in table.vars.iter().enumerate().filter(|&(_, &var)| !root.is_fixed(var)) {
            vars.push((var.var, uses.len()));
            let values = 0..=root.internal_max(*var);
            uses.extend(values.map(|value| Use { rows: table.first_rows_with(column, value), inverse: 1.0 }));
        }
        TableFactor { row: table.row.var, row_inverses: odds.of(table.row.var).into(), vars, uses }
    }

    #[inline(always)]
    pub fn update(&mut self, domains: &Domains, odds: &mut Odds) {
        match self.row_inverses.len() {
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
        let open =
            self.vars.iter().rfold(0, |open, &(var, _)| open << 1 | u64::from(!is_single(domains.word(var))));
        let mut by_values = [[0.0; 8]; OCTETS];
        (0..OCTETS).for_each(|byte| by_values[byte] = bits(live, byte));
        for (var, first) in ones(open).map(|at| self.vars[at]) {
            let (mut factors, odds) = ([[0.0; 8]; OCTETS], odds.of(var).as_flattened());
            for value in ones(domains.word(var)) {
                let Use { rows, inverse } = self.uses[first + value];
                let weight = odds[value] * inverse;
                for (byte, factor) in factors.iter_mut().enumerate() {
                    let spells = bits(rows, byte);
                    *factor = lanes(|at| factor[at] + weight * spells[at]);
                }
            }
            for (product, factor) in by_values.iter_mut().zip(factors) {
                *product = lanes(|at| product[at] * factor[at]);
            }
        }

        let (mut weights, mut totals, row_odds) = ([[0.0; 8]; OCTETS], [0.0; 8], odds.of_mut(self.row));
        for (((weight, by_values), odds), inverses) in
            weights.iter_mut().zip(&by_values).zip(&*row_odds).zip(&self.row_inverses)
        {
            *weight = lanes(|at| by_values[at] * odds[at] * inverses[at]);
            totals = lanes(|at| totals[at] + weight[at]);
        }
        let total = sum(totals);
        for (byte, ((odds, inverses), by_values)) in
            row_odds.iter_mut().zip(&mut self.row_inverses).zip(by_values).enumerate()
        {
            let wanted = lanes(|at| total / by_values[at] - TEMPER * odds[at] * inverses[at]);
            send(odds, inverses, bits(live, byte), wanted);
        }

        for (var, first) in ones(open).map(|at| self.vars[at]) {
            let odds = odds.of_mut(var).as_flattened_mut();
            for value in ones(domains.word(var)) {
                let (own, mut support) = (&mut self.uses[first + value], [0.0; 8]);
                for (byte, weight) in weights.iter().enumerate() {
                    let spells = bits(own.rows, byte);
                    support = lanes(|at| support[at] + weight[at] * spells[at]);
                }
                let weight = odds[value] * own.inverse;
                own.inverse = bounded(weight * total / sum(support));
                odds[value] = weight / own.inverse;
            }
        }
    }
}
