//! The effort from input to input on a log scale, and the share of each input's puzzles that have a solution.

use std::path::Path;

use plotters::coord::combinators::WithKeyPoints;
use plotters::coord::types::RangedCoordi32;
use plotters::prelude::*;
use quandary_puzzle::text::printable;

use super::axes::{Axis, Scale, UNIT, axis, chart, log_axis, percent, share};
use super::{Area, Drawn, GREY, Layers};
use crate::command::compare::figures::Measure;
use crate::command::compare::runs::{Row, Section};

pub(super) const VERDICTS: [(&str, RGBColor); 3] = [
    ("solvable", RGBColor(70, 90, 110)),
    ("no solution", RGBColor(170, 185, 200)),
    ("undecided", RGBColor(240, 228, 66)),
];

/// Where each input stands, and its name there.
struct Across {
    places: Vec<i32>,
    names: Vec<String>,
    /// The places that there is room to name.
    marks: Vec<i32>,
}

impl Across {
    /// Sizes stand to scale if that is wanted, and on a log scale if they span more than a factor of 50.
    fn new(area: &Area<'_>, sections: &[&Section], is_to_scale: bool) -> Self {
        let sizes =
            Option::<Vec<u64>>::from_iter(sections.iter().map(|section| section.size)).unwrap_or_default();
        let (last, [low, high]) = (
            (sections.len() as i32 - 1) * UNIT,
            [sizes.iter().min(), sizes.iter().max()].map(|size| size.map_or(0.0, |&size| size as f64)),
        );
        let scaled = |size: f64| if high > 50.0 * low { size.ln_1p() } else { size };
        let place = |at: usize| match is_to_scale && low < high {
            true => {
                ((scaled(sizes[at] as f64) - scaled(low)) / (scaled(high) - scaled(low)) * f64::from(last))
                    as i32
            }
            false => at as i32 * UNIT,
        };
        let stem = |section: &&Section| {
            printable(&Path::new(&section.input).file_stem().unwrap_or_default().to_string_lossy())
        };
        let names = Vec::from_iter(
            sections.iter().map(|own| own.size.map_or_else(|| stem(own), |size| size.to_string())),
        );
        let (places, room) =
            (Vec::from_iter((0..sections.len()).map(place)), area.dim_in_pixel().0 as usize / 9);
        let names = without_common_start(names, (room / sections.len().clamp(1, 12)).max(6));
        let gap = (last + UNIT)
            * (names.iter().map(|name| name.chars().count()).max().unwrap_or(0) as i32 + 1)
            / room as i32;
        let mut marks = places.clone();
        marks.sort_unstable();
        marks.dedup_by(|next, kept| *next - *kept < gap.min(UNIT * sections.len().div_ceil(8) as i32).max(1));
        Across { places, names, marks }
    }

    fn axis(&self) -> WithKeyPoints<RangedCoordi32> {
        (-UNIT / 2..self.places.len() as i32 * UNIT - UNIT / 2).with_key_points(self.marks.clone())
    }

    fn label(&self, place: i32) -> String {
        self.places.iter().position(|&own| own == place).map(|at| self.names[at].clone()).unwrap_or_default()
    }
}

/// Names that are too long lose the words that they all start with, and then as much more as it takes.
fn without_common_start(names: Vec<String>, room: usize) -> Vec<String> {
    let first = names.iter().find(|name| name.chars().count() > room).cloned().unwrap_or_default();
    let is_common = |start: &&str| names.iter().all(|name| name.starts_with(start));
    let common = first
        .match_indices(['-', '_', ' '])
        .map(|(at, _)| &first[..=at])
        .rfind(is_common)
        .unwrap_or_default();
    let end = |name: &String| match name[common.len()..].chars().count().saturating_sub(room) {
        0 => name[common.len()..].to_owned(),
        cut => ['…'].into_iter().chain(name[common.len()..].chars().skip(cut + 1)).collect(),
    };
    names.iter().map(end).collect()
}

/// For each configuration, a line through the inputs' medians, and a whisker up to each 90th percentile.
pub(super) fn draw(
    area: &Area<'_>,
    (title, sections): (Option<&str>, &[&Section]),
    layers: &Layers<'_>,
    measure: Measure,
) -> Drawn {
    let (scale, unit, across) =
        (Scale(measure), format!("{} (▲: at least)", measure.title()), Across::new(area, sections, true));
    let figures = |row: &Row| row.percentile(measure, 50).zip(row.percentile(measure, 90));
    let all = sections.iter().flat_map(|section| &section.rows).filter_map(figures);
    let ends = scale.ends(all.flat_map(|(median, p90)| [median.value, p90.value]));
    let x: Axis<'_> =
        (across.axis(), if sections[0].size.is_some() { "size" } else { "" }, &|&place| across.label(place));
    let y: Axis<'_> = (log_axis(ends), &unit, &|&place| scale.label(place));
    let mut chart = chart(area, title.unwrap_or("Effort: median, with a bar to the 90th percentile"), x, y)?;
    for (index, &(series, style)) in layers.iter().enumerate() {
        let shift = if title.is_some() {
            0
        } else {
            (2 * index as i32 + 1) * UNIT / 10 / layers.len() as i32 - UNIT / 10
        };
        let mut points = Vec::from_iter(
            across
                .places
                .iter()
                .zip(&series.rows)
                .filter_map(|(x, row)| Some((x + shift, figures((*row)?)?))),
        );
        points.sort_by_key(|point| point.0);
        // A line to a run that was cut short would show growth slowing down.
        let medians = points
            .iter()
            .filter(|(_, (median, _))| !median.is_bound)
            .map(|(x, (median, _))| (*x, scale.place(median.value)));
        chart.draw_series(LineSeries::new(medians, style.stroke_width(style.stroke_width.min(2))))?;
        for (x, (median, p90)) in points.into_iter().filter(|_| style.color != GREY.to_rgba()) {
            let [low, high] = [median, p90].map(|figure| (x, scale.place(figure.value)));
            chart.draw_series([PathElement::new([low, high], style.color)])?;
            chart.draw_series((!median.is_bound).then(|| Circle::new(low, 3, style.color.filled())))?;
            let bounds = [(median, low), (p90, high)].into_iter().filter(|(figure, _)| figure.is_bound);
            chart
                .draw_series(bounds.map(|(_, place)| TriangleMarker::new(place, 6, style.color.filled())))?;
        }
    }
    Ok(())
}

/// Whether some input has several puzzles, so that their share means something.
pub(super) fn has_verdicts(sections: &[&Section]) -> bool {
    sections.iter().any(|section| section.verdicts().len() > 1)
}

/// For each file, the share of its puzzles that some run solved, that some run refuted, and that none decided.
pub(super) fn verdicts(area: &Area<'_>, sections: &[&Section]) -> Drawn {
    let across = Across::new(area, sections, false);
    let x: Axis<'_> = (across.axis(), "", &|&place| across.label(place));
    let mut chart =
        chart(area, "Solvable share", x, (axis((0, 100 * UNIT), 20 * UNIT), "puzzles", &percent))?;
    for (x, section) in (0..).step_by(UNIT as usize).zip(sections) {
        let verdicts = section.verdicts();
        let solved = verdicts.iter().filter(|(_, [solved, _])| solved.is_some()).count();
        let decided = verdicts.iter().filter(|(_, verdict)| verdict.iter().any(Option::is_some)).count();
        let tops = [0, solved, decided, verdicts.len()].map(|count| share(count, verdicts.len()));
        let bars = tops.windows(2).zip(VERDICTS).filter(|(span, _)| span[0] < span[1]);
        chart.draw_series(bars.map(|(span, (_, colour))| {
            Rectangle::new([(x - UNIT / 3, span[0]), (x + UNIT / 3, span[1])], colour.filled())
        }))?;
    }
    Ok(())
}
