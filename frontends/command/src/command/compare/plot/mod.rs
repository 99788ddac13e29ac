//! Plots a comparison as SVG. Up to seven configurations share a chart; more get a small one each, over the others in grey.

mod axes;
mod cactus;
mod growth;
mod scatter;

use std::error::Error;

use plotters::coord::Shift;
use plotters::prelude::*;

use super::figures::Measure;
use super::runs::{Row, Section};
use crate::command::flags::distinct;

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), Box<dyn Error>>;
type Panel<'a> = Box<dyn Fn(&Area<'_>) -> Drawn + 'a>;
/// An entry of a legend.
type Key<'a> = (&'a str, RGBColor);

const WIDTH: u32 = 1000;
const LEGEND_LINE: u32 = 22;
const FONT: &str = "sans-serif";
const GREY: RGBColor = RGBColor(200, 200, 200);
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

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Cactus,
    Growth,
    Scatter,
}

impl Kind {
    pub(super) const ALL: [(Self, &str, &str); 3] = [
        (Self::Cactus, "cactus", "The share of runs that finish within each effort"),
        (Self::Growth, "growth", "The effort on each input or size, on a log scale"),
        (Self::Scatter, "scatter", "Each configuration against the first, run by run"),
    ];

    fn usual(sections: &[&Section]) -> Self {
        if sections.len() > 1 { Self::Growth } else { Self::Cactus }
    }
}

/// One configuration's row in each file, where it has one.
struct Series<'a> {
    name: &'a str,
    /// Its values alone.
    short_name: String,
    rows: Vec<Option<&'a Row>>,
}

/// The series of a chart from the back, each with its colour and its width.
type Layers<'a> = Vec<(&'a Series<'a>, ShapeStyle)>;

/// With no measure, it takes the usual ones.
pub(super) fn svg(
    sections: &[Section],
    kind: Option<Kind>,
    measures: &[Measure],
) -> Result<String, Box<dyn Error>> {
    let sections = &Vec::from_iter(sections.iter().filter(|section| !section.rows.is_empty()));
    let kind = kind.unwrap_or(Kind::usual(sections));
    let series = |first: &'_ Row| -> (String, Vec<Option<&Row>>) {
        let find = |section: &&'_ Section| {
            section.rows.iter().position(|row| row.configuration == first.configuration)
        };
        let rows = sections.iter().map(|section| Some(&section.rows[find(section)?])).collect();
        (Vec::from_iter(first.choices.iter().map(|own| &*own.1)).join(" "), rows)
    };
    let firsts = distinct(sections.iter().flat_map(|section| &section.rows), |row| &row.configuration);
    let all = &Vec::from_iter(
        firsts.into_iter().map(|row| (row, series(row))).map(|(row, (short_name, rows))| Series {
            name: &row.configuration,
            short_name,
            rows,
        }),
    );
    let is_crowded = all.len() > COLOURS.len();
    let usual = if kind == Kind::Cactus && !is_crowded {
        &[Measure::Decisions, Measure::Seconds][..]
    } else {
        &[Measure::Decisions]
    };
    let (mut panels, mut legends) = (Vec::<Panel<'_>>::new(), Vec::new());
    for &measure in if measures.is_empty() { usual } else { measures } {
        if kind == Kind::Scatter {
            let others = all.iter().skip(usize::from(all.len() > 1));
            panels.extend(others.map(|own| {
                Box::new(move |area: &Area<'_>| scatter::draw(area, [&all[0], own], measure)) as Panel<'_>
            }));
            continue;
        }
        for (title, layers) in charts(all) {
            panels.push(Box::new(move |area| match kind {
                Kind::Cactus => cactus::draw(area, title, &layers, measure),
                _ => growth::draw(area, (title, sections), &layers, measure),
            }));
        }
    }
    if kind != Kind::Scatter && !is_crowded {
        legends.push(Vec::from_iter(all.iter().map(|own| own.name).zip(COLOURS)));
    }
    if kind == Kind::Growth && growth::has_verdicts(sections) {
        panels.push(Box::new(|area| growth::verdicts(area, sections)));
        legends.push(growth::VERDICTS.into());
    }
    page(&panels, &legends)
}

/// One chart of all the series, or one for each, which then has its name.
fn charts<'a>(all: &'a [Series<'a>]) -> Vec<(Option<&'a str>, Layers<'a>)> {
    if all.len() <= COLOURS.len() {
        // Each line is thinner than the one behind it, which still shows where they are equal.
        let style = |at: usize| COLOURS[at].stroke_width(2 + (all.len() - 1 - at).min(6) as u32 / 2);
        return vec![(None, all.iter().enumerate().map(|(at, own)| (own, style(at))).collect())];
    }
    let behind = all.iter().map(|other| (other, GREY.stroke_width(1)));
    all.iter()
        .map(|own| {
            (Some(&*own.short_name), behind.clone().chain([(own, COLOURS[4].stroke_width(3))]).collect())
        })
        .collect()
}

fn page(panels: &[Panel<'_>], legends: &[Vec<Key<'_>>]) -> Result<String, Box<dyn Error>> {
    let (columns, height) = if panels.len() > 4 { (4, 230) } else { (panels.len().clamp(1, 2), 400) };
    let key_width = |keys: &[Key<'_>]| keys.iter().map(|key| key.0.len() * 8 + 50).max().unwrap_or(1);
    let across = |keys: &[Key<'_>]| ((WIDTH as usize - 80) / key_width(keys)).max(1);
    let lines = Vec::from_iter(
        legends.iter().flat_map(|keys| keys.chunks(across(keys)).map(|line| (line, key_width(keys)))),
    );
    let (rows, mut out) = (panels.len().div_ceil(columns).max(1), String::new());
    {
        let size = (WIDTH, rows as u32 * height + lines.len() as u32 * LEGEND_LINE + 10);
        let page = SVGBackend::with_string(&mut out, size).into_drawing_area();
        page.fill(&WHITE)?;
        let (above, below) = page.split_vertically(rows as u32 * height);
        panels.iter().zip(above.split_evenly((rows, columns))).try_for_each(|(panel, area)| panel(&area))?;
        for (y, (line, width)) in (4..).step_by(LEGEND_LINE as usize).zip(lines) {
            for (x, (name, colour)) in (70..).step_by(width).zip(line) {
                below.draw(&Rectangle::new([(x, y), (x + 14, y + 12)], colour.filled()))?;
                below.draw(&Text::new(*name, (x + 20, y), (FONT, 16)))?;
            }
        }
        page.present()?;
    }
    Ok(out)
}

impl Series<'_> {
    /// Its rows that have this measure.
    fn rows(&self, measure: Measure) -> impl Iterator<Item = &Row> {
        let applies = self.rows.iter().flatten().any(|row| row.percentile(measure, 50).is_some());
        self.rows.iter().flatten().copied().filter(move |_| applies)
    }
}
