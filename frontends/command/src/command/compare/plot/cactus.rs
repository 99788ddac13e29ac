//! The cactus plot: for each configuration, the share of its runs that ended within each effort.

use plotters::prelude::*;
use quandary_puzzle::Status;

use super::axes::{Axis, Scale, UNIT, axis, chart, log_axis, percent, share};
use super::{Area, Drawn, Layers};
use crate::command::compare::figures::Measure;
use crate::command::compare::runs::Row;

pub(super) fn draw(area: &Area<'_>, title: Option<&str>, layers: &Layers<'_>, measure: Measure) -> Drawn {
    let (scale, unit) = (Scale(measure), measure.title());
    let all = layers.iter().flat_map(|(series, _)| series.rows(measure)).flat_map(Row::attempts);
    let (ends, across) =
        (scale.ends(all.map(|attempt| measure.of(attempt))), format!("{unit} (×: the limit)"));
    let x: Axis<'_> = (log_axis(ends), &across, &|&place| scale.label(place));
    let y: Axis<'_> = (axis((-2 * UNIT, 102 * UNIT), 25 * UNIT), "runs finished", &percent);
    let mut chart = chart(area, title.unwrap_or(&format!("Runs finished, by {unit}")), x, y)?;
    for &(series, style) in layers {
        let attempts = series.rows(measure).flat_map(Row::attempts);
        let (stopped, done): (Vec<_>, Vec<_>) =
            attempts.partition(|attempt| attempt.status == Status::Unknown);
        let mut places = Vec::from_iter(done.iter().map(|attempt| scale.place(measure.of(attempt))));
        places.sort_unstable();
        let (mut steps, mut count, all) = (Vec::new(), 0, done.len() + stopped.len());
        for equals in places.chunk_by(|a, b| a == b) {
            steps.extend([count, count + equals.len()].map(|count| (equals[0], share(count, all))));
            count += equals.len();
        }
        // Nothing is known beyond the limit, so a line that met it ends there, with a cross.
        let limit = stopped.iter().map(|attempt| scale.place(measure.of(attempt))).max();
        let end = (
            limit.map_or(ends.1, |limit| places.last().map_or(limit, |&last| last.max(limit))),
            share(count, all),
        );
        steps.push(end);
        chart.draw_series(LineSeries::new(steps, style))?;
        chart
            .draw_series(limit.map(|_| Cross::new(end, 5, style.stroke_width(style.stroke_width.min(2)))))?;
    }
    Ok(())
}
