//! One configuration against another, with a point for each puzzle and seed.

use std::collections::BTreeSet;

use plotters::prelude::*;
use quandary_puzzle::Status;

use super::axes::{Axis, Scale, chart, log_axis};
use super::{Area, COLOURS, Drawn, GREY, Series};
use crate::command::compare::figures::Measure;

/// Below the diagonal, the second does better. A cross is a run in which either hit the limit.
pub(super) fn draw(area: &Area<'_>, [first, second]: [&Series<'_>; 2], measure: Measure) -> Drawn {
    let (scale, applies) =
        (Scale(measure), [first, second].iter().all(|series| series.rows(measure).next().is_some()));
    let rows = first.rows.iter().zip(&second.rows).filter_map(|(a, b)| a.zip(*b)).filter(|_| applies);
    let pairs = Vec::from_iter(rows.flat_map(|(a, b)| a.attempts().zip(b.attempts())).map(|(a, b)| [a, b]));
    let ends = scale.ends(pairs.iter().flatten().map(|attempt| measure.of(attempt)));
    let label = |&place: &i32| scale.label(place);
    let unit = format!("{} (×: the limit)", measure.title());
    let x: Axis<'_> = (log_axis(ends), &first.short_name, &label);
    let mut chart = chart(area, &second.short_name, x, (log_axis(ends), &unit, &label))?;
    chart.draw_series(LineSeries::new([(ends.0, ends.0), (ends.1, ends.1)], GREY.stroke_width(2)))?;
    let point = |pair: &[&quandary_puzzle::Attempt; 2]| {
        (
            pair.iter().any(|attempt| attempt.status == Status::Unknown),
            pair.map(|attempt| scale.place(measure.of(attempt))),
        )
    };
    for (is_stopped, [x, y]) in BTreeSet::from_iter(pairs.iter().map(point)) {
        chart.draw_series(is_stopped.then(|| Cross::new((x, y), 4, COLOURS[0].stroke_width(2))))?;
        chart.draw_series((!is_stopped).then(|| Circle::new((x, y), 3, COLOURS[4].mix(0.55).filled())))?;
    }
    Ok(())
}
