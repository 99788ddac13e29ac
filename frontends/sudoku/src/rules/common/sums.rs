//! Sums of cells. Where some of the cells must differ, a sum says more than its bounds do.

use quandary_engine::{Constraint, Linear, Table, Var, distinct_sum, sum, table};

use super::encoder::Encoder;

/// With more digits than this, the ways to make a total are too many to list.
const MOST_DIGITS: i64 = 16;
/// A run of cells is tabulated with its total up to this length.
const LONGEST_TABLE: usize = 3;

impl Encoder<'_> {
    /// The cells add up to a total.
    pub(crate) fn adds_up(&mut self, cells: &[usize], total: i64) -> Constraint {
        match &self.runs(cells)[..] {
            [run] if run.len() > 1 => self.implied.push(distinct_sum(self.vars(run), total)),
            runs if runs.len() < cells.len() => {
                let parts = self.by_runs(cells);
                self.implied.push(parts.equals(total));
            }
            _ => {}
        }
        sum(self.vars(cells)).equals(total)
    }

    /// Each set of cells has the same sum.
    pub(crate) fn balance(&mut self, sets: &[&[usize]]) -> Vec<Constraint> {
        let Some(shortest) = (0..sets.len()).min_by_key(|&at| sets[at].len()) else { return Vec::new() };
        let total = match sets[shortest] {
            &[cell] => self.cells[cell],
            cells => self.model.var(self.least * cells.len() as i64..=self.greatest * cells.len() as i64),
        };
        let mut constraints = Vec::new();
        for (_, &set) in sets.iter().enumerate().filter(|&(at, set)| at != shortest || set.len() > 1) {
            constraints.push(sum(self.vars(set)).equals(total));
            match &self.runs(set)[..] {
                [run] if run.len() > 1 => self.imply_total(run, total),
                runs if runs.len() < set.len() => {
                    let parts = self.by_runs(set);
                    self.implied.push(parts.equals(total));
                }
                _ => {}
            }
        }
        constraints
    }

    /// The cells in runs, the longest first, within each of which all differ.
    pub(crate) fn runs(&self, cells: &[usize]) -> Vec<Vec<usize>> {
        if self.greatest > MOST_DIGITS || cells.len() > 4 * MOST_DIGITS as usize {
            return cells.iter().map(|&cell| vec![cell]).collect();
        }
        let (mut left, mut runs) = (cells.to_vec(), Vec::new());
        while !left.is_empty() {
            let from = |first: usize| {
                (0..left.len()).fold(vec![first], |mut run, at| {
                    run.extend(run.iter().all(|&own| self.differ(left[own], left[at])).then_some(at));
                    run
                })
            };
            let mut run = (0..left.len()).rev().map(from).max_by_key(Vec::len).unwrap_or_default();
            run.sort_unstable();
            runs.push(run.into_iter().rev().map(|at| left.remove(at)).collect());
        }
        runs
    }

    /// The sum of some cells, with a variable for the total of each run.
    pub(crate) fn by_runs(&mut self, cells: &[usize]) -> Linear {
        let runs = self.runs(cells);
        let total_of = |run: Vec<usize>| {
            let (length, spread) = (run.len() as i64, (run.len() * (run.len() - 1) / 2) as i64);
            let totals = self.least * length + spread
                ..=(self.greatest * length - spread).max(self.least * length + spread);
            let total = if let [cell] = run[..] { return self.cells[cell] } else { self.model.var(totals) };
            self.imply_total(&run, total);
            total
        };
        sum(runs.into_iter().map(total_of))
    }

    /// Implies that two or more cells which differ make a total.
    fn imply_total(&mut self, run: &[usize], total: Var) {
        let (cells, digits) = (self.vars(run), self.digits());
        if run.len() > LONGEST_TABLE {
            let (length, spread) = (run.len() as i64, (run.len() * (run.len() - 1) / 2) as i64);
            let (used, meanings) = self.used_digits(&cells);
            let by_digits = sum(digits.zip(&used).map(|(digit, &is_used)| is_used * digit)).equals(total);
            let bounds = [
                total.at_least(self.least * length + spread),
                total.at_most(self.greatest * length - spread),
            ];
            let sums = [sum(cells).equals(total), sum(used).equals(length), by_digits];
            return self.implied.extend(meanings.into_iter().chain(bounds).chain(sums));
        }
        let ways = self.shared_table(format!("{} that differ", run.len()), &|| {
            let longer = |rows: Vec<Vec<i64>>, _| {
                let with_each = |row: &Vec<i64>| {
                    Vec::from_iter(
                        digits
                            .clone()
                            .filter(|digit| !row.contains(digit))
                            .map(|digit| [&row[..], &[digit]].concat()),
                    )
                };
                rows.iter().flat_map(with_each).collect()
            };
            let rows = run.iter().fold(vec![Vec::new()], longer);
            Table::new(run.len() + 1, rows.into_iter().map(|row| [&row[..], &[row.iter().sum()]].concat()))
        });
        self.implied.push(table([cells, vec![total]].concat(), &ways));
    }
}
