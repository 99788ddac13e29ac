//! The linear program of some rows, as `microlp` solves it.

use std::time::Duration;

use microlp::{ComparisonOp, OptimizationDirection, Problem};

use super::rows::Rows;

pub(super) enum Verdict {
    /// How much of each row shows the bound, or that there is no solution.
    Multipliers(Vec<f64>),
    Infeasible,
    /// It was interrupted, within its iterations.
    OutOfTime,
    GaveUp,
}

/// Minimises a column times a sign or, if `is_elastic`, by how much the rows are broken in all.
pub(super) fn solve(
    rows: &Rows,
    objective: Option<(usize, f64)>,
    is_elastic: bool,
    (iterations, time): (u64, Duration),
) -> Verdict {
    let mut problem = Problem::new(OptimizationDirection::Minimize);
    let columns = Vec::from_iter(rows.columns.iter().enumerate().map(|(at, &column)| {
        let (cost, (min, max)) = (objective.filter(|own| own.0 == at && !is_elastic), rows.bounds(column));
        problem.add_var(cost.map_or(0.0, |own| own.1), (min as f64, max as f64))
    }));
    for row in &rows.rows {
        let mut terms = Vec::from_iter(row.terms.iter().map(|&(at, weight)| (columns[at], weight as f64)));
        let slacks = [-1.0, 1.0].into_iter().take(usize::from(is_elastic) << usize::from(row.is_equation));
        terms.extend(slacks.map(|sign| (problem.add_var(1.0, (0.0, f64::INFINITY)), sign)));
        problem.add_constraint(
            terms,
            if row.is_equation { ComparisonOp::Eq } else { ComparisonOp::Le },
            row.most as f64,
        );
    }
    problem.set_time_limit(time);
    match problem.solve() {
        Err(microlp::Error::Infeasible) => Verdict::Infeasible,
        Ok(outcome) if outcome.stats().lp_iterations <= iterations => {
            let duals =
                outcome.solution().filter(|_| outcome.is_optimal()).and_then(|solution| solution.duals());
            duals.map_or(Verdict::OutOfTime, |duals| {
                Verdict::Multipliers(duals.iter().map(|dual| -dual).collect())
            })
        }
        _ => Verdict::GaveUp,
    }
}
