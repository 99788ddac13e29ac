//! Reasoning across sums. Now and then a hard search solves the linear relaxation of its model at the root, and adds
//! the rows up with the multipliers of the dual solution. The one sum that results gives the relaxation's bound or
//! its refutation, and goes on to prune by reduced costs.
//!
//! Floating point only suggests the multipliers. They are rounded, and the sum is made in integers, so it is implied
//! by the model whatever they were.

mod rows;
mod simplex;

use std::time::Duration;

use indexmap::IndexMap;
use rows::{Column, Rows};
use simplex::Verdict;

use crate::compile::{Cut, Space, Term};
use crate::model::Model;
use crate::store::{Domains, Handle};

/// The search must have worked this much for each constraint before the rows are even listed.
const WORK_PER_CONSTRAINT: u64 = 500;
/// It works this many times as much before the next try.
const GROWTH: u64 = 6;
const MOST_ROWS: usize = 20_000;
const MOST_CLAUSES: usize = 3000;
/// The simplex method has no limit but time, so it is stopped this soon for the search's own limits to be checked,
/// and started again with twice as long. What it finds counts only within a number of iterations, and so repeats.
const FIRST_PAUSE: Duration = Duration::from_millis(40);
/// The magnitude that the terms of the sum may have in all.
const ROOM: f64 = (1_u64 << 58) as f64;

#[derive(Default)]
pub(super) struct Relaxation {
    /// The work at which the next try is due.
    due: u64,
    pauses: u32,
    is_elastic: bool,
}

impl Relaxation {
    pub fn is_due(&self, model: &Model, work: u64, first: u64) -> bool {
        work >= self.due.max(first).max(first.min(WORK_PER_CONSTRAINT) * model.constraints().len() as u64)
    }

    /// Gives a space that is settled at its root a new cut, or is still due.
    pub fn advance(&mut self, model: &Model, space: &mut Space, work: u64) {
        let rows = Rows::new(model, &space.compiled, &space.store, MOST_CLAUSES);
        let (count, size) = (rows.rows.len() as u64, (rows.rows.len() + rows.columns.len()) as u64);
        if rows.rows.len() > MOST_ROWS || count < 2 {
            return self.due = u64::MAX;
        } else if work < count * size * 2 {
            return self.due = count * size * 2;
        }
        let objective = space.compiled.objective.and_then(|objective| {
            let sign = if objective.is_maximised == (objective.var.scale > 0) { -1.0 } else { 1.0 };
            Some((rows.columns.get_index_of(&Column::Value(objective.var.var))?, sign))
        });
        self.is_elastic |= objective.is_none();
        let limits = (100 + work / size, FIRST_PAUSE * 2_u32.saturating_pow(self.pauses));
        let cut = match simplex::solve(&rows, objective, self.is_elastic, limits) {
            Verdict::OutOfTime => return self.pauses += 1,
            Verdict::Infeasible if !self.is_elastic => return self.is_elastic = true,
            Verdict::Multipliers(multipliers) => add_up(&rows, &multipliers, &space.store),
            Verdict::Infeasible | Verdict::GaveUp => None,
        };
        let growth = if cut.is_some() && objective.is_some() { GROWTH } else { GROWTH * GROWTH };
        *self = Relaxation { due: work.saturating_mul(growth), ..Relaxation::default() };
        cut.into_iter().for_each(|cut| space.set_cut(cut));
    }
}

/// The sum of the rows, each times about its multiplier, unless that is one row or none.
fn add_up(rows: &Rows, multipliers: &[f64], root: &Domains) -> Option<Cut> {
    let used = rows.rows.iter().zip(multipliers.iter().copied());
    let used = used.filter(|&(row, multiplier)| {
        multiplier.is_finite() && (multiplier > 0.0 || row.is_equation && multiplier < 0.0)
    });
    let reach = |&(column, weight): &(usize, i128)| {
        let (min, max) = rows.bounds(rows.columns[column]);
        (weight.abs() * min.abs().max(max.abs())) as f64
    };
    let magnitude: f64 = used
        .clone()
        .map(|(row, multiplier)| {
            multiplier.abs() * (row.terms.iter().map(reach).sum::<f64>() + row.most.abs() as f64)
        })
        .sum();
    (used.clone().count() > 1 && magnitude.is_normal()).then_some(())?;
    let (mut weights, mut most) = (vec![0_i128; rows.columns.len()], 0);
    for (row, multiplier) in used {
        let factor = (multiplier / magnitude * ROOM) as i128;
        row.terms.iter().for_each(|&(column, weight)| weights[column] += factor * weight);
        most += factor * row.most;
    }
    let (mut listed, mut terms) = (IndexMap::<u32, Box<[i64]>>::new(), Vec::new());
    for (&column, weight) in
        rows.columns.iter().zip(weights).filter(|own| own.1 != 0).map(|own| (own.0, own.1 as i64))
    {
        let (Column::Value(var) | Column::Is(var, _)) = column;
        if !root.plain(var).is_small() {
            terms.push(Term::Linear(Handle { scale: weight, ..root.plain(var) }));
            continue;
        }
        let costs =
            listed.entry(var).or_insert_with(|| vec![0; root.max(root.plain(var)) as usize + 1].into());
        match column {
            Column::Value(_) => (0..).zip(costs).for_each(|(value, cost)| *cost += weight * value),
            Column::Is(_, value) => costs[value] += weight,
        }
    }
    terms.extend(listed.into_iter().map(|(var, costs)| Term::Listed(var, costs)));
    Some(Cut { terms, most: most as i64 })
}
