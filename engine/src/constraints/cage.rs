//! Distinct values with a given sum, filtered by the combinations of values that make it.

use std::borrow::Borrow;
use std::sync::Arc;

use super::constraint::{Constraint, Kind};
use super::distinct::{self, common_window};
use super::linear;
use crate::bits::{is_single, ones, shift_down};
use crate::compile::Compiler;
use crate::consistency::Consistency;
use crate::propagator::{Narrowing, Propagator, Reason, Scope};
use crate::store::{Domains, Event, Handle, Lit, Narrowed};
use crate::variable::{ModelError, Relation, Var, collect};

/// Combinations are listed only from at most this many values.
const MOST_VALUES: u32 = 16;

/// The variables differ, and add up to `total`: a killer Sudoku's cage, or a run of Kakuro.
///
/// ```
/// # use quandary_engine::*;
/// let mut model = Model::new();
/// let cage = model.vars(3, 1..=9);
/// model.post(distinct_sum(&cage, 23));
/// assert_eq!(model.solver()?.count(), 6);
/// # Ok::<(), ModelError>(())
/// ```
pub fn distinct_sum(vars: impl IntoIterator<Item: Borrow<Var>>, total: impl Into<Var>) -> Constraint {
    Constraint::new(Kind::DistinctSum, [collect(vars), vec![total.into()]].concat())
}

pub(super) fn post(compiler: &mut Compiler, (total, cells): (Handle, &[Handle])) -> Result<(), ModelError> {
    distinct::post(compiler, cells, Consistency::Forward);
    match combinations(compiler, cells, total) {
        Some((start, combinations)) => post_combinations(compiler, cells, start, combinations),
        None => linear::post(compiler, cells, &[total], Relation::Is, 0),
    }
}

/// The value of bit 0, and each set of values that makes the total, if they are few enough to list.
fn combinations(domains: &Domains, cells: &[Handle], total: Handle) -> Option<(i64, Vec<u64>)> {
    let start = common_window(domains, cells).filter(|_| cells.len() > 2)?;
    let values = cells.iter().fold(0, |values, &cell| values | domains.window(cell, start));
    let total = i128::from(domains.value(total)?) - i128::from(start) * cells.len() as i128;
    let total = usize::try_from(total).ok().filter(|_| values.count_ones() <= MOST_VALUES)?;
    let combinations = sets_with_sum(values, cells.len(), total);
    (combinations.len() <= 64).then_some((start, combinations))
}

fn post_combinations(
    compiler: &mut Compiler,
    cells: &[Handle],
    start: i64,
    combinations: Vec<u64>,
) -> Result<(), ModelError> {
    let Some(greatest) = combinations.iter().map(|combination| combination.ilog2()).max() else {
        compiler.clause([]);
        return Ok(());
    };
    let choice = compiler.hidden_rows(combinations.len())?;
    let meeting =
        |values: u64| combinations.iter().rfold(0, |mask, next| mask << 1 | u64::from(next & values != 0));
    let nibble = |at: u32| std::array::from_fn(|values| meeting((values as u64) << (4 * at)));
    let meeting = (0..=greatest / 4).map(nibble).collect();
    compiler.add(Cage { cells: cells.into(), start, choice, meeting, combinations: combinations.into() });
    Ok(())
}

/// The sets of `count` of these positions whose sum is `total`.
pub(crate) fn sets_with_sum(positions: u64, count: usize, total: usize) -> Vec<u64> {
    let mut sets = Vec::new();
    combine(0, positions, count, total, &mut sets);
    sets
}

/// Lists each way to add `count` of the `free` positions to `chosen`, so that those added sum to `total`.
fn combine(chosen: u64, free: u64, count: usize, total: usize, out: &mut Vec<u64>) {
    if count == 0 {
        return out.extend((total == 0).then_some(chosen));
    }
    for at in ones(free).take_while(|at| at * count <= total) {
        combine(chosen | 1 << at, free & !1 << at, count - 1, total - at, out);
    }
}

#[derive(Clone)]
struct Cage {
    cells: Box<[Handle]>,
    /// The value of bit 0 in a combination.
    start: i64,
    /// A hidden variable over the combinations, which gives learning something short to cite.
    choice: Handle,
    combinations: Arc<[u64]>,
    /// For each four values and each set of them, the combinations that have a value of the set.
    meeting: Arc<[[u64; 16]]>,
}

/// A hint is a rule, a cell and a value, a byte each.
const COMBINATIONS_DIED: usize = 0;
const VALUES_DIED: usize = 1;
const ONE_PLACE: usize = 2;

impl Cage {
    #[inline]
    fn values(&self, word: u64, cell: Handle) -> u64 {
        word << (cell.offset - self.start)
    }

    /// The combinations that have one of these values.
    #[inline(always)]
    fn meeting(&self, values: u64) -> u64 {
        (0..)
            .zip(&*self.meeting)
            .fold(0, |found, (at, table)| found | table[values.wrapping_shr(4 * at) as usize % 16])
    }

    fn avoids(&self, cell: Handle, values: u64) -> Lit {
        Lit::within(cell.var, !shift_down(values, cell.offset - self.start))
    }

    /// The literal that the combination has none of these values, or with `all`, that it has them all.
    fn choice_by(&self, values: u64, all: bool) -> Lit {
        let fits = |combination: u64| combination & values == if all { values } else { 0 };
        Lit::within(
            self.choice.var,
            self.combinations.iter().rfold(0, |mask, &next| mask << 1 | u64::from(fits(next))),
        )
    }
}

impl Propagator for Cage {
    type Handles = ();

    fn attach(&self, scope: &mut Scope) {
        scope.wake_on(&self.cells, Event::Domain);
        scope.wake_on(&[self.choice], Event::Domain);
    }

    fn propagate(&self, _: &(), domains: &mut Narrowing) -> Narrowed {
        let (mut once, mut twice, mut fixed, mut alive) = (0, 0, 0, !0);
        for &cell in &self.cells {
            let own = self.values(domains.word(cell.var), cell);
            (once, twice) = (once | own, twice | once & own);
            fixed |= own * u64::from(is_single(own));
            alive &= self.meeting(own);
        }
        let dead = domains.word(self.choice.var) & (!alive | self.meeting(!once));
        domains.imply(Lit::within(self.choice.var, !dead), COMBINATIONS_DIED)?;
        let (mut possible, mut required) = (0, !0);
        for combination in ones(domains.word(self.choice.var)).map(|at| self.combinations[at]) {
            (possible, required) = (possible | combination, required & combination);
        }
        let single_places = required & !twice & !fixed;
        if once & !possible == 0 && single_places == 0 {
            return Ok(());
        }
        for (at, &cell) in self.cells.iter().enumerate() {
            domains.imply(self.avoids(cell, once & !possible), VALUES_DIED | at << 8)?;
            if let Some(value) = ones(self.values(domains.word(cell.var), cell) & single_places).next() {
                domains.imply(!self.avoids(cell, 1 << value), ONE_PLACE | at << 8 | value << 16)?;
            }
        }
        Ok(())
    }

    fn explain(&self, _: &(), reason: &mut Reason) {
        let (lit, [rule, at, value, ..]) = (reason.lit(), reason.hint().to_le_bytes().map(usize::from));
        match rule {
            VALUES_DIED => reason.cite(self.choice_by(self.values(!lit.data, self.cells[at]), false)),
            ONE_PLACE => {
                let others = self.cells.iter().enumerate().filter(|&(other, _)| other != at);
                reason.cite_all(others.map(|(_, &cell)| self.avoids(cell, 1 << value)));
                reason.cite(self.choice_by(1 << value, true));
            }
            _ => {
                let had: smallvec::SmallVec<[u64; 16]> =
                    self.cells.iter().map(|&cell| self.values(reason.word(cell.var), cell)).collect();
                let (anywhere, mut homeless) = (had.iter().fold(0, |union, own| union | own), 0);
                for combination in ones(!lit.data).map(|at| self.combinations[at]) {
                    match had.iter().position(|own| own & combination == 0) {
                        _ if combination & homeless != 0 => {}
                        Some(at) => reason.cite(self.avoids(self.cells[at], combination)),
                        None => homeless |= 1 << (combination & !anywhere).trailing_zeros(),
                    }
                }
                reason.cite_all(self.cells.iter().map(|&cell| self.avoids(cell, homeless)));
            }
        }
    }
}
