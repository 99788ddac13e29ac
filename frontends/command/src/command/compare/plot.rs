//! Plots a comparison as SVG: for one file, runs finished against effort; for several, effort and verdicts by file.

use std::error::Error;
use std::path::Path;

use plotters::coord::Shift;
use plotters::coord::combinators::WithKeyPoints;
use plotters::coord::types::RangedCoordi32;
use plotters::prelude::*;
use quandary_puzzle::Status;
use quandary_puzzle::text::printable;

use super::figures::Measure;
use super::runs::{Row, Section};
use super::table;
use crate::command::flags::distinct;

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), Box<dyn Error>>;

const WIDTH: u32 = 1000;
const HEIGHT: u32 = 400;
const LEGEND_LINE: u32 = 22;
const FONT: &str = "sans-serif";
const GRID: RGBColor = RGBColor(228, 228, 228);
/// Okabe and Ito's colours, which colour-blind readers can tell apart.
const COLOURS: [RGBColor; 7] = [
    RGBColor(213, 94, 0),
    RGBColor(230, 159, 0),
    RGBColor(204, 121, 167),
    RGBColor(0, 158, 115),
    RGBColor(0, 114, 178),
    RGBColor(86, 180, 233),
    RGBColor(0, 0, 0),
];
const VERDICTS: [(&str, RGBColor); 3] = [
    ("solvable", RGBColor(70, 90, 110)),
    ("no solution", RGBColor(170, 185, 200)),
    ("undecided", RGBColor(240, 228, 66)),
];
/// The axes count in whole numbers, with this many to a power of ten, a file or one percent.
const UNIT: i32 = 100;

/// A chart for each measure, two to a row. With no measure, it takes the usual ones.
pub(super) fn svg(sections: &[Section], mut measures: Vec<Measure>) -> Result<String, Box<dyn Error>> {
    let sections: Vec<&Section> = sections.iter().filter(|section| !section.rows.is_empty()).collect();
    let by_file = sections.len() > 1;
    if measures.is_empty() {
        measures =
            if by_file { vec![Measure::Decisions] } else { vec![Measure::Decisions, Measure::Seconds] };
    }
    let names = sections.iter().flat_map(|section| &section.rows).map(|row| &*row.configuration);
    let configurations: Vec<Key<'_>> =
        distinct(names, |name| name).into_iter().zip((0..).map(colour)).collect();
    let legends = [&configurations[..], if by_file { &VERDICTS } else { &[] }];

    let charts = measures.len() + usize::from(by_file);
    let (rows, columns) = (charts.div_ceil(2), charts.min(2));
    let legend_lines: usize = legends.iter().map(|keys| keys.len().div_ceil(keys_across(keys))).sum();
    let (upper, mut out) = (rows as u32 * HEIGHT, String::new());
    {
        let size = (WIDTH, upper + legend_lines as u32 * LEGEND_LINE + 10);
        let page = SVGBackend::with_string(&mut out, size).into_drawing_area();
        page.fill(&WHITE)?;
        let (above, below) = page.split_vertically(upper);
        let areas = above.split_evenly((rows, columns));
        for (area, &measure) in areas.iter().zip(&measures) {
            match sections[..] {
                [section] => finished(area, section, measure)?,
                _ => effort(area, &sections, &configurations, measure)?,
            }
        }
        if by_file {
            verdicts(&areas[measures.len()], &sections)?;
        }
        legend(&below, &legends)?;
        page.present()?;
    }
    Ok(out)
}

/// An entry of a legend.
type Key<'a> = (&'a str, RGBColor);

fn key_width(keys: &[Key<'_>]) -> usize {
    keys.iter().map(|key| key.0.len() * 8 + 50).max().unwrap_or(1)
}

fn keys_across(keys: &[Key<'_>]) -> usize {
    ((WIDTH as usize - 80) / key_width(keys)).max(1)
}

fn legend(area: &Area<'_>, legends: &[&[Key<'_>]]) -> Drawn {
    let lines =
        legends.iter().flat_map(|keys| keys.chunks(keys_across(keys)).map(|line| (line, key_width(keys))));
    for (y, (line, width)) in (4..).step_by(LEGEND_LINE as usize).zip(lines) {
        for (x, (name, colour)) in (70..).step_by(width).zip(line) {
            area.draw(&Rectangle::new([(x, y), (x + 14, y + 12)], colour.filled()))?;
            area.draw(&Text::new(*name, (x + 20, y), (FONT, 16)))?;
        }
    }
    Ok(())
}

fn colour(index: usize) -> RGBColor {
    let further = || Palette99::pick(index).rgb();
    COLOURS.get(index).copied().unwrap_or_else(|| RGBColor(further().0, further().1, further().2))
}

/// A logarithmic axis. A count of 0 stands one step below 1.
struct Scale(Measure);

impl Scale {
    fn place(&self, value: f64) -> i32 {
        let floor = if self.0 == Measure::Seconds { 1e-6 } else { 0.1 };
        (value.max(floor).log10() * f64::from(UNIT)).round() as i32
    }

    /// The powers of ten around the values.
    fn ends(&self, values: impl Iterator<Item = f64>) -> (i32, i32) {
        let places: Vec<i32> = values.map(|value| self.place(value)).collect();
        let [least, most] =
            [places.iter().min(), places.iter().max()].map(|place| place.map_or(0, |&place| place));
        (least.div_euclid(UNIT) * UNIT, (most.div_euclid(UNIT) + 1) * UNIT)
    }

    fn label(&self, place: i32) -> String {
        match (self.0, place / UNIT) {
            (Measure::Seconds, power) => table::time(format!("1e{power}").parse().unwrap_or(0.0)),
            (_, ..0) => "0".to_owned(),
            (_, power) => {
                format!(
                    "{}{}",
                    10_u32.pow(power as u32 % 3),
                    ["", "k", "M", "G", "T", "P", "E"][power as usize / 3]
                )
            }
        }
    }
}

fn axis((low, high): (i32, i32), step: i32) -> WithKeyPoints<RangedCoordi32> {
    (low..high).with_key_points((low..=high).filter(|place| place % step == 0).collect())
}

type Axes = Cartesian2d<WithKeyPoints<RangedCoordi32>, WithKeyPoints<RangedCoordi32>>;

/// An axis, its title, and the text at a place on it.
type Axis<'a> = (WithKeyPoints<RangedCoordi32>, &'a str, &'a dyn Fn(&i32) -> String);

fn chart<'a, 'b>(
    area: &'a Area<'b>,
    title: &str,
    x: Axis<'_>,
    y: Axis<'_>,
) -> Result<ChartContext<'a, SVGBackend<'b>, Axes>, Box<dyn Error>> {
    let mut chart = ChartBuilder::on(area)
        .caption(title, (FONT, 19))
        .margin(12)
        .margin_right(24)
        .x_label_area_size(44)
        .y_label_area_size(60)
        .build_cartesian_2d(x.0, y.0)?;
    let mut mesh = chart.configure_mesh();
    mesh.x_desc(x.1).x_label_formatter(x.2).y_desc(y.1).y_label_formatter(y.2);
    mesh.label_style((FONT, 15))
        .axis_desc_style((FONT, 16))
        .bold_line_style(GRID)
        .light_line_style(TRANSPARENT)
        .draw()?;
    Ok(chart)
}

fn percent(place: &i32) -> String {
    format!("{}%", place / UNIT)
}

fn share(part: usize, whole: usize) -> i32 {
    (part as f64 / whole.max(1) as f64 * f64::from(100 * UNIT)) as i32
}

/// For each configuration, the share of its runs that ended within each effort.
fn finished(area: &Area<'_>, section: &Section, measure: Measure) -> Drawn {
    let (scale, unit) = (Scale(measure), measure.title());
    let ends = scale.ends(section.rows.iter().flat_map(Row::attempts).map(|attempt| measure.of(attempt)));
    let x: Axis<'_> = (axis(ends, UNIT), unit, &|&place| scale.label(place));
    let y: Axis<'_> =
        (axis((0, 102 * UNIT), 20 * UNIT), "runs solved, or proved to have no solution", &percent);
    let mut chart = chart(area, &format!("Runs finished, by {unit}"), x, y)?;
    for (index, row) in
        section.rows.iter().enumerate().filter(|(_, row)| row.percentile(measure, 50).is_some())
    {
        let place = |attempt| scale.place(measure.of(attempt));
        let done = row.attempts().filter(|attempt| attempt.status != Status::Unknown);
        let (mut places, all): (Vec<i32>, _) = (done.map(place).collect(), row.attempts().count());
        places.sort_unstable();
        let (mut steps, mut count) = (Vec::new(), 0);
        for equals in places.chunk_by(|a, b| a == b) {
            steps.extend([count, count + equals.len()].map(|count| (equals[0], share(count, all))));
            count += equals.len();
        }
        // Nothing is known beyond the limit, so a line that met it ends there, with a cross.
        let limit = row.attempts().filter(|attempt| attempt.status == Status::Unknown).map(place).max();
        let end = (
            limit.map_or(ends.1, |limit| places.last().map_or(limit, |&last| last.max(limit))),
            share(count, all),
        );
        steps.push(end);
        // The first line is wider, so that it still shows under one that equals it.
        let width = if index == 0 { 5 } else { 2 };
        chart.draw_series(LineSeries::new(steps, colour(index).stroke_width(width)))?;
        chart.draw_series(limit.map(|_| Cross::new(end, 5, colour(index).stroke_width(2))))?;
    }
    Ok(())
}

fn file_axis(files: usize) -> WithKeyPoints<RangedCoordi32> {
    axis((-UNIT / 2, files as i32 * UNIT - UNIT / 2), UNIT * files.div_ceil(12).max(1) as i32)
}

/// The end of a file's name, as much of it as there is room for.
fn file_label(sections: &[&Section], place: i32) -> String {
    let stem =
        sections.get((place / UNIT) as usize).and_then(|section| Path::new(&section.input).file_stem());
    let name: Vec<char> = printable(&stem.unwrap_or_default().to_string_lossy()).chars().collect();
    match name.len().saturating_sub(60 / sections.len().clamp(1, 12)) {
        0 => name.iter().collect(),
        cut => ['…'].iter().chain(&name[cut + 1..]).collect(),
    }
}

/// For each configuration, a line through the files' medians, and a whisker up to each 90th percentile.
fn effort(area: &Area<'_>, sections: &[&Section], configurations: &[Key<'_>], measure: Measure) -> Drawn {
    let (scale, unit) = (Scale(measure), format!("{} (▲: at least)", measure.title()));
    let figures = |row: &Row| row.percentile(scale.0, 50).zip(row.percentile(scale.0, 90));
    let all = sections.iter().flat_map(|section| &section.rows).filter_map(figures);
    let (low, high) = scale.ends(all.flat_map(|(median, p90)| [median.value, p90.value]));
    let x: Axis<'_> = (file_axis(sections.len()), "", &|&place| file_label(sections, place));
    let y: Axis<'_> = (axis((low - UNIT / 4, high), UNIT), &unit, &|&place| scale.label(place));
    let mut chart = chart(area, "Effort: median, with a bar to the 90th percentile", x, y)?;
    for (index, &(name, colour)) in configurations.iter().enumerate() {
        let shift = (2 * index as i32 + 1) * UNIT / 5 / configurations.len() as i32 - UNIT / 5;
        let mut medians = Vec::new();
        for (x, section) in (shift..).step_by(UNIT as usize).zip(sections) {
            let Some((median, p90)) =
                section.rows.iter().find(|row| row.configuration == name).and_then(figures)
            else {
                continue;
            };
            let [low, high] = [median, p90].map(|figure| (x, scale.place(figure.value)));
            medians.push(low);
            chart.draw_series([PathElement::new([low, high], colour)])?;
            chart.draw_series((!median.is_bound).then(|| Circle::new(low, 4, colour.filled())))?;
            let bounds = [(median, low), (p90, high)].into_iter().filter(|(figure, _)| figure.is_bound);
            chart.draw_series(bounds.map(|(_, place)| TriangleMarker::new(place, 6, colour.filled())))?;
        }
        chart.draw_series(LineSeries::new(medians, colour.stroke_width(2)))?;
    }
    Ok(())
}

/// For each file, the share of its puzzles that some run solved, that some run refuted, and that none decided.
fn verdicts(area: &Area<'_>, sections: &[&Section]) -> Drawn {
    let x: Axis<'_> = (file_axis(sections.len()), "", &|&place| file_label(sections, place));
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
