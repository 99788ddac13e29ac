//! The example's `all_different` beside the one that is built in, on the same search tree.

use std::ops::Range;

use quandary::{Model, Settings, ValueOrder, Var, VarOrder, all_different};

use crate::custom_all_different::post_all_different;
use crate::{Times, timed};

const RUNS: usize = 5;

/// The least times to count the solutions of some groups, each of which has its range of values.
fn compare(mut model: Model, groups: &[(Vec<Var>, Range<i64>)]) -> Times {
    let mut own = model.clone();
    for (vars, values) in groups {
        post_all_different(&mut own, vars, values.clone());
        model.post(all_different(vars));
    }
    let mut settings = Settings::default();
    (settings.var_order, settings.value_order) = (Some(VarOrder::Input), Some(ValueOrder::Min));
    let (mut own, mut built_in) =
        (own.compile()?.solver_with(&settings)?, model.compile()?.solver_with(&settings)?);
    (0..RUNS).try_fold((f64::MAX, f64::MAX), |least, _| {
        let (ours, theirs) = (timed(|| own.count()), timed(|| built_in.count()));
        if (ours.0, own.stats().decisions) != (theirs.0, built_in.stats().decisions) {
            return Err("the searches differ".into());
        }
        Ok((least.0.min(ours.1), least.1.min(theirs.1)))
    })
}

/// Those of order 6 with a given first row.
pub fn latin_squares() -> Times {
    let mut model = Model::new();
    let cells = model.vars(36, 1..7);
    model.post(quandary::all_of((1..7).zip(&cells).map(|(value, cell)| cell.is(value))));
    let lines = (0..6)
        .flat_map(|at| [cells[6 * at..][..6].to_vec(), cells[at..].iter().copied().step_by(6).collect()]);
    compare(model, &Vec::from_iter(lines.map(|line| (line, 1..7))))
}

pub fn queens() -> Times {
    let mut model = Model::new();
    let queens = model.vars(12, 0..12);
    let shifted = |step: i64| Vec::from_iter(queens.iter().zip(0..).map(|(&queen, row)| queen + step * row));
    compare(model, &[(shifted(0), 0..12), (shifted(1), 0..23), (shifted(-1), -11..12)])
}
